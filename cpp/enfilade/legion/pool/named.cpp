#include "enfilade/legion/pool/named.hpp"

#include "enfilade/legion/attack/solution.hpp"
#include "enfilade/legion/pool/encounter.hpp"

namespace enfilade::legion::named {
namespace {

using Lines = std::vector<std::string>;

std::string quoted(const std::string& name) {
  const char mark = name.find('\'') == std::string::npos ? '\'' : '"';
  return mark + name + mark;
}

[[noreturn]] void refuse_for_want_of_weapons(const Shooter& shooter, const Outlook& outlook) {
  const std::string unit = shooter.party.remnant().name();
  const std::string where = shooter.situation.where();
  for (const Pick& pick : shooter.picks()) {
    const Weapon& weapon = shooter.weapons()[pick.number.value_or(0)];
    const std::string reason = shooter.obstacle(weapon, outlook);
    if (reason.empty()) continue;
    std::string cause = quoted(weapon.name());
    throw Error("attacker.weapons",
                cause.append(" cannot be used ").append(where).append(": it ").append(reason));
  }
  if (!shooter.picks().empty())
    throw Error("attacker.weapons", unit + " cannot put all of these in one pool");
  std::string reasons;
  for (const Weapon& weapon : shooter.weapons()) {
    if (weapon.range)
      reasons += (reasons.empty() ? ": " : "; ") + weapon.name() + " " + shooter.obstacle(weapon, outlook);
  }
  throw Error("range", unit + " has no weapon to use " + where + reasons);
}

// The mean wounds of each course, or nothing if one of them is too large to solve.
std::optional<std::vector<double>> means_of(std::span<const Course> courses, const Edition& edition,
                                            batch::Watch& watch) {
  std::vector<double> means;
  try {
    for (const Course& course : courses) {
      const auto is_twin = [&](const Course& other) {
        return other.possible && other.attack == course.attack;
      };
      const auto twin = std::ranges::find_if(courses, is_twin) - courses.begin();
      if (!course.possible) {
        means.push_back(-1);
      } else {
        means.push_back(twin < std::ssize(means)
                            ? means[twin]
                            : solve(course.attack, edition, Goal{}, watch)->value().mean);
      }
    }
  } catch (const Error&) {
    watch.check();
    return std::nullopt;
  }
  return means;
}

void describe_weapons(const Shooter& shooter, const Pool& pool, Lines& lines) {
  using enum Keyword;
  // A weapon keyword that the unit has belongs to each of its weapons.
  std::string lent;
  for (const PrintedKeyword& printed : shooter.party.remnant().keywords) {
    constexpr std::array shared{anti_materiel, anti_personnel, assault, cumbersome, spray, long_shot};
    if (std::ranges::count(shared, printed.keyword) > 0) lent += "; " + printed.text();
  }
  Dice printed_dice;
  for (const auto& [number, minis] : pool.salvo->shots) {
    const Weapon& weapon = shooter.weapons()[number];
    std::string line = std::to_string(minis) + " x " + weapon.name() + " (" + weapon.dice.text();
    for (const PrintedKeyword& keyword : weapon.printed->keywords) line += "; " + keyword.text();
    lines.push_back(std::move(line.append(lent).append(")")));
    printed_dice = printed_dice + weapon.dice * minis;
  }
  if (printed_dice != pool.dice) lines.push_back("The weapons' keywords make that " + pool.dice.text());
  if (pool.salvo->aims_spent > 0) lines.emplace_back("1 aim is spent on Long Shot");
}

void describe_abilities(std::span<const Remark> remarks, Lines& lines) {
  for (const Remark& remark : remarks) {
    std::string line = *remark.listener->name + ": ";
    if (remark.kind == Remark::Kind::paid) {
      const Cost& cost = remark.listener->ability->cost;
      lines.push_back(line + "spend " + std::string(token_names[static_cast<int>(cost.token)]) + " " +
                      std::to_string(cost.tokens));
    } else if (remark.kind == Remark::Kind::acted) {
      line += remark.step->text;
      if (remark.step->amount.per != Amount::Per::once)
        line += ", which makes " + std::to_string(remark.amount);
      if (remark.subject != Side::attacker || remark.listener->side != Side::attacker)
        line += ", for the " + std::string(side_names[static_cast<int>(remark.subject)]);
      lines.push_back(std::move(line));
    }
  }
}

Lines defenders_notes(const FieldedUnit& unit, const Course& course, const GivenKeys& given) {
  Lines notes;
  if (given[&Attack::backup] > course.attack.backup)
    notes.emplace_back("Not in effect: Backup (needs a commander or an operative, beyond range 2)");
  if (course.ducks) notes.emplace_back("The defender takes 1 suppression for Duck and Cover");
  const auto differs = [&](const FieldedMini& mini) { return mini.health != unit.minis.back().health; };
  if (!unit.minis.empty() && std::any_of(unit.minis.begin() + 1, unit.minis.end(), differs))
    notes.emplace_back(
        "Wounds and the kill are exact, but minis lost counts every unusual threshold as the last mini's");
  return notes;
}

// The weapons whose keywords are accounted for: those that were picked, or else all that could be used.
std::vector<const Weapon*> weapons_at_hand(const Shooter& shooter, const Course& course) {
  std::vector<const Weapon*> weapons;
  if (!shooter.picks().empty()) {
    for (const auto& [number, minis] : course.pool.salvo->shots)
      weapons.push_back(&shooter.weapons()[number]);
    return weapons;
  }
  for (const Weapon& weapon : shooter.weapons()) {
    if (shooter.obstacle(weapon, course.outlook).empty()) weapons.push_back(&weapon);
  }
  return weapons;
}

}  // namespace

Formed form(const Units& units, const Options& options, batch::Watch& watch) {
  const GivenKeys& given = options.given;
  Shooter shooter(units.attacker, options);
  const Party defender(Side::defender, units.defender, options);
  const Party guardian(Side::guardian, units.guardian, options);
  require_guardian(guardian, given);
  shooter.pick(options.weapons, Outlook::of(shooter.party.combatant, defender.combatant));

  Encounter encounter(shooter, defender, guardian, given);
  Choices choices;
  std::vector<Course> courses;
  do {
    watch.check();
    Course& course = courses.emplace_back(encounter.play(choices));
    if (course.possible) course.attack = checked(course.attack);
  } while (choices.turn_back());
  const auto means =
      courses.size() > 1 ? means_of(courses, shooter.situation.edition, watch) : std::vector{0.0};
  const auto first = std::ranges::find_if(courses, &Course::possible);
  const Course& best = means ? courses[best_end(choices.forks, *means)] : *first;
  if (!best.possible) refuse_for_want_of_weapons(shooter, best.outlook);

  Formed formed{best.attack, shooter.situation, {}, {}, {}, {}};
  if (best.pool.salvo != nullptr) describe_weapons(shooter, best.pool, formed.pool);
  if (!means)
    formed.pool.emplace_back("Chosen for its dice alone, since the pools are too large to compare exactly");
  if (best.pool.salvo != nullptr && given[&Attack::red]) {
    formed.pool.emplace_back("Its dice are replaced");
  } else if (best.tenacious) {
    formed.pool.emplace_back("Tenacity adds red dice");
  }
  describe_abilities(best.remarks, formed.pool);
  if (units.defender != nullptr) formed.notes = defenders_notes(*units.defender, best, given);

  Account& account = formed.account;
  account.add(shooter.party, shooter.situation, weapons_at_hand(shooter, best),
              options.given_keywords.attacker);
  account.add(defender, shooter.situation, {}, options.given_keywords.defender);
  account.add(guardian, shooter.situation, {}, options.given_keywords.guardian);
  for (const Remark& remark : best.remarks) account.add(remark);
  // What is unmodelled in another course might have made that one the best.
  for (const Course& course : courses) {
    for (const Remark& remark : course.remarks) {
      if (remark.kind == Remark::Kind::unmodelled) account.add(remark);
    }
  }
  return formed;
}

Formed form(const CardSet& cards, const Data& scenario, batch::Watch& watch) {
  const auto options = read_as<Options>(scenario);
  BySide<std::optional<FieldedUnit>> fielded;
  Units units;
  BySide<std::string> titles;
  for (const Side side : sides) {
    const std::string field(side_names[static_cast<int>(side)]);
    const Data* table = scenario.find(field);
    const Data* unit = table != nullptr ? table->find("unit") : nullptr;
    const Data* upgrades = table != nullptr ? table->find("upgrades") : nullptr;
    titles[side] = "the " + field;
    if (unit == nullptr && upgrades != nullptr)
      throw Error(field + ".unit", "is missing, though upgrades are given");
    if (unit == nullptr) continue;
    auto names = read_as<std::string>(*unit, field + ".unit");
    for (const std::string& name :
         upgrades != nullptr ? read_as<Lines>(*upgrades, field + ".upgrades") : Lines())
      names += " + " + name;
    units[side] = &fielded[side].emplace(cards.field(names, field));
    titles[side] = units[side]->name();
  }
  Formed formed = form(units, options, watch);
  formed.title = titles.attacker + " against " + titles.defender;
  if (formed.situation.band) formed.title += " " + formed.situation.where();
  return formed;
}

std::vector<WeaponOnOffer> weapons_on_offer(const Units& units, const Options& options) {
  const Shooter shooter(units.attacker, options);
  const Outlook outlook =
      Outlook::of(shooter.party.combatant, Party(Side::defender, units.defender, options).combatant);
  std::vector<WeaponOnOffer> all;
  for (const Weapon& weapon : shooter.weapons())
    all.push_back(
        {weapon.name(), weapon.card != nullptr ? weapon.card->name : "", shooter.obstacle(weapon, outlook)});
  return all;
}

}  // namespace enfilade::legion::named

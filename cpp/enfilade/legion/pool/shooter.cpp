#include "enfilade/legion/pool/shooter.hpp"

#include "enfilade/words.hpp"

namespace enfilade::legion::named {
namespace {

using enum Keyword;

struct ByColour {
  bool operator()(Dice a, Dice b) const {
    return std::array{a.red, a.black, a.white} < std::array{b.red, b.black, b.white};
  }
};

int value_in(const Salvo& salvo, Keyword keyword) {
  const auto found = std::ranges::find(salvo.keywords, keyword, &std::pair<Keyword, int>::first);
  return found == salvo.keywords.end() ? 0 : found->second;
}

// Whether one pool does at least as well as another against any defender.
bool is_as_good(const Pool& one, const Pool& other) {
  const Dice a = one.dice;
  const Dice b = other.dice;
  return a.red >= b.red && a.red + a.black >= b.red + b.black && a.size() >= b.size() &&
         one.salvo->aims_spent <= other.salvo->aims_spent &&
         value_in(*one.salvo, primitive) <= value_in(*other.salvo, primitive) &&
         std::ranges::all_of(other.salvo->keywords, [&](const auto& entry) {
           return entry.first == primitive || value_in(*one.salvo, entry.first) >= entry.second;
         });
}

void sort_largest_first(std::vector<Pool>& pools) {
  if (pools.size() < 2) return;
  std::ranges::stable_sort(pools, {}, [](const Pool& pool) {
    int keywords = 0;
    for (const auto& [keyword, x] : pool.salvo->keywords) keywords += x;
    const int results = 3 * pool.dice.red + 2 * pool.dice.black + pool.dice.white;
    return std::array{-results, -keywords, pool.salvo->aims_spent};
  });
}

std::vector<Pool> unmatched(const std::vector<Pool>& sorted) {
  std::vector<Pool> kept;
  for (const Pool& pool : sorted) {
    if (std::ranges::none_of(kept, [&](const Pool& better) { return is_as_good(better, pool); }))
      kept.push_back(pool);
  }
  return kept;
}

// The ways that one effect can move `steps` different dice up a colour.
std::vector<Dice> upgraded_every_way(const std::vector<Dice>& options, int count) {
  Few<Dice, ByColour> all;
  for (const Dice dice : options) {
    const int steps = std::min(count, dice.black + dice.white);
    for (int whites = std::min(steps, dice.white); whites >= std::max(steps - dice.black, 0); --whites)
      all.add(upgraded(dice, steps, whites));
  }
  return all.take();
}

std::vector<Dice> sums(const std::vector<Dice>& totals, const std::vector<Dice>& more) {
  Few<Dice, ByColour> all;
  for (const Dice so_far : totals) {
    for (const Dice dice : more) all.add(so_far + dice);
  }
  return all.take();
}

bool has_words(const std::string& name, std::string_view words) {
  return ("_" + fold(name) + "_").find("_" + fold(words) + "_") != std::string::npos;
}

}  // namespace

Shooter::Shooter(const FieldedUnit* unit, const Options& options)
    : party(Side::attacker, unit, options), situation(options.situation) {
  if (unit == nullptr) return;
  Outlook plain = Outlook::of(party.combatant, {});
  plain.has_aim = false;
  const auto reaches = [&](const Weapon& weapon) { return weapon.range && obstacle(weapon, plain).empty(); };
  for (std::size_t tried = 0; !options.situation.band && tried <= usual_bands.size(); ++tried) {
    situation.band = usual_bands[tried % usual_bands.size()];
    armoury.emplace(party, situation);
    if (std::ranges::any_of(weapons(), reaches)) break;
  }
  if (!armoury) armoury.emplace(party, situation);
  sprays_ = std::ranges::any_of(weapons(), [](const Weapon& weapon) { return weapon.has(spray); });
}

void Shooter::pick(std::span<const Pick> wanted, const Outlook& outlook) {
  const std::string field = "attacker.weapons";
  for (Pick pick : wanted) {
    // A whole name beats a part of one, and a weapon that can be used beats one that cannot.
    std::vector<std::pair<int, int>> matches;
    std::vector<std::string_view> known;
    for (int number = 0; !pick.number && number < std::ssize(weapons()); ++number) {
      const Weapon& weapon = weapons()[number];
      known.push_back(weapon.printed->name);
      if (!has_words(weapon.name(), pick.name) &&
          (weapon.card == nullptr || !has_words(weapon.card->name, pick.name)))
        continue;
      const int doubt =
          (obstacle(weapon, outlook).empty() ? 0 : 2) + (fold(weapon.name()) == fold(pick.name) ? 0 : 1);
      matches.emplace_back(doubt, number);
    }
    std::ranges::sort(matches);
    if (!pick.number && matches.empty()) throw UnknownWord(field, "weapon", pick.name, known);
    if (matches.size() > 1 && matches[0].first == matches[1].first)
      throw Error(field, "'" + pick.name + "' could be " + weapons()[matches[0].second].name() + " or " +
                             weapons()[matches[1].second].name());
    const int number = pick.number ? *pick.number : matches[0].second;
    require_between(field, number, 0, std::ssize(weapons()) - 1);
    pick.number = number;
    std::erase_if(picks_, [&](const Pick& earlier) { return earlier.number == number; });
    picks_.push_back(std::move(pick));
  }
}

const Pools& Shooter::pools(const Combatant& attacker, const Target& target) {
  const KeywordValues& ours = attacker.keywords;
  const View view{Outlook::of(attacker, target.unit),
                  {ours[anti_materiel], ours[anti_personnel], ours[assault], ours[spray]},
                  target.unit.type == unit_type::vehicle,
                  sprays_ || ours[spray] > 0 ? target.visible : 1};
  if (const auto found = std::ranges::find(seen_, view, &Seen::view); found != seen_.end())
    return found->pools;

  Seen seen{view, {}, {}};
  for (Shots& shots : armoury ? armoury->volleys(view.outlook, picks_) : std::vector<Shots>())
    seen.salvos.push_back(salvo_of(std::move(shots), view.outlook));
  std::vector<Pool> every;
  for (const Salvo& salvo : seen.salvos) {
    for (const Dice dice : dice_of(salvo, attacker, target)) every.push_back({&salvo, dice});
  }
  sort_largest_first(every);
  for (const Pool& pool : every) {
    if (std::ranges::count(seen.pools.salvos, pool.salvo) == 0) seen.pools.salvos.push_back(pool.salvo);
  }
  seen.pools.best = unmatched(every);
  return seen_.emplace_back(std::move(seen)).pools;
}

std::vector<Pool> Shooter::pools(const Salvo& salvo, const Combatant& attacker, const Target& target) const {
  std::vector<Pool> every;
  for (const Dice dice : dice_of(salvo, attacker, target)) every.push_back({&salvo, dice});
  sort_largest_first(every);
  return unmatched(every);
}

Salvo Shooter::salvo_of(Shots shots, const Outlook& outlook) const {
  Salvo salvo{std::move(shots), {}, {}};
  const auto reaches_the_pool = [&](Keyword keyword) {
    constexpr std::array spent{anti_materiel, anti_personnel, assault,   cumbersome,
                               spray,         fixed,          long_shot, shared_assault};
    if (std::ranges::count(spent, keyword) > 0 || keyword == (situation.moved ? sniper_team : ram))
      return false;
    return (keyword != high_velocity && keyword != sniper_team) ||
           std::ranges::all_of(salvo.shots,
                               [&](const auto& shot) { return weapons()[shot.first].has(keyword); });
  };
  for (const auto& [number, minis] : salvo.shots) {
    const Weapon& weapon = weapons()[number];
    salvo.uses.push_back({weapon.dice, &weapon.keywords, minis});
    if (armoury && armoury->needs_long_shot(weapon, outlook)) salvo.aims_spent = 1;
    for (const PrintedKeyword& printed : weapon.printed->keywords) {
      if (!reaches_the_pool(printed.keyword)) continue;
      const auto known = std::ranges::find(salvo.keywords, printed.keyword, &std::pair<Keyword, int>::first);
      int& sum =
          (known == salvo.keywords.end() ? salvo.keywords.emplace_back(printed.keyword, 0) : *known).second;
      const Field* row = row_for(Side::attacker, printed.keyword);
      sum = row != nullptr && row->kind != Field::Kind::flag ? sum + printed.value() * minis : 1;
    }
  }
  return salvo;
}

// Every pool of dice that the attacker's choice of upgrades can give.
std::vector<Dice> Shooter::dice_of(const Salvo& salvo, const Combatant& attacker,
                                   const Target& target) const {
  std::vector<Dice> totals{Dice{}};
  for (const WeaponUse& use : salvo.uses) {
    // Assault counts in melee too, but only a ranged pool shares it.
    const Engagement engagement{.attacker = attacker,
                                .defender = target.unit,
                                .edition = situation.edition,
                                .weapons = situation.ranged() ? std::span(salvo.uses) : std::span(&use, 1),
                                .band = std::max(situation.band.value_or(0), 1),
                                .moved = situation.moved};
    const WeaponUse one{use.dice, use.keywords, 1, target.visible};
    std::vector<Dice> each{dice_before_upgrades(engagement, one)};
    for (const int count : upgrades_of(engagement, one)) {
      if (count > 0) each = upgraded_every_way(each, count);
    }
    if (each.size() == 1) {
      for (Dice& total : totals) total = total + each[0] * use.copies;
      continue;
    }
    for (int copy = 0; copy < use.copies; ++copy) totals = sums(totals, each);
  }
  return totals;
}

}  // namespace enfilade::legion::named

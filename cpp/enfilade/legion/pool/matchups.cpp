#include "enfilade/legion/pool/matchups.hpp"

#include <unordered_map>

#include "enfilade/legion/pool/encounter.hpp"

namespace enfilade::legion::named {
namespace {

struct AttackHash {
  std::size_t operator()(const Attack& attack) const {
    static_assert(std::has_unique_object_representations_v<Attack>);
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(&attack), sizeof attack});
  }
};

std::string in_words(const Salvo& salvo, const Shooter& shooter) {
  std::string text;
  for (const auto& [number, minis] : salvo.shots)
    text += (text.empty() ? "" : "; ") + std::to_string(minis) + " x " + shooter.weapons()[number].name();
  return text;
}

Account account_of(const Shooter& shooter) {
  std::vector<const Weapon*> usable;
  for (const Weapon& weapon : shooter.weapons()) {
    if (shooter.obstacle(weapon, Outlook::of(shooter.party.combatant, {})).empty()) usable.push_back(&weapon);
  }
  Account account;
  account.add(shooter.party, shooter.situation, usable);
  return account;
}

}  // namespace

Matchups::Matchups(Lineup attackers, Lineup defenders, const FieldedUnit* guardian, const Options& options,
                   batch::Watch& watch) {
  if (!options.weapons.empty()) throw Error("weapons", "can be chosen only for a single attack");
  const Party guard(Side::guardian, guardian, options);
  require_guardian(guard, options.given);
  accounts.guardian.emplace_back().add(guard, options.situation);
  std::vector<Party> targets;
  for (const FieldedUnit* unit : defenders)
    accounts.defender.emplace_back().add(targets.emplace_back(Side::defender, unit, options),
                                         options.situation);

  std::unordered_map<Attack, int, AttackHash> attack_numbers;
  Choices choices;
  for (const FieldedUnit* unit : attackers) {
    if (unit == nullptr) throw Error("attackers", "must all be units");
    Shooter shooter(unit, options);
    bands.push_back(shooter.situation.band.value_or(0));
    accounts.attacker.push_back(account_of(shooter));
    std::unordered_map<const Salvo*, int> salvo_numbers;
    for (std::size_t place = 0; place < targets.size(); ++place) {
      starts_.emplace_back(choices.forks.size(), ends_.size());
      Encounter encounter(shooter, targets[place], guard, options.given);
      const BySide<Account*> theirs{&accounts.attacker.back(), &accounts.defender[place],
                                    accounts.guardian.data()};
      do {
        if (place == 0 || choices.any()) watch.check();
        Course course = encounter.play(choices);
        for (const Remark& remark : course.remarks) {
          // These two differ from pair to pair.
          if (remark.kind != Remark::Kind::unmet && remark.kind != Remark::Kind::declined)
            theirs[remark.listener->side]->add(remark);
        }
        Cell& end = ends_.emplace_back();
        if (!course.possible) continue;
        complete(course.attack);
        end.attack = attack_numbers.try_emplace(course.attack, std::ssize(attacks)).first->second;
        if (end.attack == std::ssize(attacks)) attacks.push_back(checked(course.attack));
        end.salvo = salvo_numbers.try_emplace(course.pool.salvo, std::ssize(salvos)).first->second;
        if (end.salvo == std::ssize(salvos)) salvos.push_back(in_words(*course.pool.salvo, shooter));
      } while (choices.turn_back());
    }
  }
  forks_ = std::move(choices.forks);
}

std::vector<Matchups::Cell> Matchups::best(std::span<const double> means) const {
  if (means.size() != attacks.size()) throw Error("means", "must have one number for each attack");
  std::vector<double> of_ends;
  of_ends.reserve(ends_.size());
  for (const Cell& end : ends_) of_ends.push_back(end.attack < 0 ? -1 : means[end.attack]);
  std::vector<Cell> cells;
  cells.reserve(starts_.size());
  for (const auto& [fork, end] : starts_)
    cells.push_back(ends_[end + best_end(std::span(forks_).subspan(fork), std::span(of_ends).subspan(end))]);
  return cells;
}

}  // namespace enfilade::legion::named

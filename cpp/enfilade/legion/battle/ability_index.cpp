#include "enfilade/legion/battle/ability_index.hpp"

#include <bit>
#include <map>
#include <tuple>

#include "enfilade/legion/battle/standard_abilities.hpp"

namespace enfilade::legion::battle {
namespace {

using Source = HeldAbility::Source;

Set units_where(const std::vector<Profile>& units, auto&& test) {
  Set found = 0;
  for (int unit = 0; unit < std::ssize(units); ++unit) found |= test(units[unit]) ? only(unit) : 0;
  return found;
}

// Every unit that could ever be this subject.
Set reach_of(const HeldAbility& ability, const Subject& subject, const std::vector<Profile>& units) {
  const bool is_it = subject.role == Role::it || subject.role == row_of(ability.moment).it;
  const bool by_card = ability.source == Source::command && ability.moment == Moment::ordered;
  const bool is_self = subject.role == Role::self || (is_it && !ability.on && !by_card);
  if (is_self && ability.unit != absent) return only(ability.unit);
  const Clauses& tests = is_it && ability.on ? *ability.on : subject.clauses;
  const bool allied = is_self || (is_it && !ability.on) || demanded(tests, Test::Kind::allied);
  const bool enemy = !allied && demanded(tests, Test::Kind::enemy);
  return units_where(units,
                     [&](const Profile& unit) { return unit.side == ability.side ? !enemy : !allied; });
}

// A unit has one modifier at most for each keyword and duration.
class ModifierBound {
 public:
  void add(const HeldAbility& ability, const std::vector<Profile>& units) {
    Set reach = 0;
    for (const AbilityStep& step : ability.steps) {
      if (step.verb == Verb::select) reach = reach_of(ability, step.subject, units);
      if (step.lasts()) units_[{step.keyword, ability.until}] |= reach;
    }
  }

  [[nodiscard]] int most() const {
    int total = 0;
    for (const auto& [kind, units] : units_) total += std::popcount(units);
    return total;
  }

 private:
  std::map<std::pair<Keyword, Duration>, Set> units_;
};

// A side plays one command card in a round, so those whose effects end with the round never meet.
int most_modifiers(const std::vector<HeldAbility>& abilities, const std::vector<Profile>& units,
                   const std::array<std::vector<Command>, 2>& hands) {
  ModifierBound lasting;
  std::array<std::map<int, ModifierBound>, 2> by_card;
  for (const HeldAbility& ability : abilities) {
    if (ability.moment == Moment::always) continue;
    const bool passing = ability.source == Source::command && ability.until != Duration::game &&
                         !hands[ability.side][ability.number].permanent;
    (passing ? by_card[ability.side][ability.number] : lasting).add(ability, units);
  }
  int total = lasting.most();
  for (const auto& cards : by_card) {
    int largest = 0;
    for (const auto& [card, bound] : cards) largest = std::max(largest, bound.most());
    total += largest;
  }
  return total;
}

}  // namespace

// Saved states hold abilities' numbers, so the keywords, to which releases add, come last.
AbilityIndex::AbilityIndex(const std::vector<Profile>& units,
                           const std::array<std::vector<Command>, 2>& hands, const Rules& rules,
                           std::span<const Keyword> given_by_mission) {
  for (const Keyword keyword : given_by_mission) {
    if (!std::exchange(changes_[static_cast<int>(keyword)], true)) changing.push_back(keyword);
  }
  for (int unit = 0; unit < std::ssize(units); ++unit) {
    for (int card = 0; card < std::ssize(units[unit].cards); ++card) {
      for (const Ability& ability : units[unit].cards[card].abilities)
        add({ability, Source::card, units[unit].side, unit, card}, units);
    }
  }
  for (int side = 0; side < 2; ++side) {
    for (int card = 0; card < std::ssize(hands[side]); ++card) {
      for (const Ability& ability : hands[side][card].abilities)
        add({ability, Source::command, side, hands[side][card].commander, card}, units);
    }
  }
  if (rules.cards_act_in_full) add_keywords(units);
  sort_listeners();
  if (const int most = most_modifiers(all_, units, hands); most > max_modifiers) {
    throw Error("cards", "their abilities could need " + std::to_string(most) +
                             " lasting effects at once, and the limit is " + std::to_string(max_modifiers));
  }
}

void AbilityIndex::add(HeldAbility ability, const std::vector<Profile>& units) {
  const auto find_names = [&](Clauses& clauses) {
    for (Clause& clause : clauses) {
      for (Test& test : clause.tests) {
        if (test.kind != Test::Kind::named) continue;
        test.value = static_cast<int>(named.size());
        named.push_back(units_where(units, [&](const Profile& unit) {
          return unit.fielded && unit.fielded->card->is_named(test.name);
        }));
      }
    }
  };
  if (ability.on) find_names(*ability.on);
  for (Condition& condition : ability.conditions) find_names(condition.clauses);
  int subject = 0;
  for (int number = 0; number < std::ssize(ability.steps); ++number) {
    AbilityStep& step = ability.steps[number];
    find_names(step.subject.clauses);
    if (step.verb == Verb::select) subject = number;
    if (!step.lasts()) continue;
    if (!std::exchange(changes_[static_cast<int>(step.keyword)], true)) changing.push_back(step.keyword);
    if (ability.moment == Moment::always) constants.push_back({size(), subject, number, step.keyword});
  }
  // The activation keeps its own note of the cards that it has used.
  if (is_action(ability.moment) && ability.source != Source::card && !ability.limit)
    ability.limit = Duration::activation;
  if (ability.limit) {
    if (uses_ == max_limited_abilities) throw Error("cards", "more than 128 of their abilities have a limit");
    ability.use = uses_++;
    limited_to[static_cast<int>(*ability.limit)][ability.use / 64] |= only(ability.use % 64);
  }
  all_.push_back(std::move(ability));
}

void AbilityIndex::add_keywords(const std::vector<Profile>& units) {
  int row = 0;
  for (const auto& [keyword, ability] : keyword_abilities()) {
    for (int unit = 0; unit < std::ssize(units); ++unit) {
      if (units[unit].keywords[keyword] > 0 || changes(keyword))
        add({ability, Source::keyword, units[unit].side, unit, row, keyword}, units);
    }
    ++row;
  }
}

void AbilityIndex::sort_listeners() {
  std::vector<int> order(all_.size());
  for (int number = 0; number < size(); ++number) order[number] = number;
  std::ranges::stable_sort(order, {}, [&](int number) {
    const HeldAbility& ability = all_[number];
    const bool command = ability.source == Source::command;
    return std::tuple(command, command ? 0 : ability.unit, ability.source == Source::card);
  });
  for (const int number : order) {
    const Moment moment = is_action(all_[number].moment) ? Moment::action : all_[number].moment;
    listeners_[static_cast<int>(moment)][all_[number].side].push_back(number);
    answered_ |= only(static_cast<int>(moment));
  }
}

}  // namespace enfilade::legion::battle

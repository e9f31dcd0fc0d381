#include "enfilade/legion/battle/abilities/reach.hpp"

#include <bit>
#include <map>

namespace enfilade::legion::battle {
namespace {

// The units that are sure to pass a test, and those that may.
struct Passers {
  Set sure = 0;
  Set possible = ~Set{0};
};

Passers passers(const Reach& reach, const HeldAbility& ability, const Test& test) {
  const auto exactly = [](Set units) { return Passers{units, units}; };
  switch (test.kind) {
    case TestKind::allied:
      return exactly(reach.army(ability.side));
    case TestKind::enemy:
      return exactly(reach.army(1 - ability.side));
    case TestKind::named:
    case TestKind::like:
      return exactly(reach.index.named[test.value]);
    case TestKind::trait:
      return exactly(
          units_where(reach.units, [&](const Profile& unit) { return has(unit.traits, test.value); }));
    case TestKind::self:
      return {0, ability.selves};
    case TestKind::rank:
      // Any trooper may be promoted.
      return {0, units_where(reach.units, [&](const Profile& unit) {
                const auto rank = static_cast<Rank>(test.value);
                return unit.rank == rank || (rank == Rank::commander && unit.is_trooper());
              })};
    default:
      return {};
  }
}

Set may_pass(const Reach& reach, const HeldAbility& ability, const Clauses& clauses) {
  Set units = reach.army(0) | reach.army(1);
  for (const Clause& clause : clauses) {
    Passers any{0, 0};
    for (const Test& test : clause.tests) {
      const Passers one = passers(reach, ability, test);
      any = {any.sure | one.sure, any.possible | one.possible};
    }
    units &= clause.negated ? ~any.sure : any.possible;
  }
  return units;
}

// A unit has one modifier at most for each keyword and duration.
using Modifiers = std::map<std::pair<Keyword, Duration>, Set>;

int count_of(const Modifiers& modifiers) {
  int total = 0;
  for (const auto& [kind, units] : modifiers) total += std::popcount(units);
  return total;
}

}  // namespace

Set Reach::army(int side) const {
  return units_where(units, [&](const Profile& unit) { return unit.side == side; });
}

Set Reach::its(const HeldAbility& ability) const {
  if (ability.on) return may_pass(*this, ability, *ability.on);
  const bool by_card = ability.source == HeldAbility::Source::command && ability.moment == Moment::ordered;
  return by_card ? army(ability.side) : ability.selves;
}

Set Reach::subjects(const HeldAbility& ability, const Subject& subject) const {
  if (subject.role == Role::self) return ability.selves;
  const bool is_it = subject.role == Role::it || subject.role == row_of(ability.moment).it;
  return is_it ? ability.its : may_pass(*this, ability, subject.clauses);
}

// A side plays one command card in a round, so those whose effects end with the round never meet, unless an
// ability can put a second in play.
int Reach::most_modifiers(const Hands& hands) const {
  std::array<Set, 2> lingering{};
  for (int number = 0; number < index.size(); ++number) {
    const HeldAbility& ability = index[number];
    const auto lingers = [](const AbilityStep& step) {
      return step.verb == Verb::keep_in_play || step.verb == Verb::swap_in;
    };
    if (ability.source == HeldAbility::Source::command &&
        (ability.in_hand || ability.moment == Moment::revealed ||
         std::ranges::any_of(ability.steps, lingers) || hands[ability.side][ability.number].permanent ||
         hands[ability.side][ability.number].standing))
      lingering[ability.side] |= only(ability.number);
  }
  Modifiers lasting;
  std::array<std::array<Modifiers, std::numeric_limits<std::uint16_t>::digits>, 2> by_card;
  for (int number = 0; number < index.size(); ++number) {
    const HeldAbility& ability = index[number];
    const bool passing =
        ability.source == HeldAbility::Source::command && !has(lingering[ability.side], ability.number);
    Set reach = 0;
    for (const AbilityStep& step : ability.steps) {
      if (step.verb == Verb::select) reach = subjects(ability, step.subject);
      if (!step.lasts()) continue;
      // Using either of these rules takes it away.
      if (step.keyword == Keyword::spares_gear) lasting[{step.keyword, Duration::game}] |= reach;
      if (step.keyword == Keyword::names_a_draw) lasting[{step.keyword, Duration::round}] |= reach;
      if (ability.moment == Moment::always) continue;
      const Duration until = step.until.value_or(ability.until);
      (passing && until != Duration::game ? by_card[ability.side][ability.number]
                                          : lasting)[{step.keyword, until}] |= reach;
    }
  }
  int total = count_of(lasting);
  for (const auto& cards : by_card) total += count_of(std::ranges::max(cards, {}, count_of));
  return total;
}

}  // namespace enfilade::legion::battle

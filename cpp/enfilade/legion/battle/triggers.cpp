// How abilities start: from a menu, or set off by their moment.
#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/declare.hpp"

namespace enfilade::legion::battle {
namespace {

// These two, and that none sets itself off, keep every chain of abilities short and within the agenda.
constexpr int deepest_chain = 3;
constexpr int longest_chain = 32;

int abilities_under_way(const State& state) {
  return static_cast<int>(
      std::ranges::count_if(state.tasks(), [](const Task& task) { return task.ability != absent; }));
}

bool may_join_chain(const State& state, int ability) {
  const int depth = abilities_under_way(state);
  return depth == 0 || (depth < deepest_chain && state.chained < longest_chain &&
                        std::ranges::count(state.tasks(), ability, &Task::ability) == 0);
}

void start(const Referee& referee, const AbilityUse& use, int target = absent) {
  referee.now.chained = abilities_under_way(referee.state) == 0 ? 0 : referee.state.chained + 1;
  pay_for(referee, use);
  interpret(referee, use, target);
}

}  // namespace

void offer_abilities(const Position& at, Moment moment, int side, Offer offer, int unit) {
  for (const int number : at.battle.abilities.answering(moment, side)) {
    const AbilityUse use(at, number);
    if (use.self == absent || (unit != absent && use.self != unit)) continue;
    if (!use.ability.takes_target()) {
      offer(use.action());
    } else if (use.refusal().empty()) {
      for (const int target : Members{use.candidates(0)}) offer(use.action(target));
    }
  }
}

int ability_named(const Position& at, Moment moment, const Action& action) {
  if (!starts_ability(kind_of(action))) return absent;
  for (const int number : at.battle.abilities.answering(moment, at.side_of(action.unit))) {
    if (at.battle.abilities[number].number == action.option &&
        AbilityUse(at, number).action(action.target) == action)
      return number;
  }
  return absent;
}

Refusal ability_refusal(const Position& at, Moment moment, int side, const Action& action) {
  const int number = at.side_of(action.unit) == side ? ability_named(at, moment, action) : absent;
  if (number == absent) return "card action: that card has none to use now";
  if (moment == Moment::action && kind_of(action) == Act::use &&
      has(at.state.activation.cards_used, action.option))
    return "card action: each is used once in an activation";
  const AbilityUse use(at, number);
  if (const Refusal why = use.refusal(); !why.empty()) return why;
  if (!use.ability.takes_target()) {
    if (action.target != 0) return "card action: that card takes no target";
    if (use.ability.first_verb() == Verb::order && use.ability.subject().role == Role::self)
      return receiver_refusal(at, use.self, use.self);
    return unless(use.has_subject(), "card action: there is no unit for it to act on");
  }
  if (!use.is_candidate(0, action.target)) return "card action: it cannot act on that unit";
  if (use.ability.first_verb() != Verb::throw_weapon) return {};
  return throw_refusal(at, use.self, action.target, use.amount(use.ability.steps[1].amount));
}

void pay_for(const Referee& referee, const AbilityUse& use) {
  constexpr std::array events{EventKind::use, EventKind::use_command, EventKind::use_keyword};
  const HeldAbility& ability = use.ability;
  referee.report(events[static_cast<int>(ability.source)], use.self, 0, ability.number);
  if (ability.use != absent) referee.now.uses[ability.use / 64] |= only(ability.use % 64);
  referee.lose(use.self, ability.cost.token, ability.cost.tokens);
  if (ability.cost.uses_card())
    referee.exhaust(use.self, ability.number, ability.cost.kind == Cost::Kind::expend);
  const bool is_used = ability.cost.uses_card() || is_action(ability.moment);
  if (is_used && ability.source == HeldAbility::Source::card && referee.is_activating(use.self))
    referee.now.activation.cards_used |= only(ability.number);
}

void use_ability(const Referee& referee, Moment moment, const Action& action) {
  const AbilityUse use(referee, ability_named(referee, moment, action));
  start(referee, use, use.ability.takes_target() ? action.target : absent);
}

namespace procedures {

// Looks at the abilities of `side` and then at the other's, from place `count` in that order.
constexpr Procedure trigger{
    .run =
        [](const Referee& referee, Task task) {
          const Occasion& occasion = task.occasion;
          if (occasion.it != absent && occasion.moment != Moment::defeated &&
              !has(referee.state.living, occasion.it))
            return;
          const std::span first = referee.battle.abilities.answering(occasion.moment, task.side);
          const std::span second = referee.battle.abilities.answering(occasion.moment, 1 - task.side);
          while (task.count < std::ssize(first) + std::ssize(second)) {
            const int asked = task.count++;
            const AbilityUse use(
                referee, asked < std::ssize(first) ? first[asked] : second[asked - first.size()], occasion);
            if (use.self == absent || !use.answers() || !use.refusal().empty() || !use.has_subject() ||
                !may_join_chain(referee.state, use.number)) {
              continue;
            }
            referee.next(task);
            if (!use.ability.optional) return start(referee, use);
            return referee.next(Task{.stage = Stage::may_use,
                                     .ability = static_cast<std::int16_t>(use.number),
                                     .occasion = occasion,
                                     .side = use.ability.side,
                                     .unit = use.self});
          }
        },
};

constexpr Procedure may_use{
    .offer = [](const Position& at, const Task& task, Offer offer) { offer(AbilityUse(at, task).action()); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(is_done(action) || action == AbilityUse(at, task).action(),
                        "card action: use the ability, or decline");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (!is_done(action)) start(referee, AbilityUse(referee, task));
        },
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

// How abilities start: from a menu, or set off by their moment.
#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/declare.hpp"

namespace enfilade::legion::battle {
namespace {

// This, the limit on abilities under way, and that none sets itself off, keep every chain of abilities short
// and within the agenda.
constexpr int longest_chain = 32;

bool may_join_chain(const State& state, int ability) {
  const int depth = abilities_under_way(state);
  return depth == 0 || (depth < max_abilities_under_way && state.chained < longest_chain &&
                        std::ranges::count(state.tasks(), ability, &Task::ability) == 0);
}

void start(const Referee& referee, const AbilityUse& use, int target = absent) {
  referee.now.chained = abilities_under_way(referee.state) == 0 ? 0 : referee.state.chained + 1;
  pay_for(referee, use);
  interpret(referee, use, target);
  if (use.is_force() && (is_action(use.ability.moment) || use.ability.cost.kind != Cost::Kind::none))
    referee.announce(Moment::force_used, use.self);
}

bool has_had_its_turn(const Position& at, const AbilityUse& use) {
  const Activation& activation = at.state.activation;
  if (!at.rules().cards_act_in_full && use.is_of_card())
    return has(activation.cards_used, use.ability.number);
  const bool twice =
      at.keyword(use.self, Keyword::actions_twice) > 0 ||
      (use.ability.moment == Moment::free_action && at.keyword(use.self, Keyword::free_actions_twice) > 0);
  const std::span taken(activation.card_actions.data(), activation.card_action_count);
  return std::ssize(taken) >= max_card_actions ||
         std::ranges::count(taken, use.number) >= use.ability.per_activation + (twice ? 1 : 0);
}

void forgo_order(const Referee& referee, int side) {
  for (Task& task : std::span(referee.now.agenda.data(), referee.state.depth))
    task.count += task.stage == Stage::orders && task.side == side ? 1 : 0;
}

// Sets off the next ability that answers the task's occasion, if there is one.
bool set_off_next(const Referee& referee, Task& task) {
  const Occasion& occasion = task.occasion;
  const AbilityIndex& abilities = referee.battle.abilities;
  const std::span first = abilities.answering(occasion.moment, task.side);
  const std::span second = abilities.answering(occasion.moment, 1 - task.side);
  while (task.count < std::ssize(first) + std::ssize(second)) {
    const int row = task.count++;
    const int number = row < std::ssize(first) ? first[row] : second[row - first.size()];
    if (occasion.it != absent && !has(abilities[number].its, occasion.it)) continue;
    const AbilityUse use(referee, number, occasion);
    if (use.self == absent || !use.answers() || !use.refusal().empty() || !use.has_subject() ||
        !may_join_chain(referee.state, number))
      continue;
    referee.next(task);
    if (use.ability.optional) {
      referee.next(Task{.stage = Stage::may_use,
                        .ability = static_cast<std::int16_t>(number),
                        .occasion = occasion,
                        .side = use.ability.side,
                        .unit = use.self});
    } else {
      start(referee, use);
    }
    return true;
  }
  return false;
}

}  // namespace

void offer_abilities(const Position& at, Moment moment, int side, Offer offer, int unit) {
  for (const int number : at.battle.abilities.answering(moment, side)) {
    if (unit != absent && !has(at.battle.abilities[number].selves, unit)) continue;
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
        has(at.battle.abilities[number].selves, action.unit) &&
        AbilityUse(at, number).action(action.target) == action)
      return number;
  }
  return absent;
}

Refusal ability_refusal(const Position& at, Moment moment, int side, const Action& action) {
  const int number = at.side_of(action.unit) == side ? ability_named(at, moment, action) : absent;
  if (number == absent) return "card action: that card has none to use now";
  const AbilityUse use(at, number);
  if (moment == Moment::action && has_had_its_turn(at, use))
    return "card action: each is used once in an activation";
  if (const Refusal why = use.refusal(); !why.empty()) return why;
  if (!use.ability.takes_target()) {
    if (action.target != 0) return "card action: that card takes no target";
    if (use.has_subject()) return {};
    return use.ability.subject().role == Role::self ? receiver_refusal(at, use.self, use.self)
                                                    : "card action: there is no unit for it to act on";
  }
  if (!use.is_candidate(0, action.target)) return "card action: it cannot act on that unit";
  if (use.ability.first_verb() != Verb::throw_weapon) return {};
  return throw_refusal(at, use.self, action.target, use.amount(use.ability.steps[1].amount, action.target));
}

void pay_for(const Referee& referee, const AbilityUse& use) {
  constexpr std::array events{EventKind::use, EventKind::use_command, EventKind::use_keyword};
  const HeldAbility& ability = use.ability;
  referee.report(events[static_cast<int>(ability.source)], use.self, 0, ability.number);
  if (ability.use != absent) ++referee.now.uses[ability.use];
  Side& side = referee.now.sides[ability.side];
  if (ability.moment == Moment::setup && use.is_of_command()) side.divulged |= only(ability.number);
  const Cost& cost = ability.cost;
  const auto notes = referee.unit(use.self).notes;
  referee.lose(use.self, cost.token, cost.tokens);
  if (cost.token != Token::standby) referee.note(Moment::spent, use.self, cost.token, cost.tokens);
  if (is_of_tokens(ability.moment))
    referee.edit(use.self).notes = notes;  // or it could answer itself for ever
  if (cost.uses_card()) referee.exhaust(use.self, ability.number, cost.kind == Cost::Kind::expend);
  if (cost.kind == Cost::Kind::pass) --side.passes;
  if (cost.kind == Cost::Kind::order) forgo_order(referee, ability.side);

  Activation& activation = referee.now.activation;
  if (is_action(ability.moment) && activation.card_action_count < max_card_actions)
    activation.card_actions[activation.card_action_count++] = static_cast<std::int16_t>(use.number);
  if ((cost.uses_card() || is_action(ability.moment)) && use.is_of_card() && referee.is_activating(use.self))
    activation.cards_used |= only(ability.number);
}

bool is_answering_notes(const Position& at) {
  return std::ranges::any_of(at.state.tasks(), [](const Task& task) {
    return task.ability != absent && is_of_tokens(task.occasion.moment);
  });
}

bool answer_a_note(const Referee& referee) {
  const Stage next = referee.state.task().stage;
  if ((next != Stage::actions && next != Stage::next_turn && next != Stage::gather_dice) ||
      is_answering_notes(referee))
    return false;
  const int unit = first_of(referee.state.noted);
  for (const Moment moment : {Moment::gained, Moment::spent}) {
    Tokens& notes = referee.edit(unit).notes[moment == Moment::gained ? 0 : 1];
    for (std::size_t token = 0; token < notes.size(); ++token) {
      if (notes[token] == 0) continue;
      Occasion occasion = occasion_of(moment, unit);
      occasion.token = static_cast<Token>(token);
      occasion.amount = std::exchange(notes[token], 0);
      referee.announce(occasion);
      return true;
    }
  }
  referee.now.noted &= ~only(unit);
  return true;
}

void use_ability(const Referee& referee, Moment moment, const Action& action) {
  const AbilityUse use(referee, ability_named(referee, moment, action));
  start(referee, use, use.ability.takes_target() ? action.target : absent);
}

namespace procedures {

// Looks at the abilities of `side` and then at the other's, from place `count` in that order. The units
// `among` then have the same moment.
constexpr Procedure trigger{
    .run =
        [](const Referee& referee, Task task) {
          const auto it = task.occasion.it;
          const bool stops =
              it != absent && task.occasion.moment != Moment::defeated && !has(referee.state.living, it);
          if (!stops && set_off_next(referee, task)) return;
          const Set left = task.among & referee.state.living;
          if (left == 0) return;
          task.occasion.it = static_cast<std::int8_t>(first_of(left));
          task.among = left & (left - 1);
          task.count = 0;
          referee.next(task);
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

// What each step of an ability does. One that needs a decision or a die puts a task on the agenda.
#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/arrivals.hpp"
#include "enfilade/legion/battle/declare.hpp"
#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr int most_extra_actions = 2;

int dealer_of(const Position& at, const Task& task) {
  return at.side_of(task.other) == task.side ? absent : task.unit;
}

void wound_one_mini(const Referee& referee, const Task& task, int step, int wounds) {
  const std::vector<AbilityStep>& steps = referee.battle.abilities[task.ability].steps;
  while (steps[step].verb != Verb::select) --step;
  const std::optional<int> range = demanded(steps[step].subject.clauses, Test::Kind::within);
  const Set minis = those(referee.unit(task.other).alive, [&](int mini) {
    return !range || within(referee.leader(task.unit), referee.base(task.other, mini), *range * band_length);
  });
  inflict_on_one(referee, task.other, wounds, dealer_of(referee, task), minis, task.side);
}

void heal(const Referee& referee, int unit, int wounds) {
  int healed = 0;
  for (; healed < wounds && referee.wounds(unit) > 0; ++healed) {
    int worst = 0;
    for (const int mini : Members{referee.unit(unit).alive})
      worst = referee.wounds(unit, mini) > referee.wounds(unit, worst) ? mini : worst;
    ++referee.edit(unit).minis[worst].health;
  }
  if (healed > 0) referee.report(EventKind::heal, unit, 0, healed);
}

void add_action(const Referee& referee, int unit) {
  Activation& activation = referee.now.activation;
  if (!referee.is_activating(unit) || activation.extra_actions == most_extra_actions) return;
  ++activation.extra_actions;
  ++activation.actions;
}

void return_order(const Referee& referee, int unit) {
  if (referee.unit(unit).order != Order::faceup) return;
  referee.edit(unit).order = Order::none;
  ++referee.now.sides[referee.side_of(unit)].pool[static_cast<int>(referee.unit(unit).rank)];
  referee.report(EventKind::return_order, unit);
}

void return_card(const Referee& referee, int side, int card) {
  if (has(referee.state.sides[side].hand, card)) return;
  referee.now.sides[side].hand |= only(card);
  referee.report(EventKind::return_card, side, 0, card);
}

void ask(const Referee& referee, Stage stage, int side, int unit, int count = 0) {
  if (has(referee.state.standing, unit))
    referee.next(Task{.stage = stage, .side = side, .unit = unit, .count = count});
}

// The dice belong to the ability that lies beneath their task.
const SideRoll& roll_of(const Position& at, const Task& dice, int beneath) {
  return at.battle.abilities[at.state.agenda[beneath].ability].steps[dice.step].roll;
}

Mover granted(const Position& at, const Task& task) {
  return {.unit = task.unit,
          .speed = at.speed(task.unit) > 0 ? std::min(task.count, top_speed) : 0,
          .pushed = task.stage == Stage::push};
}

// `count` is the speed.
constexpr Procedure move_by_ability{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer_moves(at, granted(at, task), Act::move, offer); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          if (kind_of(action) == Act::move) return move_refusal(at, granted(at, task), action);
          return unless(is_done(action), "card action: move the unit, or decline");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (!is_done(action)) make_move(referee, granted(referee, task), action);
        },
    .always_asked = true,
    .needs_unit = true,
};

}  // namespace

void perform(const Referee& referee, const Task& task, int step) {
  const AbilityUse use(referee, task);
  const AbilityStep& what = use.ability.steps[step];
  const int amount = use.amount(what.amount, task.successes);
  const int subject = task.other;
  const int owner = referee.side_of(subject);
  switch (what.verb) {
    case Verb::gain:
      return referee.gain(subject, what.token, amount);
    case Verb::remove:
      if (what.token == Token::suppression) return shed_suppression(referee, subject, amount);
      return referee.lose(subject, what.token, amount);
    case Verb::keyword:
    case Verb::lose_keyword:
      return referee.modify({static_cast<Count>(subject), what.keyword, static_cast<Count>(amount),
                             what.verb == Verb::lose_keyword, use.ability.until});
    case Verb::wound:
      return inflict(referee, subject, amount, dealer_of(referee, task));
    case Verb::wound_mini:
      return wound_one_mini(referee, task, step, amount);
    case Verb::heal:
      return heal(referee, subject, amount);
    case Verb::move:
      if (referee.in_reserve(subject)) return enter_by_grant(referee, subject, amount);
      return ask(referee, Stage::granted_move, owner, subject, amount);
    case Verb::push:
      return ask(referee, Stage::push, task.side, subject, amount);
    case Verb::pivot:
      return ask(referee, Stage::granted_pivot, owner, subject);
    case Verb::attack:
      if (!referee.is_waiting(Stage::next_pool)) ask(referee, Stage::granted_attack, owner, subject);
      return;
    case Verb::throw_weapon:
      return begin_throw(referee, task.unit, subject);
    case Verb::recover:
      return recover(referee, subject);
    case Verb::extra_action:
      return add_action(referee, subject);
    case Verb::order:
      if (receiver_refusal(referee, task.unit, subject).empty()) issue_order(referee, task.unit, subject);
      return;
    case Verb::return_order:
      return return_order(referee, subject);
    case Verb::place_smoke:
      return ask(referee, Stage::place_marker, owner, subject, amount);
    case Verb::roll:
      referee.now.agenda[referee.state.depth - 1].successes = 0;
      if (amount > 0)
        referee.next(Task{.stage = Stage::ability_roll, .unit = task.unit, .count = amount, .step = step});
      return;
    case Verb::ready:
      return referee.ready(task.unit, only(use.ability.number));
    case Verb::return_card:
      return return_card(referee, task.side, use.ability.number);
    default:
      return;
  }
}

namespace procedures {

constexpr Procedure push = move_by_ability;
constexpr Procedure granted_move = move_by_ability;

constexpr Procedure granted_pivot{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer_moves(at, own_mover(at, task.unit), Act::pivot, offer); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          if (kind_of(action) == Act::pivot) return move_refusal(at, own_mover(at, task.unit), action);
          return unless(is_done(action), "card action: pivot the unit, or decline");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (!is_done(action)) make_move(referee, own_mover(referee, task.unit), action);
        },
    .needs_unit = true,
};

constexpr Procedure granted_attack{
    .offer = [](const Position& at, const Task& task, Offer offer) { offer_attacks(at, task.unit, offer); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          if (is(action, Act::attack, task.unit)) return attack_refusal(at, action, Attacking::granted);
          return unless(is_done(action), "card action: attack with the unit, or decline");
        },
    .apply =
        [](const Referee& referee, Task /*task*/, const Action& action) {
          if (!is_done(action)) begin_attack(referee, action, Attacking::granted);
        },
    .needs_unit = true,
};

// `count` dice of the ability's `step` are left.
constexpr Procedure ability_roll{
    .die =
        [](const Position& at) {
          const SideRoll& roll = roll_of(at, at.state.task(), at.state.depth - 2);
          return Die{static_cast<Colour>(roll.colour), roll.defense};
        },
    .apply =
        [](const Referee& referee, Task task, const Action& face) {
          const int beneath = referee.state.depth - 1;
          const SideRoll& roll = roll_of(referee, task, beneath);
          if (roll.defense) {
            report_die(referee, task.unit, Purpose::ability, static_cast<Colour>(roll.colour), face);
          } else {
            referee.report(EventKind::attack_die, task.unit, roll.colour, face.option);
          }
          referee.now.agenda[beneath].successes += has(roll.faces, face.option) ? 1 : 0;
          if (--task.count > 0) referee.next(task);
        },
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

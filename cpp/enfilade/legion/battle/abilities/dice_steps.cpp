// The steps that roll dice, and those that meddle with an attack's.
#include "enfilade/legion/battle/abilities/steps.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr int by_ability = 5;  // the `x` of a `cancel` event

int place_in(int faces) { return place_of_option(first_of(static_cast<Set>(faces))); }

void cancel(const Doing& doing) {
  const Referee& referee = doing.referee;
  const Tally<Count>& tally = referee.state.dice.tally();
  const auto faces = static_cast<Set>(doing.what.value);
  const int crits = has(faces, face::crit) ? std::min<int>(doing.amount, tally.crits) : 0;
  const int hits = has(faces, face::hit) ? std::min<int>(doing.amount - crits, tally.hits) : 0;
  referee.now.dice.cancel(hits, crits);
  doing.count_removed(hits + crits);
  if (hits > 0) referee.report(EventKind::cancel, doing.use.occasion.it, 0, hits, by_ability);
  if (crits > 0) referee.report(EventKind::cancel, doing.use.occasion.it, 1, crits, by_ability);
}

void prevent(const Doing& doing) {
  Count& due = doing.referee.now.attack.wounds;
  const int spared =
      std::clamp<int>(doing.what.verb == Verb::prevent ? doing.amount : due - doing.amount, 0, due);
  if (spared == 0) return;
  due = static_cast<Count>(due - spared);
  doing.count_removed(spared);
  doing.referee.report(EventKind::prevent, doing.use.occasion.it, 0, spared);
}

}  // namespace

void change_dice(const Doing& doing) {
  const Referee& referee = doing.referee;
  const Verb verb = doing.what.verb;
  switch (verb) {
    case Verb::roll:
    case Verb::pick:
      task_behind(referee).successes = 0;
      referee.now.progress[doing.task.level].faces = {};
      if (doing.amount == 0) return;
      return referee.next(Task{.stage = verb == Verb::roll ? Stage::ability_roll : Stage::choose_object,
                               .side = doing.task.side,
                               .unit = doing.task.unit,
                               .count = doing.amount,
                               .step = doing.step});
    case Verb::reroll_all:
      referee.now.dice.pick_up_all();
      return referee.next(Task{.stage = Stage::throw_again});
    case Verb::turn:
      return referee.now.dice.turn(place_in(doing.what.value), place_in(doing.what.roll.faces));
    case Verb::cancel:
      return cancel(doing);
    default:
      return prevent(doing);
  }
}

namespace procedures {

// `count` dice are left.
constexpr Procedure ability_roll{
    .die =
        [](const Position& at) {
          const SideRoll& roll = step_behind(at, at.state.task()).roll;
          return Die{static_cast<Colour>(roll.colour), roll.defense};
        },
    .apply =
        [](const Referee& referee, Task task, const Action& face) {
          const SideRoll& roll = step_behind(referee, task).roll;
          if (roll.defense) {
            report_die(referee, task.unit, Purpose::ability, static_cast<Colour>(roll.colour), face);
          } else {
            referee.report(EventKind::attack_die, task.unit, roll.colour, face.option);
          }
          Task& roller = task_behind(referee);
          roller.successes += has(roll.faces, face.option) ? 1 : 0;
          ++referee.now.progress[roller.level].faces[face.option];
          if (--task.count > 0) referee.next(task);
        },
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

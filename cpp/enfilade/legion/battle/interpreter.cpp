// Walks through an ability's steps, for one subject after another.
//
// In these tasks `unit` has the ability, and `step` is the next to play, on the subject `other`. While there
// is no subject, `step` is the `select` that finds one: it may find `count` more, but none `among` those that
// have had their turn.
#include "enfilade/legion/battle/abilities.hpp"

namespace enfilade::legion::battle {
namespace {

std::span<const AbilityStep> steps_of(const Position& at, const Task& task) {
  return at.battle.abilities[task.ability].steps;
}

// The first `select` after the task's step, or the end.
int next_subject(const Position& at, const Task& task) {
  const std::span steps = steps_of(at, task);
  return static_cast<int>(std::ranges::find(steps.subspan(task.step + 1), Verb::select, &AbilityStep::verb) -
                          steps.begin());
}

void resume(const Referee& referee, Task task) {
  task.stage = Stage::ability;
  referee.next(task);
}

void begin_subject(const Referee& referee, Task task, int step) {
  const std::span steps = steps_of(referee, task);
  if (step == std::ssize(steps)) return;
  task.step = step;
  task.among = 0;
  task.count = steps[step].subject.role == Role::each ? max_units
                                                      : AbilityUse(referee, task).amount(steps[step].amount);
  resume(referee, task);
}

void take_subject(const Referee& referee, Task task, int unit) {
  if (!steps_of(referee, task)[task.step].subject.repeats) task.among |= only(unit);
  task.other = unit;
  --task.count;
  ++task.step;
  resume(referee, task);
}

Set subjects_left(const Position& at, const Task& task) {
  return task.count > 0 ? AbilityUse(at, task).candidates(task.step) & ~task.among : 0;
}

// How many steps there are to choose from, which is 1 where there is no choice.
int options_at(const Position& at, const Task& task) {
  int options = 1;
  while (steps_of(at, task)[task.step + options - 1].or_next) ++options;
  return options;
}

void play(const Referee& referee, Task task, int step) {
  task.step += options_at(referee, task);
  resume(referee, task);
  perform(referee, task, step);
}

}  // namespace

void interpret(const Referee& referee, const AbilityUse& use, int target) {
  const Task task{.ability = static_cast<std::int16_t>(use.number),
                  .occasion = use.occasion,
                  .side = use.ability.side,
                  .unit = use.self,
                  .count = 1};
  if (target == absent) return begin_subject(referee, task, 0);
  take_subject(referee, task, target);
}

namespace procedures {

constexpr Procedure ability{
    .run =
        [](const Referee& referee, Task task) {
          const std::span steps = steps_of(referee, task);
          if (task.other != absent) {
            const bool goes_on = task.step < std::ssize(steps) && steps[task.step].verb != Verb::select &&
                                 has(referee.state.living, task.other);
            if (goes_on && !steps[task.step].or_next) return play(referee, task, task.step);
            task.stage = Stage::choose_step;
            if (goes_on) return referee.next(task);
            task.other = absent;
            do {
              --task.step;
            } while (steps[task.step].verb != Verb::select);
          }
          const Set left = subjects_left(referee, task);
          if (left == 0) return begin_subject(referee, task, next_subject(referee, task));
          if (steps[task.step].subject.role != Role::chosen)
            return take_subject(referee, task, first_of(left));
          task.stage = Stage::choose_subject;
          referee.next(task);
        },
    .needs_unit = true,
};

constexpr Procedure choose_subject{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer.targets(Act::choose, task.unit, subjects_left(at, task)); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          if (is_done(action))
            return unless(steps_of(at, task)[task.step].subject.optional,
                          "card action: a unit must be chosen");
          return unless(is(action, Act::choose, task.unit) && !has(task.among, action.target) &&
                            AbilityUse(at, task).is_candidate(task.step, action.target),
                        "card action: choose a unit that the ability can act on, and has not yet");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return begin_subject(referee, task, next_subject(referee, task));
          take_subject(referee, task, action.target);
        },
    .needs_unit = true,
};

constexpr Procedure choose_step{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer.options(Act::option, task.unit, all_below(options_at(at, task))); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(is(action, Act::option, task.unit) && action.option < options_at(at, task),
                        "card action: take one of the ability's options");
        },
    .apply = [](const Referee& referee, Task task,
                const Action& action) { play(referee, task, task.step + action.option); },
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

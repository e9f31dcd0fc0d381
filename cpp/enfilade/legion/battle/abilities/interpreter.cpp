// Walks through an ability's steps, for one subject after another.
//
// In these tasks `unit` has the ability, and `step` is the next to play, on the subject `other`. While there
// is no subject, `step` is the `select` that finds one: it may find `count` more, but none `among` those that
// have had their turn.
#include "enfilade/legion/battle/abilities/steps.hpp"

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
  task.side = referee.battle.abilities[task.ability].side;
  referee.next(task);
}

void announce_chosen(const Referee& referee, const Task& task) {
  const Keyword keyword = referee.battle.abilities[task.ability].keyword;
  const Set chosen = referee.state.progress[task.level].chosen;
  if (keyword == Keyword::unknown || chosen == 0 || !referee.battle.abilities.anyone_answers(Moment::chosen))
    return;
  Occasion occasion = occasion_of(Moment::chosen, first_of(chosen), task.unit);
  occasion.keyword = keyword;
  referee.next(Task{.stage = Stage::trigger,
                    .occasion = occasion,
                    .side = referee.state.priority,
                    .among = chosen & (chosen - 1)});
}

void begin_subject(const Referee& referee, Task task, int step) {
  if (step == std::ssize(steps_of(referee, task))) return announce_chosen(referee, task);
  Progress& progress = referee.now.progress[task.level];
  progress.last = progress.latest;
  task.step = step;
  task.among = 0;
  task.count = AbilityUse(referee, task).subject_count(step);
  resume(referee, task);
}

void take_subject(const Referee& referee, Task task, int unit) {
  const Subject& subject = steps_of(referee, task)[task.step].subject;
  Progress& progress = referee.now.progress[task.level];
  progress.latest = static_cast<std::int8_t>(unit);
  if (subject.role == Role::chosen) progress.chosen |= only(unit);
  if (!subject.repeats) task.among |= only(unit);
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

// Those whose condition holds.
Set open_options(const Position& at, const Task& task) {
  const AbilityUse use(at, task);
  return those(all_below(options_at(at, task)),
               [&](int option) { return use.allows(use.ability.steps[task.step + option], task.other); });
}

void play(const Referee& referee, Task task, int option) {
  const int step = task.step + option;
  task.step += options_at(referee, task);
  resume(referee, task);
  perform(referee, task, step);
}

void go_on_with_subject(const Referee& referee, Task task) {
  if (open_options(referee, task) == 0) {
    task.step += options_at(referee, task);
    return resume(referee, task);
  }
  if (options_at(referee, task) == 1) return play(referee, task, 0);
  task.stage = Stage::choose_step;
  referee.next(task);
}

}  // namespace

int abilities_under_way(const State& state) {
  return static_cast<int>(
      std::ranges::count_if(state.tasks(), [](const Task& task) { return task.ability != absent; }));
}

const Task* innermost_ability(const State& state) {
  for (int level = state.depth - 1; level >= 0; --level) {
    if (state.agenda[level].ability != absent) return &state.agenda[level];
  }
  return nullptr;
}

void interpret(const Referee& referee, const AbilityUse& use, int target) {
  const int level = abilities_under_way(referee.state);
  // Chains are cut short of this, so only a state from outside can come to it.
  if (level >= max_abilities_under_way) throw Error("state", "has too many abilities under way");
  referee.now.progress[level] = {};
  const Task task{.ability = static_cast<std::int16_t>(use.number),
                  .occasion = use.occasion,
                  .level = static_cast<Count>(level),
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
          if (referee.state.progress[task.level].cancelled) return;
          if (task.other != absent) {
            if (task.step < std::ssize(steps) && steps[task.step].verb != Verb::select &&
                has(referee.state.living, task.other))
              return go_on_with_subject(referee, task);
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
          if (steps[task.step].subject.by_opponent) task.side = 1 - task.side;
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
                Offer offer) { offer.options(Act::option, task.unit, open_options(at, task)); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(is(action, Act::option, task.unit) && has(open_options(at, task), action.option),
                        "card action: take one of the ability's options");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          referee.now.progress[task.level].option = static_cast<Count>(action.option + 1);
          play(referee, task, action.option);
        },
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

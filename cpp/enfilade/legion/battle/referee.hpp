// How a state changes. The game is a stack of tasks, and each Stage has a Procedure that carries its task
// out.
#pragma once

#include <initializer_list>

#include "enfilade/legion/battle/position.hpp"

namespace enfilade::legion::battle {

// A position that may be changed, and the small changes that every rule is made of.
class Referee : public Position {
 public:
  Referee(const Battle& facts, State& changing, play::Log log)
      : Position{facts, changing}, now(changing), log_(log) {}

  State& now;

  [[nodiscard]] Unit& edit(int index) const { return now.units[index]; }

  // Whether anyone reads the events. Work that only they need can be skipped if not.
  [[nodiscard]] bool is_heard() const { return log_.write != nullptr; }
  void report(EventKind kind, int index = 0, int target = 0, int option = 0, int x = 0) const {
    log_({static_cast<std::int32_t>(kind), index, target, option, x});
  }
  void report(EventKind kind, int index, int target, int option, Cause cause) const {
    report(kind, index, target, option, rules().scores_name_their_source ? static_cast<int>(cause) : 0);
  }
  void report(const Action& event) const { log_(event); }
  void report(EventKind kind, const Action& move) const {
    log_({static_cast<std::int32_t>(kind), move.unit, 0, 0, move.x, move.y, move.facing});
  }

  // Puts tasks, in the order given, ahead of all that are already waiting.
  void next(const Task& task) const {
    if (now.depth == max_agenda) [[unlikely]]
      refuse_full_agenda();
    now.agenda[now.depth++] = task;
  }
  void next(std::initializer_list<Task> tasks) const {
    for (auto task = std::rbegin(tasks); task != std::rend(tasks); ++task) next(*task);
  }

  // A task about a unit, for its own side to decide.
  [[nodiscard]] Task about(Stage stage, int index, int count = 0) const {
    return {.stage = stage, .side = side_of(index), .unit = index, .count = count};
  }

  // A task about each of these units in turn.
  void next_for_each(Stage stage, Set units, int other = absent) const {
    if (units != 0) next({.stage = Stage::each, .then = stage, .other = other, .among = units});
  }

  // Next, abilities may answer this. A moment that none of them has costs one test.
  void announce(const Occasion& occasion) const {
    if (!battle.abilities.anyone_answers(occasion.moment, occasion.it)) return;
    const bool before_priority = occasion.moment <= Moment::played;  // p. 6
    next({.stage = Stage::trigger,
          .occasion = occasion,
          .side = before_priority ? state.blue : state.priority});
  }
  void announce(Moment moment, int it = absent, int other = absent) const {
    announce(occasion_of(moment, it, other));
  }

  void gain(int index, Token token, int amount = 1, Cause cause = {}) const;
  void lose(int index, Token token, int amount = max_tokens, Cause cause = {}) const;
  // The same, although an ability forbids it.
  void give_up(int index, Token token, int amount, Cause cause = {}) const;
  // For `gained` or `spent` to answer later.
  void note(Moment moment, int index, Token token, int amount) const;
  // Puts tokens on a unit's cards, or takes them off if the amount is negative.
  void store(int index, int kind, int amount) const;
  void ready(int index, Set cards, Cause cause = {}) const;
  void exhaust(int index, int card, bool for_good) const;
  // `point` is the point of interest that earned them, if one did.
  void score(int side, int points, ScoredFor source, int point = absent) const;
  void leave_melee(int index) const;
  void destroy(int index) const;
  void set_presence(int index, Presence presence) const;
  // Works out again what the state derives from a unit.
  void refresh(int index) const;

  // abilities/modifiers.cpp
  void modify(const Modifier& change) const;
  void take_keyword(int index, Keyword which, Duration until) const {
    modify({.unit = static_cast<Count>(index), .keyword = which, .lost = true, .until = until});
  }
  // Ends the effects of this period and of any shorter. All limits but an attack's come back with them.
  void expire(Duration period) const;
  void renew_limits(Duration period) const;

 private:
  [[noreturn]] static void refuse_full_agenda();

  play::Log log_;
};

// Receives the actions that a step might allow. Not all of them need be legal.
class Offer {
 public:
  template <class Receiver>
  explicit Offer(Receiver& receiver)
      : receiver_(&receiver),
        call_([](void* to, const Action& action) { (*static_cast<Receiver*>(to))(action); }) {}

  void operator()(const Action& action) const { call_(receiver_, action); }

  void targets(Act kind, int unit, Set set, int option = 0) const {
    for (const int target : Members{set}) (*this)(act(kind, unit, target, option));
  }
  void options(Act kind, int unit, Set set) const {
    for (const int option : Members{set}) (*this)(act(kind, unit, 0, option));
  }
  void units(Act kind, Set set) const {
    for (const int unit : Members{set}) (*this)(act(kind, unit));
  }

 private:
  void* receiver_;
  void (*call_)(void*, const Action&);
};

// Exactly one of `run`, `die` and `offer` is set, except that the draw of an order token has only `apply`.
// A task leaves the agenda before it is run or applied, so one that repeats puts itself back.
struct Procedure {
  // A step with no choice in it.
  void (*run)(const Referee&, Task) = nullptr;
  // A throw of one die.
  Die (*die)(const Position&) = nullptr;
  // A decision. `done` need not be offered, but is judged like any other action.
  void (*offer)(const Position&, const Task&, Offer) = nullptr;
  Refusal (*refusal)(const Position&, const Task&, const Action&) = nullptr;
  void (*apply)(const Referee&, Task, const Action&) = nullptr;
  // Whether a decision is asked even if it has no option besides `done`.
  bool always_asked = false;
  // Whether the task lapses when its unit is destroyed.
  bool needs_unit = false;
};

namespace procedures {
#define ENFILADE_DECLARE(name) extern const Procedure name;
ENFILADE_STAGES(ENFILADE_DECLARE)
#undef ENFILADE_DECLARE
}  // namespace procedures

inline const Procedure& procedure_of(Stage stage) {
#define ENFILADE_ADDRESS(name) &procedures::name,
  static constexpr std::array all{ENFILADE_STAGES(ENFILADE_ADDRESS)};
#undef ENFILADE_ADDRESS
  return *all[static_cast<int>(stage)];
}

// Whether a decision has a legal action, besides `done`, that passes the test.
bool has_option(const Position& at, const Task& task, auto&& test) {
  const Procedure& procedure = procedure_of(task.stage);
  bool found = false;
  auto look = [&](const Action& action) {
    found = found || (test(action) && procedure.refusal(at, task, action).empty());
  };
  procedure.offer(at, task, Offer(look));
  return found;
}

inline bool has_option(const Position& at, const Task& task) {
  return has_option(at, task, [](const Action&) { return true; });
}

// Whether a task stops the game until a player or chance acts.
bool waits(const Position& at, const Task& task);

// Carries out tasks until one waits or the battle is over.
void settle(const Referee& referee);

// Whether the action is of this kind, and by this unit.
constexpr bool is(const Action& action, Act kind, int unit) {
  return kind_of(action) == kind && action.unit == unit;
}

constexpr Refusal unless(bool legal, Refusal otherwise) { return legal ? Refusal{} : otherwise; }

inline Die white_die(const Position& /*at*/) { return {Colour::white, true}; }
inline Die red_die(const Position& /*at*/) { return {Colour::red, true}; }

// The face that the `option` of a roll names.
constexpr Face face_of(Die die, int option) {
  constexpr std::array faces{Face::blank, Face::surge, Face::hit, Face::crit};
  return die.defense && option == face::block ? Face::block : faces[option];
}

inline void report_die(const Referee& referee, int unit, Purpose purpose, Colour colour, const Action& roll) {
  referee.report(EventKind::defense_die, unit, colour == Colour::red ? 1 : 0, roll.option,
                 static_cast<int>(purpose));
}

}  // namespace enfilade::legion::battle

// The Activation Phase: whose turn it is, and which unit it activates.
#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

bool has_tokens(const Position& at, int side) {
  return at.state.sides[side].pool != std::array<Count, ranks>{};
}

bool answers(const Position& at, int index, Set drawn) {
  const Unit& unit = at.unit(index);
  return (unit.order == Order::none || unit.extra_turns > 0) && has(drawn, static_cast<int>(unit.rank));
}

Set ranks_in(const std::array<Count, ranks>& tokens) {
  return those(all_below(ranks), [&](int rank) { return tokens[rank] > 0; });
}

bool can_draw(const Position& at, int side) {
  return has_tokens(at, side) && any_of(at.army(side), [&](int unit) { return answers(at, unit, ~Set{0}); });
}

// Those that a token set aside may activate.
Set awaited(const Position& at, int side) {
  if (at.state.sides[side].aside == std::array<Count, ranks>{}) return 0;
  const Set kept = ranks_in(at.state.sides[side].aside);
  return those(at.army(side),
               [&](int unit) { return at.unit(unit).order != Order::faceup && answers(at, unit, kept); });
}

bool can_play(const Position& at, int side) {
  return can_draw(at, side) || at.with(Order::faceup, side) != 0 || awaited(at, side) != 0;
}

// Those that may activate without a draw.
Set at_call(const Position& at, int side) {
  const Set ordered = at.with(Order::faceup, side);
  const Set choosy = at.with(Keyword::first_or_last, ordered);
  const Set others = (ordered & ~choosy) | awaited(at, side);
  const bool may_go =
      choosy == 0 || at.with(Order::activated, side) == 0 || (others == 0 && !can_draw(at, side));
  return may_go ? others | choosy : others;
}

void activate_by_token(const Referee& referee, int unit) {
  begin_activation(referee, unit, referee.unit(unit).order != Order::none);
}

// Says whether a unit that an ability has called on activates before the turn.
bool let_jump_in(const Referee& referee, const Task& turn) {
  const auto unit = std::exchange(referee.now.jumps_in, absent);
  if (unit == absent || !has(referee.state.living, unit) || referee.unit(unit).order == Order::activated)
    return false;
  Count& tokens = referee.now.sides[referee.side_of(unit)].pool[static_cast<int>(referee.unit(unit).rank)];
  if (referee.unit(unit).order == Order::none && tokens > 0) --tokens;
  referee.next(turn);
  begin_activation(referee, unit);
  return true;
}

void take_token(const Referee& referee, Task task, int rank) {
  Side& side = referee.now.sides[task.side];
  --side.pool[rank];
  referee.report(EventKind::token, task.side, 0, rank);
  if (task.step > 0) {
    ++side.aside[rank];
    if (--task.step > 0) referee.next(task);
    return;
  }
  task.among |= only(rank);
  ++task.count;
  const bool matched =
      any_of(referee.army(task.side), [&](int unit) { return answers(referee, unit, task.among); });
  task.stage = matched ? Stage::pick : Stage::next_turn;
  referee.next(task);
}

void begin_draw(const Referee& referee, int side) {
  const Set seers = referee.with(Keyword::names_a_draw, referee.army(1 - side));
  referee.next(seers == 0 ? Task{.stage = Stage::draw, .side = side}
                          : referee.about(Stage::name_draw, first_of(seers)));
}

void end_turn(const Referee& referee, int side, bool passed) {
  referee.now.sides[side].just_passed = passed;
  referee.next(Task{.stage = Stage::next_turn, .side = 1 - side});
}

}  // namespace

namespace procedures {

// `count` is above 0 if the side has just drawn a token that no unit can use.
constexpr Procedure next_turn{
    .run =
        [](const Referee& referee, Task task) {
          referee.expire(Duration::activation);
          if (let_jump_in(referee, task)) return;
          for (const int side : {task.side, 1 - task.side}) {
            if (!can_play(referee, side)) continue;
            const bool free_pass =
                task.count > 0 && side == task.side && referee.rules().dead_order_token_may_pass;
            return referee.next(Task{.stage = Stage::turn, .side = side, .count = free_pass ? 1 : 0});
          }
        },
};

// `count` is 1 if a pass is free (page 23).
constexpr Procedure turn{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          offer(act(Act::draw));
          offer.units(Act::activate, at_call(at, task.side));
          offer(act(Act::pass));
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      const Side& side = at.state.sides[task.side];
      switch (kind_of(action)) {
        case Act::activate:
          return unless(has(at_call(at, task.side), action.unit),
                        "activation: without a draw, only an own unit with a faceup order activates");
        case Act::draw:
          return unless(can_draw(at, task.side), "activation: no unit is waiting for a token from the pool");
        case Act::pass:
          return unless(task.count > 0 || (side.passes > 0 && !side.just_passed),
                        "pass: it needs a pass, and not on two turns in a row");
        default:
          return "activation: activate an ordered unit, or draw an order token";
      }
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (kind_of(action) == Act::draw) return begin_draw(referee, task.side);
          const bool passes = kind_of(action) == Act::pass;
          end_turn(referee, task.side, passes);
          if (!passes) {
            const Unit& unit = referee.unit(action.unit);
            if (unit.order == Order::faceup) return begin_activation(referee, action.unit);
            --referee.now.sides[task.side].aside[static_cast<int>(unit.rank)];
            return activate_by_token(referee, action.unit);
          }
          if (task.count == 0) --referee.now.sides[task.side].passes;
          referee.report(EventKind::pass, task.side);
        },
};

// The unit names the token that the enemy draws.
constexpr Procedure name_draw{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          offer.options(Act::option, task.unit, ranks_in(at.state.sides[1 - task.side].pool));
        },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(is(action, Act::option, task.unit) &&
                            has(ranks_in(at.state.sides[1 - task.side].pool), action.option),
                        "card action: name a rank in the enemy's pool");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          referee.take_keyword(task.unit, Keyword::names_a_draw, Duration::round);
          take_token(referee, {.side = 1 - task.side}, action.option);
        },
};

// In this task and the next, `among` are the ranks drawn so far, and `count` is how many tokens. If `step` is
// above 0, that many are drawn to be set aside.
constexpr Procedure draw{
    .apply = [](const Referee& referee, Task task,
                const Action& token) { take_token(referee, task, token.option); },
};

constexpr Procedure pick{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          offer.units(Act::activate,
                      those(at.army(task.side), [&](int unit) { return answers(at, unit, task.among); }));
          offer_abilities(at, Moment::order_drawn, task.side, offer);
        },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          const bool own = has(at.army(task.side), action.unit);
          if (starts_ability(kind_of(action))) {
            if (task.count == 1 && has_tokens(at, task.side))
              return ability_refusal(at, Moment::order_drawn, task.side, action);
            return Refusal("card action: a second token is drawn only once, and only if the pool has one");
          }
          return unless(kind_of(action) == Act::activate && own && answers(at, action.unit, task.among),
                        "activation: activate a unit of the drawn rank that has no order");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (starts_ability(kind_of(action))) {
            pay_for(referee, AbilityUse(referee, ability_named(referee, Moment::order_drawn, action)));
            task.stage = Stage::draw;
            return referee.next(task);
          }
          if (task.count > 1) {
            const Set spare =
                task.among & all_below(ranks) & ~only(static_cast<int>(referee.unit(action.unit).rank));
            ++referee.now.sides[task.side].pool[first_of(spare != 0 ? spare : task.among)];
          }
          end_turn(referee, task.side, false);
          activate_by_token(referee, action.unit);
        },
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

// The Activation Phase: whose turn it is, and which unit it activates.
#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

bool has_tokens(const Position& at, int side) {
  return at.state.sides[side].pool != std::array<Count, ranks>{};
}

bool can_draw(const Position& at, int side) {
  return has_tokens(at, side) &&
         any_of(at.army(side), [&](int unit) { return at.unit(unit).order == Order::none; });
}

bool can_play(const Position& at, int side) {
  return can_draw(at, side) ||
         any_of(at.army(side), [&](int unit) { return at.unit(unit).order == Order::faceup; });
}

bool answers(const Position& at, int unit, Set drawn) {
  return at.unit(unit).order == Order::none && has(drawn, static_cast<int>(at.unit(unit).rank));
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
          offer.units(Act::activate, at.with(Order::faceup, task.side));
          offer(act(Act::pass));
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      const Side& side = at.state.sides[task.side];
      switch (kind_of(action)) {
        case Act::activate:
          return unless(has(at.army(task.side), action.unit) && at.unit(action.unit).order == Order::faceup,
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
          if (kind_of(action) == Act::draw)
            return referee.next(Task{.stage = Stage::draw, .side = task.side});
          const bool passes = kind_of(action) == Act::pass;
          end_turn(referee, task.side, passes);
          if (!passes) return begin_activation(referee, action.unit);
          if (task.count == 0) --referee.now.sides[task.side].passes;
          referee.report(EventKind::pass, task.side);
        },
};

// In this task and the next, `among` are the ranks drawn so far, and `count` is how many tokens.
constexpr Procedure draw{
    .apply =
        [](const Referee& referee, Task task, const Action& token) {
          --referee.now.sides[task.side].pool[token.option];
          referee.report(EventKind::token, task.side, 0, token.option);
          task.among |= only(token.option);
          ++task.count;
          const bool matched =
              any_of(referee.army(task.side), [&](int unit) { return answers(referee, unit, task.among); });
          task.stage = matched ? Stage::pick : Stage::next_turn;
          referee.next(task);
        },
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
          begin_activation(referee, action.unit);
        },
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

// Making a move, and the moves that a unit has no say in: displacement, the compulsory move and flight.
#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

void gain_move_tokens(const Referee& referee, int unit) {
  referee.gain(unit, Token::dodge, referee.keyword(unit, Keyword::agile), Cause::agile);
  referee.gain(unit, Token::aim, referee.keyword(unit, Keyword::tactical), Cause::tactical);
}

// Agile and Tactical. Page 37: their tokens wait for any standby reaction.
void reward_standard_move(const Referee& referee, int unit) {
  if (!referee.rules().standby_comes_first) return gain_move_tokens(referee, unit);
  if (referee.keyword(unit, Keyword::agile) || referee.keyword(unit, Keyword::tactical))
    referee.next(referee.about(Stage::reward, unit));
}

}  // namespace

void spur(const Referee& referee, int unit) {
  invoke(referee, Invoked::spur, unit);
  referee.gain(unit, Token::suppression);
}

void make_move(const Referee& referee, const Mover& given, const Action& move, EventKind event) {
  const int unit = given.unit;
  const Act kind = kind_of(move);
  const Mover mover = move.option == with_spur ? spurred(referee, given, kind).value_or(given) : given;
  const bool is_own_way = kind != Act::pivot && event != EventKind::flee && !mover.pushed;
  referee.lose(unit, Token::standby);
  if (is_own_way && kind != Act::withdraw && referee.engaged(unit)) invoke(referee, Invoked::disengage, unit);
  if (mover.spurs) spur(referee, unit);
  const bool repositions = is_own_way && may_reposition(referee, mover, kind);
  const bool turns_first = repositions && !steers(referee, move, 0);
  if (turns_first) invoke(referee, Invoked::reposition, unit);
  if (mover.is_action && !mover.compulsory && referee.is_activating(unit))
    ++referee.now.activation.chosen_moves;
  referee.report(event, move);
  if (referee.profile(unit).notched) referee.edit(unit).facing = static_cast<std::int16_t>(move.facing);
  const bool standby_first = referee.rules().standby_comes_first;
  if (kind == Act::pivot) {
    if (standby_first && mover.is_action) referee.next(referee.about(Stage::alert, unit));
    return;
  }

  const Landing end = landing(referee, mover, kind, point_of(move));
  const Set run_over =
      is_own_way && is_standard(referee, kind) ? passed_over(referee, unit, point_of(move)) : 0;
  referee.leave_melee(unit);
  for (const int other : Members{end.displaced}) {
    referee.leave_melee(other);
    referee.set_presence(other,
                         has(end.displaced_leaders, other) ? Presence::leader_displaced : Presence::lifted);
  }
  const Length length = geometry::distance(referee.leader(unit).centre, point_of(move));
  put_down(referee, unit, point_of(move), end.foe, is_hurried(referee, mover, kind, length));
  if (end.foe != absent) {
    referee.edit(unit).melee = only(end.foe);
    referee.edit(end.foe).melee |= only(unit);
    referee.report(EventKind::melee, unit, end.foe);
    if (referee.rules().minis_pile_in) pile_in(referee, unit, end.foe);
  }
  // From the last to the first.
  referee.announce(Moment::after_move, unit);
  if (run_over != 0)
    referee.next(
        Task{.stage = Stage::overrun, .side = referee.side_of(unit), .unit = unit, .among = run_over});
  if (mover.is_action && is_standard(referee, kind)) reward_standard_move(referee, unit);
  if (standby_first && !mover.pushed && (mover.is_action || event == EventKind::move))
    referee.next(referee.about(Stage::alert, unit));
  if (repositions && !turns_first) referee.next(referee.about(Stage::reposition, unit));
  if (kind == Act::climb && referee.rules().climbing_is_risky &&
      !referee.keyword(unit, Keyword::expert_climber) && !referee.keyword(unit, Keyword::scale)) {
    referee.next(referee.about(Stage::climb_roll, unit, referee.minis_left(unit)));
  }
  referee.next_for_each(Stage::resettle, end.displaced, unit);
}

void follow_entry(const Referee& referee, int unit) {
  reward_standard_move(referee, unit);
  referee.next(referee.about(Stage::alert, unit));
}

namespace {

// So many quarters of a full move, short enough that rounding cannot overshoot.
Length part_of(Length travel, int quarters) { return travel * quarters / 4 - 1; }

bool is_open(const Position& at, const Mover& mover, Point to) {
  const Point from = at.leader(mover.unit).centre;
  return at.battle.table.edges().holds({to}) && line_refusal(at, mover, Act::move, from, to).empty() &&
         landing(at, mover, Act::move, to).refusal.empty();
}

Mover compulsory_mover(const Position& at, int unit) {
  return {.unit = unit,
          .speed = at.speed(unit),
          .compulsory = true,
          .is_action = at.rules().compulsory_move_is_action};
}

Length top_travel(const Position& at, int unit) {
  return at.profile(unit).travel(std::max(at.speed(unit), 0));
}

// So many quarters of the compulsory move that, unless slowed, would end at `farthest`.
Length compulsory_reach(const Position& at, int unit, Point farthest, int quarters) {
  if (!at.rules().repulsors_are_slowed) return part_of(top_travel(at, unit), quarters);
  return part_of(travel_along(at, compulsory_mover(at, unit), Act::move, at.leader(unit).centre, farthest),
                 quarters);
}

bool goes_far_enough(const Position& at, const Action& move, int quarters) {
  const Point from = at.leader(move.unit).centre;
  const Length length = geometry::distance(from, point_of(move)) + geometry::millimetre;
  const Length travel = top_travel(at, move.unit);
  return length >= part_of(travel, quarters) ||
         length >=
             compulsory_reach(at, move.unit, geometry::toward(from, point_of(move), travel - 1), quarters);
}

Action compulsory_step(const Position& at, int unit, int bend, int quarters) {
  const Point from = at.leader(unit).centre;
  const int heading = geometry::turned(at.unit(unit).facing, bend);
  const Length reach =
      compulsory_reach(at, unit, geometry::ahead(from, heading, top_travel(at, unit) - 1), quarters);
  return move_to(at, Act::move, unit, geometry::ahead(from, heading, reach), geometry::turned(heading, bend));
}

// How many quarters of its compulsory move the unit has room for.
int compulsory_quarters(const Position& at, int unit) {
  const Mover mover = compulsory_mover(at, unit);
  for (int quarters = 4; quarters > 0; --quarters) {
    for (const int bend : bends) {
      const Action move = compulsory_step(at, unit, bend, quarters);
      if (move_refusal(at, mover, move).empty() && goes_far_enough(at, move, quarters)) return quarters;
    }
  }
  return 0;
}

void put_back(const Referee& referee, int unit, Point spot) {
  referee.report(EventKind::place, act(Act::place, unit, spot, 0));
  put_down(referee, unit, spot);
}

}  // namespace

bool flee(const Referee& referee, int unit) {
  if (referee.speed(unit) <= 0 || is_rooted(referee, unit)) return false;
  const Mover mover{
      .unit = unit, .speed = referee.engaged(unit) ? 1 : referee.speed(unit), .may_touch = false};
  const Base leader = referee.leader(unit);
  const Length travel = referee.profile(unit).travel(mover.speed);
  const int outward = referee.battle.facing_out(leader.centre);
  if (!referee.battle.table.edges().holds({geometry::ahead(leader.centre, outward, travel), leader.radius})) {
    referee.destroy(unit);
    return false;
  }
  for (int quarters = 4; quarters > 0; --quarters) {
    for (const int swerve : {0, 45, -45}) {
      const Point to =
          geometry::ahead(leader.centre, geometry::turned(outward, swerve), part_of(travel, quarters));
      if (!is_open(referee, mover, to)) continue;
      make_move(referee, mover, move_to(referee, Act::move, unit, to, referee.unit(unit).facing),
                EventKind::flee);
      return true;
    }
  }
  return false;
}

namespace procedures {

// `other` is the vehicle that lifted the unit.
constexpr Procedure resettle{
    .run =
        [](const Referee& referee, Task task) {
          if (task.other == absent) return;
          referee.report(EventKind::displace, task.other, task.unit);
          referee.gain(task.unit, Token::suppression, 1, Cause::displacement);
          const Point spot = referee.leader(task.unit).centre;
          if (referee.unit(task.unit).presence == Presence::lifted &&
              spot_refusal(referee, task.unit, spot).empty()) {
            return put_back(referee, task.unit, spot);
          }
          referee.next(
              Task{.stage = Stage::place, .side = 1 - referee.side_of(task.other), .unit = task.unit});
        },
    .needs_unit = true,
};

constexpr Procedure place{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          const Point old = at.leader(task.unit).centre;
          offer(act(Act::place, task.unit, old, 0));
          for (const Length length : {500, 1000, 1500}) {
            for (int heading = 0; heading < 360; heading += 30) {
              offer(act(Act::place, task.unit, geometry::ahead(old, heading, length), 0));
            }
          }
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (is_done(action) && !has_option(at, task)) return {};
      if (!is(action, Act::place, task.unit)) return "displacement: the displaced leader must be placed";
      if (geometry::distance(at.leader(task.unit).centre, point_of(action)) > band_length) {
        return "displacement: a leader stays within range 1 of where it stood";
      }
      return spot_refusal(at, task.unit, point_of(action));
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return referee.destroy(task.unit);
          put_back(referee, task.unit, point_of(action));
        },
    .always_asked = true,
    .needs_unit = true,
};

// `count` dice are left, and `successes` have shown a block.
constexpr Procedure climb_roll{
    .die = white_die,
    .apply =
        [](const Referee& referee, Task task, const Action& roll) {
          report_die(referee, task.unit, Purpose::climb, Colour::white, roll);
          task.successes += roll.option == face::block ? 1 : 0;
          if (--task.count > 0) return referee.next(task);
          inflict(referee, task.unit, task.successes);
        },
    .needs_unit = true,
};

// `count` is 1 if the move may be put off.
constexpr Procedure compulsory{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          const int quarters = compulsory_quarters(at, task.unit);
          if (quarters == 0) return;
          for (const int bend : bends) offer(compulsory_step(at, task.unit, bend, quarters));
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (is_done(action) && (task.count != 0 || compulsory_quarters(at, task.unit) == 0)) return {};
      if (kind_of(action) != Act::move) return "compulsory move: a speeder must make it";
      if (const Refusal why = move_refusal(at, compulsory_mover(at, task.unit), action); !why.empty())
        return why;
      return unless(
          goes_far_enough(at, action, 4) || goes_far_enough(at, action, compulsory_quarters(at, task.unit)),
          "compulsory move: it must go as far as it can");
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          Activation& activation = referee.now.activation;
          if (is_done(action) && task.count != 0) {
            activation.owes_compulsory = true;
            return;
          }
          const bool counts = !is_done(action) && referee.rules().compulsory_move_is_action;
          if (counts && !referee.rules().standby_comes_first)
            referee.next(referee.about(Stage::alert, task.unit));
          if (compulsory_quarters(referee, task.unit) < 4)
            referee.next(referee.about(Stage::crash, task.unit));
          if (is_done(action)) return;
          activation.moved = true;
          note_full_move(referee, action);
          if (referee.keyword(task.unit, Keyword::ai_move)) activation.owes_ai = false;
          make_move(referee, compulsory_mover(referee, task.unit), action, EventKind::compulsory);
          if (counts) note_move_action(referee);
        },
    .always_asked = true,
    .needs_unit = true,
};

constexpr Procedure reward{
    .run = [](const Referee& referee, Task task) { gain_move_tokens(referee, task.unit); },
    .needs_unit = true,
};

constexpr Procedure crash{
    .run =
        [](const Referee& referee, Task task) {
          referee.report(EventKind::crash, task.unit);
          if (referee.rules().crashes_wound) inflict(referee, task.unit, referee.speed(task.unit));
        },
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

// Making a move, and the moves that a unit has no say in: displacement, the compulsory move and flight.
#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {

void make_move(const Referee& referee, const Mover& mover, const Action& move, EventKind event) {
  const int unit = mover.unit;
  const Act kind = kind_of(move);
  referee.lose(unit, Token::standby);
  referee.report(event, move);
  if (referee.profile(unit).notched) referee.edit(unit).facing = static_cast<std::int16_t>(move.facing);
  if (kind == Act::pivot) return;

  const Landing end = landing(referee, mover, kind, point_of(move));
  referee.leave_melee(unit);
  for (const int other : Members{end.displaced}) {
    referee.leave_melee(other);
    referee.set_presence(other,
                         has(end.displaced_leaders, other) ? Presence::leader_displaced : Presence::lifted);
  }
  put_down(referee, unit, point_of(move), end.foe);
  if (end.foe != absent) {
    referee.edit(unit).melee = only(end.foe);
    referee.edit(end.foe).melee |= only(unit);
    referee.report(EventKind::melee, unit, end.foe);
  }
  referee.announce(Moment::after_move, unit);
  if (kind == Act::climb && referee.rules().climbing_is_risky &&
      !referee.keyword(unit, Keyword::expert_climber) && !referee.keyword(unit, Keyword::scale)) {
    referee.next(referee.about(Stage::climb_roll, unit, referee.minis_left(unit)));
  }
  referee.next_for_each(Stage::resettle, end.displaced, unit);
}

void reward_standard_move(const Referee& referee, int unit) {
  referee.gain(unit, Token::dodge, referee.keyword(unit, Keyword::agile));
  referee.gain(unit, Token::aim, referee.keyword(unit, Keyword::tactical));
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
  return {.unit = unit, .speed = at.speed(unit), .compulsory = true};
}

void offer_compulsory(const Position& at, int unit, int quarters, Offer offer) {
  const int facing = at.unit(unit).facing;
  const Length reach = part_of(at.profile(unit).travel(std::max(at.speed(unit), 0)), quarters);
  for (const int bend : {0, 22, -22, 44, -44}) {
    const Point to = geometry::ahead(at.leader(unit).centre, geometry::turned(facing, bend), reach);
    offer(move_to(at, Act::move, unit, to, geometry::turned(facing, 2 * bend)));
  }
}

// How many quarters of its compulsory move the unit has room for.
int compulsory_quarters(const Position& at, int unit) {
  const Mover mover = compulsory_mover(at, unit);
  for (int quarters = 4; quarters > 0; --quarters) {
    bool found = false;
    auto look = [&](const Action& move) { found = found || move_refusal(at, mover, move).empty(); };
    offer_compulsory(at, unit, quarters, Offer(look));
    if (found) return quarters;
  }
  return 0;
}

void put_back(const Referee& referee, int unit, Point spot) {
  referee.report(EventKind::place, act(Act::place, unit, spot, 0));
  put_down(referee, unit, spot);
}

}  // namespace

bool flee(const Referee& referee, int unit) {
  if (referee.speed(unit) <= 0) return false;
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
          referee.gain(task.unit, Token::suppression);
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
          if (const int quarters = compulsory_quarters(at, task.unit))
            offer_compulsory(at, task.unit, quarters, offer);
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (is_done(action) && (task.count != 0 || compulsory_quarters(at, task.unit) == 0)) return {};
      if (kind_of(action) != Act::move) return "compulsory move: a speeder must make it";
      if (const Refusal why = move_refusal(at, compulsory_mover(at, task.unit), action); !why.empty())
        return why;
      const Length travel = at.profile(task.unit).travel(at.speed(task.unit));
      const Length length =
          geometry::distance(at.leader(task.unit).centre, point_of(action)) + geometry::millimetre;
      return unless(
          length >= part_of(travel, 4) || length >= part_of(travel, compulsory_quarters(at, task.unit)),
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
          if (counts) referee.next(referee.about(Stage::alert, task.unit));
          if (compulsory_quarters(referee, task.unit) < 4)
            referee.next(referee.about(Stage::crash, task.unit));
          if (is_done(action)) return;
          activation.moved = true;
          note_full_move(referee, action);
          if (referee.keyword(task.unit, Keyword::ai_move)) activation.owes_ai = false;
          make_move(referee, compulsory_mover(referee, task.unit), action, EventKind::compulsory);
          if (!counts) return;
          note_move_action(referee);
          reward_standard_move(referee, task.unit);
        },
    .always_asked = true,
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

// Ordnance and Strafing Run.
#include "enfilade/legion/battle/missions/tokens.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace missions {
namespace {

constexpr Length longest_run = geometry::inch / 2 + 2 * band_length;

int strike_of(const Position& at, int side, TokenStatus status) {
  return find(all_below(at.state.mission.token_count), [&](int token) {
    return is_strike(at.token(token).kind) && at.token(token).side == side &&
           at.token(token).status == status;
  });
}

void roll_next(const Referee& referee, int token, Point end) {
  const MissionToken& strike = referee.token(token);
  referee.next(Task{.stage = Stage::strike_roll,
                    .side = strike.side,
                    .count = token,
                    .among = struck_by(referee, strike, end)});
}

}  // namespace

bool is_armoured(const Position& at, int unit) {
  return !at.profile(unit).is_trooper() || at.keyword(unit, Keyword::armor) > 0;
}

Set struck_by(const Position& at, const MissionToken& strike, Point end) {
  return those(at.state.standing, [&](int unit) {
    if (strike.kind == TokenKind::ordnance) return at.reaches(strike.base(), unit, band_length);
    return at.any_mini(unit, [&](Base mini) {
      return overlap(mini, strike.base()) ||
             geometry::passes_within(strike.centre(), end, mini.centre, mini.radius);
    });
  });
}

void call_strikes(const Referee& referee) {
  for (const int side : {1 - referee.state.priority, +referee.state.priority}) {
    if (referee.battle.mission.advantages[side] == Advantage::none) continue;
    if (const int token = strike_of(referee, side, TokenStatus::aside); token != absent)
      referee.next(Task{.stage = Stage::put_token, .side = side, .count = token});
  }
}

}  // namespace missions

namespace procedures {

constexpr Procedure strike{
    .run =
        [](const Referee& referee, Task task) {
          const int token = missions::strike_of(referee, task.side, TokenStatus::lying);
          if (token == absent) return;
          if (referee.token(token).kind == TokenKind::ordnance)
            return missions::roll_next(referee, token, {});
          referee.next(Task{.stage = Stage::aim_strike, .side = task.side, .count = token});
        },
};

// In this task and the next two, `count` is the token.
constexpr Procedure aim_strike{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          for (int heading = 0; heading < 360; heading += 15) {
            const Point end =
                geometry::ahead(at.token(task.count).centre(), heading, missions::longest_run - 2);
            offer(missions::about_token(at, Act::aim_strike, task.side, task.count, end));
          }
        },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          const Point end = point_of(action);
          return unless(
              is_done(action) ||
                  (action == missions::about_token(at, Act::aim_strike, task.side, task.count, end) &&
                   at.table().edges().holds({end}) &&
                   geometry::distance(at.token(task.count).centre(), end) <= missions::longest_run),
              "strafing run: its line ends on the table, within range 2 of the token");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (!is_done(action)) missions::report(referee, EventKind::aim_strike, action);
          missions::roll_next(referee, task.count,
                              is_done(action) ? referee.token(task.count).centre() : point_of(action));
        },
    .always_asked = true,
};

// `step` dice have been rolled for the units `among`. `successes` has their hits, and 8 for each crit.
constexpr Procedure strike_roll{
    .die = [](const Position& /*at*/) { return Die{Colour::black, false}; },
    .apply =
        [](const Referee& referee, Task task, const Action& roll) {
          const TokenKind kind = referee.token(task.count).kind;
          referee.report(EventKind::strike_die, task.side, static_cast<int>(kind), roll.option);
          task.successes += roll.option == face::crit ? 8 : static_cast<int>(roll.option == face::hit);
          if (++task.step >= (kind == TokenKind::ordnance ? 3 : 4)) {
            missions::remove(referee, task.count);
            task.stage = Stage::strike_hit;
          }
          referee.next(task);
        },
};

constexpr Procedure strike_hit{
    .run =
        [](const Referee& referee, Task task) {
          const Set left = task.among & referee.state.living;
          if (left == 0) return;
          const int unit = first_of(left);
          task.among &= ~only(unit);
          referee.next(task);
          const int hits = task.successes % 8;
          const int crits = task.successes / 8;
          const bool shells = referee.token(task.count).kind == TokenKind::ordnance;
          if (shells && missions::is_armoured(referee, unit)) return inflict(referee, unit, hits + 2 * crits);
          referee.gain(unit, Token::suppression, hits + crits,
                       shells ? Cause::ordnance : Cause::strafing_run);
        },
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

// What battle cards, and the keywords about them, do before deployment.
#include "enfilade/legion/battle/missions/tokens.hpp"

namespace enfilade::legion::battle {
namespace missions {
namespace {

Set with_keyword(const Position& at, Set among, Keyword keyword) {
  return those(among, [&](int unit) { return at.keyword(unit, keyword); });
}

void name_units(const Referee& referee, int side) {
  const Victory victory = referee.battle.mission.victory;
  if (victory == Victory::signals) assign(referee, side, Assignment::named, 3, referee.army(side));
  if (victory == Victory::outflank)
    assign(referee, side, Assignment::vanguard, 3, referee.army(side) & ~referee.state.commanders, true);
}

void give_intel(const Referee& referee, int side) {
  assign(referee, side, Assignment::intel, 2, marked(referee, referee.army(1 - side), Assignment::named));
}

void lay_centre(const Referee& referee, int side) {
  const auto lay_one = [&](TokenKind kind) {
    lay(referee, side, add_token(referee, kind), referee.table().edges().centre());
  };
  if (side != referee.state.blue) return;
  const Secondary card = referee.battle.mission.secondary;
  if (card == Secondary::retrieve_the_data) lay_one(TokenKind::core);
  if (card == Secondary::align_the_relay) lay_one(TokenKind::relay);
  if (card == Secondary::failed_negotiations) lay_one(TokenKind::meeting);
}

void put_secondary(const Referee& referee, int side) {
  switch (referee.battle.mission.secondary) {
    case Secondary::marked_targets:
      assign(referee, side, Assignment::marked, 2, referee.army(1 - side));
      return assign(referee, side, Assignment::marked, 2, referee.army(side));
    case Secondary::destroy_enemy_base:
      return put_new(referee, side, TokenKind::base);
    case Secondary::supply_run:
      return put_new(referee, side, TokenKind::cache, 2);
    case Secondary::retrieve_the_data:
      return put_new(referee, side, TokenKind::core, 2);
    case Secondary::align_the_relay:
      return put_new(referee, side, TokenKind::relay, 2);
    default:
      return;
  }
}

void hand_out_assets(const Referee& referee, int side) {
  const Set army = referee.army(side);
  switch (referee.battle.mission.secondary) {
    case Secondary::destroy_enemy_base:
      return assign(referee, side, Assignment::bomb, 1, army);
    case Secondary::recon_mission:
      return assign(referee, side, Assignment::scanner, 1, army);
    case Secondary::surface_scan:
      return assign(referee, side, Assignment::scanner, 2, army);
    case Secondary::failed_negotiations:
      return assign(referee, side, Assignment::prisoner, 1,
                    those(army, [&](int unit) { return may_carry(referee, unit, TokenKind::prisoner); }));
    default:
      return;
  }
}

void set_up_advantage(const Referee& referee, int side) {
  const Advantage card = referee.battle.mission.advantages[side];
  if (card == Advantage::fortified_position) put_new(referee, side, TokenKind::barricade, 3);
  if (card == Advantage::garrison) offer_advantage(referee, side, 1, referee.army(side));
  if (card == Advantage::scrambled_orders) put_new(referee, side, TokenKind::scrambler);
  if (card == Advantage::ordnance) add_token(referee, TokenKind::ordnance, side);
  if (card == Advantage::strafing_run) add_token(referee, TokenKind::air_support, side);
}

void set_bounties(const Referee& referee, int side) {
  const int hunters = referee.rules().bounties_may_stack ? side : side ^ referee.state.blue;
  referee.next_for_each(Stage::bounty, with_keyword(referee, referee.army(hunters), Keyword::bounty));
}

void hunt(const Referee& referee, int side) {
  const int prey = side ^ referee.state.blue;
  if (with_keyword(referee, referee.army(1 - prey), Keyword::bounty) == 0) return;
  for (const int unit : Members{with_keyword(referee, referee.army(prey), Keyword::hunted)}) {
    referee.edit(unit).bounty = true;
    referee.report(EventKind::assign, unit, 0, static_cast<int>(Assignment::bounty));
  }
}

void put_priorities(const Referee& referee, int side) {
  put_new(referee, side, TokenKind::priority,
          std::popcount(with_keyword(referee, referee.army(side), Keyword::complete_the_mission)));
}

// Each is done for blue and then for red.
constexpr std::array steps{name_units,       give_intel,   lay_centre, put_secondary, hand_out_assets,
                           set_up_advantage, set_bounties, hunt,       put_priorities};

}  // namespace

void lay_points(const Referee& referee) {
  for (const PointOfInterest& point : referee.battle.mission.points_of_interest) {
    MissionToken& token = referee.now.mission.tokens[add_token(referee, TokenKind::point)];
    token.put(referee.battle.outlines[point.piece].centre);
    token.status = TokenStatus::lying;
  }
  refresh(referee);
}

void mark(const Referee& referee, int unit, Assignment what) {
  referee.now.mission.marks[unit] |= only(static_cast<int>(what));
}

void assign(const Referee& referee, int side, Assignment what, int number, Set among, bool may) {
  among &= ~marked(referee, among, what);
  if (number <= 0 || among == 0) return;
  referee.next(Task{.stage = may ? Stage::may_assign : Stage::assign,
                    .side = side,
                    .count = number,
                    .step = static_cast<int>(what),
                    .among = among});
}

namespace {

// The side gives the Assignment `step` to `count` of the units `among`.
template <bool may>
constexpr Procedure assigning{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          for (const int unit : Members{task.among & at.state.living})
            offer(act(Act::assign, unit, 0, task.step));
        },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(
              (may && is_done(action)) || (kind_of(action) == Act::assign && action.option == task.step &&
                                           has(task.among & at.state.living, action.unit)),
              "mission: pick a unit that the card allows, and that has not been picked");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          const auto what = static_cast<Assignment>(task.step);
          report(referee, EventKind::assign, action);
          if (what < Assignment::scanner) {
            mark(referee, action.unit, what);
          } else {
            const TokenKind kind = what == Assignment::scanner ? TokenKind::scanner
                                   : what == Assignment::bomb  ? TokenKind::bomb
                                                               : TokenKind::prisoner;
            MissionToken& asset = referee.now.mission.tokens[add_token(referee, kind, task.side)];
            asset.status = TokenStatus::held;
            asset.holder = static_cast<std::int8_t>(action.unit);
            refresh(referee);
          }
          assign(referee, task.side, what, task.count - 1, task.among & ~only(action.unit), may);
        },
};

}  // namespace
}  // namespace missions

namespace procedures {

constexpr Procedure set_up_mission{
    .run =
        [](const Referee& referee, Task task) {
          if (task.step / 2 >= std::ssize(missions::steps)) return;
          referee.next(Task{.stage = Stage::set_up_mission, .step = task.step + 1});
          missions::steps[task.step / 2](referee, referee.state.blue ^ (task.step % 2));
        },
};

constexpr Procedure assign = missions::assigning<false>;
constexpr Procedure may_assign = missions::assigning<true>;

}  // namespace procedures
}  // namespace enfilade::legion::battle

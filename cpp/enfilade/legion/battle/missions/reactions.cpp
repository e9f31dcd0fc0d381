// What a mission makes of things that happen in a round.
#include "enfilade/legion/battle/missions/tokens.hpp"
#include "enfilade/legion/battle/sight.hpp"

namespace enfilade::legion::battle::missions {
namespace {

struct ScoreBox {
  bool holds = false;
  int points = 1;
  ScoredFor source = ScoredFor::sweep;
};

// Once a round, the first open box that holds. They are listed so that no other choice is better.
void tick(const Referee& referee, int side, std::initializer_list<ScoreBox> boxes) {
  MissionState& mission = referee.now.mission;
  if (mission.last_scored[side] >= referee.state.round) return;
  for (int index = 0; index < std::ssize(boxes); ++index) {
    const ScoreBox& box = boxes.begin()[index];
    if (!box.holds || has(mission.boxes[side], index)) continue;
    mission.boxes[side] |= only(index);
    mission.last_scored[side] = referee.state.round;
    return referee.score(side, box.points, box.source);
  }
}

}  // namespace

void round_starts(const Referee& referee) {
  for (int side = 0; side < 2; ++side) {
    if (referee.battle.mission.advantages[side] == Advantage::coordinated_strike)
      referee.now.mission.favoured &= ~referee.battle.armies[side];
  }
  for (const int unit : Members{referee.state.standing}) {
    if (referee.keyword(unit, Keyword::secret_mission) == 0 ||
        referee.state.mission.is_marked(unit, Assignment::secret) ||
        !referee.wholly_in_territory(unit, 1 - referee.side_of(unit)))
      continue;
    mark(referee, unit, Assignment::secret);
    referee.report(EventKind::assign, unit, 0, static_cast<int>(Assignment::secret));
  }
}

void activation_ends(const Referee& referee, int unit) {
  if (referee.battle.mission.secondary != Secondary::recon_mission || !referee.holds_asset(unit) ||
      !has(referee.state.standing, unit))
    return;
  const Base leader = referee.leader(unit);
  const Set scanned = those(referee.foes(unit), [&](int foe) {
    return referee.reaches(leader, foe, 2 * band_length) && Sightline(referee, unit, foe).sees_any(leader);
  });
  for (const int foe : Members{scanned}) referee.gain(foe, Token::observation, 1, Cause::recon_mission);
  const int side = referee.side_of(unit);
  std::uint8_t& last_scored = referee.now.mission.last_scored[side];
  if (std::popcount(scanned) < 2 || referee.state.round < 2 || last_scored >= referee.state.round) return;
  last_scored = referee.state.round;
  referee.score(side, 1, ScoredFor::recon);
}

void gained_suppression(const Referee& referee, int unit) {
  if (referee.battle.mission.advantages[referee.side_of(unit)] == Advantage::extreme_discipline)
    referee.now.mission.shaken |= only(unit);
  if (referee.battle.mission.secondary != Secondary::bring_them_to_heel) return;
  const Set army = referee.army(referee.side_of(unit));
  const bool any_calm = any_of(army, [&](int other) {
    return referee.feels_fear(other) && referee.unit(other).count(Token::suppression) == 0;
  });
  const bool any_panicked = any_of(army, [&](int other) { return referee.panicked(other); });
  tick(referee, 1 - referee.side_of(unit),
       {{!any_calm, 2, ScoredFor::all_suppressed}, {any_panicked, 2, ScoredFor::panicked}});
}

void drop_assets(const Referee& referee, int unit) {
  if (!referee.holds_asset(unit)) return;
  for (const int token : Members{held_by(referee, only(unit))}) {
    report(referee, EventKind::drop, about_token(referee, Act::done, unit, token));
    if (referee.unit(unit).presence == Presence::reserve) {
      remove(referee, token);
      continue;
    }
    referee.now.mission.tokens[token].status = TokenStatus::dropped;
    referee.now.mission.tokens[token].put(referee.leader(unit).centre);
  }
  refresh(referee);
}

void defeated_by(const Referee& referee, int unit, int dealer) {
  const int side = 1 - referee.side_of(unit);
  if (dealer == absent || referee.side_of(dealer) != side) return;
  const Mission& mission = referee.battle.mission;
  if (referee.unit(unit).bounty && referee.keyword(dealer, Keyword::bounty) > 0)
    referee.score(side, mission.victory == Victory::points ? referee.profile(unit).points : 1,
                  ScoredFor::bounty);
  if (mission.secondary != Secondary::sweep_and_clear || referee.state.attack.unit != dealer ||
      !referee.is_waiting(Stage::next_pool))
    return;
  const Piece leader = shape_of(referee.leader(dealer));
  tick(referee, side,
       {{is_in(referee, 1 - side, leader), 2},
        {is_in(referee, side, leader)},
        {is_in_contested(referee, leader)},
        {true}});
}

}  // namespace enfilade::legion::battle::missions

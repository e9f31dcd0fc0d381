#include "enfilade/legion/battle/missions/stakes.hpp"

#include "enfilade/legion/battle/missions/tokens.hpp"

namespace enfilade::legion::battle::missions {
namespace {

using enum TokenKind;

constexpr float worth_of_an_action = 0.3F;

float inches(Length length) { return static_cast<float>(length) / geometry::inch; }

Point nearest_in_territory(const Position& at, int side, Point from) {
  Point best = at.zones(side)[0].nearest(from);
  for (const Box& zone : at.zones(side)) {
    if (distance_squared(from, zone.nearest(from)) < distance_squared(from, best)) best = zone.nearest(from);
  }
  return best;
}

float way_to_territory(const Position& at, int side, Point from) {
  return inches(geometry::distance(from, nearest_in_territory(at, side, from)));
}

float way_to_a_point(const Position& at, Point from) {
  Length least = geometry::max_table_side;
  for (const int token : Members{points(at)})
    least = std::min(least, geometry::distance(from, at.token(token).centre()));
  return inches(least);
}

void weigh_point(const Position& at, int side, int unit, Stake& stake) {
  const Piece shape = shape_of(stake.place);
  stake.held = static_cast<float>(at.battle.mission.points_of_interest[stake.token].worth);
  const auto if_in = [&](int owner, float held, float denied) {
    if (!is_in(at, owner, shape)) return;
    stake.held = held;
    stake.denied = denied;
  };
  switch (at.battle.mission.victory) {
    case Victory::research:
      stake.held = 1;
      stake.by_majority = false;
      return;
    case Victory::breakthrough:
      if_in(side, 0, 2);
      return if_in(1 - side, 2, 1);
    case Victory::bunkers:
      (is_enemy_bunker(at, side, stake.token) ? stake.held : stake.denied) += 1;
      return;
    case Victory::signals:
      stake.by_majority = unit == absent || !at.state.mission.is_marked(unit, Assignment::intel);
      return if_in(side, 0, 1);
    case Victory::cauldron:
      stake.held = 1.3F;
      if_in(side, 1, 0);
      return if_in(1 - side, 0, 1);
    case Victory::contact:
      if_in(side, 1, 1);
      return if_in(1 - side, 2, 0);
    case Victory::payload:
      stake.held = 1.6F;
      return if_in(1 - side, 1, 0);
    default:
      return;
  }
}

// About how many hits it takes to defeat the unit.
float toughness(const Position& at, int unit) {
  const Profile& profile = at.profile(unit);
  const float saves = static_cast<int>(profile.defense) == defense_die::red ? 2 : 1.3F;
  return static_cast<float>(at.minis_left(unit) * profile.health) * saves *
         (is_armoured(at, unit) ? 1.5F : 1);
}

float worth_of_assigning(const Position& at, int side, int unit, Assignment what) {
  if (at.side_of(unit) != side) return 1 / toughness(at, unit);
  if (what == Assignment::marked) return toughness(at, unit) / 100;
  const bool stays = at.speed(unit) <= 0 || at.keyword(unit, Keyword::speeder) > 0;
  const float fitness =
      toughness(at, unit) * static_cast<float>(1 + at.speed(unit)) / (stays ? 1000.0F : 100.0F);
  return what == Assignment::vanguard && stays ? -1 : fitness;
}

// A strike is worth what it would hit, which an ally counts against.
float worth_of_striking(const Position& at, int side, const MissionToken& strike, Point end) {
  float worth = 0;
  for (const int unit : Members{struck_by(at, strike, end)}) {
    const float harm = strike.kind == ordnance && is_armoured(at, unit) ? 0.5F
                       : at.feels_fear(unit)                            ? 0.2F
                                                                        : 0;
    worth += at.side_of(unit) == side ? -harm : harm;
  }
  return worth;
}

float worth_of_putting(const Position& at, int side, const Action& action) {
  MissionToken token = at.token(action.option);
  const Point to = point_of(action);
  const auto gain_toward = [&](int owner) {
    return (way_to_territory(at, owner, token.centre()) - way_to_territory(at, owner, to)) / 10;
  };
  if (token.status == TokenStatus::dropped) return gain_toward(side);
  if (token.status == TokenStatus::lying)
    return gain_toward(at.battle.mission.victory == Victory::payload ? 1 - side : side);
  const float from_home = way_to_territory(at, side, to);
  const float from_enemy = way_to_territory(at, 1 - side, to);
  const float from_points = way_to_a_point(at, to);
  token.put(to);
  switch (token.kind) {
    case base:
      return (from_enemy - from_points / 2) / 100;
    case barricade:
      return (action.facing == 0 ? 0.2F : 0.1F) / (1 + std::abs(from_points - 3) + from_home / 6);
    case scrambler:
      return 1 / (1 + from_points + from_enemy / 2);
    case ordnance:
    case air_support: {
      // It is kept for a better target while there is time. A run's line is not yet known.
      token.kind = ordnance;
      const float patience = 0.12F * static_cast<float>(at.battle.mission.rounds - at.state.round);
      return worth_of_striking(at, side, token, to) - patience;
    }
    default:
      return 1 / (1 + from_points + from_home / 2);
  }
}

// What comes only once or twice is kept for a round in which the armies have met.
float worth_of_advantage(const Position& at, const Action& action) {
  const int suppression = at.unit(action.unit).count(Token::suppression);
  const float points = static_cast<float>(at.profile(action.unit).points) / 1000;
  switch (static_cast<Advantage>(action.target)) {
    case Advantage::extreme_discipline:
      return at.panicked(action.unit) && toughness(at, action.unit) > 3 ? 0.5F : -1;
    case Advantage::no_time_to_lose:
      if (at.state.round < 2) return -1;
      return action.option == to_recover ? 0.1F * static_cast<float>(suppression) : 0.15F;
    case Advantage::command_override:
    case Advantage::coordinated_strike:
      return at.state.round < 2 ? -1 : 0.1F + points;
    default:
      return 0.1F + points;
  }
}

// The legal action, of those offered, that is worth the most.
std::optional<Action> best_of(const Position& at, auto&& offer, auto&& worth) {
  const Task& task = at.state.task();
  std::optional<Action> best;
  float most = 0;
  auto weigh = [&](const Action& action) {
    const float value = worth(action);
    if ((best && value <= most) || !procedure_of(task.stage).refusal(at, task, action).empty()) return;
    best = action;
    most = value;
  };
  weigh(act(Act::done));
  offer(Offer(weigh));
  return best;
}

}  // namespace

Stake stake_in(const Position& at, int token, int side, int unit) {
  const MissionToken& lying = at.token(token);
  Stake stake{.place = lying.base(), .by_majority = is_point(lying.kind), .token = token};
  const Set units = unit == absent ? at.army(side) : only(unit);
  const Set carriers = at.state.mission.carriers;
  const bool carries = (units & carriers) != 0;
  const bool could_claim = any_of(units & ~carriers, [&](int one) { return may_carry(at, one, lying.kind); });
  switch (lying.kind) {
    case point:
      weigh_point(at, side, unit, stake);
      if (unit != absent && carries && at.battle.mission.secondary == Secondary::supply_run)
        stake.held += 0.5F;
      break;
    case base:
      if (lying.side != side && carries) stake.held = 2.5F;
      if (lying.side == side && (carriers & at.army(1 - side)) != 0) stake.denied = 2;
      break;
    case meeting:
      stake = {lying.base(), band_length, carries ? 1.5F : 0, 0, false, token};
      break;
    case scanner:
      if (lying.side == side && could_claim) stake.held = 0.7F;
      if (lying.side != side && carries && at.battle.mission.secondary == Secondary::surface_scan &&
          at.state.mission.boxes[side] == 0)
        stake.held = 1.2F;
      break;
    case bomb:
    case cache:
    case prisoner:
      stake.held = could_claim ? 0.7F : 0;
      break;
    case core:
      stake.held = 0.5F + 0.2F * static_cast<float>(lying.count);
      stake.by_majority = true;
      break;
    case relay:
      stake.held = lying.side == side ? 0 : 0.7F;
      break;
    default:
      break;
  }
  return stake;
}

Stakes stakes_for(const Position& at, int side, int unit) {
  Stakes stakes;
  const auto add = [&](const Stake& stake) {
    if (stake.held + stake.denied > 0 && stakes.size < Stakes::most) stakes.all[stakes.size++] = stake;
  };
  for (const int token : Members{at.state.mission.lying}) add(stake_in(at, token, side, unit));
  if (unit != absent && has(at.state.standing, unit) && at.keyword(unit, Keyword::secret_mission) > 0 &&
      !at.state.mission.is_marked(unit, Assignment::secret_cashed)) {
    const Point border = nearest_in_territory(at, 1 - side, at.leader(unit).centre);
    add({.place = {geometry::ahead(border, at.forward(side), half_band)},
         .reach = geometry::inch,
         .held = 0.5F,
         .by_majority = false});
  }
  return stakes;
}

float price_on(const Position& at, int enemy, int unit) {
  const bool bounty = at.unit(enemy).bounty && at.keyword(unit, Keyword::bounty) > 0;
  const MissionState& mission = at.state.mission;
  const bool serves =
      mission.is_marked(enemy, Assignment::intel) || mission.is_marked(enemy, Assignment::secret);
  return (bounty ? 1.0F : 0.0F) + (mission.is_marked(enemy, Assignment::marked) ? 1.0F : 0.0F) +
         (at.holds_asset(enemy) ? 1.0F : 0.0F) + (serves ? 0.3F : 0.0F);
}

float worth_of(const Position& at, const Action& action) {
  const int side = at.state.task().side;
  switch (kind_of(action)) {
    case Act::assign:
      return worth_of_assigning(at, side, action.unit, static_cast<Assignment>(action.option));
    case Act::put_token:
      return worth_of_putting(at, side, action);
    case Act::aim_strike:
      return worth_of_striking(at, side, at.token(action.option), point_of(action)) + 0.01F;
    case Act::advantage:
      return worth_of_advantage(at, action);
    case Act::cash:
      // One round's wait doubles it.
      return at.state.round == 3 && at.battle.mission.rounds > 3 ? -0.2F : 1;
    case Act::claim:
      return at.token(action.option).kind == cache && at.state.round >= at.battle.mission.rounds ? 0 : 0.8F;
    case Act::operate:
      return at.token(action.option).count < 2 ? 0.6F : 0;
    case Act::remove_token:
      return at.state.round < at.battle.mission.rounds ? 0.1F : 0;
    default:
      return 0;
  }
}

std::optional<Action> answer(const Position& at) {
  constexpr std::array own{Stage::assign, Stage::may_assign, Stage::put_token,
                           Stage::cash,   Stage::aim_strike, Stage::advantage};
  const Task& task = at.state.task();
  if (std::ranges::count(own, task.stage) == 0) return std::nullopt;
  return best_of(
      at, [&](Offer offer) { procedure_of(task.stage).offer(at, task, offer); },
      [&](const Action& action) { return worth_of(at, action); });
}

std::optional<Action> token_action(const Position& at) {
  if (at.state.mission.token_count == at.battle.mission.points_of_interest.size()) return std::nullopt;
  const auto gain = [&](const Action& action) {
    return worth_of(at, action) - (is_done(action) || is_free(action) ? 0 : worth_of_an_action);
  };
  const std::optional<Action> best =
      best_of(at, [&](Offer offer) { offer_token_actions(at, at.state.task().unit, offer); }, gain);
  return best && gain(*best) > 0 ? best : std::nullopt;
}

}  // namespace enfilade::legion::battle::missions

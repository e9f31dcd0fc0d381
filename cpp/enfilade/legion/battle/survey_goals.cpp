// Which of the mission's tokens needs a unit most, and how it gets there.
#include "enfilade/legion/battle/formation.hpp"
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/missions/stakes.hpp"
#include "enfilade/legion/battle/survey.hpp"

namespace enfilade::legion::battle {
namespace {

using missions::Stake;

constexpr float two_moves = 11;  // of an ordinary trooper, in inches

// A token, and the other units that have to do with it. They need not be whole.
struct Contest {
  Stake stake;
  float x, y, reach;
  float way;       // that the unit has to go, to contest it
  bool is_errand;  // whether it is worth something only because of who the unit is, or what it carries
  float allies_bound = 0, foes_bound = 0;
  float allies_now = 0, foes_now = 0;  // as this round is scored
};

bool is_errand(const Position& at, const Stake& stake) {
  if (stake.token == absent) return true;
  const TokenKind kind = at.token(stake.token).kind;
  return stake.held > 0 && (kind == TokenKind::base || kind == TokenKind::meeting);
}

// The worth of the action that the unit could take there, in victory points.
float deed_at(const Position& at, const Stake& stake, int unit) {
  if (stake.token == absent || !is_asset(at.token(stake.token).kind)) return 0;
  const TokenKind kind = at.token(stake.token).kind;
  const Act deed = kind == TokenKind::core || kind == TokenKind::relay ? Act::operate : Act::claim;
  return missions::worth_of(at, act(deed, unit, static_cast<int>(kind), stake.token));
}

// How much one more unit is needed, if the side has so many to spare.
float need(float spare, float surplus, float outmatched) {
  return spare > 0 ? 1 / (1 + surplus * spare * (1 + spare))
                   : 1 / (1 + outmatched * std::max(-spare - 1, 0.0F));
}

float victory_points(const Stake& stake, float allies, float foes, float surplus, const Weights& weights) {
  const float denied = stake.held > 0 ? stake.denied : stake.denied * weights.guarding * std::min(foes, 1.0F);
  return need(allies - (stake.by_majority ? foes : foes / 3), surplus, weights.outmatched) *
         (stake.held + denied);
}

// Every other unit is taken to be making for the nearest point of interest that its side wants, and for the
// nearest asset on the way. Gives the enemies that contest something.
Set count_others(const Position& at, int me, std::span<Contest> contests) {
  Set holders = 0;
  for (const int other : Members{at.state.standing & ~only(me)}) {
    const bool ally = at.side_of(other) == at.side_of(me);
    const bool acted = at.unit(other).order == Order::activated;
    const float x = in_inches(at.state.extents[other].centre.x);
    const float y = in_inches(at.state.extents[other].centre.y);
    const float wider = in_inches(at.profile(other).radius - at.profile(me).radius);
    std::array<Contest*, 2> nearest{};
    std::array<float, 2> least{1e9F, 1e9F};
    for (Contest& contest : contests) {
      float cost = (contest.x - x) * (contest.x - x) + (contest.y - y) * (contest.y - y);
      if (contest.is_errand) continue;
      if (cost <= (contest.reach + wider) * (contest.reach + wider)) {
        (ally ? contest.allies_now : contest.foes_now) += acted ? 1 : 0.8F;
        holders |= ally ? 0 : only(other);
      } else if (ally && contest.stake.held == 0 && cost >= 36) {
        cost += 1e4F;
      }
      const int kind = is_point(at.token(contest.stake.token).kind) ? 0 : 1;
      nearest[kind] = cost < least[kind] ? &contest : nearest[kind];
      least[kind] = std::min(cost, least[kind]);
    }
    for (int kind = 0; kind < 2; ++kind) {
      if (nearest[kind] == nullptr) continue;
      Contest& contest = *nearest[kind];
      const float way = std::sqrt(least[kind]) - contest.reach - wider;
      if (kind == 1 && way >= two_moves) continue;
      if (!acted && way > 0 && way < two_moves && !has(holders, other))
        (ally ? contest.allies_now : contest.foes_now) += ally ? 0.3F : 0.6F;
      if (!ally) {
        contest.foes_bound += std::clamp(1 - way / 18, 0.0F, 1.0F);
      } else if (way <= contest.way || !has(at.state.standing, me)) {
        contest.allies_bound += 1;
      }
    }
  }
  return holders;
}

}  // namespace

// Where the unit would come onto the table, on its way to a place.
Point Survey::entry_for(Point place) const {
  const std::vector<Box>& own = zones(side_of(me_));
  const Set allowed = missions::deployment_zones(*this, me_);
  Point best = own[first_of(allowed)].nearest(place);
  const auto cost = [&](Point entry) {
    return inches_between(entry, place) - lean(*this, side_of(me_), entry);
  };
  for (const int zone : Members{allowed & (allowed - 1)})
    best = cost(own[zone].nearest(place)) < cost(best) ? own[zone].nearest(place) : best;
  return best;
}

bool Survey::choose_objective() {
  const Mission& mission = battle.mission;
  const int side = side_of(me_);
  const bool stands = has(state.standing, me_) && state.round > 0;
  const missions::Stakes stakes = missions::stakes_for(*this, side, me_);
  std::array<Contest, missions::Stakes::most> room;
  int count = 0;
  for (const Stake& stake : stakes) {
    const Point place = stake.place.centre;
    const float reach = in_inches(stake.place.radius + profile(me_).radius + stake.reach) - 0.05F;
    const float away = stands ? inches_between(leader(me_).centre, place)
                              : inches_between(entry_for(place), place) + (state.round > 0 ? 8.0F : 0.0F);
    room[count++] = {stake, in_inches(place.x),           in_inches(place.y),
                     reach, std::max(away - reach, 0.0F), is_errand(*this, stake)};
  }
  if (count == 0) return false;
  const std::span contests(room.data(), count);

  const int round = std::max<int>(state.round, 1);
  const auto rounds_left = static_cast<float>(mission.rounds - round + 1);
  const float pace = std::max(2 * move_, 0.1F);
  const auto lasting = [&](const Contest& contest) {
    if (contest.is_errand) return weights_.errand * contest.stake.held;
    return victory_points(contest.stake, contest.allies_bound, contest.foes_bound, weights_.surplus,
                          weights_);
  };
  const auto present = [&](const Contest& contest) {
    if (round < mission.scoring_from) return weights_.early * lasting(contest);
    if (contest.is_errand) return lasting(contest);
    return victory_points(contest.stake, contest.allies_now, contest.foes_now, weights_.surplus_now,
                          weights_);
  };
  const auto utility = [&](const Contest& contest) {
    const float rounds_away = contest.way / pace;
    if (rounds_away > rounds_left) return 0.0F;
    const float later = std::clamp(rounds_left - std::max(rounds_away, 1.0F), 0.1F, 2.0F);
    const float worth =
        later * lasting(contest) + (rounds_away < 1 ? weights_.presence * present(contest) : 0);
    return worth / (1 + weights_.detour * contest.way) * (1 + lean(*this, side, contest.stake.place.centre));
  };

  if (state.round > 0) holders_ = count_others(*this, me_, contests);
  // Before the first round the units share out the tokens by seniority.
  for (int senior = state.round > 0 ? 0 : appraisal_.seniority(me_); senior > 0; --senior)
    std::ranges::max_element(contests, {}, utility)->allies_bound += 1;

  const bool aloof = appraisal_.is_sniper(me_) || profile(me_).keywords[Keyword::speeder] > 0 ||
                     (unit(me_).rank == Rank::commander && !appraisal_.is_fighter(me_));
  const float care = last_round_ ? 1 + weights_.finale : aloof ? 1 / (1 + weights_.aloofness) : 1;
  const Contest* chosen = nullptr;
  float best = stands ? weights_.needless : 0;
  for (const Contest& contest : contests) {
    if (const float found = utility(contest); found > best) {
      best = found;
      chosen = &contest;
    }
    if (contest.way <= pace && prize_count_ < std::ssize(prizes_))
      prizes_[prize_count_++] = {contest.x, contest.y, contest.reach,
                                 care * weights_.holding * present(contest),
                                 weights_.deed * deed_at(*this, contest.stake, me_)};
  }
  if (chosen == nullptr) return false;
  const bool pressed =
      static_cast<float>(round) + chosen->way / pace >= static_cast<float>(mission.scoring_from);
  goal = {.place = chosen->stake.place.centre,
          .slack = chosen->reach,
          .pull = care * weights_.pull * std::sqrt(lasting(*chosen)) * (pressed ? 1 + weights_.hurry : 1),
          .holding = care * weights_.holding * present(*chosen)};
  return true;
}

// The walls on the first two moves of the straight way to the goal.
Set Survey::walls_ahead(Point place) const {
  const float way = inches_between(place, goal.place) - goal.slack;
  if (way <= 0 || profile(me_).keywords[Keyword::jump] > 0 || profile(me_).type == Type::repulsor_vehicle)
    return 0;
  const Point end = geometry::toward(place, goal.place, from_inches(std::min(way, two_moves)));
  const Set walls =
      table().crossed(place, end, battle.barriers[0], profile(me_).notched ? profile(me_).radius : 0);
  return walls == 0 ? 0 : walls & walls_to(*this, me_);
}

// Only the first wall is looked at. The next is met when this one has been passed.
void Survey::find_way_round() {
  const Base from = leader(me_);
  const Set walls = walls_ahead(from.centre);
  std::int64_t nearest = std::numeric_limits<std::int64_t>::max();
  int wall = absent;
  for (const int index : Members{walls}) {
    const std::int64_t away = distance_squared(from.centre, table().piece(index).box.nearest(from.centre));
    wall = away < nearest ? index : wall;
    nearest = std::min(nearest, away);
  }
  if (wall == absent) return;

  const geometry::Piece& piece = table().piece(wall);
  const Box clear =
      Box::around(piece.box.low, piece.box.high, piece.radius + from.radius + geometry::inch / 4);
  const Point size = clear.high - clear.low;
  float shortest = std::numeric_limits<float>::max();
  for (const Point corner :
       {clear.low, clear.high, Point{clear.low.x, clear.high.y}, Point{clear.high.x, clear.low.y}}) {
    const float first = inches_between(from.centre, corner);
    if (first < 0.5F || piece.crossed(from.centre, corner) || !table().has_room({corner, from.radius}))
      continue;
    const float detour = piece.crossed(corner, goal.place) ? in_inches(std::min(size.x, size.y)) / 2 : 0;
    const float beyond = std::max(inches_between(corner, goal.place) + detour - goal.slack, 0.0F);
    const float whole = first + beyond - lean(*this, side_of(me_), corner);
    if (whole >= shortest) continue;
    shortest = whole;
    goal.wall = wall;
    goal.corner = corner;
    goal.beyond = beyond;
  }
}

float Survey::way_from(Point place) const {
  const float straight = std::max(inches_between(place, goal.place) - goal.slack, 0.0F);
  if (goal.wall == absent || straight == 0) return straight;
  // Past the corner, the way round is no longer than the way from it.
  const bool passed = geometry::dot(place - goal.corner, goal.place - goal.corner) > 0 &&
                      straight < goal.beyond &&
                      geometry::dot(place - goal.corner, goal.corner - leader(me_).centre) > 0;
  if (passed || !table().piece(goal.wall).crossed(place, goal.place, profile(me_).radius / 2))
    return straight;
  return inches_between(place, goal.corner) + goal.beyond;
}

}  // namespace enfilade::legion::battle

// Where heuristic/2 puts its fighters.
#include <limits>

#include "enfilade/helldorado/battle/tactician.hpp"

namespace enfilade::helldorado {
namespace {

// An enemy, as one fighter sees it. Reaches are squared, from centre to centre.
struct Foe {
  Point at;
  std::int64_t its_charge;
  std::int64_t its_range;
  std::int64_t my_charge;
  std::int64_t my_range;
  float charge_threat;
  float shot_threat;
  float charge_chance;
  float shot_chance;
};

Point middle_of(const State& state, Set units) {
  Point sum;
  for (const int unit : Members{units}) sum = sum + state.units[unit].at;
  const int count = std::max(std::popcount(units), 1);
  return {sum.x / count, sum.y / count};
}

}  // namespace

// The strongest fighters take the front and the middle of a line that faces the enemy's; the rest stand
// behind.
void Tactician::weigh_deployment() {
  const auto power = [&](int unit) {
    float sum = 0;
    for (const int enemy : Members{enemies_})
      sum += forecast_.match(unit, enemy).melee - forecast_.match(enemy, unit).melee;
    return sum;
  };
  int unit = no_unit;
  float most = std::numeric_limits<float>::lowest();
  for (const int other : Members{battle_.waiting(state_, side_)}) {
    if (const float own = power(other); own > most) {
      unit = other;
      most = own;
    }
  }
  const geometry::Table& table = battle_.plan().table;
  const geometry::Box zone = battle_.deployment_zone(state_, unit);
  const int forward = zone.low.y == 0 ? 1 : -1;
  const Length radius = battle_.unit(unit).radius;
  const Length front = (forward > 0 ? zone.high.y : zone.low.y) - forward * radius;
  const Set facing = enemies_ & ~state_.waiting;
  const Length centre = table.edges().centre().x;
  const Length shift = facing == 0 ? 0 : (middle_of(state_, facing).x - centre) / 2;
  const Length middle = centre + shift / geometry::inch * geometry::inch;
  const bool shy = battle_.lemures_of(unit) != 0 && most < 0;
  const Set obstacles = table.with(geometry::Going::impassable) | table.with(geometry::Going::difficult);
  const Length run = strides_in(Act::run) * battle_.stride(state_, unit);

  // Who has left the line-up depends on the order of the lines, so all of its places count as taken.
  const Set lined_up = battle_.kinds().deploying & friends_;
  const Point corner = table.edges().high;
  const auto place_of = [&](int other) {
    const Point at = battle_.unit(other).at;
    return (2 * at.y < corner.y) == (forward > 0) ? at : corner - at;
  };
  Length widest = 0;
  for (const int other : Members{lined_up}) widest = std::max(widest, battle_.unit(other).radius);
  const Length row = place_of(std::countr_zero(lined_up)).y;
  const Length behind = row - forward * (radius + widest);

  constexpr int files = 7;
  const std::array ranks{front, behind, behind - forward * 2 * geometry::inch};
  for (int rank = 0; rank < std::ssize(ranks); ++rank) {
    for (int file = -files; file <= files; ++file) {
      const Point at{middle + forward * file * geometry::inch, ranks[rank]};
      bool taken = !zone.holds({at, radius});
      for (const int other : Members{lined_up})
        taken |= geometry::overlap({at, radius}, {place_of(other), widest});
      if (taken) continue;
      const Point ahead{at.x, at.y + forward * std::min(run, corner.y / 2)};
      const bool hindered = table.crossed(at, ahead, obstacles, radius) != 0;
      const auto out_of_rank = static_cast<float>(shy ? 2 - rank : rank);
      ideas_.add(
          make(Act::deploy, unit, 0, 0, at.x, at.y),
          -static_cast<float>(std::abs(file)) - (hindered ? 4.0F : 0.0F) - weights_.ranks * out_of_rank);
    }
  }
}

// A move scores what its place is worth over the one that the fighter leaves.
void Tactician::weigh_moves() {
  const int unit = state_.active;
  const bool engaged = state_.contacts[unit] != 0;
  if (enemies_ == 0 || state_.walked || (engaged && !thorough_)) return;
  const geometry::Base here = battle_.base(state_, unit);
  const Length stride = battle_.stride(state_, unit);
  const bool fights = has(battle_.kinds().fighting, unit);

  std::array<Foe, max_side_units> foes;  // only the first `count` are set
  int count = 0;
  Point prey;
  float most_tempting = std::numeric_limits<float>::lowest();
  for (const int enemy : Members{enemies_}) {
    const Forecast::Match& mine = forecast_.match(unit, enemy);
    const Forecast::Match& its = forecast_.match(enemy, unit);
    const geometry::Base there = battle_.base(state_, enemy);
    const auto reach = [&](Length length) { return geometry::squared(length + here.radius + there.radius); };
    const bool free = state_.contacts[enemy] == 0;
    const bool acts = free && (!last_turn_ || has(state_.waiting, enemy));
    const float fight =
        fights ? mine.melee * (free ? 1.0F : 1.5F) - weights_.prudence * its.melee + weights_.engaging : 0;
    const float fire = free || battle_.unit(unit).spell ? mine.shot : 0;
    foes[count++] = {there.centre,
                     reach(strides_in(Act::charge) * battle_.stride(state_, enemy)),
                     reach(forecast_.range(enemy)),
                     reach(strides_in(Act::charge) * stride - geometry::inch / 2),
                     reach(forecast_.range(unit)),
                     acts ? std::max(its.charge - mine.melee / 2 + mine.shot / 2, 0.0F) : 0,
                     acts ? its.shot : 0,
                     last_turn_ ? 0 : fight,
                     last_turn_ ? 0 : fire};
    const float tempting = std::max(fight, fire) - in_inches(geometry::distance(here.centre, there.centre));
    if (tempting > most_tempting) {
      most_tempting = tempting;
      prey = there.centre;
    }
  }

  const Point company = middle_of(state_, friends_);
  const bool aloof = forecast_.keeps_away(unit);
  const float caution = aloof ? weights_.shyness : weights_.caution;
  // The pull is always the stronger. Self-play would otherwise teach both companies to huddle and wait.
  const float closeness = aloof ? weights_.escort : weights_.cohesion;
  const float cohesion = weights_.pull * 0.9F * closeness / (1 + closeness);
  const Length standoff = aloof ? forecast_.range(unit) : stride;
  const auto value_of = [&](Point at) {
    float threat = 0;
    float chance = 0;
    for (const Foe& foe : std::span(foes).first(count)) {
      const std::int64_t apart = geometry::distance_squared(at, foe.at);
      threat += std::max(apart <= foe.its_charge ? foe.charge_threat : 0,
                         apart <= foe.its_range ? foe.shot_threat : 0);
      chance = std::max({chance, apart <= foe.my_charge ? foe.charge_chance : 0,
                         apart <= foe.my_range ? foe.shot_chance : 0});
    }
    const float to_go = last_turn_ ? 0 : in_inches(std::max(geometry::distance(at, prey) - standoff, 0));
    // A fighter can be killed only once, so many threats count for less than their sum.
    return weights_.opening * chance - caution * std::min(threat, worth(unit)) - weights_.pull * to_go -
           cohesion * in_inches(geometry::distance(at, company));
  };
  const float staying = value_of(here.centre);
  const int onward = geometry::bearing(here.centre, prey);
  const Length room = geometry::distance(here.centre, prey) - 2 * geometry::inch;
  const Length run = full_move(battle_, state_, engaged ? Act::disengage : Act::run);
  const auto weigh = [&](int turn, Length length) {
    if (length <= 0) return;
    const Point to = geometry::ahead(here.centre, geometry::turned(onward, turn), length);
    const Act kind = engaged ? Act::disengage : length < stride ? Act::walk : Act::run;
    // No move is as good as an attack that gains, and a fighter that leaves a melee is struck.
    const float gain = engaged ? -2 : value_of(to) - staying;
    ideas_.add(make(kind, unit, 0, 0, to.x, to.y),
               (gain > 0 ? gain / (1 + gain) : gain) - 1e-5F * static_cast<float>(std::abs(turn)));
  };
  const Length advance = std::min(run, room);
  for (const int turn : {0, 35, -35}) {
    weigh(turn, advance);
    weigh(turn, advance / 2 - 2);
  }
  weigh(0, advance * 3 / 4);
  for (const int turn : {75, -75, 180}) weigh(turn, run);
  weigh(180, run / 2 - 2);
}

}  // namespace enfilade::helldorado

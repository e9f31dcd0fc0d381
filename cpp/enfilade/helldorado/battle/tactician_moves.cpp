// Where heuristic/2 puts its fighters.
#include <cmath>
#include <limits>
#include <utility>

#include "enfilade/helldorado/battle/tactician.hpp"

namespace enfilade::helldorado {
namespace {

// An enemy, as one fighter sees it. Reaches are squared, from centre to centre.
struct Foe {
  Point at;
  float its_charge;
  float its_range;
  float my_charge;
  float my_range;
  float charge_threat;
  float shot_threat;
  float charge_chance;
  float shot_chance;
};

// The places that a fighter thinks of, side by side so that the compiler weighs several at once.
struct Places {
  static constexpr int count = 12;
  using Numbers = std::array<float, count>;

  Numbers x{};
  Numbers y{};

  [[nodiscard]] Numbers squared_from(Point point) const {
    Numbers apart;
    for (int i = 0; i < count; ++i) {
      const float across = x[i] - static_cast<float>(point.x);
      const float along = y[i] - static_cast<float>(point.y);
      apart[i] = across * across + along * along;
    }
    return apart;
  }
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
  int unit = no_unit;
  float most = std::numeric_limits<float>::lowest();
  for (const int other : Members{battle_.waiting(state_, side_)}) {
    if (const float own = forecast_.power(other); own > most) {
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
  const auto place_at = [&](int rank, int file) {
    return Point{middle + forward * file * geometry::inch, ranks[rank]};
  };
  std::array<Set, ranks.size()> taken{};  // for each rank, its files from the first
  const auto take = [&](geometry::Base base) {
    const int nearest = forward * (base.centre.x - middle) / geometry::inch;
    const int aside = (radius + base.radius) / geometry::inch + 1;
    for (int rank = 0; rank < std::ssize(ranks); ++rank) {
      if (std::abs(base.centre.y - ranks[rank]) >= radius + base.radius) continue;
      for (int file = std::max(nearest - aside, -files); file <= std::min(nearest + aside, files); ++file)
        taken[rank] |= geometry::overlap({place_at(rank, file), radius}, base) ? only(files + file) : 0;
    }
  };
  for (const int other : Members{lined_up}) take({place_of(other), widest});
  for (const int other : Members{friends_ & ~state_.waiting}) take(battle_.base(state_, other));

  float best = std::numeric_limits<float>::lowest();
  for (int rank = 0; rank < std::ssize(ranks); ++rank) {
    for (int turn = 0; turn <= 2 * files; ++turn) {
      const int file = turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2;
      float score =
          -static_cast<float>(std::abs(file)) - weights_.ranks * static_cast<float>(shy ? 2 - rank : rank);
      const Point at = place_at(rank, file);
      if ((score <= best && !thorough_) || has(taken[rank], files + file) || !zone.holds({at, radius}))
        continue;
      if (!table.has_room({at, radius})) continue;
      const Point ahead{at.x, at.y + forward * std::min(run, corner.y / 2)};
      score -= table.crossed(at, ahead, obstacles, radius) != 0 ? 4.0F : 0.0F;
      best = std::max(best, score);
      ideas_.add(make(Act::deploy, unit, 0, 0, at.x, at.y), score);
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
    const auto reach = [&](Length length) {
      return static_cast<float>(geometry::squared(length + here.radius + there.radius));
    };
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
  const int onward = geometry::bearing(here.centre, prey);
  const Length run = full_move(battle_, state_, engaged ? Act::disengage : Act::run);
  const Length advance = std::min(run, geometry::distance(here.centre, prey) - 2 * geometry::inch);
  const Length half = advance / 2 - 2;
  // As a turn from the way to the prey, and a length. The first is to stay.
  const std::array<std::pair<int, Length>, Places::count> moves{{{0, 0},
                                                                 {0, advance},
                                                                 {0, half},
                                                                 {35, advance},
                                                                 {35, half},
                                                                 {-35, advance},
                                                                 {-35, half},
                                                                 {0, advance * 3 / 4},
                                                                 {75, run},
                                                                 {-75, run},
                                                                 {180, run},
                                                                 {180, run / 2 - 2}}};
  std::array<Point, Places::count> ends;
  Places places;
  for (int i = 0; i < Places::count; ++i) {
    ends[i] = geometry::ahead(here.centre, geometry::turned(onward, moves[i].first), moves[i].second);
    places.x[i] = static_cast<float>(ends[i].x);
    places.y[i] = static_cast<float>(ends[i].y);
  }

  Places::Numbers threat{};
  Places::Numbers chance{};
  for (const Foe foe : std::span(foes).first(count)) {
    const Places::Numbers apart = places.squared_from(foe.at);
    for (int i = 0; i < Places::count; ++i) {
      const auto within = [&](float reach, float worth) { return apart[i] <= reach ? worth : 0; };
      threat[i] +=
          std::max(within(foe.its_charge, foe.charge_threat), within(foe.its_range, foe.shot_threat));
      chance[i] = std::max(chance[i], std::max(within(foe.my_charge, foe.charge_chance),
                                               within(foe.my_range, foe.shot_chance)));
    }
  }
  const Places::Numbers to_prey = places.squared_from(prey);
  const Places::Numbers to_company = places.squared_from(company);
  const float pull = last_turn_ ? 0 : weights_.pull;
  const float at_stake = worth(unit);
  Places::Numbers values;
  for (int i = 0; i < Places::count; ++i) {
    const float to_go = std::max(std::sqrt(to_prey[i]) - static_cast<float>(standoff), 0.0F);
    // A fighter can be killed only once, so many threats count for less than their sum.
    values[i] = weights_.opening * chance[i] - caution * std::min(threat[i], at_stake) -
                (pull * to_go + cohesion * std::sqrt(to_company[i])) / geometry::inch;
  }

  for (int i = 1; i < Places::count; ++i) {
    const auto [turn, length] = moves[i];
    if (length <= 0) continue;
    const Act kind = engaged ? Act::disengage : length < stride ? Act::walk : Act::run;
    // No move is as good as an attack that gains, and a fighter that leaves a melee is struck.
    const float gain = engaged ? -2 : values[i] - values[0];
    if (gain < 0 && !thorough_) continue;
    ideas_.add(make(kind, unit, 0, 0, ends[i].x, ends[i].y),
               (gain > 0 ? gain / (1 + gain) : gain) - 1e-5F * static_cast<float>(std::abs(turn)));
  }
}

}  // namespace enfilade::helldorado

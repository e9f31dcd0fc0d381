#include "enfilade/legion/battle/sight.hpp"

namespace enfilade::legion::battle {

Sightline::Sightline(const Position& at, int from, int to)
    : at_(at), from_(from), to_(to), height_(std::max(at.profile(from).height, at.profile(to).height)) {
  const Battle& battle = at.battle;
  const Base a = at.state.extents[from];
  const Base b = at.state.extents[to];
  // No line between two of their minis strays this far from the line between the leaders.
  const Length stray = 1 + std::max(a.radius - at.profile(from).radius, b.radius - at.profile(to).radius);
  const auto in_the_way = [&](Base outline) {
    return geometry::passes_within(a.centre, b.centre, outline.centre, outline.radius + stray);
  };
  const Set tall = battle.screens[from] & battle.screens[to];
  const Set boxed = battle.table.near(Box::around(a.centre, b.centre, stray)) & (tall | battle.shelters);
  const Set pieces = those(boxed, [&](int piece) { return in_the_way(battle.outlines[piece]); });
  shelters_ = pieces & battle.shelters;
  screens_ = pieces & tall;
  vehicles_ = those(battle.obstacles & at.state.standing & ~only(from) & ~only(to),
                    [&](int vehicle) { return in_the_way(at.state.extents[vehicle]); });
}

bool Sightline::any_obstacle(Set pieces, auto&& visit) const {
  return any_of(pieces, [&](int piece) { return visit(at_.battle.table.piece(piece)); }) ||
         any_of(vehicles_, [&](int vehicle) {
           return at_.any_mini(vehicle, [&](Base hull) {
             return visit(geometry::Piece{
                 {hull.centre, hull.centre}, hull.radius, at_.profile(vehicle).height, Cover::heavy});
           });
         });
}

// For an obstacle that the line crosses.
bool Sightline::screens(const geometry::Piece& obstacle, Base eye, Base seen) const {
  return obstacle.height >= height_ && !obstacle.overlaps(eye) && !obstacle.overlaps(seen);
}

bool Sightline::sees(Base eye, Base seen) const {
  return !any_obstacle(screens_, [&](const geometry::Piece& obstacle) {
    return obstacle.crossed(eye.centre, seen.centre) && screens(obstacle, eye, seen);
  });
}

Cover Sightline::cover_of(Base seen) const {
  const Base eye = at_.leader(from_);
  const Profile& defender = at_.profile(to_);
  const bool must_be_near = at_.rules().cover_must_be_near;
  Cover best = Cover::none;
  any_obstacle(shelters_, [&](const geometry::Piece& obstacle) {
    const bool too_low = !defender.is_trooper() && 2 * obstacle.height < defender.height;
    if (obstacle.cover <= best || too_low || !obstacle.crossed(eye.centre, seen.centre)) return false;
    const bool in_the_way =
        !obstacle.within(eye, geometry::contact_gap) && (!must_be_near || obstacle.within(seen, half_band));
    if (in_the_way || screens(obstacle, eye, seen) || (must_be_near && obstacle.overlaps(seen)))
      best = obstacle.cover;
    return best == Cover::heavy;
  });
  return best;
}

Cover Sightline::cover() const {
  if ((shelters_ | vehicles_) == 0) return Cover::none;
  std::array<int, 3> minis{};
  for (const int mini : Members{at_.unit(to_).alive})
    ++minis[static_cast<int>(cover_of(at_.base(to_, mini)))];
  const auto [exposed, light, heavy] = minis;
  if (light + heavy < exposed) return Cover::none;
  return heavy >= (at_.rules().any_heavy_cover_counts ? 1 : exposed + light) ? Cover::heavy : Cover::light;
}

bool in_sight(const Position& at, int a, int b) {
  if (!at.both_stand(a, b)) return at.wait_together(a, b);
  const Sightline line(at, a, b);
  return at.any_mini(a, [&](Base eye) { return line.sees_any(eye); });
}

}  // namespace enfilade::legion::battle

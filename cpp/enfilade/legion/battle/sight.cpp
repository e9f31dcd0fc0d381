#include "enfilade/legion/battle/sight.hpp"

namespace enfilade::legion::battle {

using geometry::Piece;

Sightline::Sightline(const Position& at, int from, int to)
    : at_(at), from_(from), to_(to), height_(std::max(at.profile(from).height, at.profile(to).height)) {
  const Battle& battle = at.battle;
  const Base a = at.state.extents[from];
  const Base b = at.state.extents[to];
  // No line between two of their minis strays this far from the line between the leaders.
  const Length stray = 2 + std::max(a.radius, b.radius);
  const auto in_the_way = [&](Base outline) {
    return geometry::passes_within(a.centre, b.centre, outline.centre, outline.radius + stray);
  };
  const Set tall = battle.screens[from] | battle.screens[to];
  const Set boxed = at.table().near(Box::around(a.centre, b.centre, stray)) & (tall | battle.shelters);
  const Set pieces = those(boxed, [&](int piece) { return in_the_way(at.table().outline(piece)); });
  shelters_ = pieces & battle.shelters;
  screens_ = pieces & tall;
  vehicles_ = those(battle.obstacles & at.state.standing & ~only(from) & ~only(to),
                    [&](int vehicle) { return in_the_way(at.state.extents[vehicle]); });
}

bool Sightline::any_obstacle(Set pieces, auto&& visit) const {
  return any_of(pieces, [&](int piece) { return visit(at_.table().piece(piece)); }) ||
         any_of(vehicles_, [&](int vehicle) {
           return at_.any_mini(vehicle, [&](Base hull) {
             return visit(
                 Piece{{hull.centre, hull.centre}, hull.radius, at_.profile(vehicle).height, Cover::heavy});
           });
         });
}

// For an obstacle that the line crosses.
bool Sightline::screens(const Piece& obstacle, Base eye, Base seen) const {
  return obstacle.height >= height_ && !obstacle.overlaps(eye) && !obstacle.overlaps(seen);
}

geometry::SightLines Sightline::lines(Base eye, Base seen) const {
  return {{eye, at_.profile(from_).height}, {seen, at_.profile(to_).height}};
}

bool Sightline::sees(Base eye, Base seen) const {
  if ((screens_ | vehicles_) == 0) return true;
  if (at_.rules().sight_between_silhouettes) {
    return lines(eye, seen).are_open([&](auto&& test) { return any_obstacle(screens_, test); });
  }
  return !any_obstacle(screens_, [&](const Piece& obstacle) {
    return obstacle.crossed(eye.centre, seen.centre) && screens(obstacle, eye, seen);
  });
}

bool Sightline::is_close(const Piece& obstacle, Base seen) const {
  return (!at_.rules().cover_must_be_near || obstacle.within(seen, half_band)) &&
         !obstacle.within(at_.leader(from_), geometry::contact_gap);
}

Cover Sightline::best_cover(auto&& shelters) const {
  const Profile& defender = at_.profile(to_);
  Cover best = Cover::none;
  any_obstacle(shelters_, [&](const Piece& obstacle) {
    const bool too_low = defender.is_trooper()
                             ? defender.bulky && obstacle.kind == geometry::Kind::barricade &&
                                   at_.rules().barricades_bar_troopers
                             : 2 * obstacle.height < defender.height;
    if (obstacle.cover > best && !too_low && shelters(obstacle)) best = obstacle.cover;
    return best == Cover::heavy;
  });
  return best;
}

Cover Sightline::cover_on_centre_line(Base seen) const {
  const Base eye = at_.leader(from_);
  return best_cover([&](const Piece& obstacle) {
    return obstacle.crossed(eye.centre, seen.centre) &&
           (is_close(obstacle, seen) || screens(obstacle, eye, seen) ||
            (at_.rules().cover_must_be_near && obstacle.overlaps(seen)));
  });
}

// Page 34: in area terrain, partly hidden by terrain that is close, or wholly hidden.
Cover Sightline::cover_of_silhouette(Base seen) const {
  const Base eye = at_.leader(from_);
  const geometry::SightLines view = lines(eye, seen);
  return best_cover([&](const Piece& obstacle) {
    const bool underfoot = obstacle.overlaps(seen);
    return (underfoot && obstacle.kind == geometry::Kind::area) ||
           (is_close(obstacle, seen) && (underfoot || view.have_between(obstacle))) ||
           (view.edge_cut_by(obstacle) && !sees(eye, seen));
  });
}

Cover Sightline::cover_of(Base seen) const {
  const Rules& rules = at_.rules();
  const Cover cover =
      rules.sight_between_silhouettes ? cover_of_silhouette(seen) : cover_on_centre_line(seen);
  if (cover == Cover::heavy || !rules.point_of_interest_hides_at_any_distance) return cover;
  // Page 20: for cover alone, a point of interest is 3 inches tall.
  const Set markers = shelters_ & at_.battle.table.solid() & ~at_.battle.barriers[0];
  const bool hidden = at_.profile(to_).is_trooper() && any_of(markers, [&](int index) {
                        Piece marker = at_.table().piece(index);
                        marker.height = 3 * geometry::inch;
                        return lines(at_.leader(from_), seen).hidden_by(marker);
                      });
  return hidden ? Cover::heavy : cover;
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

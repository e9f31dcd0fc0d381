// Territory, and who contests or secures a token.
#include "enfilade/legion/battle/missions/tokens.hpp"

namespace enfilade::legion::battle {
namespace missions {

Length gap(const Piece& one, const Piece& other) {
  const Point ahead = one.box.low - other.box.high;
  const Point behind = other.box.low - one.box.high;
  const Point apart{std::max({0, ahead.x, behind.x}), std::max({0, ahead.y, behind.y})};
  return geometry::distance({}, apart) - one.radius - other.radius;
}

bool is_in(const Position& at, int side, const Piece& shape) {
  return std::ranges::any_of(at.zones(side), [&](const Box& zone) { return gap(shape, {zone}) <= 0; });
}

bool is_wholly_in(const Position& at, int side, const Piece& shape) {
  const auto [low, high] = Box::around(shape.box.low, shape.box.high, shape.radius);
  const auto [x, y] = shape.box.centre();
  const std::array<Point, 4> sides{{{low.x, y}, {high.x, y}, {x, low.y}, {x, high.y}}};
  return std::ranges::all_of(sides, [&](Point point) {
    return std::ranges::any_of(at.zones(side), [&](const Box& zone) { return zone.holds({point}); });
  });
}

bool is_in_contested(const Position& at, const Piece& shape) {
  return !is_wholly_in(at, 0, shape) && !is_wholly_in(at, 1, shape);
}

int securer(const Position& at, Set contesting) {
  const int lead = std::popcount(contesting & at.army(0)) - std::popcount(contesting & at.army(1));
  return lead == 0 ? absent : static_cast<int>(lead < 0);
}

}  // namespace missions

bool Position::in_territory(int index, int side) const {
  return has(state.standing, index) &&
         any_mini(index, [&](Base mini) { return missions::is_in(*this, side, missions::shape_of(mini)); });
}

bool Position::wholly_in_territory(int index, int side) const {
  return has(state.standing, index) && !any_mini(index, [&](Base mini) {
           return !missions::is_wholly_in(*this, side, missions::shape_of(mini));
         });
}

bool Position::contests(int index, int which) const {
  const auto reaches_it = [&](Length reach) {
    return geometry::within(token(which).base(), leader(index), reach);
  };
  return has(state.standing, index) && reaches_it(band_length) && keyword(index, Keyword::incognito) == 0 &&
         (reaches_it(half_band) || keyword(index, Keyword::im_part_of_the_squad_too) > 0) &&
         (rules().panic_flees || !panicked(index));
}

bool Position::contests_a_point(int index) const {
  return any_of(state.mission.lying_if(is_point), [&](int which) { return contests(index, which); });
}

Set Position::contesting(int which) const {
  return those(state.standing, [&](int index) { return contests(index, which); });
}

bool Position::is_at_objective(int index) const {
  const Set objectives =
      state.mission.lying_if([](TokenKind kind) { return is_point(kind) || is_asset(kind); });
  return holds_asset(index) || (has(state.standing, index) && any_of(objectives, [&](int which) {
                                  return geometry::within(token(which).base(), leader(index), half_band);
                                }));
}

}  // namespace enfilade::legion::battle

// Reads the tuples of enfilade.terrain.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <vector>

#include "bindings/python/bindings.hpp"
#include "enfilade/error.hpp"
#include "enfilade/geometry/terrain.hpp"

namespace enfilade::bindings {

// The enum value whose name is `given`. `names` are in the enum's order.
template <class Enum>
Enum to_enum(py::handle given, std::initializer_list<std::string_view> names) {
  const auto name = given.cast<std::string>();
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) throw Error("", "'" + name + "' is not a known choice");
  return static_cast<Enum>(found - names.begin());
}

inline geometry::Point to_point(py::handle given) {
  const auto [x, y] = given.cast<std::pair<geometry::Length, geometry::Length>>();
  require_between("x", x, -geometry::max_table_side, 2 * geometry::max_table_side);
  require_between("y", y, -geometry::max_table_side, 2 * geometry::max_table_side);
  return {x, y};
}

inline geometry::Box to_box(py::handle given) {
  return {to_point(given.attr("low")), to_point(given.attr("high"))};
}

inline geometry::Table to_table(py::handle given) {
  std::vector<geometry::Piece> pieces;
  for (const py::handle piece : given.attr("pieces")) {
    pieces.push_back(
        {to_box(piece.attr("box")), piece.attr("radius").cast<geometry::Length>(),
         piece.attr("height").cast<geometry::Length>(),
         to_enum<geometry::Cover>(piece.attr("cover"), {"none", "light", "heavy"}),
         to_enum<geometry::Going>(piece.attr("going"), {"open", "difficult", "impassable"}),
         to_enum<geometry::Kind>(piece.attr("kind"), {"area", "obstacle", "barricade", "scatter"})});
  }
  return {given.attr("width").cast<geometry::Length>(), given.attr("depth").cast<geometry::Length>(),
          std::move(pieces)};
}

}  // namespace enfilade::bindings

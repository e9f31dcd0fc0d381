#include "enfilade/geometry/terrain.hpp"

#include <string>
#include <utility>

#include "enfilade/error.hpp"

namespace enfilade::geometry {
namespace {

void check(const Piece& piece, const Box& edges, const std::string& field) {
  if (!edges.holds({piece.box.low}) || !edges.holds({piece.box.high})) {
    throw Error(field, "is off the table");
  }
  const bool circle = piece.radius > 0 && piece.box.low == piece.box.high;
  const bool rectangle =
      piece.radius == 0 && piece.box.low.x < piece.box.high.x && piece.box.low.y < piece.box.high.y;
  if (!circle && !rectangle) throw Error(field, "must be a circle or a rectangle of some size");
  if (piece.radius > max_table_side / 2) throw Error(field, "is wider than any table");
  require_between(field + ".height", piece.height, 0, max_table_side);
  require_between(field + ".cover", static_cast<int>(piece.cover), 0, static_cast<int>(Cover::heavy));
  require_between(field + ".going", static_cast<int>(piece.going), 0, static_cast<int>(Going::impassable));
  require_between(field + ".kind", static_cast<int>(piece.kind), 0, static_cast<int>(Kind::scatter));
}

}  // namespace

Table::Table(Length width, Length depth, std::vector<Piece> pieces)
    : edges_{{0, 0}, {width, depth}}, pieces_(std::move(pieces)) {
  if (std::min(width, depth) < inch || std::max(width, depth) > max_table_side) {
    throw Error("table",
                "each side must be between 1 and " + std::to_string(max_table_side / inch) + " inches");
  }
  if (std::ssize(pieces_) > max_pieces) {
    throw Error("terrain", "has " + std::to_string(pieces_.size()) + " pieces, and the limit is " +
                               std::to_string(max_pieces));
  }
  for (int index = 0; index < std::ssize(pieces_); ++index) {
    const Piece& piece = pieces_[index];
    check(piece, edges_, "terrain[" + std::to_string(index) + "]");
    by_going_[static_cast<int>(piece.going)] |= only(index);
    by_cover_[static_cast<int>(piece.cover)] |= only(index);
    by_kind_[static_cast<int>(piece.kind)] |= only(index);
    const Box bounds = Box::around(piece.box.low, piece.box.high, piece.radius);
    for (int at = 0; at < strips; ++at) {
      if (strip(bounds.low.x) <= at) columns_[at].begun |= only(index);
      if (strip(bounds.high.x) >= at) columns_[at].unfinished |= only(index);
      if (strip(bounds.low.y) <= at) rows_[at].begun |= only(index);
      if (strip(bounds.high.y) >= at) rows_[at].unfinished |= only(index);
    }
  }
}

Set Table::at_least_as_tall_as(Length height) const {
  Set found = 0;
  for (int index = 0; index < std::ssize(pieces_); ++index) {
    if (pieces_[index].height >= height) found |= only(index);
  }
  return found;
}

}  // namespace enfilade::geometry

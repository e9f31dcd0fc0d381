// Sight between two cylinders that stand on the table. docs/spec/table.md defines each test.
#pragma once

#include <array>

#include "enfilade/geometry/terrain.hpp"

namespace enfilade::geometry {

struct Silhouette {
  Base base;
  Length height = 0;
};

// The lines between the tops of two silhouettes. Terrain stands on the table, so no lower line sees more.
class SightLines {
 public:
  SightLines(Silhouette a, Silhouette b)
      : low_(a.height <= b.height ? a : b),
        high_(a.height <= b.height ? b : a),
        length_(std::max(distance(a.base.centre, b.base.centre), 1)) {
    const Point near = across(low_.base.radius, edge);
    const Point far = low_.base.radius == high_.base.radius ? near : across(high_.base.radius, edge);
    left_ = {low_.base.centre + near, high_.base.centre + far};
    right_ = {low_.base.centre - near, high_.base.centre - far};
  }

  [[nodiscard]] bool hidden_by(const Piece& piece) const { return cuts(piece, left_) && cuts(piece, right_); }
  [[nodiscard]] bool edge_cut_by(const Piece& piece) const {
    return cuts(piece, left_) || cuts(piece, right_);
  }

  // Whether the piece is in the way of any line at all between the silhouettes, however low.
  [[nodiscard]] bool have_between(const Piece& piece) const {
    const Point centre = piece.box.centre();
    const auto inside = [&](Point from, Point to) { return cross(to - from, centre - from) > 0; };
    return piece.crossed(left_.low, left_.high) || piece.crossed(right_.low, right_.high) ||
           (inside(right_.low, right_.high) && inside(right_.high, left_.high) &&
            inside(left_.high, left_.low) && inside(left_.low, right_.low));
  }

  // Whether the silhouettes are in sight. `any_screen(test)` says whether some piece passes a test.
  [[nodiscard]] bool are_open(auto&& any_screen) const {
    bool left_cut = false;
    bool right_cut = false;
    const bool hidden = any_screen([&](const Piece& piece) {
      const bool left = cuts(piece, left_);
      const bool right = cuts(piece, right_);
      left_cut |= left;
      right_cut |= right;
      return left && right;
    });
    if (hidden || !left_cut || !right_cut) return !hidden;
    // One piece on each side, which is rare: look for a way between them.
    for (int near = -edge; near <= edge; near += 2) {
      for (int far = -edge; far <= edge; far += 2) {
        const Line line{low_.base.centre + across(low_.base.radius, near),
                        high_.base.centre + across(high_.base.radius, far)};
        if (!any_screen([&](const Piece& piece) { return cuts(piece, line); })) return true;
      }
    }
    return false;
  }

 private:
  static constexpr int edge = 5;  // in fifths of a radius

  struct Line {
    Point low;
    Point high;
  };

  [[nodiscard]] Point across(Length radius, int fifths) const {
    const Point along = high_.base.centre - low_.base.centre;
    return Point{-along.y * radius * fifths / (edge * length_), along.x * radius * fifths / (edge * length_)};
  }

  [[nodiscard]] bool cuts(const Piece& piece, Line line) const {
    if (piece.height < low_.height) return false;
    if (piece.height < high_.height) {  // the line ends where it rises above the piece
      const auto part = [&](Length span) {
        return span * (piece.height - low_.height) / (high_.height - low_.height);
      };
      line.high = line.low + Point{part(line.high.x - line.low.x), part(line.high.y - line.low.y)};
    }
    return piece.crossed(line.low, line.high) && !piece.overlaps(low_.base) && !piece.overlaps(high_.base);
  }

  Silhouette low_;
  Silhouette high_;
  Length length_;
  Line left_;
  Line right_;
};

}  // namespace enfilade::geometry

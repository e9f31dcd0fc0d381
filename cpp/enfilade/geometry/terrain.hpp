// The table and what stands on it. docs/spec/table.md defines each test.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "enfilade/geometry/geometry.hpp"

namespace enfilade::geometry {

inline constexpr int max_pieces = 64;

enum class Cover : std::uint8_t { none, light, heavy };
enum class Going : std::uint8_t { open, difficult, impassable };
enum class Kind : std::uint8_t { area, obstacle, barricade, scatter };

// A rectangle is its box, with radius 0. A circle is a box of no size at its centre, with its radius.
struct Piece {
  Box box;
  Length radius = 0;
  Length height = 0;
  Cover cover = Cover::none;
  Going going = Going::open;
  Kind kind = Kind::area;

  [[nodiscard]] constexpr bool within(Base base, Length range) const {
    return geometry::within({box.nearest(base.centre), radius}, base, range);
  }

  [[nodiscard]] constexpr bool overlaps(Base base) const {
    return overlap({box.nearest(base.centre), radius}, base);
  }

  // Whether a base of radius `margin` overlaps the piece somewhere on its way. With no margin: whether the
  // line passes through it.
  [[nodiscard]] bool crossed(Point from, Point to, Length margin = 0) const;
};

// A set of small numbers, such as pieces or units, as one bit each.
using Set = std::uint64_t;

constexpr Set only(int member) { return Set{1} << member; }
constexpr bool has(Set set, int member) { return ((set >> member) & 1) != 0; }

// `for (const int member : Members{set})` goes through a set in ascending order.
struct Members {
  Set left;

  [[nodiscard]] constexpr Members begin() const { return *this; }
  [[nodiscard]] constexpr Members end() const { return {0}; }
  constexpr int operator*() const { return std::countr_zero(left); }
  constexpr void operator++() { left &= left - 1; }
  friend constexpr bool operator==(Members, Members) = default;
};

class Table {
 public:
  // Refuses a table or a piece whose size or place is impossible.
  Table(Length width, Length depth, std::vector<Piece> pieces);

  [[nodiscard]] const Box& edges() const { return edges_; }
  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
  [[nodiscard]] const Piece& piece(int index) const { return pieces_[index]; }

  [[nodiscard]] Set with(Going going) const { return by_going_[static_cast<int>(going)]; }
  [[nodiscard]] Set with(Cover cover) const { return by_cover_[static_cast<int>(cover)]; }
  [[nodiscard]] Set with(Kind kind) const { return by_kind_[static_cast<int>(kind)]; }
  // The pieces that no base stands on.
  [[nodiscard]] Set solid() const { return with(Going::impassable) | with(Kind::obstacle); }
  [[nodiscard]] Set at_least_as_tall_as(Length height) const;

  // Every piece that reaches into the box, and perhaps some of their neighbours. Takes constant time.
  [[nodiscard]] Set near(const Box& box) const {
    return columns_[strip(box.high.x)].begun & columns_[strip(box.low.x)].unfinished &
           rows_[strip(box.high.y)].begun & rows_[strip(box.low.y)].unfinished;
  }

  // Those of the pieces `among` that the base overlaps.
  [[nodiscard]] Set under(Base base, Set among) const {
    Set found = 0;
    for (const int index : Members{among & near(Box::around(base.centre, base.centre, base.radius))}) {
      if (pieces_[index].overlaps(base)) found |= only(index);
    }
    return found;
  }

  // Those of the pieces `among` that are crossed, as Piece::crossed judges it.
  [[nodiscard]] Set crossed(Point from, Point to, Set among, Length margin = 0) const {
    Set found = 0;
    for (const int index : Members{among & near(Box::around(from, to, margin))}) {
      if (pieces_[index].crossed(from, to, margin)) found |= only(index);
    }
    return found;
  }

  // Whether the base is wholly on the table and off solid pieces.
  [[nodiscard]] bool has_room(Base base) const { return edges_.holds(base) && under(base, solid()) == 0; }

  // Whether two minis see each other. `screens` are the pieces at least as tall as both of them.
  [[nodiscard]] bool in_sight(Base a, Base b, Set screens) const {
    for (const int index : Members{screens & near(Box::around(a.centre, b.centre))}) {
      const Piece& screen = pieces_[index];
      if (screen.crossed(a.centre, b.centre) && !screen.overlaps(a) && !screen.overlaps(b)) return false;
    }
    return true;
  }

 private:
  // The table is cut into strips along each axis. A strip knows which pieces begin in or before it, and
  // which end in or after it.
  struct Strip {
    Set begun = 0;
    Set unfinished = 0;
  };
  static constexpr Length strip_width = 256;
  static constexpr int strips = max_table_side / strip_width + 1;

  static constexpr int strip(Length coordinate) {
    return static_cast<int>(static_cast<unsigned>(std::clamp(coordinate, 0, max_table_side)) / strip_width);
  }

  Box edges_;
  std::vector<Piece> pieces_;
  std::array<Set, 3> by_going_{};
  std::array<Set, 3> by_cover_{};
  std::array<Set, 4> by_kind_{};
  std::array<Strip, strips> columns_{};
  std::array<Strip, strips> rows_{};
};

inline bool Piece::crossed(Point from, Point to, Length margin) const {
  if (radius > 0) return passes_within(from, to, box.low, radius + margin);
  const Box span = Box::around(from, to);
  const Point along = to - from;
  // Doubled, so that the centre of the box is a whole point.
  const Point size = box.high - box.low;
  const std::int64_t offset = cross(along, box.low + box.high - from - from);
  const std::int64_t breadth =
      std::int64_t{std::abs(along.x)} * size.y + std::int64_t{std::abs(along.y)} * size.x;
  if (span.low.x < box.high.x && span.high.x > box.low.x && span.low.y < box.high.y &&
      span.high.y > box.low.y && (std::abs(offset) < breadth || from == to)) {
    return true;
  }
  if (margin == 0) return false;
  return overlaps({from, margin}) || overlaps({to, margin}) || passes_within(from, to, box.low, margin) ||
         passes_within(from, to, box.high, margin) ||
         passes_within(from, to, {box.low.x, box.high.y}, margin) ||
         passes_within(from, to, {box.high.x, box.low.y}, margin);
}

}  // namespace enfilade::geometry

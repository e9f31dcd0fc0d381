// Points, bases and facings on the table. Everything is an integer, so that every CPU agrees on a
// measurement. docs/spec/table.md defines each function.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace enfilade::geometry {

using Length = std::int32_t;  // tenths of a millimetre

inline constexpr Length millimetre = 10;
inline constexpr Length inch = 254;
inline constexpr Length contact_gap = 5;  // bases this close touch: integer points seldom meet exactly

// With tables this small, and points at most 10 inches beyond their edges, no product overflows.
inline constexpr Length max_table_side = 120 * inch;

struct Point {
  Length x = 0;
  Length y = 0;

  friend constexpr bool operator==(Point, Point) = default;
  friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }

  static void fields(auto& point, auto&& visit) {
    visit("x", point.x);
    visit("y", point.y);
  }
};

struct Base {
  Point centre;
  Length radius = 0;
};

constexpr std::int64_t squared(std::int64_t value) { return value * value; }
constexpr std::int64_t dot(Point a, Point b) { return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y; }
constexpr std::int64_t cross(Point a, Point b) { return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x; }
constexpr std::int64_t distance_squared(Point a, Point b) { return dot(a - b, a - b); }

// The square root, rounded up. It is exact, because a double holds these squares and its root is
// correctly rounded.
inline Length root(std::int64_t square) {
  const auto whole = static_cast<Length>(std::sqrt(static_cast<double>(square)));
  return whole + static_cast<Length>(squared(whole) < square);
}

inline Length distance(Point a, Point b) { return root(distance_squared(a, b)); }

// From edge to edge. Negative if the bases overlap by a whole unit.
inline Length gap(Base a, Base b) { return distance(a.centre, b.centre) - a.radius - b.radius; }

// The same as gap(a, b) <= range, without the root.
constexpr bool within(Base a, Base b, Length range) {
  return distance_squared(a.centre, b.centre) <= squared(range + a.radius + b.radius);
}

constexpr bool touching(Base a, Base b) { return within(a, b, contact_gap); }

constexpr bool overlap(Base a, Base b) {
  return distance_squared(a.centre, b.centre) < squared(a.radius + b.radius);
}

// Whether some point of the segment is nearer than `reach` to `point`.
constexpr bool passes_within(Point from, Point to, Point point, Length reach) {
  const Point along = to - from;
  const std::int64_t progress = dot(along, point - from);
  if (progress <= 0) return distance_squared(from, point) < squared(reach);
  if (progress >= dot(along, along)) return distance_squared(to, point) < squared(reach);
  return squared(cross(along, point - from)) < squared(reach) * dot(along, along);
}

// The point `length` along the line from one point to another, or beyond it. Never farther than `length`.
inline Point toward(Point from, Point to, Length length) {
  const Length whole = distance(from, to);
  if (whole == 0) return from;
  const auto part = [&](Length span) { return static_cast<Length>(std::int64_t{span} * length / whole); };
  return from + Point{part(to.x - from.x), part(to.y - from.y)};
}

// Where a base that comes straight from `from` touches `other`. The extra 3 outweighs the rounding.
inline Point contact_point(Point from, Length radius, Base other) {
  return toward(other.centre, from, radius + other.radius + 3);
}

// A facing is a whole number of degrees from 0 to 359, anticlockwise from the x axis.
constexpr int turned(int facing, int degrees) { return ((facing + degrees) % 360 + 360) % 360; }

// The shortest turn from one facing to another, from -179 to 180.
constexpr int turn_between(int from, int to) { return turned(to - from, 179) - 179; }

inline constexpr Length direction_scale = 16384;

inline constexpr std::array<Point, 360> directions = [] {
  constexpr std::array<Length, 91> sines{
      0,     286,   572,   857,   1143,  1428,  1713,  1997,  2280,  2563,  2845,  3126,  3406,
      3686,  3964,  4240,  4516,  4790,  5063,  5334,  5604,  5872,  6138,  6402,  6664,  6924,
      7182,  7438,  7692,  7943,  8192,  8438,  8682,  8923,  9162,  9397,  9630,  9860,  10087,
      10311, 10531, 10749, 10963, 11174, 11381, 11585, 11786, 11982, 12176, 12365, 12551, 12733,
      12911, 13085, 13255, 13421, 13583, 13741, 13894, 14044, 14189, 14330, 14466, 14598, 14726,
      14849, 14968, 15082, 15191, 15296, 15396, 15491, 15582, 15668, 15749, 15826, 15897, 15964,
      16026, 16083, 16135, 16182, 16225, 16262, 16294, 16322, 16344, 16362, 16374, 16382, 16384};
  std::array<Point, 360> all{};
  for (int degrees = 0; degrees < 90; ++degrees) {
    const Length sine = sines[degrees];
    const Length cosine = sines[90 - degrees];
    all[degrees] = {cosine, sine};
    all[degrees + 90] = {-sine, cosine};
    all[degrees + 180] = {-cosine, -sine};
    all[degrees + 270] = {sine, -cosine};
  }
  return all;
}();

// Rounding can put this point one unit farther than `length`.
constexpr Point ahead(Point from, int facing, Length length) {
  const Point direction = directions[facing];
  return from + Point{direction.x * length / direction_scale, direction.y * length / direction_scale};
}

// The facing from one point to another, rounded down. 0 if they are the same.
constexpr int bearing(Point from, Point to) {
  if (from == to) return 0;
  const Point line = to - from;
  const int half = line.y > 0 || (line.y == 0 && line.x > 0) ? 0 : 180;
  int degrees = 0;
  for (int step = 128; step > 0; step /= 2) {
    const int next = std::min(degrees + step, 179);
    degrees = cross(directions[half + next], line) >= 0 ? next : degrees;
  }
  return half + degrees;
}

// Whether any part of `target` lies in the 90-degree arc that opens from `origin` around `facing`.
constexpr bool in_arc(Point origin, int facing, Base target) {
  constexpr std::int64_t scaled_root_two = 23170;
  const std::int64_t forward = dot(directions[facing], target.centre - origin);
  const std::int64_t leftward = cross(directions[facing], target.centre - origin);
  const std::int64_t sideways = std::max(leftward, -leftward);
  return forward + sideways >= 0 && sideways - forward <= target.radius * scaled_root_two;
}

// A rectangle whose sides are parallel to the table's edges.
struct Box {
  Point low;
  Point high;

  [[nodiscard]] static constexpr Box around(Point a, Point b, Length margin = 0) {
    return {{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin},
            {std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin}};
  }

  [[nodiscard]] constexpr Point centre() const { return {(low.x + high.x) / 2, (low.y + high.y) / 2}; }

  [[nodiscard]] constexpr Point nearest(Point point) const {
    return {std::min(std::max(point.x, low.x), high.x), std::min(std::max(point.y, low.y), high.y)};
  }

  // Whether the base is wholly inside.
  [[nodiscard]] constexpr bool holds(Base base) const {
    return base.centre.x >= low.x + base.radius && base.centre.x <= high.x - base.radius &&
           base.centre.y >= low.y + base.radius && base.centre.y <= high.y - base.radius;
  }
};

}  // namespace enfilade::geometry

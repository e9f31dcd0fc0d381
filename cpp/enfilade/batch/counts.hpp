// Arithmetic on small counts, without branches. lanes.hpp has the same functions for vectors of counts, so
// a rule written with them serves one attack or sixty-four at once. Any count but 0 is true.
#pragma once

#include <cstdint>

namespace enfilade {

using Count = std::uint8_t;

inline constexpr int unlimited = 255;

constexpr int least(int a, int b) { return a < b ? a : b; }
constexpr int most(int a, int b) { return a > b ? a : b; }
// What is left of `a` once `b` is taken away; never below 0.
constexpr int beyond(int a, int b) { return most(a, b) - b; }
// A sum and a product that stop at `unlimited`.
constexpr int plus(int a, int b) { return least(a + b, unlimited); }
constexpr int times(int a, int b) { return least(a * b, unlimited); }

constexpr int pick(int condition, int yes, int no) { return condition != 0 ? yes : no; }
constexpr int when(int condition, int count) { return pick(condition, count, 0); }
constexpr int unless(int condition, int count) { return pick(condition, 0, count); }

// True in some lane.
constexpr bool any(int count) { return count != 0; }

}  // namespace enfilade

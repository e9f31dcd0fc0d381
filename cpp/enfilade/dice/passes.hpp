// The arithmetic of worst_first.hpp, in either of its two directions. vector_passes.hpp has the code.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "enfilade/dice/spreads.hpp"

namespace enfilade::dice {

// A bit for each lane of a vector. It is not a char, which the compiler would take to alias everything.
enum class Bits : std::uint8_t {};

// Of two lifts that tie, the one of lower rank wins, and each die adds to the rank. Values are raised to lie
// between 2 and 32, where eight bits of a double's exponent are always 0, and the rank rides in those.
inline constexpr double raised_by = 3;
inline constexpr double highest_value = 28;
inline constexpr int rank_shift = 54;
inline constexpr int highest_rank = 255;

// What a die of each kind adds, if up to `most` are lifted. Ties go to fewer dice, then to more of the first
// kind, and then of the second.
constexpr std::array<std::uint64_t, 3> die_ranks(std::uint64_t most) {
  return {most * most, most * most + most, most * most + most + 1};
}

// The dice along one axis of a sheet. Their faces are listed worst first.
struct Axis : Group {
  std::uint64_t rank = 0;  // of each die that is lifted
};

// One die lifted along an axis. Each sheet is `blocks` of [spread][`length` doubles], and starts on a vector.
struct Lifting {
  const Spreads& spreads;
  Axis lying;  // before the die is lifted
  std::size_t blocks;
  std::size_t length;
  double* larger;
  double* smaller;
  Bits* bits;  // for each vector of the larger sheet
};

// Up to `depth` dice lifted within each row. That is done in tiles: a vector's width of rows, one in each
// lane.
struct RowLifting {
  const Spreads& spreads;
  Axis lying;
  int depth;
  bool at_least_one;
  std::size_t rows;
  std::size_t length;
  double* sheet;
  double* room;  // for a tile's rows, with each number of dice lifted
  Bits* bits;
  std::size_t tile_bits;
};

// Rows of a sheet, and for each the number of a row in `merged`, where two kinds of dice share one axis.
struct Merging {
  double* rows;
  std::span<const std::uint32_t> numbers;
  std::size_t length;
  double* merged;
};

class Passes {
 public:
  virtual void down(const Lifting& lifting) const = 0;
  virtual void up(const Lifting& lifting) const = 0;
  virtual void within_rows(const RowLifting& lifting) const = 0;
  // Backward, each row takes its merged row's values. Forward, it adds its chances to that row's.
  virtual void merge(const Merging& merging) const = 0;
  // The same, together with `up` if backward and `down` if forward, for one block. It saves a pass.
  virtual void merge(const Merging& merging, const Lifting& lifting) const = 0;
  // The first again, but only for the rolls that are better kept, which it notes in `bits`.
  virtual void keep(const Merging& merging, Bits* bits) const = 0;
  [[nodiscard]] virtual bool is_empty(std::span<const double> chances) const = 0;

 protected:
  ~Passes() = default;
};

enum class Direction : std::uint8_t { backward, forward };

// Every width gives the same odds.
const Passes& passes_for(int width, int faces, Direction direction);

const Passes& avx2_passes(int faces, Direction direction);
const Passes& avx512_passes(int faces, Direction direction);

}  // namespace enfilade::dice

// A run of attacks laid out for vector lanes: a byte for each row of each field.
#pragma once

#include <cstdint>

#include "enfilade/legion/attack/results.hpp"

namespace enfilade::legion {

inline constexpr int widest_lanes = 64;

class Recall;

struct Chunk {
  struct Input {
    const Count* counts;
    int row_mask;  // 0 for a field that is the same in every row, which then holds `widest_lanes` copies
  };

  const Input* inputs;  // one for each of attack_fields
  Count* const* results;
  bool varies;
  Edition edition;
  std::uint64_t seed;
  // Both are multiples of `widest_lanes`.
  std::uint64_t first_index;
  int rows;
  Recall* recall;  // for best play
};

// At quick play. Each is false if some row's fields clash.
bool roll_scalar(const Chunk& chunk);
bool roll_portable(const Chunk& chunk);
bool roll_avx2(const Chunk& chunk);
bool roll_avx512(const Chunk& chunk);

// At best play, for rows that are all one checked attack.
void roll_best_portable(const Chunk& chunk);
void roll_best_avx2(const Chunk& chunk);
void roll_best_avx512(const Chunk& chunk);

}  // namespace enfilade::legion

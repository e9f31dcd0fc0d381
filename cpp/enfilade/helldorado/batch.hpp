// Many different exchanges, one to a row.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "enfilade/batch/column.hpp"
#include "enfilade/batch/watch.hpp"
#include "enfilade/helldorado/exchange.hpp"

namespace enfilade::helldorado {

struct Rows {
  struct Number {
    int side = 0;
    const Setting<Fighter>* setting = nullptr;
    batch::Column column;
  };

  std::uint64_t count = 0;
  Switches rules;
  batch::Column shot;
  std::vector<Number> numbers;
  std::array<std::vector<batch::Column>, 2> damage;  // for 1 to 5 hits, or none
};

// Each array is indexed by the side that rolls. A death is NaN where the life is not given.
struct RowOdds {
  std::array<HitChances, 2> hits;
  std::array<HitChances, 2> damage_by_hits;
  std::array<double, 2> kills;
};

struct RowRoll {
  std::array<std::uint8_t, 2> hits;
  std::array<std::uint8_t, 2> damage;
  std::array<std::uint8_t, 2> kills;
};

void odds_many(const Rows& rows, std::span<RowOdds> out, int threads, batch::Watch& watch);
void roll_many(const Rows& rows, std::uint64_t seed, std::uint64_t start, std::span<RowRoll> out, int threads,
               batch::Watch& watch);

}  // namespace enfilade::helldorado

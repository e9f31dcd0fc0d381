// Many attacks in one call, on several threads.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "enfilade/batch/column.hpp"
#include "enfilade/batch/paths.hpp"
#include "enfilade/legion/attack/solution.hpp"

namespace enfilade::legion {

// One attack for each row: `common`, with each column giving one of its fields.
struct Rows {
  std::uint64_t count = 0;
  Attack common;
  Edition edition;
  std::vector<std::pair<std::size_t, batch::Column>> columns;  // by number in attack_fields
  Play play = Play::best;
  batch::Column at_least;  // or no data

  // The checked attack and the goal of one row. An Error names the row.
  [[nodiscard]] Attack attack(std::uint64_t row) const;
  [[nodiscard]] Goal goal(std::uint64_t row) const;
};

struct RollOptions {
  std::uint64_t seed = 0;
  std::uint64_t start = 0;  // the index of the first row in the run
  int threads = 1;
  batch::Path path = batch::fastest_path();
};

// Fills the results that have a column.
using RolledResults = std::array<std::optional<batch::Column>, result::count>;
void roll_rows(const Rows& rows, const RollOptions& options, const RolledResults& results,
               batch::Watch& watch);

// The most wounds that any row could deal. It checks every row.
int most_wounds(const Rows& rows, int threads, batch::Watch& watch);

// Each row of `figures` gets the means of the results before vehicle_damage, then the chance that the
// defender is newly damaged, then the chance that it is defeated.
inline constexpr int figure_count = result::count + 1;
struct SolvedResults {
  double* wounds_pmf;  // `pmf_width` for each row
  int pmf_width;
  double* figures;
};
void solve_rows(const Rows& rows, int threads, const SolvedResults& results, batch::Watch& watch);

}  // namespace enfilade::legion

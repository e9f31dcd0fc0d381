#include "enfilade/legion/attack/batches.hpp"

#include <algorithm>
#include <cstring>
#include <mutex>

#include "enfilade/batch/threads.hpp"
#include "enfilade/error.hpp"
#include "enfilade/legion/attack/chunk.hpp"
#include "enfilade/legion/attack/odds.hpp"
#include "enfilade/legion/attack/recall.hpp"
#include "enfilade/legion/attack/repeated_rows.hpp"
#include "enfilade/legion/attack/story.hpp"

namespace enfilade::legion {
namespace {

// A chunk's bytes stay in the cache; a thread takes several at once, to spread the cost of its buffers.
constexpr int chunk_rows = 2048;
constexpr std::uint64_t rows_per_task = 8 * chunk_rows;

template <class Work>
auto naming_row(const Rows& rows, std::uint64_t row, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (rows.columns.empty() || error.field() == "timeout") throw;
    throw Error(batch::in_row(error.field(), row), error.what());
  }
}

struct Kernels {
  bool (*quick)(const Chunk&);
  void (*best)(const Chunk&);
};

Kernels kernels_for([[maybe_unused]] batch::Path path) {
#ifdef ENFILADE_X86_LANES
  if (path == batch::Path::avx512) return {roll_avx512, roll_best_avx512};
  if (path == batch::Path::avx2) return {roll_avx2, roll_best_avx2};
#endif
#ifdef ENFILADE_PORTABLE_LANES
  if (path == batch::Path::portable) return {roll_portable, roll_best_portable};
#endif
  return {roll_scalar, nullptr};
}

// One thread's buffers for rolling in lanes: at best play if it has a Recall, and otherwise at quick play.
class ChunkRoller {
 public:
  ChunkRoller(const Rows& rows, const RollOptions& options, Recall* recall = nullptr)
      : rows_(rows),
        options_(options),
        kernels_(kernels_for(options.path)),
        recall_(recall),
        bytes_(new Count[(rows.columns.size() + result::count) * chunk_rows +
                         attack_fields.size() * widest_lanes]) {
    Count* next = bytes_.get();
    for (Count*& counts : results_) counts = std::exchange(next, next + chunk_rows);
    for (std::size_t field = 0; field < attack_fields.size(); ++field) {
      std::memset(next, rows.common.*attack_fields[field].member, widest_lanes);
      inputs_[field] = {std::exchange(next, next + widest_lanes), 0};
    }
    columns_ = next;
    for (const auto& [field, column] : rows.columns)
      inputs_[field] = {std::exchange(next, next + chunk_rows), ~0};
  }

  // Returns the row after the last that it rolled.
  std::uint64_t roll(std::uint64_t begin, std::uint64_t end, const RolledResults& results) {
    // Lanes start at a round index; those before the first row and after the last repeat a real row.
    const int before = static_cast<int>((options_.start + begin) % widest_lanes);
    end = std::min(end, begin + chunk_rows - before);
    const int last = before + static_cast<int>(end - begin);
    const int padded = (last + widest_lanes - 1) / widest_lanes * widest_lanes;
    Count* counts = columns_;
    for (const auto& [field, column] : rows_.columns) {
      column.read(begin, end, most_in_column(attack_fields[field]), counts + before);
      std::fill(counts, counts + before, counts[before]);
      std::fill(counts + last, counts + padded, counts[before]);
      counts += chunk_rows;
    }
    const Chunk chunk{inputs_.data(), results_.data(), !rows_.columns.empty(),
                      rows_.edition,  options_.seed,   options_.start + begin - before,
                      padded,         recall_};
    if (recall_ != nullptr) {
      kernels_.best(chunk);
    } else if (!kernels_.quick(chunk)) {
      for (std::uint64_t row = begin; row < end; ++row) static_cast<void>(rows_.attack(row));
      throw Error("columns", "were changed while they were being read");
    }
    for (int i = 0; i < result::count; ++i) {
      if (const auto& column = results[i]) column->write(begin, end, results_[i] + before);
    }
    return end;
  }

 private:
  const Rows& rows_;
  const RollOptions& options_;
  Kernels kernels_;
  Recall* recall_;
  std::unique_ptr<Count[]> bytes_;
  Count* columns_;
  std::array<Chunk::Input, attack_fields.size()> inputs_{};
  std::array<Count*, result::count> results_{};
};

void roll_row(const Rows& rows, std::uint64_t row, const Attack& attack, const Player& player,
              const RollOptions& options, const RolledResults& results) {
  const Results rolled = roll_one(attack, rows.edition, player, options.seed, options.start + row);
  for (int i = 0; i < result::count; ++i) {
    if (const auto& column = results[i]) column->write(row, row + 1, &rolled[i]);
  }
}

void roll_one_attack_best(const Rows& rows, const RollOptions& options, const RolledResults& results,
                          batch::Watch& watch) {
  const Attack attack = rows.attack(0);
  const auto solution = solve(attack, rows.edition, rows.goal(0), watch);
  if (options.path == batch::Path::scalar || rows.count < widest_lanes) {
    return batch::for_each_chunk(rows.count, chunk_rows, options.threads, watch,
                                 [&](std::uint64_t row, std::uint64_t end) {
                                   for (; row < end; ++row)
                                     roll_row(rows, row, attack, *solution, options, results);
                                 });
  }
  // A thread fills its Recall afresh for each task, so tasks are long.
  const std::uint64_t task =
      std::clamp<std::uint64_t>(rows.count / std::max(options.threads, 1) + 1, chunk_rows, 1 << 22);
  batch::for_each_chunk(rows.count, task, options.threads, watch, [&](std::uint64_t row, std::uint64_t end) {
    Recall recall(*solution, attack, rows.edition);
    ChunkRoller roller(rows, options, &recall);
    for (; row < end; watch.check()) row = roller.roll(row, end, results);
  });
}

// Calls visit(attack, goal, its rows) once for each different question among a run of rows, in the order of
// their first rows.
template <class Visit>
void for_each_question(const Rows& rows, int threads, batch::Watch& watch, const Visit& visit) {
  constexpr std::uint64_t run = 1 << 14;  // bounds the memory
  for (std::uint64_t begin = 0; begin < rows.count; begin += run) {
    const RepeatedRows repeated(rows, begin, std::min(rows.count, begin + run));
    // Questions differ widely in cost, so threads take few at a time.
    const std::uint64_t chunk = std::clamp<std::uint64_t>(repeated.size() / 64 / std::max(threads, 1), 1, 16);
    batch::for_each_chunk(repeated.size(), chunk, threads, watch,
                          [&](std::uint64_t question, std::uint64_t end) {
                            for (; question < end; ++question) {
                              const std::span<const std::uint64_t> alike = repeated.rows_of(question);
                              const Attack attack = rows.attack(alike[0]);
                              const Goal goal = rows.goal(alike[0]);
                              naming_row(rows, alike[0], [&] { visit(attack, goal, alike); });
                            }
                          });
  }
}

void roll_best(const Rows& rows, const RollOptions& options, const RolledResults& results,
               batch::Watch& watch) {
  if (rows.columns.empty() && rows.at_least.stride == 0)
    return roll_one_attack_best(rows, options, results, watch);
  for_each_question(rows, options.threads, watch, [&](const Attack& attack, const Goal& goal, auto alike) {
    const auto solution = solve(attack, rows.edition, goal, watch);
    for (const std::uint64_t row : alike) roll_row(rows, row, attack, *solution, options, results);
  });
}

}  // namespace

Attack Rows::attack(std::uint64_t row) const {
  Attack attack = common;
  for (const auto& [field, column] : columns) {
    column.read(row, row + 1, most_in_column(attack_fields[field]), &(attack.*attack_fields[field].member));
  }
  return naming_row(*this, row, [&] { return checked(attack); });
}

Goal Rows::goal(std::uint64_t row) const {
  Count wounds = 0;
  if (at_least.data != nullptr) at_least.read(row, row + 1, unlimited, &wounds);
  return {play, wounds};
}

void roll_rows(const Rows& rows, const RollOptions& options, const RolledResults& results,
               batch::Watch& watch) {
  batch::require_available(options.path);
  if (rows.count == 0) return;
  if (rows.play == Play::best) return roll_best(rows, options, results, watch);
  static_cast<void>(rows.attack(0));  // checks the common fields
  batch::for_each_chunk(rows.count, rows_per_task, options.threads, watch,
                        [&](std::uint64_t row, std::uint64_t end) {
                          ChunkRoller roller(rows, options);
                          while (row < end) row = roller.roll(row, end, results);
                        });
}

int most_wounds(const Rows& rows, int threads, batch::Watch& watch) {
  int overall = 0;
  std::mutex lock;
  batch::for_each_chunk(rows.count, chunk_rows, threads, watch, [&](std::uint64_t row, std::uint64_t end) {
    int wounds = 0;
    for (; row < end; ++row) wounds = most(wounds, pool_size(rows.attack(row)));
    const std::scoped_lock held(lock);
    overall = most(overall, wounds);
  });
  return overall;
}

void solve_rows(const Rows& rows, int threads, const SolvedResults& results, batch::Watch& watch) {
  require_between("threads", threads, 1, batch::max_threads);
  for_each_question(rows, threads, watch, [&](const Attack& attack, const Goal& goal, auto alike) {
    const Odds odds(attack, rows.edition, goal, watch);
    std::vector<double> pmf(results.pmf_width);
    std::array<double, figure_count> figures{};
    odds.for_each_result([&](const Results& counts, double chance) {
      if (counts[result::wounds] < pmf.size()) pmf[counts[result::wounds]] += chance;
      for (int i = 0; i < result::vehicle_damage; ++i) figures[i] += counts[i] * chance;
      const int outcome = counts[result::vehicle_damage];
      if (outcome != damage::none) figures[figure_count - (outcome == damage::destroyed ? 1 : 2)] += chance;
    });
    for (const std::uint64_t row : alike) {
      std::ranges::copy(pmf, results.wounds_pmf + row * results.pmf_width);
      std::ranges::copy(figures, results.figures + row * figure_count);
    }
  });
}

}  // namespace enfilade::legion

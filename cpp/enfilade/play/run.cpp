#include "enfilade/play/run.hpp"

#include <algorithm>
#include <memory>

#include "enfilade/batch/threads.hpp"
#include "enfilade/error.hpp"

namespace enfilade::play {
namespace {

bool has(const Run& run, Player player) { return std::ranges::count(run.players, player) > 0; }

// play(index, playout, scratch, threads) plays one game, and may use so many threads for its searches.
template <class Play>
void for_each_game(const Run& run, std::uint64_t games, int threads, batch::Watch& watch,
                   const Report& report, const Play& play) {
  if (has(run, Player::outside)) throw Error("players", "must both be the core's own");
  require_between("threads", threads, 1, batch::max_threads);
  const bool searching = has(run, Player::search);
  // With too few games to go round, the threads share each search.
  const bool shared = searching && games < static_cast<std::uint64_t>(threads);
  const std::uint64_t games_per_chunk = searching ? 1 : 4;
  batch::for_each_chunk(games, games_per_chunk, shared ? 1 : threads, watch, [&](auto begin, auto end) {
    Menu scratch;
    for (std::uint64_t row = begin; row < end; ++row) {
      Playout playout(run.seed, run.start + row);
      const Outcome outcome = play(run.start + row, playout, scratch, shared ? threads : 1);
      report(row, outcome, playout);
    }
  });
}

}  // namespace

void play_games(const Engine& engine, const Run& run, std::uint64_t games, int threads, batch::Watch& watch,
                const Report& report) {
  const std::shared_ptr<const Engine> borrowed(std::shared_ptr<void>(), &engine);
  for_each_game(run, games, threads, watch, report,
                [&](std::uint64_t index, Playout& playout, Menu& scratch, int helpers) {
                  if (!has(run, Player::search))
                    return engine.play(run.swapped(index), run.players, playout, scratch);
                  State state(borrowed, run.swapped(index));
                  advance(state, run.players, run.budgets, playout, scratch, helpers, watch);
                  return state.outcome();
                });
}

void play_games(const State& from, Actor viewer, const Run& run, std::uint64_t games, int threads,
                batch::Watch& watch, const Report& report) {
  for_each_game(run, games, threads, watch, report,
                [&](std::uint64_t /*index*/, Playout& playout, Menu& scratch, int helpers) {
                  State state = from;
                  if (viewer != Actor::nobody) state.redraw(viewer, playout.choices);
                  advance(state, run.players, run.budgets, playout, scratch, helpers, watch);
                  return state.outcome();
                });
}

}  // namespace enfilade::play

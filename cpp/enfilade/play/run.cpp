#include "enfilade/play/run.hpp"

#include <algorithm>

#include "enfilade/batch/threads.hpp"
#include "enfilade/error.hpp"

namespace enfilade::play {

void play_games(const Engine& engine, const Run& run, std::uint64_t games, int threads, batch::Watch& watch,
                const Report& report) {
  if (std::ranges::count(run.players, Player::outside) > 0) {
    throw Error("players", "must both be the core's own");
  }
  constexpr std::uint64_t games_per_chunk = 4;
  batch::for_each_chunk(games, games_per_chunk, threads, watch, [&](std::uint64_t begin, std::uint64_t end) {
    Menu scratch;
    for (std::uint64_t row = begin; row < end; ++row) {
      const std::uint64_t index = run.start + row;
      Playout playout(run.seed, index);
      const Outcome outcome = engine.play(run.swapped(index), run.players, playout, scratch);
      report(row, outcome, playout);
    }
  });
}

}  // namespace enfilade::play

// Many games between the core's own players.
#pragma once

#include <cstdint>
#include <functional>

#include "enfilade/batch/watch.hpp"
#include "enfilade/play/search.hpp"

namespace enfilade::play {

struct Run {
  std::uint64_t seed = 0;
  std::uint64_t start = 0;  // the index of the first game
  Players players = {Player::heuristic, Player::heuristic};
  bool swap = false;  // whether the sides exchange table edges in games of odd index
  Budgets budgets{};

  [[nodiscard]] bool swapped(std::uint64_t index) const { return swap && index % 2 == 1; }
};

// Called once for each game, from any thread, with the game's place among those played.
using Report = std::function<void(std::uint64_t row, const Outcome&, const Playout&)>;

void play_games(const Engine& engine, const Run& run, std::uint64_t games, int threads, batch::Watch& watch,
                const Report& report);
// Games that all begin at one position. If a side is the `viewer`, each game redraws what it cannot see.
void play_games(const State& from, Actor viewer, const Run& run, std::uint64_t games, int threads,
                batch::Watch& watch, const Report& report);

}  // namespace enfilade::play

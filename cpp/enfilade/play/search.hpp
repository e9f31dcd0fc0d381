// The search player, for any game: one ply of rivals, each played on by heuristic/2, under sequential
// halving. Its result depends on the seed and the budget, and neither on the threads nor on anything hidden.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "enfilade/batch/watch.hpp"
#include "enfilade/play/state.hpp"

namespace enfilade::play {

inline constexpr int max_budget = 1'000'000;

// Each side's rollouts for one decision, if the search plays it. 0 is the game's usual number.
using Budgets = std::array<int, 2>;

// What the rollouts made of one action, for the side that would take it.
struct Verdict {
  Action action;
  double win_chance = 0;  // a draw counts half
  double value = 0;
  int rollouts = 0;
};

// The actions that are worth weighing, the best first, with every rollout played to the end of its game.
// Throws unless a side is to act.
std::vector<Verdict> best_actions(const State& state, int budget, std::uint64_t seed, int threads,
                                  batch::Watch& watch);

// What the search plays here. It takes its seed from the playout's choices, and so uses up no dice.
Action search(const State& state, int budget, Playout& playout, int threads, batch::Watch& watch);

// State::advance, with the search playing too.
Actor advance(State& state, Players players, Budgets budgets, Playout& playout, Menu& scratch, int threads,
              batch::Watch& watch);

}  // namespace enfilade::play

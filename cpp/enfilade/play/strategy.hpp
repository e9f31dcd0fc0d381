// What a Game adds for the stronger built-in players: heuristic/2, and the search that stands on it.
#pragma once

#include <concepts>
#include <span>
#include <string_view>

#include "enfilade/dice/stream.hpp"
#include "enfilade/play/game.hpp"

namespace enfilade::play {

// A number that self-play has set. tools/tune.py sets it again.
struct Weight {
  std::string_view name;
  float value;
};

// Where a game has got to. `unit` is the one that is active, or that last was.
struct Clock {
  int round = 0;
  int activations = 0;
  int unit = 0;
};

// How the search spends its rollouts in one game.
struct SearchStyle {
  int budget = 48;     // rollouts for one decision, unless the user says otherwise
  int horizon = 0;     // the activations after which a rollout stops and is evaluated; 0 plays it out
  float trust = 0.3F;  // the lead in value that a rival needs over the heuristic's action, after one rollout
};

// The value of a game to the first side is 1/2 for a win, -1/2 for a loss, and its `margin` on top.
template <class G>
concept Strategic =
    Game<G> && requires(const G game, G tunable, typename G::State state, const typename G::State seen,
                        Menu menu, dice::Stream dice, std::span<float> numbers) {
      { game.heuristic_2(seen) } -> std::same_as<Action>;
      // The weights of heuristic/2, and a way to give one side others.
      { G::weights } -> std::convertible_to<std::span<const Weight>>;
      tunable.tune(0, numbers);
      // The legal actions that are worth a search, the most promising first. The first is heuristic/2's.
      game.rivals(seen, menu);
      // Draws again whatever the side cannot see.
      game.redraw(state, Actor::first, dice);
      { game.clock(seen) } -> std::same_as<Clock>;
      // How clearly the first side has won a game that is over. A rout is about 1/2.
      { game.margin(seen) } -> std::same_as<float>;
      // A number for each weight of the evaluation. Their weighted sum estimates the value of the game.
      { G::evaluation } -> std::convertible_to<std::span<const Weight>>;
      game.features(seen, numbers);
      { G::search_style } -> std::convertible_to<SearchStyle>;
    };

}  // namespace enfilade::play

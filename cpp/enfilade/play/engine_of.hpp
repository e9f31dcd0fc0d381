// Makes an Engine of a Game. Include this in the file that holds the game's steps, and they inline here.
#pragma once

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

#include "enfilade/play/engine.hpp"

namespace enfilade::play {

template <Game G>
class EngineOf final : public Engine {
  using Position = typename G::State;
  static_assert(alignof(Position) <= state_alignment);

 public:
  explicit EngineOf(G game)
      : Engine({G::action_kinds, G::event_kinds, game.unit_count(), game.observation_size(), G::state_version,
                G::heuristic_version, layout_of<Position, G>()}),
        game_(std::move(game)) {}

  void start(void* state, bool swapped, Log log) const override {
    ::new (state) Position(game_.start(swapped, log));
  }

  Actor actor(const void* state) const override { return game_.actor(at(state)); }

  void menu(const void* state, Menu& menu) const override {
    menu.size = 0;
    game_.menu(at(state), menu);
  }

  std::string_view refusal(const void* state, const Action& action) const override {
    return game_.refusal(at(state), action);
  }

  void apply(void* state, const Action& action, Log log) const override {
    game_.apply(at(state), action, log);
  }

  Outcome outcome(const void* state) const override { return game_.outcome(at(state)); }

  void observe(const void* state, Actor side, std::span<float> features) const override {
    std::fill(features.begin(), features.end(), 0.0F);
    game_.observe(at(state), side, features);
  }

  void clear(void* state) const override { ::new (state) Position{}; }

  std::string_view accept(void* state) const override {
    const std::string_view problem = game_.problem(at(state));
    if constexpr (requires { game_.restore(at(state)); }) {
      if (problem.empty()) game_.restore(at(state));
    }
    return problem;
  }

  Action choose(const void* state, Player player, Playout& playout, Menu& scratch) const override {
    return actor(state) == Actor::chance ? roll(at(state), playout)
                                         : pick(at(state), player, playout, scratch);
  }

  Actor advance(void* state, Players players, Playout& playout, Menu& scratch) const override {
    Position& position = at(state);
    while (true) {
      const Actor next = game_.actor(position);
      if (next == Actor::nobody) return next;
      if (next != Actor::chance && players[static_cast<int>(next)] == Player::outside) return next;
      const Action action = next == Actor::chance
                                ? roll(position, playout)
                                : pick(position, players[static_cast<int>(next)], playout, scratch);
      playout.note(action);
      game_.apply(position, action, Log{});
    }
  }

  Outcome play(bool swapped, Players players, Playout& playout, Menu& scratch) const override {
    Position position = game_.start(swapped, Log{});
    advance(&position, players, playout, scratch);
    return game_.outcome(position);
  }

 private:
  static Position& at(void* state) { return *static_cast<Position*>(state); }
  static const Position& at(const void* state) { return *static_cast<const Position*>(state); }

  Action roll(const Position& position, Playout& playout) const {
    return game_.chance_action(position, playout.dice.below(game_.chance_total(position)));
  }

  Action pick(const Position& position, Player player, Playout& playout, Menu& scratch) const {
    if (player == Player::heuristic) return game_.heuristic(position);
    menu(&position, scratch);
    return scratch.actions[playout.choices.below(scratch.size)];
  }

  G game_;
};

template <Game G>
std::shared_ptr<Engine> make_engine(G game) {
  return std::make_shared<EngineOf<G>>(std::move(game));
}

}  // namespace enfilade::play

// Makes an Engine of a Game. Include this in the file that holds the game's steps, and they inline here.
#pragma once

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

#include "enfilade/error.hpp"
#include "enfilade/play/engine.hpp"

namespace enfilade::play {

template <Game G>
class EngineOf final : public Engine {
  using Position = typename G::State;
  static_assert(alignof(Position) <= state_alignment);

 public:
  EngineOf(G game, SearchStyle style) : Engine(facts_of(game, style)), game_(std::move(game)) {}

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

  void describe(const void* state, Actor side, Features& features) const override {
    if constexpr (requires { game_.describe(at(state), side, features); }) {
      game_.describe(at(state), side, features);
    } else {
      throw Error("observation_version", "must be 1 for this game");
    }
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
      if (next != Actor::chance && is_outside(players[static_cast<int>(next)])) return next;
      const Action action = next == Actor::chance
                                ? roll(position, playout)
                                : pick(position, players[static_cast<int>(next)], playout, scratch);
      note(action, playout);
      game_.apply(position, action, Log{});
    }
  }

  Outcome play(bool swapped, Players players, Playout& playout, Menu& scratch) const override {
    Position position = game_.start(swapped, Log{});
    advance(&position, players, playout, scratch);
    return game_.outcome(position);
  }

  std::vector<int> holders([[maybe_unused]] const void* state) const override {
    if constexpr (requires { game_.holders(at(state)); }) {
      return game_.holders(at(state));
    } else {
      return {};
    }
  }

  void rivals(const void* state, Menu& menu) const override {
    menu.size = 0;
    if constexpr (Strategic<G>) {
      game_.rivals(at(state), menu);
    } else {
      menu.add(habit(at(state)));
    }
  }

  void redraw(void* state, Actor viewer, dice::Stream& dice) const override {
    if constexpr (Strategic<G>) game_.redraw(at(state), viewer, dice);
  }

  void features(const void* state, std::span<float> numbers) const override {
    std::ranges::fill(numbers, 0.0F);
    if constexpr (Strategic<G>) game_.features(at(state), numbers);
  }

  Ending rollout(void* state, std::uint64_t seed, int horizon) const override {
    Position& position = at(state);
    dice::Stream dice(seed, 0);
    [[maybe_unused]] int last = horizon;
    [[maybe_unused]] int keyed = -1;
    if constexpr (Strategic<G>) last += game_.clock(position).activations;
    for (Actor next = game_.actor(position); next != Actor::nobody; next = game_.actor(position)) {
      if constexpr (Strategic<G>) {
        const Clock clock = game_.clock(position);
        if (horizon > 0 && clock.activations > last) return {0.5F, evaluate(position)};
        // A unit's activation has dice of its own, so rivals share their luck even once their games have
        // parted.
        if (clock.activations != keyed) {
          keyed = clock.activations;
          dice = dice::Stream(seed, 1 + clock.round * max_units + clock.unit + 1);
        }
      }
      game_.apply(position,
                  next == Actor::chance
                      ? game_.chance_action(position, dice.below(game_.chance_total(position)))
                      : habit(position),
                  Log{});
    }
    const Actor winner = game_.outcome(position).winner;
    const float won = winner == Actor::nobody ? 0.5F : static_cast<float>(winner == Actor::first);
    if constexpr (Strategic<G>) return {won, won - 0.5F + game_.margin(position)};
    return {won, won - 0.5F};
  }

  std::shared_ptr<Engine> tuned(std::array<std::vector<float>, 2> weights, SearchStyle style) const override {
    G game = game_;
    for (int side = 0; side < 2; ++side) {
      if (weights[side].size() != facts.weights.size()) throw Error("weights", "must be one for each name");
      if constexpr (Strategic<G>) game.tune(side, weights[side]);
    }
    return std::make_shared<EngineOf>(std::move(game), style);
  }

 private:
  static Facts facts_of(const G& game, SearchStyle style) {
    Facts found{G::action_kinds,  G::event_kinds,       game.unit_count(),       game.observation_size(),
                G::state_version, G::heuristic_version, layout_of<Position, G>()};
    found.search = style;
    if constexpr (Strategic<G>) {
      found.weights = G::weights;
      found.evaluation = G::evaluation;
    }
    if constexpr (requires { G::waiver; }) found.waiver = G::waiver.kind;
    return found;
  }

  static bool is_outside(Player player) { return player == Player::outside || player == Player::search; }
  static Position& at(void* state) { return *static_cast<Position*>(state); }
  static const Position& at(const void* state) { return *static_cast<const Position*>(state); }

  Action roll(const Position& position, Playout& playout) const {
    return game_.chance_action(position, playout.dice.below(game_.chance_total(position)));
  }

  Action pick(const Position& position, Player player, Playout& playout, Menu& scratch) const {
    if (player == Player::heuristic_2) return habit(position);
    if (player == Player::heuristic_1) return game_.heuristic(position);
    menu(&position, scratch);
    if (scratch.actions[0].kind == facts.waiver) return scratch.actions[0];
    return scratch.actions[playout.choices.below(scratch.size)];
  }

  Action habit(const Position& position) const {
    if constexpr (Strategic<G>) return game_.heuristic_2(position);
    return game_.heuristic(position);
  }

  float evaluate(const Position& position) const {
    std::array<float, std::size(G::evaluation)> numbers{};
    game_.features(position, numbers);
    float value = 0;
    for (std::size_t i = 0; i < numbers.size(); ++i) value += G::evaluation[i].value * numbers[i];
    return value;
  }

  G game_;
};

template <Game G>
std::shared_ptr<Engine> make_engine(G game) {
  SearchStyle style;
  if constexpr (Strategic<G>) style = G::search_style;
  return std::make_shared<EngineOf<G>>(std::move(game), style);
}

}  // namespace enfilade::play

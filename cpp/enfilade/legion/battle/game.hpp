// Star Wars: Legion as a play::Game. docs/spec/legion-battle-rules.md defines every step.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "enfilade/legion/battle/appraisal.hpp"
#include "enfilade/legion/battle/kinds.hpp"
#include "enfilade/legion/battle/state.hpp"
#include "enfilade/legion/battle/weights.hpp"
#include "enfilade/play/engine.hpp"

namespace enfilade::legion::battle {

class Game {
 public:
  using State = battle::State;

  static constexpr int state_version = 2;
  static constexpr int heuristic_version = 2;
  static constexpr std::span<const play::Kind> action_kinds = battle::action_kinds;
  static constexpr std::span<const play::Kind> event_kinds = battle::event_kinds;
  static constexpr std::span<const play::Weight> weights = tuned_weights;
  static constexpr std::span<const play::Weight> evaluation = fitted_evaluation;
  static constexpr play::SearchStyle search_style{.budget = 81, .horizon = 12, .trust = 0.1F};

  // Throws an Error that names what is impossible about the plan.
  explicit Game(Plan plan);

  static void fields(auto& state, auto&& visit) { State::fields(state, visit); }

  [[nodiscard]] int unit_count() const { return battle_.unit_count(); }
  // Throws an Error if the places that the plan gives do not fit once the sides have swapped.
  [[nodiscard]] State start(bool swapped, play::Log log) const;
  [[nodiscard]] play::Actor actor(const State& state) const;
  void menu(const State& state, play::Menu& menu) const;
  [[nodiscard]] std::string_view refusal(const State& state, const Action& action) const;
  void apply(State& state, const Action& action, play::Log log) const;
  [[nodiscard]] std::uint32_t chance_total(const State& state) const;
  [[nodiscard]] Action chance_action(const State& state, std::uint32_t roll) const;
  [[nodiscard]] Action heuristic(const State& state) const;
  [[nodiscard]] play::Outcome outcome(const State& state) const;
  // The side that secures each of the mission's tokens, or absent.
  [[nodiscard]] std::vector<int> holders(const State& state) const;

  [[nodiscard]] Action heuristic_2(const State& state) const;
  void tune(int side, std::span<const float> numbers) { play::copy_from(numbers, weights_[side]); }
  void rivals(const State& state, play::Menu& menu) const;
  [[nodiscard]] static play::Clock clock(const State& state) {
    return {state.round, state.activations, state.activation.unit};
  }

  // evaluation.cpp
  [[nodiscard]] float margin(const State& state) const;
  void features(const State& state, std::span<float> numbers) const;
  void redraw(State& state, play::Actor viewer, dice::Stream& dice) const;

  // soundness.cpp
  [[nodiscard]] std::string_view problem(const State& state) const;
  void restore(State& state) const;

  // observation.cpp
  [[nodiscard]] int observation_size() const;
  void observe(const State& state, play::Actor viewer, std::span<float> features) const;
  // description.cpp
  void describe(const State& state, play::Actor viewer, play::Features& out) const;

 private:
  Battle battle_;
  Appraisal appraisal_;
  std::array<Weights, 2> weights_;
  std::array<State, 2> openings_;
  std::string unswappable_;  // why, if the sides cannot swap
};

std::shared_ptr<play::Engine> engine(Plan plan);

}  // namespace enfilade::legion::battle

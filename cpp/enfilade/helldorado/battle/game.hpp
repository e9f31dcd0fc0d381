// Hell Dorado as a play::Game. docs/spec/helldorado-battle-rules.md gives its rules.
#pragma once

#include <memory>
#include <span>
#include <utility>

#include "enfilade/helldorado/battle/battle.hpp"
#include "enfilade/helldorado/battle/forecast.hpp"
#include "enfilade/helldorado/battle/kinds.hpp"
#include "enfilade/helldorado/battle/weights.hpp"
#include "enfilade/play/engine.hpp"

namespace enfilade::helldorado {

class Game {
 public:
  using State = helldorado::State;

  static constexpr std::span<const play::Kind> action_kinds = all_actions;
  static constexpr std::span<const play::Kind> event_kinds = all_events;
  static constexpr int heuristic_version = 2;
  static constexpr int state_version = 1;
  static constexpr play::Action waiver = make(Act::line_up);
  static constexpr std::span<const play::Weight> weights = tuned_weights;
  static constexpr std::span<const play::Weight> evaluation = fitted_evaluation;
  static constexpr play::SearchStyle search_style{.budget = 100, .horizon = 10, .trust = 0.1F};

  explicit Game(Plan plan) : battle_(std::move(plan)), forecast_(battle_) {}

  [[nodiscard]] int unit_count() const { return battle_.size(); }
  [[nodiscard]] State start(bool swapped, play::Log log) const;
  [[nodiscard]] play::Actor actor(const State& state) const;
  void menu(const State& state, play::Menu& menu) const;
  [[nodiscard]] Refusal refusal(const State& state, const play::Action& action) const;
  void apply(State& state, const play::Action& action, play::Log log) const;
  [[nodiscard]] std::uint32_t chance_total(const State& state) const;
  [[nodiscard]] play::Action chance_action(const State& state, std::uint32_t roll) const;
  [[nodiscard]] play::Action heuristic(const State& state) const;
  [[nodiscard]] play::Outcome outcome(const State& state) const;

  [[nodiscard]] play::Action heuristic_2(const State& state) const;
  void tune(int side, std::span<const float> numbers) { play::copy_from(numbers, weights_[side]); }
  void rivals(const State& state, play::Menu& menu) const;
  static void redraw(State& /*state*/, play::Actor /*viewer*/, dice::Stream& /*dice*/) {
  }  // nothing is hidden
  [[nodiscard]] static play::Clock clock(const State& state) {
    return {state.round, state.activations, state.active};
  }

  // In evaluation.cpp.
  [[nodiscard]] float margin(const State& state) const;
  void features(const State& state, std::span<float> numbers) const;

  // In soundness.cpp.
  [[nodiscard]] std::string_view problem(const State& state) const;
  void restore(State& state) const;

  // In observation.cpp.
  [[nodiscard]] int observation_size() const;
  void observe(const State& state, play::Actor observer, std::span<float> features) const;
  // In description.cpp.
  void describe(const State& state, play::Actor viewer, play::Features& out) const;

  static void fields(auto& state, auto&& visit) {
    visit("phase", state.phase);
    visit("round", state.round);
    visit("side", state.side);
    visit("active", state.active);
    visit("opening", state.opening);
    visit("walked", state.walked);
    visit("activations", state.activations);
    visit("dominance", state.dominance);
    visit("zone", state.zone);
    visit("orders_given", state.orders_given);
    visit("companies", state.companies);
    visit("debt", state.debt);
    visit("fight", state.fight);
    visit("units", state.units);
  }

 private:
  Battle battle_;
  Forecast forecast_;
  std::array<Weights, 2> weights_;
};

std::shared_ptr<play::Engine> engine(Game game);

}  // namespace enfilade::helldorado

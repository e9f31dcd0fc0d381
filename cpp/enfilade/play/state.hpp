// A position in any game, with the checks that keep a caller from breaking it.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "enfilade/play/engine.hpp"

namespace enfilade::play {

class State {
 public:
  // The opening position.
  State(std::shared_ptr<const Engine> engine, bool swapped, Log log = {});
  // The position that `fill` writes into blank bytes, by the engine's layout. Throws if it has a problem.
  State(std::shared_ptr<const Engine> engine, const std::function<void(std::byte*)>& fill);

  [[nodiscard]] const Engine& engine() const { return *engine_; }
  [[nodiscard]] const std::byte* bytes() const { return reinterpret_cast<const std::byte*>(blocks_.data()); }

  [[nodiscard]] Actor actor() const { return engine_->actor(bytes()); }
  [[nodiscard]] Outcome outcome() const { return engine_->outcome(bytes()); }
  void menu(Menu& menu) const;
  void observe(Actor side, std::span<float> features) const { engine_->observe(bytes(), side, features); }

  // The rule that the action breaks; empty if it is legal.
  [[nodiscard]] std::string_view refusal(const Action& action) const;
  // Throws that rule, and changes nothing, if the action is illegal.
  void apply(const Action& action, Log log = {});
  // For an action from this position's own menu, which needs no check.
  void apply_offered(const Action& action) { engine_->apply(blocks_.data(), action, {}); }
  void restart(bool swapped) { engine_->start(blocks_.data(), swapped, {}); }

  // Equal for equal fields.
  [[nodiscard]] std::uint64_t hash() const;
  void redraw(Actor viewer, dice::Stream& dice) { engine_->redraw(blocks_.data(), viewer, dice); }
  Ending rollout(std::uint64_t seed, int horizon) { return engine_->rollout(blocks_.data(), seed, horizon); }

  [[nodiscard]] Action choose(Player player, Playout& playout) const;
  Actor advance(Players players, Playout& playout, Menu& scratch) {
    return engine_->advance(blocks_.data(), players, playout, scratch);
  }

 private:
  struct alignas(state_alignment) Block {
    std::array<std::byte, state_alignment> bytes;
  };

  explicit State(std::shared_ptr<const Engine> engine);

  std::shared_ptr<const Engine> engine_;
  std::vector<Block> blocks_;
};

}  // namespace enfilade::play

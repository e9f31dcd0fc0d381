// A player's ideas for one decision. Scoring an idea is cheap and proving it legal is dear, so ideas are all
// scored first, and then tried from the best down.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <optional>
#include <span>

#include "enfilade/play/game.hpp"

namespace enfilade::play {

class Shortlist {
 public:
  // Once the list is full, a better idea takes the place of the worst.
  void add(const Action& idea, float score) {
    if (size_ < capacity) {
      entries_[size_++] = {std::bit_cast<Numbers>(idea), score};
    } else if (Entry& worst = *std::ranges::min_element(entries_, {}, &Entry::score); score > worst.score) {
      worst = {std::bit_cast<Numbers>(idea), score};
    }
  }

  // Takes ideas off the list until `realise` makes a legal action of one. Of equals, the first added wins.
  // Those that score less than `least` are left.
  std::optional<Action> take(const auto& realise, float least = -std::numeric_limits<float>::infinity()) {
    while (size_ > 0) {
      const auto left = std::span(entries_).first(size_);
      const auto best = std::ranges::max_element(left, {}, &Entry::score);
      if (best->score < least) break;
      const auto idea = std::bit_cast<Action>(best->idea);
      taken_score_ = best->score;
      std::shift_left(best, left.end(), 1);
      --size_;
      if (const std::optional<Action> action = realise(idea)) return action;
    }
    return std::nullopt;
  }

  // Adds the legal actions that are left to a menu, the best first, if `wanted(action, score)`.
  void take_all(const auto& realise, Menu& menu, const auto& wanted) {
    while (const std::optional<Action> action = take(realise)) {
      const auto listed = std::span(menu.actions).first(menu.size);
      if (menu.size < max_menu && std::ranges::find(listed, *action) == listed.end() &&
          wanted(*action, taken_score_))
        menu.add(*action);
    }
  }

  void clear() { size_ = 0; }
  [[nodiscard]] float taken_score() const { return taken_score_; }

 private:
  static constexpr int capacity = 64;

  // Plain numbers, so that a new list has nothing to clear.
  using Numbers = std::array<std::int32_t, sizeof(Action) / sizeof(std::int32_t)>;
  struct Entry {
    Numbers idea;
    float score;
  };

  std::array<Entry, capacity> entries_;
  int size_ = 0;
  float taken_score_ = 0;
};

}  // namespace enfilade::play

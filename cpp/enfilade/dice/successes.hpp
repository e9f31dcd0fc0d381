// The commonest pool, small enough to live in a game state: like dice that succeed or fail, with capped
// rerolls of each. pool.hpp has the general case.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace enfilade::dice {

// Failures are rerolled first, and then successes. Both budgets are used in full.
struct SuccessPool {
  std::uint8_t dice = 0;
  std::uint8_t failure_budget = 0;
  std::uint8_t success_budget = 0;
  bool twice = false;  // whether a rerolled failure can be rerolled again as a success

  [[nodiscard]] constexpr int failures_lifted(int first) const {
    return std::min<int>(failure_budget, dice - first);
  }
  [[nodiscard]] constexpr int successes_lifted(int first, int gained) const {
    return std::min<int>(success_budget, twice ? first + gained : first);
  }

  static void fields(auto& pool, auto&& visit) {
    visit("dice", pool.dice);
    visit("failure_budget", pool.failure_budget);
    visit("success_budget", pool.success_budget);
    visit("twice", pool.twice);
  }
};

// The chance of each number of successes, from a pool of at most MaxDice.
template <int MaxDice>
constexpr std::array<double, MaxDice + 1> success_chances(SuccessPool pool, double success) {
  std::array<std::array<double, MaxDice + 1>, MaxDice + 1> of{{{1}}};  // of[dice][successes]
  for (int dice = 1; dice <= pool.dice; ++dice) {
    for (int count = 0; count < dice; ++count) {
      of[dice][count] += of[dice - 1][count] * (1 - success);
      of[dice][count + 1] += of[dice - 1][count] * success;
    }
  }
  std::array<double, MaxDice + 1> chances{};
  for (int first = 0; first <= pool.dice; ++first) {
    const int failures = pool.failures_lifted(first);
    for (int gained = 0; gained <= failures; ++gained) {
      const int lifted = pool.successes_lifted(first, gained);
      const double so_far = of[pool.dice][first] * of[failures][gained];
      for (int kept = 0; kept <= lifted; ++kept) {
        chances[first + gained - lifted + kept] += so_far * of[lifted][kept];
      }
    }
  }
  return chances;
}

// A pool as it is thrown, one die at a time.
struct SuccessRoll {
  enum class Stage : std::uint8_t { first, failures, successes, done };

  SuccessPool pool;
  std::uint8_t thrown = 0;
  std::uint8_t first = 0;
  std::uint8_t gained = 0;
  std::uint8_t lost = 0;

  [[nodiscard]] constexpr Stage stage() const {
    if (thrown < pool.dice) return Stage::first;
    const int after_failures = pool.dice + pool.failures_lifted(first);
    if (thrown < after_failures) return Stage::failures;
    return thrown < after_failures + pool.successes_lifted(first, gained) ? Stage::successes : Stage::done;
  }
  [[nodiscard]] constexpr bool done() const { return stage() == Stage::done; }
  [[nodiscard]] constexpr int successes() const { return first + gained - lost; }

  constexpr void add(bool success) {
    const Stage now = stage();
    first += now == Stage::first && success;
    gained += now == Stage::failures && success;
    lost += now == Stage::successes && !success;
    ++thrown;
  }

  // Whether some run of dice leads here.
  [[nodiscard]] constexpr bool possible() const {
    if (first > std::min(thrown, pool.dice)) return false;
    const int rerolled = std::max(0, thrown - pool.dice);
    const int failures = std::min(rerolled, pool.failures_lifted(first));
    const int again = rerolled - failures;
    return gained <= failures && lost <= again && again <= pool.successes_lifted(first, gained);
  }

  static void fields(auto& roll, auto&& visit) {
    visit("pool", roll.pool);
    visit("thrown", roll.thrown);
    visit("first", roll.first);
    visit("gained", roll.gained);
    visit("lost", roll.lost);
  }
};

}  // namespace enfilade::dice

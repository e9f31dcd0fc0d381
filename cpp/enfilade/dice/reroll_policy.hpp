// What a player does with reroll tokens, spent one at a time with each result seen first: a choice for
// every roll of the pool and every count of tokens spent, and the exact odds that follow.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "enfilade/batch/watch.hpp"
#include "enfilade/dice/best_lift.hpp"
#include "enfilade/dice/value.hpp"

namespace enfilade::dice {

struct Token {
  int uses = 0;
  int dice = 0;  // the most that one use rerolls
  bool all_or_nothing = false;
  bool first_may_lift_none = false;
};

// Ties go to keeping the roll, then to the first token.
using Tokens = std::array<Token, 2>;
using Spent = std::array<int, 2>;

struct TokenUse {
  int token = -1;  // -1 keeps the roll
  Showing lifted{};
};

class RerollPolicy {
 public:
  using KeptValue = std::function<Value(const Spread& total, const Spent&)>;
  using Habit = std::function<TokenUse(const Showing&, const Spent&)>;
  using EndVisit = std::function<void(const Spread& total, const Spent&, double chance)>;

  struct Option {
    TokenUse use;
    Value value;
  };

  // The most memory that a policy takes while it is being found.
  static double bytes(int faces, const Groups& groups, const Tokens& tokens, bool by_chance);

  RerollPolicy(int faces, const Groups& groups, const Tokens& tokens);

  // Call one of these two first.
  void maximise(const KeptValue& kept_value, bool by_chance, batch::Watch& watch);
  void follow(const Habit& habit, batch::Watch& watch);

  // The chance of each way to finish. It leaves out any play in which a die ever showed one of the best
  // `faces_avoided` faces.
  void for_each_end(const EndVisit& visit, int faces_avoided, batch::Watch& watch) const;

  [[nodiscard]] TokenUse use(const Showing& showing, const Spent& spent) const;
  // Every reroll on offer, in the order of ties, and its value under best play from there.
  [[nodiscard]] std::vector<Option> options(const Showing& showing, const Spent& spent) const;
  // The memory that the policy holds on to.
  [[nodiscard]] double bytes_held() const;

 private:
  class Totals;

  [[nodiscard]] std::size_t stage(const Spent& spent) const;
  [[nodiscard]] std::size_t stages() const;
  [[nodiscard]] Values values(const Spent& spent) const;
  [[nodiscard]] std::uint32_t* choices(const Spent& spent) const;
  void offer(int token, const Spent& spent, BestLift& best);
  void throw_lifted(int token, const Spent& spent, const double* reach, double* lifted, double* next) const;

  Tokens tokens_;
  Lattice lattice_;
  bool by_chance_ = false;
  std::unique_ptr<double[]> values_;
  std::unique_ptr<std::uint32_t[]> choices_;
};

}  // namespace enfilade::dice

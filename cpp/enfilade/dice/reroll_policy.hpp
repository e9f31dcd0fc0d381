// What a player does with reroll tokens, spent one at a time with each result seen first: a choice for
// every roll of the pool and every count of tokens spent, and the exact odds that follow.
//
// Play ends when a roll is kept. An end is the roll's total of each face, numbered as Spreads numbers it.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "enfilade/batch/watch.hpp"
#include "enfilade/batch/workspace.hpp"
#include "enfilade/dice/face_order.hpp"
#include "enfilade/dice/sweeps.hpp"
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

// How the solver goes about its work. Neither member changes an answer, and tests vary them to show it.
struct Method {
  batch::Path path = batch::fastest_path();
  bool shortcuts = true;  // those of face_order.hpp and habit.hpp
};

class RerollPolicy {
 public:
  // Fills in the value of each end, or returns false if those of its last call still hold.
  using EndValues = std::function<bool(const Spent&, std::span<Value>)>;
  using EndChances = std::function<void(const Spent&, std::span<const double>)>;
  // It may depend on which tokens have uses left, but not on how many.
  using Habit = std::function<TokenUse(const Showing&, const Spent&)>;

  struct Option {
    TokenUse use;
    Value value;
  };

  // It takes next to no memory until it is given a way to play.
  RerollPolicy(int faces, const Groups& groups, const Tokens& tokens, const Method& method);

  // The most memory that it will take, and what it holds on to.
  [[nodiscard]] double bytes(bool by_chance) const;
  [[nodiscard]] double bytes_held() const;

  // Call one of these two next. The first gives the value of the throw.
  Value maximise(const EndValues& end_values, bool by_chance, batch::Watch& watch);
  void follow(const Habit& habit, batch::Watch& watch);
  // The same, with `ends` ends of the caller's own numbering.
  void follow(const Habit& habit, std::uint32_t ends,
              const std::function<std::uint32_t(const Showing&)>& end_of, batch::Watch& watch);

  // The chances of the ends, for each count of tokens spent. It leaves out any play in which a die ever
  // showed one of the best `faces_avoided` faces.
  void for_each_end(const EndChances& visit, int faces_avoided, batch::Watch& watch) const;

  [[nodiscard]] TokenUse use(const Showing& showing, const Spent& spent) const;
  // Every first reroll on offer, in the order of ties, and its value under best play from there.
  [[nodiscard]] std::vector<Option> options(const Showing& showing) const;

  [[nodiscard]] const Spreads& spreads() const { return lattice_.spreads(); }
  // Each count of tokens spent has a number, which only grows as they are spent.
  [[nodiscard]] std::size_t stage(const Spent& spent) const;
  [[nodiscard]] std::size_t stages() const;
  // What maximise() found that it could rely on.
  [[nodiscard]] const FaceBits& face_order() const { return face_order_; }

 private:
  [[nodiscard]] Spent spent_at(std::size_t stage) const;
  [[nodiscard]] std::size_t live_stages() const;
  [[nodiscard]] Values values(const Spent& spent) const;
  [[nodiscard]] std::uint32_t* choices(std::size_t stage) const;
  [[nodiscard]] std::size_t backward_room(bool by_chance) const;
  [[nodiscard]] std::size_t forward_room() const;
  void allocate(int value_halves);
  void value_rolls(std::span<const Value> by_end, const Values& by_roll) const;
  void offer_whole_reroll(int token, const Values& after, const RollChoices& held,
                          const RollChoices& chosen) const;
  void ask(const Habit& habit, batch::Watch& watch);
  void drop_rolls_showing(int faces, double* chances) const;

  Tokens tokens_;
  Lattice lattice_;
  bool shortcuts_;
  int value_halves_ = 0;
  std::uint32_t ends_;
  FaceBits face_order_{};
  batch::Block memory_;  // the values of the live stages, then the choices of all
};

}  // namespace enfilade::dice

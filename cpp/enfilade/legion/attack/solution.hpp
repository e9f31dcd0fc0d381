// The exact solver: every position that one attack can reach, its value, and what is played there.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "enfilade/batch/watch.hpp"
#include "enfilade/legion/attack/merging.hpp"
#include "enfilade/legion/attack/positions.hpp"

namespace enfilade::legion {

enum class Play : std::uint8_t { best, quick };

// What the attacker wants and the defender resists.
struct Goal {
  Play play = Play::best;
  // If not 0, the chance of this many wounds comes before their mean.
  int at_least = 0;
  // If set, the value of each way that the attack can end, in place of its wounds.
  std::function<dice::Value(const Setup<Count>&, const Tally<Count>&)> value_of_end = nullptr;
  // In bytes. A question that needs more is refused.
  double memory_limit = 900e6;
};

constexpr dice::Value value_of_wounds(int wounds, int at_least) {
  return {at_least > 0 && wounds >= at_least ? 1.0 : 0.0, static_cast<double>(wounds)};
}

// It also plays: rolling an attack with it as the Player follows the choices that it found.
class Solution : public Player {
 public:
  // Solves under one preparation. solve() chooses the preparation too.
  Solution(const Attack& attack, const Edition& edition, const Preparation<Count>& preparation, Goal goal,
           batch::Watch& watch);

  [[nodiscard]] const Setup<Count>& setup() const { return setup_; }
  [[nodiscard]] dice::Value value() const { return nodes_[root_].value; }

  // Calls visit(tally, chance) for each end, and returns the mean number of dice that each step removes.
  std::array<double, step_count> for_each_end(
      const std::function<void(const Tally<Count>&, double)>& visit) const;

  struct Option {
    Lift lift;
    dice::Value value;
  };
  // Keeping the attack roll, and then every way to reroll it, in the order that settles ties.
  [[nodiscard]] std::vector<Option> options(const Roll<Count>& roll, batch::Watch& watch);

  [[nodiscard]] Preparation<Count> plan(const Attack& /*attack*/, const Edition& /*edition*/) const override {
    return preparation_;
  }
  [[nodiscard]] Choice<Count> choose(Step step, const Setup<Count>& s, const Tally<Count>& t) const override;
  [[nodiscard]] Lift lift(Step step, const Setup<Count>& s, const Tally<Count>& t,
                          const Roll<Count>& roll) const override;

 private:
  struct Edge {
    std::uint32_t to;
    double chance;
  };
  // A node's edges run from where the previous node's end. A choice keeps only the edge that is played.
  struct Node {
    dice::Value value;
    std::uint32_t edges_end;
    Choice<Count> choice;
  };

  [[nodiscard]] Position position(Step step, const Tally<Count>& t) const;
  std::uint32_t visit(Step step, const Tally<Count>& t);
  std::uint32_t visit_after_throw(Step step, Tally<Count> t, const Faces<Count>& faces);
  Choice<Count> decide(Step step, const Tally<Count>& t);
  void throw_once(Step step, const Tally<Count>& t);
  std::unique_ptr<dice::RerollPolicy> throw_and_reroll(Step step, const Tally<Count>& t,
                                                       const dice::Tokens& tokens);
  void reserve(double bytes) const;

  Preparation<Count> preparation_;
  Setup<Count> setup_;
  Goal goal_;
  batch::Watch* watch_;
  std::array<Step, step_count> next_{};

  // Numbered alike, and each after every position that it leads to.
  Positions positions_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<Edge> open_edges_;  // of the nodes still being visited
  std::map<std::uint32_t, std::unique_ptr<dice::RerollPolicy>> policies_;
  double policy_bytes_ = 0;
  std::uint32_t root_ = 0;
};

// The attack must be checked. If `pool` is given, only preparations that form those dice count.
std::unique_ptr<Solution> solve(const Attack& attack, const Edition& edition, const Goal& goal,
                                batch::Watch& watch, const Hand<Count>* pool = nullptr);

}  // namespace enfilade::legion

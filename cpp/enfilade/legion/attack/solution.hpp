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
  dice::Method method{};
  // Whether the solution will be asked for its odds alone, and never to play.
  bool only_odds = false;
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
  // The memory that it holds.
  [[nodiscard]] double bytes() const;

  // Calls visit(tally, chance) for each end, and returns the mean number of dice that each step removes.
  // This is the forward pass, which value() and play do without. It runs under the constructor's watch.
  std::array<double, step_count> for_each_end(
      const std::function<void(const Tally<Count>&, double)>& visit) const;

  // The pairs of attack faces, as places in Faces, of which the rerolls took the first to be as good as the
  // second.
  [[nodiscard]] std::vector<std::pair<int, int>> face_order() const;

  // Whether the fast solver took the attack roll.
  [[nodiscard]] bool solved_worst_first() const { return solved_worst_first_; }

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
  // Three steps have no nodes: converting, since no two throws meet there, and Pierce and comparing, which
  // offer no choice. So a step is played on to the next node, through two of those at most.
  struct Arrival {
    std::uint32_t node = Positions::absent;
    // The dice that each of the steps removes, as signed bytes. A word, since the CPU stalls on reading
    // whole what it has just written byte by byte.
    std::uint32_t removals = 0;

    [[nodiscard]] int removed(int turn) const { return static_cast<std::int8_t>(removals >> 8 * turn); }
  };
  struct Edge {
    Arrival to;
    double chance;
  };
  struct Decision {
    Choice<Count> choice;
    Arrival to;
  };
  // Where in `throw_chances_` a throw's begin. Many positions throw the same dice.
  struct Throw {
    MergedFaces faces;
    Hand<Count> hand;
    bool defense;
    std::uint32_t start;
  };
  // A node's edges run from where the previous node's end. A choice keeps only the edge that is played.
  struct Node {
    dice::Value value;
    std::uint32_t edges_end;
    Choice<Count> choice;
  };

  // A throw with tokens to reroll it.
  struct Rerolls {
    dice::RerollPolicy policy;
    // For each stage of the policy, where its ends start in `ends`. Stages
    // share them where the tokens spent no longer matter.
    std::vector<std::size_t> starts{};
    std::vector<Arrival> ends{};
  };

  [[nodiscard]] Step next(Step step) const { return next_[static_cast<int>(step)]; }
  [[nodiscard]] Position::Words position(Step step, const Tally<Count>& t) const;
  [[nodiscard]] const dice::Value& value_of(Arrival arrival) const { return nodes_[arrival.node].value; }
  std::uint32_t add_node(const Position::Words& words);
  void open_edge(Arrival to, double chance);
  Arrival play_on(Step played, int standing_before, Position& position);
  Arrival after_throw(Step step, const Tally<Count>& t, const Faces<Count>& faces);
  Arrival after_converting(const Tally<Count>& t, const Faces<Count>& faces);
  Arrival after_cover(const Tally<Count>& t, const Faces<Count>& faces);
  std::uint32_t node_after(Step played, Tally<Count> t);
  Decision decide(Step step, const Tally<Count>& t);
  [[nodiscard]] Choice<Count> best_conversion(const Tally<Count>& t) const;
  std::uint32_t chances_of(Step step, const MergedFaces& faces, const Hand<Count>& hand);
  void throw_once(Step step, const Tally<Count>& t);
  dice::Value reroll_best(Step step, const Tally<Count>& t, const MergedFaces& faces, Rerolls& rerolls);
  bool reroll_worst_first(Step step, const Tally<Count>& t, const MergedFaces& faces,
                          const dice::Groups& groups, const dice::Tokens& tokens);
  void reroll_by_habit(Step step, const Tally<Count>& t, const dice::Tokens& tokens);
  void add_ends(Step step, const Tally<Count>& t, const MergedFaces& faces, const dice::RerollPolicy& policy);
  void reserve(double more) const;

  Preparation<Count> preparation_;
  Setup<Count> setup_;
  Goal goal_;
  Essentials essentials_;
  batch::Watch* watch_;
  std::array<Step, step_count> next_{};

  // Numbered alike, and each after every position that it leads to.
  Positions positions_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<Edge> open_edges_;                               // of the nodes still being visited
  std::map<std::uint32_t, std::unique_ptr<Rerolls>> rerolls_;  // at best play, by node
  NodesByResults converted_;
  NodesByResults covered_;
  std::vector<Throw> throws_;
  std::vector<double> throw_chances_;
  double policy_bytes_ = 0;
  std::uint32_t root_ = 0;
  bool solved_worst_first_ = false;
};

// The attack must be checked. If `pool` is given, only preparations that form those dice count.
std::unique_ptr<Solution> solve(const Attack& attack, const Edition& edition, const Goal& goal,
                                batch::Watch& watch, const Hand<Count>* pool = nullptr);

}  // namespace enfilade::legion

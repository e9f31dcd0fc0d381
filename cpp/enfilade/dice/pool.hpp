// Any dice, any reroll steps and a damage table, exact or rolled. docs/spec/dice.md defines the choices.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "enfilade/batch/watch.hpp"
#include "enfilade/dice/stream.hpp"

namespace enfilade::dice {

inline constexpr int max_pool_dice = 200;
inline constexpr int max_die_kinds = 20;
inline constexpr int max_faces = 100;
inline constexpr int max_reroll_steps = 8;
inline constexpr int max_times = 20;
inline constexpr int max_score = 1000;
inline constexpr int max_solver_steps = 5'000'000;
inline constexpr std::size_t max_positions = 400'000;

struct Face {
  int score = 0;
  unsigned steps = 0;  // a bit for each reroll step that may lift it

  friend bool operator==(Face, Face) = default;
};

struct Dice {
  int count = 0;
  std::vector<Face> faces;
};

struct Reroll {
  std::optional<int> budget;  // for the whole pool
  int times = 1;              // for each die, counting earlier steps
  bool forced = false;
};

struct Choices {
  bool best = true;
  std::optional<int> at_least;
};

// A pool, its table and how its chosen rerolls are played.
class Pool {
 public:
  // Refuses anything beyond the limits. At best play it solves every choice here.
  Pool(const std::vector<Dice>& dice, std::vector<Reroll> rerolls, std::vector<int> table, Choices choices,
       batch::Watch& watch);

  // The chance of each amount of damage.
  [[nodiscard]] std::vector<double> odds(batch::Watch& watch) const;
  [[nodiscard]] int roll(Stream stream) const;

 private:
  // The faces of one kind of die that nothing in this question tells apart.
  struct Outcome {
    Face face;
    int kind = 0;
    double chance = 0;
  };
  struct Kind {
    int count = 0;
    int first_outcome = 0;
    int end_outcome = 0;
    double mean_score = 0;
    std::vector<int> outcome_of_face;
  };
  // A die is its rerolls so far and its outcome, packed so that ascending order is the docs' ranking.
  using Die = char16_t;
  // Dice that no step can lift again are only a score, which merges most positions.
  struct Position {
    int step = 0;
    int spent = 0;
    int banked = 0;
    std::u16string live;

    [[nodiscard]] bool finished() const { return live.empty(); }
    friend bool operator==(const Position&, const Position&) = default;
  };
  struct Hash {
    std::size_t operator()(const Position& position) const;
  };
  struct Value {
    double chance = 0;
    double mean = 0;
  };
  struct Solved {
    Value value;
    int choice = 0;
  };
  using Spread = std::unordered_map<Position, double, Hash>;
  class Work;
  static constexpr int stop = -1;

  [[nodiscard]] bool may_lift(const Position& position, int index) const;
  [[nodiscard]] const Kind& kind_of(Die die) const;
  [[nodiscard]] int habit(const Position& position) const;
  [[nodiscard]] int choose(const Position& position) const;
  void place(Position& position, int outcome, int rerolled) const;
  void replace(Position& position, int index, int outcome) const;
  void end_step(Position& position) const;
  [[nodiscard]] Spread first_throw(Work& work) const;
  Value solve(const Position& position, Work& work);
  Value value_after(const Position& position, int choice, Work& work);

  std::vector<Outcome> outcomes_;
  std::vector<Kind> kinds_;
  std::vector<Reroll> rerolls_;
  std::vector<int> table_;
  Choices choices_;
  std::unordered_map<Position, Solved, Hash> solved_;
};

// Fills `draws` with indices into `weights`. Draw i comes from the stream (seed, i).
void sample(std::span<const double> weights, std::uint64_t seed, std::span<std::int64_t> draws,
            batch::Watch& watch);

}  // namespace enfilade::dice

// The players' choices before the dice are thrown, and which of them are best.
#pragma once

#include <span>
#include <vector>

#include "enfilade/legion/pool/options.hpp"

namespace enfilade::legion::named {

// Means that differ by less than this are equal, and the earlier choice stands.
inline constexpr double tie = 1e-12;

// A tree of choices is a list of these, each before its options. One with no options is an end.
struct Fork {
  bool attackers = true;
  int options = 0;
};

// Walks through every way to choose. Play from the start, asking `choose`, for as long as `turn_back` says.
class Choices {
 public:
  int choose(Side side, int options);
  // Marks an end, and says whether another way is left to play.
  bool turn_back();
  // Whether the way that is being played has had a choice.
  [[nodiscard]] bool any() const { return !path_.empty(); }

  // The trees of all walks so far.
  std::vector<Fork> forks;

 private:
  struct Turn {
    int options;
    int taken;
  };

  std::vector<Turn> path_;
  std::size_t depth_ = 0;
  int ends_ = 1;
};

// The end that is reached if the attacker plays for the most wounds on average, and the defender for the
// fewest.
int best_end(std::span<const Fork> tree, std::span<const double> means);

}  // namespace enfilade::legion::named

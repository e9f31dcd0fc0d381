// The fast solver for rerolls: the odds of a throw at best play, without the table of choices that
// reroll_policy.hpp keeps. It takes one kind of token, and declines whatever it cannot answer exactly.
//
// If turning a die up never lowers the value of a kept roll, each kind of dice is lifted worst first, and a
// choice is only a count for each kind. So it is made a die at a time, for all rolls at once:
//
//   backward  A sheet holds a value for each roll. A smaller sheet gets the mean value with one die lifted,
//             and is improved in the same way. Each roll then takes that if it is better, and notes a bit.
//   forward   A sheet holds a chance for each roll. Those whose bit is set move down to the smaller sheet,
//             go on in the same way, and come back with the die thrown.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "enfilade/dice/reroll_policy.hpp"

namespace enfilade::dice {

// A kept roll. Two with the same `outcome` lead to the very same results.
struct Kept {
  double value;
  std::uint64_t outcome;
};

// False for what it cannot do, and for small questions, which RerollPolicy answers as quickly.
bool suits_worst_first(int faces, const Groups& groups, const Token& token);

// The most memory that it will take.
double worst_first_bytes(int faces, const Groups& groups, const Token& token, batch::Path path);

// The chance of each of `kept`, which has the ends as RerollPolicy numbers them: for each count of tokens
// spent, or just once if spending counts for nothing.
std::optional<std::vector<double>> worst_first_odds(int faces, const Groups& groups, const Token& token,
                                                    std::span<const Kept> kept, batch::Path path,
                                                    batch::Watch& watch);

}  // namespace enfilade::dice

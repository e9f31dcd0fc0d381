// The best attack of each of some units on each of some others. The caller solves `attacks` in one batch.
#pragma once

#include "enfilade/batch/watch.hpp"
#include "enfilade/legion/pool/account.hpp"

namespace enfilade::legion::named {

class Matchups {
 public:
  using Lineup = std::span<const FieldedUnit* const>;

  // One pair's best attack. Both numbers are -1 if the attacker has no weapon to use.
  struct Cell {
    int attack = -1;  // in `attacks`
    int salvo = -1;   // in `salvos`
  };

  Matchups(Lineup attackers, Lineup defenders, const FieldedUnit* guardian, const Options& options,
           batch::Watch& watch);

  std::vector<Attack> attacks;            // every different attack that is weighed, checked
  std::vector<std::string> salvos;        // "4 x E-11 Blaster Rifle; 1 x DLT-19 Blaster Rifle"
  std::vector<int> bands;                 // of each attacker
  BySide<std::vector<Account>> accounts;  // of each unit

  // A cell for each pair, row after row, given the mean wounds of each of `attacks`.
  [[nodiscard]] std::vector<Cell> best(std::span<const double> means) const;

 private:
  // Each pair's tree of choices follows the last one's, and so do its ends.
  std::vector<Fork> forks_;
  std::vector<Cell> ends_;
  std::vector<std::pair<std::size_t, std::size_t>> starts_;
};

}  // namespace enfilade::legion::named

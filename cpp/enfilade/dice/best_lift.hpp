// For every roll of a pool at once, the best dice to reroll with one token.
//
// Trying each choice against each outcome would multiply rolls by choices by outcomes. Instead, values go
// down the lattice by lifting one die at a time, and the best of them come back up the same way.
#pragma once

#include <memory>

#include "enfilade/batch/watch.hpp"
#include "enfilade/dice/lattice.hpp"

namespace enfilade::dice {

// Values for each place of a layer, as one array for each half. `chance` is null where only means count.
struct Values {
  double* chance = nullptr;
  double* mean = nullptr;
};

class BestLift {
 public:
  static double bytes(double rolls, double places, int most_lifted, bool by_chance);

  BestLift(const Lattice& lattice, int most_lifted, bool by_chance, batch::Watch& watch);

  // `after` is the value of each roll once the token is spent.
  void find(const Values& after, int most_lifted, bool may_lift_none);

  // For each roll: the best lift's value, and the place of the dice that it leaves lying.
  [[nodiscard]] const Values& values() const { return root_.values; }
  [[nodiscard]] std::uint32_t place(std::uint32_t roll) const {
    return static_cast<std::uint32_t>(root_.places[roll]);
  }

 private:
  struct Sheet {
    Values values;
    double* places = nullptr;  // as wide as the values, so that the two vectorise together
  };

  Sheet take_sheet(std::uint32_t size);
  void descend(const Lattice::Layer& layer, const Sheet& sheet, int kind, int room);
  void number_places(const Lattice::Layer& layer, const Sheet& sheet) const;
  void keep_better(const Lattice::Layer& layer, const Sheet& sheet, const Sheet& parent) const;

  const Lattice& lattice_;
  batch::Watch& watch_;
  bool by_chance_;
  bool may_lift_none_ = false;
  std::unique_ptr<double[]> stack_;
  double* top_ = nullptr;
  Sheet root_;
};

}  // namespace enfilade::dice

// The passes over a lattice that one reroll token needs, each for every roll of the pool at once.
//
// Trying each choice against each outcome would multiply rolls by choices by outcomes. Instead, values go
// down the lattice by lifting one die at a time, and the best of them come back up the same way. Chances
// then go up it by throwing one die at a time. vector_sweeps.hpp has the code.
#pragma once

#include <cstdint>
#include <span>

#include "enfilade/batch/paths.hpp"
#include "enfilade/batch/watch.hpp"
#include "enfilade/dice/lattice.hpp"

namespace enfilade::dice {

// A value for each roll, as one array for each half. `chance` is null where only means count.
struct Values {
  double* mean = nullptr;
  double* chance = nullptr;
};

// A choice for each roll, and its value.
struct RollChoices {
  Values values;
  std::uint32_t* codes;
};

// Lifting one die, as the numbers of the spreads with it and without it.
struct Move {
  std::uint32_t with;
  std::uint32_t without;
};

// One token, offered to every roll.
struct Offer {
  Values after;  // once the token is spent
  int most_lifted;
  bool may_lift_none;
  std::span<const Move> moves;  // the lifts worth trying, in order of `without`
  // What each roll would do without this token, and what it does with it on offer; they may be the same
  // arrays. A lift is chosen if it beats what is held, and is recorded as `tag` plus the address of the dice
  // left lying.
  RollChoices held;
  RollChoices chosen;
  std::uint32_t tag;
};

// Every array starts on a whole vector, and `room` has room_for() doubles.
class Sweeps {
 public:
  static std::size_t room_for_offer(const Lattice& lattice, bool by_chance) {
    return (lattice.sheet_places() + lattice.floors()[0].tile_vectors * lattice.width()) *
           (by_chance ? 3 : 2);
  }
  static std::size_t room_for_sheets(const Lattice& lattice) {
    return lattice.sheet_places() - lattice.rolls();
  }

  virtual void offer(const Lattice& lattice, const Offer& offer, double* room, batch::Watch& watch) const = 0;
  // From the value of each roll, the mean value at each address once its lifted dice are thrown.
  virtual void expect(const Lattice& lattice, const double* values, double* by_address,
                      double* room) const = 0;
  // The reverse, for chances: throws the lifted dice, and adds to the chance of each roll. It leaves
  // `by_address` all 0.
  virtual void throw_lifted(const Lattice& lattice, double* by_address, double* chances,
                            double* room) const = 0;

 protected:
  ~Sweeps() = default;
};

// The doubles in one of a path's vectors. Every width gives the same choices.
int sweep_width(batch::Path path);
const Sweeps& sweeps_for(const Lattice& lattice);

const Sweeps& avx2_sweeps(int faces);

}  // namespace enfilade::dice

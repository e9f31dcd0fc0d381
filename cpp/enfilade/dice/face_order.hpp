// Which dice are worth lifting. Suppose that turning a die from one face to a better-listed one never lowers
// the value of a kept roll. Then to lift the better face and keep the other, of the same kind, gains nothing
// and loses the tie, so the solver need not try it. Usually that leaves one lift: the worst die first.
//
// It is a fact about one attack, and is tested on its values. Under Ram a blank may be worth more than a hit,
// and under Critical a surge more than a hit; then both faces are tried.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "enfilade/dice/sweeps.hpp"
#include "enfilade/dice/value.hpp"

namespace enfilade::dice {

// For each face, a bit for each later face that it is as good as.
using FaceBits = std::array<unsigned, max_spread_faces>;

class FaceOrder {
 public:
  // Without `trusted`, no face is taken to be as good as another, and every lift is tried.
  FaceOrder(const Lattice& lattice, bool trusted);

  // Drops whatever these values contradict. There is one for each total of the pool's faces.
  void test_on(std::span<const Value> kept);

  [[nodiscard]] std::span<const Move> moves();
  [[nodiscard]] const FaceBits& as_good_as() const { return as_good_as_; }

 private:
  [[nodiscard]] bool is_as_good(int face, int later) const { return (as_good_as_[face] >> later & 1) != 0; }

  const Lattice& lattice_;
  FaceBits as_good_as_{};
  std::vector<Move> moves_;  // empty until they are asked for
};

}  // namespace enfilade::dice

#include "enfilade/dice/face_order.hpp"

#include <algorithm>

namespace enfilade::dice {

FaceOrder::FaceOrder(const Lattice& lattice, bool trusted) : lattice_(lattice) {
  for (int face = 0; trusted && face < max_spread_faces; ++face) as_good_as_[face] = ~1U << face;
}

void FaceOrder::test_on(std::span<const Value> kept) {
  const Spreads& spreads = lattice_.spreads();
  const std::uint32_t others = lattice_.dice() == 0 ? 0 : spreads.count(lattice_.dice() - 1);
  for (int face = 0; face < spreads.faces(); ++face) {
    for (int later = face + 1; later < spreads.faces(); ++later) {
      for (std::uint32_t rest = 0; rest < others && is_as_good(face, later); ++rest) {
        if (!beats(kept[spreads.with(rest, later)], kept[spreads.with(rest, face)])) continue;
        as_good_as_[face] &= ~(1U << later);
        moves_.clear();
      }
    }
  }
}

std::span<const Move> FaceOrder::moves() {
  const Spreads& spreads = lattice_.spreads();
  const int dice = std::max(lattice_.group(0).dice, lattice_.group(2).dice);
  if (!moves_.empty() || dice == 0) return moves_;
  moves_.reserve(2 * spreads.count(dice - 1) + max_spread_faces);
  for (std::uint32_t rest = 0; rest < spreads.count(dice - 1); ++rest) {
    const Spread left = spreads.spread(rest, dice - 1);
    unsigned showing = 0;
    for (int face = spreads.faces() - 1; face >= 0; --face) {
      if ((as_good_as_[face] & showing) == 0) moves_.push_back({spreads.with(rest, face), rest});
      if (left[face] > 0) showing |= 1U << face;
    }
  }
  return moves_;
}

}  // namespace enfilade::dice

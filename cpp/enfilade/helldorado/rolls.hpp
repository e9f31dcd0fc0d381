// One exchange, rolled many times.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "enfilade/batch/paths.hpp"
#include "enfilade/helldorado/attack.hpp"

namespace enfilade::helldorado {

// Fills `hits` with those of exchanges number `first` onwards, as roll_exchange() would give them: the
// attacker's in the low half of a byte, and the defender's in the high half.
void roll_hits(const std::array<Attack, 2>& attacks, std::uint64_t seed, std::uint64_t first,
               std::span<std::uint8_t> hits, batch::Path path);

}  // namespace enfilade::helldorado

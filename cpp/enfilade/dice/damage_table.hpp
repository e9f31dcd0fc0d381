#pragma once

#include <algorithm>
#include <span>

namespace enfilade::dice {

// The damage for a total score. The last entry serves for higher totals, and with no entries the total is
// itself the damage.
constexpr int look_up(std::span<const int> entries, int total) {
  return entries.empty() ? total : entries[std::min(total, static_cast<int>(entries.size()) - 1)];
}

}  // namespace enfilade::dice

// The instruction sets that the solver and bulk rolls can run on. All give the same results.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define ENFILADE_PORTABLE_LANES
#endif

namespace enfilade::batch {

// From slowest to fastest.
enum class Path : std::uint8_t { scalar, portable, avx2, avx512 };

inline constexpr std::array<std::string_view, 4> path_names{"scalar", "portable", "avx2", "avx512"};

// Whether this build has the path and this CPU can run it.
bool is_available(Path path);
Path fastest_path();
// An Error unless it is available.
void require_available(Path path);

}  // namespace enfilade::batch

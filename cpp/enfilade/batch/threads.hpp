#pragma once

#include <cstdint>
#include <functional>

#include "enfilade/batch/watch.hpp"

namespace enfilade::batch {

inline constexpr int max_threads = 1024;

using ChunkWork = std::function<void(std::uint64_t begin, std::uint64_t end)>;

// Covers [0, count) in chunks on up to `threads` threads, the caller's among them. The threads live for
// this call alone, which keeps fork safe. The first exception stops the rest and is thrown again here.
void for_each_chunk(std::uint64_t count, std::uint64_t chunk, int threads, Watch& watch,
                    const ChunkWork& work);

}  // namespace enfilade::batch

// Vectors of doubles and of 64-bit integers, in the vector extensions of GCC and Clang. A width of 1 is plain
// numbers, which any compiler takes.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "enfilade/batch/paths.hpp"

#ifdef __AVX__
#include <immintrin.h>
#endif

namespace enfilade::batch {

// The doubles in one of a path's vectors.
inline int doubles_in(Path path) {
  require_available(path);
  return 1 << static_cast<int>(path);
}

template <int width>
struct Vectors;

template <>
struct Vectors<1> {
  using Doubles = double;
  using Words = std::uint64_t;
  using HalfWords = std::uint32_t;

  template <class To>
  static To converted(auto from) {
    return static_cast<To>(from);
  }
};

#ifdef ENFILADE_PORTABLE_LANES
template <int width>
struct Vectors {
  // GCC drops the attribute from an alias-declaration whose size is a template parameter.
  typedef double Doubles __attribute__((vector_size(8 * width)));           // NOLINT(modernize-use-using)
  typedef std::uint64_t Words __attribute__((vector_size(8 * width)));      // NOLINT(modernize-use-using)
  typedef std::uint32_t HalfWords __attribute__((vector_size(4 * width)));  // NOLINT(modernize-use-using)

  template <class To>
  static To converted(auto from) {
    return __builtin_convertvector(from, To);
  }
};
#endif

// A bit for each lane in which a comparison held.
template <int width>
unsigned bits_of(auto compared) {
  if constexpr (width == 1) {
    return compared ? 1 : 0;
#ifdef __AVX512DQ__
  } else if constexpr (width == 8) {
    return _mm512_movepi64_mask(std::bit_cast<__m512i>(compared));
#endif
#ifdef __AVX__
  } else if constexpr (width == 4) {
    return _mm256_movemask_pd(std::bit_cast<__m256d>(compared));
#endif
  } else {
    unsigned bits = 0;
    for (int lane = 0; lane < width; ++lane) bits |= compared[lane] & 1 << lane;
    return bits;
  }
}

// The reverse: all ones in each lane whose bit is set.
template <int width>
typename Vectors<width>::Words lanes_of(unsigned bits) {
#ifdef __AVX512DQ__
  if constexpr (width == 8) return std::bit_cast<typename Vectors<width>::Words>(_mm512_movm_epi64(bits));
#endif
  alignas(64) static constexpr auto masks = [] {
    std::array<std::array<std::uint64_t, width>, 1 << width> all{};
    for (unsigned row = 0; row < all.size(); ++row) {
      for (int lane = 0; lane < width; ++lane) all[row][lane] = -std::uint64_t{row >> lane & 1};
    }
    return all;
  }();
  return std::bit_cast<typename Vectors<width>::Words>(masks[bits]);
}

// These lanes of `a` and `b`, which are numbered end to end. GCC would build a list of lanes one at a time.
template <std::size_t... lane, class V>
V shuffled(V a, V b) {
#ifdef __clang__
  return __builtin_shufflevector(a, b, lane...);
#else
  return __builtin_shuffle(a, b, typename Vectors<sizeof...(lane)>::Words{lane...});
#endif
}

// Exchanges the lanes of `a` whose number has this bit with the lanes of `b` whose number lacks it.
template <std::size_t bit, class V, std::size_t... lane>
void exchange_lanes(V& a, V& b, std::index_sequence<lane...>) {
  constexpr std::size_t of_b = sizeof...(lane);
  const V low = shuffled<((lane & bit) != 0 ? of_b + (lane ^ bit) : lane)...>(a, b);
  b = shuffled<((lane & bit) != 0 ? of_b + lane : lane ^ bit)...>(a, b);
  a = low;
}

// Turns a square of vectors, so that lane i of vector j becomes lane j of vector i.
template <std::size_t bit = 1, class V, std::size_t width>
void transpose(V (&square)[width]) {
  if constexpr (bit < width) {
    for (std::size_t i = 0; i < width; ++i) {
      if ((i & bit) == 0) exchange_lanes<bit>(square[i], square[i | bit], std::make_index_sequence<width>{});
    }
    transpose<2 * bit>(square);
  }
}

// The same, from the vectors `from(i)` to the vectors `to(i)`.
template <int width>
void copy_transposed(const auto& from, const auto& to) {
#ifdef __AVX__
  if constexpr (width == 4) {
    // Loading by halves saves a round of shuffles.
    for (int half = 0; half < 4; half += 2) {
      const auto part = [&](int i) { return reinterpret_cast<const double*>(&from(i)) + half; };
      const __m256d even = _mm256_loadu2_m128d(part(2), part(0));
      const __m256d odd = _mm256_loadu2_m128d(part(3), part(1));
      to(half) = _mm256_unpacklo_pd(even, odd);
      to(half + 1) = _mm256_unpackhi_pd(even, odd);
    }
    return;
  }
#endif
  typename Vectors<width>::Doubles square[width];
  for (int i = 0; i < width; ++i) square[i] = from(i);
  transpose(square);
  for (int i = 0; i < width; ++i) to(i) = square[i];
}

}  // namespace enfilade::batch

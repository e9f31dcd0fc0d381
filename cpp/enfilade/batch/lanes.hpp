// `width` Counts side by side, with the arithmetic of counts.hpp. It uses the vector extensions of GCC and
// Clang, and compiles to whichever instructions the including file is built for.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#ifdef __AVX2__
#include <immintrin.h>
#endif

#include "enfilade/batch/counts.hpp"

namespace enfilade::batch {

template <int width>
class Lanes {
 public:
  // GCC drops the attribute from an alias-declaration whose size is a template parameter.
  typedef Count Bytes __attribute__((vector_size(width)));          // NOLINT(modernize-use-using)
  typedef std::uint64_t Words __attribute__((vector_size(width)));  // NOLINT(modernize-use-using)

  Lanes() = default;
  Lanes(int count) : bytes_(Bytes{} + static_cast<Count>(count)) {}

  friend Lanes operator+(Lanes a, Lanes b) { return of(a.bytes_ + b.bytes_); }
  friend Lanes operator-(Lanes a, Lanes b) { return of(a.bytes_ - b.bytes_); }
  Lanes& operator+=(Lanes other) { return *this = *this + other; }
  Lanes& operator-=(Lanes other) { return *this = *this - other; }

  friend Lanes least(Lanes a, Lanes b) { return of(a.bytes_ < b.bytes_ ? a.bytes_ : b.bytes_); }
  friend Lanes most(Lanes a, Lanes b) { return of(a.bytes_ > b.bytes_ ? a.bytes_ : b.bytes_); }
  friend Lanes beyond(Lanes a, Lanes b) {
    // As in any() below, compilers do not find the one instruction that does it.
#ifdef __AVX512BW__
    if constexpr (width == 64) return of(Bytes(_mm512_subs_epu8(__m512i(a.bytes_), __m512i(b.bytes_))));
#endif
#ifdef __AVX2__
    if constexpr (width == 32) return of(Bytes(_mm256_subs_epu8(__m256i(a.bytes_), __m256i(b.bytes_))));
#endif
    return most(a, b) - b;
  }
  friend Lanes plus(Lanes a, Lanes b) { return a + least(b, of(~a.bytes_)); }
  friend Lanes times(Lanes a, Lanes b) {
    Lanes product = 0;
    for (; any(b); b = beyond(b, 1)) product = plus(product, when(b, a));
    return product;
  }

  friend Lanes pick(Lanes condition, Lanes yes, Lanes no) {
    return of(condition.bytes_ == 0 ? no.bytes_ : yes.bytes_);
  }
  friend Lanes when(Lanes condition, Lanes count) { return pick(condition, count, 0); }
  friend Lanes unless(Lanes condition, Lanes count) { return pick(condition, 0, count); }

  // Like their scalar namesakes, these give 0 or 1.
  friend Lanes operator!(Lanes a) { return unless(a, 1); }
  friend Lanes operator&&(Lanes a, Lanes b) { return least(least(a, b), 1); }
  friend Lanes operator||(Lanes a, Lanes b) { return least(most(a, b), 1); }
  friend Lanes operator==(Lanes a, Lanes b) { return !(a - b); }
  friend Lanes operator>(Lanes a, Lanes b) { return least(beyond(a, b), 1); }
  friend Lanes operator<(Lanes a, Lanes b) { return b > a; }
  friend Lanes operator>=(Lanes a, Lanes b) { return most(a, b) == a; }
  friend Lanes operator<=(Lanes a, Lanes b) { return b >= a; }

  friend bool any(Lanes a) {
    // Loops test this at every turn, and compilers do not find the one instruction that does it.
#ifdef __AVX512BW__
    if constexpr (width == 64) return _mm512_test_epi8_mask(__m512i(a.bytes_), __m512i(a.bytes_)) != 0;
#endif
#ifdef __AVX2__
    if constexpr (width == 32) return _mm256_testz_si256(__m256i(a.bytes_), __m256i(a.bytes_)) == 0;
#endif
    std::uint64_t bits = 0;
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, width / 8>>(a)) bits |= word;
    return bits != 0;
  }

 private:
  static Lanes of(Bytes bytes) {
    Lanes lanes;
    lanes.bytes_ = bytes;
    return lanes;
  }

  Bytes bytes_;
};

}  // namespace enfilade::batch

// The dice stream, built on SplitMix64 (Steele, Lea and Flood, 2014). Any word of that generator can be
// had without the ones before it, so a result depends on its seed and index and on nothing else.
#pragma once

#include <cstdint>

namespace enfilade::dice {

inline constexpr int stream_version = 1;
inline constexpr std::uint64_t golden_gamma = 0x9e3779b97f4a7c15;

// `Word` is one 64-bit integer or a vector of them.
template <class Word>
constexpr Word mix(Word z) {
  z = (z ^ (z >> 30)) * std::uint64_t{0xbf58476d1ce4e5b9};
  z = (z ^ (z >> 27)) * std::uint64_t{0x94d049bb133111eb};
  return z ^ (z >> 31);
}

// Output number `position`, from 0, of SplitMix64 started at `seed`.
template <class Seed, class Position>
constexpr auto word(Seed seed, Position position) {
  return mix(seed + (position + 1) * golden_gamma);
}

// The dice of one item of a run (a game, an exchange, a sample), drawn one after another.
class Stream {
 public:
  constexpr Stream(std::uint64_t seed, std::uint64_t index) : key_(word(seed, index)) {}

  constexpr std::uint64_t next() { return word(key_, drawn_++); }

  // Uniform in [0, sides), by Lemire's method on the high half of a word. Rejection removes the bias.
  constexpr std::uint32_t below(std::uint32_t sides) {
    while (true) {
      const std::uint64_t scaled = (next() >> 32) * sides;
      const auto fraction = static_cast<std::uint32_t>(scaled);
      if (fraction >= sides || fraction >= (0U - sides) % sides) {
        return static_cast<std::uint32_t>(scaled >> 32);
      }
    }
  }

  // Uniform in [0, 1), with 53 random bits.
  constexpr double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }

 private:
  std::uint64_t key_;
  std::uint64_t drawn_ = 0;
};

}  // namespace enfilade::dice

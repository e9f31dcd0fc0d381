// Binary Command: a company's tokens, in two tints.
#pragma once

#include <algorithm>
#include <cstdint>

namespace enfilade::helldorado {

// Of a fighter's CMD or an order's cost, `none` is unmarked. Of a majority, it is a tie.
enum class Tint : std::uint8_t { none, light, dark };

struct Tokens {
  int light = 0;
  int dark = 0;

  [[nodiscard]] static constexpr Tokens split(int count, int dark) { return {count - dark, dark}; }
  [[nodiscard]] static constexpr Tokens of(Tint tint, int count) {
    return split(count, tint == Tint::dark ? count : 0);
  }

  [[nodiscard]] constexpr int total() const { return light + dark; }
  [[nodiscard]] constexpr bool covers(Tokens cost) const { return light >= cost.light && dark >= cost.dark; }

  [[nodiscard]] constexpr bool affords(int count, Tint tint) const {
    return tint == Tint::none ? total() >= count : covers(of(tint, count));
  }

  [[nodiscard]] constexpr Tint majority() const {
    if (light == dark) return Tint::none;
    return light > dark ? Tint::light : Tint::dark;
  }

  // How few, and how many, of `count` tokens taken from these can be Dark.
  [[nodiscard]] constexpr int fewest_dark(int count) const { return std::max(0, count - light); }
  [[nodiscard]] constexpr int most_dark(int count) const { return std::min(count, dark); }

  // What a death takes: the tints that it asks for, and any shortfall from the other.
  [[nodiscard]] constexpr Tokens lost_to(Tokens asked) const {
    return {std::min(light, asked.light + std::max(0, asked.dark - dark)),
            std::min(dark, asked.dark + std::max(0, asked.light - light))};
  }

  friend constexpr Tokens operator+(Tokens a, Tokens b) { return {a.light + b.light, a.dark + b.dark}; }
  friend constexpr Tokens operator-(Tokens a, Tokens b) { return {a.light - b.light, a.dark - b.dark}; }

  static void fields(auto& tokens, auto&& visit) {
    visit("light", tokens.light);
    visit("dark", tokens.dark);
  }
};

}  // namespace enfilade::helldorado

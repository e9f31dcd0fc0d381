// From one table of ROW(name, value), a struct of named floats and the list that an Engine publishes.
#pragma once

#include <array>
#include <cstring>
#include <span>

#include "enfilade/play/strategy.hpp"

#define ENFILADE_WEIGHT_MEMBER(name, value) float name = value;
#define ENFILADE_FEATURE_MEMBER(name, value) float name = 0;
#define ENFILADE_WEIGHT_ENTRY(name, value) ::enfilade::play::Weight{#name, value},

namespace enfilade::play {

template <class Floats>
void copy_from(std::span<const float> numbers, Floats& floats) {
  std::memcpy(static_cast<void*>(&floats), numbers.data(), sizeof floats);
}

template <class Floats>
void copy_to(const Floats& floats, std::span<float> numbers) {
  std::memcpy(numbers.data(), &floats, sizeof floats);
}

}  // namespace enfilade::play

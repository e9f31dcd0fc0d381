// A few legal points out of the many, for menus and for the built-in player. Each is for the active unit.
#pragma once

#include <array>
#include <optional>

#include "enfilade/helldorado/battle/legality.hpp"

namespace enfilade::helldorado {

using Candidate = std::optional<play::Action>;

inline constexpr std::array<int, 8> turns_outward{0, 45, -45, 90, -90, 135, -135, 180};

// A walk, run or disengagement of `length` along a facing, or else of half that.
Candidate move_along(const Battle& battle, const State& state, Act kind, int facing, Length length);
// The longest such move that rounding cannot carry too far.
Length full_move(const Battle& battle, const State& state, Act kind);
// An assault on the enemy, or else a charge.
Candidate attack_on(const Battle& battle, const State& state, int enemy);
Candidate summons_of(const Battle& battle, const State& state, int lemure, int facing);
int bearing_to(const State& state, int target);

void fill_menu(const Battle& battle, const State& state, play::Menu& menu);

}  // namespace enfilade::helldorado

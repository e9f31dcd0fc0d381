#pragma once

#include "enfilade/helldorado/battle/battle.hpp"

namespace enfilade::helldorado {

// The built-in player's choice. docs/spec/helldorado-battle-rules.md describes its habits.
play::Action heuristic(const Battle& battle, const State& state);

}  // namespace enfilade::helldorado

// Who is to choose, and what the rules allow them.
#pragma once

#include <optional>

#include "enfilade/helldorado/battle/battle.hpp"
#include "enfilade/helldorado/battle/kinds.hpp"

namespace enfilade::helldorado {

// A choice that is only a number.
struct Question {
  Act kind;
  int unit;
  int least;
  int most;
};

play::Actor actor(const Battle& battle, const State& state);
std::optional<Question> question(const Battle& battle, const State& state);
Refusal refusal(const Battle& battle, const State& state, const play::Action& action);

// The parts of `refusal` that menus and players ask for by themselves.
Refusal refuse_order(const Battle& battle, const State& state, int order, int target);
Refusal refuse_deployment(const Battle& battle, const State& state, const play::Action& action);
Refusal refuse_pass(const Battle& battle, const State& state);
Refusal refuse_action(const Battle& battle, const State& state, const play::Action& action);

// The largest bonus on offer to the fighter that is to be asked next; 0 if it is not asked.
int vae_victis_on_offer(const Battle& battle, const State& state);

// The enemies that could attack a unit as it disengages.
inline Set strikers(const Battle& battle, const State& state, int leaver) {
  return state.contacts[leaver] & battle.kinds().fighting;
}

constexpr int strides_in(Act kind) { return kind == Act::run || kind == Act::charge ? 2 : 1; }

}  // namespace enfilade::helldorado

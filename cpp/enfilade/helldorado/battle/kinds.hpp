// The game's actions and events, and how they read.
#pragma once

#include <algorithm>
#include <array>

#include "enfilade/play/game.hpp"

namespace enfilade::helldorado {

// The kinds up to `order` are told by an event with the same number and the same fields.
enum class Act : std::int32_t {
  wait,
  walk,
  run,
  assault,
  charge,
  melee,
  disengage,
  shoot,
  summon,
  cast,
  strike,
  vae_victis,
  zone,
  order,
  assign,
  toss,
  start,
  activate,
  pass,
  pay,
  lose,
  roll,
  deploy,
  line_up,
};

enum class Event : std::int32_t {
  assign = static_cast<int>(Act::order) + 1,
  dominance,
  round,
  refresh,
  enlightened,
  bloodthirsty,
  start,
  pass,
  activation,
  frightened,
  spend,
  pool,
  die,
  hits,
  damage,
  circular_strike,
  cursed,
  vanish,
  moved,
  killed,
  lose,
  curse_ends,
  end,
  deploy,
};

inline constexpr auto told_actions = std::to_array<play::Kind>({
    {"wait", "{unit} waits"},
    {"walk", "{unit} walks to ({x:length}, {y:length})"},
    {"run", "{unit} runs to ({x:length}, {y:length})"},
    {"assault", "{unit} assaults {target} from ({x:length}, {y:length})"},
    {"charge", "{unit} charges {target} from ({x:length}, {y:length})"},
    {"melee", "{unit} fights {target}"},
    {"disengage", "{unit} disengages toward ({x:length}, {y:length})"},
    {"shoot", "{unit} shoots at {target}"},
    {"summon", "{unit} summons {target} at ({x:length}, {y:length})"},
    {"cast", "{unit} casts its spell on {target}"},
    {"strike", "{unit} strikes at {target} as it leaves"},
    {"vae_victis", "Vae Victis gives {unit} +{option}"},
    {"zone", "The zone of conflict is {option:@zones}"},
    {"order", "{unit} gives the order {option:@orders} to {target}"},
});

template <std::size_t More>
constexpr auto after_told_actions(const std::array<play::Kind, More>& more) {
  std::array<play::Kind, told_actions.size() + More> all{};
  std::ranges::copy(more, std::ranges::copy(told_actions, all.begin()).out);
  return all;
}

inline constexpr auto all_actions = after_told_actions(std::to_array<play::Kind>({
    {"assign", "Make {option} of the unmarked tokens Dark"},
    {"toss", "The toss goes to {option:@sides}"},
    {"start", "Let {option:@sides} start"},
    {"activate", "Activate {unit}"},
    {"pass", "Pass"},
    {"pay", "Pay with {option} Dark, and the rest Light"},
    {"lose", "For {unit}, lose {option} Dark, and the rest Light"},
    {"roll", "The die shows {option}"},
    {"deploy", "{unit} deploys at ({x:length}, {y:length})"},
    {"line_up", "Leave the rest in the line-up"},
}));

inline constexpr auto all_events = after_told_actions(std::to_array<play::Kind>({
    {"assign", "{unit:@sides}: {option} of the unmarked tokens are Dark"},
    {"dominance", "{unit:@sides} holds dominance"},
    {"round", "Turn {option}"},
    {"refresh", "{unit:@sides} has {x} Light and {y} Dark: {option:no|Light|Dark} majority"},
    {"enlightened", "{unit} is Enlightened, and gains Fanatic"},
    {"bloodthirsty", "{unit} is Bloodthirsty"},
    {"start", "{unit:@sides} starts"},
    {"pass", "{unit:@sides} passes"},
    {"activation", "{unit} activates"},
    {"frightened", "{unit} must be ordered to close with the Frightening {target}"},
    {"spend", "{unit:@sides} spends {x} Light and {y} Dark {option:for this turn|for good}"},
    {"pool", "{unit} attacks {target} with a pool of {option}"},
    {"die", "{unit} {x:rolls|rerolls misses:|must reroll hits:} {option}"},
    {"hits", "{unit} scores {option:no hits|1 hit|2 hits|3 hits|4 hits|5 hits}"},
    {"damage", "{unit} deals {option} damage to {target}"},
    {"circular_strike", "{unit} deals {option} damage to {target} with Circular Strike"},
    {"cursed", "{unit} is Cursed {x}/{y}"},
    {"vanish", "{unit} vanishes with its Evanescent spell"},
    {"moved", "{unit} gets away to ({x:length}, {y:length})"},
    {"killed", "{unit} is killed"},
    {"lose", "With {unit} go {x} Light and {y} Dark"},
    {"curse_ends", "{unit} is no longer Cursed"},
    {"end", "The game ends: {option:@winners} wins"},
    {"deploy", "{unit} deploys at ({x:length}, {y:length})"},
}));

static_assert(all_actions.size() == static_cast<int>(Act::line_up) + 1);
static_assert(all_events.size() == static_cast<int>(Event::deploy) + 1);

constexpr play::Action make(auto kind, int unit = 0, int target = 0, int option = 0, int x = 0, int y = 0) {
  return {static_cast<std::int32_t>(kind), unit, target, option, x, y, 0};
}

constexpr play::Action choice(Act kind, int option) { return make(kind, 0, 0, option); }
constexpr Act kind_of(const play::Action& action) { return static_cast<Act>(action.kind); }

}  // namespace enfilade::helldorado

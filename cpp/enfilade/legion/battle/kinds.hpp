// Every kind of action and event, and how it reads. A field that it does not use is 0.
// "{option:plural}" is an "s" unless the field is 1.
#pragma once

#include <array>
#include <cstdint>

#include "enfilade/geometry/geometry.hpp"
#include "enfilade/play/game.hpp"

namespace enfilade::legion::battle {

using play::Action;

// clang-format off
#define ENFILADE_PLACE "({x:length}, {y:length})"
#define ENFILADE_POSE ENFILADE_PLACE "{facing:@facings[unit]}"  // blank unless the base is notched
#define ENFILADE_SPUR "{option:| with Spur}"
#define ENFILADE_ATTACK_FACE "{option:blank|surge|hit|crit}"
#define ENFILADE_DEFENSE_FACE "{option:blank|surge|block}"
#define ENFILADE_RANK "{option:commander|operative|corps|special forces|support|heavy}"
#define ENFILADE_TOKENS "{option} {target:aim|dodge|surge|standby|suppression|ion|poison|immobilize|shield|observation}"
#define ENFILADE_CAUSE \
  "{x:| from Agile| from Tactical| from Reliable| from Ready| from Nimble| from Hunter| from Recharge|" \
  " from Prepared Position| from Compel| from Duck and Cover| from Guardian| from being displaced| from Recon Mission|" \
  " from Ordnance| from Strafing Run| through Inspire| with Master of the Force| with Cycle| with Coordinate|" \
  " with Entourage| with Transport|, being suppressed}"
#define ENFILADE_MISSION_TOKEN \
  "{target:a point of interest|a base|the meeting place|a scanner|a bomb|a supply cache|a data core|a relay|a prisoner|" \
  "an ordnance token|an air support token|a scrambler|a priority mission|a barricade}"

// These are actions and events alike.
#define ENFILADE_MISSION_DEEDS(ROW) \
  ROW(assign,       "{unit} {option:is named for intel|gains intel|becomes a vanguard|becomes a marked target|" \
                    "gains a secret mission token||takes a scanner|takes a bomb|takes a prisoner|is hunted}") \
  ROW(put_token,    "Placed for {unit:@sides}: " ENFILADE_MISSION_TOKEN " at " ENFILADE_PLACE) \
  ROW(claim,        "{unit} claims " ENFILADE_MISSION_TOKEN) \
  ROW(operate,      "{unit} operates " ENFILADE_MISSION_TOKEN) \
  ROW(remove_token, "{unit} removes " ENFILADE_MISSION_TOKEN) \
  ROW(cash,         "{unit} cashes " ENFILADE_MISSION_TOKEN) \
  ROW(aim_strike,   "The strafing run of {unit:@sides} ends at " ENFILADE_PLACE) \
  ROW(advantage,    "{unit} uses {target:||Armored Assault|Black Ops|Command Override|Coordinated Strike|" \
                    "Cunning Deployment|Extreme Discipline||Garrison|No Time to Lose||Rapid Deployment}" \
                    "{option:| for Coordinate: Clone Trooper| for Coordinate: Republic Vehicle| to aim and dodge| to recover}")

// These are actions and events alike, in the same order.
#define ENFILADE_MOVES(ROW) \
  ROW(move,     "{unit} moves to " ENFILADE_POSE ENFILADE_SPUR) \
  ROW(reverse,  "{unit} reverses to " ENFILADE_POSE ENFILADE_SPUR) \
  ROW(climb,    "{unit} climbs over to " ENFILADE_POSE) \
  ROW(jump,     "{unit} jumps to " ENFILADE_POSE ENFILADE_SPUR) \
  ROW(withdraw, "{unit} withdraws to " ENFILADE_POSE ENFILADE_SPUR) \
  ROW(pivot,    "{unit} pivots to face {facing:angle}") \
  ROW(deploy,   "{unit} deploys at " ENFILADE_POSE ENFILADE_SPUR) \
  ROW(place,    "{unit} is placed at " ENFILADE_PLACE)

#define ENFILADE_ACTIONS(ROW) \
  ENFILADE_MOVES(ROW) \
  ROW(done,         "done") \
  ROW(roll_attack,  "the attack die shows " ENFILADE_ATTACK_FACE) \
  ROW(roll_defense, "the defense die shows " ENFILADE_DEFENSE_FACE) \
  ROW(token,        "the order token is " ENFILADE_RANK) \
  ROW(command,      "play command card {option}") \
  ROW(nominate,     "nominate {unit}") \
  ROW(order,        "{unit} orders {target}{option:| by Battle Meditation}") \
  ROW(activate,     "activate {unit}") \
  ROW(draw,         "draw an order token") \
  ROW(pass,         "pass") \
  ROW(aim,          "{unit} aims") \
  ROW(dodge,        "{unit} dodges") \
  ROW(recover,      "{unit} recovers") \
  ROW(standby,      "{unit} stands by") \
  ROW(use,          "{unit} uses {option:@cards[unit]} (target {target:number})") \
  ROW(choose,       "{unit} chooses {target}") \
  ROW(accept,       "{unit} accepts a suppression token") \
  ROW(attack,       "{unit} attacks {target}{option:| with Long Shot}") \
  ROW(weapon,       "{unit} adds {target:number} x {option:@weapons[unit]}") \
  ROW(extra,        "{unit} also fires {option:@weapons[unit]} at {target}") \
  ROW(guard,        "{unit} guards") \
  ROW(casualty,     "{unit} takes the wounds on mini {option}") \
  ROW(destroy,      "destroy the {option:@weapons[unit]} of {unit}") \
  ROW(promote,      "promote {unit}") \
  ROW(use_command,  "{unit} uses {option:@commands[unit]} (target {target:number})") \
  ROW(use_keyword,  "{unit} uses {option:@keywords} (target {target:number})") \
  ROW(option,       "{unit} takes option {option}") \
  ROW(mark,         "{unit} places a token at " ENFILADE_PLACE) \
  ROW(strafe,       "{unit} strafes to " ENFILADE_POSE ENFILADE_SPUR) \
  ROW(keep,         "{unit} keeps {option} suppression") \
  ENFILADE_MISSION_DEEDS(ROW)

#define ENFILADE_EVENTS(ROW) \
  ENFILADE_MOVES(ROW) \
  ROW(round,        "Round {option}") \
  ROW(bounty,       "{unit} puts a bounty on {target}") \
  ROW(command,      "Command card of {unit:@sides}: {option:@hands[unit]}") \
  ROW(priority_die, "Priority die of {unit:@sides}: " ENFILADE_DEFENSE_FACE) \
  ROW(priority,     "Priority goes to {unit:@sides}") \
  ROW(nominate,     "{unit} takes command") \
  ROW(order,        "{unit} orders {target}" ENFILADE_CAUSE) \
  ROW(pass,         "A pass by {unit:@sides}") \
  ROW(token,        "Order token of {unit:@sides}: " ENFILADE_RANK) \
  ROW(activation,   "{unit} activates") \
  ROW(actions,      "{unit} has {option:no actions|1 action|2 actions|3 actions|4 actions}" ENFILADE_CAUSE) \
  ROW(panic,        "{unit} panics") \
  ROW(flee,         "{unit} flees to " ENFILADE_POSE) \
  ROW(compulsory,   "{unit} makes its compulsory move to " ENFILADE_POSE) \
  ROW(crash,        "{unit} cannot finish its compulsory move") \
  ROW(displace,     "{unit} displaces {target}") \
  ROW(melee,        "{unit} enters melee with {target}") \
  ROW(recover,      "{unit} recovers") \
  ROW(use,          "{unit} uses {option:@cards[unit]}") \
  ROW(ready,        "{unit} readies {option:@cards[unit]}" ENFILADE_CAUSE) \
  ROW(gain,         "{unit} gains " ENFILADE_TOKENS ENFILADE_CAUSE) \
  ROW(lose,         "{unit} loses " ENFILADE_TOKENS ENFILADE_CAUSE) \
  ROW(attack,       "{unit} shoots at {target} at range {option}") \
  ROW(strike,       "{unit} strikes {target} in melee") \
  ROW(weapon,       "{unit} adds {target:number} x {option:@weapons[unit]}") \
  ROW(guard,        "{unit} guards {target}") \
  ROW(cover,        "{unit} has {option:no|light|heavy} cover" \
                    "{x:|, more than the terrain gives|, less than the terrain gives}") \
  ROW(attack_die,   "{unit} rolls to attack: {target:red|black|white} " ENFILADE_ATTACK_FACE) \
  ROW(aimed_die,    "{unit} rerolls with aim token {x}: {target:red|black|white} " ENFILADE_ATTACK_FACE) \
  ROW(hits,         "{unit} has {target:number} hit{target:plural} and {option} crit{option:plural} after " \
                    "{x:surges|Marksman|Impact|Primitive}") \
  ROW(cancel,       "{unit} cancels {option} {target:hit|crit}{option:plural} " \
                    "{x:with cover|by dodging|with Armor|with Backup|with its guardian|with an ability}") \
  ROW(defend,       "{unit} has {option} hit{option:plural} left to block") \
  ROW(defense_die,  "{unit} rolls {target:white|red} " \
                    "{x:to defend|for priority|as damaged|for ion|to rally|for damage|to climb|for cover|" \
                    "as a guardian|again with Soresu Mastery|again with Uncanny Luck|for an ability}: " \
                    ENFILADE_DEFENSE_FACE) \
  ROW(reflect,      "{unit} sends {option} wound{option:plural} back to {target} with " \
                    "{x:Deflect|Soresu Mastery|Djem So Mastery|Ataru Mastery}") \
  ROW(blocks,       "{unit} has {option} block{option:plural} after surges") \
  ROW(pierce,       "{unit} cancels {option} block{option:plural} with Pierce") \
  ROW(result,       "{unit} deals {option} wound{option:plural} to {target}") \
  ROW(wound,        "{unit} takes {option} wound{option:plural} on mini {target:number}") \
  ROW(casualty,     "{unit} loses mini {option}") \
  ROW(destroyed,    "{unit} is destroyed") \
  ROW(damage,       "{unit} {option:is unharmed|is damaged|is disabled|has a weapon destroyed}") \
  ROW(destroy,      "{unit} loses its {option:@weapons[unit]}") \
  ROW(end_phase,    "End Phase") \
  ROW(promote,      "{unit} is promoted to commander") \
  ROW(score,        "Score for {unit:@sides}: +{option}{target:| for a destroyed unit| for Bounty| for securing|" \
                    " for the labs contested| for defending| for breaking through| for destroying| for intel at|" \
                    " for the vanguards| for both middle points| for delivering| for Marked Targets| for Sweep and Clear|" \
                    " for suppressing more units| for suppression on every enemy| for a panicked enemy|" \
                    " for destroying the enemy base| for Recon Mission| for Surface Scan| for an enemy scanner|" \
                    " for a supply cache| for a data core| for the relays| for prisoners| for Secret Mission|" \
                    " for a card}{x:@points}") \
  ROW(victory,      "Victory for {unit:@sides}{option:| by elimination| by an early lead| on victory points|" \
                    " on the tie-break of points destroyed| on the last tie-break, as blue}") \
  ROW(stalemate,    "The battle is a draw") \
  ROW(use_command,  "{unit} uses {option:@commands[unit]}") \
  ROW(use_keyword,  "{unit} uses {option:@keywords}") \
  ROW(heal,         "{unit} heals {option} wound{option:plural}") \
  ROW(return_order, "{unit} returns its order token to the pool") \
  ROW(return_card,  "{option:@hands[unit]} returns to the hand of {unit:@sides}") \
  ROW(mark,         "{unit} places smoke at " ENFILADE_PLACE) \
  ROW(strafe,       "{unit} strafes to " ENFILADE_POSE) \
  ENFILADE_MISSION_DEEDS(ROW) \
  ROW(drop,         "{unit} drops " ENFILADE_MISSION_TOKEN) \
  ROW(token_gone,   "Removed: " ENFILADE_MISSION_TOKEN " at " ENFILADE_PLACE) \
  ROW(bunker_hit,   "Bunker Assault by {unit:@sides}: {option} wound{option:plural} on{x:@points}") \
  ROW(strike_die,   "Die of {unit:@sides} for " ENFILADE_MISSION_TOKEN ": " ENFILADE_ATTACK_FACE) \
  ROW(extra_pass,   "Advanced Intel gives {unit:@sides} an extra pass") \
  ROW(invoke,       "{unit} {option:uses Disengage|arrives late|uses Infiltrate|uses Reposition|uses Spur}") \
  ROW(invoke_on,    "{unit} {option:uses Overrun on|uses Scatter on|uses Scouting Party on|is the transport of|unloads} {target}") \
  ROW(store,        "{unit} stores {option} {target:aim|dodge|surge|wound}") \
  ROW(unstore,      "{unit} gives up {option} stored {target:aim|dodge|surge|wound}") \
  ROW(flip,         "{unit} flips {option:@cards[unit]}") \
  ROW(restore,      "{unit} regains mini {option}") \
  ROW(discard,      "{unit} discards {option:@cards[unit]}") \
  ROW(discard_card, "Discarded by {unit:@sides}: {option:@hands[unit]}") \
  ROW(graffiti,     "{unit} paints graffiti at " ENFILADE_PLACE) \
  ROW(charge,       "{unit} places a charge at " ENFILADE_PLACE) \
  ROW(detonate,     "{unit} sets off the charge at " ENFILADE_PLACE) \
  ROW(prevent,      "{unit} is spared {option} wound{option:plural}")
// clang-format on

#define ENFILADE_NAME(name, text) name,
#define ENFILADE_KIND(name, text) play::Kind{#name, text},
enum class Act : std::int32_t { ENFILADE_ACTIONS(ENFILADE_NAME) };
enum class EventKind : std::int32_t { ENFILADE_EVENTS(ENFILADE_NAME) };
inline constexpr std::array action_kinds{ENFILADE_ACTIONS(ENFILADE_KIND)};
inline constexpr std::array event_kinds{ENFILADE_EVENTS(ENFILADE_KIND)};
#undef ENFILADE_KIND
#undef ENFILADE_NAME

// The `option` of a die's action and event.
namespace face {
inline constexpr int blank = 0, surge = 1, hit = 2, block = 2, crit = 3;
}

// The `x` of a defense die's event.
enum class Purpose : std::uint8_t {
  attack,
  priority,
  damaged,
  ion,
  rally,
  damage,
  climb,
  cover,
  guard,
  soresu,
  luck,
  ability
};

// The `x` of the events that ENFILADE_CAUSE ends: the rule behind one, where no event before it names that.
enum class Cause : std::uint8_t {
  unsaid,
  agile,
  tactical,
  reliable,
  ready,
  nimble,
  hunter,
  recharge,
  prepared_position,
  compel,
  duck_and_cover,
  guardian,
  displacement,
  recon_mission,
  ordnance,
  strafing_run,
  inspire,
  master_of_the_force,
  cycle,
  coordinate,
  entourage,
  transport,
  suppression
};

// The fields of an Action that a kind uses.
struct Fields {
  bool unit = false, target = false, option = false, place = false, facing = false;
};

constexpr Fields fields_of(Act kind) {
  using enum Act;
  switch (kind) {
    case done:
    case draw:
    case pass:
      return {};
    case roll_attack:
    case roll_defense:
    case token:
    case command:
      return {.option = true};
    case move:
    case reverse:
    case strafe:
    case jump:
    case withdraw:
    case deploy:
      return {.unit = true, .option = true, .place = true, .facing = true};
    case climb:
      return {.unit = true, .place = true, .facing = true};
    case pivot:
      return {.unit = true, .facing = true};
    case place:
    case mark:
      return {.unit = true, .place = true};
    case nominate:
    case activate:
    case aim:
    case dodge:
    case recover:
    case standby:
    case accept:
    case guard:
    case promote:
      return {.unit = true};
    case put_token:
    case aim_strike:
      return {.unit = true, .target = true, .option = true, .place = true, .facing = true};
    case choose:
      return {.unit = true, .target = true};
    case casualty:
    case destroy:
    case option:
    case keep:
    case assign:
      return {.unit = true, .option = true};
    case order:
    case use:
    case use_command:
    case use_keyword:
    case attack:
    case weapon:
    case extra:
    case claim:
    case operate:
    case remove_token:
    case cash:
    case advantage:
      return {.unit = true, .target = true, .option = true};
  }
  return {};
}

constexpr Action act(Act kind, int unit = 0, int target = 0, int option = 0) {
  return {static_cast<std::int32_t>(kind), unit, target, option};
}

constexpr Action act(Act kind, int unit, geometry::Point to, int facing) {
  return {static_cast<std::int32_t>(kind), unit, 0, 0, to.x, to.y, facing};
}

constexpr Act kind_of(const Action& action) { return static_cast<Act>(action.kind); }
constexpr geometry::Point point_of(const Action& action) { return {action.x, action.y}; }
constexpr bool is_done(const Action& action) { return kind_of(action) == Act::done; }
constexpr bool is_move(Act kind) { return kind <= Act::pivot || kind == Act::strafe; }

}  // namespace enfilade::legion::battle

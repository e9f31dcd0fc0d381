// Everything that changes during a battle, as one fixed-size value.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <type_traits>

#include "enfilade/legion/attack/resolution.hpp"
#include "enfilade/legion/battle/battle.hpp"
#include "enfilade/legion/battle/missions/mission_state.hpp"

namespace enfilade::legion::battle {

inline constexpr int max_pools = 6;
inline constexpr int max_agenda = 64;
inline constexpr int max_markers = 16;
inline constexpr int max_card_actions = 16;  // in one activation
inline constexpr int max_abilities_under_way = 3;

using Store = std::array<Count, store_names.size()>;

// Visits the named members of `self`, under their own names.
#define ENFILADE_FIELD(name) visit(#name, self.name)

struct Mini {
  std::int16_t x = 0;
  std::int16_t y = 0;
  Count health = 0;  // the wounds that it can still take

  [[nodiscard]] Point centre() const { return {x, y}; }
  void put(Point place) {
    x = static_cast<std::int16_t>(place.x);
    y = static_cast<std::int16_t>(place.y);
  }

  static void fields(auto& self, auto&& visit) {
    ENFILADE_FIELD(x), ENFILADE_FIELD(y), ENFILADE_FIELD(health);
  }
};

// A lifted unit waits to be put back after a vehicle has driven into it.
enum class Presence : std::uint8_t { reserve, table, lifted, leader_displaced, destroyed };
enum class Order : std::uint8_t { none, faceup, activated };

struct Unit {
  Set melee = 0;
  std::array<Mini, max_minis> minis{};  // the leader first
  Tokens tokens{};
  std::int16_t facing = 0;
  std::uint16_t exhausted = 0;
  std::uint16_t expended = 0;  // exhausted cards that nothing readies
  std::uint16_t dealt = 0;
  std::uint16_t lost_weapons = 0;
  Presence presence = Presence::destroyed;
  Rank rank = Rank::corps;
  Order order = Order::none;
  Damage damage = Damage::none;
  bool bounty = false;
  std::int8_t passenger = absent;
  Count lent_scout = 0;    // by Scouting Party
  bool mended = false;     // it is never damaged again
  Count extra_tokens = 0;  // the order tokens that it has added to the pool this round
  Count extra_turns = 0;   // those of them that it has not used
  std::uint16_t flipped = 0;
  std::uint16_t discarded = 0;
  std::uint16_t fallen = 0;  // the minis lost this round
  Store stored{};
  std::array<Tokens, 2> notes{};  // the tokens gained, and spent, that abilities have yet to answer
  std::uint16_t alive = 0;        // derived: the set of living minis

  [[nodiscard]] int count(Token token) const { return tokens[static_cast<int>(token)]; }
  [[nodiscard]] Count& pile(Token token) { return tokens[static_cast<int>(token)]; }

  static void fields(auto& self, auto&& visit) {
    ENFILADE_FIELD(presence), ENFILADE_FIELD(minis), ENFILADE_FIELD(facing), ENFILADE_FIELD(rank);
    ENFILADE_FIELD(order), ENFILADE_FIELD(damage), ENFILADE_FIELD(lost_weapons), ENFILADE_FIELD(exhausted);
    ENFILADE_FIELD(melee), ENFILADE_FIELD(bounty), ENFILADE_FIELD(dealt), ENFILADE_FIELD(expended);
    ENFILADE_FIELD(passenger), ENFILADE_FIELD(lent_scout);
    ENFILADE_FIELD(mended), ENFILADE_FIELD(extra_tokens), ENFILADE_FIELD(extra_turns),
        ENFILADE_FIELD(flipped);
    ENFILADE_FIELD(discarded), ENFILADE_FIELD(fallen), ENFILADE_FIELD(stored), ENFILADE_FIELD(notes);
    for (std::size_t token = 0; token < token_names.size(); ++token)
      visit(token_names[token], self.tokens[token]);
  }
};

struct Side {
  std::int32_t score = 0;
  std::int32_t destroyed = 0;  // the points of the enemy units that are
  std::uint16_t hand = 0;
  std::uint16_t in_play = 0;  // command cards whose abilities act
  std::uint16_t kept = 0;     // those that an ability has kept in play
  std::uint16_t barred = 0;
  std::uint16_t divulged = 0;
  Count pips = 0;  // of the last card that it played
  // The rest is for one round.
  Set ordered = 0;  // by the command card
  std::array<Count, ranks> aside{};
  Store stock{};
  std::int8_t card = absent;
  std::int8_t commander = absent;  // nominated this round
  std::array<Count, ranks> pool{};
  Count passes = 0;
  bool just_passed = false;

  static void fields(auto& self, auto&& visit) {
    ENFILADE_FIELD(score), ENFILADE_FIELD(destroyed), ENFILADE_FIELD(hand), ENFILADE_FIELD(card);
    ENFILADE_FIELD(pool), ENFILADE_FIELD(passes), ENFILADE_FIELD(just_passed), ENFILADE_FIELD(in_play),
        ENFILADE_FIELD(commander);
    ENFILADE_FIELD(kept), ENFILADE_FIELD(barred), ENFILADE_FIELD(divulged), ENFILADE_FIELD(pips);
    ENFILADE_FIELD(ordered), ENFILADE_FIELD(aside), ENFILADE_FIELD(stock);
  }
};

// What the active unit has done, and may still do.
struct Activation {
  Set taken = 0;  // kinds of action
  std::uint16_t cards_used = 0;
  Count unit = 0;
  Count actions = 0;
  Count attacks = 0;
  Count extra_actions = 0;
  Count chosen_moves = 0;  // move actions, apart from a compulsory one
  Count overruns = 0;
  Count move_actions = 0;
  Count card_action_count = 0;
  std::array<std::int16_t, max_card_actions> card_actions{};  // the numbers of their abilities
  bool had_order = false;
  bool moved = false;          // a pivot aside
  bool moved_in_full = false;  // as Ram needs
  bool fired_cumbersome = false;
  bool used_arsenal = false;
  bool owes_ai = false;
  bool owes_compulsory = false;
  // These three are for the next action only.
  bool free_move = false;
  bool free_melee = false;
  bool free_shot = false;

  static void fields(auto& self, auto&& visit) {
    ENFILADE_FIELD(unit), ENFILADE_FIELD(actions), ENFILADE_FIELD(taken), ENFILADE_FIELD(cards_used);
    ENFILADE_FIELD(attacks), ENFILADE_FIELD(extra_actions), ENFILADE_FIELD(moved_in_full),
        ENFILADE_FIELD(had_order);
    ENFILADE_FIELD(moved), ENFILADE_FIELD(fired_cumbersome), ENFILADE_FIELD(used_arsenal);
    ENFILADE_FIELD(owes_ai), ENFILADE_FIELD(owes_compulsory);
    ENFILADE_FIELD(chosen_moves), ENFILADE_FIELD(overruns);
    ENFILADE_FIELD(free_move), ENFILADE_FIELD(free_melee), ENFILADE_FIELD(free_shot);
    ENFILADE_FIELD(move_actions), ENFILADE_FIELD(card_action_count), ENFILADE_FIELD(card_actions);
  }
};

// One defender, and the weapons against it.
struct Pool {
  std::uint16_t shooters = 0;  // the attacking minis that see it
  std::uint16_t visible = 0;   // its minis that they see
  Count target = 0;
  Count band = 0;
  Cover cover = Cover::none;
  bool weak_point = false;
  bool closed = false;
  bool thrown = false;
  bool other_kind = false;  // melee if the first pool is ranged, or ranged if that is melee
  bool dodged = false;
  bool wounded = false;
  std::array<Count, max_weapons> copies{};
  std::array<Count, max_weapons> volleys{};  // copies, multiplied by Spray

  [[nodiscard]] bool empty() const { return copies == std::array<Count, max_weapons>{}; }

  static void fields(auto& self, auto&& visit) {
    ENFILADE_FIELD(target), ENFILADE_FIELD(band), ENFILADE_FIELD(cover), ENFILADE_FIELD(weak_point);
    ENFILADE_FIELD(shooters), ENFILADE_FIELD(visible), ENFILADE_FIELD(closed), ENFILADE_FIELD(thrown);
    ENFILADE_FIELD(copies), ENFILADE_FIELD(volleys), ENFILADE_FIELD(other_kind);
    ENFILADE_FIELD(dodged), ENFILADE_FIELD(wounded);
  }
};

// In place of a lender: the side's stock.
inline constexpr int the_stock = -2;

// A whole attack, with all of its pools.
struct Salvo {
  Count unit = 0;
  bool melee = false;    // its first pool is
  bool overrun = false;  // it is resolved as a melee attack, but is none
  bool long_shot = false;
  bool single_target = false;
  bool granted = false;  // by an ability, so that the activation has no bearing on it
  bool detonation = false;
  bool spent_aim = false;
  Count arsenal = 1;
  std::uint16_t weapons_barred = 0;
  std::uint16_t weapons_used = 0;
  std::array<Count, max_minis> fired{};
  Count beams = 0;
  bool gunslinger_used = false;
  Count size = 0;
  std::array<Pool, max_pools> pools{};
  // The pool being resolved.
  Count current = 0;
  std::int8_t guardian = absent;
  std::int8_t attack_lender = absent;
  std::int8_t defense_lender = absent;
  Set past_guardians = 0;
  std::array<Set, 4> sharers{};  // of all their aims, attack surges, dodges and defense surges
  Count free_rerolls = 0;
  Count wounds = 0;  // that are due
  bool hits_were_known = false;

  [[nodiscard]] bool strikes(const Pool& pool) const { return melee != pool.other_kind; }

  static void fields(auto& self, auto&& visit) {
    ENFILADE_FIELD(unit), ENFILADE_FIELD(melee), ENFILADE_FIELD(long_shot), ENFILADE_FIELD(single_target);
    ENFILADE_FIELD(arsenal), ENFILADE_FIELD(weapons_used), ENFILADE_FIELD(fired), ENFILADE_FIELD(beams);
    ENFILADE_FIELD(overrun);
    ENFILADE_FIELD(gunslinger_used), ENFILADE_FIELD(size), ENFILADE_FIELD(pools), ENFILADE_FIELD(current);
    ENFILADE_FIELD(guardian), ENFILADE_FIELD(attack_lender), ENFILADE_FIELD(defense_lender),
        ENFILADE_FIELD(granted), ENFILADE_FIELD(past_guardians);
    ENFILADE_FIELD(detonation), ENFILADE_FIELD(spent_aim), ENFILADE_FIELD(weapons_barred);
    ENFILADE_FIELD(sharers), ENFILADE_FIELD(free_rerolls), ENFILADE_FIELD(wounds),
        ENFILADE_FIELD(hits_were_known);
  }
};

// The steps of the game, by the file that defines each one's Procedure. Saved states hold their names. The
// first observation layout has those before `trigger`, so a new one goes at the end.
// clang-format off
#define ENFILADE_STAGES(ROW) \
  /* round.cpp */      ROW(each) ROW(begin_round) ROW(end_round) ROW(promote) \
  /* deployment.cpp */ ROW(bounty) ROW(deployment) ROW(deploy) ROW(scout) ROW(enter) \
  /* orders.cpp */     ROW(command) ROW(reveal) ROW(priority_roll) ROW(nominate) ROW(entourage) ROW(orders) \
                       ROW(coordinate) ROW(fill_pools) \
  /* turns.cpp */      ROW(next_turn) ROW(turn) ROW(draw) ROW(pick) \
  /* activation.cpp */ ROW(damaged_roll) ROW(ion_roll) ROW(rally_roll) ROW(inspire) ROW(take_stock) \
                       ROW(compel) ROW(end_activation) \
  /* actions.cpp */    ROW(actions) ROW(alert) ROW(react) \
  /* see below */      ROW(choose_subject) ROW(push) \
  /* make_move.cpp */  ROW(resettle) ROW(place) ROW(climb_roll) ROW(compulsory) ROW(crash) \
  /* declare.cpp */      ROW(form) \
  /* combat.cpp */     ROW(next_pool) ROW(defend) ROW(gather_dice) ROW(attack_dice) ROW(afflict) ROW(tow) \
  /* wounds.cpp */     ROW(wound) ROW(casualty) ROW(choke) ROW(damage_roll) ROW(destroy_weapon) \
  /* triggers.cpp */   ROW(trigger) ROW(may_use) \
  /* interpreter.cpp, with choose_subject */ ROW(ability) ROW(choose_step) \
  /* steps.cpp, with push */ ROW(granted_move) ROW(granted_pivot) ROW(granted_attack) ROW(ability_roll) \
  /* markers.cpp */    ROW(place_marker) \
  /* orders.cpp */     ROW(compare_pips) \
  /* activation.cpp */ ROW(start_activation) \
  /* round.cpp */      ROW(end_phase) ROW(score_round) \
  /* make_move.cpp */  ROW(reward) \
  /* combat.cpp */     ROW(resume_dice) \
  /* suppression.cpp */ ROW(shed) ROW(keep) \
  /* missions/ */      ROW(set_up_mission) ROW(assign) ROW(may_assign) ROW(put_token) ROW(shift_points) ROW(cash) \
                       ROW(strike) ROW(aim_strike) ROW(strike_roll) ROW(strike_hit) ROW(score_objective) \
                       ROW(score_secondary) ROW(close_round) ROW(advantage) ROW(joint_order) \
  /* deployment.cpp */ ROW(may_infiltrate) ROW(infiltrate) ROW(granted_entry) \
  /* arrivals.cpp */   ROW(plan_arrival) ROW(lend_scout) ROW(pick_passenger) ROW(order_passenger) ROW(unload) \
                       ROW(disembark) ROW(arrive_late) \
  /* mobility.cpp */   ROW(reposition) ROW(overrun) ROW(scatter) \
  /* abilities/ */     ROW(granted_action) ROW(granted_place) ROW(choose_object) ROW(blast) ROW(throw_again) \
  /* orders.cpp */     ROW(play_cards) \
  /* turns.cpp */      ROW(name_draw) \
  /* actions.cpp */    ROW(end_move) \
  /* combat.cpp */     ROW(deal_wounds)
// clang-format on

#define ENFILADE_NAME(name) name,
enum class Stage : std::uint8_t { ENFILADE_STAGES(ENFILADE_NAME) count };
#undef ENFILADE_NAME

// Something that abilities may answer. It holds what their tests need, since other attacks may come between.
struct Occasion {
  Moment moment = Moment::always;
  std::int8_t it = absent;     // the unit whose moment it is
  std::int8_t other = absent;  // its opponent in the attack, or the source of its wounds, order or choosing
  Deed deed = Deed::other;
  bool by_card = false;  // the order was one of the command card's own
  bool by_attack = false;
  Token token = Token::aim;
  Count amount = 0;                    // of tokens or wounds
  Count minis = 0;                     // that it had before the wounds
  Count copies = 0;                    // of the weapons in the pool
  Keyword keyword = Keyword::unknown;  // that chose it
  std::uint16_t weapons = 0;           // in the pool
  bool melee = false, ranged = false, one_pool = false;
  bool spent_aim = false, spent_dodge = false, wounding = false, killed = false;

  static void fields(auto& self, auto&& visit) {
    ENFILADE_FIELD(moment), ENFILADE_FIELD(it), ENFILADE_FIELD(other), ENFILADE_FIELD(deed);
    ENFILADE_FIELD(by_card), ENFILADE_FIELD(by_attack), ENFILADE_FIELD(token), ENFILADE_FIELD(amount);
    ENFILADE_FIELD(minis), ENFILADE_FIELD(copies), ENFILADE_FIELD(keyword), ENFILADE_FIELD(weapons);
    ENFILADE_FIELD(melee), ENFILADE_FIELD(ranged), ENFILADE_FIELD(one_pool), ENFILADE_FIELD(spent_aim);
    ENFILADE_FIELD(spent_dodge), ENFILADE_FIELD(wounding), ENFILADE_FIELD(killed);
  }
};

constexpr Occasion occasion_of(Moment moment, int it = absent, int other = absent) {
  return {moment, static_cast<std::int8_t>(it), static_cast<std::int8_t>(other)};
}

// A step that is still to come. `side` decides it; its Procedure says what the other members mean.
struct Task {
  Stage stage = Stage::begin_round;
  Stage then = Stage::begin_round;  // of the tasks that it hands out
  std::int16_t ability = absent;    // the one that it carries out
  Occasion occasion = {};
  Count successes = 0;  // among the dice that it has rolled
  Count level = 0;      // how many abilities are under way beneath its own
  int side = 0;
  int unit = 0;
  int other = absent;
  int count = 0;
  int step = 0;  // how far it has got
  Set among = 0;

  static void fields(auto& self, auto&& visit) {
    ENFILADE_FIELD(stage), ENFILADE_FIELD(then), ENFILADE_FIELD(ability), ENFILADE_FIELD(occasion);
    ENFILADE_FIELD(successes), ENFILADE_FIELD(side), ENFILADE_FIELD(unit), ENFILADE_FIELD(other);
    ENFILADE_FIELD(count), ENFILADE_FIELD(step), ENFILADE_FIELD(among), ENFILADE_FIELD(level);
  }
};

// What an ability that is under way has done so far.
struct Progress {
  Set chosen = 0;
  std::array<Count, 4> faces{};  // of its last roll, by a die's `option`
  Count removed = 0;
  Count option = 0;             // its last choice among steps, from 1
  std::int8_t last = absent;    // the latest unit under an earlier subject
  std::int8_t latest = absent;  // the same under any
  bool cancelled = false;

  static void fields(auto& self, auto&& visit) {
    ENFILADE_FIELD(chosen), ENFILADE_FIELD(faces), ENFILADE_FIELD(removed), ENFILADE_FIELD(option);
    ENFILADE_FIELD(last), ENFILADE_FIELD(latest), ENFILADE_FIELD(cancelled);
  }
};

// A lasting step of an ability. A unit has one at most for each keyword and duration.
struct Modifier {
  Count unit = 0;
  Keyword keyword{};
  Count amount = 0;
  bool lost = false;
  Duration until = Duration::attack;

  static void fields(auto& self, auto&& visit) {
    ENFILADE_FIELD(unit), ENFILADE_FIELD(keyword), ENFILADE_FIELD(amount), ENFILADE_FIELD(lost),
        ENFILADE_FIELD(until);
  }
};

// A token that an ability has put on the table.
struct Marker {
  static constexpr Length radius = geometry::inch / 2;
  enum class Kind : std::uint8_t { smoke, graffiti, charge };

  std::int16_t x = 0;
  std::int16_t y = 0;
  Kind kind = Kind::smoke;
  Count side = 0;
  std::int16_t card = 0;  // that placed it, as HeldAbility numbers them

  [[nodiscard]] Base base() const { return {{x, y}, radius}; }

  static void fields(auto& self, auto&& visit) {
    ENFILADE_FIELD(x), ENFILADE_FIELD(y), ENFILADE_FIELD(kind), ENFILADE_FIELD(side), ENFILADE_FIELD(card);
  }
};

struct State {
  Count round = 0;
  Count blue = 0;
  Count priority = 0;
  bool finished = false;
  std::int8_t winner = absent;
  std::uint16_t activations = 0;
  std::array<Side, 2> sides{};
  Activation activation;
  Salvo attack;
  Resolution dice;
  Count depth = 0;
  std::array<Task, max_agenda> agenda{};  // a stack: the last of the first `depth` is under way
  std::array<Unit, max_units> units{};
  std::array<Count, max_limited_abilities> uses{};
  std::array<Set, max_marking_cards> marked{};
  std::array<Progress, max_abilities_under_way> progress{};
  Set noted = 0;                  // the units that have notes
  std::int8_t jumps_in = absent;  // the unit that activates next
  Count chained = 0;              // how many abilities the outermost one under way has set off
  std::uint16_t modifier_count = 0;
  Count marker_count = 0;
  std::array<Modifier, max_modifiers> modifiers{};
  std::array<Marker, max_markers> markers{};
  MissionState mission;

  // Derived from the units.
  Set living = 0;
  Set standing = 0;  // on the table
  Set commanders = 0;
  std::array<Base, max_units> extents{};  // a circle about each leader that holds its unit's bases

  [[nodiscard]] const Task& task() const { return agenda[depth - 1]; }
  [[nodiscard]] std::span<const Task> tasks() const { return {agenda.data(), depth}; }
  [[nodiscard]] std::span<const Modifier> lasting() const { return {modifiers.data(), modifier_count}; }
  [[nodiscard]] std::span<const Marker> placed() const { return {markers.data(), marker_count}; }

  static void fields(auto& self, auto&& visit) {
    ENFILADE_FIELD(round), ENFILADE_FIELD(blue), ENFILADE_FIELD(priority), ENFILADE_FIELD(activations);
    ENFILADE_FIELD(finished), ENFILADE_FIELD(winner), ENFILADE_FIELD(sides), ENFILADE_FIELD(units);
    ENFILADE_FIELD(activation), ENFILADE_FIELD(attack), ENFILADE_FIELD(dice), ENFILADE_FIELD(mission);
    ENFILADE_FIELD(depth), ENFILADE_FIELD(agenda), ENFILADE_FIELD(uses), ENFILADE_FIELD(chained);
    ENFILADE_FIELD(modifier_count), ENFILADE_FIELD(modifiers), ENFILADE_FIELD(marker_count),
        ENFILADE_FIELD(markers);
    ENFILADE_FIELD(marked), ENFILADE_FIELD(progress), ENFILADE_FIELD(noted), ENFILADE_FIELD(jumps_in);
  }
};

#undef ENFILADE_FIELD

static_assert(std::is_trivially_copyable_v<State> && sizeof(State) <= 22 * 1024);

}  // namespace enfilade::legion::battle

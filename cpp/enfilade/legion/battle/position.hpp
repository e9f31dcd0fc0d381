// Questions about a state: who is where, how far from whom, and in what condition.
#pragma once

#include <algorithm>
#include <bit>
#include <limits>
#include <string_view>

#include "enfilade/legion/battle/kinds.hpp"
#include "enfilade/legion/battle/missions/terrain_now.hpp"
#include "enfilade/legion/battle/state.hpp"

namespace enfilade::legion::battle {

// "rule: why" for an illegal action, and empty for a legal one.
using Refusal = std::string_view;

constexpr int first_of(Set set) { return std::countr_zero(set); }

// The members of a set that pass a test.
constexpr Set those(Set set, auto&& test) {
  Set found = 0;
  for (const int member : Members{set}) found |= static_cast<Set>(static_cast<bool>(test(member))) << member;
  return found;
}

// The first member of a set that passes a test, or absent.
constexpr int find(Set set, auto&& test) {
  for (const int member : Members{set}) {
    if (test(member)) return member;
  }
  return absent;
}

constexpr bool any_of(Set set, auto&& test) { return find(set, test) != absent; }

// The set of the numbers below `size`, which is less than 64.
constexpr Set all_below(std::size_t size) { return only(static_cast<int>(size)) - 1; }

// Where a Resolution counts the face that a die's `option` names.
constexpr int place_of_option(int option) { return shows::blank - option; }

struct Position {
  const Battle& battle;
  const State& state;
  bool ignores_constants =
      false;  // as the conditions of an ability that always holds must, or they could loop

  [[nodiscard]] const Rules& rules() const { return battle.rules; }
  [[nodiscard]] TerrainNow table() const { return {battle, state.mission}; }
  [[nodiscard]] const Unit& unit(int index) const { return state.units[index]; }
  [[nodiscard]] const Profile& profile(int index) const { return battle.units[index]; }
  [[nodiscard]] int side_of(int index) const { return static_cast<int>(has(battle.armies[1], index)); }

  // Its printed value, with what abilities have given or taken.
  [[nodiscard]] int keyword(int index, Keyword which) const {
    return has(battle.abilities.changed(which), index) ? changed_keyword(index, which)
                                                       : profile(index).keywords[which];
  }
  // Those of the units that have it.
  [[nodiscard]] Set with(Keyword which, Set among) const {
    return those(among & battle.may_have(which), [&](int index) { return keyword(index, which) > 0; });
  }
  // abilities/modifiers.cpp
  [[nodiscard]] int changed_keyword(int index, Keyword which) const;
  [[nodiscard]] int changed_speed(int index) const;
  [[nodiscard]] bool has_lost(int index, Keyword which) const;
  // The units that `always` steps relate this one to. A token's bit in `tokens` picks among `borrow` steps.
  [[nodiscard]] Set related(int index, Keyword relation, Set among, int tokens = 0) const;
  // Its Guardian X when it guards this defender.
  [[nodiscard]] int guardian_for(int index, int defender) const;
  // Whether it has Guardian for anyone.
  [[nodiscard]] bool is_guardian(int index) const;

  // A card's rules end with its last mini (p. 18).
  [[nodiscard]] bool in_force(int index, int card) const {
    const Card& which = profile(index).cards[card];
    return !has(unit(index).discarded, card) &&
           (which.minis == 0 || which.outlasts_minis || (which.minis & unit(index).alive) != 0);
  }

  [[nodiscard]] bool has_ai(int index) const {
    return keyword(index, Keyword::ai_aim) || keyword(index, Keyword::ai_attack) ||
           keyword(index, Keyword::ai_dodge) || keyword(index, Keyword::ai_move);
  }

  [[nodiscard]] bool is_waiting(Stage stage) const {
    return std::ranges::count(state.tasks(), stage, &Task::stage) > 0;
  }
  [[nodiscard]] bool is_activating(int index) const {
    return state.activation.unit == index && is_waiting(Stage::end_activation);
  }
  // Whether the attack is an action of the active unit, so that what it has done so far counts.
  [[nodiscard]] bool is_own_attack(const Salvo& salvo) const {
    return state.activation.unit == salvo.unit && !salvo.granted;
  }

  // Sets of living units.
  [[nodiscard]] Set army(int side) const { return battle.armies[side] & state.living; }
  [[nodiscard]] Set allies(int index) const { return army(side_of(index)) & ~only(index); }
  [[nodiscard]] Set foes(int index) const { return battle.armies[1 - side_of(index)] & state.standing; }
  [[nodiscard]] Set with(Order order, int side) const {
    return those(army(side), [&](int index) { return unit(index).order == order; });
  }
  [[nodiscard]] Set with(Rank rank, Set among) const {
    return those(among, [&](int index) { return unit(index).rank == rank; });
  }

  // The one that a side has chosen this round, or null.
  [[nodiscard]] const Command* command_card(int side) const {
    return state.sides[side].card == absent ? nullptr : &battle.hands[side][state.sides[side].card];
  }

  [[nodiscard]] const std::vector<Box>& zones(int side) const { return battle.zones[side ^ state.blue]; }
  [[nodiscard]] int forward(int side) const {
    return geometry::turned(battle.facing_out(zones(side)[0].centre()), 180);
  }

  [[nodiscard]] Base base(int index, int mini) const {
    return {unit(index).minis[mini].centre(), profile(index).radius};
  }
  [[nodiscard]] Base leader(int index) const { return base(index, 0); }

  [[nodiscard]] bool any_mini(int index, auto&& test) const {
    return any_of(unit(index).alive, [&](int mini) { return test(base(index, mini)); });
  }

  // The units on the table, of those given, that may have a mini within `reach` of the base.
  [[nodiscard]] Set around(Base from, Length reach, Set among) const {
    return those(among & state.standing,
                 [&](int index) { return geometry::within(from, state.extents[index], reach); });
  }

  // The unit that has another mini overlapping this one, or absent.
  [[nodiscard]] int overlapped_by(int index, int mini) const {
    return find(around(base(index, mini), 0, state.standing), [&](int other) {
      const Set others = unit(other).alive & ~(other == index ? only(mini) : 0);
      return any_of(others, [&](int next) { return overlap(base(index, mini), base(other, next)); });
    });
  }

  [[nodiscard]] Base nearest_mini(Point from, int index) const {
    Base best = leader(index);
    for (const int mini : Members{unit(index).alive & ~only(0)}) {
      const Base next = base(index, mini);
      if (distance_squared(from, next.centre) < distance_squared(from, best.centre)) best = next;
    }
    return best;
  }

  // The range band from one unit's leader to the other's nearest mini.
  [[nodiscard]] int band(int from, int to) const {
    const Length range = geometry::gap(leader(from), nearest_mini(leader(from).centre, to));
    return std::max((range + band_length - 1) / band_length, 1);
  }

  [[nodiscard]] bool in_reserve(int index) const { return unit(index).presence == Presence::reserve; }
  [[nodiscard]] bool both_stand(int a, int b) const {
    return has(state.standing, a) && has(state.standing, b);
  }
  [[nodiscard]] bool wait_together(int a, int b) const {
    return unit(a).presence == Presence::reserve && unit(b).presence == Presence::reserve &&
           side_of(a) == side_of(b);
  }

  [[nodiscard]] bool reaches(Base from, int to, Length range) const {
    return geometry::within(from, state.extents[to], range) &&
           any_mini(to, [&](Base mini) { return geometry::within(from, mini, range); });
  }

  // Whether `to` is within so many bands of `from`. The classic rules always measure from the leader.
  [[nodiscard]] bool in_range(int from, int to, int bands, bool from_leader = false) const {
    if (!both_stand(from, to)) return from == to || wait_together(from, to);
    if (rules().within_is_from_any_mini && !from_leader) return near(from, to, bands);
    return reaches(leader(from), to, bands * band_length);
  }

  // Whether any mini of one is within so many bands of any mini of the other.
  [[nodiscard]] bool near(int a, int b, int bands) const {
    return both_stand(a, b) && geometry::within(state.extents[a], state.extents[b], bands * band_length) &&
           any_mini(a, [&](Base mini) { return reaches(mini, b, bands * band_length); });
  }

  [[nodiscard]] bool engaged(int index) const {
    return has(battle.lockable, index) && (unit(index).melee & battle.lockable) != 0;
  }

  [[nodiscard]] int speed(int index) const {
    return (has(battle.speed_changes, index) ? changed_speed(index) : profile(index).speed) -
           unit(index).count(Token::immobilize);
  }

  // 0 is the printed dash.
  [[nodiscard]] int courage(int index) const {
    const bool unbounded = profile(index).courage == 0 || keyword(index, Keyword::no_courage) > 0;
    return unbounded ? 0 : profile(index).courage + keyword(index, Keyword::braver);
  }

  [[nodiscard]] bool feels_fear(int index) const { return profile(index).is_trooper() && courage(index) > 0; }

  [[nodiscard]] bool suppressed(int index) const {
    const int tokens = unit(index).count(Token::suppression);
    return tokens > 0 && feels_fear(index) && tokens >= courage(index) &&
           keyword(index, Keyword::fearless) == 0;
  }

  [[nodiscard]] bool panicked(int index) const {
    return suppressed(index) && unit(index).count(Token::suppression) >= 2 * courage(index) &&
           !is_steadied(index);
  }
  // suppression.cpp: whether an ally's courage keeps it from panic.
  [[nodiscard]] bool is_steadied(int index) const;

  [[nodiscard]] int wounds(int index, int mini) const {
    return profile(index).roster[mini].health - unit(index).minis[mini].health;
  }

  // Wound tokens on its living minis.
  [[nodiscard]] int wounds(int index) const {
    int total = 0;
    for (const int mini : Members{unit(index).alive}) total += wounds(index, mini);
    return total;
  }

  [[nodiscard]] int minis_left(int index) const { return std::popcount(unit(index).alive); }
  [[nodiscard]] int minis_lost(int index) const { return profile(index).minis - minis_left(index); }

  [[nodiscard]] Set working_weapons(int index) const {
    return all_below(profile(index).weapons.size()) &
           ~(unit(index).lost_weapons | profile(index).card_weapons);
  }

  // The first, or absent.
  [[nodiscard]] int melee_weapon(int index) const {
    return find(working_weapons(index), [&](int weapon) { return profile(index).weapons[weapon].melee; });
  }

  [[nodiscard]] bool has_taken(Act kind) const { return has(state.activation.taken, static_cast<int>(kind)); }

  [[nodiscard]] const MissionToken& token(int which) const { return state.mission.tokens[which]; }
  [[nodiscard]] bool holds_asset(int index) const { return has(state.mission.carriers, index); }

  // missions/territory.cpp
  [[nodiscard]] bool in_territory(int index, int side) const;
  [[nodiscard]] bool wholly_in_territory(int index, int side) const;
  // `which` is a token that lies on the table.
  [[nodiscard]] bool contests(int index, int which) const;
  [[nodiscard]] bool contests_a_point(int index) const;
  // The units of both sides that contest it.
  [[nodiscard]] Set contesting(int which) const;
  // Whether it holds an objective token, or its leader is within half a range of one.
  [[nodiscard]] bool is_at_objective(int index) const;
};

}  // namespace enfilade::legion::battle

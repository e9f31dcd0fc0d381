// A battle's fixed facts, and what they make of a state: stats, contact, moves and lines of fire.
#pragma once

#include <algorithm>
#include <bit>
#include <string_view>
#include <vector>

#include "enfilade/helldorado/battle/state.hpp"

namespace enfilade::helldorado {

using geometry::has;
using geometry::Length;
using geometry::Members;
using geometry::only;
using geometry::Point;
using geometry::Set;

// The rule that something breaks, or nothing.
using Refusal = std::string_view;

class Battle {
 public:
  // Refuses a plan that is beyond the limits, or whose units have no room where they stand.
  explicit Battle(Plan plan);

  // The units of each kind, standing or not.
  struct Kinds {
    std::array<Set, 2> side{};
    Set officers = 0;
    Set lemures = 0;
    Set fighting = 0;  // with a CBT
    Set frightening = 0;
    Set enlightened = 0;
    Set bloodthirsty = 0;
    Set deploying = 0;
  };

  // What a company brings to the setup.
  struct Muster {
    Tokens marked;
    int unmarked = 0;
    int prescient = 0;
    std::array<int, 3> claim{};  // to the first dominance: its score, and then the two tie-breaks
  };

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const Switches& rules() const { return plan_.rules; }
  [[nodiscard]] const Kinds& kinds() const { return kinds_; }
  [[nodiscard]] const Muster& set_up(int side) const { return musters_[side]; }
  [[nodiscard]] int size() const { return static_cast<int>(traits_.size()); }
  [[nodiscard]] const Unit& unit(int index) const { return plan_.units[index]; }
  [[nodiscard]] int side_of(int index) const { return has(kinds_.side[1], index) ? 1 : 0; }
  [[nodiscard]] Set lemures_of(int index) const { return traits_[index].lemures; }
  [[nodiscard]] bool in_zone(int index, int zone) const { return has(traits_[index].zones, zone); }

  [[nodiscard]] Set standing(const State& state, int side) const {
    return state.standing & kinds_.side[side];
  }
  [[nodiscard]] Set waiting(const State& state, int side) const { return state.waiting & kinds_.side[side]; }
  [[nodiscard]] Set enemies(const State& state, int index) const {
    return standing(state, 1 - side_of(index));
  }
  [[nodiscard]] bool wiped_out(const State& state, int side) const {
    return (standing(state, side) & ~kinds_.lemures) == 0;
  }
  [[nodiscard]] geometry::Base base_at(int index, Point at) const { return {at, traits_[index].radius}; }
  [[nodiscard]] geometry::Base base(const State& state, int index) const {
    return base_at(index, state.units[index].at);
  }

  [[nodiscard]] Tint majority(const State& state, int index) const {
    return state.companies[side_of(index)].majority;
  }
  [[nodiscard]] bool bloodthirsty(const State& state, int index) const {
    return has(kinds_.bloodthirsty, index) && majority(state, index) == Tint::dark;
  }
  [[nodiscard]] bool teleports(const State& state, int index) const {
    return traits_[index].teleports[static_cast<int>(majority(state, index))];
  }
  [[nodiscard]] Changes changes(const State& state, int index) const {
    Changes total = traits_[index].changes[static_cast<int>(majority(state, index))];
    if (state.zone >= 0 && in_zone(index, state.zone)) total += plan_.zones[state.zone].changes;
    for (const int order : Members{state.units[index].orders}) total += plan_.orders[order].changes;
    return total;
  }
  [[nodiscard]] int protection(const State& state, int index) const {
    return std::max(0, unit(index).card.pr + changes(state, index).pr);
  }
  [[nodiscard]] Length stride(const State& state, int index) const {
    const bool wounded = state.units[index].life <= unit(index).card.wounded_at;
    const int dpt = unit(index).dpt + changes(state, index).dpt - (wounded ? rules().wounded_dpt : 0);
    return std::max(0, dpt) * geometry::inch;
  }

  // Those of `among` that the base touches.
  [[nodiscard]] Set touched(const State& state, geometry::Base base, Set among) const {
    Set found = 0;
    for (const int other : Members{among})
      found |= geometry::touching(base, this->base(state, other)) ? only(other) : 0;
    return found;
  }
  // The one of `among` with the least gap to the unit; no_unit if there are none.
  [[nodiscard]] int nearest(const State& state, int index, Set among) const;
  // The quarter of the table by the edge where the unit is lined up.
  [[nodiscard]] geometry::Box deployment_zone(const State& state, int index) const;
  [[nodiscard]] Refusal refuse_place(const State& state, int index, Point at) const;
  [[nodiscard]] Refusal refuse_move(const State& state, int index, Point to, Length allowance) const;
  [[nodiscard]] Set frighteners(int index, Set touching) const {
    return has(kinds_.lemures, index) ? 0 : touching & kinds_.frightening;
  }

  [[nodiscard]] bool in_reach(const State& state, int index, int target, Length range) const;
  [[nodiscard]] bool can_target(const State& state, int shooter, int target) const;
  [[nodiscard]] bool may_skip(const State& state, int shooter, int target) const;
  [[nodiscard]] int cover(const State& state, int shooter, int target) const;

  // These keep the state's sets and contacts in step with its units.
  void place(State& state, int index, Point at) const;
  void remove(State& state, int index, Status status) const;

  // Every unit where it begins. Refuses swapped edges if a unit has no room across the table.
  [[nodiscard]] State deploy(bool swapped) const;

 private:
  // What a unit's abilities come to. The arrays are indexed by its side's majority.
  struct Traits {
    Length radius = 0;
    Set lemures = 0;
    Set zones = 0;
    std::array<Changes, 3> changes{};
    std::array<bool, 3> teleports{};
  };

  void enlist(int index);
  void derive_abilities(int index, Tint majority);

  Plan plan_;
  Kinds kinds_;
  std::array<Muster, 2> musters_;
  std::vector<Traits> traits_;
  Set screens_ = 0;
  Set covering_ = 0;
};

}  // namespace enfilade::helldorado

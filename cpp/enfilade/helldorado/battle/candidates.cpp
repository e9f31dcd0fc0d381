#include "enfilade/helldorado/battle/candidates.hpp"

#include <iterator>

namespace enfilade::helldorado {
namespace {

Candidate if_legal(const Battle& battle, const State& state, Act kind, int target, Point at = {}) {
  const play::Action action = make(kind, state.active, target, 0, at.x, at.y);
  return refuse_action(battle, state, action).empty() ? Candidate(action) : std::nullopt;
}

// The first legal point where `mover` touches `other`, going round it both ways from a facing.
Candidate beside(const Battle& battle, const State& state, Act kind, int target, int mover, int other,
                 int facing) {
  const geometry::Base base = battle.base(state, other);
  const Length apart = base.radius + battle.unit(mover).radius + 3;  // the 3 outweighs the rounding
  for (const int turn : turns_outward) {
    const Point at = geometry::ahead(base.centre, geometry::turned(facing, turn), apart);
    if (const Candidate found = if_legal(battle, state, kind, target, at)) return found;
  }
  return std::nullopt;
}

void add_deployments(const Battle& battle, const State& state, play::Menu& menu) {
  constexpr int places = 7;  // for each of 32 fighters, these just fit a menu
  menu.add(make(Act::line_up));
  for (const int unit : Members{battle.waiting(state, state.side)}) {
    const geometry::Box zone = battle.deployment_zone(state, unit);
    const Length radius = battle.unit(unit).radius;
    const Length front = zone.low.y == 0 ? zone.high.y - radius : zone.low.y + radius;
    for (int place = 1; place <= places; ++place) {
      const play::Action action = make(Act::deploy, unit, 0, 0, zone.high.x * place / (places + 1), front);
      if (refuse_deployment(battle, state, action).empty()) menu.add(action);
    }
  }
}

void add_choices(const Battle& battle, const State& state, play::Menu& menu) {
  for (const int unit : Members{battle.waiting(state, state.side)}) menu.add(make(Act::activate, unit));
  if (refuse_pass(battle, state).empty()) menu.add(make(Act::pass));
  const std::vector<Order>& orders = battle.plan().orders;
  for (int number = 0; number < std::ssize(orders); ++number) {
    for (const int target : Members{battle.standing(state, state.side)}) {
      if (refuse_order(battle, state, number, target).empty()) {
        menu.add(make(Act::order, orders[number].giver, target, number));
      }
    }
  }
}

void add_actions(const Battle& battle, const State& state, play::Menu& menu) {
  const auto add = [&](const Candidate& candidate) {
    const auto listed = std::span(menu.actions).first(menu.size);
    if (candidate && std::ranges::find(listed, *candidate) == listed.end()) menu.add(*candidate);
  };
  const Set enemies = battle.enemies(state, state.active);
  const int onward = enemies == 0 ? 0 : bearing_to(state, battle.nearest(state, state.active, enemies));
  menu.add(make(Act::wait, state.active));
  for (const Act kind : {Act::walk, Act::run, Act::disengage}) {
    const Length length = full_move(battle, state, kind);
    if (length <= 0) continue;
    for (const int facing : turns_outward)
      add(move_along(battle, state, kind, geometry::turned(0, facing), length));
    add(move_along(battle, state, kind, onward, length));
  }
  for (const int enemy : Members{enemies}) {
    add(attack_on(battle, state, enemy));
    for (const Act kind : {Act::melee, Act::shoot, Act::cast}) add(if_legal(battle, state, kind, enemy));
  }
  for (const int lemure : Members{battle.lemures_of(state.active)})
    add(summons_of(battle, state, lemure, onward));
}

}  // namespace

int bearing_to(const State& state, int target) {
  return geometry::bearing(state.units[state.active].at, state.units[target].at);
}

Length full_move(const Battle& battle, const State& state, Act kind) {
  return std::min(strides_in(kind) * battle.stride(state, state.active) - 2, geometry::max_table_side);
}

Candidate move_along(const Battle& battle, const State& state, Act kind, int facing, Length length) {
  const Point from = state.units[state.active].at;
  const Candidate whole = if_legal(battle, state, kind, 0, geometry::ahead(from, facing, length));
  return whole ? whole : if_legal(battle, state, kind, 0, geometry::ahead(from, facing, length / 2));
}

Candidate attack_on(const Battle& battle, const State& state, int enemy) {
  const int unit = state.active;
  const Length stride = battle.stride(state, unit);
  for (const Act kind : {Act::assault, Act::charge}) {
    const Length reach = strides_in(kind) * stride + geometry::contact_gap;
    if (!geometry::within(battle.base(state, unit), battle.base(state, enemy), reach)) continue;
    const int near_side = geometry::bearing(state.units[enemy].at, state.units[unit].at);
    if (const Candidate found = beside(battle, state, kind, enemy, unit, enemy, near_side)) return found;
  }
  return std::nullopt;
}

Candidate summons_of(const Battle& battle, const State& state, int lemure, int facing) {
  if (state.units[lemure].status != Status::reserve) return std::nullopt;
  return beside(battle, state, Act::summon, lemure, lemure, state.active, facing);
}

void fill_menu(const Battle& battle, const State& state, play::Menu& menu) {
  if (const auto asked = question(battle, state)) {
    for (int option = asked->least; option <= asked->most; ++option)
      menu.add(make(asked->kind, asked->unit, 0, option));
  } else if (state.phase == Phase::deploy) {
    add_deployments(battle, state, menu);
  } else if (state.phase == Phase::choose) {
    add_choices(battle, state, menu);
  } else if (state.phase == Phase::act) {
    add_actions(battle, state, menu);
  } else if (state.phase == Phase::strike) {
    for (const int unit : Members{strikers(battle, state, state.active)})
      menu.add(make(Act::strike, unit, state.active));
  }
}

}  // namespace enfilade::helldorado

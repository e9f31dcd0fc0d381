#include "enfilade/helldorado/battle/heuristic.hpp"

#include <iterator>
#include <limits>

#include "enfilade/helldorado/battle/candidates.hpp"

namespace enfilade::helldorado {
namespace {

using play::Action;

constexpr Length summoning_distance = 14 * geometry::inch;
constexpr int enemies_tried = 3;

// The member of a set that is not empty with the highest score, the first of equals.
int best_of(Set set, const auto& score) {
  int best = no_unit;
  int highest = std::numeric_limits<int>::min();
  for (const int member : Members{set}) {
    if (const int value = score(member); value > highest) {
      highest = value;
      best = member;
    }
  }
  return best;
}

Set those(Set set, const auto& test) {
  Set found = 0;
  for (const int member : Members{set}) found |= test(member) ? only(member) : 0;
  return found;
}

class Player {
 public:
  Player(const Battle& battle, const State& state)
      : battle_(battle), state_(state), side_(static_cast<int>(actor(battle, state))), unit_(state.active) {}

  [[nodiscard]] Action choose() const {
    if (const auto asked = question(battle_, state_))
      return make(asked->kind, asked->unit, 0, answer(*asked));
    if (state_.phase == Phase::deploy) return make(Act::line_up);
    if (state_.phase == Phase::choose) return order_or_activate();
    if (state_.phase == Phase::act) return act().value_or(make(Act::wait, unit_));
    const auto strength = [&](int unit) { return battle_.unit(unit).card.cbt; };
    return make(Act::strike, best_of(strikers(battle_, state_, unit_), strength), unit_);
  }

 private:
  [[nodiscard]] bool needs_dark() const {
    const Set friends = battle_.standing(state_, side_);
    return std::popcount(friends & battle_.kinds().bloodthirsty) >
           std::popcount(friends & battle_.kinds().enlightened);
  }

  [[nodiscard]] int answer(const Question& asked) const {
    if (side_ > 1) return asked.least;  // chance has no habits
    switch (asked.kind) {
      case Act::assign:
        return needs_dark() ? asked.most : asked.least;
      case Act::pay:
      case Act::lose:
        return needs_dark() ? asked.least : asked.most;
      case Act::zone:
        return best_of(only(asked.most + 1) - 1, [&](int zone) { return favour(zone); });
      case Act::start:
        return side_;
      default:
        return std::min(asked.most, useful_bonus(asked.unit));
    }
  }

  // What a zone gives this side, less what it gives the enemy.
  [[nodiscard]] int favour(int zone) const {
    const Changes& changes = battle_.plan().zones[zone].changes;
    int total = 0;
    for (const int unit : Members{state_.standing}) {
      const Fighter& card = battle_.unit(unit).card;
      const int gain = 2 * ((card.cbt == dash ? 0 : changes.cbt) + (card.tir == dash ? 0 : changes.tir)) +
                       3 * (changes.defense + changes.pr) + changes.dpt;
      if (battle_.in_zone(unit, zone)) total += battle_.side_of(unit) == side_ ? gain : -gain;
    }
    return total;
  }

  [[nodiscard]] int useful_bonus(int unit) const {
    if (battle_.rules().automatic_damage) return std::numeric_limits<int>::max();
    const Fighter& card = battle_.unit(unit).card;
    return std::max(0, 2 * max_dice - (state_.fight.kind == Fight::Kind::shot ? card.tir : card.cbt));
  }

  [[nodiscard]] Action order_or_activate() const {
    const Set waiting = battle_.waiting(state_, side_);
    const Set engaged = those(waiting, [&](int unit) { return state_.contacts[unit] != 0; });
    if (engaged == 0) return make(Act::activate, std::countr_zero(waiting));
    const int unit = std::countr_zero(engaged);
    const std::vector<Order>& orders = battle_.plan().orders;
    for (int number = 0; number < std::ssize(orders); ++number) {
      if (!orders[number].permanent && refuse_order(battle_, state_, number, unit).empty()) {
        return make(Act::order, orders[number].giver, unit, number);
      }
    }
    return make(Act::activate, unit);
  }

  [[nodiscard]] Candidate act() const {
    const Set enemies = battle_.enemies(state_, unit_);
    if (state_.walked) return shoot(enemies);
    if (const Candidate spell = cast(enemies)) return spell;
    const bool fights = has(battle_.kinds().fighting, unit_);
    if (const Set touching = state_.contacts[unit_]; touching != 0 || enemies == 0) {
      if (!fights || touching == 0) return std::nullopt;
      return make(Act::melee, unit_, best_of(touching, [&](int enemy) { return -state_.units[enemy].life; }));
    }
    const Fighter& card = battle_.unit(unit_).card;
    const bool marksman = card.tir > 0 && card.tir >= card.cbt;
    const int nearest = battle_.nearest(state_, unit_, enemies);
    Candidate found = summon(nearest);
    if (!found && marksman) found = shoot(enemies);
    if (!found && fights) found = attack(enemies, nearest);
    if (!found && !marksman) found = shoot(enemies);
    return found ? found : approach(nearest, marksman);
  }

  [[nodiscard]] Length gap_to(int enemy) const {
    return geometry::gap(battle_.base(state_, unit_), battle_.base(state_, enemy));
  }

  [[nodiscard]] Candidate at_nearest(Act kind, Set targets) const {
    if (targets == 0) return std::nullopt;
    return make(kind, unit_, battle_.nearest(state_, unit_, targets));
  }

  [[nodiscard]] Candidate cast(Set enemies) const {
    const std::optional<Spell>& spell = battle_.unit(unit_).spell;
    if (!spell) return std::nullopt;
    const Length range = std::max(spell->range, geometry::contact_gap);
    return at_nearest(Act::cast, those(enemies, [&](int enemy) {
                        return (spell->damage > 0 || state_.units[enemy].cursed < spell->cursed) &&
                               battle_.in_reach(state_, unit_, enemy, range);
                      }));
  }

  [[nodiscard]] Candidate shoot(Set enemies) const {
    if (battle_.unit(unit_).card.tir == dash || state_.contacts[unit_] != 0) return std::nullopt;
    return at_nearest(Act::shoot,
                      those(enemies, [&](int enemy) { return battle_.can_target(state_, unit_, enemy); }));
  }

  [[nodiscard]] Candidate summon(int nearest) const {
    const Set lemures = battle_.lemures_of(unit_) & ~state_.standing;
    if (lemures == 0 || gap_to(nearest) > summoning_distance) return std::nullopt;
    for (const int lemure : Members{lemures}) {
      if (const Candidate found = summons_of(battle_, state_, lemure, bearing_to(state_, nearest)))
        return found;
    }
    return std::nullopt;
  }

  [[nodiscard]] Candidate attack(Set enemies, int enemy) const {
    const Length reach = strides_in(Act::charge) * battle_.stride(state_, unit_);
    for (int tried = 0; tried < enemies_tried && enemy != no_unit && gap_to(enemy) <= reach; ++tried) {
      if (const Candidate found = attack_on(battle_, state_, enemy)) return found;
      enemies &= ~only(enemy);
      enemy = battle_.nearest(state_, unit_, enemies);
    }
    return std::nullopt;
  }

  // Whoever acts at a distance stops well inside its range, and the rest stop an inch short.
  [[nodiscard]] Candidate approach(int enemy, bool marksman) const {
    const Unit& unit = battle_.unit(unit_);
    const Length range = marksman ? unit.range : unit.spell.value_or(Spell{}).range;
    const Length gap = gap_to(enemy);
    const Length wanted = gap - (gap > range ? std::max(geometry::inch, range * 3 / 4) : geometry::inch);
    const Act kind = wanted > full_move(battle_, state_, Act::walk) ? Act::run : Act::walk;
    const Length length = std::min(wanted, full_move(battle_, state_, kind));
    if (length <= 0) return std::nullopt;
    const int onward = bearing_to(state_, enemy);
    for (const int turn : std::span(turns_outward).first(5)) {
      if (const Candidate found = move_along(battle_, state_, kind, geometry::turned(onward, turn), length))
        return found;
    }
    return std::nullopt;
  }

  const Battle& battle_;
  const State& state_;
  int side_;
  int unit_;
};

}  // namespace

Action heuristic(const Battle& battle, const State& state) { return Player(battle, state).choose(); }

}  // namespace enfilade::helldorado

// What heuristic/2 thinks an attack is worth.
#include "enfilade/helldorado/battle/tactician.hpp"

namespace enfilade::helldorado {
namespace {

constexpr Length summoning_distance = 14 * geometry::inch;

}  // namespace

float Tactician::worth(int unit) const {
  const Unit& card = battle_.unit(unit);
  const float later =
      card.rank == Rank::lemure ? weights_.lemure : weights_.command * static_cast<float>(card.card.cmd);
  return static_cast<float>(card.cost) + (last_turn_ ? 0.1F : later + 0.1F);
}

// Only deaths score, so wounds count for less in the last turn.
float Tactician::loss(int unit, Blow blow) const {
  const float killing = std::min(last_turn_ ? (1 + weights_.killing) / 2 : weights_.killing, 1.0F);
  return worth(unit) * (killing * blow.kill + (1 - killing) * blow.wounds);
}

int Tactician::support(int unit, int opponent) const {
  const Switches& rules = battle_.rules();
  return std::min(std::popcount(state_.contacts[opponent] & ~only(unit)) * rules.support_bonus,
                  rules.support_cap);
}

// Both strike at once, so the attacker risks as much as the defender.
float Tactician::exchange(int unit, int enemy, const Changes& help) const {
  const Blow dealt = forecast_.blow(battle_, state_, unit, enemy, {.bonus = help.cbt + support(unit, enemy)});
  const Blow taken =
      forecast_.blow(battle_, state_, enemy, unit,
                     {.bonus = support(enemy, unit), .defense = help.defense, .protection = help.pr});
  return loss(enemy, dealt) - weights_.prudence * loss(unit, taken);
}

float Tactician::shot(int unit, int enemy, const Changes& help) const {
  const Circumstances how{.shot = true, .bonus = help.tir, .cover = battle_.cover(state_, unit, enemy)};
  return loss(enemy, forecast_.blow(battle_, state_, unit, enemy, how));
}

float Tactician::spell(int unit, int enemy) const {
  const Spell cast = battle_.unit(unit).spell.value_or(Spell{});
  const Figure& victim = state_.units[enemy];
  const int protection = battle_.rules().spells_ignore_pr ? 0 : battle_.protection(state_, enemy);
  const int damage = std::clamp<int>(cast.damage - protection, 0, victim.life);
  const Blow blow{static_cast<float>(damage) / static_cast<float>(battle_.unit(enemy).card.life),
                  static_cast<float>(damage == victim.life)};
  const auto rerolls = static_cast<float>(std::max(cast.cursed - victim.cursed, 0));
  return loss(enemy, blow) + weights_.curse * rerolls * worth(enemy) / 20;
}

// Closing in starts a fight that others can join, and silences whoever shoots.
float Tactician::contact(int unit, int enemy, Length gap, Length stride) const {
  const Switches& rules = battle_.rules();
  const bool feared = battle_.frighteners(unit, only(enemy)) != 0;
  if (feared && state_.companies[side_].current.total() < rules.frightening_cost) return -worth(unit);
  float score = exchange(unit, enemy, {.cbt = gap > stride ? -rules.charge_penalty : 0}) + weights_.engaging;
  if (feared) score -= price_of_token() * static_cast<float>(rules.frightening_cost);
  if (state_.contacts[enemy] == 0) score += weights_.pinning * forecast_.match(enemy, unit).shot / 2;
  score -= weights_.pinning * forecast_.match(unit, enemy).shot / 2;
  const geometry::Point scene = state_.units[enemy].at;
  const auto joining = [&](Set side) {
    int count = 0;
    for (const int other :
         Members{side & state_.waiting & battle_.kinds().fighting & ~only(unit) & ~only(enemy)}) {
      const bool near =
          geometry::distance_squared(scene, state_.units[other].at) <= geometry::squared(2 * stride);
      count += static_cast<int>(near) & static_cast<int>(state_.contacts[other] == 0);
    }
    return static_cast<float>(count);
  };
  return score + (weights_.ganging * joining(friends_) - weights_.outnumbered * joining(enemies_)) / 2;
}

// Calls visit(kind, enemy, score) for each attack that is within reach, though it may prove illegal.
void Tactician::for_each_attack(int unit, const auto& visit) const {
  const Unit& card = battle_.unit(unit);
  const geometry::Base here = battle_.base(state_, unit);
  const bool has_walked = state_.walked && unit == state_.active;
  const bool fights = has(battle_.kinds().fighting, unit) && !has_walked;
  if (card.spell && !has_walked) {
    const Length range = std::max(card.spell->range, geometry::contact_gap);
    for (const int enemy : Members{enemies_}) {
      if (battle_.in_reach(state_, unit, enemy, range)) visit(Act::cast, enemy, spell(unit, enemy));
    }
  }
  if (state_.contacts[unit] != 0) {
    for (const int enemy : Members{fights ? state_.contacts[unit] : 0})
      visit(Act::melee, enemy, exchange(unit, enemy, {}) + weights_.engaging / 2);
    return;
  }
  if (card.card.tir != dash) {
    // Nearer enemies must be shot first, unless the rules let the shooter skip them.
    Set targets = 0;
    for (const int enemy : Members{enemies_})
      targets |= battle_.can_target(state_, unit, enemy) ? only(enemy) : 0;
    while (targets != 0) {
      const int enemy = battle_.nearest(state_, unit, targets);
      visit(Act::shoot, enemy, shot(unit, enemy, {}) + weights_.engaging);
      targets = battle_.may_skip(state_, unit, enemy) ? targets & ~only(enemy) : 0;
    }
  }
  if (!fights) return;
  const Length stride = battle_.stride(state_, unit);
  for (const int enemy : Members{enemies_}) {
    const geometry::Base there = battle_.base(state_, enemy);
    if (geometry::within(here, there, strides_in(Act::charge) * stride))
      visit(Act::assault, enemy, contact(unit, enemy, geometry::gap(here, there), stride));
  }
}

float Tactician::hurt(int unit) const {
  return 1 - static_cast<float>(state_.units[unit].life) / static_cast<float>(battle_.unit(unit).card.life);
}

// A wounded fighter in a melee should strike before it is killed.
float Tactician::haste(int unit) const {
  return state_.contacts[unit] != 0 ? 1 + weights_.urgency * hurt(unit) : 1;
}

// A rough guess at the score of a unit's best attack, from what fresh fighters do to each other.
float Tactician::promise(int unit) const {
  const geometry::Base here = battle_.base(state_, unit);
  const Set contacts = state_.contacts[unit];
  const Length charge =
      contacts != 0 ? geometry::contact_gap : strides_in(Act::charge) * battle_.stride(state_, unit);
  const Length reach = std::max({charge, forecast_.range(unit), geometry::contact_gap});
  Set near = 0;
  for (const int enemy : Members{enemies_})
    near |= geometry::within(here, battle_.base(state_, enemy), reach) ? only(enemy) : 0;
  const bool casts = battle_.unit(unit).spell.has_value();
  float best = no_promise;
  for (const int enemy : Members{near}) {
    const geometry::Base there = battle_.base(state_, enemy);
    const Forecast::Match& mine = forecast_.match(unit, enemy);
    const float finishing = 1 + hurt(enemy);
    const float help = static_cast<float>((state_.contacts[enemy] & ~only(unit)) != 0);
    const float blow =
        geometry::within(here, there, contacts != 0 ? charge : charge / 2) ? mine.melee : mine.charge;
    const float fight = blow * (finishing + help) - weights_.prudence * forecast_.match(enemy, unit).melee;
    const bool fires = casts || (contacts | state_.contacts[enemy]) == 0;
    const float guess = std::max(geometry::within(here, there, charge) ? fight : no_promise,
                                 fires ? mine.shot * finishing : no_promise);
    // Of equal fighters, the nearer.
    best = std::max(
        best, guess - 1e-9F * static_cast<float>(geometry::distance_squared(here.centre, there.centre)));
  }
  return best > 0 ? best * haste(unit) : best;
}

Tactician::Target Tactician::best_target(int unit) const {
  Target best;
  for_each_attack(unit, [&](Act kind, int enemy, float score) {
    if (score > best.score) best = {enemy, score, kind == Act::shoot || kind == Act::cast};
  });
  return best;
}

void Tactician::weigh_attacks() {
  const int unit = state_.active;
  ideas_.add(make(Act::wait, unit), 0);
  for_each_attack(unit, [&](Act kind, int enemy, float score) {
    // Of equal enemies, the nearer.
    const float far = in_inches(geometry::distance(state_.units[unit].at, state_.units[enemy].at));
    ideas_.add(make(kind, unit, enemy), score - 0.001F * far);
  });
  const Set lemures = battle_.lemures_of(unit) & ~state_.standing;
  if (lemures == 0 || enemies_ == 0) return;
  const int nearest = battle_.nearest(state_, unit, enemies_);
  if (!geometry::within(battle_.base(state_, unit), battle_.base(state_, nearest), summoning_distance))
    return;
  for (const int lemure : Members{lemures}) {
    ideas_.add(make(Act::summon, unit, lemure, bearing_to(state_, nearest)),
               weights_.summoning + forecast_.match(lemure, nearest).shot / 4);
  }
}

}  // namespace enfilade::helldorado

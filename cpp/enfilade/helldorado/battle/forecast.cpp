#include "enfilade/helldorado/battle/forecast.hpp"

#include <algorithm>

namespace enfilade::helldorado {
namespace {

constexpr int largest_pool = 2 * max_dice;
constexpr int no_face_hits = 7;

// The chance of each number of hits, by the pool, the lowest hit and the forced rerolls. Whether a die can be
// rerolled twice changes too little to matter here.
const auto& hit_chances(int pool, int lowest_hit, int forced) {
  static const auto table = [] {
    std::array<std::array<std::array<ByHits, max_dice + 1>, no_face_hits + 1>, largest_pool + 1> all{};
    for (int size = 0; size <= largest_pool; ++size) {
      for (int lowest = 1; lowest <= no_face_hits; ++lowest) {
        for (int again = 0; again <= max_dice; ++again) {
          const dice::SuccessPool thrown{static_cast<std::uint8_t>(std::min(size, max_dice)),
                                         static_cast<std::uint8_t>(std::max(size - max_dice, 0)),
                                         static_cast<std::uint8_t>(again)};
          std::ranges::transform(dice::success_chances<max_dice>(thrown, (no_face_hits - lowest) / 6.0),
                                 all[size][lowest][again].begin(),
                                 [](double chance) { return static_cast<float>(chance); });
        }
      }
    }
    return all;
  }();
  return table[pool][lowest_hit][forced];
}

// In the order that vectors add.
float sum_of(const ByHits& n) { return ((n[0] + n[4]) + (n[2] + n[6])) + ((n[1] + n[5]) + (n[3] + n[7])); }

}  // namespace

Blow Forecast::blow(const Battle& battle, const State& state, int roller, int target,
                    const Circumstances& how) const {
  const Switches& rules = battle.rules();
  const Unit& unit = battle.unit(roller);
  const Fighter& victim = battle.unit(target).card;
  const int skill = how.shot ? unit.card.tir : unit.card.cbt;
  if (skill == dash) return {};
  const Changes own = battle.changes(state, roller);
  const Changes other = battle.changes(state, target);
  const bool wounded = state.units[roller].life <= unit.card.wounded_at;
  const int pool = skill + how.bonus + (how.shot ? own.tir : own.cbt) -
                   (wounded ? (how.shot ? rules.wounded_tir : rules.wounded_cbt) : 0);
  if (pool <= 0) return {};
  const int lowest_hit = std::clamp(victim.defense + other.defense + how.defense, rules.natural_rolls ? 2 : 1,
                                    rules.natural_rolls ? 6 : no_face_hits);
  const int forced = (how.shot && rules.cursed_melee_only ? 0 : state.units[roller].cursed) +
                     (how.shot && rules.master_at_arms_melee_only ? 0 : victim.master_at_arms);
  const auto& chances = hit_chances(std::min(pool, largest_pool), lowest_hit, std::min(forced, max_dice));

  const int armour = std::max(0, victim.pr + other.pr + how.protection);
  const int protection = rules.cover_adds_to_pr ? armour + how.cover : std::max(armour, how.cover);
  const int automatic = rules.automatic_damage ? std::max(0, pool - largest_pool) : 0;
  const ByHits& table = damage_[roller][how.shot ? 1 : 0];
  const auto life = static_cast<float>(state.units[target].life);
  ByHits wounds;
  ByHits kills;
  for (std::size_t hits = 0; hits < table.size(); ++hits) {
    const float damage =
        std::max(0.0F, table[hits] - static_cast<float>(protection)) + static_cast<float>(automatic);
    wounds[hits] = chances[hits] * std::min(damage, life);
    kills[hits] = chances[hits] * (damage >= life ? 1.0F : 0.0F);
  }
  return {sum_of(wounds) / static_cast<float>(victim.life), sum_of(kills)};
}

Forecast::Forecast(const Battle& battle) : size_(battle.size()), matches_(size_ * size_), damage_(size_) {
  State fresh;
  for (int unit = 0; unit < size_; ++unit) {
    const Unit& own = battle.unit(unit);
    fresh.units[unit].life = static_cast<std::int16_t>(own.card.life);
    for (int hits = 0; hits <= max_dice; ++hits) {
      damage_[unit][0][hits] = static_cast<float>(own.card.damage[hits]);
      damage_[unit][1][hits] = static_cast<float>(own.shot_damage[hits]);
    }
  }
  for (int unit = 0; unit < size_; ++unit) {
    const Unit& own = battle.unit(unit);
    ranges_[unit] = own.spell ? own.spell->range : own.card.tir > 0 ? own.range : 0;
    for (const int target : Members{battle.kinds().side[1 - own.side]}) {
      const Unit& other = battle.unit(target);
      const auto points = [&](const Circumstances& how) {
        return static_cast<float>(other.cost + 1) * blow(battle, fresh, unit, target, how).wounds;
      };
      Match& found = matches_[unit * size_ + target];
      found = {points({}), points({.bonus = -battle.rules().charge_penalty}), points({.shot = true})};
      if (own.spell) {
        const int damage =
            std::clamp(own.spell->damage - other.card.pr + own.spell->cursed, 0, other.card.life);
        found.shot = static_cast<float>(other.cost * damage) / static_cast<float>(other.card.life);
      }
    }
  }
  for (int unit = 0; unit < size_; ++unit) {
    float lead = 0;
    for (const int target : Members{battle.kinds().side[1 - battle.side_of(unit)]}) {
      lead += match(unit, target).shot - (match(unit, target).melee - match(target, unit).melee / 2);
      if (battle.unit(target).summoner == no_unit)
        powers_[unit] += match(unit, target).melee - match(target, unit).melee;
    }
    if (ranges_[unit] > 0 && lead > 0) aloof_ |= only(unit);
  }
}

}  // namespace enfilade::helldorado

#include "enfilade/helldorado/exchange.hpp"

#include <string>

#include "enfilade/error.hpp"

namespace enfilade::helldorado {

void Exchange::check() const {
  const std::array<Attack, 2> planned = attacks();
  for (int side = 0; side < 2; ++side) {
    const Fighter& fighter = fighters[side];
    const auto refuse = [&](const char* key, const std::string& cause) {
      throw Error(std::string(roles[side]) + "." + key, cause);
    };
    if (const int cap = vae_victis_cap(fighter.bloodthirsty > 0, rules); fighter.vae_victis > cap) {
      const bool could_rise = fighter.vae_victis <= vae_victis_cap(true, rules);
      refuse("vae_victis", "must be at most " + std::to_string(cap) +
                               (could_rise ? " without Bloodthirsty" : "") + ", not " +
                               std::to_string(fighter.vae_victis));
    }
    if (fighter.wounds_taken > 0 && fighter.life_left() <= 0) refuse("wounds_taken", "must be below life");
    if (fighter.wounded_at > 0 && fighter.life == 0) refuse("life", "is needed with wounded_at");
    if (planned[side].pool > 0 && !has_table[side]) {
      refuse("damage", "is needed, since this fighter rolls dice");
    }
    if (std::ranges::max(fighter.damage) + planned[side].automatic > 255) {
      refuse("damage", "is above 255 with automatic damage");
    }
    if (fighter.defense == 0 && planned[1 - side].pool > 0) {
      refuse("defense", "is needed, since dice are rolled at this fighter");
    }
  }
}

std::vector<double> Harm::pmf(const HitChances& hits) const {
  std::vector<double> chances(most + 1);
  for (int count = 0; count <= max_dice; ++count) chances[by_hits[count]] += hits[count];
  return chances;
}

std::optional<double> Harm::death(const HitChances& hits) const {
  if (life_left <= 0) return std::nullopt;
  double chance = 0;
  for (int count = 0; count <= max_dice; ++count) chance += kills(count) ? hits[count] : 0;
  return std::min(chance, 1.0);
}

Harm harm_to(int side, const Exchange& exchange, const Attack& enemy_attack) {
  Harm harm{.from = 1 - side,
            .most = std::ranges::max(enemy_attack.table) + enemy_attack.automatic,
            .life_left = exchange.fighters[side].life_left()};
  for (int hits = 0; hits <= max_dice; ++hits) harm.by_hits[hits] = enemy_attack.suffered(hits);
  return harm;
}

Harm harm_to(const Bystander& bystander, const Exchange& exchange, const Attack& enemy_attack) {
  Harm harm{.from = 1 - bystander.side, .life_left = bystander.fighter.life_left()};
  for (int hits = 0; hits <= max_dice; ++hits) {
    harm.by_hits[hits] =
        enemy_attack.suffered_by_bystander(hits, bystander.fighter.protection(), exchange.rules);
  }
  harm.most = std::ranges::max(harm.by_hits);
  return harm;
}

}  // namespace enfilade::helldorado

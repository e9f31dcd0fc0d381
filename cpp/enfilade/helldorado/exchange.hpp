// One melee exchange, both ways at once, or one shot. Side 0 is the attacker and side 1 the defender.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "enfilade/dice/stream.hpp"
#include "enfilade/helldorado/attack.hpp"

namespace enfilade::helldorado {

inline constexpr int max_bystanders = 12;
inline constexpr std::array<std::string_view, 2> roles{"attacker", "defender"};

inline constexpr auto fighter_numbers = std::to_array<Setting<Fighter>>({
    {"cbt", &Fighter::cbt, dash, 50},
    {"tir", &Fighter::tir, dash, 50},
    {"defense", &Fighter::defense, 0, 20},
    {"pr", &Fighter::pr, 0, 99},
    {"life", &Fighter::life, 0, 999},
    {"wounds_taken", &Fighter::wounds_taken, 0, 998},
    {"wounded_at", &Fighter::wounded_at, 0, 999},
    {"vae_victis", &Fighter::vae_victis, 0, 20},
    {"cursed", &Fighter::cursed, 0, 50},
    {"cursed_turns", &Fighter::cursed_turns, 0, 99},
    {"support", &Fighter::support, 0, 50},
    {"charge", &Fighter::charge, 0, 1},
    {"modifier", &Fighter::modifier, -50, 50},
    {"cover", &Fighter::cover, 0, 99},
    {"cmd", &Fighter::cmd, 0, 99},
    {"abilities.master_at_arms", &Fighter::master_at_arms, 0, 50},
    {"abilities.bloodthirsty", &Fighter::bloodthirsty, 0, 50},
    {"abilities.circular_strike", &Fighter::circular_strike, 0, 1},
});

struct Bystander {
  Fighter fighter;
  int side = 1;  // whose ally it is
};

struct Exchange {
  std::array<Fighter, 2> fighters;
  std::array<bool, 2> has_table{true, true};
  bool shot = false;
  Switches rules;

  // Refuses values that are each in range, but do not make an exchange together.
  void check() const;

  [[nodiscard]] constexpr std::array<Attack, 2> attacks() const {
    return {plan_attack(fighters[0], fighters[1], shot, rules),
            shot ? Attack{} : plan_attack(fighters[1], fighters[0], false, rules)};
  }
};

// What one fighter suffers, for each number of hits that its enemy scores.
struct Harm {
  int from = 0;  // the side whose hits decide it
  DamageTable by_hits{};
  int most = 0;       // how far its distribution is listed
  int life_left = 0;  // 0: not given

  [[nodiscard]] std::vector<double> pmf(const HitChances& hits) const;
  [[nodiscard]] bool kills(int hits) const { return life_left > 0 && by_hits[hits] >= life_left; }
  [[nodiscard]] std::optional<double> death(const HitChances& hits) const;
};

Harm harm_to(int side, const Exchange& exchange, const Attack& enemy_attack);
Harm harm_to(const Bystander& bystander, const Exchange& exchange, const Attack& enemy_attack);

constexpr int next_face(dice::Stream& stream) { return 1 + static_cast<int>(stream.below(6)); }

// Each side's hits.
constexpr std::array<int, 2> roll_exchange(const std::array<Attack, 2>& attacks, dice::Stream& stream) {
  const auto draw = [&](dice::SuccessRoll::Stage) { return next_face(stream); };
  const int first = attacks[0].roll_hits(draw);
  return {first, attacks[1].roll_hits(draw)};
}

}  // namespace enfilade::helldorado

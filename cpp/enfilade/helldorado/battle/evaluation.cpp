// How a game of Hell Dorado stands, for the search.
#include <cmath>

#include "enfilade/helldorado/battle/game.hpp"

namespace enfilade::helldorado {
namespace {

// The points of an average company, which are the scale of a lead.
float stake(const Battle& battle) {
  int points = 2;
  for (int unit = 0; unit < battle.size(); ++unit) points += battle.unit(unit).cost;
  return static_cast<float>(points) / 2;
}

}  // namespace

float Game::margin(const State& state) const {
  return static_cast<float>(state.companies[0].score - state.companies[1].score) / stake(battle_);
}

void Game::features(const State& state, std::span<float> numbers) const {
  const auto turns = static_cast<float>(battle_.rules().turns);
  const float unplayed = static_cast<float>(std::popcount(state.waiting)) /
                         static_cast<float>(std::max(std::popcount(state.standing), 1));
  const float left = (turns - static_cast<float>(state.round) + unplayed) / turns;
  const float scale = 1 / stake(battle_);
  Features found{.score = margin(state)};
  for (const int unit : Members{state.standing}) {
    const Unit& card = battle_.unit(unit);
    const float sign = card.side == 0 ? scale : -scale;
    const float health = static_cast<float>(state.units[unit].life) / static_cast<float>(card.card.life);
    found.wounds -= sign * static_cast<float>(card.cost) * (1 - health);
    const Length reach = 2 * battle_.stride(state, unit);
    const Set enemies = battle_.enemies(state, unit);
    float power = 0;
    float threat = 0;
    for (const int enemy : Members{enemies}) {
      const Forecast::Match& match = forecast_.match(unit, enemy);
      power += std::max(match.melee, match.shot);
      const auto within = [&](Length range) {
        return geometry::within(battle_.base(state, unit), battle_.base(state, enemy), range);
      };
      if (has(state.contacts[unit], enemy)) {
        found.melees += sign * left * match.melee / static_cast<float>(std::popcount(state.contacts[unit]));
      } else if (state.contacts[unit] == 0) {
        const float charge = within(reach) ? match.charge - forecast_.match(enemy, unit).melee / 2 : 0;
        threat = std::max({threat, charge, within(forecast_.range(unit)) ? match.shot : 0});
      }
    }
    found.power += sign * left * health * power / static_cast<float>(std::max(std::popcount(enemies), 1));
    found.threats += sign * threat * (has(state.waiting, unit) ? left + 1 / turns : left - unplayed / turns);
  }
  found.late_wounds = found.wounds * left;
  found.tokens = static_cast<float>(state.companies[0].current.total() - state.companies[1].current.total()) *
                 unplayed / 10;
  const float lead = found.score + found.wounds * std::min(0.2F + left, 0.7F);
  found.certainty = lead / std::sqrt(lead * lead + 0.1F * left + 0.001F);
  play::copy_to(found, numbers);
}

}  // namespace enfilade::helldorado

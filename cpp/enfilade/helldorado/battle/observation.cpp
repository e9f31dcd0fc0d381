// A state as numbers from -1 to 1. Nothing is hidden in Hell Dorado; the observer's company comes first.
#include <algorithm>
#include <iterator>

#include "enfilade/helldorado/battle/game.hpp"

namespace enfilade::helldorado {
namespace {

// Calls put(value, scale) for each feature in turn.
void list_features(const Battle& battle, const State& state, int side, const auto& put) {
  const auto flag = [&](bool holds) { put(holds ? 1 : 0, 1); };
  const auto one_of = [&](auto chosen, int count) {
    for (int index = 0; index < count; ++index) flag(static_cast<int>(chosen) == index);
  };
  const Fight& fight = state.fight;
  const bool fighting = state.phase == Phase::vae_victis || state.phase == Phase::dice;

  put(state.round, battle.rules().turns);
  one_of(state.phase, static_cast<int>(Phase::over) + 1);
  one_of(state.zone, static_cast<int>(battle.plan().zones.size()));
  for (int order = 0; order < std::ssize(battle.plan().orders); ++order) flag(has(state.orders_given, order));
  for (const bool holds :
       {state.side == side, state.dominance == side, state.opening, state.walked, state.debt.permanent}) {
    flag(holds);
  }
  put(state.debt.count, 10);
  one_of(fighting ? static_cast<int>(fight.kind) : -1, static_cast<int>(Fight::Kind::parting) + 1);
  for (const int bonus : fight.vae_victis) put(bonus, max_dice);

  for (const int owner : {side, 1 - side}) {
    const Company& company = state.companies[owner];
    for (const int count :
         {company.base.light, company.base.dark, company.current.light, company.current.dark}) {
      put(count, 20);
    }
    one_of(company.majority, 3);
    put(company.score, 400);
    put(company.killed, 400);
  }

  const Point corner = battle.plan().table.edges().high;
  for (int unit = 0; unit < battle.size(); ++unit) {
    const Figure& figure = state.units[unit];
    const Fighter& card = battle.unit(unit).card;
    const Changes changes = battle.changes(state, unit);
    for (const bool holds :
         {battle.side_of(unit) == side, has(state.standing, unit), figure.status == Status::reserve,
          has(state.waiting, unit), state.contacts[unit] != 0, state.active == unit,
          fighting && fight.units[0] == unit, fighting && fight.units[1] == unit,
          battle.teleports(state, unit)}) {
      flag(holds);
    }
    put(figure.at.x, corner.x);
    put(figure.at.y, corner.y);
    put(figure.life, card.life);
    put(figure.cursed, max_dice);
    put(figure.cursed_turns, battle.rules().turns);
    put(card.cbt == dash ? 0 : card.cbt + changes.cbt, 15);
    put(card.tir == dash ? 0 : card.tir + changes.tir, 15);
    put(card.defense + changes.defense, 7);
    put(battle.protection(state, unit), 10);
    put(battle.stride(state, unit), 15 * geometry::inch);
  }
}

}  // namespace

int Game::observation_size() const {
  int size = 0;
  list_features(battle_, State{}, 0, [&](int, int) { ++size; });
  return size;
}

void Game::observe(const State& state, play::Actor observer, std::span<float> features) const {
  std::size_t next = 0;
  list_features(battle_, state, observer == play::Actor::second ? 1 : 0, [&](int value, int scale) {
    features[next++] = std::clamp(static_cast<float>(value) / static_cast<float>(scale), -1.0F, 1.0F);
  });
}

}  // namespace enfilade::helldorado

// Checks a state that was saved, or changed by a user, before the game trusts it.
#include <iterator>

#include "enfilade/helldorado/battle/game.hpp"
#include "enfilade/helldorado/battle/legality.hpp"

namespace enfilade::helldorado {
namespace {

constexpr int largest_tally = 1'000'000;

constexpr bool between(std::int64_t value, std::int64_t least, std::int64_t most) {
  return value >= least && value <= most;
}

std::string_view unit_problem(const Battle& battle, const Figure& figure, int index) {
  if (figure.status > Status::gone) return "a unit's status is unknown";
  if (index >= battle.size()) return figure.status == Status::reserve ? "" : "there are too many units";
  const bool standing = figure.status == Status::standing;
  if (!between(figure.life, standing ? 1 : 0, battle.unit(index).card.life))
    return "a unit's life is impossible";
  const geometry::Table& ground = battle.plan().table;
  if (!ground.edges().holds({figure.at, 0}) ||
      (standing && !ground.has_room(battle.base_at(index, figure.at)))) {
    return "a unit has no room where it is";
  }
  if ((figure.cursed == 0) != (figure.cursed_turns == 0)) return "a curse needs both its hits and its turns";
  return figure.orders < only(static_cast<int>(battle.plan().orders.size())) ? ""
                                                                             : "a unit has an unknown order";
}

std::string_view company_problem(const Battle& battle, const State& state, int side) {
  const Company& company = state.companies[side];
  const bool unassigned = state.phase == Phase::assign && side >= state.side;
  const int room = max_tokens - (unassigned ? battle.set_up(side).unmarked : 0);
  if (!company.current.covers({}) || !company.base.covers(company.current) ||
      !Tokens{room, room}.covers(company.base) || company.base.total() > room) {
    return "a company's tokens are impossible";
  }
  if (company.majority > Tint::dark) return "a company's majority is unknown";
  const bool sound = between(company.score, 0, largest_tally) && between(company.killed, 0, largest_tally);
  return sound ? "" : "a company's score is impossible";
}

std::string_view counter_problem(const Battle& battle, const State& state) {
  if (state.phase > Phase::deploy) return "the phase is unknown";
  if (!between(state.side, 0, 1) || !between(state.debt.side, 0, 1)) return "there is no such side";
  const bool setup = state.phase <= Phase::zone || state.phase == Phase::deploy;
  if (!between(state.round, setup ? 0 : 1, setup ? 0 : battle.rules().turns)) return "the turn is impossible";
  if (!between(state.dominance, state.phase < Phase::zone ? -1 : 0, 1)) return "nobody holds dominance";
  if (!between(state.zone, -1, std::ssize(battle.plan().zones) - 1)) return "there is no such zone";
  if (!between(state.active, no_unit, battle.size() - 1)) return "the active unit is unknown";
  return between(state.activations, 0, largest_tally) ? "" : "the number of activations is impossible";
}

std::string_view fight_problem(const Battle& battle, const State& state) {
  const Fight& fight = state.fight;
  for (int role = 0; role < 2; ++role) {
    const dice::SuccessRoll& roll = fight.rolls[role];
    if (fight.units[role] >= battle.size()) return "a fighter is unknown";
    if (roll.pool.dice > max_dice || !roll.possible()) return "the dice are impossible";
  }
  if (fight.kind > Fight::Kind::parting || fight.offers > 2) return "the fight is impossible";
  if (!battle.plan().table.edges().holds({fight.destination, 0})) return "the destination is off the table";
  const bool leaving = state.phase == Phase::strike || fight.kind == Fight::Kind::parting;
  const int leaver = state.phase == Phase::strike ? state.active : fight.units[1];
  if (leaving && leaver != no_unit &&
      !battle.plan().table.has_room(battle.base_at(leaver, fight.destination))) {
    return "there is no room at the destination";
  }
  return {};
}

// Whether the phase has what it needs. The state's sets must be up to date.
bool can_go_on(const Battle& battle, const State& state) {
  const Fight& fight = state.fight;
  const bool paying = state.debt.count > 0;
  const bool active = state.active != no_unit && has(battle.standing(state, state.side), state.active);
  const bool opposed =
      has(state.standing, fight.units[0]) && has(battle.enemies(state, fight.units[0]), fight.units[1]);
  switch (state.phase) {
    case Phase::zone:
      return !battle.plan().zones.empty();
    case Phase::deploy:
    case Phase::choose:
      return battle.waiting(state, state.side) != 0;
    case Phase::act:
      return active;
    case Phase::strike:
      return active && strikers(battle, state, state.active) != 0;
    case Phase::vae_victis:
      return opposed && (paying || fight.offers < 2);
    case Phase::dice:
      return opposed && !fight.rolled();
    case Phase::aftermath:
      return paying || state.fallen != 0;
    case Phase::over:
      return !paying;
    default:
      return true;
  }
}

}  // namespace

std::string_view Game::problem(const State& state) const {
  std::string_view found = counter_problem(battle_, state);
  for (int unit = 0; found.empty() && unit < play::max_units; ++unit)
    found = unit_problem(battle_, state.units[unit], unit);
  for (int side = 0; found.empty() && side < 2; ++side) found = company_problem(battle_, state, side);
  if (found.empty()) found = fight_problem(battle_, state);
  if (!found.empty()) return found;
  if (!between(state.debt.count, 0, state.companies[state.debt.side].current.total()))
    return "the debt cannot be paid";
  State restored = state;
  restore(restored);
  return can_go_on(battle_, restored) ? "" : "the game cannot go on from this phase";
}

void Game::restore(State& state) const {
  state.standing = state.waiting = state.fallen = 0;
  state.contacts = {};
  for (int unit = 0; unit < unit_count(); ++unit) {
    const Figure& figure = state.units[unit];
    if (figure.status == Status::standing) {
      battle_.place(state, unit, figure.at);
    } else {
      battle_.remove(state, unit, figure.status);
    }
  }
}

}  // namespace enfilade::helldorado

// Setup, upkeep, alternating activations, command points and the end of the game.
#include <utility>

#include "enfilade/helldorado/battle/referee.hpp"

namespace enfilade::helldorado {

void Referee::apply(const play::Action& action) {
  const Act kind = kind_of(action);
  if (kind <= Act::order && (kind != Act::vae_victis || action.option > 0)) log_(action);
  switch (kind) {
    case Act::roll:
      roll(action.option);
      break;
    case Act::assign:
      tell(Event::assign, state_.side, 0, action.option);
      assign(action.option);
      break;
    case Act::toss:
      take_first_dominance(action.option);
      break;
    case Act::zone:
      state_.zone = action.option;
      begin_deployment();
      break;
    case Act::deploy:
      tell(Event::deploy, action.unit, 0, 0, action.x, action.y);
      battle_.place(state_, action.unit, {action.x, action.y});
      deploy(only(action.unit));
      break;
    case Act::line_up:
      deploy(battle_.waiting(state_, state_.side));
      break;
    case Act::start:
      start(action.option);
      break;
    case Act::order:
      give_order(action.option, action.target);
      break;
    case Act::activate:
      activate(action.unit);
      break;
    case Act::pass:
      tell(Event::pass, state_.side);
      give_go(1 - state_.side);
      break;
    case Act::strike:
      begin_fight(Fight::Kind::parting, action.unit, action.target);
      break;
    case Act::vae_victis:
      state_.fight.vae_victis[state_.fight.offers++] = static_cast<std::uint8_t>(action.option);
      owe(battle_.side_of(action.unit), action.option * rules().vae_victis_cost);
      break;
    case Act::pay:
      pay(action.option);
      break;
    case Act::lose:
      bury(action.unit, action.option);
      break;
    default:
      act(action);
  }
  proceed();
}

void Referee::proceed() {
  while (step()) {
  }
}

// Returns false, having done nothing, if somebody must choose.
bool Referee::step() {
  if (const Debt& debt = state_.debt; debt.count > 0) {
    const Tokens current = state_.companies[debt.side].current;
    if (current.fewest_dark(debt.count) < current.most_dark(debt.count)) return false;
    pay(current.fewest_dark(debt.count));
    return true;
  }
  switch (state_.phase) {
    case Phase::assign: {
      const std::optional<int>& settled = battle_.plan().unmarked_dark[state_.side];
      if (!settled && battle_.set_up(state_.side).unmarked > 0) return false;
      assign(settled.value_or(0));
      return true;
    }
    case Phase::start:
      if (rules().holder_picks_starter) return false;
      start(state_.dominance);
      return true;
    case Phase::vae_victis:
      if (state_.fight.offers == 2) {
        begin_dice();
      } else if (vae_victis_on_offer(battle_, state_) == 0) {
        ++state_.fight.offers;
      } else {
        return false;
      }
      return true;
    case Phase::dice:
      if (!state_.fight.rolled()) return false;
      resolve();
      return true;
    case Phase::aftermath: {
      if (state_.fallen == 0) {
        end_activation();
        return true;
      }
      const int index = std::countr_zero(state_.fallen);
      const Unit& unit = battle_.unit(index);
      const Tokens base = state_.companies[unit.side].base;
      if (unit.tint == Tint::none && unit.card.cmd > 0 && base.light > 0 && base.dark > 0) return false;
      bury(index, Tokens::of(unit.tint, unit.card.cmd).dark);
      return true;
    }
    default:
      return false;
  }
}

void Referee::assign(int dark) {
  Company& company = state_.companies[state_.side];
  company.base = company.current = company.base + Tokens::split(battle_.set_up(state_.side).unmarked, dark);
  state_.side = 1 - state_.side;
  if (state_.side == 0) claim_dominance();
}

void Referee::claim_dominance() {
  const auto& first = battle_.set_up(0).claim;
  const auto& second = battle_.set_up(1).claim;
  if (first == second) {
    state_.phase = Phase::toss;
  } else {
    take_first_dominance(first > second ? 0 : 1);
  }
}

void Referee::take_first_dominance(int side) {
  state_.dominance = side;
  tell(Event::dominance, side);
  state_.phase = Phase::zone;
  if (battle_.plan().zones.empty()) begin_deployment();
}

// Whoever is still to be deployed counts as waiting.
void Referee::begin_deployment() {
  state_.phase = Phase::deploy;
  state_.side = state_.dominance;
  deploy(state_.standing & ~battle_.kinds().deploying);
}

void Referee::deploy(Set units) {
  for (const int unit : Members{units}) state_.units[unit].activated = true;
  state_.waiting &= ~units;
  if (battle_.waiting(state_, 1 - state_.side) != 0) state_.side = 1 - state_.side;
  if (state_.waiting != 0) return;
  state_.side = 0;
  upkeep();
}

void Referee::upkeep() {
  tell(Event::round, 0, 0, ++state_.round);
  for (int side = 0; side < 2; ++side) refresh(side);
  const int lead =
      std::exchange(state_.companies[0].killed, 0) - std::exchange(state_.companies[1].killed, 0);
  if (lead != 0) state_.dominance = lead > 0 ? 0 : 1;
  if (state_.round > 1) tell(Event::dominance, state_.dominance);
  for (int unit = 0; unit < battle_.size(); ++unit) state_.units[unit].activated = false;
  state_.waiting = state_.standing;
  state_.phase = Phase::start;
}

void Referee::refresh(int side) {
  Company& company = state_.companies[side];
  company.current = company.base;
  company.majority = company.base.majority();
  tell(Event::refresh, side, 0, static_cast<int>(company.majority), company.base.light, company.base.dark);
  if (company.majority == Tint::none) return;
  const bool light = company.majority == Tint::light;
  const Set stirred = light ? battle_.kinds().enlightened : battle_.kinds().bloodthirsty;
  for (const int unit : Members{stirred & battle_.standing(state_, side)}) {
    tell(light ? Event::enlightened : Event::bloodthirsty, unit);
  }
}

void Referee::start(int side) {
  tell(Event::start, side);
  state_.opening = true;
  give_go(side);
}

void Referee::give_go(int side) {
  state_.side = battle_.waiting(state_, side) != 0 ? side : 1 - side;
  state_.phase = Phase::choose;
  if (state_.waiting == 0) end_turn();
}

void Referee::give_order(int number, int target) {
  const Order& order = battle_.plan().orders[number];
  state_.orders_given |= only(number);
  state_.units[target].orders |= only(number);
  owe(state_.side, order.cost, order.permanent);
  if (order.tint != Tint::none && order.cost > 0) pay(Tokens::of(order.tint, order.cost).dark);
}

void Referee::activate(int unit) {
  tell(Event::activation, unit);
  state_.units[unit].activated = true;
  state_.waiting &= ~only(unit);
  state_.active = unit;
  state_.opening = false;
  ++state_.activations;
  state_.phase = Phase::act;
}

void Referee::end_activation() {
  state_.active = no_unit;
  state_.walked = false;
  state_.fight = {};
  if (rules().wipeout_ends && (battle_.wiped_out(state_, 0) || battle_.wiped_out(state_, 1))) {
    end_game();
  } else {
    give_go(1 - state_.side);
  }
}

void Referee::end_turn() {
  for (int unit = 0; unit < battle_.size(); ++unit) {
    Figure& figure = state_.units[unit];
    figure.orders = 0;
    if (figure.status != Status::standing || figure.cursed_turns == 0) continue;
    if (--figure.cursed_turns == 0) {
      figure.cursed = 0;
      tell(Event::curse_ends, unit);
    }
  }
  state_.orders_given = 0;
  if (state_.round >= rules().turns) {
    end_game();
  } else {
    upkeep();
  }
}

void Referee::end_game() {
  state_.phase = Phase::over;
  const play::Actor won = winner(battle_, state_);
  tell(Event::end, 0, 0, won == play::Actor::nobody ? 2 : static_cast<int>(won), state_.companies[0].score,
       state_.companies[1].score);
}

void Referee::owe(int side, int count, bool permanent) {
  if (count > 0) state_.debt = {side, count, permanent};
}

void Referee::pay(int dark) {
  const Debt debt = std::exchange(state_.debt, {});
  const Tokens paid = Tokens::split(debt.count, dark);
  Company& company = state_.companies[debt.side];
  company.current = company.current - paid;
  if (debt.permanent) company.base = company.base - paid;
  tell(Event::spend, debt.side, 0, debt.permanent ? 1 : 0, paid.light, paid.dark);
}

void Referee::bury(int index, int dark) {
  const Unit& unit = battle_.unit(index);
  battle_.remove(state_, index, Status::dead);
  tell(Event::killed, index);

  Company& enemy = state_.companies[1 - unit.side];
  enemy.score += unit.cost;
  if (unit.rank != Rank::lemure || rules().lemures_count_for_dominance) {
    enemy.killed += rules().dominance_by_points ? unit.cost : 1;
  }

  if (unit.card.cmd == 0) return;
  Company& company = state_.companies[unit.side];
  const Tokens asked = Tokens::split(unit.card.cmd, dark);
  const Tokens lost = company.base.lost_to(asked);
  company.base = company.base - lost;
  company.current = company.current - company.current.lost_to(asked);
  tell(Event::lose, index, 0, 0, lost.light, lost.dark);
}

play::Actor winner(const Battle& battle, const State& state) {
  if (battle.rules().wipeout_loses && battle.wiped_out(state, 0) != battle.wiped_out(state, 1)) {
    return battle.wiped_out(state, 1) ? play::Actor::first : play::Actor::second;
  }
  const int lead = state.companies[0].score - state.companies[1].score;
  if (lead == 0) return play::Actor::nobody;
  return lead > 0 ? play::Actor::first : play::Actor::second;
}

}  // namespace enfilade::helldorado

// The decisions of heuristic/2 that belong to the side: who starts, who acts, and what CMD buys.
#include "enfilade/helldorado/battle/tactician.hpp"

#include <iterator>

#include "enfilade/helldorado/battle/heuristic.hpp"

namespace enfilade::helldorado {

using play::Action;

Tactician::Tactician(const Battle& battle, const Forecast& forecast, const std::array<Weights, 2>& weights,
                     const State& state)
    : battle_(battle),
      forecast_(forecast),
      state_(state),
      side_(actor(battle, state) == play::Actor::second ? 1 : 0),
      weights_(weights[side_]),
      friends_(battle.standing(state, side_)),
      enemies_(battle.standing(state, 1 - side_)),
      last_turn_(state.round >= battle.rules().turns) {}

// heuristic/1 answers whatever this has no ideas about: tints, the zone and parting blows.
Action Tactician::decide() {
  think();
  const Candidate found = ideas_.take([&](const Action& idea) { return realise(idea); });
  return found ? *found : heuristic(battle_, state_);
}

void Tactician::list_rivals(play::Menu& menu) {
  thorough_ = true;
  menu.add(decide());
  // Many ideas of one kind are much alike, and would crowd out the rest.
  std::array<int, all_actions.size()> listed{};
  ideas_.take_all([&](const Action& idea) { return realise(idea); }, menu,
                  [&](const Action& action, float /*score*/) {
                    return ++listed[action.kind] <= (kind_of(action) == Act::activate ? 5 : 3);
                  });
}

void Tactician::think() {
  if (const std::optional<Question> asked = question(battle_, state_)) {
    if (asked->kind == Act::start) weigh_start();
    if (asked->kind == Act::vae_victis) weigh_vae_victis(*asked);
  } else if (state_.phase == Phase::deploy) {
    weigh_deployment();
  } else if (state_.phase == Phase::choose) {
    weigh_go();
  } else if (state_.phase == Phase::act) {
    weigh_attacks();
    weigh_moves();
  }
}

Candidate Tactician::realise(const Action& idea) const {
  switch (kind_of(idea)) {
    case Act::assault:
      return attack_on(battle_, state_, idea.target);
    case Act::summon:
      return summons_of(battle_, state_, idea.target, idea.option);
    case Act::deploy:
      return refuse_deployment(battle_, state_, idea).empty() ? Candidate(idea) : std::nullopt;
    default:
      return state_.phase != Phase::act || state_.debt.count > 0 ||
                     refuse_action(battle_, state_, idea).empty()
                 ? Candidate(idea)
                 : std::nullopt;
  }
}

// Before the lines meet it is better to move second.
void Tactician::weigh_start() {
  float best = 0;
  for (const int unit : Members{friends_}) best = std::max(best, best_target(unit).score);
  ideas_.add(choice(Act::start, side_), best);
  ideas_.add(choice(Act::start, 1 - side_), state_.round > 1 ? -1 : weights_.patience);
}

// Tokens come back at upkeep, so they grow cheaper as the turn runs out.
float Tactician::price_of_token() const {
  const auto share_left = static_cast<float>(std::popcount(state_.waiting)) /
                          static_cast<float>(std::max(std::popcount(state_.standing), 1));
  return weights_.token * share_left + 0.01F;
}

void Tactician::weigh_vae_victis(const Question& asked) {
  const Fight& fight = state_.fight;
  const int enemy = fight.units[1 - fight.offers];
  const bool shooting = fight.kind == Fight::Kind::shot;
  const int penalty =
      fight.offers == 0 && fight.kind == Fight::Kind::charge ? battle_.rules().charge_penalty : 0;
  const int bonus = shooting ? 0 : support(asked.unit, enemy) - penalty;
  const float price = price_of_token() * static_cast<float>(battle_.rules().vae_victis_cost);
  for (int bought = 0; bought <= asked.most; ++bought) {
    const Blow blow =
        forecast_.blow(battle_, state_, asked.unit, enemy, {.shot = shooting, .bonus = bonus + bought});
    ideas_.add(make(Act::vae_victis, asked.unit, 0, bought),
               loss(enemy, blow) - price * static_cast<float>(bought));
  }
}

// The best attack goes first. With none, the side waits for the enemy to show its hand: it passes, or moves
// whoever matters least.
void Tactician::weigh_go() {
  int keenest = no_unit;
  Target favourite;
  for (const int unit : Members{battle_.waiting(state_, side_)}) {
    Target target = best_target(unit);
    if (target.score <= 0) {
      const Length depth = std::abs(state_.units[unit].at.y - battle_.plan().table.edges().centre().y);
      const Length breadth = std::abs(state_.units[unit].at.x - battle_.plan().table.edges().centre().x);
      ideas_.add(make(Act::activate, unit),
                 -0.01F * (worth(unit) + 0.1F * in_inches(depth) + 0.01F * in_inches(breadth)));
      continue;
    }
    if (state_.contacts[unit] != 0) {
      const float hurt =
          1 - static_cast<float>(state_.units[unit].life) / static_cast<float>(battle_.unit(unit).card.life);
      target.score *= 1 + weights_.urgency * hurt;
    }
    ideas_.add(make(Act::activate, unit), target.score);
    if (target.score > favourite.score) {
      keenest = unit;
      favourite = target;
    }
  }
  if (refuse_pass(battle_, state_).empty()) ideas_.add(make(Act::pass), weights_.patience);
  if (keenest != no_unit) weigh_orders(keenest, favourite, favourite.score);
}

// An order that pays for itself in the coming attack scores just above that attack, and so is given before
// it.
void Tactician::weigh_orders(int unit, const Target& target, float score) {
  const std::vector<Order>& orders = battle_.plan().orders;
  const auto value = [&](const Changes& help) {
    return target.shot ? shot(unit, target.enemy, help) : exchange(unit, target.enemy, help);
  };
  for (int number = 0; number < std::ssize(orders); ++number) {
    if (!refuse_order(battle_, state_, number, unit).empty()) continue;
    const Order& order = orders[number];
    const int turns_lost = order.permanent ? battle_.rules().turns - state_.round : 0;
    const float price = price_of_token() + weights_.token * static_cast<float>(turns_lost) / 2;
    const float gain = value(order.changes) - value({}) - price * static_cast<float>(order.cost);
    ideas_.add(make(Act::order, order.giver, unit, number), score + gain - 0.001F);
  }
}

}  // namespace enfilade::helldorado

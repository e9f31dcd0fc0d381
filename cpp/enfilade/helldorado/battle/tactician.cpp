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
  const auto legal = [&](const Action& idea) { return realise(idea); };
  if (state_.phase == Phase::act && state_.debt.count == 0) {
    // No move scores as much as 1.
    if (const Candidate attack = thorough_ ? std::nullopt : ideas_.take(legal, 1)) return *attack;
    weigh_moves();
  }
  const Candidate found = ideas_.take(legal);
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

// Calls visit(unit, its best target) for the units with an attack that gains. A close look is dear, so only
// the most promising get one.
void Tactician::for_each_keen(Set units, const auto& visit) const {
  constexpr int most_looks = 2;  // as strong as looking at all, and one alone wins 47% against that
  std::array<float, play::max_units> promises;  // only those of `units` are set
  for (const int unit : Members{units}) {
    promises[unit] = promise(unit);
    units &= promises[unit] > no_promise ? ~Set{0} : ~only(unit);
  }
  for (int found = 0; units != 0 && (thorough_ || found < most_looks);) {
    int next = std::countr_zero(units);
    for (const int unit : Members{units}) next = promises[unit] > promises[next] ? unit : next;
    units &= ~only(next);
    if (const Target target = best_target(next); target.score > 0) {
      visit(next, target);
      ++found;
    }
  }
}

// Before the lines meet it is better to move second.
void Tactician::weigh_start() {
  float best = 0;
  for_each_keen(friends_, [&](int /*unit*/, const Target& target) { best = std::max(best, target.score); });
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
  Set idle = battle_.waiting(state_, side_);
  for_each_keen(idle, [&](int unit, Target target) {
    target.score *= haste(unit);
    ideas_.add(make(Act::activate, unit), target.score);
    idle &= ~only(unit);
    if (target.score > favourite.score) {
      keenest = unit;
      favourite = target;
    }
  });
  for (const int unit : Members{keenest == no_unit || thorough_ ? idle : 0}) {
    const Length depth = std::abs(state_.units[unit].at.y - battle_.plan().table.edges().centre().y);
    const Length breadth = std::abs(state_.units[unit].at.x - battle_.plan().table.edges().centre().x);
    ideas_.add(make(Act::activate, unit),
               -0.01F * (worth(unit) + 0.1F * in_inches(depth) + 0.01F * in_inches(breadth)));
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
    if (!has(friends_, orders[number].giver) || !refuse_order(battle_, state_, number, unit).empty())
      continue;
    const Order& order = orders[number];
    const int turns_lost = order.permanent ? battle_.rules().turns - state_.round : 0;
    const float price = price_of_token() + weights_.token * static_cast<float>(turns_lost) / 2;
    const float gain = value(order.changes) - value({}) - price * static_cast<float>(order.cost);
    ideas_.add(make(Act::order, order.giver, unit, number), score + gain - 0.001F);
  }
}

}  // namespace enfilade::helldorado

#include "enfilade/helldorado/battle/legality.hpp"

#include <iterator>

namespace enfilade::helldorado {
namespace {

using play::Action;
using play::Actor;

constexpr bool among(Set set, int unit) { return unit >= 0 && unit < play::max_units && has(set, unit); }

// A kind's text names the fields that it uses.
bool has_stray_field(const Action& action) {
  const std::string_view text = all_actions[action.kind].text;
  const auto stray = [&](int value, std::string_view field) {
    return value != 0 && text.find(field) == std::string_view::npos;
  };
  return stray(action.unit, "{unit") || stray(action.target, "{target") || stray(action.option, "{option") ||
         stray(action.x, "{x") || stray(action.y, "{y") || action.facing != 0;
}

Refusal refuse_answer(const Question& asked, const Action& action) {
  if (kind_of(action) != asked.kind) return "sequence: that is not the choice to be made now";
  if (action.unit != asked.unit) return "sequence: the choice concerns another unit";
  if (action.option >= asked.least && action.option <= asked.most) return {};
  switch (asked.kind) {
    case Act::roll:
      return "dice: a die shows 1 to 6";
    case Act::vae_victis:
      return "vae victis: that bonus is above the cap, or more than the side can pay for";
    case Act::assign:
    case Act::pay:
    case Act::lose:
      return "command: the tokens cannot be split between the tints in that way";
    default:
      return "sequence: there is no such side or zone";
  }
}

Refusal refuse_choice(const Battle& battle, const State& state, const Action& action) {
  switch (kind_of(action)) {
    case Act::activate:
      if (among(battle.waiting(state, state.side), action.unit)) return {};
      return "activation: only a standing unit of this side that has not yet activated can activate";
    case Act::pass:
      return refuse_pass(battle, state);
    case Act::order: {
      const std::vector<Order>& orders = battle.plan().orders;
      if (action.option < 0 || action.option >= std::ssize(orders) ||
          orders[action.option].giver != action.unit) {
        return "order: that unit has no such order";
      }
      return refuse_order(battle, state, action.option, action.target);
    }
    default:
      return "sequence: the side must give an order, activate a unit or pass";
  }
}

Refusal refuse_move(const Battle& battle, const State& state, const Action& action) {
  const Act kind = kind_of(action);
  const Point to{action.x, action.y};
  const Length allowance = strides_in(kind) * battle.stride(state, action.unit);
  if (const Refusal refusal = battle.refuse_move(state, action.unit, to, allowance); !refusal.empty())
    return refusal;
  const Set touching =
      battle.touched(state, battle.base_at(action.unit, to), battle.enemies(state, action.unit));
  if (kind != Act::assault && kind != Act::charge) {
    return touching == 0 ? "" : "contact: only an assault or a charge may end touching an enemy";
  }
  if (!among(touching, action.target)) return "contact: the move must end touching the enemy that it attacks";
  const int cost = std::popcount(battle.frighteners(action.unit, touching)) * battle.rules().frightening_cost;
  if (state.companies[state.side].current.total() >= cost) return {};
  return "frightening: the side lacks the CMD to enter contact with a Frightening enemy";
}

Refusal refuse_shot(const Battle& battle, const State& state, int shooter, int target) {
  if (battle.unit(shooter).card.tir == dash) return "shooting: the unit has no TIR";
  const Set enemies = battle.enemies(state, shooter);
  if (!among(enemies, target) || !battle.can_target(state, shooter, target)) {
    return "shooting: the target must be an enemy that is in range, in sight and not in a melee";
  }
  const geometry::Base from = battle.base(state, shooter);
  const Length gap = geometry::gap(from, battle.base(state, target));
  for (const int other : Members{enemies}) {
    if (geometry::gap(from, battle.base(state, other)) < gap && battle.can_target(state, shooter, other) &&
        !battle.may_skip(state, shooter, other)) {
      return "shooting: the target must be the nearest enemy";
    }
  }
  return {};
}

Refusal refuse_summons(const Battle& battle, const State& state, const Action& action) {
  if (!among(battle.lemures_of(action.unit), action.target) ||
      state.units[action.target].status != Status::reserve) {
    return "summoning: the target must be one of the unit's own lemures, in reserve";
  }
  if (state.companies[state.side].current.total() < battle.rules().summon_cost) {
    return "summoning: the side lacks the CMD";
  }
  const geometry::Base lemure = battle.base_at(action.target, {action.x, action.y});
  if (!battle.refuse_place(state, action.target, lemure.centre).empty())
    return "summoning: there is no room there";
  if (!geometry::touching(lemure, battle.base(state, action.unit)))
    return "summoning: a lemure must touch its summoner";
  if (battle.touched(state, lemure, battle.enemies(state, action.unit)) == 0) return {};
  return "summoning: a lemure cannot arrive touching an enemy";
}

Refusal refuse_spell(const Battle& battle, const State& state, int caster, int target) {
  const std::optional<Spell>& spell = battle.unit(caster).spell;
  if (!spell) return "spell: the unit has none";
  if (among(battle.enemies(state, caster), target) &&
      battle.in_reach(state, caster, target, std::max(spell->range, geometry::contact_gap))) {
    return {};
  }
  return "spell: the target must be an enemy in range and in sight";
}

int first_fallen(const State& state) { return std::countr_zero(state.fallen); }

}  // namespace

Actor actor(const Battle& battle, const State& state) {
  const auto side = [](int index) { return static_cast<Actor>(index); };
  if (state.debt.count > 0) return side(state.debt.side);
  switch (state.phase) {
    case Phase::over:
      return Actor::nobody;
    case Phase::toss:
    case Phase::dice:
      return Actor::chance;
    case Phase::zone: {
      const int first = battle.set_up(0).prescient;
      const int second = battle.set_up(1).prescient;
      if (first != second) return side(first > second ? 0 : 1);
      return first > 0 ? side(state.dominance) : Actor::chance;
    }
    case Phase::start:
      return side(state.dominance);
    case Phase::strike:
      return side(1 - state.side);
    case Phase::vae_victis:
      return side(battle.side_of(state.fight.units[state.fight.offers]));
    case Phase::aftermath:
      return side(battle.side_of(first_fallen(state)));
    default:
      return side(state.side);
  }
}

std::optional<Question> question(const Battle& battle, const State& state) {
  if (const Debt& debt = state.debt; debt.count > 0) {
    const Tokens current = state.companies[debt.side].current;
    return Question{Act::pay, 0, current.fewest_dark(debt.count), current.most_dark(debt.count)};
  }
  switch (state.phase) {
    case Phase::assign:
      return Question{Act::assign, 0, 0, battle.set_up(state.side).unmarked};
    case Phase::toss:
      return Question{Act::toss, 0, 0, 1};
    case Phase::zone:
      return Question{Act::zone, 0, 0, static_cast<int>(battle.plan().zones.size()) - 1};
    case Phase::start:
      return Question{Act::start, 0, 0, 1};
    case Phase::vae_victis:
      return Question{Act::vae_victis, state.fight.units[state.fight.offers], 0,
                      vae_victis_on_offer(battle, state)};
    case Phase::dice:
      return Question{Act::roll, 0, 1, 6};
    case Phase::aftermath:
      return Question{Act::lose, first_fallen(state), 0, battle.unit(first_fallen(state)).card.cmd};
    default:
      return std::nullopt;
  }
}

Refusal refusal(const Battle& battle, const State& state, const Action& action) {
  if (action.kind < 0 || action.kind >= std::ssize(all_actions)) return "sequence: there is no such action";
  if (has_stray_field(action)) return "sequence: the fields that an action does not use must be 0";
  if (const auto asked = question(battle, state)) return refuse_answer(*asked, action);
  switch (state.phase) {
    case Phase::deploy:
      return refuse_deployment(battle, state, action);
    case Phase::choose:
      return refuse_choice(battle, state, action);
    case Phase::act:
      if (action.unit != state.active) return "sequence: the active unit must take its action";
      return refuse_action(battle, state, action);
    case Phase::strike:
      if (kind_of(action) == Act::strike && action.target == state.active &&
          among(strikers(battle, state, state.active), action.unit)) {
        return {};
      }
      return "melee: a touching enemy with a CBT must strike at the unit that is disengaging";
    default:
      return "sequence: the game is over";
  }
}

Refusal refuse_order(const Battle& battle, const State& state, int number, int target) {
  const Order& order = battle.plan().orders[number];
  const Set friends = battle.standing(state, state.side);
  if (!has(friends, order.giver)) return "order: the giver must be a standing unit of this side";
  if (has(state.orders_given, number) && !battle.rules().orders_repeat) {
    return "order: it has been given already this turn";
  }
  if (!state.companies[state.side].current.affords(order.cost, order.tint)) {
    return "command: the side lacks the tokens, or the tint, that this order needs";
  }
  if (!among(friends, target)) return "order: the target must be a standing unit of this side";
  if (has(state.units[target].orders, number)) return "order: the target has received it already this turn";
  if (order.range &&
      !geometry::within(battle.base(state, order.giver), battle.base(state, target), *order.range)) {
    return "order: the target is out of range";
  }
  return {};
}

Refusal refuse_deployment(const Battle& battle, const State& state, const Action& action) {
  if (kind_of(action) == Act::line_up) return {};
  if (kind_of(action) != Act::deploy)
    return "sequence: the side must deploy a fighter, or leave the rest lined up";
  if (!among(battle.waiting(state, state.side), action.unit))
    return "deployment: only a fighter of this side that is still in the line-up can be deployed";
  const geometry::Base base = battle.base_at(action.unit, {action.x, action.y});
  if (!battle.deployment_zone(state, action.unit).holds(base))
    return "deployment: a base must be wholly in the quarter of the table by its own edge";
  if (!battle.refuse_place(state, action.unit, base.centre).empty())
    return "deployment: there is no room there";
  if (battle.touched(state, base, battle.enemies(state, action.unit)) == 0) return {};
  return "deployment: a fighter cannot be deployed touching an enemy";
}

Refusal refuse_pass(const Battle& battle, const State& state) {
  if (state.opening) return "passing: the side that starts must activate";
  const Set counted = battle.rules().lemures_count_for_passing ? ~Set{0} : ~battle.kinds().lemures;
  const auto left = [&](int side) { return std::popcount(battle.waiting(state, side) & counted); };
  return left(1 - state.side) > left(state.side) ? ""
                                                 : "passing: the enemy must have more units left to activate";
}

Refusal refuse_action(const Battle& battle, const State& state, const Action& action) {
  const Act kind = kind_of(action);
  if (kind > Act::cast) return "sequence: the active unit must take its action";
  if (kind == Act::wait) return {};
  if (state.walked && kind != Act::shoot) return "sequence: after walking, the unit may only shoot or wait";
  if (kind == Act::cast) return refuse_spell(battle, state, action.unit, action.target);

  const bool engaged = state.contacts[action.unit] != 0;
  if (engaged != (kind == Act::melee || kind == Act::disengage)) {
    return engaged ? "engagement: an engaged unit can only fight, disengage, cast or wait"
                   : "engagement: the unit touches no enemy";
  }
  if ((kind == Act::melee || kind == Act::assault || kind == Act::charge) &&
      !has(battle.kinds().fighting, action.unit)) {
    return "melee: the unit has no CBT";
  }
  switch (kind) {
    case Act::melee:
      return among(state.contacts[action.unit], action.target) ? ""
                                                               : "melee: the target must be a touching enemy";
    case Act::shoot:
      return refuse_shot(battle, state, action.unit, action.target);
    case Act::summon:
      return refuse_summons(battle, state, action);
    default:
      return refuse_move(battle, state, action);
  }
}

int vae_victis_on_offer(const Battle& battle, const State& state) {
  const Switches& rules = battle.rules();
  const Fight& fight = state.fight;
  const int unit = fight.units[fight.offers];
  const int side = battle.side_of(unit);
  if (fight.offers == 1 && (fight.one_sided() || !rules.vae_victis_defending)) return 0;
  if (fight.kind == Fight::Kind::shot ? rules.vae_victis_melee_only != 0
                                      : !has(battle.kinds().fighting, unit))
    return 0;
  if (rules.vae_victis_needs_officer && (battle.standing(state, side) & battle.kinds().officers) == 0)
    return 0;
  return std::min(vae_victis_cap(battle.bloodthirsty(state, unit), rules),
                  state.companies[side].current.total() / rules.vae_victis_cost);
}

}  // namespace enfilade::helldorado

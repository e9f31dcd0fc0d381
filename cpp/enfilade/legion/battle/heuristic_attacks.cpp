// How the heuristic player spends an activation, and picks its targets and weapons.
#include "enfilade/legion/battle/declare.hpp"
#include "enfilade/legion/battle/heuristic.hpp"
#include "enfilade/legion/battle/sight.hpp"

namespace enfilade::legion::battle {
namespace {

bool is_throw(const Ability& action) { return action.first_verb() == Verb::throw_weapon; }
bool helps_allies(const Ability& action) { return action.subject().optional && action.worth > 0; }
bool readies_for_a_fight(const Ability& action) {
  return action.subject().role == Role::self && action.worth > 0 &&
         action.steps[1].keyword != Keyword::full_pivot;
}
bool harms_an_enemy(const Ability& action) {
  return action.takes_target() && action.subject().benefit < 0 && action.first_verb() != Verb::push &&
         !is_throw(action);
}

}  // namespace

// The points that an attack expects to destroy, less those that it expects to lose to Deflect. A wound costs
// more as the unit runs out of them.
float Heuristic::worth_of_attack(int target, int band) const {
  const float gain = appraisal_.attack(me_, target, band);
  const float backlash = appraisal_.backlash(me_, target, band);
  if (backlash == 0 || (battle.edition.masteries_need_dodge && unit(target).count(Token::dodge) == 0))
    return gain;
  const int life = minis_left(me_) * profile(me_).health - wounds(me_);
  const int stake = profile(me_).points * minis_left(me_) / profile(me_).minis;
  return gain - backlash * static_cast<float>(stake) / static_cast<float>(life);
}

// A legal way to attack the target.
Heuristic::Idea Heuristic::aim_at(int target, int band) const {
  if (const Idea plain = if_legal(act(Act::attack, me_, target))) return plain;
  if (band == 0) return std::nullopt;
  if (unit(me_).count(Token::aim) > 0) {
    if (const Idea stretched = if_legal(act(Act::attack, me_, target, with_long_shot))) return stretched;
  }
  const Set throws = profile(me_).actions(is_throw) & ~Set{unit(me_).exhausted};
  return throws == 0 ? Idea() : if_legal(act(Act::use, me_, target, first_of(throws)));
}

// Looks only at the few most promising targets, which keeps the cost in step with the number of units.
Heuristic::Idea Heuristic::best_attack() const {
  constexpr int most_looks = 4;
  constexpr std::array left_by_cover{1.0F, 0.7F, 0.45F};
  std::array<float, max_units> promise;  // these two are set for the targets only
  std::array<int, max_units> bands;
  Set targets = engaged(me_) ? unit(me_).melee
                             : around(leader(me_), appraisal_.reach(me_), foes(me_)) | unit(me_).melee;
  for (const int target : Members{targets}) {
    bands[target] = is_melee(*this, me_, target) ? 0 : band(me_, target);
    const float weakened =
        1.5F - 0.5F * static_cast<float>(minis_left(target)) / static_cast<float>(profile(target).minis);
    const float worth = worth_of_attack(target, bands[target]);
    promise[target] = worth < 0 || (bands[target] > 0 && engaged(target)) ? -1 : worth * weakened;
  }
  Idea found;
  float top = -0.5F;
  for (int look = 0; look < most_looks && targets != 0; ++look) {
    int target = first_of(targets);
    for (const int other : Members{targets}) target = promise[other] > promise[target] ? other : target;
    if (promise[target] <= top) break;
    targets &= ~only(target);
    const Idea attack = aim_at(target, bands[target]);
    if (!attack) continue;
    const bool rivals_left = found || targets != 0;
    const Cover cover =
        bands[target] > 0 && rivals_left ? Sightline(*this, me_, target).cover() : Cover::none;
    const float worth = promise[target] * left_by_cover[static_cast<int>(cover)];
    if (worth > top) {
      found = attack;
      top = worth;
    }
  }
  return found;
}

Heuristic::Idea Heuristic::next_weapon() const {
  const Salvo& salvo = state.attack;
  const int attacker = salvo.unit;
  const int defender = salvo.pools[salvo.size - 1].target;
  const auto& weapons = profile(attacker).weapons;
  const bool hands_free =
      any_of(unit(attacker).alive, [&](int mini) { return salvo.fired[mini] < salvo.arsenal; });
  for (Set left = hands_free ? working_weapons(attacker) & ~Set{salvo.weapons_used} : 0; left != 0;) {
    int weapon = first_of(left);
    for (const int other : Members{left}) {
      if (appraisal_.weapon(attacker, defender, other) > appraisal_.weapon(attacker, defender, weapon))
        weapon = other;
    }
    left &= ~only(weapon);
    if (const int copies = most_copies(*this, weapon)) return act(Act::weapon, attacker, copies, weapon);
  }
  for (const int weapon : Members{salvo.weapons_used}) {
    if (!weapons[weapon].keywords[Keyword::beam] && !keyword(attacker, Keyword::gunslinger)) continue;
    const Base from = weapons[weapon].keywords[Keyword::beam] ? state.extents[defender] : leader(attacker);
    const Length reach = weapons[weapon].keywords[Keyword::beam] ? band_length : appraisal_.reach(attacker);
    for (const int target : Members{around(from, reach, foes(attacker) & ~only(defender))}) {
      if (const Idea extra = if_legal(act(Act::extra, attacker, target, weapon))) return extra;
    }
  }
  return std::nullopt;
}

Heuristic::Idea Heuristic::free_card() const {
  const auto& cards = profile(me_).cards;
  for (const int index :
       Members{all_below(cards.size()) & ~Set{unit(me_).exhausted} & ~Set{state.activation.cards_used}}) {
    const Ability* action = cards[index].action();
    if (action == nullptr || action->moment != Moment::free_action) continue;
    if (readies_for_a_fight(*action)) {
      const bool fighting =
          around(leader(me_), 3 * band_length, foes(me_)) != 0 && state.activation.attacks == 0;
      if (fighting) return if_legal(act(Act::use, me_, 0, index));
    } else if (harms_an_enemy(*action)) {
      const std::optional<int> range = demanded(action->subject().clauses, Test::Kind::within);
      for (const int target :
           Members{range ? around(leader(me_), *range * band_length, foes(me_)) : foes(me_)}) {
        if (const Idea use = if_legal(act(Act::use, me_, target, index))) return use;
      }
    }
  }
  return std::nullopt;
}

// For an action that neither an attack nor a move wants.
Heuristic::Idea Heuristic::idle(int threat) const {
  if (unit(me_).exhausted != 0 || suppressed(me_)) {
    if (const Idea recover = if_legal(act(Act::recover, me_))) return recover;
  }
  for (const int card : Members{profile(me_).actions(helps_allies)}) {
    if (const Idea use = if_legal(act(Act::use, me_, 0, card))) return use;
  }
  if (state.activation.actions == 1 && threat != absent && in_range(me_, threat, 3, /*from_leader=*/true)) {
    if (const Idea standby = if_legal(act(Act::standby, me_))) return standby;
  }
  return if_legal(act(Act::dodge, me_));
}

Heuristic::Idea Heuristic::next_action() const {
  const Activation& activation = state.activation;
  const bool attack_is_free = activation.free_melee || activation.free_shot;
  if (!attack_is_free) {
    if (const Idea card = free_card()) return card;
  }
  const bool may_attack = activation.attacks < (keyword(me_, Keyword::barrage) ? 2 : 1) &&
                          (activation.actions > 0 || attack_is_free);
  if (const Idea pursuit = may_attack ? hunt() : std::nullopt) return pursuit;
  const Idea attack = may_attack ? best_attack() : std::nullopt;
  if (attack && (attack_is_free || (activation.actions == 1 && !keyword(me_, Keyword::steady) &&
                                    !keyword(me_, Keyword::relentless) && !keyword(me_, Keyword::charge) &&
                                    !activation.free_move)))
    return attack;
  if (activation.actions == 0 && !activation.free_move) return std::nullopt;

  const int threat = nearest_foe(me_);
  if (!engaged(me_)) {
    if (const Idea contact = may_attack ? charge(threat) : std::nullopt) return contact;
    Goal wish = goal(threat);
    // A sniper stays wherever it has a shot, until the last rounds call it to an objective.
    const bool is_called = wish.is_objective && state.round + 1 >= battle.mission.rounds;
    if (appraisal_.is_sniper(me_) && (attack || activation.attacks > 0) && !is_called) wish.reached = true;
    // A unit with a shot takes it before it moves, unless the move comes with one.
    const bool moves_first =
        keyword(me_, Keyword::steady) || keyword(me_, Keyword::relentless) || activation.free_move;
    if (may_attack && !attack && threat != absent) {
      if (const Idea pivot = in_range(me_, threat, 3, /*from_leader=*/true)
                                 ? turn_to(leader(threat).centre, 45)
                                 : std::nullopt)
        return pivot;
      if (!wish.is_objective && wish.reached) wish = {.place = wish.place};
    }
    if (!wish.reached && (!attack || moves_first)) {
      if (const Idea move = advance(wish, threat, speed(me_))) return move;
    }
    if (attack && !wish.reached && wish.is_objective) return attack;
  }
  if (!attack) return idle(threat);
  const Idea aim =
      activation.actions > 1 && !keyword(me_, Keyword::barrage) ? if_legal(act(Act::aim, me_)) : std::nullopt;
  return aim ? aim : attack;
}

}  // namespace enfilade::legion::battle

// The decisions of heuristic/2 that belong to the side: cards, orders, and who acts next.
#include "enfilade/legion/battle/tactician.hpp"

#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/heuristic.hpp"
#include "enfilade/legion/battle/missions/stakes.hpp"

namespace enfilade::legion::battle {
namespace {

bool puts_a_unit(const Action& action) {
  return is_move(kind_of(action)) || kind_of(action) == Act::place || kind_of(action) == Act::deploy;
}

}  // namespace

Action Tactician::decide() {
  think();
  const std::optional<Action> found = ideas_.take([&](const Action& idea) { return realise(idea); });
  return found ? *found : Heuristic(*this, appraisal_).decide();
}

void Tactician::list_rivals(play::Menu& menu) {
  menu.add(decide());
  // Orders and subjects change too little for rollouts to tell.
  constexpr std::array searched{Stage::actions, Stage::compulsory, Stage::deploy,  Stage::enter,
                                Stage::turn,    Stage::pick,       Stage::command, Stage::scout};
  if (std::ranges::count(searched, task_.stage) == 0) return;
  thorough_ = true;
  ideas_.clear();
  think();
  // Moves that end close together are much alike, and would crowd out the rest.
  const auto is_new = [&](const Action& action, float /*score*/) {
    return action.x == 0 ||
           std::none_of(menu.actions.begin(), menu.actions.begin() + menu.size, [&](const Action& other) {
             return inches_between(point_of(action), point_of(other)) < 2.5F;
           });
  };
  ideas_.take_all([&](const Action& idea) { return realise(idea); }, menu, is_new);
}

void Tactician::think() {
  switch (task_.stage) {
    case Stage::actions:
      return weigh_actions();
    case Stage::form:
      return weigh_second_target();
    case Stage::casualty:
      return;
    case Stage::turn:
    case Stage::pick:
      return weigh_turn();
    case Stage::deploy:
    case Stage::enter:
    case Stage::compulsory:
      return weigh_arrivals();
    case Stage::scout:
      return weigh_free_move(std::min(keyword(me_, Keyword::scout), top_speed));
    case Stage::granted_pivot:
      return weigh_free_move(0);
    case Stage::react:
    case Stage::granted_attack:
      weigh_attacks(survey_by(me_, Survey::Scope::attacks), 0);
      return;
    case Stage::command:
      return weigh_command_cards();
    case Stage::orders:
    case Stage::entourage:
    case Stage::coordinate:
      return weigh_orders();
    case Stage::nominate:
    case Stage::promote:
      return weigh_offers([&](const Action& choice) {
        return static_cast<float>(courage(choice.unit)) + precedence(choice.unit);
      });
    case Stage::bounty:
      return weigh_offers([&](const Action& choice) {
        return precedence(choice.target) - static_cast<float>(profile(choice.target).health);
      });
    case Stage::inspire:
      return weigh_offers([&](const Action& choice) {
        return (unit(choice.target).order == Order::activated ? 0.0F : 1.0F) + precedence(choice.target);
      });
    case Stage::assign:
    case Stage::may_assign:
    case Stage::put_token:
      return weigh_mission_question();
    case Stage::may_use:
      return weigh_optional_ability();
    case Stage::choose_subject:
      return weigh_subjects();
    case Stage::choose_step:
      return weigh_options();
    default:
      return weigh_other_question();
  }
}

// The mission knows what its answers are worth. Only the ties are settled here.
void Tactician::weigh_mission_question() {
  ideas_.add(act(Act::done), 0);
  weigh_offers([&](const Action& answer) {
    const float tie =
        kind_of(answer) == Act::assign ? precedence(answer.unit) : lean(*this, task_.side, point_of(answer));
    return 100 * missions::worth_of(*this, answer) + tie;
  });
}

// Any other question goes by the kind of its answers.
void Tactician::weigh_other_question() {
  std::optional<Action> first;
  auto look = [&](const Action& action) { first = first ? first : action; };
  procedure_.offer(*this, task_, Offer(look));
  if (!first || task_.stage == Stage::tow) return;
  if (puts_a_unit(*first)) return weigh_places(first->unit);
  switch (kind_of(*first)) {
    case Act::attack:
      me_ = first->unit;
      weigh_attacks(survey_by(me_, Survey::Scope::attacks), 0);
      return;
    case Act::guard:
      return weigh_offers([&](const Action& guard) {
        return kind_of(guard) == Act::guard ? precedence(guard.unit) - price_of_wound(profile(guard.unit))
                                            : -at_once;
      });
    case Act::mark: {
      const Point danger = survey_by(first->unit).danger;
      return weigh_offers([&](const Action& mark) { return -inches_between(point_of(mark), danger); });
    }
    default:
      return;
  }
}

// A move that something bars may still be a jump.
std::optional<Action> Tactician::realise(const Action& idea) const {
  if (is_legal(idea)) return idea;
  if (kind_of(idea) != Act::move || task_.stage != Stage::actions || keyword(me_, Keyword::jump) == 0)
    return std::nullopt;
  Action jump = idea;
  jump.kind = static_cast<int>(Act::jump);
  return is_legal(jump) ? std::optional(jump) : std::nullopt;
}

bool Tactician::is_at_grips(int unit) const {
  return has(state.standing, unit) && around(leader(unit), 4 * band_length, foes(unit)) != 0;
}

// What a unit gains by acting now: an attack to make, and one to get away from.
float Tactician::urgency(int unit) const {
  const float waiting = precedence(unit) - weights_.reserve * static_cast<float>(profile(unit).points);
  if (!has(state.standing, unit)) return waiting;
  const Point here = state.extents[unit].centre;
  int foe = absent;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (const int other : Members{foes(unit)}) {
    const std::int64_t away = distance_squared(here, state.extents[other].centre);
    foe = away < least ? other : foe;
    least = std::min(least, away);
  }
  if (foe == absent) return waiting;
  const float gap = inches_between(here, state.extents[foe].centre) - 2;
  const float move = in_inches(profile(unit).travel(profile(unit).speed));
  const int band = has(this->unit(unit).melee, foe) ? 0 : band_of(gap - move / 2);
  const float attack =
      std::max(appraisal_.attack(unit, foe, band), gap < move ? appraisal_.attack(unit, foe, 0) : 0);
  const float threat = this->unit(foe).order == Order::activated ? 0 : appraisal_.attack(foe, unit, band);
  const float at_risk =
      std::min(threat / (1 + static_cast<float>(profile(unit).points) * health(*this, unit)), 1.0F);
  const bool could_take =
      state.round >= battle.mission.scoring_from && any_of(state.mission.lying_if(is_point), [&](int point) {
        const float away = inches_between(here, token(point).centre());
        return away > 4.5F && away < 4.5F + 2 * move;
      });
  return waiting + strength(*this, unit) * attack * (1 + weights_.doomed * at_risk) +
         weights_.flight * strength(*this, foe) * threat - (could_take ? weights_.lingering : 0) - gap / 100;
}

void Tactician::weigh_turn() {
  weigh_offers([&](const Action& action) {
    if (kind_of(action) == Act::activate) return urgency(action.unit);
    if (kind_of(action) == Act::pass) return weights_.patience;
    // Another token is worth drawing if the first has found nobody in a hurry.
    if (kind_of(action) != Act::draw) return state.round > 1 ? weights_.patience : -100.0F;
    const Set unordered = with(Order::none, task_.side);
    if (unordered == 0) return -at_once;
    if (with(Order::faceup, task_.side) == 0 && state.sides[task_.side].passes == 0) return 100.0F;
    float sum = 0;
    for (const int unit : Members{unordered}) sum += urgency(unit);
    return sum / static_cast<float>(std::popcount(unordered)) + weights_.drawing;
  });
}

// The strongest card once the armies are at grips. Before that, the weakest of those that there will be
// rounds for. It never looks at the enemy's.
void Tactician::weigh_command_cards() {
  const Set own = army(task_.side);
  const Set fighting = those(own, [&](int unit) { return is_at_grips(unit); });
  const Set hand = state.sides[task_.side].hand;
  std::array<float, 16> powers{};
  for (const int index : Members{hand}) {
    const Command& card = battle.hands[task_.side][index];
    const int orders = std::min(card.orders, std::popcount(card.units & own));
    powers[index] =
        weights_.orders * static_cast<float>(orders) + weights_.priority * static_cast<float>(4 - card.pips);
    const bool idle = card.commander != absent && fighting != 0 && !has(fighting, card.commander);
    for (const Ability& ability : card.abilities) {
      powers[index] += static_cast<float>(ability.worth) * (card.permanent ? 2.0F : idle ? 0.3F : 1.0F);
      // Equal cards differ in their words, wherever they lie in the hand.
      for (const AbilityStep& step : ability.steps)
        powers[index] += 1e-5F * static_cast<float>(step.text.size());
    }
    powers[index] += static_cast<float>(card.pips) / 100;
  }
  const int later_rounds = battle.mission.rounds - state.round;
  weigh_offers([&](const Action& play) {
    const float power = powers[play.option];
    const int stronger = std::popcount(those(hand, [&](int other) { return powers[other] > power; }));
    const bool is_kept =
        fighting == 0 && stronger < later_rounds && !battle.hands[task_.side][play.option].permanent;
    return is_kept ? -100 - power : power;
  });
}

// An order lets a unit act when it likes, and takes its token out of the pool.
void Tactician::weigh_orders() {
  const Set unordered = with(Order::none, task_.side);
  weigh_offers([&](const Action& order) {
    if (starts_ability(kind_of(order))) {
      const int number = ability_named(*this, Moment::issue_orders, order);
      if (number == absent || battle.abilities[number].worth <= 0) return -1.0F;
      const bool waits =
          battle.abilities[number].cost.uses_card() && !is_at_grips(order.unit) && state.round < 3;
      return waits ? -1.0F : 1 + precedence(order.unit);
    }
    if (!has(unordered, order.target)) return -1.0F;
    const int alike = std::popcount(with(unit(order.target).rank, unordered));
    return 10 + static_cast<float>(profile(order.target).points) * strength(*this, order.target) +
           weights_.rarity / static_cast<float>(alike) + (has_ai(order.target) ? weights_.rarity : 0) +
           precedence(order.target);
  });
  ideas_.add(act(Act::done), 0);
}

}  // namespace enfilade::legion::battle

// The decisions of heuristic/2 that belong to the side: cards, orders, and who acts next.
#include "enfilade/legion/battle/tactician.hpp"

#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/declare.hpp"
#include "enfilade/legion/battle/heuristic.hpp"

namespace enfilade::legion::battle {

Action Tactician::decide() {
  think();
  const std::optional<Action> found = ideas_.take([&](const Action& idea) { return realise(idea); });
  return found ? *found : Heuristic(*this, appraisal_).decide();
}

void Tactician::list_rivals(play::Menu& menu) {
  thorough_ = true;
  menu.add(decide());
  // Orders and subjects change too little for rollouts to tell.
  constexpr std::array searched{Stage::actions, Stage::compulsory, Stage::deploy,  Stage::enter,
                                Stage::turn,    Stage::pick,       Stage::command, Stage::scout};
  if (std::ranges::count(searched, task_.stage) == 0) return;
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
    case Stage::turn:
    case Stage::pick:
      return weigh_turn();
    case Stage::deploy:
    case Stage::enter:
    case Stage::compulsory:
      return weigh_arrivals();
    case Stage::scout:
      return weigh_free_move(std::min(keyword(me_, Keyword::scout), top_speed));
    case Stage::granted_move:
      return weigh_free_move(std::min(task_.count, top_speed));
    case Stage::granted_pivot:
      return weigh_free_move(0);
    case Stage::react:
    case Stage::granted_attack:
      weigh_attacks(Survey(*this, appraisal_, weights_, me_), 0);
      return;
    case Stage::push:
      return weigh_pushes();
    case Stage::command:
      return weigh_command_cards();
    case Stage::orders:
    case Stage::entourage:
    case Stage::coordinate:
      return weigh_orders();
    case Stage::choose_subject:
      return weigh_subjects();
    case Stage::place_marker:
      return weigh_offers(
          [&](const Action& mark) { return -inches_between(point_of(mark), battle.table.edges().centre()); });
    default:
      return;
  }
}

// A move that something bars may still be a jump or a climb.
std::optional<Action> Tactician::realise(const Action& idea) const {
  if (is_legal(idea)) return idea;
  if (kind_of(idea) != Act::move || task_.stage != Stage::actions || keyword(me_, Keyword::jump) == 0)
    return std::nullopt;
  Action jump = idea;
  jump.kind = static_cast<int>(Act::jump);
  return is_legal(jump) ? std::optional(jump) : std::nullopt;
}

// What a unit gains by acting now: an attack to make, and one to get away from.
float Tactician::urgency(int unit) const {
  const float waiting = -weights_.reserve * static_cast<float>(profile(unit).points);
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
  return waiting + strength(*this, unit) * attack + weights_.flight * strength(*this, foe) * threat -
         gap / 100;
}

void Tactician::weigh_turn() {
  weigh_offers([&](const Action& action) {
    if (kind_of(action) == Act::activate) return urgency(action.unit);
    if (kind_of(action) == Act::pass) return weights_.patience;
    // Another token is worth drawing if the first has found nobody in a hurry.
    if (kind_of(action) != Act::draw) return state.round > 1 ? weights_.patience : -100.0F;
    const Set unordered = with(Order::none, task_.side);
    if (unordered == 0 || (with(Order::faceup, task_.side) == 0 && state.sides[task_.side].passes == 0))
      return 0.0F;
    float sum = 0;
    for (const int unit : Members{unordered}) sum += urgency(unit);
    return sum / static_cast<float>(std::popcount(unordered)) + weights_.patience / 2;
  });
}

// The strongest card once the armies are at grips, and the weakest before. It never looks at the enemy's.
void Tactician::weigh_command_cards() {
  const Set own = army(task_.side);
  const bool at_grips = any_of(
      own & state.standing, [&](int unit) { return around(leader(unit), 4 * band_length, foes(unit)) != 0; });
  weigh_offers([&](const Action& play) {
    const Command& card = battle.hands[task_.side][play.option];
    const int orders = std::min(card.orders, std::popcount(card.units & own));
    float power =
        weights_.orders * static_cast<float>(orders) + weights_.priority * static_cast<float>(4 - card.pips);
    for (const Ability& ability : card.abilities) power += static_cast<float>(ability.worth);
    const float preference = static_cast<float>(card.pips) / 100;
    return (at_grips || card.permanent ? power : -power) + preference;
  });
}

// An order lets a unit act when it likes, and takes its token out of the pool.
void Tactician::weigh_orders() {
  const Set unordered = with(Order::none, task_.side);
  weigh_offers([&](const Action& order) {
    if (starts_ability(kind_of(order))) {
      const int number = ability_named(*this, Moment::issue_orders, order);
      return number != absent && battle.abilities[number].worth > 0 && state.round > 1 ? 1.0F : -1.0F;
    }
    if (!has(unordered, order.target)) return -1.0F;
    const int alike = std::popcount(with(unit(order.target).rank, unordered));
    const Point here = state.extents[order.target].centre;
    return 10 + static_cast<float>(profile(order.target).points) * strength(*this, order.target) +
           weights_.rarity / static_cast<float>(alike) + (has_ai(order.target) ? weights_.rarity : 0) -
           inches_between(here, battle.table.edges().centre()) / 20;
  });
  ideas_.add(act(Act::done), 0);
}

// Help goes to allies that are about to fight, and harm to the dearest enemies.
void Tactician::weigh_subjects() {
  const int benefit = battle.abilities[task_.ability].steps[task_.step].subject.benefit;
  weigh_offers([&](const Action& choice) {
    const bool ally = side_of(choice.target) == task_.side;
    const float stake =
        1 + static_cast<float>(profile(choice.target).points) * strength(*this, choice.target);
    const bool fresh = unit(choice.target).order != Order::activated;
    const float keenness = ally ? std::max(urgency(choice.target), 0.0F) + stake / 20 : stake / 5;
    return (ally == (benefit >= 0) ? 1.0F : -1.0F) * keenness * (fresh ? 2.0F : 1.0F);
  });
  ideas_.add(act(Act::done), 0);
}

}  // namespace enfilade::legion::battle

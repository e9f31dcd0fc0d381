// How heuristic/2 uses cards that it has never seen: by their hints, and by how well their steps fit the
// moment.
#include <numeric>

#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/tactician.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr float unfit = 0.1F;
constexpr float fit_enough = 0.5F;  // to spend a card on

// Most of the dice are blank, and there are enough of them to matter.
bool is_a_poor_throw(const Faces<Count>& faces) {
  const int blanks = faces[place_of_option(face::blank)];
  return blanks >= 3 && 3 * blanks >= 2 * std::accumulate(faces.begin(), faces.end(), 0);
}

// A card that is gone after one use waits for an occasion on which a step with a condition would act.
bool would_be_wasted(const AbilityUse& use) {
  if (use.ability.cost.kind != Cost::Kind::expend || use.ability.subject().role != Role::self) return false;
  bool has_condition = false;
  for (const AbilityStep& step : std::span(use.ability.steps).subspan(1)) {
    if (step.verb == Verb::select) break;
    if (step.guard && use.allows(step, use.self)) return false;
    has_condition |= step.guard.has_value();
  }
  return has_condition;
}

}  // namespace

// From 0 to 1: how much of a step's usual effect it would have on this unit now.
float Tactician::fitness(const AbilityStep& step, int subject) const {
  const auto when = [](bool fits) { return fits ? 1 : unfit; };
  const bool will_attack =
      unit(subject).order != Order::activated || (is_activating(subject) && state.activation.attacks == 0);
  switch (step.verb) {
    case Verb::gain:
      if (step.token == Token::suppression) return when(feels_fear(subject));
      if (step.token == Token::aim) return when(will_attack && is_at_grips(subject));
      return when(is_at_grips(subject));
    case Verb::remove:
      return when(unit(subject).count(step.token) > 0);
    case Verb::heal:
      return when(wounds(subject) > 0);
    case Verb::recover:
      return when(unit(subject).exhausted != unit(subject).expended || suppressed(subject));
    case Verb::restore:
      return when(unit(subject).fallen != 0);
    case Verb::revive:
      return when(minis_lost(subject) > 0);
    case Verb::mend:
      return when(unit(subject).damage != Damage::none);
    case Verb::ready_any:
    case Verb::ready_upgrade:
    case Verb::ready_force:
    case Verb::ready_programming:
      return when(unit(subject).exhausted != unit(subject).expended);
    case Verb::reroll_all:
      return when(is_a_poor_throw(state.dice.faces()));
    case Verb::keyword:
    case Verb::lose_keyword:
    case Verb::attack:
    case Verb::attack_action:
    case Verb::card_attack:
    case Verb::place_charge:
    case Verb::place_smoke:
      return when(is_at_grips(subject));
    default:
      return 1;
  }
}

// The same for the steps that follow a `select`: that of the best one among those that it is used for.
float Tactician::fitness(const Ability& ability, int select, int subject) const {
  const int purpose = ability.steps[select].subject.benefit;
  float best = 0;
  for (const AbilityStep& step : std::span(ability.steps).subspan(select + 1)) {
    if (step.verb == Verb::select) break;
    if (step.benefit * purpose > 0) best = std::max(best, fitness(step, subject));
  }
  return best > 0 ? best : 1;
}

// And for the best of an ability's first subjects.
float Tactician::fitness(const AbilityUse& use) const {
  const Subject& subject = use.ability.subject();
  const bool is_price = subject.role == Role::self && subject.benefit <= 0;
  if (is_price) return state.round > 1 || is_at_grips(use.self) ? 1 : unfit;
  float best = unfit;
  for (const int candidate : Members{use.candidates(0)})
    best = std::max(best, fitness(use.ability, 0, candidate));
  return best;
}

// `rest` is what the unit could do with the action that it would have left.
void Tactician::weigh_card_actions(float rest) {
  auto weigh = [&](const Action& action) {
    const int number = ability_named(*this, Moment::action, action);
    if (number == absent) return;
    const AbilityUse use(*this, number);
    const Ability& ability = use.ability;
    if (ability.worth <= 0 || ability.first_verb() == Verb::throw_weapon || !is_legal(action)) return;
    const bool is_free = ability.moment == Moment::free_action;
    const float fit = ability.takes_target() ? fitness(ability, 0, action.target) : fitness(use);
    float worth = weights_.hint * static_cast<float>(ability.worth) * fit;
    if (ability.takes_target()) {
      if ((side_of(action.target) == task_.side) != (ability.subject().benefit >= 0) &&
          ability.first_verb() != Verb::push)
        return;
      const float points = static_cast<float>(profile(action.target).points) * strength(*this, action.target);
      worth *= 0.75F + points / 300;
      if (ability.first_verb() == Verb::push) {
        worth = worth_of_pushing(action.target, use.amount(ability.steps[1].amount, action.target));
        if (worth < weights_.hint / 2) return;
      }
      worth += precedence(action.target);
    }
    if (!is_free) return ideas_.add(action, worth + rest);
    // Using it would forfeit a free move. A card that is spent by its use waits until it fits.
    if (!state.activation.free_move && (fit >= fit_enough || ability.cost.kind == Cost::Kind::none))
      ideas_.add(action, at_once + worth);
  };
  offer_abilities(*this, Moment::action, task_.side, Offer(weigh), me_);
}

void Tactician::weigh_optional_ability() {
  const AbilityUse use(*this, task_);
  const bool always_fits = use.ability.first_verb() != Verb::reroll_all &&
                           (use.ability.cost.kind == Cost::Kind::none || is_of_attack(use.ability.moment));
  const bool waits =
      state.round < battle.mission.rounds && is_in_pool(use.ability.moment) && would_be_wasted(use);
  const bool is_due = !waits && (always_fits || fitness(use) >= fit_enough);
  ideas_.add(act(Act::done), 0);
  weigh_offers([&](const Action& /*action*/) { return use.ability.worth > 0 && is_due ? 1.0F : -1.0F; });
}

// Help goes to allies that are about to fight, and harm to the dearest enemies.
void Tactician::weigh_subjects() {
  const Ability& ability = battle.abilities[task_.ability];
  const int benefit = ability.steps[task_.step].subject.benefit;
  weigh_offers([&](const Action& choice) {
    const int subject = choice.target;
    const bool ally = side_of(subject) == task_.side;
    const float stake = 2 + static_cast<float>(profile(subject).points) * strength(*this, subject);
    const float keenness = ally && benefit >= 0 ? std::max(urgency(subject), 0.0F) + stake / 20 : stake / 5;
    const float fresh = unit(subject).order != Order::activated ? 2.0F : 1.0F;
    // A step whose benefit is unknown is taken to be worth playing.
    const float sign = benefit == 0 || ally == (benefit > 0) ? 1.0F : -1.0F;
    return sign * keenness * fresh * fitness(ability, task_.step, subject) + precedence(subject) / 10;
  });
  ideas_.add(act(Act::done), 0);
}

void Tactician::weigh_options() {
  const std::vector<AbilityStep>& steps = battle.abilities[task_.ability].steps;
  const float sign = side_of(task_.other) == task_.side ? 1 : -1;
  weigh_offers([&](const Action& choice) {
    const AbilityStep& step = steps[task_.step + choice.option];
    return sign * static_cast<float>(step.benefit) * fitness(step, task_.other);
  });
}

}  // namespace enfilade::legion::battle

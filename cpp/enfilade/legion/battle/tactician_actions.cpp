// How heuristic/2 spends an activation. An action scores what it gains, and what the next one then can.
#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/declare.hpp"
#include "enfilade/legion/battle/sight.hpp"
#include "enfilade/legion/battle/tactician.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr float at_once = 1000;  // for what is free, and would be lost by doing anything else first

bool is_throw(const Ability& action) { return action.first_verb() == Verb::throw_weapon; }

}  // namespace

// Adds the best attacks, each with the bonus, and gives the worth of the very best. Sight is dear, so only
// the few most promising targets are looked at.
float Tactician::weigh_attacks(const Survey& survey, float bonus) {
  constexpr int most_looks = 4;
  play::Shortlist targets;
  const Set in_reach = around(leader(me_), appraisal_.reach(me_), foes(me_));
  for (const int target : Members{in_reach | unit(me_).melee}) {
    const int range = is_melee(*this, me_, target) ? 0 : band(me_, target);
    if (range > 0 && engaged(target)) continue;
    if (appraisal_.attack(me_, target, range) <= 0 && unit(me_).count(Token::aim) == 0) continue;
    const float nearness = -inches_between(leader(me_).centre, leader(target).centre) / 1000;
    targets.add(act(Act::attack, me_, target, range), survey.worth_of_attack(target, range) + nearness);
  }
  const Set throws =
      task_.stage == Stage::actions ? profile(me_).actions(is_throw) & ~Set{unit(me_).exhausted} : 0;
  float best = 0;
  for (int look = 0; look < most_looks; ++look) {
    const std::optional<Action> next =
        targets.take([](const Action& target) { return std::optional(target); });
    if (!next || (!thorough_ && targets.taken_score() <= best)) break;
    const bool ranged = next->option > 0;
    Action attack = act(Act::attack, me_, next->target);
    if (!is_legal(attack)) {
      attack = throws != 0 ? act(Act::use, me_, next->target, first_of(throws))
                           : act(Act::attack, me_, next->target, with_long_shot);
      if (!ranged || (throws == 0 && unit(me_).count(Token::aim) == 0) || !is_legal(attack)) continue;
    }
    const Cover cover = ranged ? Sightline(*this, me_, next->target).cover() : Cover::none;
    const float worth = targets.taken_score() * survey.left_by(cover);
    ideas_.add(attack, worth + bonus);
    best = std::max(best, worth);
  }
  return best;
}

// Every card action goes by its hint. `rest` is what the unit could do with the action that it would have
// left.
void Tactician::weigh_abilities(const Survey& survey, float rest) {
  const bool fighting = survey.menace != absent && around(leader(me_), 4 * band_length, foes(me_)) != 0;
  auto weigh = [&](const Action& use) {
    const int number = ability_named(*this, Moment::action, use);
    if (number == absent) return;
    const Ability& ability = battle.abilities[number];
    if (ability.worth <= 0 || is_throw(ability)) return;
    const Verb verb = ability.first_verb();
    const bool is_wanted = fighting || verb == Verb::move || verb == Verb::extra_action || verb == Verb::heal;
    float worth = weights_.hint * static_cast<float>(ability.worth) * (is_wanted ? 1.0F : 0.1F);
    if (ability.takes_target()) {
      if ((side_of(use.target) == task_.side) != (ability.subject().benefit >= 0)) return;
      if (verb == Verb::heal && wounds(use.target) == 0) return;
      worth *= 0.75F + static_cast<float>(profile(use.target).points) * strength(*this, use.target) / 300;
    } else if (verb == Verb::heal && ability.subject().role == Role::self && wounds(me_) == 0) {
      return;
    }
    if (ability.moment != Moment::free_action) return ideas_.add(use, worth + rest);
    // A card that is spent by its use waits for the fighting.
    if (is_wanted || !ability.cost.uses_card()) ideas_.add(use, at_once + worth);
  };
  offer_abilities(*this, Moment::action, task_.side, Offer(weigh), me_);
}

float Tactician::worth_of_recovering() const {
  if (state.round >= battle.mission.rounds && !panicked(me_)) return 0;
  int regained = feels_fear(me_) ? unit(me_).count(Token::suppression) : 0;
  if (suppressed(me_)) regained *= 2;
  for (const int card : Members{Set{unit(me_).exhausted} & ~Set{unit(me_).expended}}) {
    const Ability* action = profile(me_).cards[card].action();
    regained += action != nullptr ? std::max(action->worth, 0) : 4;
  }
  return weights_.recovering * static_cast<float>(regained);
}

void Tactician::weigh_actions() {
  const Activation& activation = state.activation;
  const int actions = activation.actions;
  const bool attack_is_free = activation.free_melee || activation.free_shot;
  ideas_.add(act(Act::done), 0);
  const bool has_abilities = !battle.abilities.answering(Moment::action, task_.side).empty();
  if (actions == 0 && !attack_is_free && !activation.free_move &&
      (!has_abilities || profile(me_).cards.empty()))
    return;
  if (!has(state.standing, me_)) return;

  const Survey survey(*this, appraisal_, weights_, me_);
  const bool may_attack =
      activation.attacks < (keyword(me_, Keyword::barrage) ? 2 : 1) && !has_taken(Act::withdraw);
  if (may_attack && attack_is_free && weigh_attacks(survey, 2 * at_once) > 0 && actions == 0) return;
  if (actions == 0 && !activation.free_move) return weigh_abilities(survey, 0);

  const int touching = unit(me_).melee == 0 ? absent : first_of(unit(me_).melee);
  const Survey::View here = survey.view(leader(me_).centre, unit(me_).facing, touching);
  std::array<Step, most_steps> room;
  const std::span steps(room.data(), list_steps(survey, here, speed(me_), room));

  // The best use of one action that is no attack.
  const bool dodges = unit(me_).count(Token::dodge) == 0 && !has_taken(Act::dodge);
  const float dodge =
      weights_.dodge *
          std::min(here.danger, 3 * share(profile(me_).points, profile(me_).minis * profile(me_).health)) *
          (dodges ? 1 : 0.3F) +
      0.002F;
  float spare = dodge;
  for (const Step& step : steps) spare = std::max(spare, step.gain);

  const bool has_second = actions > 1;
  const float attack =
      may_attack && actions > 0 && !attack_is_free ? weigh_attacks(survey, has_second ? spare : 0) : 0;
  const float rest = has_second ? std::max(attack, spare) : 0;
  if (attack > 0 && has_second) ideas_.add(act(Act::aim, me_), attack * (1 + weights_.aim));
  // A dodge is taken last, when nothing better has turned up, unless an attack is to follow.
  ideas_.add(act(Act::dodge, me_), dodge + (has_second ? std::max(attack, spare / 2) : 0) - 0.001F);
  if (const float regained = worth_of_recovering(); regained > 0)
    ideas_.add(act(Act::recover, me_), regained + rest);
  if (!has_second && activation.attacks == 0 && !engaged(me_)) {
    const Set coming =
        around(leader(me_), 3 * band_length, foes(me_)) & ~with(Order::activated, 1 - task_.side);
    if (coming != 0 && survey.prey != absent)
      ideas_.add(act(Act::standby, me_),
                 weights_.standby * strength(*this, me_) * appraisal_.attack(me_, survey.prey, 2));
  }
  if (has_abilities) weigh_abilities(survey, rest);

  const int left = actions - (activation.free_move ? 0 : 1);
  const bool relentless = keyword(me_, Keyword::relentless) > 0;
  const bool charges = relentless || keyword(me_, Keyword::charge) > 0;
  const bool shoots = relentless || keyword(me_, Keyword::steady) > 0;
  for (const Step& step : steps) {
    const bool attacks = may_attack && kind_of(step.action) != Act::withdraw;
    const float trusted = attacks ? weights_.optimism : 0;
    const float free = trusted * std::max(shoots ? step.shot : 0, charges ? step.blow : 0);
    const float paid = left > 0 ? trusted * std::max({step.shot, step.blow, charges ? step.charge : 0}) : 0;
    const float other = left > 0 ? std::max(dodge, std::min(step.gain, spare)) : 0;
    ideas_.add(step.action, step.gain + std::max(free + other, paid));
  }
}

}  // namespace enfilade::legion::battle

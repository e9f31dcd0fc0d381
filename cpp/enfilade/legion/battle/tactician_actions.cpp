// How heuristic/2 spends an activation. An action scores what it gains, and what the next one then can.
#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/declare.hpp"
#include "enfilade/legion/battle/heuristic.hpp"
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/missions/stakes.hpp"
#include "enfilade/legion/battle/sequence.hpp"
#include "enfilade/legion/battle/sight.hpp"
#include "enfilade/legion/battle/tactician.hpp"

namespace enfilade::legion::battle {
namespace {

bool is_throw(const Ability& action) { return action.first_verb() == Verb::throw_weapon; }

std::optional<Action> as_it_is(const Action& idea) { return idea; }

}  // namespace

// Adds the best attacks, each with the bonus, and gives the worth of the very best. Sight is dear, so only
// the few most promising targets are looked at.
float Tactician::weigh_attacks(const Survey& survey, float bonus) {
  constexpr int most_looks = 3;
  constexpr int most_tries = 8;
  play::Shortlist targets;
  const Set in_reach = engaged(me_) ? 0 : around(leader(me_), appraisal_.reach(me_), foes(me_));
  for (const int target : Members{in_reach | unit(me_).melee}) {
    const int range = is_melee(*this, me_, target) ? 0 : band(me_, target);
    if (range > 0 && engaged(target)) continue;
    if (appraisal_.attack(me_, target, range) <= 0 && unit(me_).count(Token::aim) == 0) continue;
    const float open = range > 0 ? survey.past(Cover::none, target) : 1;
    const float nearness = -inches_between(leader(me_).centre, leader(target).centre) / 1000;
    targets.add(act(Act::attack, me_, target, range),
                open * survey.worth_of_attack(target, range) + nearness);
  }
  float best = 0;
  for (int looks = 0, tries = 0; looks < most_looks && tries < most_tries; ++tries) {
    const std::optional<Action> next = targets.take(as_it_is);
    if (!next || (!thorough_ && targets.taken_score() <= best)) break;
    const bool ranged = next->option > 0;
    Action attack = act(Act::attack, me_, next->target);
    if (!is_legal(attack)) {
      const Set throws =
          task_.stage == Stage::actions ? profile(me_).actions(is_throw) & ~Set{unit(me_).exhausted} : 0;
      attack = throws != 0 ? act(Act::use, me_, next->target, first_of(throws))
                           : act(Act::attack, me_, next->target, with_long_shot);
      if (!ranged || (throws == 0 && unit(me_).count(Token::aim) == 0) || !is_legal(attack)) continue;
    }
    ++looks;
    float worth = targets.taken_score();
    if (ranged) {
      const Cover cover = Sightline(*this, me_, next->target).cover();
      worth *= survey.past(cover, next->target) / survey.past(Cover::none, next->target);
    }
    ideas_.add(attack, worth + bonus);
    best = std::max(best, worth);
  }
  return best;
}

// heuristic/1 fills each pool. Weapons that could not join it go to another target.
void Tactician::weigh_second_target() {
  const Salvo& salvo = state.attack;
  const int attacker = salvo.unit;
  if (salvo.melee || salvo.single_target || salvo.pools[salvo.size - 1].empty()) return;
  const Set free_hands =
      those(unit(attacker).alive, [&](int mini) { return salvo.fired[mini] < salvo.arsenal; });
  if (free_hands == 0) return;
  const auto& weapons = profile(attacker).weapons;
  const Set unused = those(working_weapons(attacker) & ~Set{salvo.weapons_used}, [&](int weapon) {
    return weapons[weapon].longest > 0 && (weapons[weapon].ranged_users & free_hands) != 0;
  });
  if (unused == 0 || any_of(unused, [&](int weapon) { return users_of(*this, weapon) != 0; })) return;
  if (!is_done(Heuristic(*this, appraisal_).decide())) return;
  ideas_.add(act(Act::done), 0);
  for (const int weapon : Members{unused}) {
    for (const int target :
         Members{around(leader(attacker), weapons[weapon].longest * band_length, foes(attacker))}) {
      const float worth = appraisal_.weapon(attacker, target, weapon) * price_of_wound(profile(target));
      if (appraisal_.backlash(attacker, target, 1) == 0)
        ideas_.add(act(Act::attack, attacker, target), worth + precedence(target));
    }
  }
}

float Tactician::worth_of_dodging(float danger) const {
  const bool is_first = unit(me_).count(Token::dodge) == 0;
  // The token goes in the End Phase.
  const bool is_needed = any_of(foes(me_), [&](int foe) { return unit(foe).order != Order::activated; }) ||
                         (army(1 - task_.side) & ~state.standing) != 0;
  const float saved = is_needed ? std::min(danger, 3 * price_of_wound(profile(me_))) : 0;
  return weights_.dodge * saved * (is_first ? 1 : 0.5F) + 0.002F;
}

float Tactician::worth_of_recovering() const {
  if (state.round >= battle.mission.rounds && !panicked(me_)) return 0;
  int regained = feels_fear(me_) ? unit(me_).count(Token::suppression) : 0;
  if (suppressed(me_)) regained *= 2;
  for (const int card : Members{Set{unit(me_).exhausted} & ~Set{unit(me_).expended}}) {
    const Card& spent = profile(me_).cards[card];
    if (spent.cycle || (spent.force && keyword(me_, Keyword::master_of_the_force) > 0)) continue;
    regained += spent.action() != nullptr ? std::max(spent.action()->worth, 0) : 4;
  }
  return weights_.recovering * static_cast<float>(regained);
}

// An enemy that only this unit is fighting can then be shot by the allies that have yet to act.
float Tactician::worth_of_withdrawing() const {
  float fire = 0;
  for (const int foe : Members{unit(me_).melee}) {
    if (unit(foe).melee != only(me_)) continue;
    for (const int ally : Members{around(leader(foe), 3 * band_length, allies(me_))}) {
      if (unit(ally).order == Order::activated || engaged(ally)) continue;
      fire += strength(*this, ally) * appraisal_.attack(ally, foe, band(ally, foe));
    }
  }
  return weights_.unveiling * fire;
}

// Adds a free action on a token, and gives the best that costs an action, with its worth.
std::pair<Action, float> Tactician::weigh_deeds() {
  std::pair<Action, float> best{};
  auto weigh = [&](const Action& deed) {
    if (!reaches(token(deed.option).base(), me_, band_length)) return;
    const float worth = weights_.deed * missions::worth_of(*this, deed);
    if (worth <= 0 || !is_legal(deed)) return;
    if (missions::is_free(deed)) return ideas_.add(deed, at_once + worth);
    if (worth > best.second) best = {deed, worth};
  };
  missions::offer_token_actions(*this, me_, Offer(weigh));
  return best;
}

void Tactician::weigh_actions() {
  const Activation& activation = state.activation;
  const int actions = activation.actions;
  const bool may_attack = attack_action_refusal(*this, me_).empty();
  const bool attack_is_free = may_attack && (activation.free_melee || activation.free_shot);
  ideas_.add(act(Act::done), 0);
  if (!has(state.standing, me_)) return;
  const auto [deed, worth_of_deed] = weigh_deeds();
  if (actions == 0 && !activation.free_move) {
    if (attack_is_free) weigh_attacks(survey_by(me_, Survey::Scope::attacks), 2 * at_once);
    return weigh_card_actions(0);
  }

  const Survey survey = survey_by(me_);
  const Survey::View here = survey.view_from_here();
  std::array<Step, most_steps> room;
  const std::span steps = list_steps(survey, here, speed(me_), room);
  const bool relentless = keyword(me_, Keyword::relentless) > 0;
  const bool charges = relentless || keyword(me_, Keyword::charge) > 0;
  const bool shoots = relentless || keyword(me_, Keyword::steady) > 0;

  // The best use of one action that is no attack.
  const float dodge = has_taken(Act::dodge) ? 0 : worth_of_dodging(here.danger);
  const float move_bonus = keyword(me_, Keyword::agile) > 0 ? dodge : 0;
  float spare = std::max(dodge, worth_of_deed);
  for (const Step& step : steps) spare = std::max(spare, step.gain + move_bonus);

  const int left = actions - 1;
  const float then = left > 0 || attack_is_free ? spare : 0;
  const float attack = may_attack && (actions > 0 || attack_is_free) ? weigh_attacks(survey, then) : 0;
  const float rest = left > 0 ? std::max(attack, spare) : 0;
  const float aim = weights_.aim * (1 + static_cast<float>(keyword(me_, Keyword::precise)) / 2);
  if (attack > 0 && left > 0) ideas_.add(act(Act::aim, me_), attack * (1 + aim));
  // It comes before a move, which might leave the token behind.
  if (worth_of_deed > 0) ideas_.add(deed, worth_of_deed + (left > 0 ? std::max(attack, dodge) + 0.01F : 0));
  // A dodge is taken last, when nothing better has turned up.
  ideas_.add(act(Act::dodge, me_), dodge + (left > 0 ? std::max(attack, spare / 2) : 0) - 0.001F);
  if (const float regained = worth_of_recovering(); regained > 0)
    ideas_.add(act(Act::recover, me_), regained + rest);
  if (left == 0 && activation.attacks == 0 && !engaged(me_) && survey.prey != absent) {
    const Set coming =
        around(leader(me_), 3 * band_length, foes(me_)) & ~with(Order::activated, 1 - task_.side);
    if (coming != 0) {
      ideas_.add(act(Act::standby, me_),
                 weights_.standby * strength(*this, me_) * appraisal_.attack(me_, survey.prey, 2));
    }
  }
  // Any other action would forfeit a free attack.
  if (!attack_is_free || attack <= 0) weigh_card_actions(rest);

  const bool has_second = actions > (activation.free_move ? 0 : 1);
  const float trust =
      may_attack ? weights_.optimism * (keyword(me_, Keyword::tactical) > 0 ? 1 + aim : 1) : 0;
  for (const Step& step : steps) {
    if (kind_of(step.action) == Act::withdraw) {
      const bool goes_on = has_second && !rules().withdrawal_takes_all;
      ideas_.add(step.action, step.gain + worth_of_withdrawing() + (goes_on ? dodge : 0));
      continue;
    }
    const Survey::View& there = step.there;
    const float free = trust * std::max(shoots ? there.shot : 0, charges ? step.blow : 0);
    const float paid = has_second ? trust * std::max({there.shot, step.blow, charges ? there.charge : 0}) : 0;
    const float other = has_second ? std::max({dodge, weights_.stride * there.onward, there.deed}) : 0;
    ideas_.add(step.action, step.gain + move_bonus + std::max(free + other, paid));
  }
}

}  // namespace enfilade::legion::battle

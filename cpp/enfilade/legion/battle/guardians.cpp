#include "enfilade/legion/battle/guardians.hpp"

#include "enfilade/legion/battle/commentator.hpp"
#include "enfilade/legion/battle/dice_pool.hpp"
#include "enfilade/legion/battle/sequence.hpp"
#include "enfilade/legion/battle/sight.hpp"

namespace enfilade::legion::battle {

Set guardians_of(const Position& at, int defender) {
  if (!at.profile(defender).is_trooper() || !may_be_helped(at, defender, Keyword::guarded_anyway)) return 0;
  const Set allies = at.allies(defender) & at.battle.troopers & at.state.standing;
  return those(allies & at.battle.guardians, [&](int ally) { return at.guardian_for(ally, defender); }) |
         (at.keyword(defender, Keyword::esteemed_leader) ? at.with(Rank::corps, allies) : 0);
}

Refusal guard_refusal(const Position& at, int guardian, int defender) {
  if (at.state.attack.guardian != absent) return "guardian: a pool has one guardian at most";
  if (has(at.state.attack.past_guardians, guardian)) return "guardian: a unit guards a pool once";
  if (!has(guardians_of(at, defender), guardian)) return "guardian: that unit cannot guard this one";
  if (at.is_waiting(Stage::resume_dice) && at.state.dice.tally().hits == 0 &&
      !at.keyword(guardian, Keyword::guards_crits))
    return "guardian: it takes hits, and only crits are left";
  if (at.rules().guardians_are_suppressed && at.suppressed(guardian))
    return "guardian: a suppressed unit cannot guard";
  return unless(at.in_range(guardian, defender, 1) && in_sight(at, guardian, defender),
                "guardian: the defender must be within range 1 and in sight");
}

void step_in(const Referee& referee) {
  Resolution& dice = referee.now.dice;
  Attack attack = dice.attack();
  describe_guardian(referee, attack);
  const Commentator commentator(referee);
  dice.step_in(attack);
  commentator.finished(Step::guard, dice.tally());
}

void spend_guardian_tokens(const Referee& referee) {
  const Tally<Count>& tally = referee.state.dice.tally();
  referee.lose(referee.state.attack.guardian, Token::dodge, tally.guardian_dodges_spent);
  referee.lose(referee.state.attack.guardian, Token::surge, tally.guardian_tokens_spent);
}

void wound_guardian(const Referee& referee) {
  const Salvo& salvo = referee.state.attack;
  const Tally<Count>& tally = referee.state.dice.tally();
  if (tally.guarded == 0) return;
  if (referee.rules().guardians_are_suppressed)
    referee.gain(salvo.guardian, Token::suppression, 1, Cause::guardian);
  referee.announce(Moment::after_guarding, salvo.guardian, salvo.unit);
  inflict_by_attack(referee, salvo.guardian, tally.guardian_wounds);
}

}  // namespace enfilade::legion::battle

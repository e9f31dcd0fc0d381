#include "enfilade/legion/battle/guardians.hpp"

#include <tuple>

#include "enfilade/legion/battle/commentator.hpp"
#include "enfilade/legion/battle/dice_pool.hpp"
#include "enfilade/legion/battle/sequence.hpp"
#include "enfilade/legion/battle/sight.hpp"

namespace enfilade::legion::battle {

Set guardians_of(const Position& at, int defender) {
  if (!at.profile(defender).is_trooper() || at.keyword(defender, Keyword::guardian)) return 0;
  const Set allies = at.allies(defender) & at.battle.troopers & at.state.standing;
  return those(allies & at.battle.guardians, [&](int ally) { return at.keyword(ally, Keyword::guardian); }) |
         (at.keyword(defender, Keyword::esteemed_leader) ? at.with(Rank::corps, allies) : 0);
}

Refusal guard_refusal(const Position& at, int guardian, int defender) {
  if (at.state.attack.guardian != absent) return "guardian: a pool has one guardian at most";
  if (has(at.state.attack.past_guardians, guardian)) return "guardian: a unit guards a pool once";
  if (!has(guardians_of(at, defender), guardian)) return "guardian: that unit cannot guard this one";
  if (at.rules().guardians_are_suppressed && at.suppressed(guardian))
    return "guardian: a suppressed unit cannot guard";
  return unless(at.in_range(guardian, defender, 1) && in_sight(at, guardian, defender),
                "guardian: the defender must be within range 1 and in sight");
}

void step_in(const Referee& referee) {
  Resolution& dice = referee.now.dice;
  Attack attack = dice.attack();
  Tally<Count> tally = dice.tally();
  describe_guardian(referee, attack);
  // The Pierce that an earlier guardian met is gone, and the tally is cleared for this one.
  const Count gained = std::min(tally.pierce_gained, tally.pierce_spent);
  tally.pierce_gained -= gained;
  attack.pierce -= std::min<Count>(attack.pierce, tally.pierce_spent - gained);
  tally.pierce_spent = tally.guardian_dodges_spent = tally.guardian_tokens_spent = 0;

  const Setup<Count> setup = Resolution(attack, referee.battle.edition).setup();
  steps::guard(tally, limit::guarded(setup, tally));
  const Commentator commentator(referee);
  // The Resolution is restored from these, as from a saved state.
  const std::tuple rewound{attack,
                           setup.edition,
                           tally,
                           Roll<Count>{},
                           dice_for(Step::guardian_roll, setup, tally),
                           Step::guardian_roll,
                           Reroll::none};
  Resolution::fields(
      dice, [&]<class Field>(std::string_view /*name*/, Field& field) { field = std::get<Field>(rewound); });
  commentator.finished(Step::guard, tally);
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
  if (referee.rules().guardians_are_suppressed) referee.gain(salvo.guardian, Token::suppression, 1, Cause::guardian);
  inflict(referee, salvo.guardian, tally.guardian_wounds, salvo.unit);
}

}  // namespace enfilade::legion::battle

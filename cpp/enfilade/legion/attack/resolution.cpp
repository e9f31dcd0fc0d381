#include "enfilade/legion/attack/resolution.hpp"

#include "enfilade/error.hpp"
#include "enfilade/legion/attack/quick.hpp"

namespace enfilade::legion {

Preparation<Count> Player::plan(const Attack& attack, const Edition& edition) const {
  return quick::prepare(attack, edition);
}

Choice<Count> Player::choose(Step step, const Setup<Count>& s, const Tally<Count>& t) const {
  return quick::choose(step, s, t);
}

Lift Player::lift(Step step, const Setup<Count>& s, const Tally<Count>& t, const Roll<Count>& roll) const {
  for (const Reroll reroll : rerolls_of(step)) {
    if (uses_left(reroll, s, t) == 0) continue;
    const Roll<Count> lifted = quick::lift(step, reroll, s, t, roll);
    if (lifted != Roll<Count>{}) return {reroll, lifted};
  }
  return {};
}

const Player& quick_player() {
  static const Player player;
  return player;
}

Resolution::Resolution(const Attack& attack, const Edition& edition, const Player& player)
    : attack_(attack), step_(Step::attack_roll) {
  complete(attack_);
  derive_setup(edition, player);
  hand_ = setup_.dice;
  if (size_of(hand_) == 0) advance(player);
}

void Resolution::derive_setup(Edition edition, const Player& player) {
  setup_ = Setup<Count>(attack_, edition, player.plan(attack_, edition));
}

// Runs from the end of one throw to the start of the next.
void Resolution::advance(const Player& player) {
  while (size_of(hand_) == 0 && !finished()) {
    if (throws_dice(step_)) {
      notice(step_, setup_, tally_, roll_);
      const Lift lift = player.lift(step_, setup_, tally_, roll_);
      reroll_ = lift.reroll;
      if (reroll_ != Reroll::none) {
        spend<Count>(reroll_, setup_, tally_, 1);
        hand_ = pick_up(roll_, lift.dice);
        continue;
      }
      settle(step_, setup_, tally_, faces_of(roll_));
      roll_ = {};
    } else {
      apply(step_, setup_, tally_, player.choose(step_, setup_, tally_));
    }
    player.finished(step_, tally_);
    step_ = next_step(step_, setup_);
    if (throws_dice(step_)) hand_ = dice_for(step_, setup_, tally_);
  }
}

bool Resolution::is_sound() const {
  try {
    checked(attack_);
  } catch (const Error&) {
    return false;
  }
  const auto within = [](int spent, int held) { return spent <= held; };
  const bool affordable =
      within(tally_.aims_spent, setup_.aims) && within(tally_.observation_spent, setup_.observation) &&
      within(tally_.dodges_spent, setup_.dodges) && within(tally_.shields_spent, setup_.shields) &&
      within(tally_.surge_tokens_spent, setup_.surge_tokens) &&
      within(tally_.defense_tokens_spent, setup_.defense.tokens) &&
      within(tally_.crits + tally_.hits + tally_.surges + tally_.blanks, size_of(setup_.dice));
  if (!affordable || reroll_ > Reroll::guardian_soresu) return false;
  if (finished()) return true;
  if (!throws_dice(step_) || size_of(hand_) == 0) return false;
  const Hand<Count> wanted = dice_for(step_, setup_, tally_);
  for (int c = 0; c < colours; ++c) {
    if (hand_[c] + roll_[c][0] + roll_[c][1] + roll_[c][2] + roll_[c][3] != wanted[c]) return false;
  }
  return true;
}

}  // namespace enfilade::legion

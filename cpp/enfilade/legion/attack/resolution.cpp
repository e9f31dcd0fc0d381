#include "enfilade/legion/attack/resolution.hpp"

#include <algorithm>
#include <utility>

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

Resolution::Resolution(const Attack& attack, const Edition& edition, const Player& player,
                       const Twists& twists)
    : attack_(attack), twists_(twists), step_(Step::attack_roll) {
  complete(attack_);
  derive_setup(edition, player);
  hand_ = setup_.dice;
  if (size_of(hand_) == 0) advance(player);
}

void Resolution::derive_setup(Edition edition, const Player& player) {
  setup_ = Setup<Count>(attack_, edition, player.plan(attack_, edition));
  if (twists_.weak_aims) --setup_.aim_size;
}

Hand<Count> Resolution::dice_due() const {
  Hand<Count> hand = dice_for(step_, setup_, tally_);
  if (step_ != Step::defense_roll || tally_.results() == 0) return hand;
  auto& [red, black, white] = hand;
  (setup_.defense.die == defense_die::red ? red : white) += twists_.added;
  white += twists_.added_white;
  const int upgraded = std::min(white, twists_.upgraded);
  const int risen = upgraded - std::min<int>(red + upgraded, twists_.downgraded);
  red = static_cast<Count>(red + risen);
  white = static_cast<Count>(white - risen);
  return hand;
}

Faces<Count> Resolution::faces() const {
  if (roll_ != Roll<Count>{}) return faces_of(roll_);
  return {tally_.crits, tally_.hits, 0, 0};
}

void Resolution::pick_up_all() {
  notice(step_, setup_, tally_, roll_);
  hand_ = hand_of(std::exchange(roll_, {}));
  if (step_ == Step::defense_roll) {
    tally_.soresu_used = tally_.luck_used = 1;
    return;
  }
  attack_.aim = attack_.advanced_targeting = attack_.observation = attack_.attacker_dodge = 0;
  derive_setup(setup_.edition, quick_player());
}

void Resolution::turn(int from, int to) {
  for (int colour = colours - 1; colour >= 0; --colour) {
    if (roll_[colour][from] == 0) continue;
    --roll_[colour][from];
    ++roll_[colour][to];
    return;
  }
}

void Resolution::cancel(int hits, int crits) {
  tally_.hits = static_cast<Count>(tally_.hits - hits);
  tally_.crits = static_cast<Count>(tally_.crits - crits);
  hand_ = dice_due();
}

void Resolution::step_in(const Attack& attack) {
  attack_ = attack;
  // The Pierce that an earlier guardian met is gone, and the tally is cleared for this one.
  const Count gained = std::min(tally_.pierce_gained, tally_.pierce_spent);
  tally_.pierce_gained -= gained;
  attack_.pierce -= std::min<Count>(attack_.pierce, tally_.pierce_spent - gained);
  tally_.pierce_spent = tally_.guardian_dodges_spent = tally_.guardian_tokens_spent = 0;
  derive_setup(setup_.edition, quick_player());
  steps::guard(tally_, limit::guarded(setup_, tally_));
  step_ = Step::guardian_roll;
  hand_ = dice_due();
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
    if (throws_dice(step_)) hand_ = dice_due();
  }
}

bool Resolution::is_sound(bool paused) const {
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
  if (std::max({twists_.added, twists_.added_white}) > max_x) return false;
  if (finished()) return size_of(hand_) == 0;
  if (!throws_dice(step_) || (size_of(hand_) == 0 && !paused)) return false;
  const Hand<Count> wanted = dice_due();
  for (int c = 0; c < colours; ++c) {
    if (hand_[c] + roll_[c][0] + roll_[c][1] + roll_[c][2] + roll_[c][3] != wanted[c]) return false;
  }
  return true;
}

}  // namespace enfilade::legion

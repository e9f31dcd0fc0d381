// Rolls one attack at best play in every lane, with the dice and the choices that a Resolution would meet.
#pragma once

#include "enfilade/legion/attack/lane_roller.hpp"
#include "enfilade/legion/attack/options.hpp"
#include "enfilade/legion/attack/recall.hpp"

namespace enfilade::legion {

template <class V>
class BestLaneRoller {
 public:
  static void roll(const Chunk& chunk) {
    BasicAttack<V> attack;
    read_attacks(chunk, 0, attack);
    const auto& [makashi, whites] = chunk.recall->preparation();
    const Setup<V> s(attack, chunk.edition, {makashi, {whites[0], whites[1], whites[2]}});
    std::array<Step, step_count> next{};
    for (int step = 0; step < step_count; ++step) next[step] = next_step(static_cast<Step>(step), s);

    for (int row = 0; row < chunk.rows; row += static_cast<int>(sizeof(V))) {
      const SeededDice<V> dice(chunk.seed, chunk.first_index + row);
      Situation<V> now;
      roll_step<false>(Step::attack_roll, s, now, dice, *chunk.recall);
      for (Step step = Step::convert; step != Step::done; step = next[static_cast<int>(step)]) {
        if (throws_dice(step)) {
          roll_step<true>(step, s, now, dice, *chunk.recall);
        } else {
          apply(step, s, now.tally,
                any(offers_choice(step, s)) ? chunk.recall->choose(step, now) : Choice<V>{});
        }
      }
      write_results(chunk, row, s, now.tally, dice);
    }
  }

 private:
  template <bool defense>
  static void roll_step(Step step, const Setup<V>& s, Situation<V>& now, const SeededDice<V>& dice,
                        Recall& recall) {
    auto& [t, roll] = now;
    const std::array rerolls = rerolls_of(step);
    dice.template throw_hand<defense, defense>(throw_number(step, Reroll::none, 0), dice_for(step, s, t),
                                               roll);
    // A lane that has kept its roll is asked the same question again, and keeps it again.
    for (int round = 0;; ++round) {
      notice(step, s, t, roll);
      if (!any(uses_left(rerolls[0], s, t) || uses_left(rerolls[1], s, t))) break;
      Roll<V> lifted;
      const V chosen = recall.lift(step, now, lifted);
      if (!any(chosen)) break;
      const Hand<V> hand = pick_up(roll, lifted);
      for (const Reroll reroll : rerolls) {
        const V used = chosen && chosen == static_cast<int>(reroll);
        if (!any(used)) continue;
        // Lanes may have spent their tokens in different orders, and each use has its own dice.
        const V earlier = uses_left(reroll, s, {}) - uses_left(reroll, s, t);
        spend(reroll, s, t, used);
        for (int use = 0; use <= round; ++use) {
          const V due = used && earlier == use;
          if (!any(due)) continue;
          const Hand<V> thrown{static_cast<V>(when(due, hand[0])), static_cast<V>(when(due, hand[1])),
                               static_cast<V>(when(due, hand[2]))};
          dice.template throw_hand<defense>(throw_number(step, reroll, use), thrown, roll);
        }
      }
    }
    settle(step, s, t, faces_of(roll));
    roll = {};
  }
};

}  // namespace enfilade::legion

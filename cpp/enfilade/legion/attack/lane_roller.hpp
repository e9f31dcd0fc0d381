// Rolls attacks at quick play, one in each lane. Each lane_roller_*.cpp builds this for one instruction set.
#pragma once

#include <cstring>
#include <memory>

#include "enfilade/legion/attack/chunk.hpp"
#include "enfilade/legion/attack/quick.hpp"
#include "enfilade/legion/attack/seeded_dice.hpp"

namespace enfilade::legion {

template <Step step, Reroll reroll, class V>
void use_rerolls(const Setup<V>& s, Tally<V>& t, const SeededDice<V>& dice, Roll<V>& roll) {
  // A lane that keeps its roll once has no duds, and goes on keeping it; so all lanes count uses alike.
  for (int use = 0; any(uses_left(reroll, s, t)); ++use) {
    notice(step, s, t, roll);
    const Hand<V> hand = pick_up(roll, quick::lift(step, reroll, s, t, roll));
    const V used = size_of(hand) > 0;
    if (!any(used)) break;
    spend(reroll, s, t, used);
    dice.template throw_hand<step != Step::attack_roll>(throw_number(step, reroll, use), hand, roll);
  }
}

template <Step step, class V>
void roll_step(const Setup<V>& s, Tally<V>& t, const SeededDice<V>& dice) {
  constexpr bool defense = step != Step::attack_roll;
  Roll<V> roll{};
  dice.template throw_hand<defense, defense>(throw_number(step, Reroll::none, 0), dice_for(step, s, t), roll);
  use_rerolls<step, rerolls_of(step)[0]>(s, t, dice, roll);
  use_rerolls<step, rerolls_of(step)[1]>(s, t, dice, roll);
  settle(step, s, t, faces_of(roll));
}

template <class V>
Faces<V> roll_damage(const Setup<V>& s, const Tally<V>& t, const SeededDice<V>& dice) {
  Roll<V> roll{};
  dice.template throw_hand<true>(damage_throw, defense_hand<V>(defense_die::red, throws_for_damage(s, t)),
                                 roll);
  return faces_of(roll);
}

template <class V>
void read_attacks(const Chunk& chunk, int row, BasicAttack<V>& attack) {
  const Chunk::Input* input = chunk.inputs;
  BasicAttack<V>::fields(attack, [&](const char*, V& field) {
    std::memcpy(&field, input->counts + (row & input->row_mask), sizeof field);
    ++input;
  });
  complete(attack);
}

template <class V>
void write_results(const Chunk& chunk, int row, const Setup<V>& s, const Tally<V>& t,
                   const SeededDice<V>& dice) {
  const auto results = results_of(s, t, roll_damage(s, t, dice));
  for (int i = 0; i < result::count; ++i) std::memcpy(chunk.results[i] + row, &results[i], sizeof(V));
}

template <class V>
class LaneRoller {
 public:
  static bool roll(const Chunk& chunk) {
    LaneRoller roller;
    for (int row = 0; row < chunk.rows; row += static_cast<int>(sizeof(V))) {
      if ((row == 0 || chunk.varies) && !roller.set_up(chunk, row)) return false;
      roller.roll_attacks(chunk, row);
    }
    return true;
  }

 private:
  bool set_up(const Chunk& chunk, int row) {
    read_attacks(chunk, row, attack_);
    V clashes = 0;
    check_clashes(attack_, [&](const V& broken, const char*, const char*) { clashes = clashes || broken; });
    if (any(clashes)) return false;

    // In place, which saves a copy.
    std::construct_at(&setup_, attack_, chunk.edition, quick::prepare(attack_, chunk.edition));
    steps_ = 0;
    for (int step = 0; step < step_count; ++step)
      steps_ |= any(matters(static_cast<Step>(step), setup_)) << step;
    return true;
  }

  void roll_attacks(const Chunk& chunk, int row) const {
    const SeededDice<V> dice(chunk.seed, chunk.first_index + row);
    Tally<V> t;
    play_from<Step::attack_roll>(t, dice);
    write_results(chunk, row, setup_, t, dice);
  }

  // Unrolled at compile time, which folds away each step's switches and keeps the tally in registers.
  template <Step step>
  void play_from(Tally<V>& t, const SeededDice<V>& dice) const {
    if (steps_ >> static_cast<int>(step) & 1) {
      if constexpr (throws_dice(step)) {
        roll_step<step>(setup_, t, dice);
      } else {
        apply(step, setup_, t, quick::choose(step, setup_, t));
      }
    }
    if constexpr (after(step) != Step::done) play_from<after(step)>(t, dice);
  }

  BasicAttack<V> attack_;  // kept, since clearing a new one for every row takes time
  Setup<V> setup_;
  unsigned steps_ = 0;  // a bit for each step that matters in some lane
};

}  // namespace enfilade::legion

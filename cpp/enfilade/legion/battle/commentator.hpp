// The events of one pool's dice: each die, and what each step of the attack then makes of them.
#pragma once

#include "enfilade/legion/attack/resolution.hpp"
#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle {

// Whether abilities have yet to answer the hits of the current pool.
inline bool awaits_abilities(const Position& at) {
  const Salvo& salvo = at.state.attack;
  return !salvo.hits_were_known &&
         at.battle.abilities.anyone_answers(Moment::hits_known, salvo.pools[salvo.current].target);
}

// Plays quick, and reports how each step changes the tally of the pool that is being resolved.
class Commentator : public Player {
 public:
  explicit Commentator(const Referee& referee)
      : referee_(referee),
        dice_(referee.state.dice),
        attacker_(referee.state.attack.unit),
        defender_(referee.state.attack.pools[referee.state.attack.current].target),
        guardian_(referee.state.attack.guardian == absent ? defender_ : referee.state.attack.guardian),
        before_(dice_.tally()) {}

  void report_cover() const;
  // Call this before the Resolution is given the die.
  void report_throw(const Action& roll) const;
  void finished(Step step, const Tally<Count>& now) const override;

 private:
  void report_wounds_back(Step step, int wounds) const;
  void report_changes(Step step, const Tally<Count>& now) const;

  const Referee& referee_;
  const Resolution& dice_;
  int attacker_;
  int defender_;
  int guardian_;
  mutable Tally<Count> before_;  // as the last step left it
};

}  // namespace enfilade::legion::battle

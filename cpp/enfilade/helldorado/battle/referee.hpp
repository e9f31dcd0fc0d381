// Carries out legal actions, and everything that follows from them until somebody must choose again.
#pragma once

#include "enfilade/helldorado/battle/legality.hpp"

namespace enfilade::helldorado {

class Referee {
 public:
  Referee(const Battle& battle, State& state, play::Log log) : battle_(battle), state_(state), log_(log) {}

  void apply(const play::Action& action);
  // Takes every step that leaves nobody a choice.
  void proceed();

 private:
  [[nodiscard]] const Switches& rules() const { return battle_.rules(); }
  void tell(Event kind, int unit = 0, int target = 0, int option = 0, int x = 0, int y = 0) const {
    log_(make(kind, unit, target, option, x, y));
  }

  // The sequence of the game, in sequence.cpp.
  bool step();
  void assign(int dark);
  void claim_dominance();
  void take_first_dominance(int side);
  void begin_deployment();
  void deploy(Set units);
  void upkeep();
  void refresh(int side);
  void start(int side);
  void give_go(int side);
  void give_order(int number, int target);
  void activate(int unit);
  void end_activation();
  void end_turn();
  void end_game();
  void owe(int side, int count, bool permanent = false);
  void pay(int dark);
  void bury(int unit, int dark);

  // What an active unit does, in actions.cpp.
  void act(const play::Action& action);
  void close_in(const play::Action& action);
  void disengage(int unit, Point to);
  void get_away(int unit, Point to);
  void summon(int lemure, Point at);
  void cast(int caster, int target);
  void begin_fight(Fight::Kind kind, int attacker, int defender);
  [[nodiscard]] Fighter fighter(int role) const;
  [[nodiscard]] std::array<Attack, 2> attacks() const;
  void begin_dice();
  void roll(int face);
  void resolve();
  Set hurt(Event kind, int source, int target, int damage);

  const Battle& battle_;
  State& state_;
  play::Log log_;
};

// Of a game that is over; nobody if it is a draw.
play::Actor winner(const Battle& battle, const State& state);

}  // namespace enfilade::helldorado

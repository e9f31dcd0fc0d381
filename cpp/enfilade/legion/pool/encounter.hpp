// One attacker and one defender, and every attack that their choices can lead to.
#pragma once

#include "enfilade/legion/pool/scene.hpp"

namespace enfilade::legion::named {

// Where one way of choosing ends.
struct Course {
  Attack attack;         // not yet checked
  bool possible = true;  // it is not if the attacker has no weapon to use
  Pool pool;
  Outlook outlook;  // when the weapons were chosen
  std::vector<Remark> remarks;
  bool tenacious = false;
  bool ducks = false;
};

class Encounter {
 public:
  Encounter(Shooter& shooter, const Party& defender, const Party& guardian, const GivenKeys& given);

  // Plays up to the throw of the dice, in the way that `choices` says.
  Course play(Choices& choices);

 private:
  [[nodiscard]] bool has_abilities() const {
    return !shooter_.party.listeners.empty() || !defender_.listeners.empty() || !guardian_.listeners.empty();
  }
  void play_abilities(Scene& scene, Choices& choices, Course& course);
  void form(BySide<Combatant>& units, Course& course) const;
  void size_up(const Combatant& unit, Attack& attack) const;
  void override_keys(Attack& attack) const;
  [[nodiscard]] bool gains_by_ducking(const Attack& attack) const;

  Shooter& shooter_;
  const Situation& situation_;
  const Party& defender_;
  const Party& guardian_;
  const GivenKeys& given_;
  int visible_;
};

// Refuses a guardian that neither has Guardian nor could be given it.
void require_guardian(const Party& guardian, const GivenKeys& given);

}  // namespace enfilade::legion::named

// Exact odds for one attack.
#pragma once

#include <array>
#include <vector>

#include "enfilade/legion/attack/solution.hpp"

namespace enfilade::legion {

class Odds {
 public:
  // The attack must be checked.
  Odds(const Attack& attack, const Edition& edition, const Goal& goal, batch::Watch& watch);

  // The chance of each value of one of `result`'s numbers, from 0 to the highest possible.
  [[nodiscard]] std::vector<double> pmf(int which) const;
  [[nodiscard]] double mean(int which) const;
  // The chance that the defender gains the setup's ion, poison and immobilize tokens.
  [[nodiscard]] double token_chance() const;
  // The mean number of dice that each Step takes out of play.
  [[nodiscard]] const std::array<double, step_count>& removed() const { return removed_; }
  [[nodiscard]] const Setup<Count>& setup() const { return setup_; }
  // Calls visit(results, chance) for each way that the attack can end.
  template <class Visit>
  void for_each_result(const Visit& visit) const;

 private:
  struct End {
    Tally<Count> tally;
    double chance;
  };

  Setup<Count> setup_;
  std::vector<End> ends_;
  std::array<double, step_count> removed_;
};

// Calls visit(faces, chance) for each way that the vehicle damage die can fall, or once if it is not thrown.
template <class Visit>
void for_each_damage_roll(const Setup<Count>& s, const Tally<Count>& t, const Visit& visit) {
  if (throws_for_damage(s, t) == 0) return visit(Faces<Count>{}, 1.0);
  for (const Face face : {Face::block, Face::surge, Face::blank}) {
    Faces<Count> faces{};
    faces[place_of(face)] = 1;
    visit(faces, damage::die.sides_with(face) / static_cast<double>(damage::die.sides()));
  }
}

template <class Visit>
void Odds::for_each_result(const Visit& visit) const {
  for (const End& end : ends_) {
    for_each_damage_roll(setup_, end.tally, [&](const Faces<Count>& faces, double chance) {
      visit(results_of(setup_, end.tally, faces), end.chance * chance);
    });
  }
}

}  // namespace enfilade::legion

// The exact odds of a habit that never lifts a good die, and does not care which good face it shows.
//
// Such play goes the same way on dice whose good faces are one, and those have far fewer rolls. Which good
// face each die shows is then thrown at the end.
#pragma once

#include "enfilade/dice/reroll_policy.hpp"

namespace enfilade::dice {

class HabitOdds {
 public:
  // The good faces are the first `good_faces`: at least two, and not all.
  HabitOdds(int faces, const Groups& groups, int good_faces, const Tokens& tokens, const Method& method);

  // The most memory that it will take.
  [[nodiscard]] double bytes() const;

  // As RerollPolicy's follow() and then for_each_end(). The habit sees every good die on the first face.
  void for_each_end(const RerollPolicy::Habit& habit, const RerollPolicy::EndChances& visit,
                    batch::Watch& watch);

 private:
  [[nodiscard]] std::size_t plain_ends() const;
  void throw_good_dice(int kind, int thrown, const double* plain, double* chances);

  int faces_;
  int good_faces_;
  int dice_;
  Groups good_;  // each kind's chances, given that it shows a good face
  // With four faces and two good ones, the third is counted too, and this is the number of its counts.
  int middles_;
  Spreads good_spreads_;
  RerollPolicy plain_;
  std::vector<double> by_counts_;  // [good dice][middle dice][spread of the good dice]
};

}  // namespace enfilade::dice

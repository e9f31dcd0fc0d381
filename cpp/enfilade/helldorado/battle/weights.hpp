// The numbers behind Hell Dorado's heuristic/2 and search. tools/tune.py sets them by self-play.
// Scores are in points, as a company is priced.
#pragma once

#include "enfilade/play/weights.hpp"

namespace enfilade::helldorado {

// clang-format off
#define ENFILADE_HELLDORADO_WEIGHTS(ROW) \
  ROW(killing, 0.350F)         /* the share of a fighter's worth that only its death gives */ \
  ROW(command, 0.071F)         /* what each CMD adds to its worth */ \
  ROW(lemure, 3.736F)          /* the worth of a lemure */ \
  ROW(prudence, 0.948F)        /* how much a loss counts against a gain */ \
  ROW(engaging, 0.241F)        /* for making an attack at all */ \
  ROW(pinning, 0.424F)         /* for each point of shooting that a contact silences */ \
  ROW(ganging, 0.603F)         /* for each ally that could still join the fight */ \
  ROW(outnumbered, 1.287F)     /* against each enemy that could */ \
  ROW(token, 0.680F)           /* the price of a temporary CMD, with the whole turn to come */ \
  ROW(curse, 3.324F)           /* for each hit that a curse rerolls */ \
  ROW(summoning, 7.768F)       /* for summoning near the enemy */ \
  ROW(caution, 0.064F)         /* against the attacks that a place is open to */ \
  ROW(shyness, 0.345F)         /* the same, for one who does better at a distance */ \
  ROW(opening, 0.043F)         /* for the best attack that it offers next turn */ \
  ROW(pull, 1.314F)            /* for each inch toward the prey */ \
  ROW(cohesion, 7.136F)        /* for keeping near the middle of the company */ \
  ROW(escort, 1.379F)          /* the same, for one who does better at a distance */ \
  ROW(urgency, 0.397F)         /* for activating a fighter before it is killed */ \
  ROW(patience, 2.424F)        /* the attack that is worth more than a pass */ \
  ROW(ranks, 2.000F)           /* against deploying a rank from its own, in inches from the middle */

#define ENFILADE_HELLDORADO_EVALUATION(ROW) \
  ROW(score, 1.204F)           /* each of these is the first side's lead: in points killed, */ \
  ROW(wounds, 0.227F)          /* in wounds dealt to those who stand, */ \
  ROW(late_wounds, 1.069F)     /* the same, weighted by the share of the game that is left, */ \
  ROW(power, -1.394F)          /* in strength against what the enemy has left, */ \
  ROW(melees, 2.787F)          /* in the fights that are joined, */ \
  ROW(threats, 0.839F)         /* in the attacks within reach, */ \
  ROW(tokens, 0.082F)          /* in CMD, */ \
  ROW(certainty, 0.630F)       /* and in points and wounds together, against what can still change */
// clang-format on

struct Weights {
  ENFILADE_HELLDORADO_WEIGHTS(ENFILADE_WEIGHT_MEMBER)
};
struct Features {
  ENFILADE_HELLDORADO_EVALUATION(ENFILADE_FEATURE_MEMBER)
};

inline constexpr std::array tuned_weights{ENFILADE_HELLDORADO_WEIGHTS(ENFILADE_WEIGHT_ENTRY)};
inline constexpr std::array fitted_evaluation{ENFILADE_HELLDORADO_EVALUATION(ENFILADE_WEIGHT_ENTRY)};

}  // namespace enfilade::helldorado

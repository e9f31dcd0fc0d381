// The numbers behind Legion's heuristic/2 and search. tools/tune.py sets them by self-play.
// Scores are in points, as an army is priced.
#pragma once

#include "enfilade/play/weights.hpp"

namespace enfilade::legion::battle {

// clang-format off
#define ENFILADE_LEGION_WEIGHTS(ROW) \
  ROW(holding, 41.557F)        /* for contesting a token that needs the unit, for each victory point */ \
  ROW(early, 0.150F)           /* the share of that in a round that does not score */ \
  ROW(finale, 0.367F)          /* how much more it is in the last round */ \
  ROW(pull, 1.650F)            /* for each inch toward the token */ \
  ROW(hurry, 1.184F)           /* how much more, once there is no round to spare */ \
  ROW(stride, 0.641F)          /* how far the gain of a second move is trusted */ \
  ROW(walled, 4.000F)          /* the inches that a wall in its way is taken to cost a unit that arrives */ \
  ROW(detour, 0.079F)          /* the share of a token's worth that an inch of the way costs */ \
  ROW(presence, 1.157F)        /* how this round's score counts in choosing a token, against a later one's */ \
  ROW(surplus, 0.489F)         /* how fast a token needs a unit less, with each spare ally on the way */ \
  ROW(surplus_now, 1.348F)     /* and with each that is there */ \
  ROW(outmatched, 0.757F)      /* and with each enemy too many */ \
  ROW(guarding, 0.629F)        /* the worth of keeping the enemy off a point that scores unheld */ \
  ROW(errand, 1.092F)          /* that of a place that scores only for this unit */ \
  ROW(deed, 39.867F)           /* for claiming or working a token, for each victory point */ \
  ROW(quarry, 42.556F)         /* for each victory point that an enemy's defeat would win or deny */ \
  ROW(bearer, 0.259F)          /* how much more care a carrier or a marked unit takes */ \
  ROW(aloofness, 0.397F)       /* how much less a sniper, a speeder or a general cares for tokens */ \
  ROW(needless, 0.090F)        /* the worth of a token below which a unit would rather hunt */ \
  ROW(hunting, 0.685F)         /* for each inch toward its best range, if no token needs it */ \
  ROW(closing, 0.068F)         /* the same for a fighter, whatever else it has to do */ \
  ROW(runway, 0.239F)          /* against a speeder's having no room ahead, as a share of the unit */ \
  ROW(heading, 0.279F)         /* and against its facing away from the fight */ \
  ROW(caution, 0.083F)         /* against the attacks that a place is open to */ \
  ROW(leader, 1.989F)          /* how much more, for a commander or an operative */ \
  ROW(hero, 1.042F)            /* or for one that lives by melee */ \
  ROW(spent, 0.207F)           /* how much an enemy counts once it has activated */ \
  ROW(wary, 0.600F)            /* the same, to a leader */ \
  ROW(mortal, 0.700F)          /* how much more a leader fears attacks that could defeat it */ \
  ROW(unseen, 0.036F)          /* the threat, as a share of the unit, from enemies not yet on the table */ \
  ROW(light_cover, 0.173F)     /* an attack is divided by 1 and this */ \
  ROW(heavy_cover, 0.415F)     \
  ROW(hidden, 2.738F)          \
  ROW(dodged, 0.443F)          \
  ROW(opening, 0.137F)         /* for the best attack that a place offers next round */ \
  ROW(optimism, 1.048F)        /* how far an attack after a move is trusted */ \
  ROW(melee, 1.129F)           /* a melee attack against a shot: it meets no cover */ \
  ROW(finishing, 0.874F)       /* for attacking the weakened */ \
  ROW(overkill, 4.076F)        /* the most that an attack is worth, against the points that its target has left */ \
  ROW(defeating, 3.940F)       /* and on top of that */ \
  ROW(contesting, 0.148F)      /* and those who contest a token */ \
  ROW(unactivated, 0.219F)     /* and those who have yet to act */ \
  ROW(suppressing, 3.549F)     /* for a suppression token */ \
  ROW(unveiling, 0.164F)       /* for the allies' shots that a withdrawal allows */ \
  ROW(aim, 0.486F)             /* the share that an aim adds to an attack */ \
  ROW(dodge, 0.134F)           /* and that a dodge takes from a threat */ \
  ROW(standby, 0.122F)         /* for the attack that a standby may get */ \
  ROW(hint, 1.810F)            /* for each point of an ability's hint */ \
  ROW(recovering, 0.467F)      /* for each suppression token, or point of a hint, that recovering wins back */ \
  ROW(flight, 0.346F)          /* for activating a unit before it is shot */ \
  ROW(doomed, 0.631F)          /* and before it loses the dice that it would throw */ \
  ROW(lingering, 8.790F)       /* against activating one that could take a point of interest later */ \
  ROW(reserve, 0.017F)         /* against activating a dear one early */ \
  ROW(patience, 4.536F)        /* the activation that is worth more than a pass */ \
  ROW(drawing, 1.166F)         /* for drawing a token, and so keeping the faceup orders */ \
  ROW(orders, 0.868F)          /* for each order on a command card, against a point of a hint */ \
  ROW(priority, 0.525F)        /* and for each pip fewer */ \
  ROW(rarity, 30.268F)         /* for ordering a unit whose rank is rare in the pool */

#define ENFILADE_LEGION_EVALUATION(ROW) \
  ROW(score, 1.000F)           /* each of these is the first side's lead: in victory points, */ \
  ROW(due, 1.000F)             /* in those that this round would score as things stand, */ \
  ROW(held, 0.500F)            /* in those that the later rounds would, */ \
  ROW(control, 0.500F)         /* in those that its units can reach, */ \
  ROW(assets, 0.000F)          /* in assets carried and relays aligned, for the rounds to come, */ \
  ROW(army, 0.500F)            /* in points that are left, less wounds, */ \
  ROW(lasting_army, 0.500F)    /* the same, weighted by the share of the game that is left, */ \
  ROW(units, 0.000F)           /* in units, */ \
  ROW(suppression, 0.000F)     /* in suppression, */ \
  ROW(threats, 0.000F)         /* in attacks within reach this round, */ \
  ROW(later_threats, 0.000F)   /* and next, */ \
  ROW(certainty, 0.000F)       /* and in all of these together, against what can still change */
// clang-format on

struct Weights {
  ENFILADE_LEGION_WEIGHTS(ENFILADE_WEIGHT_MEMBER)
};
struct Features {
  ENFILADE_LEGION_EVALUATION(ENFILADE_FEATURE_MEMBER)
};

inline constexpr std::array tuned_weights{ENFILADE_LEGION_WEIGHTS(ENFILADE_WEIGHT_ENTRY)};
inline constexpr std::array fitted_evaluation{ENFILADE_LEGION_EVALUATION(ENFILADE_WEIGHT_ENTRY)};

}  // namespace enfilade::legion::battle

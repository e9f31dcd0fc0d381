// The numbers behind Legion's heuristic/2 and search. tools/tune.py sets them by self-play.
// Scores are in points, as an army is priced.
#pragma once

#include "enfilade/play/weights.hpp"

namespace enfilade::legion::battle {

// clang-format off
#define ENFILADE_LEGION_WEIGHTS(ROW) \
  ROW(holding, 62.520F)        /* for contesting a token that needs the unit, for each victory point */ \
  ROW(early, 0.126F)           /* the share of that in a round that does not score */ \
  ROW(finale, 0.453F)          /* how much more it is in the last round */ \
  ROW(pull, 1.769F)            /* for each inch toward the token */ \
  ROW(hurry, 1.166F)           /* how much more, once there is no round to spare */ \
  ROW(stride, 0.604F)          /* how far the gain of a second move is trusted */ \
  ROW(walled, 3.099F)          /* the inches that a wall in its way is taken to cost a unit that arrives */ \
  ROW(detour, 0.078F)          /* the share of a token's worth that an inch of the way costs */ \
  ROW(presence, 1.163F)        /* how this round's score counts in choosing a token, against a later one's */ \
  ROW(surplus, 0.373F)         /* how fast a token needs a unit less, with each spare ally on the way */ \
  ROW(surplus_now, 1.974F)     /* and with each that is there */ \
  ROW(outmatched, 0.680F)      /* and with each enemy too many */ \
  ROW(guarding, 0.549F)        /* the worth of keeping the enemy off a point that scores unheld */ \
  ROW(errand, 1.487F)          /* that of a place that scores only for this unit */ \
  ROW(deed, 55.075F)           /* for claiming or working a token, for each victory point */ \
  ROW(quarry, 42.717F)         /* for each victory point that an enemy's defeat would win or deny */ \
  ROW(bearer, 0.302F)          /* how much more care a carrier or a marked unit takes */ \
  ROW(aloofness, 0.497F)       /* how much less a sniper, a speeder or a general cares for tokens */ \
  ROW(needless, 0.071F)        /* the worth of a token below which a unit would rather hunt */ \
  ROW(hunting, 0.613F)         /* for each inch toward its best range, if no token needs it */ \
  ROW(closing, 0.070F)         /* the same for a fighter, whatever else it has to do */ \
  ROW(runway, 0.522F)          /* against a speeder's having no room ahead, as a share of the unit */ \
  ROW(heading, 0.293F)         /* and against its facing away from the fight */ \
  ROW(caution, 0.060F)         /* against the attacks that a place is open to */ \
  ROW(leader, 2.500F)          /* how much more, for a commander or an operative */ \
  ROW(hero, 1.200F)            /* or for one that lives by melee */ \
  ROW(spent, 0.171F)           /* how much an enemy counts once it has activated */ \
  ROW(wary, 0.500F)            /* the same, to a leader */ \
  ROW(mortal, 0.700F)          /* how much more a leader fears attacks that could defeat it */ \
  ROW(unseen, 0.100F)          /* the threat, as a share of the unit, from enemies not yet on the table */ \
  ROW(light_cover, 0.200F)     /* an attack is divided by 1 and this */ \
  ROW(heavy_cover, 0.422F)     \
  ROW(hidden, 2.451F)          \
  ROW(dodged, 0.601F)          \
  ROW(opening, 0.106F)         /* for the best attack that a place offers next round */ \
  ROW(optimism, 0.940F)        /* how far an attack after a move is trusted */ \
  ROW(melee, 1.135F)           /* a melee attack against a shot: it meets no cover */ \
  ROW(finishing, 1.347F)       /* for attacking the weakened */ \
  ROW(overkill, 4.948F)        /* the most that an attack is worth, against the points that its target has left */ \
  ROW(defeating, 4.030F)       /* and on top of that */ \
  ROW(contesting, 0.144F)      /* and those who contest a token */ \
  ROW(unactivated, 0.246F)     /* and those who have yet to act */ \
  ROW(suppressing, 4.862F)     /* for a suppression token */ \
  ROW(unveiling, 0.454F)       /* for the allies' shots that a withdrawal allows */ \
  ROW(aim, 0.417F)             /* the share that an aim adds to an attack */ \
  ROW(dodge, 0.126F)           /* and that a dodge takes from a threat */ \
  ROW(standby, 0.099F)         /* for the attack that a standby may get */ \
  ROW(hint, 1.925F)            /* for each point of an ability's hint */ \
  ROW(recovering, 0.553F)      /* for each suppression token, or point of a hint, that recovering wins back */ \
  ROW(flight, 0.435F)          /* for activating a unit before it is shot */ \
  ROW(doomed, 0.587F)          /* and before it loses the dice that it would throw */ \
  ROW(lingering, 9.396F)       /* against activating one that could take a point of interest later */ \
  ROW(reserve, 0.019F)         /* against activating a dear one early */ \
  ROW(patience, 3.450F)        /* the activation that is worth more than a pass */ \
  ROW(drawing, 1.552F)         /* for drawing a token, and so keeping the faceup orders */ \
  ROW(orders, 0.981F)          /* for each order on a command card, against a point of a hint */ \
  ROW(priority, 0.432F)        /* and for each pip fewer */ \
  ROW(rarity, 35.896F)         /* for ordering a unit whose rank is rare in the pool */

#define ENFILADE_LEGION_EVALUATION(ROW) \
  ROW(score, 1.341F)           /* each of these is the first side's lead: in victory points, */ \
  ROW(due, 0.826F)             /* in those that this round would score as things stand, */ \
  ROW(held, -0.486F)           /* in those that the later rounds would, */ \
  ROW(control, 0.262F)         /* in those that its units can reach, */ \
  ROW(assets, 0.220F)          /* in assets carried and relays aligned, for the rounds to come, */ \
  ROW(army, 0.639F)            /* in points that are left, less wounds, */ \
  ROW(lasting_army, 1.765F)    /* the same, weighted by the share of the game that is left, */ \
  ROW(units, 1.655F)           /* in units, */ \
  ROW(suppression, -0.268F)    /* in suppression, */ \
  ROW(threats, 0.596F)         /* in attacks within reach this round, */ \
  ROW(later_threats, 0.326F)   /* and next, */ \
  ROW(certainty, 0.416F)       /* and in all of these together, against what can still change */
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

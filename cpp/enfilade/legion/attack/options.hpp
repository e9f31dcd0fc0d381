// The choices that each step offers, in the order that settles ties.
#pragma once

#include "enfilade/legion/attack/steps.hpp"

namespace enfilade::legion {

constexpr bool defender_chooses(Step step) {
  return step == Step::dodge || step == Step::shields || step == Step::guard || step == Step::defense_roll ||
         step == Step::block;
}

// False if the step's only option is to do nothing.
template <class V>
constexpr V offers_choice(Step step, const Setup<V>& s) {
  if (step == Step::convert) return s.critical || s.surge_tokens;
  return step != Step::modify && step != Step::armor && step != Step::backup && step != Step::pierce &&
         step != Step::compare;
}

// Calls visit(Choice) at least once.
template <class Visit>
void for_each_option(Step step, const Setup<Count>& s, const Tally<Count>& t, const Visit& visit) {
  const auto offer = [&](int first, int second) {
    visit(Choice<Count>{static_cast<Count>(first), static_cast<Count>(second)});
  };
  const auto offer_up_to = [&](int most) {
    for (int count = 0; count <= most; ++count) offer(count, 0);
  };
  switch (step) {
    case Step::convert:
      for (int tokens = 0; tokens <= least(s.surge_tokens, t.surges); ++tokens) {
        for (int critical = least(s.critical, t.surges - tokens); critical >= 0; --critical)
          offer(critical, tokens);
      }
      return;
    case Step::improve:
      for (int price = 0; price <= limit::improvements(s, t); ++price) {
        for (int blanks = least(price, t.blanks); blanks >= 0 && price - blanks <= t.hits + blanks;
             --blanks) {
          offer(blanks, price - blanks);
        }
      }
      return;
    case Step::dodge: {
      const int crits = when(s.outmaneuver, t.crits);
      // One dodge beyond the results that it could cancel may still trigger a keyword.
      for (int spent = 0; spent <= least(limit::dodges(s), most(t.hits + crits, 1)); ++spent) {
        for (int on_crits = least(spent, crits); on_crits >= least(beyond(spent, t.hits), crits);
             --on_crits) {
          offer(spent, on_crits);
        }
      }
      return;
    }
    case Step::pierce_guardian:
      for (int pierced = limit::guardian_pierce(s, t); pierced >= 0; --pierced) offer(pierced, 0);
      return;
    case Step::snipe:
      return offer_up_to(when(t.crits, 1));
    case Step::lethal:
      return offer_up_to(limit::lethal(s, t));
    case Step::shields:
      return offer_up_to(limit::shields(s, t));
    case Step::guard:
      return offer_up_to(limit::guarded(s, t));
    case Step::block:
      return offer_up_to(limit::defense_tokens(s, t));
    default:
      return offer(0, 0);
  }
}

// Calls visit(Preparation) for each preparation, in the order that settles ties. Several may form the same
// pool.
template <class Visit>
void for_each_preparation(const Attack& a, const Visit& visit) {
  Preparation<Count> preparation;
  for (int makashi = 0; makashi <= when(a.melee && a.pierce, a.makashi_mastery); ++makashi) {
    preparation.makashi = makashi;
    for (int first = a.anti_materiel; first >= 0; --first) {
      for (int second = a.anti_personnel; second >= 0; --second) {
        for (int third = a.assault; third >= 0; --third) {
          preparation.whites = {static_cast<Count>(first), static_cast<Count>(second),
                                static_cast<Count>(third)};
          visit(preparation);
        }
      }
    }
  }
}

}  // namespace enfilade::legion

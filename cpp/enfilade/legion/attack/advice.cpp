#include "enfilade/legion/attack/advice.hpp"

#include <numeric>

#include "enfilade/dice/ranking.hpp"
#include "enfilade/error.hpp"

namespace enfilade::legion {

Advice advise(const Attack& attack, const Edition& edition, const Roll<Count>& roll, int at_least,
              batch::Watch& watch) {
  int count = 0;
  for (const Faces<Count>& faces : roll) count = std::accumulate(faces.begin(), faces.end(), count);
  require_between("faces", count, 0, max_dice);
  const Hand<Count> pool = hand_of(roll);
  const auto solution = solve(attack, edition, {Play::best, at_least}, watch, &pool);

  Advice advice;
  advice.options = dice::ranked(solution->options(roll, watch));
  const Setup<Count>& s = solution->setup();
  Tally<Count> t;
  settle(Step::attack_roll, s, t, faces_of(roll));
  const auto play = [&](Step step) {
    const Choice<Count> choice = matters(step, s) != 0 ? solution->choose(step, s, t) : Choice<Count>{};
    apply(step, s, t, choice);
    return choice;
  };
  advice.convert = play(Step::convert);
  advice.improve = play(Step::improve);
  advice.snipe = play(Step::snipe).first != 0;
  return advice;
}

}  // namespace enfilade::legion

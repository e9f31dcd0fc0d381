#include "enfilade/legion/attack/advice.hpp"

#include <algorithm>
#include <numeric>

#include "enfilade/error.hpp"

namespace enfilade::legion {
namespace {

// Near-ties make beats() no strict order, so the options are sorted exactly, and then each run of ties goes
// back to the order in which the solver prefers them.
std::vector<Solution::Option> ranked(const std::vector<Solution::Option>& options) {
  std::vector<std::size_t> order(options.size());
  std::iota(order.begin(), order.end(), 0);
  const auto sort_by = [&](auto first, auto last, double dice::Value::* half) {
    std::sort(first, last,
              [&](std::size_t a, std::size_t b) { return options[a].value.*half > options[b].value.*half; });
  };
  const auto for_each_tie = [&](auto first, auto last, const auto& part, const auto& visit) {
    while (first != last) {
      const auto end = std::find_if(first, last, [&](std::size_t i) { return beats(part(*first), part(i)); });
      visit(first, end);
      first = end;
    }
  };
  const auto chance = [&](std::size_t i) { return dice::Value{options[i].value.chance, 0}; };
  const auto mean = [&](std::size_t i) { return dice::Value{0, options[i].value.mean}; };
  sort_by(order.begin(), order.end(), &dice::Value::chance);
  for_each_tie(order.begin(), order.end(), chance, [&](auto first, auto last) {
    sort_by(first, last, &dice::Value::mean);
    for_each_tie(first, last, mean, [](auto tied, auto end) { std::sort(tied, end); });
  });

  std::vector<Solution::Option> sorted;
  sorted.reserve(order.size());
  for (const std::size_t i : order) sorted.push_back(options[i]);
  return sorted;
}

}  // namespace

Advice advise(const Attack& attack, const Edition& edition, const Roll<Count>& roll, int at_least,
              batch::Watch& watch) {
  int dice = 0;
  for (const Faces<Count>& faces : roll) dice = std::accumulate(faces.begin(), faces.end(), dice);
  require_between("faces", dice, 0, max_dice);
  const Hand<Count> pool = hand_of(roll);
  const auto solution = solve(attack, edition, {Play::best, at_least}, watch, &pool);

  Advice advice;
  advice.options = ranked(solution->options(roll, watch));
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

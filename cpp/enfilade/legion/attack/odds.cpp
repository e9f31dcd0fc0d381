#include "enfilade/legion/attack/odds.hpp"

namespace enfilade::legion {

Odds::Odds(const Attack& attack, const Edition& edition, const Goal& goal, batch::Watch& watch) {
  Goal only_odds = goal;
  only_odds.only_odds = true;
  const std::unique_ptr<Solution> solution = solve(attack, edition, only_odds, watch);
  setup_ = solution->setup();
  ends_.reserve(16);
  removed_ =
      solution->for_each_end([&](const Tally<Count>& t, double chance) { ends_.push_back({t, chance}); });
}

std::vector<double> Odds::pmf(int which) const {
  std::vector<double> pmf;
  pmf.reserve(16);
  for_each_result([&](const auto& results, double chance) {
    if (pmf.size() <= results[which]) pmf.resize(results[which] + 1);
    pmf[results[which]] += chance;
  });
  return pmf;
}

double Odds::mean(int which) const {
  double mean = 0;
  for_each_result([&](const auto& results, double chance) { mean += results[which] * chance; });
  return mean;
}

double Odds::token_chance() const {
  double chance = 0;
  for (const End& end : ends_) chance += gains_tokens(setup_, end.tally) * end.chance;
  return chance;
}

}  // namespace enfilade::legion

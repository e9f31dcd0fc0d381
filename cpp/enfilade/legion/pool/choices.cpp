#include "enfilade/legion/pool/choices.hpp"

#include "enfilade/legion/pool/armoury.hpp"

namespace enfilade::legion::named {
namespace {

struct Search {
  std::span<const Fork> tree;
  std::span<const double> means;
  int forks_seen = 0;
  int ends_seen = 0;

  int best() {
    const Fork fork = tree[forks_seen++];
    if (fork.options == 0) return ends_seen++;
    int kept = best();
    for (int option = 1; option < fork.options; ++option) {
      const int other = best();
      const double gain = means[other] - means[kept];
      if ((fork.attackers ? gain : -gain) > tie) kept = other;
    }
    return kept;
  }
};

}  // namespace

int Choices::choose(Side side, int options) {
  if (options == 1) return 0;
  if (depth_ == path_.size()) {
    ends_ += options - 1;
    if (ends_ > max_choices) refuse_too_many_choices();
    path_.push_back({options, 0});
    forks.push_back({side == Side::attacker, options});
  }
  return path_[depth_++].taken;
}

bool Choices::turn_back() {
  forks.emplace_back();
  depth_ = 0;
  while (!path_.empty() && ++path_.back().taken == path_.back().options) path_.pop_back();
  if (path_.empty()) ends_ = 1;
  return !path_.empty();
}

int best_end(std::span<const Fork> tree, std::span<const double> means) { return Search{tree, means}.best(); }

}  // namespace enfilade::legion::named

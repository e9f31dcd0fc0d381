#include "enfilade/dice/habit.hpp"

#include <algorithm>
#include <utility>

namespace enfilade::dice {
namespace {

// With the first `good_faces` as one.
template <class Number>
std::array<Number, max_spread_faces> merged(const std::array<Number, max_spread_faces>& by_face,
                                            int good_faces) {
  std::array<Number, max_spread_faces> plain{};
  for (int face = 0; face < max_spread_faces; ++face)
    plain[std::max(0, face - good_faces + 1)] += by_face[face];
  return plain;
}

Groups merged(Groups groups, int good_faces) {
  for (Group& group : groups) group.chances = merged(group.chances, good_faces);
  return groups;
}

}  // namespace

HabitOdds::HabitOdds(int faces, const Groups& groups, int good_faces, const Tokens& tokens,
                     const Method& method)
    : faces_(faces),
      good_faces_(good_faces),
      dice_(dice_in(groups)),
      good_(groups),
      middles_(faces - good_faces == 2 ? dice_ + 1 : 1),
      good_spreads_(good_faces, dice_),
      plain_(faces - good_faces + 1, merged(groups, good_faces), tokens, method) {
  for (Group& group : good_) {
    const double good = merged(group.chances, good_faces)[0];
    for (int face = 0; face < good_faces && group.dice > 0; ++face) group.chances[face] /= good;
  }
}

// A plain end is the good dice of each kind, and then the middle dice.
std::size_t HabitOdds::plain_ends() const {
  return std::size_t{1} * (good_[0].dice + 1) * (good_[1].dice + 1) * (good_[2].dice + 1) * middles_;
}

double HabitOdds::bytes() const {
  const double by_counts = (dice_ + 1.0) * middles_ * good_spreads_.count(dice_);
  return plain_.bytes(false) + 8 * (static_cast<double>(plain_ends()) + by_counts) +
         28.0 * Spreads::count(faces_, dice_);
}

void HabitOdds::for_each_end(const RerollPolicy::Habit& habit, const RerollPolicy::EndChances& visit,
                             batch::Watch& watch) {
  const auto plain_habit = [&](Showing showing, const Spent& spent) {
    for (Spread& spread : showing) {
      const Spread plain = std::exchange(spread, {spread[0]});
      for (int face = good_faces_; face < faces_; ++face) spread[face] = plain[face - good_faces_ + 1];
    }
    TokenUse use = habit(showing, spent);
    for (Spread& spread : use.lifted) spread = merged(spread, good_faces_);
    return use;
  };
  const auto end_of = [&](const Showing& showing) {
    std::uint32_t end = 0;
    for (int kind = 0; kind < max_kinds; ++kind) end = end * (good_[kind].dice + 1) + showing[kind][0];
    return end * middles_ + (middles_ > 1 ? showing[0][1] + showing[1][1] + showing[2][1] : 0);
  };
  plain_.follow(plain_habit, plain_ends(), end_of, watch);

  const Spreads spreads(faces_, dice_);
  const std::size_t most_spreads = good_spreads_.count(dice_);
  std::vector<double> chances(spreads.count(dice_));
  std::vector<double> room(most_spreads * (max_kinds + 1));
  room[0] = 1;
  const auto split = [&](const Spent& spent, std::span<const double> plain) {
    by_counts_.assign((dice_ + 1) * middles_ * most_spreads, 0);
    throw_good_dice(0, 0, plain.data(), room.data());
    for (std::uint32_t end = 0; end < chances.size(); ++end) {
      const Spread total = spreads.spread(end, dice_);
      const Spread plain_total = merged(total, good_faces_);
      const std::size_t counts = plain_total[0] * middles_ + (middles_ > 1 ? plain_total[1] : 0);
      chances[end] = by_counts_[counts * most_spreads + good_spreads_.number(total)];
    }
    visit(spent, chances);
  };
  plain_.for_each_end(split, 0, watch);
}

// `chances` has the spreads of the `thrown` good dice of the earlier kinds, and room after them for the rest.
void HabitOdds::throw_good_dice(int kind, int thrown, const double* plain, double* chances) {
  const std::size_t most_spreads = good_spreads_.count(dice_);
  const std::size_t spreads = good_spreads_.count(thrown);
  if (kind == max_kinds) {
    for (int middle = 0; middle < std::min(middles_, dice_ - thrown + 1); ++middle) {
      double* const sums = &by_counts_[(thrown * middles_ + middle) * most_spreads];
      const double reached = plain[middle];
      for (std::size_t i = 0; i < spreads; ++i) sums[i] += reached * chances[i];
    }
    return;
  }
  std::size_t step = middles_;
  for (int later = kind + 1; later < max_kinds; ++later) step *= good_[later].dice + 1;
  double* const more = chances + most_spreads;
  std::fill(std::copy_n(chances, spreads, more), more + good_spreads_.count(thrown + good_[kind].dice), 0);
  for (int dice = 0; dice <= good_[kind].dice; ++dice) {
    if (dice > 0) good_spreads_.throw_another(good_[kind], thrown + dice - 1, more);
    throw_good_dice(kind + 1, thrown + dice, plain + dice * step, more);
  }
}

}  // namespace enfilade::dice

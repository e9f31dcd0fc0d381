#include "enfilade/dice/best_lift.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "enfilade/batch/widened.hpp"
#include "enfilade/dice/value.hpp"

namespace enfilade::dice {
namespace {

constexpr double worst = -1e300;
constexpr std::uint32_t worth_watching = 1 << 12;

// Only one chain of layers is alive at a time, with at most one side branch for each later kind.
double stack_size(double rolls, double places, int most_lifted, bool by_chance) {
  return std::min(places, rolls * (most_lifted + max_kinds)) * (by_chance ? 3 : 2);
}

// 1 if `lead` is positive, else 0. Compilers turn a comparison here into a branch that cannot be predicted.
double one_if_ahead(double lead) { return 0.5 + std::copysign(0.5, lead); }

// Exact, since `take` is 0 or 1.
double blend(double take, double offered, double held) { return take * offered + (1 - take) * held; }

// The two below are beats(), with ties going to the lower place, in a form that vectorises.
template <class Length>
void keep_better_means(Length length, const double* __restrict mean, const double* __restrict place,
                       double* __restrict best_mean, double* __restrict best_place) {
  for (std::size_t i = 0; i < length; ++i) {
    const double lead = mean[i] - best_mean[i];
    const double later = place[i] - best_place[i];
    const double take = one_if_ahead(lead - std::copysign(tolerance, later));
    best_mean[i] = blend(take, mean[i], best_mean[i]);
    best_place[i] += take * later;
  }
}

template <class Length>
void keep_better_chances(Length length, const double* __restrict chance, const double* __restrict mean,
                         const double* __restrict place, double* __restrict best_chance,
                         double* __restrict best_mean, double* __restrict best_place) {
  for (std::size_t i = 0; i < length; ++i) {
    const double later = place[i] - best_place[i];
    const double by_chance = chance[i] - best_chance[i];
    const double by_mean = mean[i] - best_mean[i] - std::copysign(tolerance, later);
    const double tied = one_if_ahead(tolerance * std::abs(chance[i]) - std::abs(by_chance));
    const double take = one_if_ahead(blend(tied, by_mean, by_chance));
    best_chance[i] = blend(take, chance[i], best_chance[i]);
    best_mean[i] = blend(take, mean[i], best_mean[i]);
    best_place[i] += take * later;
  }
}

}  // namespace

double BestLift::bytes(double rolls, double places, int most_lifted, bool by_chance) {
  return stack_size(rolls, places, most_lifted, by_chance) * sizeof(double);
}

BestLift::BestLift(const Lattice& lattice, int most_lifted, bool by_chance, batch::Watch& watch)
    : lattice_(lattice),
      watch_(watch),
      by_chance_(by_chance),
      stack_(new double[static_cast<std::size_t>(
          stack_size(lattice.rolls(), lattice.places(), most_lifted, by_chance))]) {}

BestLift::Sheet BestLift::take_sheet(std::uint32_t size) {
  const auto take = [&] { return std::exchange(top_, top_ + size); };
  return {{by_chance_ ? take() : nullptr, take()}, take()};
}

void BestLift::find(const Values& after, int most_lifted, bool may_lift_none) {
  may_lift_none_ = may_lift_none;
  top_ = stack_.get();
  root_ = take_sheet(lattice_.rolls());
  std::copy_n(after.mean, lattice_.rolls(), root_.values.mean);
  if (by_chance_) std::copy_n(after.chance, lattice_.rolls(), root_.values.chance);
  descend(lattice_.layers()[0], root_, max_kinds - 1, most_lifted);
}

// The sheet comes in with the layer's own values, and leaves with the best that up to `room` more dice
// of this and earlier kinds can reach. Every child reads it before any child writes to it.
void BestLift::descend(const Lattice::Layer& layer, const Sheet& sheet, int kind, int room) {
  if (kind < 0) return batch::widened([&] { number_places(layer, sheet); });
  if (room == 0 || layer.child[kind] < 0) return descend(layer, sheet, kind - 1, room);
  if (layer.size >= worth_watching) watch_.check();

  const Lattice::Layer& child = lattice_.layers()[layer.child[kind]];
  double* const top = top_;
  const Sheet lifted = take_sheet(child.size);
  lattice_.expect(child, sheet.values.mean, lifted.values.mean);
  if (by_chance_) lattice_.expect(child, sheet.values.chance, lifted.values.chance);
  descend(child, lifted, kind, room - 1);
  descend(layer, sheet, kind - 1, room);
  batch::widened([&] { keep_better(child, lifted, sheet); });
  top_ = top;
}

void BestLift::number_places(const Lattice::Layer& layer, const Sheet& sheet) const {
  const auto first = static_cast<std::int32_t>(layer.offset);
  for (std::int32_t i = 0, size = layer.size; i < size; ++i) sheet.places[i] = first + i;
  if (first != 0 || may_lift_none_) return;
  std::fill_n(sheet.values.mean, layer.size, worst);
  if (by_chance_) std::fill_n(sheet.values.chance, layer.size, worst);
}

void BestLift::keep_better(const Lattice::Layer& layer, const Sheet& sheet, const Sheet& parent) const {
  if (by_chance_) {
    lattice_.for_each_row(layer, [=](std::size_t from, std::size_t to, auto length, int) {
      keep_better_chances(length, sheet.values.chance + from, sheet.values.mean + from, sheet.places + from,
                          parent.values.chance + to, parent.values.mean + to, parent.places + to);
    });
  } else {
    lattice_.for_each_row(layer, [=](std::size_t from, std::size_t to, auto length, int) {
      keep_better_means(length, sheet.values.mean + from, sheet.places + from, parent.values.mean + to,
                        parent.places + to);
    });
  }
}

}  // namespace enfilade::dice

#include "enfilade/dice/lattice.hpp"

#include <algorithm>

#include "enfilade/batch/widened.hpp"

namespace enfilade::dice {
namespace {

// In the order of Layer::offset.
template <class Visit>
void for_each_lift(const Groups& groups, int most_lifted, const Visit& visit) {
  const int most = std::min(most_lifted, groups[0].dice + groups[1].dice + groups[2].dice);
  for (int total = 0; total <= most; ++total) {
    for (int first = std::min(total, groups[0].dice); first >= 0; --first) {
      for (int second = std::min(total - first, groups[1].dice); second >= 0; --second) {
        const int third = total - first - second;
        if (third <= groups[2].dice) visit(Lattice::PerKind{first, second, third});
      }
    }
  }
}

void scale(auto length, double factor, const double* __restrict from, double* __restrict to) {
  for (std::size_t i = 0; i < length; ++i) to[i] = factor * from[i];
}

void add_scaled(auto length, double factor, const double* __restrict from, double* __restrict to) {
  for (std::size_t i = 0; i < length; ++i) to[i] += factor * from[i];
}

}  // namespace

double Lattice::places(int faces, const Groups& groups, int most_lifted) {
  double places = 0;
  for_each_lift(groups, most_lifted, [&](const PerKind& lifted) {
    double size = 1;
    for (int kind = 0; kind < max_kinds; ++kind)
      size *= Spreads::count(faces, groups[kind].dice - lifted[kind]);
    places += size;
  });
  return places;
}

Lattice::Lattice(int faces, const Groups& groups, int most_lifted)
    : groups_(groups), spreads_(faces, std::max({groups[0].dice, groups[1].dice, groups[2].dice})) {
  for (int kind = 0; kind < max_kinds; ++kind) most_lifted_[kind] = std::min(most_lifted, groups[kind].dice);
  layer_numbers_.resize(slot(most_lifted_) + 1);
  for_each_lift(groups, most_lifted, [&](const PerKind& lifted) {
    const int number = static_cast<int>(layers_.size());
    Layer layer{lifted, {}, 1, number == 0 ? 0 : places(), -1, max_kinds - 1, {-1, -1, -1}};
    for (int kind = max_kinds - 1; kind >= 0; --kind) {
      layer.extent[kind] = spreads_.count(groups[kind].dice - lifted[kind]);
      layer.size *= layer.extent[kind];
      // Most layers then hang on the first kind, whose rows are the longest.
      if (lifted[kind] > 0) layer.kind = kind;
    }
    if (number > 0) {
      PerKind fewer = lifted;
      --fewer[layer.kind];
      layer.parent = layer_numbers_[slot(fewer)];
      layers_[layer.parent].child[layer.kind] = number;
    }
    layer_numbers_[slot(lifted)] = number;
    layers_.push_back(layer);
  });
}

std::size_t Lattice::slot(const PerKind& lifted) const {
  return (lifted[0] * (most_lifted_[1] + 1) + lifted[1]) * (most_lifted_[2] + 1) + lifted[2];
}

std::uint32_t Lattice::place(const Showing& lying) const {
  PerKind lifted{};
  for (int kind = 0; kind < max_kinds; ++kind) {
    lifted[kind] = groups_[kind].dice - lying[kind][0] - lying[kind][1] - lying[kind][2] - lying[kind][3];
  }
  const Layer& layer = layers_[layer_numbers_[slot(lifted)]];
  std::uint32_t place = 0;
  for (int kind = 0; kind < max_kinds; ++kind)
    place = place * layer.extent[kind] + spreads_.number(lying[kind]);
  return layer.offset + place;
}

Showing Lattice::lying(std::uint32_t place) const {
  const auto starts_later = [](std::uint32_t wanted, const Layer& layer) { return wanted < layer.offset; };
  const Layer& layer = *--std::upper_bound(layers_.begin(), layers_.end(), place, starts_later);
  place -= layer.offset;
  Showing lying;
  for (int kind = max_kinds - 1; kind >= 0; --kind) {
    lying[kind] = spreads_.spread(place % layer.extent[kind], groups_[kind].dice - layer.lifted[kind]);
    place /= layer.extent[kind];
  }
  return lying;
}

void Lattice::throw_all(double* chances) const {
  const auto of_kind = [&](int kind) { return spreads_.chances({&groups_[kind], 1}); };
  const std::vector<double> seconds = of_kind(1);
  const std::vector<double> thirds = of_kind(2);
  for (const double first : of_kind(0)) {
    for (const double second : seconds) {
      for (const double third : thirds) *chances++ = first * second * third;
    }
  }
}

void Lattice::expect(const Layer& layer, const double* parent, double* values) const {
  const auto of_face = groups_[layer.kind].chances;
  batch::widened([&] {
    for_each_row(layer, [=](std::size_t row, std::size_t parent_row, auto length, int face) {
      if (face == 0) return scale(length, of_face[0], parent + parent_row, values + row);
      add_scaled(length, of_face[face], parent + parent_row, values + row);
    });
  });
}

void Lattice::throw_one(const Layer& layer, const double* chances, double* parent) const {
  const auto of_face = groups_[layer.kind].chances;
  batch::widened([&] {
    for_each_row(layer, [=](std::size_t row, std::size_t parent_row, auto length, int face) {
      add_scaled(length, of_face[face], chances + row, parent + parent_row);
    });
  });
}

}  // namespace enfilade::dice

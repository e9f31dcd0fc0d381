#include "enfilade/dice/lattice.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "enfilade/batch/widened.hpp"

namespace enfilade::dice {

Lattice::Lattice(int faces, const Groups& groups, int most_lifted, int widest)
    : spreads_(faces, dice_in(groups)), width_(widest) {
  // The most dice go in the lanes, which wastes least on padding, and the next most make the longest runs.
  std::ranges::sort(kinds_, {}, [&](int kind) { return std::pair{-groups[kind].dice, kind}; });
  std::swap(kinds_[1], kinds_[2]);
  if (groups[kinds_[2]].dice == 0) {  // one kind alone has nothing to put beside it in a vector
    std::swap(kinds_[0], kinds_[2]);
    width_ = 1;
  }
  for (int axis = 0; axis < max_kinds; ++axis) groups_[axis] = groups[kinds_[axis]];
  columns_ = padded(std::size_t{spreads_.count(groups_[1].dice)} * spreads_.count(groups_[2].dice));

  layers_.reserve(20);
  floors_.reserve(4);
  for (int lifted = 0; lifted <= std::min(most_lifted, groups_[0].dice); ++lifted) {
    if (add_floor(lifted, most_lifted - lifted)) continue;
    floors_.clear();
    return;
  }
  rank_layers();
}

// False if the addresses run out.
bool Lattice::add_floor(std::uint32_t lifted, std::uint32_t room) {
  Floor floor{padded(spreads_.count(groups_[0].dice - lifted)), 0, addresses_,
              static_cast<std::uint32_t>(layers_.size()), 0};
  std::uint32_t branch = 0;  // the last layer that lifts nothing from axis 1
  for (std::uint32_t j = 0; j <= std::min<std::uint32_t>(room, groups_[2].dice); ++j) {
    for (std::uint32_t i = 0; i <= std::min<std::uint32_t>(room - j, groups_[1].dice); ++i) {
      const auto number = static_cast<std::uint32_t>(layers_.size());
      Layer& layer = layers_.emplace_back();
      layer.lifted = {lifted, i, j};
      for (int axis = 0; axis < max_kinds; ++axis) {
        layer.extent[axis] = spreads_.count(groups_[axis].dice - layer.lifted[axis]);
      }
      const double vectors =
          static_cast<double>(floor.tile_vectors) + 1.0 * layer.extent[1] * layer.extent[2] + width_;
      if (static_cast<double>(addresses_) + static_cast<double>(floor.rows) * vectors >= 1 << address_bits)
        return false;
      layer.axis = i > 0 ? 1 : 2;
      layer.parent = i > 0 ? number - 1 : std::exchange(branch, number);
      layer.start = floor.tile_vectors;
      floor.tile_vectors += i + j == 0 ? columns_ : std::size_t{layer.extent[1]} * layer.extent[2];
    }
  }
  floor.end_layer = layers_.size();
  addresses_ += floor.rows * floor.tile_vectors;
  sheet_places_ += floor.rows * columns_;
  floors_.push_back(floor);
  return true;
}

void Lattice::rank_layers() {
  std::array<int, max_kinds> axis_of{};
  for (int axis = 0; axis < max_kinds; ++axis) axis_of[kinds_[axis]] = axis;
  std::vector<Layer*> order;
  order.reserve(layers_.size());
  for (Layer& layer : layers_) order.push_back(&layer);
  std::ranges::sort(order, {}, [&](const Layer* layer) {
    const PerAxis& lifted = layer->lifted;
    return std::tuple{lifted[0] + lifted[1] + lifted[2], ~lifted[axis_of[0]], ~lifted[axis_of[1]]};
  });
  std::size_t rank = 0;
  for (Layer* layer : order) {
    std::size_t size = 1;
    for (int kind = max_kinds - 1; kind >= 0; --kind) {
      layer->rank_step[axis_of[kind]] = size;
      size *= layer->extent[axis_of[kind]];
    }
    layer->rank = std::exchange(rank, rank + size);
  }
}

const Lattice::Layer& Lattice::layer_of(const Showing& lying) const {
  PerAxis lifted{};
  for (int axis = 0; axis < max_kinds; ++axis) {
    const Spread& spread = lying[kinds_[axis]];
    lifted[axis] = groups_[axis].dice - spread[0] - spread[1] - spread[2] - spread[3];
  }
  const Layer* layer = &layers_[floors_[lifted[0]].first_layer];
  while (layer->lifted[2] != lifted[2]) ++layer;
  return layer[lifted[1]];
}

Lattice::PerAxis Lattice::numbers_of(const Showing& showing) const {
  return {spreads_.number(showing[kinds_[0]]), spreads_.number(showing[kinds_[1]]),
          spreads_.number(showing[kinds_[2]])};
}

std::uint32_t Lattice::roll(const Showing& showing) const {
  const auto [row, i, j] = numbers_of(showing);
  return row * columns_ + i * layers_[0].extent[2] + j;
}

std::uint32_t Lattice::address(const Showing& lying) const {
  const Layer& layer = layer_of(lying);
  const Floor& floor = floors_[layer.lifted[0]];
  const auto [row, i, j] = numbers_of(lying);
  const std::size_t vector = row / width_ * floor.tile_vectors + layer.start + i * layer.extent[2] + j;
  return floor.address + vector * width_ + row % width_;
}

std::size_t Lattice::rank(const Showing& lying) const {
  const Layer& layer = layer_of(lying);
  const PerAxis numbers = numbers_of(lying);
  return std::inner_product(numbers.begin(), numbers.end(), layer.rank_step.begin(), layer.rank);
}

Showing Lattice::lying(std::uint32_t address) const {
  const Floor& floor = *--std::ranges::upper_bound(floors_, address, {}, &Floor::address);
  const std::uint32_t place = address - floor.address;
  const std::uint32_t vector = place / width_;
  const std::uint32_t tile_vectors = floor.tile_vectors;
  const Layer& layer =
      *--std::ranges::upper_bound(layers_.begin() + floor.first_layer, layers_.begin() + floor.end_layer,
                                  vector % tile_vectors, {}, &Layer::start);
  const std::uint32_t column = vector % tile_vectors - layer.start;
  const PerAxis numbers{vector / tile_vectors * width_ + place % width_, column / layer.extent[2],
                        column % layer.extent[2]};
  Showing lying;
  for (int axis = 0; axis < max_kinds; ++axis) {
    lying[kinds_[axis]] = spreads_.spread(numbers[axis], groups_[axis].dice - layer.lifted[axis]);
  }
  return lying;
}

void Lattice::number_totals(std::uint32_t* totals) const {
  const PerAxis& extent = layers_[0].extent;
  std::fill_n(totals, columns_, 0);
  std::iota(totals, totals + extent[2], 0);
  spreads_.add_each(groups_[1].dice, extent[2], totals);
  spreads_.add_each(groups_[0].dice, columns_, totals);
  std::fill(totals + extent[0] * columns_, totals + rolls(), 0);
}

std::vector<double> Lattice::column_chances() const {
  std::vector<double> chances(columns_);
  double* next = chances.data();
  const std::vector<double> inner = spreads_.chances({&groups_[2], 1});
  for (const double outer : spreads_.chances({&groups_[1], 1})) {
    for (const double chance : inner) *next++ = outer * chance;
  }
  return chances;
}

void Lattice::throw_all(double* chances) const {
  const std::vector<double> of_row = spreads_.chances({&groups_[0], 1});
  const std::vector<double> of_column = column_chances();
  std::fill(chances + of_row.size() * columns_, chances + rolls(), 0);
  batch::widened([&] {
    for (const double row : of_row) {
      for (const double column : of_column) *chances++ = row * column;
    }
  });
}

double Lattice::mean_of(const double* values) const {
  const std::vector<double> of_row = spreads_.chances({&groups_[0], 1});
  std::vector<double> sums(columns_);
  batch::widened([&] {
    for (const double row : of_row) {
      for (double& sum : sums) sum += row * *values++;
    }
  });
  const std::vector<double> of_column = column_chances();
  return std::inner_product(sums.begin(), sums.end(), of_column.begin(), 0.0);
}

}  // namespace enfilade::dice

// Every way that a pool of up to three kinds of dice can lie with some of them lifted off the table, laid out
// for the vectors of sweeps.hpp.
//
// Each kind has an axis, along which lie the spreads of its dice. A layer fixes how many dice of each kind
// are lifted, and a floor is the layers that lift the same number from axis 0. The places have two layouts:
//
//   a sheet  is the first layer of a floor: a row for each spread of axis 0, a column for each of the rest
//   a tile   is a vector's width of those rows, one in each lane, through all of the floor's layers
//
// So dice of axis 0 are lifted in sheets and the others in tiles, always by arithmetic on whole vectors.
// A roll is a place in the sheet of floor 0. An address is a place among all tiles, end to end.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "enfilade/dice/spreads.hpp"

namespace enfilade::dice {

inline constexpr int max_kinds = 3;
inline constexpr int address_bits = 30;

using Groups = std::array<Group, max_kinds>;
using Showing = std::array<Spread, max_kinds>;

constexpr int dice_in(const Groups& groups) { return groups[0].dice + groups[1].dice + groups[2].dice; }

class Lattice {
 public:
  using PerAxis = std::array<std::uint32_t, max_kinds>;

  struct Layer {
    PerAxis lifted;
    PerAxis extent;
    std::size_t start;  // in its tile, in vectors
    // The layer of the same floor that has one more die lying, and that die's axis.
    std::uint32_t parent;
    int axis;
    // Ties go to the lowest rank: fewer dice lifted, then more of the first kind, then of the second, and
    // then the lowest spread of each kind in turn.
    std::size_t rank;
    PerAxis rank_step;
  };

  struct Floor {
    std::size_t rows;  // padded to whole vectors
    std::size_t tile_vectors;
    std::size_t address;
    std::uint32_t first_layer;
    std::uint32_t end_layer;
  };

  // This allocates little whatever the pool, so that its sizes can be asked before any work is done.
  Lattice(int faces, const Groups& groups, int most_lifted, int widest);

  [[nodiscard]] const Spreads& spreads() const { return spreads_; }
  [[nodiscard]] const Group& group(int axis) const { return groups_[axis]; }
  [[nodiscard]] int dice() const { return dice_in(groups_); }
  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  [[nodiscard]] const std::vector<Floor>& floors() const { return floors_; }

  // True if its places are too many to number. Nothing else may then be asked.
  [[nodiscard]] bool is_vast() const { return floors_.empty(); }
  // Doubles in a vector.
  [[nodiscard]] int width() const { return width_; }
  // These sizes include the padding, which has no chance of being reached.
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] std::size_t rolls() const { return floors_[0].rows * columns_; }
  [[nodiscard]] std::size_t addresses() const { return addresses_; }
  // The places in the sheets of all floors.
  [[nodiscard]] std::size_t sheet_places() const { return sheet_places_; }

  [[nodiscard]] std::uint32_t roll(const Showing& showing) const;
  [[nodiscard]] std::uint32_t address(const Showing& lying) const;
  [[nodiscard]] std::size_t rank(const Showing& lying) const;
  [[nodiscard]] Showing lying(std::uint32_t address) const;

  // Calls visit(roll, showing) for every roll.
  template <class Visit>
  void for_each_roll(const Visit& visit) const {
    const PerAxis& extent = layers_[0].extent;
    Showing showing;
    const auto show = [&](int axis, std::uint32_t number) {
      showing[kinds_[axis]] = spreads_.spread(number, groups_[axis].dice);
    };
    for (std::uint32_t row = 0; row < extent[0]; ++row) {
      show(0, row);
      for (std::uint32_t i = 0, roll = row * columns_; i < extent[1]; ++i) {
        show(1, i);
        for (std::uint32_t j = 0; j < extent[2]; ++j) {
          show(2, j);
          visit(roll++, showing);
        }
      }
    }
  }

  // For each roll, the number of its total of each face among the spreads of the whole pool.
  void number_totals(std::uint32_t* totals) const;
  // The chance of each roll when the whole pool is thrown.
  void throw_all(double* chances) const;
  // The mean of a value for each roll, when the whole pool is thrown.
  [[nodiscard]] double mean_of(const double* values) const;

 private:
  [[nodiscard]] std::size_t padded(std::size_t count) const { return (count + width_ - 1) / width_ * width_; }
  [[nodiscard]] const Layer& layer_of(const Showing& lying) const;
  [[nodiscard]] PerAxis numbers_of(const Showing& showing) const;
  [[nodiscard]] std::vector<double> column_chances() const;
  [[nodiscard]] bool add_floor(std::uint32_t lifted, std::uint32_t room);
  void rank_layers();

  std::array<int, max_kinds> kinds_{0, 1, 2};  // by axis
  Groups groups_;                              // by axis
  Spreads spreads_;
  int width_;
  std::size_t columns_ = 0;
  std::size_t addresses_ = 0;
  std::size_t sheet_places_ = 0;
  std::vector<Layer> layers_;
  std::vector<Floor> floors_;
};

}  // namespace enfilade::dice

// Every way that a pool of up to three kinds of dice can lie with some of them lifted off the table.
//
// A layer fixes how many dice of each kind are lifted. It is a dense array over the spreads of the dice
// still lying, with the first kind outermost. Layer 0 lifts none. Each other layer has one parent, which has
// one more die lying, so values and chances move between any two layers a die at a time.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "enfilade/dice/spreads.hpp"

namespace enfilade::dice {

inline constexpr int max_kinds = 3;

using Groups = std::array<Group, max_kinds>;
using Showing = std::array<Spread, max_kinds>;

class Lattice {
 public:
  using PerKind = std::array<int, max_kinds>;

  struct Layer {
    PerKind lifted;
    std::array<std::uint32_t, max_kinds> extent;
    std::uint32_t size;
    // Layers lie end to end: fewer dice lifted first, then more of the first kind, then of the second.
    // That is also the order in which ties are settled.
    std::uint32_t offset;
    int parent;
    int kind;       // of the die that the parent has lying
    PerKind child;  // -1 where there is none
  };

  // The number of places in all layers, without building them.
  static double places(int faces, const Groups& groups, int most_lifted);

  Lattice(int faces, const Groups& groups, int most_lifted);

  [[nodiscard]] const Spreads& spreads() const { return spreads_; }
  [[nodiscard]] const Groups& groups() const { return groups_; }
  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  [[nodiscard]] std::uint32_t rolls() const { return layers_[0].size; }
  [[nodiscard]] std::uint32_t places() const { return layers_.back().offset + layers_.back().size; }

  // Between the dice that lie on the table and their place among all layers.
  [[nodiscard]] std::uint32_t place(const Showing& lying) const;
  [[nodiscard]] Showing lying(std::uint32_t place) const;

  // The chance of each place in layer 0 when the whole pool is thrown.
  void throw_all(double* chances) const;
  // A layer's values from its parent's: the mean over the faces that the lifted die may show.
  void expect(const Layer& layer, const double* parent, double* values) const;
  // The reverse, for chances: throws the lifted die, and adds to the parent's.
  void throw_one(const Layer& layer, const double* chances, double* parent) const;

  // Calls visit(row in the layer, row in its parent, length, face) for each face of the lifted die, in
  // order. A row is a run of places that are neighbours in both.
  template <class Visit>
  void for_each_row(const Layer& layer, const Visit& visit) const {
    std::size_t outer = 1;
    std::size_t inner = 1;
    for (int kind = 0; kind < layer.kind; ++kind) outer *= layer.extent[kind];
    for (int kind = layer.kind + 1; kind < max_kinds; ++kind) inner *= layer.extent[kind];
    const std::uint32_t extent = layer.extent[layer.kind];
    const std::size_t stride = extent * inner;
    const std::size_t parent_stride = layers_[layer.parent].extent[layer.kind] * inner;
    for (int face = 0; face < spreads_.faces(); ++face) {
      for (std::uint32_t first = 0, last = 0; first < extent; first = last) {
        const std::uint32_t in_parent = spreads_.with(first, face);
        while (last < extent && spreads_.with(last, face) == in_parent + last - first) ++last;
        const auto walk = [&](auto length) {
          for (std::size_t o = 0; o < outer; ++o) {
            visit(o * stride + first * inner, o * parent_stride + in_parent * inner, length, face);
          }
        };
        // Short rows are common, and run far faster when the compiler knows their length.
        switch (const std::size_t length = (last - first) * inner) {
          case 1:
            walk(Known<1>{});
            break;
          case 2:
            walk(Known<2>{});
            break;
          case 3:
            walk(Known<3>{});
            break;
          case 4:
            walk(Known<4>{});
            break;
          default:
            walk(length);
        }
      }
    }
  }

 private:
  template <std::size_t length>
  using Known = std::integral_constant<std::size_t, length>;

  [[nodiscard]] std::size_t slot(const PerKind& lifted) const;

  Groups groups_;
  Spreads spreads_;
  PerKind most_lifted_{};
  std::vector<Layer> layers_;
  std::vector<int> layer_numbers_;
};

}  // namespace enfilade::dice

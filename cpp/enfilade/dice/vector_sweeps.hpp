// The sweeps, in one text for every width of vector. lattice.hpp describes the floors, sheets and tiles.
#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "enfilade/batch/doubles.hpp"
#include "enfilade/dice/sweeps.hpp"
#include "enfilade/dice/value.hpp"

namespace enfilade::dice {

// The sweeps are flattened, so that no function built for wider instructions is left for other files to use.
template <int width, int faces>
class VectorSweeps final : public Sweeps {
 public:
  [[gnu::flatten]] void offer(const Lattice& lattice, const Offer& offer, double* room,
                              batch::Watch& watch) const override {
    if (offer.after.chance != nullptr) return offer_by<2>(lattice, offer, vectors(room), watch);
    offer_by<1>(lattice, offer, vectors(room), watch);
  }

  [[gnu::flatten]] void expect(const Lattice& lattice, const double* values, double* by_address,
                               double* room) const override {
    const auto* sheet = reinterpret_cast<const V*>(values);
    V* tile = vectors(by_address);
    V* next_sheet = vectors(room);
    for (std::size_t k = 0; k < lattice.floors().size(); ++k) {
      const Floor& floor = lattice.floors()[k];
      if (k > 0) {
        expect_floor(lattice, k, sheet, next_sheet);
        sheet = std::exchange(next_sheet, next_sheet + sheet_vectors(lattice, k));
      }
      for (std::size_t row = 0; row < floor.rows; row += width, tile += floor.tile_vectors) {
        expect_tile(lattice, floor, lattice.dice(), sheet + row / width * lattice.columns(), tile);
      }
    }
  }

  [[gnu::flatten]] void throw_lifted(const Lattice& lattice, double* by_address, double* chances,
                                     double* room) const override {
    V* sheet = vectors(room + room_for_sheets(lattice));
    for (std::size_t k = lattice.floors().size(); k-- > 0;) {
      const Floor& floor = lattice.floors()[k];
      const V* const below = sheet;
      sheet = k == 0 ? vectors(chances) : sheet - sheet_vectors(lattice, k);
      V* tile = vectors(by_address + floor.address);
      for (V* rows = sheet; rows < sheet + sheet_vectors(lattice, k); rows += lattice.columns()) {
        for (std::uint32_t number = floor.end_layer - 1; number > floor.first_layer; --number) {
          const Layer& layer = lattice.layers()[number];
          throw_die(lattice, link_to(lattice, layer), tile + layer.start,
                    tile + parent_start(lattice, layer));
        }
        to_sheet(lattice, tile, rows, [k](V& place, V chance) { place = k == 0 ? place + chance : chance; });
        tile = std::fill_n(tile, floor.tile_vectors, V{});
      }
      if (k + 1 < lattice.floors().size()) throw_die(lattice, link_to_floor(lattice, k + 1), below, sheet);
    }
  }

 private:
  using Vectors = batch::Vectors<width>;
  using V = typename Vectors::Doubles;
  using Codes = typename Vectors::HalfWords;
  // A place's rank above its address, so that a tie is settled and the winner found by one number.
  using Keys = typename Vectors::Words;
  using Layer = Lattice::Layer;
  using Floor = Lattice::Floor;

  static constexpr std::uint64_t sign = std::uint64_t{1} << 63;
  static constexpr double worst = -1e300;
  static constexpr std::size_t worth_watching = 1 << 12;

  // How a layer hangs on its parent, which has one more die lying on `axis`. Each of the layer's spreads
  // on that axis has a run of `length` vectors, and so has each of the parent's.
  struct Link {
    int axis;
    std::size_t spreads;
    std::size_t length;
    std::size_t spread_step;
    std::size_t step;  // within a run
    std::size_t parent_step;
  };

  // The best lift found so far for each place: one or two halves of a value, and a key.
  template <int halves>
  struct Best {
    V* values[halves];
    Keys* keys;

    static Best in(V* room, std::size_t size) {
      Best best;
      for (V*& half : best.values) half = std::exchange(room, room + size);
      best.keys = reinterpret_cast<Keys*>(room);
      return best;
    }

    Best operator+(std::ptrdiff_t offset) const {
      Best moved = *this;
      for (V*& half : moved.values) half += offset;
      moved.keys += offset;
      return moved;
    }
  };

  static V* vectors(double* doubles) { return reinterpret_cast<V*>(doubles); }

  static std::size_t sheet_vectors(const Lattice& lattice, std::size_t k) {
    return lattice.floors()[k].rows / width * lattice.columns();
  }

  static std::size_t parent_start(const Lattice& lattice, const Layer& layer) {
    return lattice.layers()[layer.parent].start;
  }

  static Link link_to(const Lattice& lattice, const Layer& layer) {
    const auto [rows, outer, inner] = layer.extent;
    if (layer.axis == 1) return {1, outer, inner, inner, 1, 1};
    return {2, inner, outer, 1, inner, lattice.layers()[layer.parent].extent[2]};
  }

  static Link link_to_floor(const Lattice& lattice, std::size_t k) {
    const std::size_t row = lattice.columns() / width;
    return {0, lattice.layers()[lattice.floors()[k].first_layer].extent[0], row, row, 1, 1};
  }

  // Calls visit(place in the layer's run, place in the parent's). Most runs are dense, and need one counter.
  static void for_each_in_run(const Link& link, const auto& visit) {
    if (link.axis != 2) {
      for (std::size_t i = 0; i < link.length; ++i) visit(i, i);
    } else {
      for (std::size_t i = 0; i < link.length; ++i) visit(i * link.step, i * link.parent_step);
    }
  }

  // A layer's values from its parent's: the mean over the faces that the lifted die may show.
  static void expect_die(const Lattice& lattice, const Link link, const V* parent, V* values) {
    const std::array chances = lattice.group(link.axis).chances;
    for (std::size_t spread = 0; spread < link.spreads; ++spread) {
      const V* from[faces];
      for (int face = 0; face < faces; ++face) {
        from[face] = parent + lattice.spreads().with(spread, face) * link.spread_step;
      }
      V* const to = values + spread * link.spread_step;
      for_each_in_run(link, [&](std::size_t i, std::size_t in_parent) {
        V mean = chances[0] * from[0][in_parent];
        for (int face = 1; face < faces; ++face) mean += chances[face] * from[face][in_parent];
        to[i] = mean;
      });
    }
  }

  // The reverse, for chances: throws the lifted die, and adds to the parent's.
  static void throw_die(const Lattice& lattice, const Link link, const V* lifted, V* parent) {
    const std::array chances = lattice.group(link.axis).chances;
    for (std::size_t spread = 0; spread < link.spreads; ++spread) {
      V* to[faces];
      for (int face = 0; face < faces; ++face) {
        to[face] = parent + lattice.spreads().with(spread, face) * link.spread_step;
      }
      const V* const from = lifted + spread * link.spread_step;
      for_each_in_run(link, [&](std::size_t i, std::size_t in_parent) {
        const V chance = from[i];
        for (int face = 0; face < faces; ++face) to[face][in_parent] += chances[face] * chance;
      });
    }
  }

  static void expect_floor(const Lattice& lattice, std::size_t k, const V* parent, V* sheet) {
    const Link link = link_to_floor(lattice, k);
    expect_die(lattice, link, parent, sheet);
    std::fill(sheet + link.spreads * link.length, sheet + sheet_vectors(lattice, k), V{});
  }

  // Fills a tile from its rows of a sheet, as far as the layers that lift `most_lifted` dice.
  static void expect_tile(const Lattice& lattice, const Floor& floor, int most_lifted, const V* rows,
                          V* tile) {
    const std::size_t row = lattice.columns() / width;
    for (std::size_t column = 0; column < row; ++column) {
      batch::copy_transposed<width>([&](int lane) -> const V& { return rows[lane * row + column]; },
                                    [&](int lane) -> V& { return tile[column * width + lane]; });
    }
    for (std::uint32_t number = floor.first_layer + 1; number < floor.end_layer; ++number) {
      const Layer& layer = lattice.layers()[number];
      if (!is_within(layer, most_lifted)) continue;
      expect_die(lattice, link_to(lattice, layer), tile + parent_start(lattice, layer), tile + layer.start);
    }
  }

  static bool is_within(const Layer& layer, std::uint32_t most_lifted) {
    return layer.lifted[0] + layer.lifted[1] + layer.lifted[2] <= most_lifted;
  }

  // Calls put(place in the rows, vector) with the first layer of a tile.
  template <class Vector>
  static void to_sheet(const Lattice& lattice, const Vector* tile, Vector* rows, const auto& put) {
    const std::size_t row = lattice.columns() / width;
    for (std::size_t column = 0; column < row; ++column) {
      Vector square[width];
      for (int lane = 0; lane < width; ++lane) square[lane] = tile[column * width + lane];
      batch::transpose(square);
      for (int lane = 0; lane < width; ++lane) put(rows[lane * row + column], square[lane]);
    }
  }

  static void number_layer(const Floor& floor, const Layer& layer, std::size_t first_row, Keys* keys) {
    const auto key = [](std::uint64_t rank, std::uint64_t address) { return rank << 32 | address; };
    std::array<std::uint64_t, width> lanes{};
    for (int lane = 0; lane < width; ++lane) {
      lanes[lane] = key(layer.rank + (first_row + lane) * layer.rank_step[0],
                        floor.address + first_row * floor.tile_vectors + layer.start * width + lane);
    }
    const auto [rows, outer, inner] = layer.extent;
    const std::uint64_t outer_step = key(layer.rank_step[1], std::uint64_t{inner} * width);
    const std::uint64_t inner_step = key(layer.rank_step[2], width);
    auto first = std::bit_cast<Keys>(lanes);
    for (std::uint32_t i = 0; i < outer; ++i, first += outer_step) {
      Keys next = first;
      for (const Keys* const end = keys + inner; keys != end; next += inner_step) *keys++ = next;
    }
  }

  // As in value.hpp, but with the lead that a mean needs.
  template <int halves>
  static auto beats(const V (&offered)[halves], const V (&held)[halves], V needed) {
    auto better = offered[0] - held[0] > needed;
    if constexpr (halves == 2) {
      const V margin = tolerance * std::bit_cast<V>(std::bit_cast<Keys>(offered[1]) & ~sign);
      better = (offered[1] - held[1] > margin) | ((held[1] - offered[1] <= margin) & better);
    }
    return better;
  }

  template <int halves>
  static void keep_better(const Best<halves>& lifted, std::size_t from, const Best<halves>& parent,
                          std::size_t to) {
    const Keys key = lifted.keys[from];
    const Keys held_key = parent.keys[to];
    V offered[halves];
    V held[halves];
    for (int half = 0; half < halves; ++half)
      offered[half] = lifted.values[half][from], held[half] = parent.values[half][to];
    // The lower key wins a tie, so it needs a lead of only minus the tolerance.
    const auto better = beats(
        offered, held, std::bit_cast<V>(((key - held_key) & sign) | std::bit_cast<std::uint64_t>(tolerance)));
    for (int half = 0; half < halves; ++half) parent.values[half][to] = better ? offered[half] : held[half];
    parent.keys[to] = better ? key : held_key;
  }

  // Offers each place of a parent the best of the places that lifting one of its dice leads to.
  template <int halves>
  static void keep_best(const Link link, std::span<const Move> moves, const Best<halves> lifted,
                        const Best<halves> parent) {
    for (const Move move : moves) {
      if (move.without >= link.spreads) return;
      const Best<halves> from = lifted + move.without * link.spread_step;
      const Best<halves> to = parent + move.with * link.spread_step;
      for_each_in_run(link,
                      [&](std::size_t i, std::size_t in_parent) { keep_better(from, i, to, in_parent); });
    }
  }

  // Finds the best lift from axes 1 and 2 for one tile's rows of a sheet.
  template <int halves>
  static void best_in_tile(const Lattice& lattice, const Offer& offer, const Floor& floor,
                           std::size_t first_row, const Best<halves>& tile) {
    const std::vector<Layer>& layers = lattice.layers();
    const Layer& first = layers[floor.first_layer];
    std::fill(tile.keys + first.extent[1] * first.extent[2], tile.keys + lattice.columns(), Keys{});
    for (std::uint32_t number = floor.first_layer; number < floor.end_layer; ++number) {
      const Layer& layer = layers[number];
      if (is_within(layer, offer.most_lifted)) number_layer(floor, layer, first_row, tile.keys + layer.start);
    }
    if (floor.first_layer == 0 && !offer.may_lift_none) {
      for (V* half : tile.values) std::fill_n(half, lattice.columns(), V{} + worst);
    }
    for (std::uint32_t number = floor.end_layer - 1; number > floor.first_layer; --number) {
      const Layer& layer = layers[number];
      if (!is_within(layer, offer.most_lifted)) continue;
      keep_best(link_to(lattice, layer), offer.moves, tile + layer.start,
                tile + parent_start(lattice, layer));
    }
  }

  template <int halves>
  static void offer_by(const Lattice& lattice, const Offer& offer, V* room, batch::Watch& watch) {
    const std::size_t tile_size = lattice.floors()[0].tile_vectors;
    const auto tile = Best<halves>::in(room, tile_size);
    auto sheet = Best<halves>::in(room + (halves + 1) * tile_size, lattice.sheet_places() / width);
    const V* const after[]{vectors(offer.after.mean), vectors(offer.after.chance)};

    const std::size_t deepest = std::min<std::size_t>(lattice.floors().size() - 1, offer.most_lifted);
    for (std::size_t k = 1; k <= deepest; ++k) {
      const Best<halves> parent = std::exchange(sheet, sheet + sheet_vectors(lattice, k - 1));
      for (int half = 0; half < halves; ++half) {
        expect_floor(lattice, k, k == 1 ? after[half] : parent.values[half], sheet.values[half]);
      }
    }

    const auto copy = [](auto& place, auto vector) { place = vector; };
    for (std::size_t k = deepest;; --k) {
      const Floor& floor = lattice.floors()[k];
      for (std::size_t row = 0, start = 0; row < floor.rows; row += width, start += lattice.columns()) {
        if (floor.tile_vectors >= worth_watching) watch.check();
        for (int half = 0; half < halves; ++half) {
          const V* const rows = (k == 0 ? after[half] : sheet.values[half]) + start;
          expect_tile(lattice, floor, offer.most_lifted, rows, tile.values[half]);
        }
        best_in_tile(lattice, offer, floor, row, tile);
        for (int half = 0; half < halves; ++half)
          to_sheet(lattice, tile.values[half], sheet.values[half] + start, copy);
        to_sheet(lattice, tile.keys, sheet.keys + start, copy);
      }
      if (k < deepest)
        keep_best(link_to_floor(lattice, k + 1), offer.moves, sheet + sheet_vectors(lattice, k), sheet);
      if (k == 0) return choose(offer, sheet, lattice.rolls());
      sheet = sheet + -static_cast<std::ptrdiff_t>(sheet_vectors(lattice, k - 1));
    }
  }

  template <int halves>
  static void choose(const Offer offer, const Best<halves> lifts, std::size_t rolls) {
    const V* const held_values[]{vectors(offer.held.values.mean), vectors(offer.held.values.chance)};
    V* const chosen_values[]{vectors(offer.chosen.values.mean), vectors(offer.chosen.values.chance)};
    const auto* const held_codes = reinterpret_cast<const Codes*>(offer.held.codes);
    auto* const chosen_codes = reinterpret_cast<Codes*>(offer.chosen.codes);
    for (std::size_t i = 0; i < rolls / width; ++i) {
      V lift[halves];
      V held[halves];
      for (int half = 0; half < halves; ++half)
        lift[half] = lifts.values[half][i], held[half] = held_values[half][i];
      const auto better = beats(lift, held, V{} + tolerance);
      for (int half = 0; half < halves; ++half) chosen_values[half][i] = better ? lift[half] : held[half];
      const Keys codes =
          better ? lifts.keys[i] + offer.tag : Vectors::template converted<Keys>(held_codes[i]);
      chosen_codes[i] = Vectors::template converted<Codes>(codes);
    }
  }
};

template <int width>
const Sweeps& sweeps_of_width(int faces) {
  static constexpr VectorSweeps<width, 2> two;
  static constexpr VectorSweeps<width, 3> three;
  static constexpr VectorSweeps<width, 4> four;
  if (faces == 2) return two;
  if (faces == 3) return three;
  return four;
}

}  // namespace enfilade::dice

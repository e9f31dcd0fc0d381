// The passes of the fast solver, in one text for every width of vector. worst_first.hpp has the method.
#pragma once

#include <algorithm>
#include <bit>
#include <type_traits>
#include <utility>

#include "enfilade/batch/doubles.hpp"
#include "enfilade/dice/passes.hpp"
#include "enfilade/dice/value.hpp"

namespace enfilade::dice {

// They are flattened, so that no function built for wider instructions is left for other files to use.
template <int width, int faces, Direction direction>
class VectorPasses final : public Passes {
 public:
  [[gnu::flatten]] void down(const Lifting& lifting) const override {
    for_each_block(lifting, [](const auto& block) { go_down(block); });
  }

  [[gnu::flatten]] void up(const Lifting& lifting) const override {
    for_each_block(lifting, [](const auto& block) { go_up<true>(block); });
  }

  [[gnu::flatten]] void within_rows(const RowLifting& lifting) const override {
    const std::size_t length = lifting.length / width;
    V* const sheet = vectors(lifting.sheet);
    V* const tile = vectors(lifting.room);
    Tile block{lifting.spreads, lifting.lying, {}, tile, tile + lifting.length, lifting.bits};
    for (std::size_t first = 0; first < lifting.rows; first += width, block.bits += lifting.tile_bits) {
      const std::size_t end = std::min(first + width, lifting.rows);
      // Many rows are never reached, such as those that leave a blank of a better kind lying.
      if (!backward && all_zero(sheet + first * length, sheet + end * length)) continue;
      // The last tile repeats its last row, which gets the same answer each time.
      std::array<V*, width> rows;
      for (std::size_t i = 0; i < width; ++i) rows[i] = sheet + std::min(first + i, end - 1) * length;
      turn<true>(rows, length, tile);
      lift_in_tile(block, lifting.depth, lifting.at_least_one);
      turn<false>(rows, length, tile);
    }
  }

  [[gnu::flatten]] void merge(const Merging& merging) const override {
    for_each_merged(merging, [](V& own, V& merged) {
      if constexpr (backward) {
        own = merged;
      } else {
        merged += own;
      }
    });
  }

  [[gnu::flatten]] void merge(const Merging& merging, const Lifting& lifting) const override {
    const std::uint32_t* number = merging.numbers.data();
    V* merged = nullptr;
    V* row_end = nullptr;
    for_each_block(lifting, [&, merging](const auto block) {
      for_each_lift(block, [&](V& own, Bits& bits, V& lifted, bool fresh) {
        if (merged == row_end) {
          merged = vectors(merging.merged + *number++ * merging.length);
          row_end = merged + block.length;
        }
        if constexpr (backward) {
          own = better_of<true>(*merged++, lifted, block.lying.rank, bits);
        } else {
          V lying = own;
          send_down(lying, bits, lifted, fresh);
          *merged++ += lying;
        }
      });
    });
  }

  [[gnu::flatten]] void keep(const Merging& merging, Bits* bits) const override {
    for_each_merged(merging, [&bits](V& own, V& kept) {
      if constexpr (backward) {
        const V lifted = without_rank(own);
        const auto keeps = lifted - kept <= tolerance;
        *bits++ = static_cast<Bits>(batch::bits_of<width>(keeps));
        own = keeps ? kept : lifted;
      } else {
        kept += taken(own, *bits++);
      }
    });
  }

  [[gnu::flatten]] [[nodiscard]] bool is_empty(std::span<const double> chances) const override {
    const auto* const first = reinterpret_cast<const V*>(chances.data());
    return all_zero(first, first + chances.size() / width);
  }

 private:
  using V = typename batch::Vectors<width>::Doubles;
  using Words = typename batch::Vectors<width>::Words;

  static constexpr bool backward = direction == Direction::backward;
  static constexpr std::uint64_t sign = std::uint64_t{1} << 63;

  // One block of a Lifting, in vectors.
  template <class Length>
  struct Block {
    const Spreads& spreads;
    Axis lying;
    Length length;
    V* larger;
    V* smaller;
    Bits* bits;

    [[nodiscard]] std::size_t size(int lifted) const {
      return Spreads::count(faces, lying.dice - lifted) * length;
    }
  };
  using Tile = Block<std::integral_constant<std::size_t, 1>>;

  static V* vectors(double* doubles) { return reinterpret_cast<V*>(doubles); }
  static Words words(V lanes) { return std::bit_cast<Words>(lanes); }
  static V without_rank(V values) {
    return std::bit_cast<V>(words(values) & ~(std::uint64_t{highest_rank} << rank_shift));
  }

  static bool all_zero(const V* first, const V* end) {
    return std::none_of(first, end, [](V lanes) { return batch::bits_of<width>(lanes != 0) != 0; });
  }

  // Takes out the chances whose bits are set.
  static V taken(V& chances, Bits bits) {
    const Words moved = words(chances) & batch::lanes_of<width>(static_cast<unsigned>(bits));
    chances = std::bit_cast<V>(words(chances) ^ moved);
    return std::bit_cast<V>(moved);
  }

  static void send_down(V& lying, Bits bits, V& lifted, bool fresh) {
    const V moved = taken(lying, bits);
    lifted = fresh ? moved : lifted + moved;
  }

  static void for_each_merged(const Merging merging, const auto& visit) {
    V* own = vectors(merging.rows);
    for (const std::uint32_t number : merging.numbers) {
      V* merged = vectors(merging.merged + number * merging.length);
      for (const V* const end = own + merging.length / width; own != end;) visit(*own++, *merged++);
    }
  }

  static void for_each_block(const Lifting& lifting, const auto& visit) {
    Block<std::size_t> block{lifting.spreads,          lifting.lying,
                             lifting.length / width,   vectors(lifting.larger),
                             vectors(lifting.smaller), lifting.bits};
    for (std::size_t i = 0; i < lifting.blocks; ++i) {
      visit(block);
      block.larger += block.size(0), block.smaller += block.size(1), block.bits += block.size(0);
    }
  }

  // Calls visit(place in the smaller sheet, runs of the larger with the die on each face, place in them).
  static void for_each_throw(const auto& block, const auto& visit) {
    V* smaller = block.smaller;
    for (std::uint32_t spread = 0, end = Spreads::count(faces, block.lying.dice - 1); spread < end;
         ++spread) {
      std::array<V*, faces> larger;
      for (int face = 0; face < faces; ++face)
        larger[face] = block.larger + block.spreads.with(spread, face) * block.length;
      for (std::size_t i = 0; i < block.length; ++i) visit(*smaller++, larger, i);
    }
  }

  // Calls visit(place in the larger sheet, its bits, its place without its worst die, whether that is new).
  // The spreads with the same worst face lie together, and those that they leave lie together at the end.
  static void for_each_lift(const auto& block, const auto& visit) {
    V* larger = block.larger;
    Bits* bits = block.bits;
    const auto run = [&](std::size_t spreads, bool fresh) {
      V* const end = block.smaller + block.size(1);
#pragma GCC unroll 2
      for (V* smaller = end - spreads * block.length; smaller != end; ++smaller)
        visit(*larger++, *bits++, *smaller, fresh);
    };
    run(Spreads::count(faces, block.lying.dice - 1), true);
    for (int left = faces - 1; left > 0; --left)
      run(left == 1 ? 1 : Spreads::count(left, block.lying.dice - 1), false);
  }

  static void go_down(const auto block) {
    if constexpr (backward) {
      for_each_throw(block, [&](V& lifted, const auto& thrown, std::size_t i) {
        V mean = block.lying.chances[0] * thrown[0][i];
        for (int face = 1; face < faces; ++face) mean += block.lying.chances[face] * thrown[face][i];
        lifted = mean;
      });
    } else {
      for_each_lift(
          block, [](V& lying, Bits bits, V& lifted, bool fresh) { send_down(lying, bits, lifted, fresh); });
    }
  }

  // Unless `contested`, what is held is of rank 0, and wins every tie.
  template <bool contested>
  static V better_of(V held, V lifted, std::uint64_t rank, Bits& bits) {
    const Words offered = words(lifted) + (rank << rank_shift);
    // The lower rank needs a lead of only minus the tolerance.
    const V needed =
        std::bit_cast<V>(((offered - words(held)) & (contested ? sign : 0)) | words(V{} + tolerance));
    const auto better = without_rank(lifted) - (contested ? without_rank(held) : held) > needed;
    bits = static_cast<Bits>(batch::bits_of<width>(better));
    return better ? std::bit_cast<V>(offered) : held;
  }

  template <bool contested>
  static void go_up(const auto block) {
    if constexpr (backward) {
      for_each_lift(block, [&](V& lying, Bits& bits, const V lifted, bool /*fresh*/) {
        lying = better_of<contested>(lying, lifted, block.lying.rank, bits);
      });
    } else {
      for_each_throw(block, [&](const V lifted, const auto& thrown, std::size_t i) {
        for (int face = 0; face < faces; ++face) thrown[face][i] += block.lying.chances[face] * lifted;
      });
    }
  }

  static void take_lifts(const auto block) {
    for_each_lift(block, [&](V& lying, Bits& bits, const V lifted, bool /*fresh*/) {
      lying = std::bit_cast<V>(words(lifted) + (block.lying.rank << rank_shift));
      bits = Bits{(1 << width) - 1};
    });
  }

  // Goes down `depth` dice and up again. The sheets lie end to end, and so do their bits.
  static void lift_in_tile(const Tile& whole, int depth, bool at_least_one) {
    Tile tile = whole;
    for (int lifted = 0; lifted < depth; ++lifted) {
      go_down(tile);
      tile.bits += tile.size(0);
      tile.larger = std::exchange(tile.smaller, tile.smaller + tile.size(1));
      --tile.lying.dice;
    }
    for (int lifted = depth - 1; lifted >= 0; --lifted) {
      ++tile.lying.dice;
      tile.smaller = std::exchange(tile.larger, lifted == 0 ? whole.larger : tile.larger - tile.size(0));
      tile.bits -= tile.size(0);
      backward && at_least_one && lifted == 0 ? take_lifts(tile) : go_up<false>(tile);
    }
  }

  // Between rows and a tile, which has a lane for each row.
  template <bool into_tile>
  static void turn(const std::array<V*, width> rows, std::size_t length, V* tile) {
    for (std::size_t column = 0; column < length; ++column, tile += width) {
      const auto in_row = [&](int lane) -> V& { return rows[lane][column]; };
      const auto in_tile = [&](int lane) -> V& { return tile[lane]; };
      into_tile ? batch::copy_transposed<width>(in_row, in_tile)
                : batch::copy_transposed<width>(in_tile, in_row);
    }
  }
};

template <int width, int faces>
const Passes& passes_of_faces(Direction direction) {
  static constexpr VectorPasses<width, faces, Direction::backward> backward;
  static constexpr VectorPasses<width, faces, Direction::forward> forward;
  if (direction == Direction::backward) return backward;
  return forward;
}

template <int width>
const Passes& passes_of_width(int faces, Direction direction) {
  return faces == 3 ? passes_of_faces<width, 3>(direction) : passes_of_faces<width, 4>(direction);
}

}  // namespace enfilade::dice

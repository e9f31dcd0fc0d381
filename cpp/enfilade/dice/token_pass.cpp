#include "enfilade/dice/token_pass.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace enfilade::dice {
namespace {

constexpr std::size_t part_doubles = 5000;

}  // namespace

Shape::Shape(int faces, const Groups& groups, int most_lifted, std::size_t vector_width)
    : spreads(faces, dice_in(groups)), most(most_lifted), width(vector_width) {
  const std::array ranks = die_ranks(most);
  std::array axes{Axis{groups[0], ranks[0]}, Axis{groups[1], ranks[1]}, Axis{groups[2], ranks[2]}};
  // The most dice go in the rows, which wastes least on padding.
  std::ranges::sort(axes, {}, [](const Axis& axis) { return std::pair{axis.dice, axis.rank}; });
  outer = axes[0], middle = axes[1], inner = axes[2];
  row = (count(inner) + width - 1) / width * width;
  plane = count(middle) * row;
  part = std::clamp<std::size_t>(part_doubles / plane, 1, count(outer));

  room = width * (row + row_places(most + 1));
  for (int i = 0; i <= std::min(most, outer.dice); ++i) {
    for (int j = 0; j <= std::min(most - i, middle.dice); ++j) {
      const std::size_t rows = count(outer, i) * count(middle, j);
      if (i + j > 0)
        room += (merged_rows(i + j) + (j == 0 ? rows : i == 0 ? part * count(middle, j) : 0)) * row;
      if (i + j < most) outer_bits += rows * row * (j == 0 ? 2 : 1) / width;
      const std::size_t padding = (count(outer, i) / part + 1) * width;
      bits += (rows + padding) * row_places(most - i - j) / width + 1;
    }
  }
  bits += outer_bits + count(outer) * plane / width;
}

std::size_t Shape::row_places(int depth) const {
  std::size_t places = 0;
  for (int lifted = 0; lifted < depth && lifted <= inner.dice; ++lifted) places += count(inner, lifted);
  return places;
}

TokenPass::TokenPass(const Shape& shape, Direction direction, std::span<const std::uint32_t> sums,
                     double* kept, double* room, Bits* bits, batch::Watch& watch)
    : shape_(shape),
      backward_(direction == Direction::backward),
      passes_(passes_for(static_cast<int>(shape.width), shape.spreads.faces(), direction)),
      sums_(sums),
      kept_(kept),
      room_(room),
      kept_bits_(bits),
      bits_(bits + sums.size() * shape.row / shape.width),
      watch_(watch) {}

// Takes the room and the bits for lifting one more die along an axis.
Lifting TokenPass::next_lifting(const Axis& axis, int lifted, std::size_t blocks, std::size_t length,
                                double* sheet) {
  Lifting lifting{shape_.spreads, axis, blocks, length, sheet, room_, bits_};
  lifting.lying.dice -= lifted;
  if (blocks * shape_.count(axis, lifted) * length > part_doubles) watch_.check();
  room_ += blocks * shape_.count(axis, lifted + 1) * length;
  bits_ += blocks * shape_.count(axis, lifted) * length / shape_.width;
  return lifting;
}

// `meanwhile` improves both sheets, or sends on their chances.
void TokenPass::lift(const Lifting& lifting, const auto& meanwhile) {
  // For the last token, the merged sheets take the means and throw the dice.
  if (!idle_ && (!is_last() || !backward_)) passes_.down(lifting);
  meanwhile(lifting.smaller);
  if (!idle_ && (!is_last() || backward_)) passes_.up(lifting);
  room_ = lifting.smaller;
}

void TokenPass::play(double* sheet) {
  if (!backward_) passes_.keep({sheet, sums_, shape_.row, kept_}, kept_bits_);
  lift_outer(sheet, 0);
  if (backward_) passes_.keep({sheet, sums_, shape_.row, kept_}, kept_bits_);
}

void TokenPass::play_last(double* sheet, double* after) {
  std::vector<std::pair<int, int>> lifts;
  merged_.resize(static_cast<std::size_t>(shape_.outer.dice + 1) * (shape_.middle.dice + 1));
  for (int i = 0; i <= std::min(shape_.most, shape_.outer.dice); ++i) {
    for (int j = 0; j <= std::min(shape_.most - i, shape_.middle.dice); ++j) {
      const std::size_t size = shape_.merged_rows(i + j) * shape_.row;
      merged(i, j) = i + j == 0 ? after : std::exchange(room_, room_ + size);
      if (!backward_) std::fill_n(merged(i, j), size, 0);
      lifts.emplace_back(i, j);
    }
  }
  const auto last_die = [&](int i, int j) {
    Axis lying = j > 0 ? shape_.middle : shape_.outer;
    lying.dice = shape_.outer.dice + shape_.middle.dice - i - j + 1;
    double* const larger = j > 0 ? merged(i, j - 1) : merged(i - 1, 0);
    return Lifting{shape_.spreads, lying, 1, shape_.row, larger, merged(i, j), bits_};
  };
  Bits* const inner_bits = bits_ + shape_.outer_bits;
  const auto lift_in_merged_rows = [&] {
    Bits* const resume = std::exchange(bits_, inner_bits);
    for (const auto& [i, j] : lifts) lift_inner(merged(i, j), shape_.merged_rows(i + j), i + j);
    bits_ = resume;
  };

  if (backward_) {
    for (std::size_t k = 1; k < lifts.size(); ++k) passes_.down(std::apply(last_die, lifts[k]));
    lift_in_merged_rows();
    play(sheet);
  } else {
    play(sheet);
    lift_in_merged_rows();
    for (std::size_t k = lifts.size() - 1; k > 0; --k) passes_.up(std::apply(last_die, lifts[k]));
  }
}

void TokenPass::lift_outer(double* sheet, int i) {
  const std::size_t part = is_last() ? 1 : shape_.part;
  const auto in_parts = [&] {
    for (std::size_t first = 0, end = shape_.count(shape_.outer, i); first < end; first += part) {
      const std::span planes(sheet + first * shape_.plane, std::min(part, end - first) * shape_.plane);
      idle_ = !backward_ && passes_.is_empty(planes);
      is_last() ? lift_middle_last(planes.data(), first, i, 0)
                : lift_middle(planes.data(), planes.size() / shape_.plane, i, 0);
    }
    idle_ = false;
  };
  if (i == std::min(shape_.most, shape_.outer.dice)) return in_parts();
  lift(next_lifting(shape_.outer, i, 1, shape_.plane, sheet), [&](double* smaller) {
    lift_outer(smaller, i + 1);
    in_parts();
  });
}

void TokenPass::lift_middle(double* sheet, std::size_t planes, int i, int j) {
  const auto in_rows = [&] { lift_inner(sheet, planes * shape_.count(shape_.middle, j), i + j); };
  if (j == std::min(shape_.most - i, shape_.middle.dice)) return in_rows();
  lift(next_lifting(shape_.middle, j, planes, shape_.row, sheet), [&](double* smaller) {
    lift_middle(smaller, planes, i, j + 1);
    in_rows();
  });
}

// For the last token, whose rows are worked in the merged sheets.
void TokenPass::lift_middle_last(double* sheet, std::size_t plane, int i, int j) {
  const std::size_t rows = shape_.count(shape_.middle, j);
  const Merging merging{sheet, sums_.subspan(plane * shape_.count(shape_.middle), rows), shape_.row,
                        merged(i, j)};
  if (j == std::min(shape_.most - i, shape_.middle.dice)) return idle_ ? void() : passes_.merge(merging);
  const Lifting lifting = next_lifting(shape_.middle, j, 1, shape_.row, sheet);
  if (!backward_ && !idle_) passes_.merge(merging, lifting);
  lift_middle_last(lifting.smaller, plane, i, j + 1);
  if (backward_) passes_.merge(merging, lifting);
  room_ = lifting.smaller;
}

void TokenPass::lift_inner(double* sheet, std::size_t rows, int lifted) {
  const int depth = std::min(shape_.most - lifted, shape_.inner.dice);
  if (depth == 0) return;
  const std::size_t tile_bits = shape_.row_places(depth);
  if (!idle_)
    passes_.within_rows(
        {shape_.spreads, shape_.inner, depth, lifted == 0, rows, shape_.row, sheet, room_, bits_, tile_bits});
  bits_ += (rows + shape_.width - 1) / shape_.width * tile_bits;
}

}  // namespace enfilade::dice

#include "enfilade/dice/worst_first.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "enfilade/batch/doubles.hpp"
#include "enfilade/batch/widened.hpp"
#include "enfilade/dice/token_pass.hpp"

namespace enfilade::dice {
namespace {

// The caller's faces, worst first.
using Order = std::array<int, max_spread_faces>;

// Smaller gains come of overkill. They lead to choices that all but tie, which rounding would settle.
constexpr double clear_gain = 0x1p-24;

// A tie between two faces goes to lifting the later-listed. To lift the other first is sound only if that is
// truly better, or makes no difference at all.
bool holds(const Order& order, const Spreads& spreads, int dice, std::span<const Kept> kept) {
  for (; !kept.empty(); kept = kept.subspan(spreads.count(dice))) {
    for (int place = 0; place + 1 < spreads.faces(); ++place) {
      const bool may_tie = order[place] > order[place + 1];
      for (std::uint32_t rest = 0; rest < spreads.count(dice - 1); ++rest) {
        const Kept& worse = kept[spreads.with(rest, order[place])];
        const Kept& better = kept[spreads.with(rest, order[place + 1])];
        const double gain = better.value - worse.value;
        const bool ties = may_tie ? std::abs(gain) <= tolerance : better.outcome == worse.outcome;
        if (gain < clear_gain && !ties) return false;
      }
    }
  }
  return true;
}

std::optional<Order> order_of(const Spreads& spreads, int dice, std::span<const Kept> kept) {
  Order order{};
  for (int place = 0; place < spreads.faces(); ++place) order[place] = spreads.faces() - 1 - place;
  if (holds(order, spreads, dice, kept)) return order;
  std::swap(order[1], order[2]);  // under Critical, a surge is better than a hit
  return holds(order, spreads, dice, kept) ? std::optional(order) : std::nullopt;
}

Groups reordered(Groups groups, int faces, const Order& order) {
  for (Group& group : groups) {
    const std::array listed = group.chances;
    for (int place = 0; place < faces; ++place) group.chances[place] = listed[order[place]];
  }
  return groups;
}

// For each spread of `dice` and each of the first `length` spreads, the number of their sum.
std::vector<std::uint32_t> sums_of(const Spreads& spreads, int dice, std::size_t length) {
  std::vector<std::uint32_t> sums(spreads.count(dice) * length);
  std::iota(sums.data(), sums.data() + length, 0);
  spreads.add_each(dice, length, sums.data());
  return sums;
}

// Carries numbers between the caller's ends and a merged sheet.
class Ends {
 public:
  Ends(const Shape& shape, int dice, const Order& order)
      : shape_(shape),
        totals_(sums_of(shape.spreads, dice - shape.inner.dice, shape.count(shape.inner))),
        end_of_(shape.spreads.count(dice)),
        by_total_(end_of_.size()) {
    for (std::uint32_t total = 0; total < end_of_.size(); ++total) {
      const Spread worst_first = shape.spreads.spread(total, dice);
      Spread listed{};
      for (int place = 0; place < shape.spreads.faces(); ++place) listed[order[place]] = worst_first[place];
      end_of_[total] = shape.spreads.number(listed);
    }
  }

  void write_values(const Kept* kept, double* merged) {
    for (std::size_t i = 0; i < end_of_.size(); ++i) by_total_[i] = kept[end_of_[i]].value + raised_by;
    if (shape_.row > shape_.count(shape_.inner)) std::fill_n(merged, shape_.merged_rows() * shape_.row, 0);
    for_each_place(merged, [](double& place, double value) { place = value; });
  }

  void add_chances(const double* merged, double* chances) {
    std::ranges::fill(by_total_, 0);
    for_each_place(merged, [](double place, double& chance) { chance += place; });
    for (std::size_t i = 0; i < end_of_.size(); ++i) chances[end_of_[i]] += by_total_[i];
  }

 private:
  void for_each_place(auto* merged, const auto& visit) {
    const std::size_t columns = shape_.count(shape_.inner);
    for (std::size_t first = 0; first < totals_.size(); first += columns, merged += shape_.row) {
      for (std::size_t i = 0; i < columns; ++i) visit(merged[i], by_total_[totals_[first + i]]);
    }
  }

  const Shape& shape_;
  std::vector<std::uint32_t> totals_;
  std::vector<std::uint32_t> end_of_;
  std::vector<double> by_total_;
};

void throw_all(const Shape& shape, double* sheet) {
  const auto chances = [&](const Group& group) { return shape.spreads.chances({&group, 1}); };
  const std::vector<double> outer = chances(shape.outer);
  const std::vector<double> middle = chances(shape.middle);
  std::vector<double> inner = chances(shape.inner);
  inner.resize(shape.row);
  batch::widened([&] {
    for (const double first : outer) {
      for (const double second : middle) {
        for (const double third : inner) *sheet++ = first * second * third;
      }
    }
  });
}

// The sheet, two merged sheets, and the room.
std::size_t doubles_for(const Shape& shape) {
  return shape.count(shape.outer) * shape.plane + 2 * shape.merged_rows() * shape.row + shape.room;
}

}  // namespace

bool suits_worst_first(int faces, const Groups& groups, const Token& token) {
  const auto kinds = std::ranges::count_if(groups, [](const Group& group) { return group.dice > 0; });
  const std::uint64_t top_rank = token.dice * die_ranks(token.dice).back();
  return faces > 2 && kinds > 1 && token.dice > 0 && top_rank <= highest_rank && !token.all_or_nothing &&
         !token.first_may_lift_none;
}

double worst_first_bytes(int faces, const Groups& groups, const Token& token, batch::Path path) {
  const Shape shape(faces, groups, token.dice, batch::doubles_in(path));
  const std::size_t numbers =
      shape.merged_rows() * shape.row + shape.count(shape.outer) * shape.count(shape.middle);
  const double ends = shape.spreads.count(dice_in(groups));
  return static_cast<double>(8 * doubles_for(shape) + 4 * numbers + shape.bits * token.uses) +
         24 * ends * (token.uses + 2);
}

std::optional<std::vector<double>> worst_first_odds(int faces, const Groups& groups, const Token& token,
                                                    std::span<const Kept> kept, batch::Path path,
                                                    batch::Watch& watch) {
  const int dice = dice_in(groups);
  const auto fits = [](const Kept& end) { return end.value >= 0 && end.value <= highest_value; };
  const std::optional<Order> order = order_of(Spreads(faces, dice), dice, kept);
  if (!order || !std::ranges::all_of(kept, fits)) return std::nullopt;

  const Shape shape(faces, reordered(groups, faces, *order), token.dice, batch::doubles_in(path));
  const batch::Workspace memory(doubles_for(shape) * sizeof(double) + shape.bits * token.uses);
  const std::size_t merged_size = shape.merged_rows() * shape.row;
  double* const sheet = memory.items<double>();
  double* const keeping = sheet + shape.count(shape.outer) * shape.plane;
  double* const after = keeping + merged_size;
  auto* const bits = reinterpret_cast<Bits*>(sheet + doubles_for(shape));
  const auto sums = sums_of(shape.spreads, shape.outer.dice, shape.count(shape.middle));
  const std::size_t stage = kept.size() > shape.spreads.count(dice) ? shape.spreads.count(dice) : 0;
  const auto play = [&](Direction direction, int spent) {
    TokenPass pass(shape, direction, sums, keeping, after + merged_size, bits + spent * shape.bits, watch);
    spent + 1 == token.uses ? pass.play_last(sheet, after) : pass.play(sheet);
  };
  Ends ends(shape, dice, *order);

  ends.write_values(&kept[token.uses * stage], after);
  std::copy_n(after, merged_size, keeping);
  for (int spent = token.uses - 1; spent >= 0; --spent) {
    if (stage > 0) ends.write_values(&kept[spent * stage], keeping);
    play(Direction::backward, spent);
  }

  std::vector<double> chances(kept.size());
  throw_all(shape, sheet);
  for (int spent = 0; spent < token.uses; ++spent) {
    if (stage > 0 || spent == 0) std::fill_n(keeping, merged_size, 0);
    play(Direction::forward, spent);
    if (stage > 0) ends.add_chances(keeping, &chances[spent * stage]);
  }
  if (stage == 0) std::transform(after, after + merged_size, keeping, after, std::plus{});
  ends.add_chances(after, &chances[token.uses * stage]);
  return chances;
}

}  // namespace enfilade::dice

// Takes the fast solver's sheet through one token, in either direction. worst_first.hpp has the method.
#pragma once

#include <vector>

#include "enfilade/batch/watch.hpp"
#include "enfilade/dice/lattice.hpp"
#include "enfilade/dice/passes.hpp"

namespace enfilade::dice {

// A sheet is [outer kind][middle kind][inner kind], with the spreads of that kind's dice along each axis. A
// row is the inner axis, and a plane is all but the outer. A merged sheet has a row for each total of the
// outer and middle dice. Sizes are in doubles, and can be asked of any pool.
struct Shape {
  Shape(int faces, const Groups& groups, int most_lifted, std::size_t vector_width);

  [[nodiscard]] std::size_t count(const Axis& axis, int lifted = 0) const {
    return spreads.count(axis.dice - lifted);
  }
  [[nodiscard]] std::size_t merged_rows(int lifted = 0) const {
    return spreads.count(outer.dice + middle.dice - lifted);
  }
  // The places in a row with fewer than `depth` of its dice lifted.
  [[nodiscard]] std::size_t row_places(int depth) const;

  Spreads spreads;
  int most;  // dice that one token lifts
  std::size_t width;
  Axis outer;
  Axis middle;
  Axis inner;
  std::size_t row = 0;
  std::size_t plane = 0;
  std::size_t part = 0;  // the planes that are worked at a time, to stay in the cache
  // The most that one token needs: room beside its sheet, and Bits for the two outer axes, and in all.
  std::size_t room = 0;
  std::size_t outer_bits = 0;
  std::size_t bits = 0;
};

class TokenPass {
 public:
  // `sums` has the merged row for each row of the sheet. Both directions meet the bits in the same order.
  // `kept` is a merged sheet, for the rolls that are kept rather than spend the token.
  TokenPass(const Shape& shape, Direction direction, std::span<const std::uint32_t> sums, double* kept,
            double* room, Bits* bits, batch::Watch& watch);

  void play(double* sheet);
  // Once the last token is spent only totals count, so `after` is a merged sheet too, and the whole sheets
  // serve only to choose.
  void play_last(double* sheet, double* after);

 private:
  [[nodiscard]] bool is_last() const { return !merged_.empty(); }
  double*& merged(int i, int j) { return merged_[i * (shape_.middle.dice + 1) + j]; }

  Lifting next_lifting(const Axis& axis, int lifted, std::size_t blocks, std::size_t length, double* sheet);
  void lift(const Lifting& lifting, const auto& meanwhile);
  // `i` and `j` count the outer and the middle dice that are lifted.
  void lift_outer(double* sheet, int i);
  void lift_middle(double* sheet, std::size_t planes, int i, int j);
  void lift_middle_last(double* sheet, std::size_t plane, int i, int j);
  void lift_inner(double* sheet, std::size_t rows, int lifted);

  const Shape& shape_;
  bool backward_;
  const Passes& passes_;
  std::span<const std::uint32_t> sums_;
  double* kept_;
  double* room_;
  Bits* kept_bits_;
  Bits* bits_;
  batch::Watch& watch_;
  bool idle_ = false;  // in planes that nothing reaches, it only steps over their bits
  std::vector<double*> merged_;
};

}  // namespace enfilade::dice

// The rows of a batch that ask the same question, so that it is solved once.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "enfilade/legion/attack/batches.hpp"

namespace enfilade::legion {

// Armor's gap between its largest X and "all" is left to check_clashes.
inline int most_in_column(const Field& field) {
  return field.kind == Field::Kind::armor ? unlimited : field.most();
}

class RepeatedRows {
 public:
  RepeatedRows(const Rows& rows, std::uint64_t begin, std::uint64_t end);

  // Questions are numbered in the order of their first rows.
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const std::uint64_t> rows_of(std::size_t question) const {
    return std::span(rows_).subspan(starts_[question], starts_[question + 1] - starts_[question]);
  }

 private:
  std::vector<std::uint64_t> rows_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace enfilade::legion

// The second observation layout: one row for the game, then a row for each unit and for each area of the
// table. A game describes a state once, and the same calls give the numbers or their names.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "enfilade/geometry/terrain.hpp"

namespace enfilade::play {

enum class Part { game, unit, area };
inline constexpr int parts = 3;

// By Part: the names of a row's numbers, and how many rows there are.
struct FeatureLayout {
  std::array<std::vector<std::string>, parts> names;
  std::array<int, parts> rows{};

  // Where a part begins. The part after the last begins at the end.
  [[nodiscard]] std::size_t offset(int part) const {
    std::size_t before = 0;
    for (int each = 0; each < part; ++each) before += names[each].size() * rows[each];
    return before;
  }
  [[nodiscard]] std::size_t size() const { return offset(parts); }
};

class Features {
 public:
  // Learns the layout.
  explicit Features(FeatureLayout& layout) : learning_(&layout) {}
  // Writes the numbers. The layout may have more rows than the battle, and those stay 0.
  Features(const FeatureLayout& layout, std::span<float> numbers) {
    std::ranges::fill(numbers, 0.0F);
    for (int part = 0; part < parts; ++part) {
      rows_[part] = numbers.data() + layout.offset(part);
      widths_[part] = layout.names[part].size();
    }
  }

  // The first row of a part must be whole. A later one may stop short.
  void begin(Part kind) {
    const int part = static_cast<int>(kind);
    if (learning_ != nullptr) {
      names_ = learning_->rows[part]++ == 0 ? &learning_->names[part] : nullptr;
    } else {
      next_ = rows_[part];
      rows_[part] += widths_[part];
    }
  }

  // A name's words are joined by dots. Their last may be a number.
  struct Name {
    std::string_view first;
    std::string_view second = {};
    int number = -1;
  };

  // The value's share of `full`, from -1 to 1.
  void put(const Name& name, int value, int full = 1) {
    if (learning_ != nullptr) [[unlikely]] {
      return learn(name);
    }
    if (value != 0)
      *next_ = std::clamp(static_cast<float>(value) / static_cast<float>(std::max(full, 1)), -1.0F, 1.0F);
    ++next_;
  }

  void one_of(std::string_view name, int chosen, std::span<const std::string_view> words) {
    for (int word = 0; word < std::ssize(words); ++word) put({name, words[word]}, word == chosen);
  }
  void one_of(std::string_view name, int chosen, int count) {
    for (int number = 0; number < count; ++number) put({name, {}, number}, number == chosen);
  }

  // Places and lengths share one scale, so that they mean the same on every table.
  void length(const Name& name, geometry::Length value) { put(name, value, geometry::max_table_side); }

  // Begins an area's row with its shape and its ground.
  void begin_area(const geometry::Piece& piece) {
    begin(Part::area);
    put({"present"}, 1);
    length({"x"}, piece.box.centre().x);
    length({"y"}, piece.box.centre().y);
    length({"width"}, piece.box.high.x - piece.box.low.x);
    length({"depth"}, piece.box.high.y - piece.box.low.y);
    length({"radius"}, piece.radius);
    put({"height"}, piece.height, 12 * geometry::inch);
    put({"cover"}, static_cast<int>(piece.cover), 2);
    put({"difficult"}, piece.going == geometry::Going::difficult);
    put({"impassable"}, piece.going == geometry::Going::impassable);
  }

 private:
  void learn(const Name& name) {
    if (names_ == nullptr) return;
    std::string& text = names_->emplace_back(name.first);
    if (!name.second.empty()) text.append(".").append(name.second);
    if (name.number >= 0) text.append(".").append(std::to_string(name.number));
  }

  FeatureLayout* learning_ = nullptr;
  std::vector<std::string>* names_ = nullptr;
  std::array<float*, parts> rows_{};
  std::array<std::size_t, parts> widths_{};
  float* next_ = nullptr;
};

}  // namespace enfilade::play

#include "enfilade/batch/column.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>
#include <type_traits>

#include "enfilade/batch/widened.hpp"
#include "enfilade/error.hpp"

namespace enfilade::batch {
namespace {

// Calls work(Item{}, stride). A dense column's stride is a constant, which lets its loop vectorise.
template <class Work>
void with_layout(const Column& column, const Work& work) {
  const auto with_item = [&]<class Item>(Item item) {
    if (column.stride == sizeof(Item))
      return work(item, std::integral_constant<std::ptrdiff_t, sizeof(Item)>{});
    return work(item, column.stride);
  };
  if (column.width == 1) return with_item(std::uint8_t{});
  if (column.width == 2) return with_item(std::uint16_t{});
  if (column.width == 4) return with_item(std::uint32_t{});
  with_item(std::uint64_t{});
}

// The caller's array need not be aligned.
template <class Item>
Item load(const std::byte* from) {
  Item item;
  std::memcpy(&item, from, sizeof item);
  return item;
}

// Gives every bit that was set in some item, and the largest byte written.
template <class Item>
std::pair<Item, std::uint8_t> narrow(const std::byte* from, auto step, std::ptrdiff_t rows,
                                     std::uint8_t* to) {
  Item bits = 0;
  for (std::ptrdiff_t i = 0; i < rows; ++i) {
    const auto item = load<Item>(from + i * step);
    bits |= item;
    to[i] = static_cast<std::uint8_t>(item);
  }
  std::uint8_t largest = 0;
  for (std::ptrdiff_t i = 0; i < rows; ++i) largest = std::max(largest, to[i]);
  return {bits, largest};
}

}  // namespace

std::string in_row(const std::string& field, std::uint64_t row) {
  return field + "[" + std::to_string(row) + "]";
}

void Column::read(std::uint64_t begin, std::uint64_t end, int most, std::uint8_t* out) const {
  const std::byte* first = data + static_cast<std::ptrdiff_t>(begin) * stride;
  const auto rows = static_cast<std::ptrdiff_t>(end - begin);
  with_layout(*this, [&]<class Item>(Item, auto step) {
    const int limit = is_signed && width == 1 ? std::min(most, 127) : most;
    Item bits = 0;
    std::uint8_t largest = 0;
    widened([&] { std::tie(bits, largest) = narrow<Item>(first, step, rows, out); });
    if (bits == static_cast<std::uint8_t>(bits) && largest <= limit) return;

    std::ptrdiff_t row = 0;
    while (row + 1 < rows && load<Item>(first + row * step) <= static_cast<Item>(limit)) ++row;
    const auto item = load<Item>(first + row * step);
    const std::string given =
        is_signed ? std::to_string(static_cast<std::make_signed_t<Item>>(item)) : std::to_string(item);
    throw Error(stride == 0 ? field : in_row(field, begin + row),
                "must be between 0 and " + std::to_string(most) + ", not " + given);
  });
}

void Column::write(std::uint64_t begin, std::uint64_t end, const std::uint8_t* in) const {
  std::byte* first = data + static_cast<std::ptrdiff_t>(begin) * stride;
  with_layout(*this,
              [first, in, rows = static_cast<std::ptrdiff_t>(end - begin)]<class Item>(Item, auto step) {
                std::byte* const to = first;
                const std::uint8_t* const from = in;
                for (std::ptrdiff_t i = 0, count = rows; i < count; ++i) {
                  const Item item = from[i];
                  std::memcpy(to + i * step, &item, sizeof item);
                }
              });
}

}  // namespace enfilade::batch

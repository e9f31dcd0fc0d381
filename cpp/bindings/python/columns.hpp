#pragma once

#include <bit>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "bindings/python/bindings.hpp"
#include "enfilade/batch/column.hpp"
#include "enfilade/error.hpp"

namespace enfilade::bindings {

// Views of Python arrays with `rows` rows each. The arrays cannot move or shrink while this lives.
class Columns {
 public:
  explicit Columns(std::uint64_t rows) : rows_(rows) {}

  // An array of no dimensions gives every row the same value.
  batch::Column input(const std::string& field, const py::buffer& array) { return view(field, array, false); }
  batch::Column output(const std::string& field, const py::buffer& array) { return view(field, array, true); }

 private:
  batch::Column view(const std::string& field, const py::buffer& array, bool writable) {
    const py::buffer_info& held = held_.emplace_back(array.request(writable));
    std::string_view format = held.format;
    constexpr std::string_view native = std::endian::native == std::endian::little ? "@=<" : "@=>";
    if (format.size() == 2 && native.find(format[0]) != std::string_view::npos) format.remove_prefix(1);
    if (format.size() != 1 || format.find_first_of("?bBhHiIlLqQ") != 0) {
      throw Error(field, "must be an array of integers in this machine's byte order");
    }
    const bool repeated = held.ndim == 0 && !writable;
    if (!repeated && (held.ndim != 1 || static_cast<std::uint64_t>(held.shape[0]) != rows_)) {
      throw Error(field, "must be a one-dimensional array of " + std::to_string(rows_) + " rows");
    }
    return {field, static_cast<std::byte*>(held.ptr), repeated ? 0 : held.strides[0],
            static_cast<int>(held.itemsize), format[0] >= 'a'};
  }

  std::uint64_t rows_;
  std::deque<py::buffer_info> held_;
};

}  // namespace enfilade::bindings

// A state's fields as nested dicts and lists of Python integers, and back.
#pragma once

#include <cstddef>

#include "bindings/python/bindings.hpp"
#include "enfilade/play/layout.hpp"

namespace enfilade::bindings {

py::object read_fields(const play::Layout& layout, const std::byte* bytes);
// Refuses a field that is unknown, or outside the range of its type. One that may be missing is left as it
// is.
void write_fields(const play::Layout& layout, std::byte* bytes, py::handle fields, bool allow_missing);

}  // namespace enfilade::bindings

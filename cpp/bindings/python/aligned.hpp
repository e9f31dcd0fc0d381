#pragma once

#include <pybind11/numpy.h>

#include "bindings/python/bindings.hpp"
#include "enfilade/error.hpp"

namespace enfilade::bindings {

// An array that is written through typed pointers. NumPy lets a view start at any byte.
template <class Array>
Array& aligned(Array& out) {
  if (!out.attr("flags").attr("aligned").template cast<bool>())
    throw Error("out", "must be aligned in memory");
  return out;
}

}  // namespace enfilade::bindings

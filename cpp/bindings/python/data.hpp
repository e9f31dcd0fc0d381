// Python's plain values as the core's, for its one generic reader.
#pragma once

#include "bindings/python/bindings.hpp"
#include "enfilade/data.hpp"

namespace enfilade::bindings {

Data to_data(py::handle given);

}  // namespace enfilade::bindings

#pragma once

#include "bindings/python/bindings.hpp"

namespace enfilade::bindings {

// Adds the search, and what else a player may ask of a state, to the `play` submodule.
void bind_search(py::module_& module);

}  // namespace enfilade::bindings

#include "bindings/bindings.hpp"

namespace enfilade::bindings {

void bind_play(py::module_& /*module*/) {}

}  // namespace enfilade::bindings

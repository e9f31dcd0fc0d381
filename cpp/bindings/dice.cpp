#include "bindings/bindings.hpp"

namespace enfilade::bindings {

void bind_dice(py::module_& /*module*/) {}

}  // namespace enfilade::bindings

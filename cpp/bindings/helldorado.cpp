#include "bindings/bindings.hpp"

namespace enfilade::bindings {

void bind_helldorado(py::module_& /*module*/) {}

}  // namespace enfilade::bindings

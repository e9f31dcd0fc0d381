#include "bindings/bindings.hpp"

namespace enfilade::bindings {

void bind_legion_attack(py::module_& /*module*/) {}

}  // namespace enfilade::bindings

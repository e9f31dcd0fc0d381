#include "bindings/bindings.hpp"

namespace enfilade::bindings {

void bind_legion_game(py::module_& /*module*/) {}

}  // namespace enfilade::bindings

#include "bindings/bindings.hpp"

namespace enfilade::bindings {

void bind_helldorado_game(py::module_& /*module*/) {}

}  // namespace enfilade::bindings

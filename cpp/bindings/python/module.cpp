#include <exception>

#include "bindings/python/bindings.hpp"
#include "enfilade/dice/stream.hpp"
#include "enfilade/words.hpp"

namespace enfilade::bindings {
namespace {

void raise_in_python(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param)
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const py::object type = py::module_::import("enfilade.errors").attr("Error");
    const py::object field = error.field().empty() ? py::object(py::none()) : py::str(error.field());
    const auto* word = dynamic_cast<const UnknownWord*>(&error);
    py::set_error(type, type(error.what(), field, word ? word->suggestions() : std::vector<std::string>()));
  }
}

// pybind11 aborts on pickle's oldest protocols, and `Class.__new__(Class)` gives it an object that was never
// constructed. Python refuses that call for a class whose allocator is not its base's.
void seal(const py::module_& module) {
  for (const auto [name, value] : py::dict(module.attr("__dict__"))) {
    if (!py::isinstance<py::type>(value)) continue;
    value.attr("__reduce__") =
        py::cpp_function([](py::handle) { throw py::type_error("an object of the core cannot be pickled"); },
                         py::is_method(value));
    reinterpret_cast<PyTypeObject*>(value.ptr())->tp_new = [](PyTypeObject* type, PyObject*, PyObject*) {
      return py::detail::make_new_instance(type);
    };
  }
}

void bind(py::module_& core) {
  py::register_local_exception_translator(raise_in_python);
  core.attr("VERSION") = ENFILADE_VERSION;
  core.attr("STREAM_VERSION") = dice::stream_version;
  const auto area = [&](const char* name, void (*fill)(py::module_&)) {
    py::module_ module = core.def_submodule(name);
    fill(module);
    seal(module);
  };
  area("dice", bind_dice);
  area("play", bind_play);
  area("legion_attack", bind_legion_attack);
  area("legion_cards", bind_legion_cards);
  area("legion_pools", bind_legion_pools);
  area("legion_battle", bind_legion_battle);
  area("helldorado", bind_helldorado);
  area("helldorado_battle", bind_helldorado_battle);
}

}  // namespace
}  // namespace enfilade::bindings

PYBIND11_MODULE(_core, core) { enfilade::bindings::bind(core); }

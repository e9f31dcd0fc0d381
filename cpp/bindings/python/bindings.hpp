#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <optional>
#include <span>

#include "enfilade/batch/watch.hpp"

namespace enfilade::bindings {

namespace py = pybind11;

// Runs work(watch) without the GIL. Ctrl-C or the timeout ends it at its next watch.check().
template <class Work>
auto watched(std::optional<double> timeout, const Work& work) {
  batch::Watch watch(timeout, [] {
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  });
  const py::gil_scoped_release released;
  return work(watch);
}

// The chances and their mean, as `distribution.from_core` takes them.
inline py::tuple distribution(std::span<const double> pmf) {
  py::tuple chances(pmf.size());
  double mean = 0;
  for (std::size_t n = 0; n < pmf.size(); ++n) {
    PyTuple_SET_ITEM(chances.ptr(), n, py::float_(pmf[n]).release().ptr());
    mean += static_cast<double>(n) * pmf[n];
  }
  return py::make_tuple(chances, mean);
}

// Each fills the submodule of its name.
void bind_dice(py::module_& module);
void bind_legion_attack(py::module_& module);
void bind_legion_battle(py::module_& module);
void bind_helldorado(py::module_& module);
void bind_helldorado_battle(py::module_& module);
void bind_play(py::module_& module);

}  // namespace enfilade::bindings

#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <chrono>
#include <exception>
#include <optional>
#include <span>
#include <thread>

#include "enfilade/batch/watch.hpp"

namespace enfilade::bindings {

namespace py = pybind11;

// Lets go of the GIL while it lives. Once Python is exiting, it ends any thread that asks for the GIL by
// unwinding its stack, which aborts in a destructor. Such a thread sleeps instead, as in Python 3.14.
class WithoutGil {
 public:
  WithoutGil() = default;
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() { take(); }

  void check_signals() {
    take();
    std::exception_ptr raised;
    if (PyErr_CheckSignals() != 0) raised = std::make_exception_ptr(py::error_already_set());
    PyEval_SaveThread();
    if (raised) std::rethrow_exception(raised);
  }

 private:
  void take() {
    try {
      PyEval_RestoreThread(thread_);
    } catch (...) {
      for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }

  PyThreadState* thread_ = PyEval_SaveThread();
};

// Runs work(watch) without the GIL. Ctrl-C or the timeout ends it at its next watch.check().
template <class Work>
auto watched(std::optional<double> timeout, const Work& work) {
  WithoutGil released;
  batch::Watch watch(timeout, [&released] { released.check_signals(); });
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
void bind_legion_cards(py::module_& module);
void bind_legion_pools(py::module_& module);
void bind_legion_battle(py::module_& module);
void bind_helldorado(py::module_& module);
void bind_helldorado_battle(py::module_& module);
void bind_play(py::module_& module);

}  // namespace enfilade::bindings

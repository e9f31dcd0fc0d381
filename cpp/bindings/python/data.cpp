#include "bindings/python/data.hpp"

namespace enfilade::bindings {
namespace {

Data converted(py::handle given, int levels_left) {
  if (levels_left == 0) throw Error("", "is nested too deeply");
  if (given.is_none()) return {};
  if (py::isinstance<py::bool_>(given)) return {given.cast<bool>()};
  if (py::isinstance<py::dict>(given)) {
    Data::Table table;
    for (const auto [key, value] : given.cast<py::dict>())
      table.push_back({py::str(key), converted(value, levels_left - 1)});
    return {std::move(table)};
  }
  if (py::isinstance<py::list>(given) || py::isinstance<py::tuple>(given)) {
    Data::List list;
    for (const py::handle item : given) list.push_back(converted(item, levels_left - 1));
    return {std::move(list)};
  }
  try {
    return py::isinstance<py::str>(given) ? Data{given.cast<std::string>()}
                                          : Data{given.cast<std::int64_t>()};
  } catch (const py::cast_error&) {
    throw Error("", "holds a value that is not text, a whole number, a list or a table");
  }
}

}  // namespace

Data to_data(py::handle given) {
  constexpr int deepest = 100;
  return converted(given, deepest);
}

}  // namespace enfilade::bindings

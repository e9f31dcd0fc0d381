#include "bindings/wasm/data.hpp"

#include <cmath>

namespace enfilade::wasm {

Data to_data(const val& given, const std::string& field, int depth) {
  constexpr int deepest = 80;
  constexpr double largest = 9999;
  if (depth > deepest) throw Error(field, "is nested too deeply");
  if (given.isString()) return {given.as<std::string>()};
  if (given.isTrue() || given.isFalse()) return {given.isTrue()};
  if (given.isNumber()) {
    const auto number = given.as<double>();
    if (number != std::trunc(number) || std::abs(number) > largest) {
      throw Error(field, "must be a whole number of at most four digits");
    }
    return {static_cast<std::int64_t>(number)};
  }
  if (given.isNull() || given.isUndefined()) return {};
  if (given.isArray()) {
    Data::List list;
    for (const val& item : given) {
      list.push_back(to_data(item, field + "[" + std::to_string(list.size()) + "]", depth + 1));
    }
    return {std::move(list)};
  }
  Data::Table table;
  for (const val& entry : val::global("Object").call<val>("entries", given)) {
    const auto key = entry[0].as<std::string>();
    if (!entry[1].isNull())
      table.push_back({key, to_data(entry[1], field.empty() ? key : field + "." + key, depth + 1)});
  }
  return {std::move(table)};
}

}  // namespace enfilade::wasm

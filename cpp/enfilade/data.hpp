// Plain values, as JSON and TOML have them. A binding makes one, and `read` fills the core's structs from it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "enfilade/error.hpp"

namespace enfilade {

struct Data {
  struct Entry;
  using List = std::vector<Data>;
  using Table = std::vector<Entry>;

  std::variant<std::monostate, bool, std::int64_t, std::string, List, Table> value;

  // A table's value for a key, or null if it has none.
  [[nodiscard]] const Data* find(std::string_view key) const;

  template <class T>
  [[nodiscard]] const T& as(const std::string& field, const char* what) const {
    if (const T* held = std::get_if<T>(&value)) return *held;
    throw Error(field, std::string("must be ") + what);
  }
};

struct Data::Entry {
  std::string key;
  Data data;
};

void read(const Data& data, bool& flag, const std::string& field);
void read(const Data& data, int& number, const std::string& field);
void read(const Data& data, std::string& text, const std::string& field);

template <class T>
void read(const Data& data, std::optional<T>& value, const std::string& field) {
  read(data, value.emplace(), field);
}

template <class T>
void read(const Data& data, std::vector<T>& items, const std::string& field) {
  items.clear();
  for (const Data& item : data.as<Data::List>(field, "a list")) {
    const std::string place = field + "[" + std::to_string(items.size()) + "]";
    read(item, items.emplace_back(), place);
  }
}

// A member whose key is missing keeps its default. Other keys are for the callers, who check armies and
// find names by them.
template <class T>
  requires requires(T& record) { T::fields(record, [](std::string_view, auto&) {}); }
void read(const Data& data, T& record, const std::string& field) {
  static_cast<void>(data.as<Data::Table>(field, "a table of keys and values"));
  T::fields(record, [&](std::string_view key, auto& member) {
    if (const Data* given = data.find(key))
      read(*given, member, field.empty() ? std::string(key) : field + "." + std::string(key));
  });
}

template <class T>
T read_as(const Data& data, const std::string& field = "") {
  T value{};
  read(data, value, field);
  return value;
}

}  // namespace enfilade

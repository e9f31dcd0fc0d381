// The core's values as JavaScript's, and its refusals as values that the package throws.
#pragma once

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <cstdint>
#include <initializer_list>
#include <new>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "enfilade/batch/watch.hpp"
#include "enfilade/error.hpp"
#include "enfilade/words.hpp"

namespace enfilade::wasm {

using emscripten::val;

template <class Value>
val to_js(const Value& value) {
  if constexpr (std::is_same_v<Value, val>) {
    return value;
  } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
    return val(std::string(value));
  } else if constexpr (std::is_same_v<Value, bool>) {
    return val(value);
  } else if constexpr (std::is_arithmetic_v<Value>) {
    return val(static_cast<double>(value));
  } else if constexpr (std::ranges::range<Value>) {
    val list = val::array();
    int index = 0;
    for (const auto& item : value) list.set(index++, to_js(item));
    return list;
  } else {
    return value ? to_js(*value) : val::null();
  }
}

struct Entry {
  template <class Value>
  Entry(const char* name, const Value& given) : key(name), value(to_js(given)) {}

  const char* key;
  val value;
};

inline val object(std::initializer_list<Entry> entries) {
  val made = val::object();
  for (const Entry& entry : entries) made.set(entry.key, entry.value);
  return made;
}

// A list of describe(item) for each item.
val each(const auto& items, const auto& describe) {
  val list = val::array();
  int index = 0;
  for (const auto& item : items) list.set(index++, to_js(describe(item)));
  return list;
}

// A Uint8Array of its own, since a view dies when the memory grows.
inline val bytes(std::span<const std::uint8_t> counts) {
  return val(emscripten::typed_memory_view(counts.size(), counts.data())).call<val>("slice");
}

// A `timeout` of 0 is none.
inline batch::Watch watch_for(double timeout) {
  return batch::Watch(timeout > 0 ? std::optional(timeout) : std::nullopt);
}

// An exception must not cross into JavaScript, which would leave the stack unwound by half.
template <auto function>
struct Guarded;

template <class... Arguments, val (*function)(Arguments...)>
struct Guarded<function> {
  static val call(Arguments... arguments) {
    try {
      return object({{"answer", function(arguments...)}});
    } catch (const UnknownWord& error) {
      return object(
          {{"field", error.field()}, {"cause", error.what()}, {"suggestions", error.suggestions()}});
    } catch (const Error& error) {
      return object({{"field", error.field()}, {"cause", error.what()}});
    } catch (const std::bad_alloc&) {
      return object({{"field", "attacker.dice"},
                     {"cause", "this many dice and choices are too much to solve in a phone's memory"}});
    } catch (const std::exception& error) {
      return object({{"cause", error.what()}});
    }
  }
};

template <auto function>
void offer(const char* name) {
  emscripten::function(name, &Guarded<function>::call);
}

}  // namespace enfilade::wasm

#include "bindings/python/state_fields.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string>

#include "enfilade/error.hpp"

namespace enfilade::bindings {
namespace {

using Form = play::Layout::Form;

// Calls use(T{}), where T is the type of a field that holds one number.
template <class Use>
auto with_type(const play::Layout& layout, const Use& use) {
  if (layout.form == Form::boolean) return use(bool{});
  const bool is_signed = layout.form == Form::signed_integer;
  if (layout.size == 1) return is_signed ? use(std::int8_t{}) : use(std::uint8_t{});
  if (layout.size == 2) return is_signed ? use(std::int16_t{}) : use(std::uint16_t{});
  if (layout.size == 4) return is_signed ? use(std::int32_t{}) : use(std::uint32_t{});
  return is_signed ? use(std::int64_t{}) : use(std::uint64_t{});
}

void write_number(const play::Layout& layout, std::byte* bytes, py::handle given) {
  with_type(layout, [&]<class T>(T) {
    using Wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
    constexpr Wide least = +std::numeric_limits<T>::min();
    constexpr Wide most = std::numeric_limits<T>::max();
    py::detail::make_caster<Wide> wide;
    if (!wide.load(given, false) || Wide{wide} < least || Wide{wide} > most) {
      throw Error("",
                  "must be a whole number between " + std::to_string(least) + " and " + std::to_string(most));
    }
    const auto value = static_cast<T>(Wide{wide});
    std::memcpy(bytes, &value, sizeof value);
  });
}

// The path to a field is put together only on the way out of a refusal.
void write_part(const std::string& name, const play::Layout& layout, std::byte* bytes, py::handle given,
                bool allow_missing) {
  try {
    write_fields(layout, bytes, given, allow_missing);
  } catch (const Error& error) {
    throw Error(error.field().empty() ? name : name + "." + error.field(), error.what());
  }
}

}  // namespace

py::object read_fields(const play::Layout& layout, const std::byte* bytes) {
  if (layout.form == Form::record) {
    py::dict members;
    for (const play::Layout& part : layout.parts) {
      members[part.name.c_str()] = read_fields(part, bytes + part.offset);
    }
    return members;
  }
  if (layout.form == Form::array) {
    const play::Layout& item = layout.parts.front();
    py::list items(layout.size / item.size);
    // Most of a state is unused room, whose records are quicker copied than built.
    const bool is_flat =
        item.form == Form::record &&
        std::ranges::all_of(item.parts, [](const play::Layout& part) { return part.parts.empty(); });
    for (std::size_t i = 0; i < items.size(); ++i, bytes += item.size) {
      const bool repeats = is_flat && i > 0 && std::memcmp(bytes, bytes - item.size, item.size) == 0;
      items[i] = repeats ? py::reinterpret_steal<py::object>(PyDict_Copy(py::object(items[i - 1]).ptr()))
                         : read_fields(item, bytes);
    }
    return items;
  }
  return with_type(layout, [&]<class T>(T value) -> py::object {
    std::memcpy(&value, bytes, sizeof value);
    return py::cast(value);
  });
}

void write_fields(const play::Layout& layout, std::byte* bytes, py::handle fields, bool allow_missing) {
  if (layout.form == Form::record) {
    if (!py::isinstance<py::dict>(fields)) throw Error("", "must be a table of fields");
    std::size_t written = 0;
    for (const play::Layout& part : layout.parts) {
      if (fields.contains(part.name)) {
        write_part(part.name, part, bytes + part.offset, py::object(fields[part.name.c_str()]),
                   allow_missing);
        ++written;
      } else if (!allow_missing) {
        throw Error(part.name, "is missing");
      }
    }
    if (py::len(fields) != written) throw Error("", "has a field that this game does not have");
  } else if (layout.form == Form::array) {
    const play::Layout& item = layout.parts.front();
    const std::size_t count = layout.size / item.size;
    if (!py::isinstance<py::list>(fields) || py::len(fields) > count ||
        (py::len(fields) < count && !allow_missing)) {
      throw Error("", "must be a list of " + std::to_string(count));
    }
    for (std::size_t i = 0; i < py::len(fields); ++i) {
      write_part(std::to_string(i), item, bytes + i * item.size, py::object(fields[py::int_(i)]),
                 allow_missing);
    }
  } else {
    write_number(layout, bytes, fields);
  }
}

}  // namespace enfilade::bindings

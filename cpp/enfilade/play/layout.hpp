// Where each named field lies in a game's State, so that states are read and written with no template.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace enfilade::play {

struct Layout {
  enum class Form { boolean, signed_integer, unsigned_integer, array, record };

  std::string name;
  Form form = Form::record;
  std::size_t offset = 0;  // in bytes, from the start of the record or array item that holds this
  std::size_t size = 0;
  std::vector<Layout> parts;  // a record's members, or the one layout of an array's items
};

template <class T>
inline constexpr bool is_std_array = false;
template <class T, std::size_t N>
inline constexpr bool is_std_array<std::array<T, N>> = true;

// The layout of an integer, an enum, a std::array, or a struct whose members `Lister::fields` lists.
template <class T, class Lister = T>
Layout layout_of() {
  using enum Layout::Form;
  Layout layout;
  layout.size = sizeof(T);
  if constexpr (std::is_enum_v<T>) {
    return layout_of<std::underlying_type_t<T>>();
  } else if constexpr (std::is_integral_v<T>) {
    layout.form = std::is_same_v<T, bool> ? boolean : std::is_signed_v<T> ? signed_integer : unsigned_integer;
  } else if constexpr (is_std_array<T>) {
    layout.form = array;
    layout.parts.push_back(layout_of<typename T::value_type>());
  } else {
    T sample{};
    Lister::fields(sample, [&]<class Member>(std::string_view name, Member& member) {
      Layout& part = layout.parts.emplace_back(layout_of<std::remove_const_t<Member>>());
      part.name = std::string(name);
      part.offset = reinterpret_cast<const std::byte*>(&member) - reinterpret_cast<const std::byte*>(&sample);
    });
  }
  return layout;
}

}  // namespace enfilade::play

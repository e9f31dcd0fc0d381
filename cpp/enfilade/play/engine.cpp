#include "enfilade/play/engine.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "enfilade/error.hpp"

namespace enfilade::play {
namespace {

void mark_fields(const Layout& layout, std::byte* bytes) {
  if (layout.form == Layout::Form::record) {
    for (const Layout& part : layout.parts) mark_fields(part, bytes + part.offset);
  } else if (layout.form == Layout::Form::array) {
    const Layout& item = layout.parts.front();
    for (std::size_t at = 0; at < layout.size; at += item.size) mark_fields(item, bytes + at);
  } else {
    std::fill_n(bytes, layout.size, ~std::byte{});
  }
}

std::vector<std::uint64_t> field_bits_of(const Layout& layout) {
  std::vector<std::uint64_t> words((layout.size + sizeof(std::uint64_t) - 1) / sizeof(std::uint64_t));
  mark_fields(layout, reinterpret_cast<std::byte*>(words.data()));
  return words;
}

}  // namespace

Engine::Engine(Facts given) : facts(std::move(given)), field_bits(field_bits_of(facts.layout)) {}

void Playout::refuse_endless_game() {
  throw Error("players", "the game has not ended after " + std::to_string(max_steps) + " steps");
}

}  // namespace enfilade::play

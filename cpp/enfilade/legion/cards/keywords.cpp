#include "enfilade/legion/cards/keywords.hpp"

#include <algorithm>

#include "enfilade/words.hpp"

namespace enfilade::legion {

PrintedKeyword PrintedKeyword::parse(std::string_view text) {
  PrintedKeyword printed;
  std::string_view head = text;
  // Each immunity is a keyword of its own, and any number in it is part of its name.
  if (!fold(text).starts_with("immune_")) {
    const std::size_t colon = std::min(text.find(':'), text.size());
    head = text.substr(0, colon);
    if (const std::size_t start = text.find_first_not_of(": ", colon); start != std::string_view::npos)
      printed.of = text.substr(start);
    if (const std::size_t space = head.rfind(' '); space != std::string_view::npos) {
      const bool varies = head.substr(space + 1) == "X";
      printed.x = varies ? 1 : number_in(head.substr(space + 1));
      if (varies) printed.of = "X";
      if (printed.x) head = head.substr(0, space);
    }
  }
  printed.name = head;
  printed.keyword = keyword_with_key(fold(head));
  if (has_role(printed.keyword, keyword_role::unprinted)) printed.keyword = Keyword::unknown;
  return printed;
}

std::vector<std::string> PrintedKeyword::options() const {
  std::vector<std::string> keys;
  for (const std::string_view part : split(of, ',')) keys.push_back(fold(part));
  return keys;
}

std::string PrintedKeyword::text() const {
  if (of == "X") return name + " X";
  return name + (x ? " " + std::to_string(*x) : "") + (of.empty() ? "" : ": " + of);
}

bool has(std::span<const PrintedKeyword> printed, Keyword keyword) {
  return std::ranges::find(printed, keyword, &PrintedKeyword::keyword) != printed.end();
}

}  // namespace enfilade::legion

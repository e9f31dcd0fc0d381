#include "enfilade/words.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>

namespace enfilade {
namespace {

constexpr std::size_t longest_quote = 80;

std::size_t edits_between(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

// Cut between characters, so that the message stays UTF-8.
std::string quoted(std::string_view text) {
  std::size_t size = std::min(text.size(), longest_quote);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;
  return "'" + std::string(text.substr(0, size)) + (size < text.size() ? "...'" : "'");
}

}  // namespace

std::string fold(std::string_view name) {
  constexpr std::string_view curly_apostrophe = "\xE2\x80\x99";
  constexpr std::string_view unaccented = "aaaaaa?ceeeeiiii?nooooo??uuuuy??";  // from U+00C0, and U+00E0
  std::string key;
  bool gap = false;
  for (std::size_t i = 0; i < name.size(); ++i) {
    char letter = name[i];
    if (letter == '\'') continue;
    if (name.substr(i).starts_with(curly_apostrophe)) {
      i += curly_apostrophe.size() - 1;
      continue;
    }
    if (letter == '\xC3' && i + 1 < name.size() && unaccented[name[i + 1] & 0x1F] != '?')
      letter = unaccented[name[++i] & 0x1F];
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    if ((letter & 0x80) == 0 && (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9')) {
      gap = !key.empty();
      continue;
    }
    if (std::exchange(gap, false)) key += '_';
    key += letter;
  }
  return key;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    const std::string_view part = text.substr(start, end - start);
    if (const std::size_t first = part.find_first_not_of(' '); first != std::string_view::npos)
      parts.push_back(part.substr(first, part.find_last_not_of(' ') - first + 1));
    start = end + 1;
  }
  return parts;
}

std::optional<int> number_in(std::string_view text) {
  if (text.empty() || text.size() > 4 || text.find_first_not_of("0123456789") != std::string_view::npos)
    return std::nullopt;
  int number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

UnknownWord::UnknownWord(std::string field, std::string_view what, std::string_view given,
                         std::span<const std::string_view> known)
    : Error(std::move(field), quoted(given) + " is not a known " + std::string(what)) {
  constexpr std::size_t most_suggestions = 3;
  const std::string key = fold(given.substr(0, longest_quote));
  std::vector<std::pair<std::size_t, std::string_view>> ranked;
  for (const std::string_view word : known) ranked.emplace_back(edits_between(key, fold(word)), word);
  std::ranges::sort(ranked);
  for (const auto& [edits, word] : ranked) {
    if (suggestions_.size() < most_suggestions && edits <= ranked[0].first + 1)
      suggestions_.emplace_back(word);
  }
}

int place_among(std::span<const std::string_view> known, std::string_view given, std::string_view what,
                const std::string& field) {
  const auto found = std::ranges::find(known, fold(given), fold);
  if (found == known.end()) throw UnknownWord(field, what, given, known);
  return static_cast<int>(found - known.begin());
}

}  // namespace enfilade

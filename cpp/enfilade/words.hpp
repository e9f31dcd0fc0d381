// Names and words as people type them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "enfilade/error.hpp"

namespace enfilade {

// A name as a key: "Immune: Pierce" is "immune_pierce", and "Padmé" is "padme".
std::string fold(std::string_view name);

// The parts between separators, without outer spaces. Empty ones are left out.
std::vector<std::string_view> split(std::string_view text, char separator);

// The number that the whole text spells, if it has at most four digits.
std::optional<int> number_in(std::string_view text);

// The refusal of a word, with the known ones that are nearest to it.
class UnknownWord : public Error {
 public:
  UnknownWord(std::string field, std::string_view what, std::string_view given,
              std::span<const std::string_view> known);

  [[nodiscard]] const std::vector<std::string>& suggestions() const { return suggestions_; }

 private:
  std::vector<std::string> suggestions_;
};

// The place of a word among `known`, however it is spelt. Throws UnknownWord if it has none.
int place_among(std::span<const std::string_view> known, std::string_view given, std::string_view what,
                const std::string& field);

}  // namespace enfilade

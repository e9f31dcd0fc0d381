#include "enfilade/legion/attack/repeated_rows.hpp"

#include <numeric>
#include <string>
#include <string_view>
#include <unordered_map>

namespace enfilade::legion {

RepeatedRows::RepeatedRows(const Rows& rows, std::uint64_t begin, std::uint64_t end) : rows_(end - begin) {
  const std::size_t count = end - begin;
  const std::size_t width = rows.columns.size() + 1;
  std::string table(count * width, 0);
  std::vector<Count> counts(count);
  std::size_t place = 0;
  const auto add = [&](const batch::Column& column, int most) {
    column.read(begin, end, most, counts.data());
    for (std::size_t row = 0; row < count; ++row) table[row * width + place] = static_cast<char>(counts[row]);
    ++place;
  };
  for (const auto& [field, column] : rows.columns) add(column, most_in_column(attack_fields[field]));
  if (rows.at_least.data != nullptr) add(rows.at_least, unlimited);

  std::unordered_map<std::string_view, std::uint32_t> numbers(count);
  std::vector<std::uint32_t> questions(count);
  for (std::size_t row = 0; row < count; ++row) {
    const std::string_view question = std::string_view(table).substr(row * width, width);
    questions[row] = numbers.try_emplace(question, numbers.size()).first->second;
  }
  // A counting sort.
  starts_.resize(numbers.size() + 1);
  for (const std::uint32_t question : questions) ++starts_[question];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (std::size_t row = count; row-- > 0;) rows_[--starts_[questions[row]]] = begin + row;
}

}  // namespace enfilade::legion

#include "enfilade/data.hpp"

namespace enfilade {

const Data* Data::find(std::string_view key) const {
  const Table* table = std::get_if<Table>(&value);
  if (table == nullptr) return nullptr;
  for (const Entry& entry : *table) {
    if (entry.key == key && !std::holds_alternative<std::monostate>(entry.data.value)) return &entry.data;
  }
  return nullptr;
}

void read(const Data& data, bool& flag, const std::string& field) {
  flag = data.as<bool>(field, "true or false");
}

void read(const Data& data, int& number, const std::string& field) {
  constexpr int largest = 9999;  // so that no sum over cards can overflow
  const std::int64_t given = data.as<std::int64_t>(field, "a whole number");
  require_between(field, given, -largest, largest);
  number = static_cast<int>(given);
}

void read(const Data& data, std::string& text, const std::string& field) {
  text = data.as<std::string>(field, "text");
}

}  // namespace enfilade

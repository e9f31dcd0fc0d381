// One value for each row of a batch, in the caller's memory: any integer type, any stride.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace enfilade::batch {

struct Column {
  std::string field;  // for messages
  std::byte* data = nullptr;
  std::ptrdiff_t stride = 0;  // in bytes; 0 repeats one value
  int width = 1;              // 1, 2, 4 or 8 bytes
  bool is_signed = false;

  // Copies rows [begin, end) to `out`. A value outside [0, most] is an Error that names its row.
  void read(std::uint64_t begin, std::uint64_t end, int most, std::uint8_t* out) const;
  // Fills rows [begin, end) from `in`.
  void write(std::uint64_t begin, std::uint64_t end, const std::uint8_t* in) const;
};

// How a message points at one row of a field: "attacker.aim[17]".
std::string in_row(const std::string& field, std::uint64_t row);

}  // namespace enfilade::batch

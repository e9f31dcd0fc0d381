#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace enfilade {

// A refusal. Python callers get it as enfilade.Error.
class Error : public std::runtime_error {
 public:
  Error(std::string field, const std::string& cause) : std::runtime_error(cause), field_(std::move(field)) {}

  // The input at fault, as a dotted path such as "attacker.aim".
  [[nodiscard]] const std::string& field() const { return field_; }

 private:
  std::string field_;
};

inline void require_between(std::string_view field, std::int64_t value, std::int64_t least,
                            std::int64_t most) {
  if (value >= least && value <= most) return;
  throw Error(std::string(field), "must be between " + std::to_string(least) + " and " +
                                      std::to_string(most) + ", not " + std::to_string(value));
}

}  // namespace enfilade

#pragma once

#include "bindings/wasm/values.hpp"
#include "enfilade/data.hpp"

namespace enfilade::wasm {

// Parsed JSON as the core's plain values. A key whose value is null counts as left out.
Data to_data(const val& given, const std::string& field, int depth = 0);

}  // namespace enfilade::wasm

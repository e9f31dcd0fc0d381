#pragma once

#include "bindings/wasm/values.hpp"
#include "enfilade/legion/cards/fielded.hpp"

namespace enfilade::wasm {

// The unit of `{set, unit, upgrades}`: a loaded set's number, and the places of cards in it.
legion::FieldedUnit fielded_from(const val& given);

}  // namespace enfilade::wasm

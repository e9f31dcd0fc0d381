// The name that release 0.1.0 had for the geometry.
#pragma once

#include "enfilade/geometry/terrain.hpp"

namespace enfilade {
namespace table = geometry;  // NOLINT(misc-unused-alias-decls)
}

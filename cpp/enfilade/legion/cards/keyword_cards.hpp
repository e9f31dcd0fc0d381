// A keyword with words after its colon, or with a printed X, as the abilities that it stands for.
#pragma once

#include "enfilade/legion/cards/ability.hpp"

namespace enfilade::legion {

// Whether docs/spec/legion-keywords.md makes a card of it.
bool is_card(const PrintedKeyword& keyword);

// None if its words cannot be understood. `free` makes Repair and Treat free actions.
std::vector<Ability> abilities_of(const PrintedKeyword& keyword, bool free);

// Whether it is a Repair or a Treat whose capacity is not given.
bool lacks_capacity(const PrintedKeyword& keyword);

}  // namespace enfilade::legion

// Accounts for every keyword, card and ability of an attack by name that did not reach its pool.
#pragma once

#include "enfilade/legion/pool/scene.hpp"

namespace enfilade::legion::named {

// No list holds a name twice.
struct Account {
  std::vector<std::string> unmodelled;  // might change the result, and is not applied
  std::vector<std::string> waiting;     // modelled, but not in effect
  std::vector<std::string> outside;     // cannot change one pool

  // `weapons` are those that could join the pool, and `given` the keywords that the user has set.
  void add(const Party& party, const Situation& situation, std::span<const Weapon* const> weapons = {},
           std::span<const Keyword> given = {});
  void add(const Remark& remark);
  void add(const Account& other);

  // "Not in effect: ..." and "No bearing on one pool: ...", if there is anything to say.
  [[nodiscard]] std::vector<std::string> notes() const;
};

}  // namespace enfilade::legion::named

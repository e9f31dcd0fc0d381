#include "enfilade/legion/attack/attack.hpp"

#include <algorithm>

#include "enfilade/error.hpp"

namespace enfilade::legion {

int Field::most() const {
  if (kind == Kind::flag) return 1;
  if (kind == Kind::choice) return static_cast<int>(std::count(help.begin(), help.end(), ' '));
  if (kind == Kind::dice) return max_dice;
  return kind == Kind::tokens ? max_tokens : max_x;
}

Attack checked(Attack attack) {
  for (const Field& field : attack_fields) {
    const Count value = attack.*field.member;
    if (value != 0 && field.kind != Field::Kind::armor) require_between(field.path, value, 0, field.most());
  }
  complete(attack);
  check_clashes(attack, [](bool broken, const char* field, const char* cause) {
    if (broken) throw Error(field, cause);
  });
  return attack;
}

}  // namespace enfilade::legion

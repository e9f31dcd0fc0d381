// Attacks between cards. Their options come as a scenario with plain values and dotted keys.
#include <algorithm>

#include "bindings/wasm/data.hpp"
#include "bindings/wasm/legion.hpp"
#include "bindings/wasm/legion_cards.hpp"
#include "enfilade/legion/pool/named.hpp"

namespace enfilade::wasm {
namespace {

using namespace legion;

struct Question {
  // `sides` has a unit, or null, for the attacker, the defender and the guardian.
  Question(const val& sides, const val& keys) : options(read_as<named::Options>(to_data(keys, ""))) {
    for (const named::Side side : named::sides) {
      const val given = sides[static_cast<int>(side)];
      if (!given.isNull()) units[side] = &fielded[side].emplace(fielded_from(given));
    }
  }

  named::Options options;
  named::BySide<std::optional<FieldedUnit>> fielded;
  named::Units units;
};

val weapons(const val& sides, const val& keys) {
  const Question question(sides, keys);
  return each(weapons_on_offer(question.units, question.options), [](const named::WeaponOnOffer& weapon) {
    return object({{"name", weapon.name}, {"card", weapon.card}, {"usable", weapon.obstacle.empty()}});
  });
}

val form(const val& sides, const val& keys, double timeout) {
  const Question question(sides, keys);
  batch::Watch watch = watch_for(timeout);
  const named::Formed formed = named::form(question.units, question.options, watch);
  return object({{"numbers", values_of(formed.attack)},
                 {"where", formed.situation.band ? " " + formed.situation.where() : ""},
                 {"pool", formed.pool},
                 {"notes", formed.notes},
                 {"account", formed.account.notes()},
                 {"unmodelled", formed.account.unmodelled}});
}

// For focus fire: the attack after 0, 1, 2... wounds have been dealt, since the best pool may differ.
val volley(const val& sides, const val& keys, double timeout, int most_wounds) {
  Question question(sides, keys);
  batch::Watch watch = watch_for(timeout);
  const Attack start = named::form(question.units, question.options, watch).attack;
  std::vector<Attack> attacks{start};
  named::GivenKeys& given = question.options.given;
  for (int left = start.minis; left > 0; --left) {
    const int health = left == 1 ? start.last_health : start.health;
    int wounds = left == start.minis ? start.wounds_taken + 1 : 0;
    for (; wounds < health && std::ssize(attacks) <= most_wounds; ++wounds) {
      given.set(&Attack::minis, left);
      given.set(&Attack::health, start.health);
      given.set(&Attack::last_health, start.last_health);
      given.set(&Attack::wounds_taken, wounds);
      given.set(&Attack::visible, std::min<int>(start.visible, left));
      attacks.push_back(named::form(question.units, question.options, watch).attack);
    }
  }
  return each(attacks, values_of);
}

EMSCRIPTEN_BINDINGS(legion_pools) {
  offer<weapons>("weaponsOnOffer");
  offer<form>("formAttack");
  offer<volley>("formVolley");
}

}  // namespace
}  // namespace enfilade::wasm

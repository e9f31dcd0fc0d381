#include <vector>

#include "bindings/wasm/values.hpp"
#include "enfilade/helldorado/duel.hpp"

namespace enfilade::wasm {
namespace {

using namespace helldorado;

// Settings that the object leaves out keep their values.
template <class Owner>
void read_settings(const val& given, std::span<const Setting<Owner>> settings, Owner& owner) {
  for (const Setting<Owner>& setting : settings) {
    if (const val number = given[std::string(setting.name)]; !number.isUndefined()) {
      owner.*setting.member = number.as<int>();
      require_between(setting.name, owner.*setting.member, setting.least, setting.most);
    }
  }
}

Fighter fighter_from(const val& given) {
  Fighter fighter;
  read_settings<Fighter>(given["numbers"], fighter_numbers, fighter);
  if (const val damage = given["damage"]; !damage.isNull()) {
    for (int hits = 1; hits <= max_dice; ++hits) {
      fighter.damage[hits] = damage[hits - 1].as<int>();
      require_between("damage", fighter.damage[hits], 0, max_damage);
    }
  }
  for (const val& effect : given["effects"]) {
    const auto stat = [&](const char* name) { return effect[name].as<int>(); };
    fighter.changes += {stat("cbt"), stat("tir"), stat("defense"), stat("pr"), stat("dpt")};
  }
  return fighter;
}

Exchange exchange_from(const val& scene) {
  Exchange exchange;
  for (int side = 0; side < 2; ++side) {
    const val fighter = scene["fighters"][side];
    exchange.fighters[side] = fighter_from(fighter);
    exchange.has_table[side] = !fighter["damage"].isNull();
  }
  exchange.shot = scene["shot"].as<bool>();
  read_settings<Switches>(scene["switches"], exchange_switches, exchange.rules);
  exchange.check();
  return exchange;
}

template <class Owner>
val describe(std::span<const Setting<Owner>> settings) {
  return each(settings, [](const Setting<Owner>& row) {
    return object(
        {{"name", row.name}, {"usual", Owner{}.*row.member}, {"least", row.least}, {"most", row.most}});
  });
}

val tables() {
  return object({{"switches", describe<Switches>(exchange_switches)},
                 {"battleSwitches", describe<Switches>(battle_switches)},
                 {"numbers", describe<Fighter>(fighter_numbers)},
                 {"dash", dash},
                 {"maxDice", max_dice},
                 {"maxDamage", max_damage},
                 {"maxBystanders", max_bystanders}});
}

// The harms are the attacker's, the defender's and then the bystanders'.
val odds(const val& scene) {
  const Exchange exchange = exchange_from(scene);
  const std::array<Attack, 2> attacks = exchange.attacks();
  const std::array hits{attacks[0].hit_chances(), attacks[1].hit_chances()};
  std::vector harms{harm_to(0, exchange, attacks[1]), harm_to(1, exchange, attacks[0])};
  for (const val& given : scene["bystanders"]) {
    const Bystander bystander{fighter_from(given), given["withDefender"].as<bool>() ? 1 : 0};
    harms.push_back(harm_to(bystander, exchange, attacks[1 - bystander.side]));
  }
  const auto described = [&](const Harm& harm) {
    return object({{"pmf", harm.pmf(hits[harm.from])},
                   {"death", harm.death(hits[harm.from])},
                   {"from", harm.from},
                   {"byHits", harm.by_hits},
                   {"kills", each(std::views::iota(0, max_dice + 1), [&](int n) { return harm.kills(n); })}});
  };
  return object({{"hits", hits}, {"harms", each(harms, described)}});
}

// Each side's hits.
val roll(const val& scene, double timeout, std::uint64_t seed, std::uint64_t start, std::uint32_t count) {
  const std::array<Attack, 2> attacks = exchange_from(scene).attacks();
  batch::Watch watch = watch_for(timeout);
  std::vector columns(2, std::vector<std::uint8_t>(count));
  for (std::uint32_t row = 0; row < count; ++row) {
    if (row % 4096 == 0) watch.check();
    dice::Stream stream(seed, start + row);
    const std::array<int, 2> hits = roll_exchange(attacks, stream);
    for (int side = 0; side < 2; ++side) columns[side][row] = static_cast<std::uint8_t>(hits[side]);
  }
  return each(columns, bytes);
}

// Exchange number `index` of the seed, unless there is a `script` of faces.
val throw_once(const val& scene, std::uint64_t seed, std::uint64_t index, const val& script) {
  dice::Stream stream(seed, index);
  const int scripted = script.isNull() ? 0 : script["length"].as<int>();
  int used = 0;
  const auto draw = [&] {
    if (script.isNull()) return next_face(stream);
    if (used == scripted) throw Error("faces", "has too few dice for this exchange");
    return script[used++].as<int>();
  };
  const val sides = each(exchange_from(scene).attacks(), [&](const Attack& attack) {
    std::array<std::vector<int>, 3> faces;
    const int hits = attack.roll_hits(
        [&](dice::SuccessRoll::Stage stage) { return faces[static_cast<int>(stage)].emplace_back(draw()); });
    return object({{"pool", attack.pool},
                   {"lowestHit", attack.lowest_hit},
                   {"stages", faces},
                   {"hits", hits},
                   {"inflicted", attack.inflicted(hits)}});
  });
  if (used < scripted) throw Error("faces", "has too many dice: this exchange uses " + std::to_string(used));
  return sides;
}

val duel(const val& scene, double timeout) {
  batch::Watch watch = watch_for(timeout);
  const DuelOdds solved = Duel(exchange_from(scene)).odds(watch);
  return object({{"endings", solved.endings},
                 {"meanExchanges", solved.mean_exchanges},
                 {"exchanges", solved.exchanges}});
}

EMSCRIPTEN_BINDINGS(helldorado) {
  offer<tables>("hellDoradoTables");
  offer<odds>("exchangeOdds");
  offer<roll>("rollExchanges");
  offer<throw_once>("throwExchange");
  offer<duel>("duel");
}

}  // namespace
}  // namespace enfilade::wasm

// Builds the core's game from the tuples of enfilade.helldorado.model.
#include "bindings/python/helldorado.hpp"
#include "bindings/python/table.hpp"
#include "enfilade/helldorado/battle/game.hpp"
#include "enfilade/helldorado/exchange.hpp"

namespace enfilade::bindings {
namespace {

using namespace helldorado;

int number(py::handle owner, const char* name, int most, int least = 0) {
  return to_number(owner.attr(name), name, least, most);
}

// None stands for `otherwise`.
int number_or(py::handle owner, const char* name, int most, int otherwise) {
  return owner.attr(name).is_none() ? otherwise : number(owner, name, most);
}

Tint tint_of(py::handle owner) { return to_enum<Tint>(owner.attr("tint"), {"none", "light", "dark"}); }

std::string faction_of(py::handle owner) {
  return owner.attr("faction").cast<std::optional<std::string>>().value_or("");
}

Fighter to_card(py::handle unit, py::handle profile) {
  py::dict numbers = profile.attr("_asdict")();
  numbers.attr("update")(unit.attr("_asdict")());
  for (const char* skill : {"cbt", "tir"}) {
    if (numbers[skill].is_none()) numbers[skill] = dash;
  }
  Fighter card;
  read_settings<Fighter>(numbers, fighter_numbers, card);
  card.damage = to_damage(profile.attr("damage"));
  return card;
}

Unit to_unit(py::handle given) {
  const py::object profile = given.attr("profile");
  Unit unit;
  unit.side = number(given, "side", 1);
  unit.rank = to_enum<Rank>(profile.attr("rank"), {"officer", "independent", "trooper", "lemure"});
  unit.radius = number(given, "radius", 10 * geometry::inch, 1);
  unit.at = to_point(given.attr("at"));
  unit.deploys = given.attr("deploys").cast<bool>();
  unit.summoner = number_or(given, "summoner", play::max_units, no_unit);
  unit.cost = number(profile, "cost", 1000);
  unit.dpt = number(profile, "dpt", 50);
  unit.tint = tint_of(profile);
  unit.range = number(profile, "range", geometry::max_table_side);
  unit.card = to_card(given, profile);
  unit.shot_damage = to_damage(profile.attr("shot_damage"));
  unit.name = given.attr("name").cast<std::string>();
  unit.faction = faction_of(profile);
  if (const py::object spell = profile.attr("spell"); !spell.is_none()) {
    unit.spell = {number(spell, "range", geometry::max_table_side), number(spell, "damage", max_damage),
                  number(spell, "cursed", 50), number(spell, "cursed_turns", 99),
                  spell.attr("remanent").cast<bool>()};
  }
  for (const auto& [name, value] : py::dict(profile.attr("abilities"))) {
    unit.abilities[name.cast<std::string>()] =
        py::isinstance<py::str>(value) ? 1 : to_number(value, "abilities", 1, 50);
  }
  return unit;
}

Order to_order(py::handle given, int giver) {
  Order order{
      giver,        number(given, "cost", 99),        given.attr("permanent").cast<bool>(), tint_of(given),
      std::nullopt, to_changes(given.attr("changes"))};
  if (!given.attr("range").is_none()) order.range = number(given, "range", geometry::max_table_side);
  return order;
}

std::shared_ptr<play::Engine> to_engine(const py::object& given) {
  Plan plan{to_switches(given.attr("switches")), to_table(given.attr("table")), {}, {}, {}, {}, {}, {}};
  for (const py::handle pr : given.attr("cover_pr")) plan.cover_pr.push_back(to_number(pr, "pr", 0, 99));
  for (const py::handle unit : given.attr("units")) {
    for (const py::handle order : unit.attr("profile").attr("orders")) {
      plan.orders.push_back(to_order(order, static_cast<int>(plan.units.size())));
    }
    plan.units.push_back(to_unit(unit));
  }
  for (const py::handle zone : given.attr("zones"))
    plan.zones.push_back({faction_of(zone), to_changes(zone.attr("changes"))});
  for (const auto& [name, changes] : py::dict(given.attr("effects"))) {
    plan.effects[name.cast<std::string>()] = to_changes(changes);
  }
  plan.unmarked_dark = given.attr("unmarked_dark").cast<std::array<std::optional<int>, 2>>();
  return engine(Game(std::move(plan)));
}

}  // namespace

void bind_helldorado_battle(py::module_& module) { module.def("engine", to_engine); }

}  // namespace enfilade::bindings

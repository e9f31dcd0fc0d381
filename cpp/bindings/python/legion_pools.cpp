// Attacks by name and matchups. Their options go into the core as a scenario with plain values.
#include "bindings/python/data.hpp"
#include "enfilade/legion/pool/matchups.hpp"
#include "enfilade/legion/pool/named.hpp"

namespace enfilade::bindings {
namespace {

using legion::FieldedUnit;
using legion::named::Matchups;
using legion::named::Options;
using Lineup = std::vector<const FieldedUnit*>;
using Lines = std::vector<std::string>;

py::tuple as_tuple(const Lines& lines) {
  py::tuple tuple(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i)
    PyTuple_SET_ITEM(tuple.ptr(), i, py::str(lines[i]).release().ptr());
  return tuple;
}

// A byte for each row of the keyword table, attack after attack.
py::bytes as_bytes(std::span<const legion::Attack> attacks) {
  static_assert(sizeof(legion::Attack) == legion::attack_fields.size());
  return {reinterpret_cast<const char*>(attacks.data()), attacks.size_bytes()};
}

py::tuple form(const FieldedUnit* attacker, const FieldedUnit* defender, const FieldedUnit* guardian,
               py::handle scenario) {
  const auto options = read_as<Options>(to_data(scenario));
  const auto formed = watched(std::nullopt, [&](batch::Watch& watch) {
    return legion::named::form({attacker, defender, guardian}, options, watch);
  });
  return py::make_tuple(as_bytes({&formed.attack, 1}),
                        formed.situation.band ? " " + formed.situation.where() : "", as_tuple(formed.pool),
                        as_tuple(formed.notes), as_tuple(formed.account.notes()),
                        as_tuple(formed.account.unmodelled));
}

py::list weapons(const FieldedUnit* attacker, const FieldedUnit* defender, py::handle scenario) {
  py::list all;
  for (const auto& [name, card, obstacle] :
       weapons_on_offer({attacker, defender}, read_as<Options>(to_data(scenario))))
    all.append(py::make_tuple(name, card, obstacle.empty()));
  return all;
}

Matchups match(const Lineup& attackers, const Lineup& defenders, const FieldedUnit* guardian,
               py::handle scenario) {
  const auto options = read_as<Options>(to_data(scenario));
  return watched(std::nullopt, [&](batch::Watch& watch) {
    return Matchups(attackers, defenders, guardian, options, watch);
  });
}

// What is unmodelled for each attacker, for each defender and for all, and then the notes.
py::tuple accounts(const Matchups& matchups) {
  legion::named::Account all;
  legion::named::BySide<py::list> doubts;
  for (const auto side : legion::named::sides) {
    for (const auto& account : matchups.accounts[side]) {
      doubts[side].append(as_tuple(account.unmodelled));
      all.add(account);
    }
  }
  return py::make_tuple(doubts.attacker, doubts.defender, as_tuple(all.unmodelled), as_tuple(all.notes()));
}

// Two ints for each pair.
py::bytes best(const Matchups& matchups, const std::vector<double>& means) {
  const std::vector<Matchups::Cell> cells = matchups.best(means);
  return {reinterpret_cast<const char*>(cells.data()), std::span(cells).size_bytes()};
}

}  // namespace

void bind_legion_pools(py::module_& module) {
  module.attr("USUAL_BANDS") = py::tuple(py::cast(legion::named::usual_bands));
  module.attr("TIE") = legion::named::tie;
  module.def("form", form);
  module.def("weapons", weapons);
  module.def("where", [](py::handle scenario) {
    legion::named::Situation situation = read_as<Options>(to_data(scenario)).situation;
    situation.band = situation.band.value_or(legion::named::usual_bands[0]);
    return py::make_tuple(situation.band, situation.where());
  });
  py::class_<Matchups>(module, "Matchups")
      .def(py::init(&match))
      .def("attacks", [](const Matchups& matchups) { return as_bytes(matchups.attacks); })
      .def_readonly("salvos", &Matchups::salvos)
      .def_readonly("bands", &Matchups::bands)
      .def("accounts", accounts)
      .def("best", best);
}

}  // namespace enfilade::bindings

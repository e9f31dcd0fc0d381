// Cards go into the core as the tables of Enfilade's card format.
#include "bindings/python/data.hpp"
#include "enfilade/legion/cards/fielded.hpp"

namespace enfilade::bindings {
namespace {

using legion::FieldedUnit;
using legion::UnitCard;
using legion::UpgradeCard;

template <class Card>
std::shared_ptr<Card> card_from(py::handle table) {
  return std::make_shared<Card>(read_as<Card>(to_data(table)));
}

FieldedUnit field(const std::shared_ptr<UnitCard>& card,
                  const std::vector<std::shared_ptr<UpgradeCard>>& upgrades) {
  return FieldedUnit(card, {upgrades.begin(), upgrades.end()});
}

py::list keyword_sources(const FieldedUnit& unit) {
  py::list all;
  for (const auto [card, index] : unit.sources) all.append(py::make_tuple(card, index));
  return all;
}

py::list minis(const FieldedUnit& unit) {
  py::list all;
  for (const legion::FieldedMini& mini : unit.minis) {
    py::list weapons;
    for (const auto [card, index] : mini.weapons) weapons.append(py::make_tuple(card, index));
    all.append(py::make_tuple(mini.card, mini.health, weapons));
  }
  return all;
}

std::vector<std::string> abilities_in_words(py::handle tables, bool of_command, const std::string& field) {
  const auto printing = of_command ? legion::Printing::command : legion::Printing::upgrade;
  const auto texts = read_as<std::vector<legion::AbilityText>>(to_data(tables), field);
  std::vector<std::string> sentences;
  for (const legion::Ability& ability : parse_abilities(texts, printing, field))
    sentences.push_back(in_words(ability, printing));
  return sentences;
}

void check_command_term(const std::string& key, const std::string& text, const std::string& field) {
  const auto given = [&](std::string_view name) {
    return key == name ? std::string_view(text) : std::string_view();
  };
  legion::parse_terms(given("receivers"), given("nominee"), given("playable_if"), field);
}

py::list printed_keywords() {
  namespace role = legion::keyword_role;
  py::list all;
  for (const role::Row& row : role::rows) {
    if (!row.key.empty() && (row.roles & (role::implied | role::unprinted)) == 0)
      all.append(py::make_tuple(row.key, row.name, (row.roles & role::in_pool) != 0));
  }
  return all;
}

}  // namespace

void bind_legion_cards(py::module_& module) {
  py::class_<UnitCard, std::shared_ptr<UnitCard>>(module, "UnitCard")
      .def(py::init(&card_from<UnitCard>))
      .def("answers_to", [](const UnitCard& card, const std::string& word) { return card.answers_to(word); });
  py::class_<UpgradeCard, std::shared_ptr<UpgradeCard>>(module, "UpgradeCard")
      .def(py::init(&card_from<UpgradeCard>));
  py::class_<FieldedUnit>(module, "FieldedUnit")
      .def(py::init(&field), py::arg("card").none(false), py::arg("upgrades"))
      .def_readonly("points", &FieldedUnit::points)
      .def_readonly("speed", &FieldedUnit::speed)
      .def_readonly("courage", &FieldedUnit::courage)
      .def("attack_surge", [](const FieldedUnit& unit) { return static_cast<int>(unit.attack_surge); })
      .def("defense_surge", [](const FieldedUnit& unit) { return static_cast<int>(unit.defense_surge); })
      .def("keywords", keyword_sources)
      .def("minis", minis);
  module.def("abilities_in_words", abilities_in_words);
  module.def("check_command_term", check_command_term);
  module.def("printed_keywords", printed_keywords);
}

}  // namespace enfilade::bindings

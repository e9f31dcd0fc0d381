// Turns the named tuples of enfilade.legion.game.plan into a game.
#include "bindings/python/table.hpp"
#include "enfilade/legion/battle/game.hpp"

namespace enfilade::bindings {
namespace {

namespace battle = legion::battle;

int number(py::handle from, const char* name) { return from.attr(name).cast<int>(); }
bool flag(py::handle from, const char* name) { return from.attr(name).cast<bool>(); }

template <class Read>
auto each(py::handle items, const Read& read) {
  std::vector<decltype(read(items))> all;
  for (const py::handle item : items) all.push_back(read(item));
  return all;
}

geometry::Set to_set(py::handle units) {
  geometry::Set set = 0;
  for (const int unit : units.cast<std::vector<int>>()) {
    if (unit >= 0 && unit < battle::max_units) set |= geometry::only(unit);  // a larger army is refused later
  }
  return set;
}

battle::Arcs to_arcs(py::handle names) {
  battle::Arcs arcs = 0;
  for (const py::handle name : names)
    arcs |= geometry::only(to_enum<int>(name, {"front", "left", "rear", "right"}));
  return arcs;
}

template <class Keywords>
Keywords to_keywords(const py::dict& given) {
  Keywords keywords;
  Keywords::fields(keywords, [&](const char* name, Count& x) {
    if (given.contains(name)) x = given[name].cast<Count>();
  });
  return keywords;
}

template <class Keywords>
std::vector<std::string> keyword_names() {
  std::vector<std::string> names;
  Keywords keywords;
  Keywords::fields(keywords, [&](const char* name, Count /*x*/) { names.emplace_back(name); });
  return names;
}

battle::Weapon to_weapon(py::handle given) {
  return {.melee = flag(given, "melee"),
          .shortest = number(given, "shortest"),
          .longest = number(given, "longest"),
          .dice = given.attr("dice").cast<std::array<int, 3>>(),
          .keywords = to_keywords<battle::WeaponKeywords>(given.attr("keywords")),
          .arcs = to_arcs(given.attr("arcs")),
          .card = number(given, "card"),
          .mini = number(given, "mini"),
          .grenade = flag(given, "grenade")};
}

battle::Card to_card(py::handle given) {
  return {.effect = to_enum<battle::Effect>(
              given.attr("effect"), {"none", "spotter", "take_cover", "dodge", "arsenal", "full_pivot",
                                     "suppress", "choke", "push", "throw", "uplink", "improvise"}),
          .x = number(given, "x"),
          .range = number(given, "range"),
          .free = flag(given, "free"),
          .exhausts = flag(given, "exhausts"),
          .cycle = flag(given, "cycle"),
          .force = flag(given, "force")};
}

battle::Start to_start(py::handle given) {
  battle::Start start{
      .places = each(given.attr("places"), to_point),
      .facing = number(given, "facing"),
      .wounds = number(given, "wounds"),
      .damage = to_enum<battle::Damage>(given.attr("damage"), {"none", "damaged", "disabled"})};
  for (std::size_t token = 0; token < start.tokens.size(); ++token) {
    start.tokens[token] = given.attr("tokens").attr("get")(battle::token_names[token], 0).cast<Count>();
  }
  return start;
}

battle::Profile to_profile(py::handle given) {
  battle::Profile unit{
      .name = given.attr("name").cast<std::string>(),
      .side = number(given, "side"),
      .rank = to_enum<battle::Rank>(
          given.attr("rank"), {"commander", "operative", "corps", "special_forces", "support", "heavy"}),
      .type = to_enum<battle::Type>(given.attr("type"), {"trooper", "clone_trooper", "droid_trooper",
                                                         "ground_vehicle", "repulsor_vehicle"}),
      .points = number(given, "points"),
      .minis = number(given, "minis"),
      .health = number(given, "health"),
      .courage = number(given, "courage"),
      .resilience = number(given, "resilience"),
      .speed = number(given, "speed"),
      .radius = number(given, "radius"),
      .height = number(given, "height"),
      .notched = flag(given, "notched"),
      .defense = to_enum<Count>(given.attr("defense"), {"none", "white", "red"}),
      .surge = to_enum<Count>(given.attr("surge"), {"none", "hit", "crit"}),
      .defense_surge = to_enum<Count>(given.attr("defense_surge"), {"none", "block"}),
      .keywords = to_keywords<battle::UnitKeywords>(given.attr("keywords")),
      .weak_arcs = to_arcs(given.attr("weak_arcs")),
      .weapons = each(given.attr("weapons"), to_weapon),
      .cards = each(given.attr("cards"), to_card),
      .coordinates = to_set(given.attr("coordinates")),
      .entourage = to_set(given.attr("entourage")),
      .compels = to_set(given.attr("compels")),
      .start = to_start(given.attr("start"))};
  if (unit.keywords.armor == 99) unit.keywords.armor = unlimited;  // the plan's UNLIMITED
  return unit;
}

battle::Command to_command(py::handle given) {
  return {number(given, "pips"), number(given, "orders"), flag(given, "returns"), number(given, "commander"),
          to_set(given.attr("units"))};
}

battle::Mission to_mission(py::handle given) {
  const auto to_interest = [](py::handle pair) {
    const auto [piece, worth] = pair.cast<std::pair<int, int>>();
    return battle::PointOfInterest{piece, worth};
  };
  return {to_enum<battle::Victory>(given.attr("victory"),
                                   {"elimination", "points", "hold", "research", "breakthrough"}),
          number(given, "rounds"), number(given, "scoring_from"), number(given, "winning_score"),
          each(given.attr("points_of_interest"), to_interest)};
}

template <class Switches>
Switches to_switches(const py::dict& given, const auto& rows) {
  Switches chosen;
  for (const auto& row : rows) chosen.*row.member = given[py::str(row.name)].template cast<bool>();
  return chosen;
}

std::shared_ptr<play::Engine> engine(const py::object& plan) {
  const auto sides = [&](const char* name, const auto& read) {
    return std::array{each(plan.attr(name)[py::int_(0)], read), each(plan.attr(name)[py::int_(1)], read)};
  };
  return battle::engine({.edition = to_switches<legion::Edition>(plan.attr("switches"), legion::switches),
                         .rules = to_switches<battle::Rules>(plan.attr("switches"), battle::rule_switches),
                         .table = to_table(plan.attr("table")),
                         .zones = sides("zones", to_box),
                         .mission = to_mission(plan.attr("mission")),
                         .units = each(plan.attr("units"), to_profile),
                         .hands = sides("hands", to_command)});
}

py::list switches() {
  py::list all;
  for (const auto& row : battle::rule_switches) all.append(py::make_tuple(row.name, row.presets, row.help));
  return all;
}

}  // namespace

void bind_legion_battle(py::module_& module) {
  module.def("engine", engine, py::arg("plan"));
  module.def("switches", switches);
  module.def("unit_keywords", keyword_names<battle::UnitKeywords>);
  module.def("weapon_keywords", keyword_names<battle::WeaponKeywords>);
}

}  // namespace enfilade::bindings

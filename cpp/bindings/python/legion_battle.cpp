// Turns the named tuples of enfilade.legion.battle_file.plan into a game.
#include "bindings/python/data.hpp"
#include "bindings/python/table.hpp"
#include "enfilade/legion/battle/game.hpp"
#include "enfilade/legion/battle/standard_abilities.hpp"
#include "enfilade/words.hpp"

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

battle::Start to_start(py::handle given) {
  battle::Start start{
      .places = each(given.attr("places"), to_point),
      .facing = number(given, "facing"),
      .wounds = number(given, "wounds"),
      .damage = to_enum<battle::Damage>(given.attr("damage"), {"none", "damaged", "disabled"})};
  for (std::size_t token = 0; token < start.tokens.size(); ++token) {
    start.tokens[token] = given.attr("tokens").attr("get")(legion::token_names[token], 0).cast<Count>();
  }
  return start;
}

battle::Command to_command(py::handle given) {
  const Data abilities = to_data(given.attr("written_abilities"));
  const auto text = [&](const char* name) { return given.attr(name).cast<std::string>(); };
  return {
      .pips = number(given, "pips"),
      .orders = number(given, "orders"),
      .returns = flag(given, "returns"),
      .commander = number(given, "commander"),
      .units = to_set(given.attr("units")),
      .abilities = read_as<legion::Abilities<legion::Printing::command>>(abilities, "abilities"),
      .permanent = flag(given, "permanent"),
      .standing = flag(given, "standing"),
      .name = fold(text("name")),
      .characters = to_set(given.attr("characters")),
      .terms = legion::parse_terms(text("receivers"), text("nominee"), text("playable_if")),
      .weapons =
          read_as<std::vector<legion::PrintedWeapon>>(to_data(given.attr("written_weapons")), "weapons"),
      .owners = each(given.attr("owners"), [](py::handle name) { return fold(name.cast<std::string>()); })};
}

battle::Mission to_mission(py::handle given) {
  const auto to_interest = [](py::handle pair) {
    const auto [piece, worth] = pair.cast<std::pair<int, int>>();
    return battle::PointOfInterest{piece, worth};
  };
  const auto advantage = [&](int side) {
    return to_enum<battle::Advantage>(
        given.attr("advantages")[py::int_(side)],
        {"", "Advanced Intel", "Armored Assault", "Black Ops", "Command Override", "Coordinated Strike",
         "Cunning Deployment", "Extreme Discipline", "Fortified Position", "Garrison", "No Time to Lose",
         "Ordnance", "Rapid Deployment", "Scrambled Orders", "Strafing Run"});
  };
  return {to_enum<battle::Victory>(given.attr("victory"),
                                   {"elimination", "points", "hold", "research", "breakthrough", "shifting",
                                    "bunkers", "signals", "outflank", "cauldron", "contact", "payload"}),
          number(given, "rounds"),
          number(given, "scoring_from"),
          number(given, "winning_score"),
          each(given.attr("points_of_interest"), to_interest),
          to_enum<battle::Secondary>(given.attr("secondary"),
                                     {"", "Align the Relay", "Bring Them to Heel", "Destroy Enemy Base",
                                      "Failed Negotiations", "Marked Targets", "Recon Mission",
                                      "Retrieve the Data", "Supply Run", "Surface Scan", "Sweep and Clear"}),
          {advantage(0), advantage(1)}};
}

template <class Switches>
Switches to_switches(const py::dict& given, const auto& rows) {
  Switches chosen;
  for (const auto& row : rows) chosen.*row.member = given[py::str(row.name)].template cast<bool>();
  return chosen;
}

battle::Rules to_rules(const py::dict& switches) {
  return to_switches<battle::Rules>(switches, battle::rule_switches);
}

std::vector<std::string> effects_in_words(const legion::UpgradeCard& card, const py::dict& switches) {
  std::vector<std::string> sentences;
  for (const legion::PrintedKeyword& effect : card.effects) {
    if (!battle::names_ability(effect.keyword)) continue;
    const legion::Ability ability = battle::effect_ability(effect, card, to_rules(switches));
    sentences.push_back(in_words(ability, legion::Printing::upgrade));
  }
  return sentences;
}

// The units of both sides, as the core has worked them out from their cards.
struct Armies {
  std::vector<battle::Profile> units;
};

Armies to_armies(py::handle units, const py::dict& switches) {
  const battle::Rules rules = to_rules(switches);
  Armies armies{each(units, [&](py::handle unit) {
    return battle::profile_of(unit[py::int_(0)].cast<const legion::FieldedUnit&>(),
                              unit[py::int_(1)].cast<int>(), rules);
  })};
  name_allies(armies.units);
  return armies;
}

std::shared_ptr<play::Engine> engine(const py::object& plan, Armies armies) {
  for (std::size_t index = 0; index < armies.units.size(); ++index) {
    const py::object given = plan.attr("units")[py::int_(index)];
    armies.units[index].name = given.attr("name").cast<std::string>();
    armies.units[index].height = number(given, "height");
    armies.units[index].start = to_start(given.attr("start"));
  }
  const auto sides = [&](const char* name, const auto& read) {
    return std::array{each(plan.attr(name)[py::int_(0)], read), each(plan.attr(name)[py::int_(1)], read)};
  };
  return battle::engine({.edition = to_switches<legion::Edition>(plan.attr("switches"), legion::switches),
                         .rules = to_rules(plan.attr("switches")),
                         .table = to_table(plan.attr("table")),
                         .zones = sides("zones", to_box),
                         .mission = to_mission(plan.attr("mission")),
                         .units = std::move(armies.units),
                         .hands = sides("hands", to_command)});
}

py::dict described(const legion::KeywordValues& values) {
  py::dict all;
  for (int row = 0; row < legion::keyword_count; ++row) {
    const auto keyword = static_cast<legion::Keyword>(row);
    if (values[keyword] > 0) all[py::str(row_of(keyword).key)] = values[keyword];
  }
  return all;
}

py::dict described(const battle::Weapon& weapon) {
  using namespace py::literals;
  return py::dict("name"_a = weapon.name, "melee"_a = weapon.melee, "shortest"_a = weapon.shortest,
                  "longest"_a = weapon.longest,
                  "dice"_a = py::make_tuple(weapon.dice.red, weapon.dice.black, weapon.dice.white),
                  "keywords"_a = described(weapon.keywords), "arcs"_a = weapon.arcs, "card"_a = weapon.card,
                  "mini"_a = weapon.mini, "grenade"_a = weapon.grenade);
}

py::dict described(const battle::Card& card) {
  using namespace py::literals;
  const legion::Ability* action = card.action();
  return py::dict("name"_a = card.name, "effect"_a = row_of(card.effect.keyword).key,
                  "x"_a = card.effect.value(),
                  "free"_a = action != nullptr && action->moment == legion::Moment::free_action,
                  "exhausts"_a = card.exhausts, "cycle"_a = card.cycle, "force"_a = card.force,
                  "abilities"_a = card.abilities.size());
}

py::dict described(const battle::Profile& unit) {
  using namespace py::literals;
  py::list weapons;
  py::list cards;
  py::list healths;
  for (const battle::Weapon& weapon : unit.weapons) weapons.append(described(weapon));
  for (const battle::Card& card : unit.cards) cards.append(described(card));
  for (int mini = 0; mini < unit.minis; ++mini) healths.append(unit.roster[mini].health);
  return py::dict("type"_a = static_cast<int>(unit.type), "points"_a = unit.points, "healths"_a = healths,
                  "courage"_a = unit.courage, "resilience"_a = unit.resilience, "speed"_a = unit.speed,
                  "radius"_a = unit.radius, "height"_a = unit.height, "notched"_a = unit.notched,
                  "keywords"_a = described(unit.keywords), "weak_arcs"_a = unit.weak_arcs,
                  "weapons"_a = weapons, "cards"_a = cards, "coordinates"_a = unit.coordinates,
                  "entourage"_a = unit.entourage, "compels"_a = unit.compels,
                  "unmodelled"_a = unit.unmodelled);
}

py::list profiles(const Armies& armies) {
  py::list all;
  for (const battle::Profile& unit : armies.units) all.append(described(unit));
  return all;
}

std::vector<std::string> unmodelled_in_command(py::handle command, const py::dict& switches) {
  return battle::unmodelled_steps(to_command(command).abilities, to_rules(switches));
}

std::vector<std::string_view> keyword_abilities() {
  std::vector<std::string_view> names;
  for (const battle::KeywordAbility& row : battle::keyword_abilities())
    names.push_back(row_of(row.keyword).name);
  return names;
}

std::vector<std::string_view> modelled_keywords() {
  namespace role = legion::keyword_role;
  std::vector<std::string_view> names;
  for (const role::Row& row : role::rows) {
    const bool acts = (row.roles & (role::of_unit | role::of_weapon | role::of_card)) != 0;
    if (acts && (row.roles & (role::implied | role::unprinted)) == 0) names.push_back(row.name);
  }
  return names;
}

std::vector<std::string_view> stages() {
#define ENFILADE_NAME(name) #name,
  return {ENFILADE_STAGES(ENFILADE_NAME)};
#undef ENFILADE_NAME
}

int keyword_number(std::string_view key) { return static_cast<int>(legion::keyword_with_key(key)); }

py::list switches() {
  py::list all;
  for (const auto& row : battle::rule_switches) all.append(py::make_tuple(row.name, row.presets, row.help));
  return all;
}

}  // namespace

void bind_legion_battle(py::module_& module) {
  py::class_<Armies>(module, "Armies").def(py::init(&to_armies)).def("profiles", profiles);
  module.def("engine", engine, py::arg("plan"), py::arg("armies"));
  module.def("switches", switches);
  module.def("unmodelled_in_command", unmodelled_in_command);
  module.def("effects_in_words", effects_in_words, py::arg("card").none(false), py::arg("switches"));
  module.def("keyword_abilities", keyword_abilities);
  module.def("keyword_number", keyword_number);
  module.def("modelled_keywords", modelled_keywords);
  module.def("stages", stages);
}

}  // namespace enfilade::bindings

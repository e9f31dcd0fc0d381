#include "enfilade/legion/pool/options.hpp"

#include "enfilade/words.hpp"

namespace enfilade::legion::named {
namespace {

constexpr int largest_on_a_card = 99;
constexpr int most_pips = 4;

constexpr std::array<std::pair<std::string_view, bool Situation::*>, 8> flags{{
    {"overrun", &Situation::overrun},
    {"moved", &Situation::moved},
    {"engaged", &Situation::engaged},
    {"exhausted", &Situation::exhausted},
    {"high_ground", &Situation::high_ground},
    {"on_mission", &Situation::on_mission},
    {"dug_in", &Situation::dug_in},
    {"wheel_mode", &Situation::wheel_mode},
}};

// "attacker.keywords.pierce" is Pierce, for the attacker.
constexpr std::optional<std::pair<Side, Keyword>> keyword_at(std::string_view path) {
  constexpr std::string_view table = ".keywords.";
  for (const Side side : sides) {
    const std::string_view name = side_names[static_cast<int>(side)];
    if (path.starts_with(name) && path.substr(name.size()).starts_with(table))
      return std::pair(side, keyword_with_key(path.substr(name.size() + table.size())));
  }
  return std::nullopt;
}

constexpr auto keyword_rows = [] {
  std::array<std::array<const Field*, keyword_count + 1>, sides.size()> rows{};
  for (const Field& row : attack_fields) {
    if (const auto found = keyword_at(row.path))
      rows[static_cast<int>(found->first)][static_cast<int>(found->second)] = &row;
  }
  return rows;
}();

int number(const Data& data, const std::string& field, int least, int most) {
  const std::int64_t given = data.as<std::int64_t>(field, "a whole number");
  require_between(field, given, least, most);
  return static_cast<int>(given);
}

int choice(const Data& data, std::span<const std::string_view> names, const std::string& field) {
  return place_among(names, data.as<std::string>(field, "text"), "choice", field);
}

int value_for(const Field& row, const Data& data, const std::string& field) {
  using enum Field::Kind;
  const auto* word = std::get_if<std::string>(&data.value);
  const auto* on = std::get_if<bool>(&data.value);
  if (on != nullptr && (row.kind == flag || row.kind == armor))
    return *on ? (row.kind == flag ? 1 : unlimited) : 0;
  if (word != nullptr && row.kind == Field::Kind::choice)
    return named::choice(data, split(row.help, ' '), field);
  if (word != nullptr && row.kind == stat && (*word == "-" || *word == "none")) return 0;
  if (word != nullptr && row.kind == armor && *word == "all") return unlimited;
  return number(data, field, 0, row.most());
}

// "3 x E-11", or a table with the weapon's `number` and its `minis`.
Pick pick_from(const Data& data, const std::string& field) {
  Pick pick;
  if (const Data* place = data.find("number")) {
    pick.number = read_as<int>(*place, field);
    if (const Data* minis = data.find("minis")) pick.minis = number(*minis, field, 1, largest_on_a_card);
    return pick;
  }
  pick.name = read_as<std::string>(data, field);
  if (const std::size_t times = pick.name.find(" x "); times != std::string::npos) {
    pick.minis = number_in(std::string_view(pick.name).substr(0, times));
    if (pick.minis) pick.name.erase(0, times + 3);
  }
  return pick;
}

class Reader {
 public:
  explicit Reader(Options& options) : options_(options), situation_(options.situation) {}

  void read(const Data& scenario) {
    if (const Data* rules = scenario.find("rules")) {
      situation_.rules = static_cast<RuleSet>(choice(*rules, rule_set_names, "rules"));
      situation_.edition = edition_of(situation_.rules);
    }
    read_table(scenario, "");
    if (melee_ && situation_.band > 0) {
      throw Error("range", "an attack cannot be both in melee and at range " +
                               std::to_string(situation_.band.value_or(0)) + ": give one of them");
    }
    if (melee_ || situation_.overrun) situation_.band = melee_band;
  }

 private:
  void read_table(const Data& table, const std::string& start) {
    for (const auto& [key, data] : table.as<Data::Table>(start, "a table of keys and values")) {
      if (std::holds_alternative<std::monostate>(data.value)) continue;
      const std::string path = start.empty() ? key : std::string(start).append(".").append(key);
      if (!read_condition(data, path) && !read_side(data, path)) read_row(data, path);
    }
  }

  bool read_condition(const Data& data, const std::string& path) {
    if (const auto flag = std::ranges::find(flags, path, &decltype(flags)::value_type::first);
        flag != flags.end()) {
      situation_.*flag->second = read_as<bool>(data, path);
    } else if (path == "range") {
      const auto* word = std::get_if<std::string>(&data.value);
      situation_.band =
          word != nullptr && fold(*word) == "melee" ? melee_band : number(data, path, 0, largest_on_a_card);
    } else if (path == "melee") {
      melee_ = read_as<bool>(data, path);
    } else if (path == "arc" || path == "defender_arc") {
      (path == "arc" ? situation_.arc : situation_.defender_arc) =
          static_cast<Arc>(choice(data, arc_names, path));
    } else if (path == "pips") {
      situation_.pips = number(data, path, 1, most_pips);
    } else if (path == "switches") {
      read_switches(data);
    } else {
      return path == "rules";
    }
    return true;
  }

  void read_switches(const Data& table) {
    std::vector<std::string_view> names;
    names.reserve(std::size(switches));
    for (const Switch& row : switches) names.push_back(row.name);
    for (const auto& [key, data] : table.as<Data::Table>("switches", "a table of keys and values")) {
      const std::string path = "switches." + key;
      situation_.edition.*switches[place_among(names, key, "key", path)].member = read_as<bool>(data, path);
    }
  }

  bool read_side(const Data& data, const std::string& path) {
    const std::string_view side = std::string_view(path).substr(0, path.find('.'));
    const std::string_view key = std::string_view(path).substr(side.size());
    if (std::ranges::count(side_names, side) == 0) return false;
    if (key.empty() || key == ".keywords") {
      read_table(data, path);
    } else if (path == "attacker.dice") {
      const bool written = std::holds_alternative<std::string>(data.value);
      const Dice dice = written ? read_as<Dice>(data, path) : Dice{};
      options_.given.set(&Attack::red, dice.red);
      options_.given.set(&Attack::black, dice.black);
      options_.given.set(&Attack::white, dice.white);
      if (!written) read_table(data, path);
    } else if (path == "attacker.minis") {
      options_.attacker_minis = read_as<int>(data, path);
    } else if (path == "attacker.weapons") {
      for (const Data& item : data.as<Data::List>(path, "a list"))
        options_.weapons.push_back(pick_from(item, path));
    } else {
      return key == ".unit" || key == ".upgrades";
    }
    return true;
  }

  void read_row(const Data& data, const std::string& path) {
    const auto row = std::ranges::find(attack_fields, path, &Field::path);
    if (row == attack_fields.end()) {
      std::vector<std::string_view> known{"range", "rules", "switches", "attacker.unit", "defender.unit"};
      for (const auto& [name, member] : flags) known.push_back(name);
      for (const Field& other : attack_fields) known.push_back(other.path);
      throw UnknownWord(path, "key", path, known);
    }
    options_.given.set(row->member, value_for(*row, data, path));
    if (const auto found = keyword_at(path)) options_.given_keywords[found->first].push_back(found->second);
  }

  Options& options_;
  Situation& situation_;
  bool melee_ = false;
};

}  // namespace

std::string Situation::where() const {
  return overrun ? "in an overrun" : melee() ? "in melee" : "at range " + std::to_string(band.value_or(0));
}

void GivenKeys::set(Key key, int value) {
  std::erase_if(values_, [&](const auto& entry) { return entry.first == key; });
  values_.emplace_back(key, static_cast<Count>(value));
}

std::optional<int> GivenKeys::operator[](Key key) const {
  for (const auto& [given, value] : values_) {
    if (given == key) return value;
  }
  return std::nullopt;
}

void read(const Data& data, Options& options, const std::string& /*field*/) { Reader(options).read(data); }

const Field* row_for(Side side, Keyword keyword) {
  return keyword_rows[static_cast<int>(side)][static_cast<int>(keyword)];
}

}  // namespace enfilade::legion::named

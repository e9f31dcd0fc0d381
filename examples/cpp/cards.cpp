// An attack by names and a battle, between cards that `enfilade cards export` wrote: `cards FILE`.
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>

#include "enfilade/legion/attack/odds.hpp"
#include "enfilade/legion/battle/game.hpp"
#include "enfilade/legion/pool/named.hpp"
#include "enfilade/play/run.hpp"

namespace {

using namespace enfilade;
namespace battle = legion::battle;

// The core has no JSON parser. It takes plain values from whichever one a program uses.
Data to_data(const nlohmann::json& json) {
  if (json.is_boolean()) return {json.get<bool>()};
  if (json.is_number_integer()) return {json.get<std::int64_t>()};
  if (json.is_string()) return {json.get<std::string>()};
  if (json.is_array()) {
    Data::List list;
    for (const auto& item : json) list.push_back(to_data(item));
    return {std::move(list)};
  }
  if (!json.is_object()) return {};
  Data::Table table;
  for (const auto& item : json.items()) table.push_back({item.key(), to_data(item.value())});
  return {std::move(table)};
}

void ask_an_attack(const legion::CardSet& cards, batch::Watch& watch) {
  const auto scenario = nlohmann::json::parse(R"({
    "range": 3,
    "attacker": {"unit": "Stormtroopers + DLT-19", "aim": 1},
    "defender": {"unit": "Rebel Troopers", "cover": "heavy"}
  })");
  const legion::named::Formed formed = legion::named::form(cards, to_data(scenario), watch);
  std::printf("%s\n", formed.title.c_str());
  for (const std::string& line : formed.pool) std::printf("  %s\n", line.c_str());
  for (const std::string& name : formed.account.unmodelled) std::printf("  Not modelled: %s\n", name.c_str());
  const legion::Odds odds(formed.attack, formed.situation.edition, legion::Goal{}, watch);
  std::printf("Mean wounds: %.6f\n", odds.mean(legion::result::wounds));
}

// Two small armies on a bare table, each entering from its own edge.
battle::Plan skirmish(const legion::CardSet& cards) {
  constexpr auto rule_set = legion::RuleSet::current;
  battle::Rules rules;
  for (const battle::RuleSwitch& row : battle::rule_switches)
    rules.*row.member = row.presets[static_cast<int>(rule_set)] != 0;

  std::vector<battle::Profile> units;
  for (const char* name : {"Darth Vader, Dark Lord of the Sith", "Stormtroopers + DLT-19", "Stormtroopers"})
    units.push_back(profile_of(cards.field(name), 0, rules));
  for (const char* name :
       {"Luke Skywalker, Hero of the Rebellion", "Rebel Troopers + Z-6 Trooper", "Rebel Troopers"})
    units.push_back(profile_of(cards.field(name), 1, rules));
  name_allies(units);

  constexpr geometry::Length side = 36 * geometry::inch;
  constexpr geometry::Length zone = 6 * geometry::inch;
  return {.edition = edition_of(rule_set),
          .rules = rules,
          .table = geometry::Table(side, side, {}),
          .zones = {{{{{0, 0}, {side, zone}}}, {{{0, side - zone}, {side, side}}}}},
          .mission = {},
          .units = std::move(units),
          .hands = {}};
}

void play_battles(const legion::CardSet& cards, batch::Watch& watch) {
  constexpr int games = 100;
  constexpr int threads = 1;
  int wins = 0;
  int wounds = 0;
  play::play_games(*battle::engine(skirmish(cards)), {.seed = 1, .swap = true}, games, threads, watch,
                   [&](std::uint64_t, const play::Outcome& outcome, const play::Playout&) {
                     wins += outcome.winner == play::Actor::first ? 1 : 0;
                     for (const int dealt : outcome.damage_dealt) wounds += dealt;
                   });
  std::printf("The Empire wins %d of %d battles, in which %d wounds are dealt\n", wins, games, wounds);
}

}  // namespace

int main(int count, char** arguments) try {
  std::ifstream file(count == 2 ? arguments[1] : "");
  if (!file) throw Error("cards", "name a file that `enfilade cards export` wrote");
  const auto cards = read_as<legion::CardSet>(to_data(nlohmann::json::parse(file)));
  batch::Watch no_time_limit;
  ask_an_attack(cards, no_time_limit);
  play_battles(cards, no_time_limit);
  return 0;
} catch (const std::exception& refusal) {
  std::fprintf(stderr, "error: %s\n", refusal.what());
  return 2;
}

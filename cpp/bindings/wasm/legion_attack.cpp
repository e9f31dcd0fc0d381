#include <memory>
#include <vector>

#include "bindings/wasm/legion.hpp"
#include "enfilade/dice/stream.hpp"
#include "enfilade/legion/attack/advice.hpp"
#include "enfilade/legion/attack/focus.hpp"
#include "enfilade/legion/attack/odds.hpp"
#include "enfilade/legion/attack/story.hpp"
#include "enfilade/legion/cards/keywords.hpp"

namespace enfilade::wasm {
namespace {

using namespace legion;
using Bytes = const std::string&;

// Under the module's own ceiling, so that most questions are refused before they take any of it.
constexpr double solver_bytes = 200e6;

Goal goal_from(bool quick, int at_least) {
  Goal goal{quick ? Play::quick : Play::best, at_least};
  goal.memory_limit = solver_bytes;
  return goal;
}

// One attack, with the player that makes its choices.
struct Played {
  Played(Bytes values, Bytes settings, bool quick, int at_least, batch::Watch& watch)
      : attack(attack_from(values)),
        edition(edition_from(settings)),
        solution(quick ? nullptr : solve(attack, edition, goal_from(quick, at_least), watch)) {}

  [[nodiscard]] const Player& player() const { return solution ? *solution : quick_player(); }

  Attack attack;
  Edition edition;
  std::unique_ptr<Solution> solution;
};

val printed_keywords() {
  namespace role = keyword_role;
  val names = val::object();
  for (const role::Row& row : role::rows) {
    if (!row.key.empty() && (row.roles & (role::implied | role::unprinted)) == 0)
      names.set(std::string(row.key), std::string(row.name));
  }
  return names;
}

val tables() {
  constexpr std::array kinds{"flag", "choice", "dice", "tokens", "count", "stat", "armor"};
  const auto field = [&](const Field& row) {
    return object({{"path", row.path},
                   {"kind", kinds[static_cast<int>(row.kind)]},
                   {"most", row.most()},
                   {"help", row.help}});
  };
  const auto setting = [](const Switch& row) {
    return object({{"name", row.name}, {"presets", row.presets}, {"help", row.help}});
  };
  return object({{"fields", each(attack_fields, field)},
                 {"switches", each(switches, setting)},
                 {"ruleSets", rule_set_names},
                 {"printed", printed_keywords()},
                 {"colours", colour_names},
                 {"faces", face_names},
                 {"steps", step_names},
                 {"results", result::names},
                 {"damage", damage::names},
                 {"allHits", unlimited},
                 {"maxFocused", max_focused_attacks},
                 {"maxOrdered", max_ordered_attacks},
                 {"diceStream", dice::stream_version}});
}

val check(Bytes values) { return values_of(attack_from(values)); }

val dice_of(Bytes values, Bytes settings) {
  return to_js(Resolution(attack_from(values), edition_from(settings)).setup().dice);
}

val odds(Bytes values, Bytes settings, bool quick, int at_least, double timeout) {
  batch::Watch watch = watch_for(timeout);
  const Odds solved(attack_from(values), edition_from(settings), goal_from(quick, at_least), watch);
  const Setup<Count>& s = solved.setup();
  const auto pmf = [&](int which) { return solved.pmf(which); };
  return object({{"pmfs", each(std::views::iota(0, result::count), pmf)},
                 {"removed", solved.removed()},
                 {"dice", s.dice},
                 {"tokenChance", solved.token_chance()},
                 {"tokens", object({{"ion", s.ion}, {"poison", s.poison}, {"immobilize", s.immobilize}})}});
}

val advice(Bytes values, Bytes settings, Bytes counts, int at_least, double timeout) {
  Roll<Count> roll{};
  std::size_t next = 0;
  for (Faces<Count>& faces : roll) {
    for (Count& count : faces) count = counts.at(next++);
  }
  batch::Watch watch = watch_for(timeout);
  const Advice given = advise(attack_from(values), edition_from(settings), roll, at_least, watch);
  const auto option = [](const Solution::Option& one) {
    return object({{"token", reroll_names[static_cast<int>(one.lift.reroll)]},
                   {"dice", one.lift.dice},
                   {"chance", one.value.chance},
                   {"mean", one.value.mean}});
  };
  return object({{"options", each(given.options, option)},
                 {"critical", given.convert.first},
                 {"surgeTokens", given.convert.second},
                 {"blanksImproved", given.improve.first},
                 {"hitsImproved", given.improve.second},
                 {"snipe", given.snipe}});
}

val roll(Bytes values, Bytes settings, bool quick, int at_least, double timeout, std::uint64_t seed,
         std::uint64_t start, std::uint32_t count) {
  batch::Watch watch = watch_for(timeout);
  const Played played(values, settings, quick, at_least, watch);
  std::vector columns(result::count, std::vector<std::uint8_t>(count));
  for (std::uint32_t row = 0; row < count; ++row) {
    if (row % 4096 == 0) watch.check();
    const Results rolled = roll_one(played.attack, played.edition, played.player(), seed, start + row);
    for (int i = 0; i < result::count; ++i) columns[i][row] = rolled[i];
  }
  return each(columns, bytes);
}

val moment_for_js(const Story::Moment& moment) {
  const auto die = [](const std::pair<Die, Face>& thrown) {
    return object({{"colour", colour_names[static_cast<int>(thrown.first.colour)]},
                   {"face", face_names[static_cast<int>(thrown.second)]}});
  };
  val tally = val::object();
  if (const auto& t = moment.tally) {
    Tally<Count>::fields(*t, [&](const char* name, int count) { tally.set(name, count); });
  }
  return object(
      {{"step", moment.step == Step::done ? "damage_roll" : step_names[static_cast<int>(moment.step)]},
       {"reroll", reroll_names[static_cast<int>(moment.reroll)]},
       {"dice", each(moment.dice, die)},
       {"tally", tally}});
}

// Attack number `index` of the seed, unless there is a `script` of faces.
val throw_once(Bytes values, Bytes settings, bool quick, int at_least, double timeout, std::uint64_t seed,
               std::uint64_t index, const val& script) {
  batch::Watch watch = watch_for(timeout);
  const Played played(values, settings, quick, at_least, watch);
  Story story;
  if (script.isNull()) {
    story = tell_seeded(played.attack, played.edition, played.player(), seed, index);
  } else {
    std::vector<Face> faces;
    for (const val& face : script) faces.push_back(static_cast<Face>(face.as<int>()));
    story = tell_scripted(played.attack, played.edition, played.player(), faces);
  }
  return object({{"results", story.results}, {"moments", each(story.moments, moment_for_js)}});
}

val end_for_js(const Focus::End& end) {
  return object({{"chance", end.chance},
                 {"wounds", end.carried.wounds},
                 {"minis_lost", end.minis_lost},
                 {"suppression", end.carried.suppression},
                 {"wounds_back", end.carried.wounds_back},
                 {"dodges_left", end.carried.dodges},
                 {"shields_left", end.carried.shields},
                 {"vehicle_damage", end.vehicle_damage}});
}

val focus(const val& attackers, Bytes settings, bool quick, int at_least, double timeout, bool best_order) {
  std::vector<Volley> volleys;
  Order order;
  for (const val& variants : attackers) {
    order.push_back(static_cast<int>(volleys.size()));
    Volley& volley = volleys.emplace_back();
    for (const val& values : variants) volley.push_back(attack_from(values.as<std::string>()));
  }
  batch::Watch watch = watch_for(timeout);
  Focus fire(volleys, edition_from(settings), goal_from(quick, 0).play, at_least, watch);
  const auto ranked = best_order ? fire.orders() : std::vector<Focus::Ranked>{};
  const auto tried = [](const Focus::Ranked& one) {
    return object({{"order", one.order}, {"chance", one.value.chance}, {"mean", one.value.mean}});
  };
  const auto stage = [](const std::vector<Focus::End>& ends) { return each(ends, end_for_js); };
  return object({{"atLeast", fire.at_least()},
                 {"orders", each(ranked, tried)},
                 {"stages", each(fire.play(best_order ? ranked[0].order : order), stage)}});
}

EMSCRIPTEN_BINDINGS(legion_attack) {
  offer<tables>("legionTables");
  offer<check>("checkAttack");
  offer<dice_of>("attackDice");
  offer<odds>("attackOdds");
  offer<advice>("advise");
  offer<roll>("rollAttacks");
  offer<throw_once>("throwAttack");
  offer<focus>("focus");
}

}  // namespace
}  // namespace enfilade::wasm

#include "bindings/python/helldorado.hpp"

#include <pybind11/numpy.h>

#include <tuple>

#include "bindings/python/aligned.hpp"
#include "bindings/python/columns.hpp"
#include "enfilade/batch/threads.hpp"
#include "enfilade/helldorado/batch.hpp"
#include "enfilade/helldorado/duel.hpp"
#include "enfilade/helldorado/rolls.hpp"

namespace enfilade::bindings {
namespace {

using namespace helldorado;
using Timeout = std::optional<double>;

struct Scene {
  Exchange exchange;
  std::vector<Bystander> bystanders;

  // The attacker, the defender and then the bystanders.
  [[nodiscard]] std::vector<Harm> harms(const std::array<Attack, 2>& attacks) const {
    std::vector<Harm> all{harm_to(0, exchange, attacks[1]), harm_to(1, exchange, attacks[0])};
    for (const Bystander& bystander : bystanders) {
      all.push_back(harm_to(bystander, exchange, attacks[1 - bystander.side]));
    }
    return all;
  }
};

// Python asks for its parts one by one, so that nobody pays to convert what they do not read.
struct Odds {
  std::array<HitChances, 2> hits;
  std::vector<std::pair<std::vector<double>, std::optional<double>>> harms;
};

Fighter to_fighter(const py::dict& given) {
  Fighter fighter;
  read_settings<Fighter>(given, fighter_numbers, fighter);
  if (!given["damage"].is_none()) fighter.damage = to_damage(given["damage"]);
  fighter.changes = to_changes(given["changes"]);
  return fighter;
}

Scene to_scene(const std::array<py::dict, 2>& fighters,
               const std::vector<std::pair<py::dict, bool>>& bystanders, bool shot,
               const py::dict& switches) {
  Scene scene{{{to_fighter(fighters[0]), to_fighter(fighters[1])},
               {!fighters[0]["damage"].is_none(), !fighters[1]["damage"].is_none()},
               shot,
               to_switches(switches)},
              {}};
  scene.exchange.check();
  for (const auto& [fighter, with_defender] : bystanders) {
    scene.bystanders.push_back({to_fighter(fighter), with_defender ? 1 : 0});
  }
  return scene;
}

Odds odds_of(const Scene& scene) {
  const std::array<Attack, 2> attacks = scene.exchange.attacks();
  Odds odds{{attacks[0].hit_chances(), attacks[1].hit_chances()}, {}};
  for (const Harm& harm : scene.harms(attacks)) {
    odds.harms.emplace_back(harm.pmf(odds.hits[harm.from]), harm.death(odds.hits[harm.from]));
  }
  return odds;
}

auto harm_tables(const Scene& scene) {
  std::vector<std::tuple<int, DamageTable, int>> tables;
  for (const Harm& harm : scene.harms(scene.exchange.attacks())) {
    tables.emplace_back(harm.from, harm.by_hits, harm.life_left);
  }
  return tables;
}

// A byte of `hits` holds the attacker's hits in its low half and the defender's in its high half.
void roll(const Scene& scene, std::uint64_t count, const py::buffer& damage_to_defender,
          const py::buffer& hits, std::uint64_t seed, std::uint64_t start, int threads, Timeout timeout,
          std::uint8_t path_number) {
  constexpr std::uint64_t chunk = 4096;
  const auto path = static_cast<batch::Path>(path_number);
  batch::require_available(path);
  Columns columns(count);
  const batch::Column damage_column = columns.output("out", damage_to_defender);
  const batch::Column hits_column = columns.output("hits", hits);
  const std::array<Attack, 2> attacks = scene.exchange.attacks();
  const DamageTable suffered = harm_to(1, scene.exchange, attacks[0]).by_hits;
  watched(timeout, [&](batch::Watch& watch) {
    batch::for_each_chunk(count, chunk, threads, watch, [&](std::uint64_t begin, std::uint64_t end) {
      std::array<std::uint8_t, chunk> damage{};
      std::array<std::uint8_t, chunk> packed{};
      roll_hits(attacks, seed, start + begin, {packed.data(), end - begin}, path);
      for (std::uint64_t i = 0; i < end - begin; ++i) damage[i] = suffered[packed[i] & 15];
      damage_column.write(begin, end, damage.data());
      hits_column.write(begin, end, packed.data());
    });
  });
}

// For each side: its pool, the lowest face that hits, its faces in each stage, its hits and what they
// inflict.
auto throw_once(const Scene& scene, std::uint64_t seed, std::uint64_t index,
                const std::optional<std::vector<int>>& script) {
  dice::Stream stream(seed, index);
  std::size_t used = 0;
  std::vector<std::tuple<int, int, std::array<std::vector<int>, 3>, int, int>> sides;
  for (const Attack& attack : scene.exchange.attacks()) {
    std::array<std::vector<int>, 3> faces;
    const int hits = attack.roll_hits([&](dice::SuccessRoll::Stage stage) {
      if (script && used == script->size()) throw Error("faces", "has too few dice for this exchange");
      return faces[static_cast<int>(stage)].emplace_back(script ? (*script)[used++] : next_face(stream));
    });
    sides.emplace_back(attack.pool, attack.lowest_hit, faces, hits, attack.inflicted(hits));
  }
  if (script && used < script->size()) {
    throw Error("faces", "has too many dice: this exchange uses " + std::to_string(used));
  }
  return sides;
}

auto duel_odds(const Scene& scene, Timeout timeout) {
  const DuelOdds odds =
      watched(timeout, [&](batch::Watch& watch) { return Duel(scene.exchange).odds(watch); });
  return std::tuple{odds.endings, odds.mean_exchanges, odds.exchanges};
}

void duel_roll(const Scene& scene, py::array_t<std::uint8_t> endings, py::array_t<std::int64_t> exchanges,
               std::uint64_t seed, std::uint64_t start, int threads, Timeout timeout) {
  auto ending = endings.mutable_unchecked<1>();
  auto length = aligned(exchanges).mutable_unchecked<1>();
  const Duel duel(scene.exchange);
  watched(timeout, [&](batch::Watch& watch) {
    const auto count = std::min(ending.size(), length.size());
    batch::for_each_chunk(count, 256, threads, watch, [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t row = begin; row < end; ++row) {
        const DuelRoll rolled = duel.roll({seed, start + row}, watch);
        ending(row) = static_cast<std::uint8_t>(rolled.ending);
        length(row) = rolled.exchanges;
      }
    });
  });
}

Rows to_rows(Columns& columns, std::uint64_t count, const py::dict& given, const py::dict& switches) {
  Rows rows{count, to_switches(switches), columns.input("shot", given["shot"].cast<py::buffer>()), {}, {}};
  for (int side = 0; side < 2; ++side) {
    const std::string role = std::string(roles[side]) + ".";
    for (const Setting<Fighter>& setting : fighter_numbers) {
      const std::string field = role + std::string(setting.name);
      if (!given.contains(field)) continue;
      rows.numbers.push_back(
          {side, &setting, columns.input(field, given[py::str(field)].cast<py::buffer>())});
    }
    if (const std::string field = role + "damage"; given.contains(field)) {
      for (const auto& entry : given[py::str(field)].cast<std::array<py::buffer, max_dice>>()) {
        rows.damage[side].push_back(columns.input(field, entry));
      }
    }
  }
  return rows;
}

// A two-dimensional array, each line of which is one Row.
template <class Row, class Number>
std::span<Row> as_rows(py::array_t<Number, py::array::c_style>& out) {
  if (out.ndim() != 2 || out.shape(1) * sizeof(Number) != sizeof(Row))
    throw Error("out", "has the wrong shape");
  return {reinterpret_cast<Row*>(aligned(out).mutable_data()), static_cast<std::size_t>(out.shape(0))};
}

void odds_of_rows(const py::dict& given, const py::dict& switches,
                  py::array_t<double, py::array::c_style> out, int threads, Timeout timeout) {
  const auto odds = as_rows<RowOdds>(out);
  Columns columns(odds.size());
  const Rows rows = to_rows(columns, odds.size(), given, switches);
  watched(timeout, [&](batch::Watch& watch) { odds_many(rows, odds, threads, watch); });
}

void roll_rows(const py::dict& given, const py::dict& switches,
               py::array_t<std::uint8_t, py::array::c_style> out, std::uint64_t seed, std::uint64_t start,
               int threads, Timeout timeout) {
  const auto rolls = as_rows<RowRoll>(out);
  Columns columns(rolls.size());
  const Rows rows = to_rows(columns, rolls.size(), given, switches);
  watched(timeout, [&](batch::Watch& watch) { roll_many(rows, seed, start, rolls, threads, watch); });
}

// Each name's default, least and most.
template <class Owner>
py::dict describe(std::span<const Setting<Owner>> settings) {
  py::dict described;
  for (const Setting<Owner>& setting : settings) {
    described[py::str(setting.name)] = py::make_tuple(Owner{}.*setting.member, setting.least, setting.most);
  }
  return described;
}

}  // namespace

void bind_helldorado(py::module_& module) {
  module.attr("EXCHANGE_SWITCHES") = describe<Switches>(exchange_switches);
  module.attr("BATTLE_SWITCHES") = describe<Switches>(battle_switches);
  module.attr("FIGHTER_NUMBERS") = describe<Fighter>(fighter_numbers);
  module.attr("MAX_BYSTANDERS") = max_bystanders;
  module.attr("MAX_DAMAGE") = max_damage;
  py::class_<Odds>(module, "Odds")
      .def("hits", [](const Odds& odds, std::size_t side) { return distribution(odds.hits.at(side)); })
      .def("damage", [](const Odds& odds, std::size_t who) { return distribution(odds.harms.at(who).first); })
      .def("death", [](const Odds& odds, std::size_t who) { return odds.harms.at(who).second; });
  py::class_<Scene>(module, "Scene")
      .def(py::init(&to_scene))
      .def("odds", odds_of)
      .def("harm_tables", harm_tables)
      .def("roll", roll)
      .def("throw", throw_once)
      .def("check_duel", [](const Scene& scene) { const Duel checked(scene.exchange); })
      .def("duel_odds", duel_odds)
      .def("duel_roll", duel_roll);
  module.def("odds_many", odds_of_rows);
  module.def("roll_many", roll_rows);
}

}  // namespace enfilade::bindings

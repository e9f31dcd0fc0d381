#include <map>
#include <string>

#include "bindings/python/bindings.hpp"
#include "bindings/python/columns.hpp"
#include "enfilade/legion/attack/advice.hpp"
#include "enfilade/legion/attack/batches.hpp"
#include "enfilade/legion/attack/focus.hpp"
#include "enfilade/legion/attack/odds.hpp"
#include "enfilade/legion/attack/story.hpp"

namespace enfilade::bindings {
namespace {

using namespace legion;
using Timeout = std::optional<double>;

// Python passes a byte for each row of a table.
std::string_view bytes_for(const py::bytes& given, std::size_t rows, const char* field) {
  const std::string_view bytes = given;
  if (bytes.size() != rows) throw Error(field, "must hold " + std::to_string(rows) + " bytes");
  return bytes;
}

Attack attack_from(const py::bytes& values) {
  const std::string_view bytes = bytes_for(values, attack_fields.size(), "values");
  Attack attack;
  for (std::size_t i = 0; i < bytes.size(); ++i) attack.*attack_fields[i].member = bytes[i];
  return attack;
}

Edition edition_from(const py::bytes& settings) {
  const std::string_view bytes = bytes_for(settings, switches.size(), "switches");
  Edition edition;
  for (std::size_t i = 0; i < bytes.size(); ++i) edition.*switches[i].member = bytes[i] != 0;
  return edition;
}

Goal goal_from(bool quick, int at_least) { return {quick ? Play::quick : Play::best, at_least}; }

template <class Names>
py::tuple names_of(const Names& names) {
  py::tuple tuple(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) tuple[i] = py::str(names[i].data(), names[i].size());
  return tuple;
}

struct Question {
  Attack attack;
  Edition edition;

  // Calls work(player) with the one that plays toward the goal.
  template <class Work>
  auto with_player(const Goal& goal, Timeout timeout, const Work& work) const {
    return watched(timeout, [&](batch::Watch& watch) {
      return goal.play == Play::quick ? work(quick_player()) : work(*solve(attack, edition, goal, watch));
    });
  }
};

py::tuple story_for_python(const Story& story) {
  py::list moments;
  for (const Story::Moment& moment : story.moments) {
    py::list dice;
    for (const auto& [die, face] : moment.dice) {
      dice.append(
          py::make_tuple(colour_names[static_cast<int>(die.colour)], face_names[static_cast<int>(face)]));
    }
    py::dict tally;
    if (const auto& t = moment.tally)
      Tally<Count>::fields(*t, [&](const char* name, int count) { tally[name] = count; });
    const auto step = moment.step == Step::done ? "damage_roll" : step_names[static_cast<int>(moment.step)];
    moments.append(py::make_tuple(step, reroll_names[static_cast<int>(moment.reroll)], dice, tally));
  }
  return py::make_tuple(story.results, moments);
}

// Keeps the arrays alive beside the rows that read them.
struct Batch {
  Batch(std::uint64_t count, const py::bytes& common, const py::bytes& settings,
        const std::map<std::size_t, py::buffer>& fields, bool quick, const py::buffer& at_least)
      : arrays(count) {
    rows = {count, attack_from(common),      edition_from(settings),
            {},    goal_from(quick, 0).play, arrays.input("at_least", at_least)};
    for (const auto& [field, array] : fields) {
      rows.columns.emplace_back(field, arrays.input(std::string(attack_fields.at(field).path), array));
    }
  }

  Columns arrays;
  Rows rows;
};

py::buffer_info doubles(const py::buffer& array, std::uint64_t rows) {
  py::buffer_info info = array.request(true);
  if (!info.item_type_is_equivalent_to<double>() || info.ndim != 2 ||
      static_cast<std::uint64_t>(info.shape[0]) != rows || PyBuffer_IsContiguous(info.view(), 'C') == 0) {
    throw Error("out", "must be a dense array of doubles with a row for each attack");
  }
  return info;
}

void bind_tables(py::module_& module) {
  constexpr std::array kinds{"flag", "choice", "dice", "tokens", "count", "stat", "armor"};
  py::list fields;
  for (const Field& field : attack_fields) {
    fields.append(py::make_tuple(field.path, kinds[static_cast<int>(field.kind)], field.most(), field.help));
  }
  module.attr("FIELDS") = fields;
  py::list rows;
  for (const Switch& row : switches) rows.append(py::make_tuple(row.name, row.presets, row.help));
  module.attr("SWITCHES") = rows;
  module.attr("RULE_SETS") = names_of(rule_set_names);
  module.attr("COLOURS") = names_of(colour_names);
  module.attr("FACES") = names_of(face_names);
  module.attr("STEPS") = names_of(step_names);
  module.attr("RESULTS") = names_of(result::names);
  module.attr("DAMAGE") = names_of(damage::names);
  module.attr("ALL_HITS") = unlimited;
  module.attr("PATHS") = names_of(batch::path_names);
  module.def("has_path",
             [](std::uint8_t path) { return batch::is_available(static_cast<batch::Path>(path)); });
}

void bind_question(py::module_& module) {
  py::class_<Odds>(module, "Odds")
      .def("distribution",
           [](const Odds& odds, int which) {
             require_between("result", which, 0, result::count - 1);
             return distribution(odds.pmf(which));
           })
      .def("removed", [](const Odds& odds) { return odds.removed(); })
      .def("dice", [](const Odds& odds) { return odds.setup().dice; })
      .def("tokens", [](const Odds& odds) {
        const Setup<Count>& s = odds.setup();
        return py::make_tuple(odds.token_chance(), s.ion, s.poison, s.immobilize);
      });

  py::class_<Question>(module, "Question")
      .def(py::init([](const py::bytes& values, const py::bytes& settings) {
        return Question{checked(attack_from(values)), edition_from(settings)};
      }))
      .def("values",
           [](const Question& question) {
             std::string bytes;
             for (const Field& field : attack_fields)
               bytes += static_cast<char>(question.attack.*field.member);
             return py::bytes(bytes);
           })
      .def(
          "dice",
          [](const Question& question) { return Resolution(question.attack, question.edition).setup().dice; })
      .def("odds",
           [](const Question& question, bool quick, int at_least, Timeout timeout) {
             return watched(timeout, [&](batch::Watch& watch) {
               return Odds(question.attack, question.edition, goal_from(quick, at_least), watch);
             });
           })
      // For tests, which hold each way of solving against the others.
      .def("odds_by",
           [](const Question& question, bool quick, int at_least, std::uint8_t path, bool shortcuts) {
             Goal goal = goal_from(quick, at_least);
             goal.method = {static_cast<batch::Path>(path), shortcuts};
             return watched(std::nullopt, [&](batch::Watch& watch) {
               return Odds(question.attack, question.edition, goal, watch);
             });
           })
      .def("face_order",
           [](const Question& question, int at_least) {
             return watched(std::nullopt, [&](batch::Watch& watch) {
               return solve(question.attack, question.edition, goal_from(false, at_least), watch)
                   ->face_order();
             });
           })
      .def("is_solved_worst_first",
           [](const Question& question, int at_least) {
             Goal goal = goal_from(false, at_least);
             goal.only_odds = true;
             return watched(std::nullopt, [&](batch::Watch& watch) {
               return solve(question.attack, question.edition, goal, watch)->solved_worst_first();
             });
           })
      .def("throw_seeded",
           [](const Question& question, std::uint64_t seed, std::uint64_t index, bool quick, int at_least,
              Timeout timeout) {
             return story_for_python(
                 question.with_player(goal_from(quick, at_least), timeout, [&](const Player& player) {
                   return tell_seeded(question.attack, question.edition, player, seed, index);
                 }));
           })
      .def("throw_scripted",
           [](const Question& question, const std::vector<int>& numbers, bool quick, int at_least,
              Timeout timeout) {
             std::vector<Face> faces;
             for (const int number : numbers) {
               require_between("faces", number, 0, face_names.size() - 1);
               faces.push_back(static_cast<Face>(number));
             }
             return story_for_python(
                 question.with_player(goal_from(quick, at_least), timeout, [&](const Player& player) {
                   return tell_scripted(question.attack, question.edition, player, faces);
                 }));
           })
      .def("advise", [](const Question& question, const Roll<Count>& roll, int at_least, Timeout timeout) {
        const Advice advice = watched(timeout, [&](batch::Watch& watch) {
          return advise(question.attack, question.edition, roll, at_least, watch);
        });
        py::list options;
        for (const auto& [lift, value] : advice.options) {
          options.append(py::make_tuple(reroll_names[static_cast<int>(lift.reroll)], lift.dice, value.chance,
                                        value.mean));
        }
        return py::make_tuple(
            options, py::make_tuple(advice.convert.first, advice.convert.second, advice.improve.first,
                                    advice.improve.second, advice.snipe));
      });
}

void bind_batch(py::module_& module) {
  py::class_<Batch>(module, "Batch")
      .def(py::init<std::uint64_t, const py::bytes&, const py::bytes&,
                    const std::map<std::size_t, py::buffer>&, bool, const py::buffer&>())
      .def("roll",
           [](const Batch& batch, const std::map<std::size_t, py::buffer>& outputs, std::uint64_t seed,
              std::uint64_t start, int threads, std::uint8_t path, Timeout timeout) {
             Columns arrays(batch.rows.count);
             RolledResults results;
             for (const auto& [which, array] : outputs) results.at(which) = arrays.output("out", array);
             const RollOptions options{seed, start, threads, static_cast<batch::Path>(path)};
             watched(timeout, [&](batch::Watch& watch) { roll_rows(batch.rows, options, results, watch); });
           })
      .def("most_wounds",
           [](const Batch& batch, int threads, Timeout timeout) {
             return watched(timeout,
                            [&](batch::Watch& watch) { return most_wounds(batch.rows, threads, watch); });
           })
      .def("solve", [](const Batch& batch, const py::buffer& pmf, const py::buffer& figures, int threads,
                       Timeout timeout) {
        const py::buffer_info pmf_info = doubles(pmf, batch.rows.count);
        const py::buffer_info figure_info = doubles(figures, batch.rows.count);
        require_between("out", figure_info.shape[1], figure_count, figure_count);
        const SolvedResults results{static_cast<double*>(pmf_info.ptr), static_cast<int>(pmf_info.shape[1]),
                                    static_cast<double*>(figure_info.ptr)};
        watched(timeout, [&](batch::Watch& watch) { solve_rows(batch.rows, threads, results, watch); });
      });
}

py::tuple focus(const std::vector<std::vector<Question>>& attackers, bool quick, int at_least,
                bool best_order, Timeout timeout, bool shortcuts) {
  std::vector<Volley> volleys;
  Edition edition;
  Order order;
  for (const auto& variants : attackers) {
    order.push_back(volleys.size());
    volleys.emplace_back();
    for (const Question& question : variants) volleys.back().push_back(question.attack);
    edition = variants.at(0).edition;
  }
  std::vector<Focus::Ranked> ranked;
  const auto stages = watched(timeout, [&](batch::Watch& watch) {
    Focus fire(volleys, edition, goal_from(quick, 0).play, at_least, watch, {.shortcuts = shortcuts});
    at_least = fire.at_least();
    if (best_order) ranked = fire.orders();
    return fire.play(best_order ? ranked[0].order : order);
  });

  py::list orders;
  for (const auto& [tried, value] : ranked) orders.append(py::make_tuple(tried, value.chance, value.mean));
  py::list listed;
  for (const auto& ends : stages) {
    py::list rows;
    for (const auto& [carried, lost, damage, chance] : ends) {
      rows.append(
          py::make_tuple(chance, std::array{carried.wounds, lost, carried.suppression, carried.wounds_back,
                                            carried.dodges, carried.shields, damage}));
    }
    listed.append(rows);
  }
  return py::make_tuple(at_least, orders, listed);
}

}  // namespace

void bind_legion_attack(py::module_& module) {
  bind_tables(module);
  bind_question(module);
  bind_batch(module);
  module.def("focus", focus, py::arg(), py::arg(), py::arg(), py::arg(), py::arg(),
             py::arg("shortcuts") = true);
  module.attr("MAX_FOCUSED") = max_focused_attacks;
  module.attr("MAX_ORDERED") = max_ordered_attacks;
}

}  // namespace enfilade::bindings

#include <pybind11/numpy.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <vector>

#include "bindings/python/bindings.hpp"
#include "bindings/python/search.hpp"
#include "bindings/python/state_fields.hpp"
#include "enfilade/error.hpp"
#include "enfilade/play/run.hpp"
#include "enfilade/play/state.hpp"
#include "enfilade/play/tables.hpp"

namespace enfilade::bindings {
namespace {

using namespace pybind11::literals;
using play::Action;
using play::Actor;
using play::Engine;
using play::Playout;
using play::State;

// An action or an event crosses as its seven numbers.
constexpr int action_width = 7;
using Numbers = std::array<std::int32_t, action_width>;
static_assert(sizeof(Numbers) == sizeof(Action));

Action action_of(const Numbers& numbers) { return std::bit_cast<Action>(numbers); }

py::tuple tuple_of(const Action& a) {
  return py::make_tuple(a.kind, a.unit, a.target, a.option, a.x, a.y, a.facing);
}

// The events that work(log) writes. They reach Python only after it, so nothing throws in mid-step.
template <class Work>
py::list logged(const Work& work) {
  std::vector<play::Event> events;
  const auto write = [](void* sink, const play::Event& event) {
    static_cast<std::vector<play::Event>*>(sink)->push_back(event);
  };
  work(play::Log{write, &events});
  py::list tuples;
  for (const play::Event& event : events) tuples.append(tuple_of(event));
  return tuples;
}

play::Player player_of(int number) {
  require_between("players", number, 0, static_cast<int>(play::Player::search));
  return static_cast<play::Player>(number);
}

play::Players players_of(std::array<int, 2> numbers) {
  return {player_of(numbers[0]), player_of(numbers[1])};
}

int winner_of(const play::Outcome& outcome) {
  return outcome.winner == Actor::nobody ? -1 : static_cast<int>(outcome.winner);
}

// Adds a new array to `columns`, and gives its first element.
template <class T>
T* column(py::dict& columns, const char* name, std::vector<py::ssize_t> shape) {
  py::array_t<T> array(std::move(shape));
  columns[name] = array;
  return array.mutable_data();
}

void bind_engine(py::module_& module) {
  using Words = std::array<std::uint64_t, 2>;  // a dice stream's key and position
  const auto texts = [](std::span<const play::Kind> kinds) {
    py::list pairs;
    for (const play::Kind& kind : kinds) pairs.append(py::make_tuple(kind.name, kind.text));
    return pairs;
  };
  py::class_<Engine, std::shared_ptr<Engine>>(module, "Engine").def("facts", [=](const Engine& engine) {
    const Engine::Facts& facts = engine.facts;
    return py::dict("action_kinds"_a = texts(facts.action_kinds), "event_kinds"_a = texts(facts.event_kinds),
                    "observation_size"_a = facts.observation_size, "state_version"_a = facts.state_version,
                    "search_budget"_a = facts.search.budget, "waiver"_a = facts.waiver);
  });
  py::class_<Playout>(module, "Playout")
      .def(py::init<std::uint64_t, std::uint64_t>())
      .def_readonly("hash", &Playout::hash)
      .def_readonly("steps", &Playout::steps)
      .def("progress",
           [](const Playout& playout) {
             return py::make_tuple(std::bit_cast<Words>(playout.dice), std::bit_cast<Words>(playout.choices),
                                   playout.hash, playout.steps);
           })
      .def("resume",
           [](Playout& playout, Words dice, Words choices, std::uint64_t hash, int steps) {
             require_between("steps", steps, 0, play::max_steps);
             playout.dice = std::bit_cast<dice::Stream>(dice);
             playout.choices = std::bit_cast<dice::Stream>(choices);
             playout.hash = hash;
             playout.steps = steps;
           })
      .def("note", [](Playout& playout, const Numbers& action) { playout.note(action_of(action)); });
  py::class_<play::Run>(module, "Run")
      .def(py::init([](std::uint64_t seed, std::uint64_t start, std::array<int, 2> players, bool swap,
                       play::Budgets budgets) {
             return play::Run{seed, start, players_of(players), swap, budgets};
           }),
           "seed"_a, "start"_a, "players"_a, "swap"_a, "budgets"_a = play::Budgets{})
      .def("swapped", [](const play::Run& run, std::uint64_t index) { return run.swapped(index); });
}

py::tuple menu_of(const State& state, int version) {
  play::Menu menu;
  play::fill_menu(state, version, menu);
  py::list actions(menu.size);
  py::list weights(menu.size);
  for (int i = 0; i < menu.size; ++i) {
    actions[i] = tuple_of(menu.actions[i]);
    weights[i] = menu.weights[i];
  }
  return py::make_tuple(actions, weights);
}

py::tuple outcome_of(const State& state) {
  const play::Outcome outcome = state.outcome();
  py::list damage;
  py::list survived;
  for (int unit = 0; unit < state.engine().facts.unit_count; ++unit) {
    damage.append(outcome.damage_dealt[unit]);
    survived.append(outcome.survived[unit]);
  }
  return py::make_tuple(winner_of(outcome), outcome.score, outcome.rounds, outcome.activations, damage,
                        survived);
}

py::array_t<float> observation_of(const State& state, int side) {
  require_between("side", side, 0, 1);
  py::array_t<float> features(state.engine().facts.observation_size);
  state.observe(static_cast<Actor>(side),
                {features.mutable_data(), static_cast<std::size_t>(features.size())});
  return features;
}

py::array_t<float> description_of(const play::FeatureLayout& layout, const State& state, int side) {
  require_between("side", side, 0, 1);
  const play::FeatureLayout own = play::layout_for({&state, 1});
  if (own.names != layout.names || !std::ranges::equal(own.rows, layout.rows, std::less_equal())) {
    throw Error("state", "is of another game, or has more units or areas than this layout has rows");
  }
  py::array_t<float> numbers(static_cast<py::ssize_t>(layout.size()));
  play::Features features(layout, {numbers.mutable_data(), layout.size()});
  state.engine().describe(state.bytes(), static_cast<Actor>(side), features);
  return numbers;
}

void bind_state(py::module_& module) {
  py::class_<State>(module, "State")
      .def("copy", [](const State& state) { return state; })
      .def("actor", [](const State& state) { return static_cast<int>(state.actor()); })
      .def("hash", [](const State& state) { return state.hash(); })
      .def("holders", [](const State& state) { return state.engine().holders(state.bytes()); })
      .def("menu", menu_of, "version"_a = 1)
      .def("outcome", outcome_of)
      .def("observe", observation_of)
      .def("fields",
           [](const State& state) { return read_fields(state.engine().facts.layout, state.bytes()); })
      .def("refusal",
           [](const State& state, const Numbers& action) { return state.refusal(action_of(action)); })
      .def("apply",
           [](State& state, const Numbers& action) {
             return logged([&](play::Log log) { state.apply(action_of(action), log); });
           })
      .def("choose", [](const State& state, int player,
                        Playout& playout) { return tuple_of(state.choose(player_of(player), playout)); })
      .def("advance", [](State& state, std::array<int, 2> players, Playout& playout) {
        play::Menu scratch;
        return static_cast<int>(state.advance(players_of(players), playout, scratch));
      });
  module.def("start", [](const std::shared_ptr<Engine>& engine, bool swapped) {
    std::optional<State> state;
    const py::list events = logged([&](play::Log log) { state.emplace(engine, swapped, log); });
    return py::make_tuple(std::move(state), events);
  });
  module.def("from_fields", [](const std::shared_ptr<Engine>& engine, py::handle fields, bool allow_missing) {
    return State(engine,
                 [&](std::byte* bytes) { write_fields(engine->facts.layout, bytes, fields, allow_missing); });
  });
}

// The rows of the games that play(watch, report) plays.
template <class Play>
py::dict rows_of(const Engine& engine, const play::Run& run, py::ssize_t games, std::optional<double> timeout,
                 const Play& play) {
  const int units = engine.facts.unit_count;
  py::dict columns;
  auto* game = column<std::uint64_t>(columns, "game", {games});
  auto* swapped = column<bool>(columns, "swapped", {games});
  auto* winner = column<std::int8_t>(columns, "winner", {games});
  auto* score = column<std::int32_t>(columns, "score", {games, 2});
  auto* rounds = column<std::int32_t>(columns, "rounds", {games});
  auto* activations = column<std::int32_t>(columns, "activations", {games});
  auto* steps = column<std::int32_t>(columns, "steps", {games});
  auto* damage = column<std::uint16_t>(columns, "damage", {games, units});
  auto* survived = column<bool>(columns, "survived", {games, units});
  auto* hash = column<std::uint64_t>(columns, "hash", {games});
  const play::Report report = [&](std::uint64_t row, const play::Outcome& outcome, const Playout& playout) {
    game[row] = run.start + row;
    swapped[row] = run.swapped(game[row]);
    winner[row] = static_cast<std::int8_t>(winner_of(outcome));
    std::ranges::copy(outcome.score, score + row * 2);
    rounds[row] = outcome.rounds;
    activations[row] = outcome.activations;
    steps[row] = playout.steps;
    std::copy_n(outcome.damage_dealt.begin(), units, damage + row * units);
    std::copy_n(outcome.survived.begin(), units, survived + row * units);
    hash[row] = playout.hash;
  };
  watched(timeout, [&](batch::Watch& watch) { play(watch, report); });
  return columns;
}

py::dict play_games(const Engine& engine, const play::Run& run, py::ssize_t games, int threads,
                    std::optional<double> timeout) {
  return rows_of(engine, run, games, timeout, [&](batch::Watch& watch, const play::Report& report) {
    play::play_games(engine, run, games, threads, watch, report);
  });
}

// The state is a copy, which no other thread can change while the GIL is released.
py::dict play_from(State from, int viewer, const play::Run& run, py::ssize_t games, int threads,
                   std::optional<double> timeout) {
  require_between("side", viewer, -1, 1);
  return rows_of(from.engine(), run, games, timeout, [&](batch::Watch& watch, const play::Report& report) {
    play::play_games(from, viewer < 0 ? Actor::nobody : static_cast<Actor>(viewer), run, games, threads,
                     watch, report);
  });
}

using Choices = std::optional<py::array_t<std::int64_t, py::array::c_style>>;

// Tables are stepped without the GIL, so a second caller has to be kept out. It is refused and not made to
// wait, because a lock that was held at a fork would never open in the child.
class SharedTables {
 public:
  SharedTables(std::vector<State> starts, const play::Run& run, int count, play::Tables::Options options)
      : tables_(std::move(starts), run, count, options) {}

  // With no choices, a reset.
  py::dict step(const Choices& choices, bool observe, int threads, std::optional<double> timeout) {
    const Turn turn(busy_);
    const py::ssize_t count = tables_.count();
    const int features = tables_.observation_size();
    py::dict columns;
    const play::Tables::Rows rows{
        .game = column<std::uint64_t>(columns, "game", {count}),
        .side = column<std::int8_t>(columns, "side", {count}),
        .offered = column<std::int32_t>(columns, "offered", {count}),
        .mask = column<bool>(columns, "mask", {count, play::max_menu}),
        .rewards = column<float>(columns, "rewards", {count, 2}),
        .done = column<bool>(columns, "done", {count}),
        .observations = observe ? column<float>(columns, "observations", {count, features}) : nullptr};
    // A copy, which no other thread can change between its check and its use.
    std::vector<std::int64_t> own(choices ? choices->size() : 0);
    if (choices && !own.empty()) std::memcpy(own.data(), choices->py::array::data(), choices->nbytes());
    watched(timeout, [&](batch::Watch& watch) {
      choices ? tables_.step(own, rows, threads, watch) : tables_.reset(rows, threads, watch);
    });
    return columns;
  }

  // With the index of its game.
  std::pair<State, std::uint64_t> state(int table) {
    const Turn turn(busy_);
    return {tables_.state(table), tables_.game(table)};
  }

  py::array_t<std::int32_t> menus() {
    const Turn turn(busy_);
    std::size_t longest = 0;
    for (int i = 0; i < tables_.count(); ++i) longest = std::max(longest, tables_.menu(i).size());
    py::array_t<std::int32_t> menus({tables_.count(), static_cast<int>(longest), action_width});
    std::fill_n(menus.mutable_data(), menus.size(), -1);
    for (int i = 0; i < tables_.count(); ++i) {
      std::memcpy(menus.mutable_data(i), tables_.menu(i).data(), tables_.menu(i).size_bytes());
    }
    return menus;
  }

 private:
  class Turn {
   public:
    explicit Turn(std::atomic<bool>& busy) : busy_(busy) {
      if (busy_.exchange(true)) throw Error("", "the environment is in use: give each thread its own");
    }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { busy_ = false; }

   private:
    std::atomic<bool>& busy_;
  };

  play::Tables tables_;
  std::atomic<bool> busy_ = false;
};

}  // namespace

void bind_play(py::module_& module) {
  module.attr("MAX_MENU") = play::max_menu;
  module.attr("MAX_STEPS") = play::max_steps;
  module.attr("MAX_TABLES") = play::max_tables;
  module.attr("RANDOM_VERSION") = play::random_version;
  bind_engine(module);
  bind_state(module);
  py::class_<play::FeatureLayout>(module, "FeatureLayout")
      .def(py::init([](const std::vector<State>& positions) { return play::layout_for(positions); }))
      .def_readonly("names", &play::FeatureLayout::names)
      .def_readonly("rows", &play::FeatureLayout::rows)
      .def("observe", description_of);
  module.def("play_games", play_games);
  module.def("play_from", play_from);
  bind_search(module);
  // A method that is bound by its address would take None for its object.
  py::class_<SharedTables>(module, "Tables")
      .def(py::init([](std::vector<State> starts, const play::Run& run, int count, int menu_version,
                       int observation_version, bool skip_forced, bool show_endings) {
        return std::make_unique<SharedTables>(
            std::move(starts), run, count,
            play::Tables::Options{menu_version, observation_version, skip_forced, show_endings});
      }))
      .def("step",
           [](SharedTables& tables, const Choices& choices, bool observe, int threads,
              std::optional<double> timeout) { return tables.step(choices, observe, threads, timeout); })
      .def("state", [](SharedTables& tables, int table) { return tables.state(table); })
      .def("menus", [](SharedTables& tables) { return tables.menus(); });
}

}  // namespace enfilade::bindings

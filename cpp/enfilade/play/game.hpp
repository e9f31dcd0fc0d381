// What both games offer to players, simulations, replays and learning environments.
//
// A Game is one battle's fixed facts: rules, armies and terrain. Its State is everything that changes, as a
// fixed-size value. Chance is a player: when it acts, the action is the outcome of one die or one draw.
// No member of a Game allocates, once the Game is built.
#pragma once

#include <array>
#include <cassert>
#include <concepts>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace enfilade::play {

inline constexpr int max_units = 64;  // on both sides together
inline constexpr int max_menu = 256;

// The two sides keep their numbers, 0 and 1, whichever table edge they start from.
enum class Actor : std::int8_t { first, second, chance, nobody };

// `kind` indexes the game's action_kinds, which say what the other fields mean. Unused fields are 0.
struct Action {
  std::int32_t kind = 0;
  std::int32_t unit = 0;
  std::int32_t target = 0;
  std::int32_t option = 0;
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t facing = 0;

  friend bool operator==(const Action&, const Action&) = default;
};

// Something that happened. `kind` indexes the game's event_kinds.
using Event = Action;

// One kind of action or event. `text` is how it reads, and names the fields that it uses:
// "{unit} shoots at {target}", or "{unit} rolls {option:blank|surge|block}" for a field that picks a word.
struct Kind {
  std::string_view name;
  std::string_view text;
};

// The actions on offer. When chance acts, each has a weight, and its chance is its share of their sum.
struct Menu {
  int size = 0;
  std::array<Action, max_menu> actions;
  std::array<std::uint32_t, max_menu> weights;

  void add(const Action& action, std::uint32_t weight = 1) {
    assert(size < max_menu);
    actions[size] = action;
    weights[size++] = weight;
  }
};

// Where events go. An empty Log drops them for the price of one predictable branch.
struct Log {
  void (*write)(void* sink, const Event&) = nullptr;
  void* sink = nullptr;

  void operator()(const Event& event) const {
    if (write != nullptr) [[unlikely]] {
      write(sink, event);
    }
  }
};

struct Outcome {
  Actor winner = Actor::nobody;  // nobody: a draw, or not over yet
  int rounds = 0;
  int activations = 0;
  std::array<int, 2> score{};
  std::array<std::uint16_t, max_units> damage_dealt{};
  std::array<bool, max_units> survived{};
};

// Besides these members, a Game has `static void fields(auto& state, auto&& visit)`, which calls
// visit(name, member) for each member of the State: an integer, a bool, an enum, a std::array, or a struct
// with a static `fields` of its own. Saved states are written and read by those names. If the State holds
// caches that `fields` leaves out, `void restore(State&) const` rebuilds them in a state that has no problem.
// `state_version` counts changes to the fields or the observations, and `heuristic_version` to the play.
template <class G>
concept Game = std::is_trivially_copyable_v<typename G::State> &&
               requires(const G game, typename G::State state, const typename G::State seen, Action action,
                        Menu menu, Log log, std::span<float> features, std::uint32_t roll) {
                 { G::action_kinds } -> std::convertible_to<std::span<const Kind>>;
                 { G::event_kinds } -> std::convertible_to<std::span<const Kind>>;
                 { G::state_version } -> std::convertible_to<int>;
                 { G::heuristic_version } -> std::convertible_to<int>;
                 { game.unit_count() } -> std::same_as<int>;
                 // The opening position. If the argument is true, the sides exchange table edges.
                 { game.start(true, log) } -> std::same_as<typename G::State>;
                 { game.actor(seen) } -> std::same_as<Actor>;
                 // Every legal action, except that moves are a short list of candidates.
                 game.menu(seen, menu);
                 // The rule that any action breaks, whatever its fields hold; empty if it is legal.
                 { game.refusal(seen, action) } -> std::convertible_to<std::string_view>;
                 // The action must be legal.
                 game.apply(state, action, log);
                 // Chance's menu without the cost of listing it: the sum of the weights, and the action
                 // that a roll below that sum lands on when the weights are laid end to end.
                 { game.chance_total(seen) } -> std::same_as<std::uint32_t>;
                 { game.chance_action(seen, roll) } -> std::same_as<Action>;
                 { game.heuristic(seen) } -> std::same_as<Action>;
                 { game.outcome(seen) } -> std::same_as<Outcome>;
                 // Why a state read from outside is unsafe or impossible; empty if it is sound.
                 { game.problem(seen) } -> std::convertible_to<std::string_view>;
                 // What one side may know, as observation_size() numbers.
                 { game.observation_size() } -> std::same_as<int>;
                 game.observe(seen, Actor::first, features);
               };

}  // namespace enfilade::play

// Any Game behind one interface. Whole runs of steps cross it in one call, so it costs a simulation nothing.
// make_engine, in engine_of.hpp, makes one; State, in state.hpp, is the safe way to use it.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "enfilade/dice/stream.hpp"
#include "enfilade/play/game.hpp"
#include "enfilade/play/layout.hpp"
#include "enfilade/play/strategy.hpp"

namespace enfilade::play {

inline constexpr int random_version = 1;
inline constexpr int max_steps = 2'000'000;  // in one game; only a player that goes in circles gets there
inline constexpr std::size_t state_alignment = 64;

class Features;  // features.hpp

// `outside` leaves a side's choices to the caller, and `heuristic` is the newest of its name.
enum class Player : std::int8_t {
  random,
  heuristic_1,
  outside,
  heuristic_2,
  search,
  heuristic = heuristic_2
};
using Players = std::array<Player, 2>;

// One game of a run: its dice, and a hash of all that has been played.
struct Playout {
  dice::Stream dice;
  dice::Stream choices;  // for random players, so that their choices use up no dice
  std::uint64_t hash;
  int steps = 0;

  Playout(std::uint64_t seed, std::uint64_t index)
      : dice(seed, index), choices(dice::mix(~seed), index), hash(dice::word(std::uint64_t{0}, index)) {}

  void note(const Action& action) {
    const auto pair = [](std::uint32_t low, std::uint32_t high) { return low | std::uint64_t{high} << 32; };
    const std::uint64_t what = pair(action.kind, action.option) ^ pair(action.unit, action.target) << 16;
    const std::uint64_t where = pair(action.x, action.y) + std::rotl(pair(action.facing, 0), 20);
    hash = dice::mix(hash + what + (where + 1) * dice::golden_gamma);
    if (++steps > max_steps) [[unlikely]] {
      refuse_endless_game();
    }
  }

 private:
  [[noreturn]] static void refuse_endless_game();
};
using Course = Playout;

// How a rollout ended for the first side. `won` is 1/2 for a draw, and for a game that was stopped early.
struct Ending {
  float won = 0;
  float value = 0;
};

// Each member does what the Game's member of the same name does, to the State that the pointer leads to.
class Engine {
 public:
  struct Facts {
    std::span<const Kind> action_kinds;
    std::span<const Kind> event_kinds;
    int unit_count;
    int observation_size;
    int state_version;
    int heuristic_version;
    Layout layout;
    std::span<const Weight> weights{};
    std::span<const Weight> evaluation{};
    SearchStyle search{};
    // The kind of action, if the game has one, that waives a step which is newer than random/1 and
    // heuristic/1. They always take it and it is left out of a game's hash, so their games stay as they were.
    int waiver = -1;
  };

  explicit Engine(Facts given);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  virtual void start(void* state, bool swapped, Log log) const = 0;
  virtual Actor actor(const void* state) const = 0;
  virtual void menu(const void* state, Menu& menu) const = 0;
  virtual std::string_view refusal(const void* state, const Action& action) const = 0;
  virtual void apply(void* state, const Action& action, Log log) const = 0;
  virtual Outcome outcome(const void* state) const = 0;
  virtual void observe(const void* state, Actor side, std::span<float> features) const = 0;
  virtual void describe(const void* state, Actor side, Features& features) const = 0;

  // A State{} for a reader to fill in, and the check that follows: its problem, or nothing once it is ready.
  virtual void clear(void* state) const = 0;
  virtual std::string_view accept(void* state) const = 0;

  // What chance rolls, or else what the player picks. Someone must be acting. Here and below, the search
  // counts as an outside player: search.hpp plays for it.
  virtual Action choose(const void* state, Player player, Playout& playout, Menu& scratch) const = 0;
  // Plays on until an outside player is to act or the game is over, and says which.
  virtual Actor advance(void* state, Players players, Playout& playout, Menu& scratch) const = 0;
  // A whole game between two players of the core's own.
  virtual Outcome play(bool swapped, Players players, Playout& playout, Menu& scratch) const = 0;

  virtual std::vector<int> holders(const void* state) const = 0;
  virtual void rivals(const void* state, Menu& menu) const = 0;
  virtual void redraw(void* state, Actor viewer, dice::Stream& dice) const = 0;
  virtual void features(const void* state, std::span<float> numbers) const = 0;
  // Plays on with heuristic/2 on both sides, for `horizon` more activations or, if that is 0, to the end.
  virtual Ending rollout(void* state, std::uint64_t seed, int horizon) const = 0;
  // The same battle with other weights for each side's heuristic/2, and another style of search.
  virtual std::shared_ptr<Engine> tuned(std::array<std::vector<float>, 2> weights,
                                        SearchStyle style) const = 0;

  void note(const Action& action, Playout& playout) const {
    if (action.kind != facts.waiver) playout.note(action);
  }

  const Facts facts;
  const std::vector<std::uint64_t> field_bits;  // those of a State that belong to a field, a word at a time
};

}  // namespace enfilade::play

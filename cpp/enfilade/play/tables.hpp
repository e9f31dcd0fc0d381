// Many games side by side, each waiting for an outside player's choice: the heart of the vector environment.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "enfilade/batch/watch.hpp"
#include "enfilade/play/features.hpp"
#include "enfilade/play/run.hpp"
#include "enfilade/play/state.hpp"

namespace enfilade::play {

inline constexpr int max_tables = 1 << 17;

// The second observation layout, with rows enough for each of these positions' battles.
FeatureLayout layout_for(std::span<const State> positions);

// Version 1 is the game's own menu. Version 2 begins with heuristic/2's action, which may not be on that one.
void fill_menu(const State& state, int version, Menu& menu);

class Tables {
 public:
  // Where a call writes its event, one row to a table.
  struct Rows {
    std::uint64_t* game;
    std::int8_t* side;
    std::int32_t* offered;
    bool* mask;      // max_menu to a row
    float* rewards;  // two to a row
    bool* done;
    float* observations;  // observation_size() to a row, or null
  };

  struct Options {
    int menu_version = 1;
    int observation_version = 1;
    bool skip_forced = false;  // a menu of one action is played without asking
    // A game that ends shows its last position, with nothing on offer. The next step begins its successor.
    bool show_endings = false;
  };

  // Table i plays the games run.start + i, run.start + i + count, and so on.
  Tables(const std::shared_ptr<const Engine>& engine, const Run& run, int count);
  // Game g begins at `starts[g % starts.size()]`. They may be of several battles of one game.
  Tables(std::vector<State> starts, const Run& run, int count, Options options);

  void reset(const Rows& rows, int threads, batch::Watch& watch);
  // Plays the chosen place in each table's menu. A table whose game ends starts its next at once.
  // If any choice is not on offer, this throws and no table changes.
  void step(std::span<const std::int64_t> choices, const Rows& rows, int threads, batch::Watch& watch);

  [[nodiscard]] int count() const { return static_cast<int>(tables_.size()); }
  [[nodiscard]] int observation_size() const { return observation_size_; }
  [[nodiscard]] const Engine& engine() const { return starts_.front().engine(); }
  [[nodiscard]] const State& state(int table) const { return at(table).state; }
  [[nodiscard]] std::uint64_t game(int table) const { return at(table).game; }
  [[nodiscard]] std::span<const Action> menu(int table) const { return at(table).menu; }

 private:
  struct Table {
    State state;
    Playout playout;
    std::uint64_t game;
    std::vector<Action> menu;   // as long as the longest so far, which keeps the tables close in memory
    Actor side = Actor::first;  // who chooses, or who last did
  };

  [[nodiscard]] const Table& at(int table) const;
  void require_ready() const;
  template <class Play>
  void for_each_table(const Rows& rows, int threads, batch::Watch& watch, const Play& play);
  bool reach_choice(Table& table, Menu& scratch, batch::Watch& watch) const;
  void begin_game(Table& table, std::uint64_t game, Menu& scratch, batch::Watch& watch) const;
  void observe(const Table& table, std::span<float> numbers) const;

  std::vector<State> starts_;
  Run run_;
  Options options_;
  FeatureLayout layout_;
  int observation_size_ = 0;
  std::vector<Table> tables_;
  bool ready_ = false;
};

}  // namespace enfilade::play

// Many games side by side, each waiting for an outside player's choice: the heart of the vector environment.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "enfilade/batch/watch.hpp"
#include "enfilade/play/run.hpp"
#include "enfilade/play/state.hpp"

namespace enfilade::play {

inline constexpr int max_tables = 1 << 17;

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
    float* observations;  // observation_size to a row, or null
  };

  // Table i plays the games run.start + i, run.start + i + count, and so on.
  Tables(const std::shared_ptr<const Engine>& engine, const Run& run, int count);

  void reset(const Rows& rows, int threads, batch::Watch& watch);
  // Plays the chosen place in each table's menu. A table whose game ends starts its next at once.
  // If any choice is not on offer, this throws and no table changes.
  void step(std::span<const std::int64_t> choices, const Rows& rows, int threads, batch::Watch& watch);

  [[nodiscard]] int count() const { return static_cast<int>(tables_.size()); }
  [[nodiscard]] const Engine& engine() const { return tables_.front().state.engine(); }
  [[nodiscard]] const State& state(int table) const { return at(table).state; }
  [[nodiscard]] std::span<const Action> menu(int table) const { return at(table).menu; }

 private:
  struct Table {
    State state;
    Playout playout;
    std::uint64_t game;
    std::vector<Action> menu;  // as long as the longest so far, which keeps the tables close in memory
  };

  [[nodiscard]] const Table& at(int table) const;
  void require_ready() const;
  template <class Play>
  void for_each_table(const Rows& rows, int threads, batch::Watch& watch, const Play& play);
  Actor begin_game(Table& table, std::uint64_t game, Menu& scratch, batch::Watch& watch) const;

  Run run_;
  std::vector<Table> tables_;
  bool ready_ = false;
};

}  // namespace enfilade::play

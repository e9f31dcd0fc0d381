#include "enfilade/play/tables.hpp"

#include <algorithm>
#include <string>

#include "enfilade/batch/threads.hpp"
#include "enfilade/error.hpp"

namespace enfilade::play {

Tables::Tables(const std::shared_ptr<const Engine>& engine, const Run& run, int count) : run_(run) {
  require_between("size", count, 1, max_tables);
  if (std::ranges::count(run.players, Player::outside) == 0) {
    throw Error("players", "must leave at least one side to the caller");
  }
  tables_.assign(count, Table{State(engine, false), Playout(run.seed, run.start), run.start, {}});
}

void Tables::require_ready() const {
  if (!ready_) throw Error("", "the environment needs a reset: it is new, or its last call was cut short");
}

const Tables::Table& Tables::at(int table) const {
  require_ready();
  require_between("index", table, 0, count() - 1);
  return tables_[table];
}

// Passes over any game that ends before the caller has had a choice in it.
Actor Tables::begin_game(Table& table, std::uint64_t game, Menu& scratch, batch::Watch& watch) const {
  constexpr int tries = 100;
  for (int i = 0; i < tries; ++i, game += tables_.size()) {
    table.game = game;
    table.playout = Playout(run_.seed, game);
    table.state.restart(run_.swapped(game));
    const Actor side = advance(table.state, run_.players, run_.budgets, table.playout, scratch, 1, watch);
    if (side != Actor::nobody) return side;
  }
  throw Error("battle", "ends before the caller has anything to choose");
}

// play(table, row, scratch) brings one table to its next choice, and says whose that is.
template <class Play>
void Tables::for_each_table(const Rows& rows, int threads, batch::Watch& watch, const Play& play) {
  constexpr std::uint64_t tables_per_chunk = 256;
  const std::size_t features = engine().facts.observation_size;
  ready_ = false;
  batch::for_each_chunk(tables_.size(), tables_per_chunk, threads, watch, [&](auto begin, auto end) {
    Menu scratch;
    std::fill(rows.mask + begin * max_menu, rows.mask + end * max_menu, false);
    std::fill(rows.rewards + begin * 2, rows.rewards + end * 2, 0.0F);
    std::fill(rows.done + begin, rows.done + end, false);
    for (std::uint64_t row = begin; row < end; ++row) {
      Table& table = tables_[row];
      const Actor side = play(table, row, scratch);
      table.state.menu(scratch);
      table.menu.assign(scratch.actions.begin(), scratch.actions.begin() + scratch.size);
      rows.game[row] = table.game;
      rows.side[row] = static_cast<std::int8_t>(side);
      rows.offered[row] = scratch.size;
      std::fill_n(rows.mask + row * max_menu, scratch.size, true);
      if (rows.observations != nullptr)
        table.state.observe(side, {rows.observations + row * features, features});
    }
  });
  ready_ = true;
}

void Tables::reset(const Rows& rows, int threads, batch::Watch& watch) {
  for_each_table(rows, threads, watch, [&](Table& table, std::uint64_t row, Menu& scratch) {
    return begin_game(table, run_.start + row, scratch, watch);
  });
}

void Tables::step(std::span<const std::int64_t> choices, const Rows& rows, int threads, batch::Watch& watch) {
  require_ready();
  if (choices.size() != tables_.size()) {
    throw Error("choices", "must hold one for each of the " + std::to_string(count()) + " games");
  }
  for (std::size_t row = 0; row < choices.size(); ++row) {
    const std::int64_t offered = std::ssize(tables_[row].menu);
    if (choices[row] < 0 || choices[row] >= offered) [[unlikely]] {
      require_between("choices." + std::to_string(row), choices[row], 0, offered - 1);
    }
  }
  for_each_table(rows, threads, watch, [&](Table& table, std::uint64_t row, Menu& scratch) {
    const Action& action = table.menu[choices[row]];
    engine().note(action, table.playout);
    table.state.apply_offered(action);
    const Actor side = advance(table.state, run_.players, run_.budgets, table.playout, scratch, 1, watch);
    if (side != Actor::nobody) return side;
    rows.done[row] = true;
    if (const Actor winner = table.state.outcome().winner; winner != Actor::nobody) {
      rows.rewards[row * 2] = winner == Actor::first ? 1.0F : -1.0F;
      rows.rewards[row * 2 + 1] = -rows.rewards[row * 2];
    }
    return begin_game(table, table.game + tables_.size(), scratch, watch);
  });
}

}  // namespace enfilade::play

#include "enfilade/play/tables.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "enfilade/batch/threads.hpp"
#include "enfilade/error.hpp"

namespace enfilade::play {

FeatureLayout layout_for(std::span<const State> positions) {
  FeatureLayout widest;
  for (const State& position : positions) {
    FeatureLayout layout;
    Features names(layout);
    position.engine().describe(position.bytes(), Actor::first, names);
    if (widest.size() > 0 && widest.names != layout.names) throw Error("battle", "must all be of one game");
    widest.names = std::move(layout.names);
    for (int part = 0; part < parts; ++part)
      widest.rows[part] = std::max(widest.rows[part], layout.rows[part]);
  }
  return widest;
}

void fill_menu(const State& state, int version, Menu& menu) {
  state.menu(menu);
  if (version == 1 || menu.size == 0 || state.actor() == Actor::chance) return;
  Playout unused(0, 0);
  const Action advised = state.engine().choose(state.bytes(), Player::heuristic_2, unused, menu);
  const std::span listed(menu.actions.data(), menu.size);
  auto place = std::ranges::find(listed, advised) - listed.begin();
  if (place == menu.size) {
    // A full menu gives up its last action.
    menu.size = std::min(menu.size, max_menu - 1);
    place = menu.size;
    menu.add(advised);
  }
  std::rotate(menu.actions.begin(), menu.actions.begin() + place, menu.actions.begin() + place + 1);
}

Tables::Tables(const std::shared_ptr<const Engine>& engine, const Run& run, int count)
    : Tables({State(engine, false), State(engine, run.swap)}, run, count, {}) {}

Tables::Tables(std::vector<State> starts, const Run& run, int count, Options options)
    : starts_(std::move(starts)), run_(run), options_(options) {
  require_between("size", count, 1, max_tables);
  require_between("menu_version", options.menu_version, 1, 2);
  require_between("observation_version", options.observation_version, 1, 2);
  if (starts_.empty()) throw Error("battle", "is missing");
  if (std::ranges::count(run.players, Player::outside) == 0) {
    throw Error("players", "must leave at least one side to the caller");
  }
  if (options.observation_version == 2) {
    layout_ = layout_for(starts_);
    observation_size_ = static_cast<int>(layout_.size());
  } else {
    for (const State& start : starts_)
      observation_size_ = std::max(observation_size_, start.engine().facts.observation_size);
  }
  tables_.assign(count, Table{starts_.front(), Playout(run.seed, run.start), run.start, {}});
}

void Tables::require_ready() const {
  if (!ready_) throw Error("", "the environment needs a reset: it is new, or its last call was cut short");
}

const Tables::Table& Tables::at(int table) const {
  require_ready();
  require_between("index", table, 0, count() - 1);
  return tables_[table];
}

// Plays on to the caller's next choice, and lists it. False if the game ends first.
bool Tables::reach_choice(Table& table, Menu& scratch, batch::Watch& watch) const {
  table.menu.clear();
  while (true) {
    const Actor side = advance(table.state, run_.players, run_.budgets, table.playout, scratch, 1, watch);
    if (side == Actor::nobody) return false;
    fill_menu(table.state, options_.menu_version, scratch);
    if (!options_.skip_forced || scratch.size != 1) {
      table.side = side;
      table.menu.assign(scratch.actions.begin(), scratch.actions.begin() + scratch.size);
      return true;
    }
    table.state.engine().note(scratch.actions[0], table.playout);
    table.state.apply_offered(scratch.actions[0]);
  }
}

// Passes over any game that ends before the caller has had a choice in it.
void Tables::begin_game(Table& table, std::uint64_t game, Menu& scratch, batch::Watch& watch) const {
  constexpr int tries = 100;
  for (int i = 0; i < tries; ++i, game += tables_.size()) {
    table.game = game;
    table.playout = Playout(run_.seed, game);
    table.state = starts_[game % starts_.size()];
    if (reach_choice(table, scratch, watch)) return;
  }
  throw Error("battle", "ends before the caller has anything to choose");
}

void Tables::observe(const Table& table, std::span<float> numbers) const {
  if (options_.observation_version == 1) return table.state.observe(table.side, numbers);
  Features features(layout_, numbers);
  table.state.engine().describe(table.state.bytes(), table.side, features);
}

// play(table, row, scratch) brings one table to its next choice.
template <class Play>
void Tables::for_each_table(const Rows& rows, int threads, batch::Watch& watch, const Play& play) {
  // The second versions cost more for each table, so fewer tables are worth a thread.
  const bool plain = options_.menu_version == 1 && options_.observation_version == 1;
  const std::size_t features = observation_size_;
  ready_ = false;
  batch::for_each_chunk(tables_.size(), plain ? 256 : 32, threads, watch, [&](auto begin, auto end) {
    Menu scratch;
    std::fill(rows.mask + begin * max_menu, rows.mask + end * max_menu, false);
    std::fill(rows.rewards + begin * 2, rows.rewards + end * 2, 0.0F);
    std::fill(rows.done + begin, rows.done + end, false);
    for (std::uint64_t row = begin; row < end; ++row) {
      Table& table = tables_[row];
      play(table, row, scratch);
      rows.game[row] = table.game;
      rows.side[row] = static_cast<std::int8_t>(table.side);
      rows.offered[row] = static_cast<std::int32_t>(table.menu.size());
      std::fill_n(rows.mask + row * max_menu, table.menu.size(), true);
      if (rows.observations != nullptr) observe(table, {rows.observations + row * features, features});
    }
  });
  ready_ = true;
}

void Tables::reset(const Rows& rows, int threads, batch::Watch& watch) {
  for_each_table(rows, threads, watch, [&](Table& table, std::uint64_t row, Menu& scratch) {
    begin_game(table, run_.start + row, scratch, watch);
  });
}

void Tables::step(std::span<const std::int64_t> choices, const Rows& rows, int threads, batch::Watch& watch) {
  require_ready();
  if (choices.size() != tables_.size()) {
    throw Error("choices", "must hold one for each of the " + std::to_string(count()) + " games");
  }
  for (std::size_t row = 0; row < choices.size(); ++row) {
    const std::int64_t offered = std::ssize(tables_[row].menu);
    if (offered > 0 && (choices[row] < 0 || choices[row] >= offered)) [[unlikely]] {
      require_between("choices." + std::to_string(row), choices[row], 0, offered - 1);
    }
  }
  for_each_table(rows, threads, watch, [&](Table& table, std::uint64_t row, Menu& scratch) {
    if (!table.menu.empty()) {
      const Action action = table.menu[choices[row]];
      table.state.engine().note(action, table.playout);
      table.state.apply_offered(action);
      if (reach_choice(table, scratch, watch)) return;
      rows.done[row] = true;
      if (const Actor winner = table.state.outcome().winner; winner != Actor::nobody) {
        rows.rewards[row * 2] = winner == Actor::first ? 1.0F : -1.0F;
        rows.rewards[row * 2 + 1] = -rows.rewards[row * 2];
      }
      if (options_.show_endings) return;
    }
    begin_game(table, table.game + tables_.size(), scratch, watch);
  });
}

}  // namespace enfilade::play

#include "enfilade/helldorado/batch.hpp"

#include <algorithm>
#include <limits>

#include "enfilade/batch/threads.hpp"
#include "enfilade/error.hpp"

namespace enfilade::helldorado {
namespace {

constexpr std::uint64_t chunk = 128;  // small enough for the cache, and for the heap to keep its memory

// Calls visit(row, exchange) for every row, once it is checked.
void for_each_row(const Rows& rows, int threads, batch::Watch& watch, const auto& visit) {
  Exchange blank;
  blank.rules = rows.rules;
  blank.has_table = {!rows.damage[0].empty(), !rows.damage[1].empty()};
  const auto visit_chunk = [&](std::uint64_t begin, std::uint64_t end) {
    std::vector<Exchange> exchanges(end - begin, blank);
    const auto fill = [&](const batch::Column& column, int most, const auto& set) {
      std::array<std::uint8_t, chunk> values{};
      column.read(begin, end, std::min(most, 255), values.data());
      for (std::size_t row = 0; row < exchanges.size(); ++row) set(exchanges[row], values[row]);
    };
    fill(rows.shot, 1, [](Exchange& exchange, int value) { exchange.shot = value != 0; });
    for (const Rows::Number& number : rows.numbers) {
      fill(number.column, number.setting->most, [&](Exchange& exchange, int value) {
        exchange.fighters[number.side].*number.setting->member = value;
      });
    }
    for (int side = 0; side < 2; ++side) {
      for (std::size_t entry = 0; entry < rows.damage[side].size(); ++entry) {
        fill(rows.damage[side][entry], max_damage,
             [&](Exchange& exchange, int value) { exchange.fighters[side].damage.at(entry + 1) = value; });
      }
    }
    for (std::uint64_t row = begin; row < end; ++row) {
      const Exchange& exchange = exchanges[row - begin];
      try {
        exchange.check();
      } catch (const Error& error) {
        throw Error(batch::in_row(error.field(), row), error.what());
      }
      visit(row, exchange);
    }
  };
  // Threads work far apart: two that first touch the same huge page of the results both wait for it.
  const std::uint64_t task = std::clamp(rows.count / 8 / std::max(threads, 1), chunk, 256 * chunk);
  batch::for_each_chunk(rows.count, task, threads, watch, [&](std::uint64_t row, std::uint64_t end) {
    for (; row < end; row += chunk) visit_chunk(row, std::min(row + chunk, end));
  });
}

}  // namespace

void odds_many(const Rows& rows, std::span<RowOdds> out, int threads, batch::Watch& watch) {
  for_each_row(rows, threads, watch, [&](std::uint64_t row, const Exchange& exchange) {
    const std::array<Attack, 2> attacks = exchange.attacks();
    RowOdds& odds = out[row];
    for (int side = 0; side < 2; ++side) {
      const Harm harm = harm_to(1 - side, exchange, attacks[side]);
      odds.hits[side] = attacks[side].hit_chances();
      std::ranges::copy(harm.by_hits, odds.damage_by_hits[side].begin());
      odds.kills[side] = harm.death(odds.hits[side]).value_or(std::numeric_limits<double>::quiet_NaN());
    }
  });
}

void roll_many(const Rows& rows, std::uint64_t seed, std::uint64_t start, std::span<RowRoll> out, int threads,
               batch::Watch& watch) {
  for_each_row(rows, threads, watch, [&](std::uint64_t row, const Exchange& exchange) {
    const std::array<Attack, 2> attacks = exchange.attacks();
    dice::Stream stream(seed, start + row);
    const std::array<int, 2> hits = roll_exchange(attacks, stream);
    for (int side = 0; side < 2; ++side) {
      const Harm harm = harm_to(1 - side, exchange, attacks[side]);
      out[row].hits[side] = static_cast<std::uint8_t>(hits[side]);
      out[row].damage[side] = static_cast<std::uint8_t>(harm.by_hits[hits[side]]);
      out[row].kills[side] = harm.kills(hits[side]) ? 1 : 0;
    }
  });
}

}  // namespace enfilade::helldorado

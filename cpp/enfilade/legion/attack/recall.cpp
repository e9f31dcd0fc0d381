#include "enfilade/legion/attack/recall.hpp"

#include <algorithm>
#include <utility>

namespace enfilade::legion {
namespace {

constexpr std::size_t fewest_slots = 256;
constexpr std::size_t most_slots = std::size_t{1} << 16;
constexpr std::size_t most_attack_lifts = std::size_t{1} << 18;
constexpr int most_of_a_colour = 9;  // whose spreads a byte can number

Situation<Count> situation_in(const Count* counts, int width, int lane) {
  std::array<Count, sizeof(Situation<Count>)> own{};
  for (std::size_t i = 0; i < own.size(); ++i) own[i] = counts[i * width + lane];
  return std::bit_cast<Situation<Count>>(own);
}

}  // namespace

Recall::Recall(const Player& player, const Attack& attack, const Edition& edition)
    : player_(player), preparation_(player.plan(attack, edition)), setup_(attack, edition, preparation_) {
  if (setup_.aims + setup_.observation == 0 || std::ranges::max(setup_.dice) > most_of_a_colour) return;
  std::size_t places = static_cast<std::size_t>(setup_.aims + 1) * (setup_.observation + 1);
  if (places > 256) return;  // a byte numbers the tokens spent too
  for (int c = 0; c < colours; ++c) {
    spreads_[c] = dice::Spreads::count(4, setup_.dice[c]);
    places *= spreads_[c];
  }
  if (places <= most_attack_lifts) attack_lifts_.resize(places);
}

std::uint64_t Recall::ask_attack_lift(const Count* counts, int width, int lane) const {
  const auto [tally, roll] = situation_in(counts, width, lane);
  const Lift lift = player_.lift(Step::attack_roll, setup_, tally, roll);
  std::uint64_t entry = known | std::uint64_t{static_cast<Count>(lift.reroll)} << 16 * colours;
  for (int place = 0; place < 4 * colours; ++place)
    entry |= std::uint64_t{lift.dice[place / 4][place % 4]} << 4 * place;
  return entry;
}

// The key's entry, or else the empty one where it would go.
Recall::Entry& Recall::Table::place_for(std::uint64_t key) {
  std::size_t slot = first_slot(key);
  while (entries[slot].key != key && entries[slot].key != no_key) slot = (slot + 1) & (entries.size() - 1);
  return entries[slot];
}

void Recall::Table::resize(std::size_t slots) {
  slot_shift = 64 - std::countr_zero(slots);
  for (const Entry& entry : std::exchange(entries, std::vector<Entry>(slots))) {
    if (entry.key != no_key) place_for(entry.key) = entry;
  }
}

// Makes room in the keys for these counts, which forgets every answer.
void Recall::repack(Table& table, const Count* counts, int width) {
  table.packed.clear();
  int used = 0;
  for (int i = 0; i < count_of_counts; ++i) {
    const Count largest = *std::max_element(counts + i * width, counts + (i + 1) * width);
    const int bits = std::bit_width(std::max(largest, table.largest[i]));
    table.largest[i] = (1 << bits) - 1;
    if (used % 8 + bits > 8) used += 8 - used % 8;
    if (bits > 0 && used + bits < 64) table.packed.push_back({i, used / 8, used % 8});
    used += bits;
  }
  table.packed.push_back({0, 8, 0});
  table.fits = used < 64;  // the last bit tells every key from no_key
  table.entries.clear();
  table.filled = 0;
  table.resize(fewest_slots);
}

Recall::Answer Recall::find_or_ask(Step step, std::uint64_t key, const Count* counts, int width, int lane) {
  Table& table = tables_[static_cast<int>(step)];
  Entry& entry = table.place_for(key);
  if (entry.key == key) return entry.answer;

  const auto [tally, roll] = situation_in(counts, width, lane);
  std::array<Count, sizeof(Answer)> bytes{};
  if (throws_dice(step)) {
    const Lift lift = player_.lift(step, setup_, tally, roll);
    std::memcpy(bytes.data(), &lift.dice, sizeof lift.dice);
    bytes[sizeof lift.dice] = static_cast<Count>(lift.reroll);
  } else {
    const Choice<Count> choice = player_.choose(step, setup_, tally);
    bytes = {choice.first, choice.second};
  }

  // A full table keeps what it has: the likeliest questions came first.
  const auto answer = std::bit_cast<Answer>(bytes);
  if (!table.fits || 2 * table.filled >= most_slots) return answer;
  entry = {key, answer};
  if (8 * ++table.filled > table.entries.size() && table.entries.size() < most_slots)
    table.resize(2 * table.entries.size());
  return answer;
}

}  // namespace enfilade::legion

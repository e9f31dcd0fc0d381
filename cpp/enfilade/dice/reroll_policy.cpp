#include "enfilade/dice/reroll_policy.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace enfilade::dice {
namespace {

// A choice packs the token, plus one, above the address of the dice left lying. A kept roll has
// its end in place of an address.
constexpr std::uint32_t tag_of(int token) { return static_cast<std::uint32_t>(token + 1) << address_bits; }
constexpr int token_of(std::uint32_t choice) { return static_cast<int>(choice >> address_bits) - 1; }
constexpr std::uint32_t address_of(std::uint32_t choice) { return choice & ((1U << address_bits) - 1); }

int most_lifted(const Groups& groups, const Tokens& tokens) {
  int most = 0;
  for (const Token& token : tokens) {
    if (token.uses > 0 && !token.all_or_nothing) most = std::max(most, token.dice);
  }
  return std::min(most, dice_in(groups));
}

Spent one_more(Spent spent, int token) {
  ++spent[token];
  return spent;
}

Showing without(Showing showing, const Showing& taken) {
  for (int kind = 0; kind < max_kinds; ++kind) {
    for (int face = 0; face < max_spread_faces; ++face) showing[kind][face] -= taken[kind][face];
  }
  return showing;
}

Value mean_of(const Lattice& lattice, const Values& values) {
  return {values.chance != nullptr ? lattice.mean_of(values.chance) : 0, lattice.mean_of(values.mean)};
}

// Every way to leave all but `room` or fewer of the dice lying, in the order of ties.
std::vector<Showing> ways_to_lift(const Lattice& lattice, const Showing& showing, int room) {
  std::vector<std::pair<std::size_t, Showing>> ranked;
  const auto choose = [&](const auto& self, Showing lying, int slot, int left) -> void {
    if (slot == max_kinds * max_spread_faces) return ranked.push_back({lattice.rank(lying), lying});
    for (std::uint8_t& count = lying[slot / max_spread_faces][slot % max_spread_faces];; --count, --left) {
      self(self, lying, slot + 1, left);
      if (count == 0 || left == 0) return;
    }
  };
  choose(choose, showing, 0, room);
  std::ranges::sort(ranked, {}, [](const auto& way) { return way.first; });
  std::vector<Showing> ways;
  ways.reserve(ranked.size());
  for (const auto& [rank, lying] : ranked) ways.push_back(lying);
  return ways;
}

}  // namespace

RerollPolicy::RerollPolicy(int faces, const Groups& groups, const Tokens& tokens, const Method& method)
    : tokens_(tokens),
      lattice_(faces, groups, most_lifted(groups, tokens), sweep_width(method.path)),
      shortcuts_(method.shortcuts),
      ends_(Spreads::count(faces, dice_in(groups))) {}

std::size_t RerollPolicy::stage(const Spent& spent) const {
  return spent[0] * (tokens_[1].uses + 1) + spent[1];
}

std::size_t RerollPolicy::stages() const { return stage({tokens_[0].uses, tokens_[1].uses}) + 1; }

Spent RerollPolicy::spent_at(std::size_t stage) const {
  return {static_cast<int>(stage) / (tokens_[1].uses + 1), static_cast<int>(stage) % (tokens_[1].uses + 1)};
}

// A stage meets only those that one token leads to, so the stages take turns in this many arrays.
std::size_t RerollPolicy::live_stages() const { return tokens_[0].uses > 0 ? tokens_[1].uses + 2 : 2; }

Values RerollPolicy::values(const Spent& spent) const {
  double* const mean =
      memory_.items<double>() + stage(spent) % live_stages() * value_halves_ * lattice_.rolls();
  return {mean, value_halves_ == 2 ? mean + lattice_.rolls() : nullptr};
}

// In the last stage every roll is kept, so its choices are the rolls' ends.
std::uint32_t* RerollPolicy::choices(std::size_t stage) const {
  return memory_.items<std::uint32_t>() + (2 * live_stages() * value_halves_ + stage) * lattice_.rolls();
}

std::size_t RerollPolicy::backward_room(bool by_chance) const {
  return Sweeps::room_for_offer(lattice_, by_chance) + lattice_.rolls() * (by_chance ? 2 : 1);
}

std::size_t RerollPolicy::forward_room() const {
  return live_stages() * lattice_.rolls() + Sweeps::room_for_sheets(lattice_) + lattice_.addresses() + ends_;
}

double RerollPolicy::bytes(bool by_chance) const {
  if (lattice_.is_vast()) return std::numeric_limits<double>::infinity();
  const auto rolls = static_cast<double>(lattice_.rolls());
  const double held = rolls * static_cast<double>(4 * stages() + live_stages() * (by_chance ? 16 : 8));
  const auto room = static_cast<double>(std::max(forward_room(), backward_room(by_chance)));
  return held + 8 * room + 64.0 * ends_;
}

double RerollPolicy::bytes_held() const { return static_cast<double>(memory_.size()) + 20.0 * ends_; }

void RerollPolicy::allocate(int value_halves) {
  value_halves_ = value_halves;
  memory_ = batch::Block(lattice_.rolls() * (8 * live_stages() * value_halves + 4 * stages()));
  lattice_.number_totals(choices(stages() - 1));
}

Value RerollPolicy::maximise(const EndValues& end_values, bool by_chance, batch::Watch& watch) {
  allocate(by_chance ? 2 : 1);
  const std::size_t rolls = lattice_.rolls();
  const batch::Workspace room(backward_room(by_chance) * sizeof(double));
  double* const kept_means = room.items<double>() + Sweeps::room_for_offer(lattice_, by_chance);
  const RollChoices keeping{{kept_means, by_chance ? kept_means + rolls : nullptr}, choices(stages() - 1)};
  std::vector<Value> kept(ends_);
  FaceOrder order(lattice_, shortcuts_);

  // From the last token to the first, since a token's worth depends on how the rest will be played.
  for (std::size_t number = stages(); number-- > 0;) {
    watch.check();
    const Spent spent = spent_at(number);
    const bool changed = end_values(spent, kept);
    if (changed) value_rolls(kept, keeping.values);
    const RollChoices chosen{values(spent), choices(number)};
    if (number + 1 == stages()) std::copy_n(kept_means, value_halves_ * rolls, chosen.values.mean);
    RollChoices held = keeping;
    for (int token = 0; token < 2; ++token) {
      const Token& rule = tokens_[token];
      if (spent[token] == rule.uses) continue;
      const Values after = values(one_more(spent, token));
      if (rule.all_or_nothing) {
        offer_whole_reroll(token, after, held, chosen);
      } else {
        const bool may_lift_none = rule.first_may_lift_none && spent[token] == 0;
        const Offer offer{after, rule.dice, may_lift_none, order.moves(), held, chosen, tag_of(token)};
        sweeps_for(lattice_).offer(lattice_, offer, room.items<double>(), watch);
      }
      held = chosen;
    }
    if (changed && number > 0) order.test_on(kept);
  }
  face_order_ = order.as_good_as();
  return mean_of(lattice_, values({}));
}

void RerollPolicy::value_rolls(std::span<const Value> by_end, const Values& by_roll) const {
  const std::size_t rolls = lattice_.rolls();
  const std::uint32_t* const ends = choices(stages() - 1);
  const auto [means, chances] = by_roll;
  for (std::size_t roll = 0; roll < rolls; ++roll) means[roll] = by_end[ends[roll]].mean;
  for (std::size_t roll = 0; chances != nullptr && roll < rolls; ++roll)
    chances[roll] = by_end[ends[roll]].chance;
}

void RerollPolicy::offer_whole_reroll(int token, const Values& after, const RollChoices& held,
                                      const RollChoices& chosen) const {
  const Value fresh = mean_of(lattice_, after);
  const bool by_chance = after.chance != nullptr;
  for (std::size_t roll = 0; roll < lattice_.rolls(); ++roll) {
    const Value value{by_chance ? held.values.chance[roll] : 0, held.values.mean[roll]};
    const bool better = beats(fresh, value);
    if (by_chance) chosen.values.chance[roll] = better ? fresh.chance : value.chance;
    chosen.values.mean[roll] = better ? fresh.mean : value.mean;
    chosen.codes[roll] = better ? tag_of(token) : held.codes[roll];
  }
}

void RerollPolicy::follow(const Habit& habit, batch::Watch& watch) {
  allocate(0);
  ask(habit, watch);
}

void RerollPolicy::follow(const Habit& habit, std::uint32_t ends,
                          const std::function<std::uint32_t(const Showing&)>& end_of, batch::Watch& watch) {
  allocate(0);
  ends_ = ends;
  std::uint32_t* const last = choices(stages() - 1);
  std::fill_n(last, lattice_.rolls(), 0);
  lattice_.for_each_roll([&](std::uint32_t roll, const Showing& showing) { last[roll] = end_of(showing); });
  ask(habit, watch);
}

void RerollPolicy::ask(const Habit& habit, batch::Watch& watch) {
  for (std::size_t number = 0; number + 1 < stages(); ++number) {
    const Spent spent = spent_at(number);
    // The first stage at which the same tokens have uses left.
    const Spent first{spent[0] < tokens_[0].uses ? 0 : spent[0], spent[1] < tokens_[1].uses ? 0 : spent[1]};
    std::uint32_t* const chosen = choices(number);
    std::copy_n(choices(first == spent ? stages() - 1 : stage(first)), lattice_.rolls(), chosen);
    if (first != spent) continue;
    std::size_t asked = 0;
    lattice_.for_each_roll([&](std::uint32_t roll, const Showing& showing) {
      if (++asked % 4096 == 0) watch.check();
      const auto [token, lifted] = habit(showing, spent);
      if (token < 0) return;
      chosen[roll] =
          tag_of(token) + (tokens_[token].all_or_nothing ? 0 : lattice_.address(without(showing, lifted)));
    });
  }
}

void RerollPolicy::drop_rolls_showing(int faces, double* chances) const {
  const std::uint32_t* const ends = choices(stages() - 1);
  for (std::size_t roll = 0; roll < lattice_.rolls(); ++roll) {
    const Spread total = spreads().spread(ends[roll], lattice_.dice());
    if (std::accumulate(total.begin(), total.begin() + faces, 0) > 0) chances[roll] = 0;
  }
}

void RerollPolicy::for_each_end(const EndChances& visit, int faces_avoided, batch::Watch& watch) const {
  const std::size_t rolls = lattice_.rolls();
  const batch::Workspace room(forward_room() * sizeof(double));
  const auto reach = [&](std::size_t stage) { return room.items<double>() + stage % live_stages() * rolls; };
  double* const sheets = room.items<double>() + live_stages() * rolls;
  double* const lifted = sheets + Sweeps::room_for_sheets(lattice_);
  double* const kept = lifted + lattice_.addresses();
  lattice_.throw_all(reach(0));
  std::fill(reach(1), sheets, 0);
  std::fill(lifted, kept, 0);

  for (std::size_t number = 0; number < stages(); ++number) {
    watch.check();
    const Spent spent = spent_at(number);
    double* const here = reach(number);
    const std::uint32_t* const chosen = choices(number);
    if (faces_avoided > 0) drop_rolls_showing(faces_avoided, here);

    std::fill_n(kept, ends_, 0);
    const bool has_both = spent[0] < tokens_[0].uses && spent[1] < tokens_[1].uses;
    if (number + 1 == stages()) {
      for (std::size_t roll = 0; roll < rolls; ++roll) kept[chosen[roll]] += here[roll];
    }
    for (int token = 0; token < 2; ++token) {
      if (spent[token] == tokens_[token].uses) continue;
      // By a choice's token, plus one. Where there are two, each has a turn, and kept rolls go with the
      // first.
      const std::array<double*, 3> places{kept, lifted, lifted};
      const auto send = [&](std::size_t roll) {
        places[chosen[roll] >> address_bits][address_of(chosen[roll])] += here[roll];
      };
      for (std::size_t roll = 0; !has_both && roll < rolls; ++roll) send(roll);
      for (std::size_t roll = 0; has_both && roll < rolls; ++roll) {
        if (std::max(token_of(chosen[roll]), 0) == token) send(roll);
      }
      double* const next = reach(stage(one_more(spent, token)));
      if (tokens_[token].all_or_nothing) {
        std::vector<double> fresh(rolls);
        lattice_.throw_all(fresh.data());
        for (std::size_t roll = 0; roll < rolls; ++roll) next[roll] += lifted[0] * fresh[roll];
        lifted[0] = 0;
      } else {
        sweeps_for(lattice_).throw_lifted(lattice_, lifted, next, sheets);
      }
    }
    if (number + live_stages() < stages()) std::fill_n(here, rolls, 0);
    visit(spent, {kept, ends_});
  }
}

TokenUse RerollPolicy::use(const Showing& showing, const Spent& spent) const {
  const std::uint32_t choice = choices(stage(spent))[lattice_.roll(showing)];
  const int token = token_of(choice);
  if (token < 0) return {};
  return {token,
          tokens_[token].all_or_nothing ? showing : without(showing, lattice_.lying(address_of(choice)))};
}

std::vector<RerollPolicy::Option> RerollPolicy::options(const Showing& showing) const {
  std::vector<Option> options;
  const batch::Workspace room((lattice_.addresses() + Sweeps::room_for_sheets(lattice_)) * sizeof(double));
  double* const expected = room.items<double>();
  for (int token = 0; token < 2; ++token) {
    const Token& rule = tokens_[token];
    if (rule.uses == 0 || rule.all_or_nothing) continue;
    std::vector<Showing> ways = ways_to_lift(lattice_, showing, rule.dice);
    if (!rule.first_may_lift_none) ways.erase(ways.begin());

    const std::size_t first = options.size();
    for (const Showing& lying : ways) options.push_back({{token, without(showing, lying)}, {}});
    const auto fill = [&](const double* after, double Value::* half) {
      sweeps_for(lattice_).expect(lattice_, after, expected, expected + lattice_.addresses());
      for (std::size_t i = 0; i < ways.size(); ++i)
        options[first + i].value.*half = expected[lattice_.address(ways[i])];
    };
    const Values after = values(one_more({}, token));
    fill(after.mean, &Value::mean);
    if (after.chance != nullptr) fill(after.chance, &Value::chance);
  }
  return options;
}

}  // namespace enfilade::dice

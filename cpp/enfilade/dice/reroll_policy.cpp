#include "enfilade/dice/reroll_policy.hpp"

#include <algorithm>
#include <numeric>

namespace enfilade::dice {
namespace {

// A choice packs the token, plus one, above the place of the dice left lying. Zero keeps the roll.
constexpr int place_bits = 30;
constexpr std::uint32_t pack(int token, std::uint32_t place) {
  return static_cast<std::uint32_t>(token + 1) << place_bits | place;
}
constexpr int token_of(std::uint32_t choice) { return static_cast<int>(choice >> place_bits) - 1; }
constexpr std::uint32_t place_of(std::uint32_t choice) { return choice & ((1U << place_bits) - 1); }

int dice_in(const Groups& groups) { return groups[0].dice + groups[1].dice + groups[2].dice; }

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

Value value_at(const Values& values, std::size_t i) {
  return {values.chance != nullptr ? values.chance[i] : 0, values.mean[i]};
}

void set_value(const Values& values, std::size_t i, const Value& value) {
  if (values.chance != nullptr) values.chance[i] = value.chance;
  values.mean[i] = value.mean;
}

}  // namespace

// Once a roll is kept, only the total of each face matters. This numbers each roll's total.
class RerollPolicy::Totals {
 public:
  explicit Totals(const Lattice& lattice)
      : dice_(dice_in(lattice.groups())),
        spreads_(lattice.spreads().faces(), dice_),
        of_roll_(lattice.rolls()) {
    // Each spread of a kind is an earlier one with one more die, so its totals are one step from that one's.
    std::uint32_t length = 1;
    for (int kind = max_kinds - 1; kind >= 0; --kind) {
      const int dice = lattice.groups()[kind].dice;
      for (std::uint32_t i = 1; i < spreads_.count(dice); ++i) {
        Spread earlier = spreads_.spread(i, dice);
        int face = 1;
        while (earlier[face] == 0) ++face;
        --earlier[face];
        const std::uint32_t from = spreads_.number(earlier) * length;
        for (std::uint32_t j = 0; j < length; ++j)
          of_roll_[i * length + j] = spreads_.with(of_roll_[from + j], face);
      }
      length *= spreads_.count(dice);
    }
  }

  [[nodiscard]] std::uint32_t count() const { return spreads_.count(dice_); }
  [[nodiscard]] Spread spread(std::uint32_t total) const { return spreads_.spread(total, dice_); }
  [[nodiscard]] std::uint32_t of_roll(std::uint32_t roll) const { return of_roll_[roll]; }

 private:
  int dice_;
  Spreads spreads_;
  std::vector<std::uint32_t> of_roll_;
};

double RerollPolicy::bytes(int faces, const Groups& groups, const Tokens& tokens, bool by_chance) {
  const int lifted = most_lifted(groups, tokens);
  const double rolls = Lattice::places(faces, groups, 0);
  const double places = Lattice::places(faces, groups, lifted);
  const double stages = (tokens[0].uses + 1) * (tokens[1].uses + 1);
  const double held = rolls * stages * (by_chance ? 20 : 12);
  const double forward = (rolls * stages + places) * sizeof(double);
  const double spreads = Spreads::count(faces, dice_in(groups)) * 64.0;
  return held + rolls * 12 + spreads + std::max(forward, BestLift::bytes(rolls, places, lifted, by_chance));
}

RerollPolicy::RerollPolicy(int faces, const Groups& groups, const Tokens& tokens)
    : tokens_(tokens),
      lattice_(faces, groups, most_lifted(groups, tokens)),
      choices_(new std::uint32_t[stages() * lattice_.rolls()]()) {}

std::size_t RerollPolicy::stage(const Spent& spent) const {
  return spent[0] * (tokens_[1].uses + 1) + spent[1];
}

std::size_t RerollPolicy::stages() const { return stage({tokens_[0].uses, tokens_[1].uses}) + 1; }

Values RerollPolicy::values(const Spent& spent) const {
  double* const mean = &values_[stage(spent) * lattice_.rolls() * (by_chance_ ? 2 : 1)];
  return {by_chance_ ? mean + lattice_.rolls() : nullptr, mean};
}

std::uint32_t* RerollPolicy::choices(const Spent& spent) const {
  return &choices_[stage(spent) * lattice_.rolls()];
}

double RerollPolicy::bytes_held() const {
  const double per_roll = 4 + (values_ ? 8 : 0) + (by_chance_ ? 8 : 0);
  return per_roll * static_cast<double>(stages() * lattice_.rolls()) + 20.0 * lattice_.rolls();
}

void RerollPolicy::maximise(const KeptValue& kept_value, bool by_chance, batch::Watch& watch) {
  by_chance_ = by_chance;
  values_.reset(new double[stages() * lattice_.rolls() * (by_chance ? 2 : 1)]);
  const Totals totals(lattice_);
  std::vector<Value> kept(totals.count());
  BestLift best(lattice_, most_lifted(lattice_.groups(), tokens_), by_chance, watch);

  // From the last token to the first, since a token's worth depends on how the rest will be played.
  for (Spent spent{tokens_[0].uses, 0}; spent[0] >= 0; --spent[0]) {
    for (spent[1] = tokens_[1].uses; spent[1] >= 0; --spent[1]) {
      watch.check();
      for (std::uint32_t total = 0; total < totals.count(); ++total) {
        kept[total] = kept_value(totals.spread(total), spent);
      }
      const Values here = values(spent);
      for (std::uint32_t roll = 0; roll < lattice_.rolls(); ++roll)
        set_value(here, roll, kept[totals.of_roll(roll)]);
      for (int token = 0; token < 2; ++token) {
        if (spent[token] < tokens_[token].uses) offer(token, spent, best);
      }
    }
  }
}

// Switches each roll to this token if that beats its choice so far.
void RerollPolicy::offer(int token, const Spent& spent, BestLift& best) {
  const Token& rule = tokens_[token];
  const Values after = values(one_more(spent, token));
  const Values here = values(spent);
  std::uint32_t* const chosen = choices(spent);
  const std::uint32_t rolls = lattice_.rolls();
  const auto consider = [&](std::uint32_t roll, const Value& value, std::uint32_t place) {
    if (!beats(value, value_at(here, roll))) return;
    set_value(here, roll, value);
    chosen[roll] = pack(token, place);
  };

  if (rule.all_or_nothing) {
    std::vector<double> chances(rolls);
    lattice_.throw_all(chances.data());
    Value fresh;
    for (std::uint32_t roll = 0; roll < rolls; ++roll) fresh.add(value_at(after, roll), chances[roll]);
    for (std::uint32_t roll = 0; roll < rolls; ++roll) consider(roll, fresh, 0);
    return;
  }
  best.find(after, rule.dice, rule.first_may_lift_none && spent[token] == 0);
  for (std::uint32_t roll = 0; roll < rolls; ++roll)
    consider(roll, value_at(best.values(), roll), best.place(roll));
}

void RerollPolicy::follow(const Habit& habit, batch::Watch& watch) {
  for (Spent spent{}; spent[0] <= tokens_[0].uses; ++spent[0]) {
    for (spent[1] = 0; spent[1] <= tokens_[1].uses; ++spent[1]) {
      if (stage(spent) + 1 == stages()) return;
      for (std::uint32_t roll = 0; roll < lattice_.rolls(); ++roll) {
        if (roll % 4096 == 0) watch.check();
        const Showing showing = lattice_.lying(roll);
        const auto [token, lifted] = habit(showing, spent);
        if (token < 0) continue;
        choices(spent)[roll] =
            pack(token, tokens_[token].all_or_nothing ? 0 : lattice_.place(without(showing, lifted)));
      }
    }
  }
}

void RerollPolicy::for_each_end(const EndVisit& visit, int faces_avoided, batch::Watch& watch) const {
  const Totals totals(lattice_);
  const std::uint32_t rolls = lattice_.rolls();
  // The chance of reaching each roll at each stage, and after them room for every layer.
  std::vector<double> room(stages() * rolls + lattice_.places());
  const auto reach = [&](const Spent& spent) { return &room[stage(spent) * rolls]; };
  std::vector<double> kept(totals.count());
  lattice_.throw_all(reach({}));

  for (Spent spent{}; spent[0] <= tokens_[0].uses; ++spent[0]) {
    for (spent[1] = 0; spent[1] <= tokens_[1].uses; ++spent[1]) {
      watch.check();
      double* const here = reach(spent);
      const std::uint32_t* const chosen = choices(spent);
      for (std::uint32_t roll = 0; faces_avoided > 0 && roll < rolls; ++roll) {
        const Spread total = totals.spread(totals.of_roll(roll));
        if (std::accumulate(total.begin(), total.begin() + faces_avoided, 0) > 0) here[roll] = 0;
      }
      std::ranges::fill(kept, 0);
      for (std::uint32_t roll = 0; roll < rolls; ++roll) {
        if (chosen[roll] == 0) kept[totals.of_roll(roll)] += here[roll];
      }
      for (std::uint32_t total = 0; total < totals.count(); ++total) {
        if (kept[total] > 0) visit(totals.spread(total), spent, kept[total]);
      }
      for (int token = 0; token < 2; ++token) {
        if (spent[token] == tokens_[token].uses) continue;
        throw_lifted(token, spent, here, &room[stages() * rolls], reach(one_more(spent, token)));
      }
    }
  }
}

// Adds to `next` the chances of the rolls that this token leads to.
void RerollPolicy::throw_lifted(int token, const Spent& spent, const double* reach, double* lifted,
                                double* next) const {
  const std::uint32_t rolls = lattice_.rolls();
  const std::uint32_t* const chosen = choices(spent);
  std::fill_n(lifted, lattice_.places(), 0);
  for (std::uint32_t roll = 0; roll < rolls; ++roll) {
    if (token_of(chosen[roll]) == token) lifted[place_of(chosen[roll])] += reach[roll];
  }
  double weight = 1;
  if (tokens_[token].all_or_nothing) {
    weight = lifted[0];
    lattice_.throw_all(lifted);
  } else {
    const auto& layers = lattice_.layers();
    for (std::size_t i = layers.size() - 1; i > 0; --i) {
      lattice_.throw_one(layers[i], lifted + layers[i].offset, lifted + layers[layers[i].parent].offset);
    }
  }
  for (std::uint32_t roll = 0; roll < rolls; ++roll) next[roll] += weight * lifted[roll];
}

TokenUse RerollPolicy::use(const Showing& showing, const Spent& spent) const {
  const std::uint32_t choice = choices(spent)[lattice_.place(showing)];
  const int token = token_of(choice);
  if (token < 0) return {};
  return {token,
          tokens_[token].all_or_nothing ? showing : without(showing, lattice_.lying(place_of(choice)))};
}

std::vector<RerollPolicy::Option> RerollPolicy::options(const Showing& showing, const Spent& spent) const {
  std::vector<Option> options;
  std::vector<double> expected(lattice_.places());
  const auto& layers = lattice_.layers();
  for (int token = 0; token < 2; ++token) {
    const Token& rule = tokens_[token];
    if (spent[token] == rule.uses || rule.all_or_nothing) continue;

    std::vector<std::uint32_t> places;
    const auto choose = [&](const auto& self, Showing lying, int slot, int room) -> void {
      if (slot == max_kinds * max_spread_faces) return places.push_back(lattice_.place(lying));
      for (std::uint8_t& count = lying[slot / max_spread_faces][slot % max_spread_faces];; --count, --room) {
        self(self, lying, slot + 1, room);
        if (count == 0 || room == 0) return;
      }
    };
    choose(choose, showing, 0, rule.dice);
    std::ranges::sort(places);
    if (!rule.first_may_lift_none || spent[token] > 0) places.erase(places.begin());

    const std::size_t first = options.size();
    for (const std::uint32_t place : places)
      options.push_back({{token, without(showing, lattice_.lying(place))}, {}});
    const auto fill = [&](const double* after, double Value::* half) {
      std::copy_n(after, lattice_.rolls(), expected.begin());
      for (std::size_t i = 1; i < layers.size(); ++i) {
        lattice_.expect(layers[i], &expected[layers[layers[i].parent].offset], &expected[layers[i].offset]);
      }
      for (std::size_t i = 0; i < places.size(); ++i) options[first + i].value.*half = expected[places[i]];
    };
    const Values after = values(one_more(spent, token));
    fill(after.mean, &Value::mean);
    if (by_chance_) fill(after.chance, &Value::chance);
  }
  return options;
}

}  // namespace enfilade::dice

#include "enfilade/dice/pool.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <utility>

#include "enfilade/dice/damage_table.hpp"
#include "enfilade/error.hpp"

namespace enfilade::dice {
namespace {

constexpr int outcome_bits = 11;
constexpr double tolerance = 1e-12;
static_assert(max_die_kinds * max_faces <= 1 << outcome_bits && max_times < 1 << (16 - outcome_bits));

constexpr int outcome_of(char16_t die) { return die & ((1 << outcome_bits) - 1); }
constexpr int rerolls_of(char16_t die) { return die >> outcome_bits; }

void check_limits(const std::vector<Dice>& dice, const std::vector<Reroll>& rerolls,
                  const std::vector<int>& table) {
  require_between("kinds of dice", std::ssize(dice), 0, max_die_kinds);
  require_between("rerolls", std::ssize(rerolls), 0, max_reroll_steps);
  std::int64_t total = 0;
  for (const Dice& kind : dice) {
    require_between("dice", kind.count, 0, max_pool_dice);
    require_between("dice", total += kind.count, 0, max_pool_dice);
    require_between("faces", std::ssize(kind.faces), 1, max_faces);
    for (const Face face : kind.faces) require_between("damage", face.score, 0, max_score);
  }
  for (const Reroll& reroll : rerolls) require_between("times", reroll.times, 1, max_times);
  for (const int entry : table) require_between("entries", entry, 0, max_score);
}

}  // namespace

// Bounds the time and the memory of one exact pass.
class Pool::Work {
 public:
  explicit Work(batch::Watch& watch) : watch_(watch) {}

  // `kept` is how many positions are in memory. A long one costs more to copy.
  void count(const Position& position, std::size_t kept) {
    steps_ += 1 + static_cast<int>(position.live.size()) / 8;
    if (++calls_ % 4096 == 0) watch_.check();
    if (steps_ > max_solver_steps || kept > max_positions) {
      throw Error("pool", "is too large to solve exactly: use roll(play=\"quick\")");
    }
  }

 private:
  batch::Watch& watch_;
  int steps_ = 0;
  int calls_ = 0;
};

std::size_t Pool::Hash::operator()(const Position& position) const {
  const std::uint64_t numbers =
      (std::uint64_t{1} * position.banked << 32) + (position.spent << 4) + position.step;
  return mix(numbers) ^ std::hash<std::u16string>{}(position.live);
}

Pool::Pool(const std::vector<Dice>& dice, std::vector<Reroll> rerolls, std::vector<int> table,
           Choices choices, batch::Watch& watch)
    : rerolls_(std::move(rerolls)), table_(std::move(table)), choices_(choices) {
  check_limits(dice, rerolls_, table_);
  for (const Dice& given : dice) {
    Kind kind;
    kind.count = given.count;
    kind.first_outcome = static_cast<int>(outcomes_.size());
    const auto sides = static_cast<double>(given.faces.size());
    for (const Face face : given.faces) {
      const auto same =
          std::ranges::find(outcomes_.begin() + kind.first_outcome, outcomes_.end(), face, &Outcome::face);
      kind.outcome_of_face.push_back(static_cast<int>(same - outcomes_.begin()));
      if (same == outcomes_.end()) {
        const auto alike = static_cast<double>(std::ranges::count(given.faces, face));
        outcomes_.push_back({face, static_cast<int>(kinds_.size()), alike / sides});
      }
      kind.mean_score += face.score;
    }
    kind.mean_score /= sides;
    kind.end_outcome = static_cast<int>(outcomes_.size());
    kinds_.push_back(std::move(kind));
  }
  choices_.best = choices_.best && !std::ranges::all_of(rerolls_, &Reroll::forced);
  if (!choices_.best) return;
  Work work(watch);
  for (const auto& thrown : first_throw(work)) solve(thrown.first, work);
}

bool Pool::may_lift(const Position& position, int index) const {
  const Reroll& reroll = rerolls_[position.step];
  const Die die = position.live[index];
  return (!reroll.budget || position.spent < *reroll.budget) && rerolls_of(die) < reroll.times &&
         ((outcomes_[outcome_of(die)].face.steps >> position.step) & 1U) != 0;
}

const Pool::Kind& Pool::kind_of(Die die) const { return kinds_[outcomes_[outcome_of(die)].kind]; }

// The die that a forced step must lift, or that quick play would.
int Pool::habit(const Position& position) const {
  int choice = stop;
  double greatest = 0;
  for (int index = 0; index < std::ssize(position.live); ++index) {
    if (!may_lift(position, index)) continue;
    if (rerolls_[position.step].forced) return index;
    const Die die = position.live[index];
    const double gain = kind_of(die).mean_score - outcomes_[outcome_of(die)].face.score;
    if (gain > greatest + tolerance) {
      greatest = gain;
      choice = index;
    }
  }
  return choice;
}

int Pool::choose(const Position& position) const {
  return choices_.best ? solved_.at(position).choice : habit(position);
}

void Pool::place(Position& position, int outcome, int rerolled) const {
  const Face face = outcomes_[outcome].face;
  for (int step = position.step; step < std::ssize(rerolls_); ++step) {
    if (((face.steps >> step) & 1U) != 0 && rerolled < rerolls_[step].times) {
      const auto die = static_cast<Die>(rerolled << outcome_bits | outcome);
      position.live.insert(std::ranges::upper_bound(position.live, die), die);
      return;
    }
  }
  position.banked += face.score;
}

void Pool::replace(Position& position, int index, int outcome) const {
  const int rerolled = rerolls_of(position.live[index]) + 1;
  position.live.erase(index, 1);
  place(position, outcome, rerolled);
  const std::optional<int> budget = rerolls_[position.step].budget;
  if (budget && ++position.spent == *budget) end_step(position);
}

void Pool::end_step(Position& position) const {
  ++position.step;
  position.spent = 0;
  for (const Die die : std::exchange(position.live, {})) place(position, outcome_of(die), rerolls_of(die));
}

Pool::Spread Pool::first_throw(Work& work) const {
  Spread spread{{Position{}, 1.0}};
  for (const Kind& kind : kinds_) {
    for (int die = 0; die < kind.count; ++die) {
      for (const auto& [position, chance] : std::exchange(spread, {})) {
        for (int outcome = kind.first_outcome; outcome < kind.end_outcome; ++outcome) {
          work.count(position, spread.size());
          Position next = position;
          place(next, outcome, 0);
          spread[std::move(next)] += chance * outcomes_[outcome].chance;
        }
      }
    }
  }
  return spread;
}

Pool::Value Pool::value_after(const Position& position, int choice, Work& work) {
  if (choice == stop) {
    Position next = position;
    end_step(next);
    return solve(next, work);
  }
  Value total;
  const Kind& kind = kind_of(position.live[choice]);
  for (int outcome = kind.first_outcome; outcome < kind.end_outcome; ++outcome) {
    Position next = position;
    replace(next, choice, outcome);
    const Value value = solve(next, work);
    total.chance += outcomes_[outcome].chance * value.chance;
    total.mean += outcomes_[outcome].chance * value.mean;
  }
  return total;
}

Pool::Value Pool::solve(const Position& position, Work& work) {
  work.count(position, solved_.size());
  if (position.finished()) {
    const int damage = look_up(table_, position.banked);
    return {damage >= choices_.at_least.value_or(0) ? 1.0 : 0.0, static_cast<double>(damage)};
  }
  if (const auto known = solved_.find(position); known != solved_.end()) return known->second.value;
  const bool forced = rerolls_[position.step].forced;
  const int first = forced ? habit(position) : stop;
  Solved best{value_after(position, first, work), first};
  for (int index = 0; !forced && index < std::ssize(position.live); ++index) {
    if (!may_lift(position, index) || (index > 0 && position.live[index] == position.live[index - 1]))
      continue;
    const Value value = value_after(position, index, work);
    const double lead = value.chance - best.value.chance;
    if (std::abs(lead) > tolerance ? lead > 0 : value.mean > best.value.mean + tolerance)
      best = {value, index};
  }
  solved_.emplace(position, best);
  return best.value;
}

std::vector<double> Pool::odds(batch::Watch& watch) const {
  Work work(watch);
  std::vector<double> pmf;
  for (Spread spread = first_throw(work); !spread.empty();) {
    for (const auto& [reached, chance] : std::exchange(spread, {})) {
      Position position = reached;
      int choice = stop;
      while (!position.finished() && (choice = choose(position)) == stop) end_step(position);
      if (position.finished()) {
        const auto damage = static_cast<std::size_t>(look_up(table_, position.banked));
        pmf.resize(std::max(pmf.size(), damage + 1));
        pmf[damage] += chance;
        continue;
      }
      const Kind& kind = kind_of(position.live[choice]);
      for (int outcome = kind.first_outcome; outcome < kind.end_outcome; ++outcome) {
        work.count(position, spread.size());
        Position next = position;
        replace(next, choice, outcome);
        spread[std::move(next)] += chance * outcomes_[outcome].chance;
      }
    }
  }
  return pmf;
}

int Pool::roll(Stream stream) const {
  const auto draw = [&](const Kind& kind) {
    return kind.outcome_of_face[stream.below(static_cast<std::uint32_t>(kind.outcome_of_face.size()))];
  };
  Position position;
  for (const Kind& kind : kinds_) {
    for (int die = 0; die < kind.count; ++die) place(position, draw(kind), 0);
  }
  while (!position.finished()) {
    const int choice = choose(position);
    if (choice == stop) {
      end_step(position);
    } else {
      replace(position, choice, draw(kind_of(position.live[choice])));
    }
  }
  return look_up(table_, position.banked);
}

void sample(std::span<const double> weights, std::uint64_t seed, std::span<std::int64_t> draws,
            batch::Watch& watch) {
  std::vector<double> reached(weights.size());
  std::partial_sum(weights.begin(), weights.end(), reached.begin());
  if (reached.empty() || !(reached.back() > 0)) throw Error("pmf", "has no possible value");
  const auto last = std::ranges::find(reached, reached.back());
  for (std::size_t index = 0; index < draws.size(); ++index) {
    if (index % 65536 == 0) watch.check();
    const double point = Stream(seed, index).unit() * reached.back();
    draws[index] = std::upper_bound(reached.begin(), last, point) - reached.begin();
  }
}

}  // namespace enfilade::dice

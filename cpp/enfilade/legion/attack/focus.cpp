#include "enfilade/legion/attack/focus.hpp"

#include <algorithm>
#include <limits>
#include <string>
#include <utility>

#include "enfilade/dice/ranking.hpp"
#include "enfilade/error.hpp"
#include "enfilade/legion/attack/odds.hpp"

namespace enfilade::legion {
namespace {

// What belongs to the defender, and not to one attack on it.
constexpr std::array shared_fields{&Attack::type,        &Attack::minis,          &Attack::health,
                                   &Attack::last_health, &Attack::wounds_taken,   &Attack::resilience,
                                   &Attack::courage,     &Attack::suppression,    &Attack::dodge,
                                   &Attack::shields,     &Attack::defense_tokens, &Attack::observation};

void require_one_defender(const Attack& first, const Attack& other) {
  for (const Field& field : attack_fields) {
    if (first.*field.member == other.*field.member) continue;
    if (std::ranges::find(shared_fields, field.member) == shared_fields.end()) continue;
    throw Error(std::string(field.path), "must be the same in every attack, since they share one defender");
  }
}

Carried after_attack(Carried carried, const Setup<Count>& s, const Tally<Count>& t) {
  carried.wounds += t.wounds;
  carried.suppression = unless(is_defeated(s, t), carried.suppression + t.suppression);
  carried.wounds_back += t.wounds_back;
  carried.dodges = dodges_left(s, t);
  carried.shields -= t.shields_spent;
  carried.surge_tokens -= t.defense_tokens_spent;
  carried.observation -= t.observation_spent;
  return carried;
}

}  // namespace

Focus::Focus(std::vector<Volley> volleys, const Edition& edition, Play play, int at_least,
             batch::Watch& watch, const dice::Method& method)
    : volleys_(std::move(volleys)),
      edition_(edition),
      play_(play),
      at_least_(at_least),
      watch_(watch),
      method_(method) {
  if (volleys_.empty() || volleys_.size() > max_focused_attacks) {
    throw Error("attackers", "must be between 1 and " + std::to_string(max_focused_attacks) + " in number");
  }
  if (play == Play::best && edition.rerolled_hits_suppress) {
    throw Error("switches.rerolled_hits_suppress", "works in focus fire only at quick play");
  }
  first_ = volleys_[0].at(0);
  for (const Volley& volley : volleys_) {
    require_one_defender(first_, volley.at(0));
    for (const Attack& attack : volley) {
      suppression_that_matters_ = most(suppression_that_matters_, most(attack.courage, attack.danger_sense));
    }
  }
  start_ = {0, 0, 0, first_.dodge, first_.shields, first_.defense_tokens, first_.observation};
  capacity_ = std::numeric_limits<int>::max();
  if (first_.minis == 0) return;
  capacity_ = (first_.minis - 1) * first_.health + first_.last_health - first_.wounds_taken;
  if (capacity_ > 200) throw Error("defender.health", "focus fire takes a unit of at most 200 wounds in all");
  if (at_least_ == 0) at_least_ = capacity_;
}

Attack Focus::attack_against(int volley, const Carried& carried) const {
  const Volley& variants = volleys_[volley];
  Attack attack = variants[std::min<std::size_t>(carried.wounds, variants.size() - 1)];
  for (const auto field : shared_fields) attack.*field = first_.*field;
  const int wounds = first_.wounds_taken + carried.wounds;
  const int lost = first_.minis == 0 ? 0 : least(wounds / first_.health, first_.minis - 1);
  attack.minis -= lost;
  attack.visible = least(attack.visible, attack.minis);
  attack.wounds_taken = least(wounds - lost * first_.health, max_x);
  attack.suppression = least(first_.suppression + carried.suppression, max_x);
  attack.dodge = carried.dodges;
  attack.shields = carried.shields;
  attack.shielded = 0;
  attack.defense_tokens = carried.surge_tokens;
  attack.observation = carried.observation;
  return checked(attack);
}

std::unique_ptr<Solution> Focus::solve_first(const Order& order, const Carried& carried) {
  watch_.check();
  Goal goal{play_, at_least_};
  goal.method = method_;
  goal.value_of_end = [this, rest = Order(order.begin() + 1, order.end()), carried](
                          const auto& s, const auto& t) { return value(rest, after_attack(carried, s, t)); };
  // The later attacks are solved while this one is still in memory.
  goal.memory_limit /= static_cast<double>(volleys_.size());
  return solve(attack_against(order[0], carried), edition_, goal, watch_);
}

dice::Value Focus::value(const Order& order, Carried carried) {
  if (order.empty() || is_over(carried)) return value_of_wounds(carried.wounds, at_least_);
  carried.wounds_back = 0;
  carried.suppression = least(carried.suppression, beyond(suppression_that_matters_, first_.suppression));
  const std::pair key{order, carried};
  if (const auto known = values_.find(key); known != values_.end()) return known->second;
  if (values_.size() > 500'000)
    throw Error("attackers", "too many positions can arise to solve this exactly");
  const dice::Value solved = solve_first(order, carried)->value();
  return values_[key] = solved;
}

std::vector<Focus::Ranked> Focus::orders() {
  if (volleys_.size() > max_ordered_attacks) {
    throw Error("order",
                "the best order is found for at most " + std::to_string(max_ordered_attacks) + " attackers");
  }
  // Identical attackers go by the first one's number, so that their orders and their solves coincide.
  Order alike;
  for (const Volley& volley : volleys_)
    alike.push_back(std::ranges::find(volleys_, volley) - volleys_.begin());
  Order order(alike.size());
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = i;

  std::vector<Ranked> tried;
  std::vector<Order> seen;
  do {
    Order kinds;
    for (const int volley : order) kinds.push_back(alike[volley]);
    if (std::ranges::find(seen, kinds) != seen.end()) continue;
    seen.push_back(kinds);
    tried.push_back({order, value(kinds, start_)});
  } while (std::ranges::next_permutation(order).found);
  return dice::ranked(tried);
}

std::vector<std::vector<Focus::End>> Focus::play(const Order& order) {
  std::vector<std::vector<End>> stages;
  std::map<Carried, double> chances{{start_, 1}};
  for (auto next = order.begin(); next != order.end(); ++next) {
    std::map<Carried, double> after;
    for (const auto& entry : chances) {
      const Carried& carried = entry.first;
      if (is_over(carried)) {
        after[carried] += entry.second;
        continue;
      }
      const auto solution = solve_first(Order(next, order.end()), carried);
      solution->for_each_end([&](const Tally<Count>& t, double chance) {
        after[after_attack(carried, solution->setup(), t)] += entry.second * chance;
      });
    }
    chances = std::move(after);
    stages.push_back(ends_of(chances));
  }
  return stages;
}

// Lost minis and vehicle damage depend on the total alone, as if one attack had dealt it.
std::vector<Focus::End> Focus::ends_of(const std::map<Carried, double>& chances) const {
  const Setup<Count> s(first_, edition_, {});
  std::vector<End> ends;
  for (const auto& entry : chances) {
    Tally<Count> t;
    t.wounds = least(entry.first.wounds, 200);
    for_each_damage_roll(s, t, [&](const Faces<Count>& faces, double chance) {
      const auto results = results_of(s, t, faces);
      ends.push_back(
          {entry.first, results[result::minis_lost], results[result::vehicle_damage], entry.second * chance});
    });
  }
  return ends;
}

}  // namespace enfilade::legion

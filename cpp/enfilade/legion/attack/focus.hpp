// Several attacks in a row on one unit, each solved with the value of what it leaves for the rest.
#pragma once

#include <map>
#include <vector>

#include "enfilade/legion/attack/solution.hpp"

namespace enfilade::legion {

inline constexpr int max_focused_attacks = 12;
inline constexpr int max_ordered_attacks = 5;

// One attacker's checked attack after 0, 1, 2... wounds have been dealt; the last serves from there on.
// The defender's minis, wounds and tokens in them are replaced by those that carry over.
using Volley = std::vector<Attack>;
using Order = std::vector<int>;

// The defender between two attacks.
struct Carried {
  int wounds = 0;
  int suppression = 0;  // gained
  int wounds_back = 0;
  int dodges = 0;
  int shields = 0;
  int surge_tokens = 0;
  int observation = 0;

  auto operator<=>(const Carried&) const = default;
};

class Focus {
 public:
  struct Ranked {
    Order order;
    dice::Value value;
  };
  struct End {
    Carried carried;
    int minis_lost;
    int vehicle_damage;
    double chance;
  };

  // An `at_least` of 0 aims for the kill, if the defender's minis are known.
  Focus(std::vector<Volley> volleys, const Edition& edition, Play play, int at_least, batch::Watch& watch,
        const dice::Method& method = {});

  [[nodiscard]] int at_least() const { return at_least_; }

  // Every order that differs in more than identical attackers, best first.
  std::vector<Ranked> orders();

  // How things stand after each attack.
  std::vector<std::vector<End>> play(const Order& order);

 private:
  [[nodiscard]] bool is_over(const Carried& carried) const { return carried.wounds >= capacity_; }
  [[nodiscard]] Attack attack_against(int volley, const Carried& carried) const;
  [[nodiscard]] std::vector<End> ends_of(const std::map<Carried, double>& chances) const;
  std::unique_ptr<Solution> solve_first(const Order& order, const Carried& carried);
  dice::Value value(const Order& order, Carried carried);

  std::vector<Volley> volleys_;
  Edition edition_;
  Play play_;
  int at_least_;
  batch::Watch& watch_;
  dice::Method method_;
  Attack first_;
  Carried start_;
  int capacity_;
  int suppression_that_matters_ = 0;
  std::map<std::pair<Order, Carried>, dice::Value> values_;
};

}  // namespace enfilade::legion

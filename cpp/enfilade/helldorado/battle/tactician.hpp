// heuristic/2: it scores a few ideas for each decision by the points that they should win and lose.
// Nothing in it depends on the order of a company's lines, or on the edge that it starts from.
#pragma once

#include <limits>

#include "enfilade/helldorado/battle/candidates.hpp"
#include "enfilade/helldorado/battle/forecast.hpp"
#include "enfilade/helldorado/battle/weights.hpp"
#include "enfilade/play/shortlist.hpp"

namespace enfilade::helldorado {

// Makes the one decision that the state is waiting for.
class Tactician {
 public:
  Tactician(const Battle& battle, const Forecast& forecast, const std::array<Weights, 2>& weights,
            const State& state);

  [[nodiscard]] play::Action decide();
  // Its decision, and then the other ideas that a search should weigh.
  void list_rivals(play::Menu& menu);

 private:
  struct Target {
    int enemy = no_unit;
    float score = 0;
    bool shot = false;
  };

  static constexpr float no_promise = std::numeric_limits<float>::lowest();

  // tactician.cpp: the side's decisions.
  void think();
  [[nodiscard]] Candidate realise(const play::Action& idea) const;
  void for_each_keen(Set units, const auto& visit) const;
  void weigh_start();
  void weigh_vae_victis(const Question& asked);
  void weigh_go();
  void weigh_orders(int unit, const Target& target, float score);
  [[nodiscard]] float price_of_token() const;

  // tactician_attacks.cpp
  [[nodiscard]] float worth(int unit) const;
  [[nodiscard]] float loss(int unit, Blow blow) const;
  [[nodiscard]] int support(int unit, int opponent) const;
  [[nodiscard]] float exchange(int unit, int enemy, const Changes& help) const;
  [[nodiscard]] float shot(int unit, int enemy, const Changes& help) const;
  [[nodiscard]] float spell(int unit, int enemy) const;
  [[nodiscard]] float contact(int unit, int enemy, Length gap, Length stride) const;
  void for_each_attack(int unit, const auto& visit) const;
  [[nodiscard]] float hurt(int unit) const;
  [[nodiscard]] float haste(int unit) const;
  [[nodiscard]] float promise(int unit) const;
  [[nodiscard]] Target best_target(int unit) const;
  void weigh_attacks();

  // tactician_moves.cpp
  void weigh_deployment();
  void weigh_moves();

  const Battle& battle_;
  const Forecast& forecast_;
  const State& state_;
  int side_;
  const Weights& weights_;
  Set friends_;
  Set enemies_;
  bool last_turn_;
  bool thorough_ = false;  // whether ideas that it would never play itself are wanted too
  play::Shortlist ideas_;
};

constexpr float in_inches(Length length) { return static_cast<float>(length) / geometry::inch; }

}  // namespace enfilade::helldorado

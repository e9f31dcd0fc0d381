// heuristic/2: it scores a few ideas for each decision by the points that they should win and lose, and plays
// the best that the rules allow. heuristic/1 makes the small decisions that it has no ideas about.
#pragma once

#include <optional>

#include "enfilade/legion/battle/referee.hpp"
#include "enfilade/legion/battle/stakes.hpp"
#include "enfilade/legion/battle/weights.hpp"
#include "enfilade/play/shortlist.hpp"

namespace enfilade::legion::battle {

// What one unit makes of the places that it could go to.
class Survey : Position {
 public:
  struct View {
    float value = 0;   // of standing there: the mission, the danger and next round's attack
    float danger = 0;  // the points that it may lose
    float shot = 0;    // the best attack from there
    float charge = 0;  // the best that one more move would bring
  };

  // Where it is wanted: within `slack` inches of a place.
  struct Goal {
    Point place;
    float slack = 0;
    float pull = 0;     // for each inch
    float holding = 0;  // for being there
  };

  Survey(const Position& at, const Appraisal& appraisal, const Weights& weights, int me);

  // `contact` is the enemy that it would touch.
  [[nodiscard]] View view(Point place, int facing, int contact = absent) const;
  // The points that its attack is worth, cover aside.
  [[nodiscard]] float worth_of_attack(int target, int band) const;
  [[nodiscard]] float left_by(Cover cover) const;

  Goal goal;
  int prey = absent;    // the enemy that it would most like to attack
  int menace = absent;  // and the one that it has most to fear from
  Point danger;         // where that one is, or where the enemy will come from

 private:
  // Lengths are in inches, and `apart` is from centre to centre when the two touch.
  struct Foe {
    int unit;
    float x, y, apart, move;
    float threat, appeal;
    bool can_be_shot;
  };

  void size_up_foes();
  void choose_goal();
  [[nodiscard]] float shelter(Base place, Point eye, Set pieces, Set screens) const;

  const Appraisal& appraisal_;
  const Weights& weights_;
  int me_;
  float strength_;
  float move_;
  float caution_;
  float unseen_ = 0;
  int foe_count_ = 0;
  std::array<Foe, max_army> foes_;  // only the first foe_count_ are set
};

// Makes the one decision that the state is waiting for.
class Tactician : Position {
 public:
  Tactician(const Position& at, const Appraisal& appraisal, const std::array<Weights, 2>& weights)
      : Position(at),
        appraisal_(appraisal),
        task_(at.state.task()),
        procedure_(procedure_of(task_.stage)),
        weights_(weights[task_.side]),
        me_(task_.unit) {}

  [[nodiscard]] Action decide();
  // Its decision, and then the other ideas that a search should weigh.
  void list_rivals(play::Menu& menu);

 private:
  // A move, what its place gains over the present one, and the attack that it offers.
  struct Step {
    Action action;
    float gain;
    float shot;
    float blow;    // in melee
    float charge;  // after one more move
  };

  [[nodiscard]] bool is_legal(const Action& action) const {
    return procedure_.refusal(*this, task_, action).empty();
  }
  void weigh_offers(const auto& score) {
    auto weigh = [&](const Action& action) { ideas_.add(action, score(action)); };
    procedure_.offer(*this, task_, Offer(weigh));
  }

  // tactician.cpp: the side's decisions.
  void think();
  [[nodiscard]] std::optional<Action> realise(const Action& idea) const;
  [[nodiscard]] float urgency(int unit) const;
  void weigh_turn();
  void weigh_command_cards();
  void weigh_orders();
  void weigh_subjects();

  // tactician_actions.cpp
  void weigh_actions();
  float weigh_attacks(const Survey& survey, float bonus);
  void weigh_abilities(const Survey& survey, float rest);
  [[nodiscard]] float worth_of_recovering() const;

  // tactician_moves.cpp
  int list_steps(const Survey& survey, const Survey::View& here, int speed, std::span<Step> steps) const;
  void weigh_arrivals();
  void weigh_free_move(int speed);
  void weigh_pushes();

  const Appraisal& appraisal_;
  const Task& task_;
  const Procedure& procedure_;
  const Weights& weights_;
  int me_;
  bool thorough_ = false;  // whether ideas that it would never play itself are wanted too
  play::Shortlist ideas_;
};

inline constexpr int most_steps = 32;

}  // namespace enfilade::legion::battle

// The heuristic player: it goes for objectives, cover and good attacks, and looks no further ahead.
#pragma once

#include <optional>

#include "enfilade/legion/battle/appraisal.hpp"
#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle {

// Makes the one decision that the state is waiting for.
class Heuristic : Position {
 public:
  Heuristic(const Position& at, const Appraisal& appraisal)
      : Position(at),
        appraisal_(appraisal),
        task_(at.state.task()),
        procedure_(procedure_of(task_.stage)),
        me_(task_.unit) {}

  [[nodiscard]] Action decide() const;

 private:
  using Idea = std::optional<Action>;

  // Where a unit wants to be: within `slack` of a point.
  struct Goal {
    Point place;
    Length slack = 0;
    bool is_objective = false;
    bool reached = false;
  };

  [[nodiscard]] Idea if_legal(const Action& action) const {
    return procedure_.refusal(*this, task_, action).empty() ? Idea(action) : std::nullopt;
  }

  // heuristic.cpp: the small decisions.
  [[nodiscard]] Idea idea() const;
  [[nodiscard]] Idea best(auto&& score) const;
  [[nodiscard]] Idea take_turn() const;
  [[nodiscard]] Idea take_station() const;
  [[nodiscard]] Idea fly() const;

  // heuristic_attacks.cpp
  [[nodiscard]] Idea next_action() const;
  [[nodiscard]] Idea free_card() const;
  [[nodiscard]] Idea idle(int threat) const;
  [[nodiscard]] float worth_of_attack(int target, int band) const;
  [[nodiscard]] Idea aim_at(int target, int band) const;
  [[nodiscard]] Idea best_attack() const;
  [[nodiscard]] Idea next_weapon() const;

  // heuristic_moves.cpp
  [[nodiscard]] int nearest_foe(int to) const;
  [[nodiscard]] Goal goal(int threat) const;
  [[nodiscard]] bool prefers_melee(int foe) const;
  [[nodiscard]] Idea charge(int foe) const;
  [[nodiscard]] Idea hunt() const;
  [[nodiscard]] Idea turn_to(Point place, int beyond) const;
  [[nodiscard]] Idea take_cover(const Goal& goal, int threat, Length travel, Length at_worst) const;
  [[nodiscard]] Idea advance(const Goal& goal, int threat, int speed) const;

  const Appraisal& appraisal_;
  const Task& task_;
  const Procedure& procedure_;
  int me_;
};

}  // namespace enfilade::legion::battle

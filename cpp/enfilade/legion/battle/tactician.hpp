// heuristic/2: it scores a few ideas for each decision by the points that they should win and lose, and plays
// the best that the rules allow. heuristic/1 makes the small decisions that it has no ideas about.
#pragma once

#include <optional>

#include "enfilade/legion/battle/ability_use.hpp"
#include "enfilade/legion/battle/referee.hpp"
#include "enfilade/legion/battle/survey.hpp"
#include "enfilade/play/shortlist.hpp"

namespace enfilade::legion::battle {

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
  // A move, how its place compares with the present one, and the blow that could be struck there.
  struct Step {
    Action action;
    Survey::View there;
    float gain;
    float blow;
  };
  class Pathfinder;

  static constexpr int most_steps = 32;
  static constexpr float at_once = 1000;  // for what is free, and would be lost by doing anything else first

  [[nodiscard]] bool is_legal(const Action& action) const {
    return procedure_.refusal(*this, task_, action).empty();
  }
  void weigh_offers(const auto& score) {
    auto weigh = [&](const Action& action) { ideas_.add(action, score(action)); };
    procedure_.offer(*this, task_, Offer(weigh));
  }
  // Settles a tie between units.
  [[nodiscard]] float precedence(int unit) const {
    return -1e-3F * static_cast<float>(appraisal_.seniority(unit));
  }
  [[nodiscard]] Survey survey_by(int unit, Survey::Scope scope = Survey::Scope::places) const {
    return {*this, appraisal_, weights_, unit, scope};
  }

  // tactician.cpp: the side's decisions.
  void think();
  [[nodiscard]] std::optional<Action> realise(const Action& idea) const;
  [[nodiscard]] float urgency(int unit) const;
  [[nodiscard]] bool is_at_grips(int unit) const;
  void weigh_turn();
  void weigh_command_cards();
  void weigh_orders();
  void weigh_mission_question();
  void weigh_other_question();

  // tactician_actions.cpp
  void weigh_actions();
  float weigh_attacks(const Survey& survey, float bonus);
  void weigh_second_target();
  std::pair<Action, float> weigh_deeds();
  [[nodiscard]] float worth_of_dodging(float danger) const;
  [[nodiscard]] float worth_of_recovering() const;
  [[nodiscard]] float worth_of_withdrawing() const;

  // tactician_abilities.cpp
  [[nodiscard]] float fitness(const AbilityStep& step, int subject) const;
  [[nodiscard]] float fitness(const Ability& ability, int select, int subject) const;
  [[nodiscard]] float fitness(const AbilityUse& use) const;
  void weigh_card_actions(float rest);
  void weigh_optional_ability();
  void weigh_subjects();
  void weigh_options();

  // tactician_moves.cpp
  std::span<Step> list_steps(const Survey& survey, const Survey::View& here, int speed,
                             std::span<Step> room) const;
  void weigh_arrivals();
  void weigh_free_move(int speed);
  [[nodiscard]] float worth_of_placing(const Survey& survey, int unit, Point place, int facing) const;
  [[nodiscard]] float worth_of_pushing(int target, int speed) const;
  void weigh_places(int unit);

  const Appraisal& appraisal_;
  const Task& task_;
  const Procedure& procedure_;
  const Weights& weights_;
  int me_;
  bool thorough_ = false;  // whether ideas that it would never play itself are wanted too
  play::Shortlist ideas_;
};

}  // namespace enfilade::legion::battle

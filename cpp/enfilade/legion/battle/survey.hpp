// What one unit makes of the places that it could go to. Sight and cover are estimates here, from the
// leaders' centres and the nearby terrain; the rules have the last word on every attack that is made.
#pragma once

#include "enfilade/legion/battle/estimates.hpp"
#include "enfilade/legion/battle/weights.hpp"

namespace enfilade::legion::battle {

// Lengths that are floats are in inches.
class Survey : Position {
 public:
  struct View {
    float value = 0;   // of standing there: the mission, the danger and next round's attack
    float danger = 0;  // the points that it may lose
    float shot = 0;    // the best attack from there
    float charge = 0;  // the best that one more move would bring
    float deed = 0;    // the best action on a token there
    float onward = 0;  // what one more move toward the goal would add to the value
  };

  // Where it is wanted: within `slack` of a place. If a wall is in the way, it goes round by a corner.
  struct Goal {
    Point place;
    float slack = 0;
    float pull = 0;     // for each inch
    float holding = 0;  // for being there
    int wall = absent;
    Point corner = {};
    float beyond = 0;  // the way from that corner
  };

  // An attack needs only the foes sized up.
  enum class Scope : std::uint8_t { attacks, places };

  Survey(const Position& at, const Appraisal& appraisal, const Weights& weights, int me,
         Scope scope = Scope::places);

  // `contact` is the enemy that it would touch.
  [[nodiscard]] View view(Point place, int facing, int contact = absent) const;
  [[nodiscard]] View view_from_here() const;
  [[nodiscard]] float way_from(Point place) const;
  [[nodiscard]] Set walls_ahead(Point place) const;
  // The points that its attack is worth, cover aside.
  [[nodiscard]] float worth_of_attack(int target, int band) const;
  // The share of its shot that gets past the terrain's cover and the target's own.
  [[nodiscard]] float past(Cover cover, int target) const;

  Goal goal;
  int prey = absent;  // the enemy that it would most like to attack
  Point danger;       // where the most fearsome one is, or where the enemy will come from

 private:
  struct Foe {
    int unit;
    float x, y;
    float apart;    // from centre to centre, when the two touch
    float move;     // of whichever would attack
    float rush;     // how far that one can come and still strike
    float reach;    // or shoot without moving
    float weight;   // of its attacks
    float concern;  // the most that they could be worth
    const std::array<float, Appraisal::bands>* attacks;
  };

  // The few that matter most, in that order. Only the first `size` are set.
  struct Foes {
    static constexpr int most = 4;
    std::array<Foe, most> all;
    int size = 0;

    void consider(const Foe& foe);
    [[nodiscard]] std::span<const Foe> kept() const { return std::span(all).first(size); }
  };

  // What standing near a token is worth in this round.
  struct Prize {
    float x, y, reach, worth, deed;
  };

  [[nodiscard]] bool is_leader() const { return unit(me_).rank <= Rank::operative; }

  // survey.cpp
  void size_up_foes(Point here);
  [[nodiscard]] float appeal(int foe) const;
  [[nodiscard]] float most_to_gain(int foe) const;
  [[nodiscard]] float worth_of_suppressing() const;
  [[nodiscard]] float left_by(int cover) const;
  [[nodiscard]] float shelter(Base place, Point eye, Set pieces) const;
  [[nodiscard]] float risk_of_crashing(Point place, int facing) const;
  [[nodiscard]] float danger_at(Point place, bool locked) const;
  [[nodiscard]] float shot_at(Point place, int facing, const Foe& foe, float best) const;

  // survey_goals.cpp
  bool choose_objective();
  void find_way_round();
  [[nodiscard]] Point entry_for(Point place) const;

  const Appraisal& appraisal_;
  const Weights& weights_;
  int me_;
  bool last_round_;
  float strength_;
  float move_;
  float caution_;
  float unseen_ = 0;
  Set holders_ = 0;  // the enemies that stand on something that scores
  Foes threats_;
  Foes targets_;
  int prize_count_ = 0;
  std::array<Prize, 8> prizes_;  // only the first prize_count_ are set
};

}  // namespace enfilade::legion::battle

// The places that heuristic/2 thinks of going to.
#include "enfilade/legion/battle/formation.hpp"
#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/tactician.hpp"

namespace enfilade::legion::battle {
namespace {

using geometry::inch;

constexpr int widest_bend = 44;

// Where a base has the piece between it and the danger.
Point spot_behind(const Position& at, int index, Length radius, Point danger) {
  const geometry::Piece& piece = at.table().piece(index);
  const Base outline = at.table().outline(index);
  const Point edge = piece.box.nearest(geometry::toward(outline.centre, danger, -outline.radius));
  const bool may_enter = piece.radius > inch && !has(at.table().solid(), index);
  return geometry::toward(edge, danger, may_enter ? 0 : -(piece.radius + 2 * radius));
}

}  // namespace

// Lists a unit's steps of each kind. They are likely to be legal, and no more than that.
class Tactician::Pathfinder : Position {
 public:
  Pathfinder(const Tactician& player, const Survey& survey, const Survey::View& here, int speed,
             std::span<Step> room)
      : Position(player),
        survey_(survey),
        here_(here),
        room_(room),
        own_(profile(player.me_)),
        me_(player.me_),
        from_(leader(me_)),
        thorough_(player.thorough_),
        kind_(engaged(me_) ? Act::withdraw : Act::move),
        mover_{.unit = me_, .speed = speed},
        travel_(own_.travel(kind_ == Act::withdraw ? 1 : speed) - 2),
        aim_(survey.prey == absent ? survey.goal.place : leader(survey.prey).centre) {
    const bool flies = keyword(me_, Keyword::speeder) > 0;
    if (own_.notched && kind_ == Act::move)
      widest_ = rules().free_turn && !flies ? 3 * widest_bend : widest_bend;
    if (own_.type != Type::repulsor_vehicle && keyword(me_, Keyword::jump) == 0) walls_ = battle.barriers[0];
  }

  [[nodiscard]] std::span<Step> found() const { return room_.first(count_); }

  void pivot_to_prey() {
    if (own_.notched && kind_ == Act::move) pivot(aim_);
  }

  void out_of_melee() {
    const Point foe = state.extents[first_of(unit(me_).melee)].centre;
    for (const int turn : {0, 60, -60}) head(geometry::bearing(foe, from_.centre) + turn, travel_);
  }

  void toward_goal() {
    const Survey::Goal& goal = survey_.goal;
    const Length way = from_inches(survey_.way_from(from_.centre));
    if (way > 0) {
      const int onward = geometry::bearing(from_.centre, goal.wall == absent ? goal.place : goal.corner);
      const bool straight = head(onward, std::min(travel_, way + inch / 2));
      for (const int turn : {25, -25}) head(onward + turn, std::min(travel_, way + 3 * inch / 2));
      if (!straight || thorough_) {
        head(onward, std::min(travel_, way) / 2);
        for (const int turn : {55, -55, 85, -85}) head(onward + turn, travel_);
      }
      if (widest_ == widest_bend) pivot(goal.place);
    }
    if (goal.holding <= 0 || way >= travel_) return;
    // Around the token: the side toward the danger, and the one away from it.
    const Length out = from_inches(goal.slack) - inch / 4;
    for (const Length side : {out, -out}) go_if_near(geometry::toward(goal.place, survey_.danger, side));
  }

  void about_the_enemy() {
    if (survey_.prey == absent) return;
    const Length gap =
        geometry::distance(from_.centre, aim_) - from_.radius - state.extents[survey_.prey].radius - inch / 2;
    if (gap > inch) head(geometry::bearing(from_.centre, aim_), std::min(travel_, gap));
    if (here_.danger <= 0) return;
    const int away = geometry::bearing(survey_.danger, from_.centre);
    if (!own_.notched) head(away, travel_);
    if (here_.shot == 0 || thorough_) {
      for (const int turn : {90, -90}) head(away + turn, std::min(travel_, 3 * inch));
    }
  }

  void in_reverse() {
    if (!own_.notched || here_.danger <= 0 || own_.type == Type::repulsor_vehicle) return;
    const int facing = unit(me_).facing;
    const Point back = geometry::ahead(from_.centre, geometry::turned(facing, 180), own_.travel(1) - 2);
    if (table().has_room({back, from_.radius})) add(act(Act::reverse, me_, back, facing), back);
  }

  void into_melee() {
    const Set near = around(from_, travel_, foes(me_)) & ~unit(me_).melee;
    if (near == 0 || melee_weapon(me_) == absent) return;
    for (const int foe : Members{near})
      go_if_near(geometry::contact_point(from_.centre, from_.radius, nearest_mini(from_.centre, foe)), foe);
  }

  void into_cover() {
    if (!own_.is_trooper() || here_.danger <= 0) return;
    const float farthest = survey_.way_from(from_.centre) + (thorough_ ? 6.0F : 2.0F);
    for (const int piece :
         Members{battle.shelters & table().near(Box::around(from_.centre, from_.centre, travel_))}) {
      const Point spot = spot_behind(*this, piece, from_.radius, survey_.danger);
      if (!within(from_, {spot}, 0) && survey_.way_from(spot) <= farthest) go_if_near(spot);
    }
  }

 private:
  void add(const Action& action, Point place, int contact = absent) {
    if (count_ == room_.size()) return;
    const Survey::View there = survey_.view(place, action.facing, contact);
    room_[count_++] = {action, there, there.value - here_.value,
                       contact == absent ? 0 : survey_.worth_of_attack(contact, 0)};
  }

  void pivot(Point toward) {
    const int facing = unit(me_).facing;
    const int turn = geometry::turn_between(facing, geometry::bearing(from_.centre, toward));
    const int limit = keyword(me_, Keyword::full_pivot) > 0 ? 180 : 90;
    if (std::abs(turn) > 30)
      add(act(Act::pivot, me_, Point{}, geometry::turned(facing, std::clamp(turn, -limit, limit))),
          from_.centre);
  }

  // A large base displaces troopers.
  [[nodiscard]] bool is_taken(Base spot) const {
    return any_of(around(spot, 0, ~only(me_)), [&](int other) {
      return (!own_.notched || profile(other).notched) &&
             any_mini(other, [&](Base mini) { return overlap(spot, mini); });
    });
  }

  bool go_to(Point to, int contact = absent) {
    const TerrainNow ground = table();
    const Set near = ground.near(Box::around(from_.centre, to, state.extents[me_].radius));
    if ((near & ground.with(geometry::Going::difficult)) != 0) {
      const Length allowed = travel_along(*this, mover_, kind_, from_.centre, to) - 2;
      if (!geometry::within({from_.centre}, {to}, allowed)) {
        if (contact != absent) return false;
        to = geometry::toward(from_.centre, to, allowed);
      }
    }
    if (!ground.edges().holds({to, from_.radius}) ||
        ground.under({to, from_.radius}, near & barred_to(*this, me_)) != 0)
      return false;
    const Set crossed = ground.crossed(from_.centre, to, near & walls_, own_.notched ? from_.radius : 0);
    if (crossed != 0 && (crossed & walls_to(*this, me_)) != 0) return false;
    if (contact == absent && is_taken({to, from_.radius})) return false;
    int ending = 0;
    if (own_.notched) {
      const int heading = geometry::bearing(from_.centre, to);
      if (std::abs(geometry::turn_between(unit(me_).facing, heading)) > widest_ + 1) return false;
      // It ends with its guns as near to the prey as the move allows.
      const int glance = geometry::turn_between(heading, geometry::bearing(to, aim_));
      ending = geometry::turned(heading, std::clamp(glance, 1 - widest_bend, widest_bend - 1));
    }
    add(move_to(*this, kind_, me_, to, ending), to, contact);
    return true;
  }

  void go_if_near(Point to, int contact = absent) {
    if (geometry::within({from_.centre}, {to}, travel_)) go_to(to, contact);
  }

  bool head(int heading, Length length) {
    const int facing = own_.notched ? unit(me_).facing : heading;
    const int turn = std::clamp(geometry::turn_between(facing, heading), 1 - widest_, widest_ - 1);
    return go_to(geometry::ahead(from_.centre, geometry::turned(facing, turn), length));
  }

  const Survey& survey_;
  const Survey::View& here_;
  std::span<Step> room_;
  std::size_t count_ = 0;
  const Profile& own_;
  int me_;
  Base from_;
  bool thorough_;
  Act kind_;
  Mover mover_;
  Length travel_;
  Point aim_;
  int widest_ = 180;  // how far off its facing it can go
  Set walls_ = 0;
};

std::span<Tactician::Step> Tactician::list_steps(const Survey& survey, const Survey::View& here, int speed,
                                                 std::span<Step> room) const {
  Pathfinder paths(*this, survey, here, speed, room);
  paths.pivot_to_prey();
  if (speed > 0 && engaged(me_)) {
    paths.out_of_melee();
  } else if (speed > 0) {
    paths.toward_goal();
    paths.into_melee();
    paths.about_the_enemy();
    if (task_.stage == Stage::actions) paths.in_reverse();
    paths.into_cover();
  }
  return paths.found();
}

// Deploying, entering, and a speeder's compulsory move: the rules offer the places.
void Tactician::weigh_arrivals() {
  constexpr float latitude = 5;  // the inches out of its way within which a place is worth a look
  const Survey survey = survey_by(me_);
  const bool flies = task_.stage == Stage::compulsory;
  const bool may_shoot = state.round > 0 && state.activation.attacks == 0 && state.activation.actions > 0;
  const float trust = may_shoot ? weights_.optimism : 0;
  float shortest = std::numeric_limits<float>::max();
  auto measure = [&](const Action& move) { shortest = std::min(shortest, survey.way_from(point_of(move))); };
  if (!flies) procedure_.offer(*this, task_, Offer(measure));

  float best_place = std::numeric_limits<float>::lowest();
  const auto score = [&](const Action& move) {
    const float way = survey.way_from(point_of(move));
    if (!thorough_ && !flies && way > shortest + latitude)
      return lean(*this, task_.side, point_of(move)) - 100 - survey.goal.pull * way;
    const Survey::View there = survey.view(point_of(move), move.facing);
    best_place = std::max(best_place, there.value);
    const bool walled = !flies && survey.walls_ahead(point_of(move)) != 0;
    return there.value - (walled ? weights_.walled * survey.goal.pull : 0) +
           std::max(trust * there.shot, flies || state.round == 0 ? 0 : weights_.stride * there.onward);
  };
  weigh_offers(score);
  // A speeder with a good shot takes it before it flies on.
  if (flies && may_shoot)
    ideas_.add(act(Act::done), best_place + trust * survey.view_from_here().shot - 0.5F);
  if (task_.stage != Stage::deploy || !profile(me_).is_trooper()) return;
  for (const Box& zone : zones(task_.side)) {
    for (const int piece : Members{battle.shelters & table().near(zone)}) {
      const Base spot{spot_behind(*this, piece, profile(me_).radius, survey.danger), profile(me_).radius};
      const Action deploy = move_to(*this, Act::deploy, me_, spot.centre, forward(task_.side));
      if (zone.holds(spot)) ideas_.add(deploy, score(deploy));
    }
  }
}

void Tactician::weigh_free_move(int speed) {
  ideas_.add(act(Act::done), 0);
  if (!has(state.standing, me_) || engaged(me_)) return;
  const Survey survey = survey_by(me_);
  const Survey::View here = survey.view_from_here();
  const float shoots = unit(me_).order != Order::activated || is_activating(me_) ? weights_.opening : 0;
  std::array<Step, most_steps> room;
  for (const Step& step : list_steps(survey, here, speed, room))
    ideas_.add(step.action, step.gain + shoots * (std::max(step.there.shot, step.blow) - here.shot));
}

// An ally is put where it wants to be. An enemy is put where it least wants to be, or onto the blade of the
// active unit.
float Tactician::worth_of_placing(const Survey& survey, int unit, Point place, int facing) const {
  const Base base{place, profile(unit).radius};
  const int contact = find(around(base, geometry::contact_gap, foes(unit)),
                           [&](int foe) { return reaches(base, foe, geometry::contact_gap); });
  const Survey::View there = survey.view(place, facing, contact);
  const Activation& activation = state.activation;
  const bool may_attack = activation.attacks == 0 && activation.actions > 0;
  if (side_of(unit) == task_.side) {
    const float attack = std::max(there.shot, contact == absent ? 0 : survey.worth_of_attack(contact, 0));
    if (is_activating(unit)) return there.value + (may_attack ? weights_.optimism * attack : 0);
    return there.value + (this->unit(unit).order != Order::activated ? weights_.opening * attack : 0);
  }
  const bool is_struck = contact != absent && may_attack && is_activating(contact);
  return (is_struck ? strength(*this, contact) * appraisal_.attack(contact, unit, 0) : 0) - there.value;
}

float Tactician::worth_of_pushing(int target, int speed) const {
  // Once the blow is struck, a melee is what keeps the enemy's guns off.
  const bool is_screen = has(unit(me_).melee, target) && state.activation.attacks > 0 &&
                         (with(Order::activated, 1 - task_.side) | only(target)) != army(1 - task_.side);
  if (is_screen) return 0;
  const Survey survey = survey_by(target);
  const Mover pushed{.unit = target, .speed = std::min(speed, top_speed), .pushed = true};
  const float staying = worth_of_placing(survey, target, leader(target).centre, unit(target).facing);
  float best = staying;
  auto weigh = [&](const Action& move) {
    const float worth = worth_of_placing(survey, target, point_of(move), move.facing);
    if (worth > best && move_refusal(*this, pushed, move).empty()) best = worth;
  };
  offer_moves(*this, pushed, Act::move, Offer(weigh));
  return best - staying;
}

// For any question whose answers move or place one unit.
void Tactician::weigh_places(int unit) {
  const Survey survey = survey_by(unit);
  const Point here = leader(unit).centre;
  if (has(state.standing, unit))
    ideas_.add(act(Act::done), worth_of_placing(survey, unit, here, this->unit(unit).facing));
  weigh_offers([&](const Action& move) {
    return worth_of_placing(survey, unit, kind_of(move) == Act::pivot ? here : point_of(move), move.facing);
  });
}

}  // namespace enfilade::legion::battle

// The places that heuristic/2 thinks of going to.
#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/tactician.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr int widest_bend = 44;

}  // namespace

// Toward the goal, into cover, into melee, toward the prey and away from the danger.
int Tactician::list_steps(const Survey& survey, const Survey::View& here, int speed,
                          std::span<Step> steps) const {
  const Profile& own = profile(me_);
  const Base from = leader(me_);
  const int facing = unit(me_).facing;
  const Point aim = survey.prey == absent ? survey.goal.place : leader(survey.prey).centre;
  int count = 0;
  const auto add = [&](const Action& action, Point place, int contact) {
    if (count == std::ssize(steps)) return;
    const Survey::View there = survey.view(place, action.facing, contact);
    steps[count++] = {action, there.value - here.value, there.shot,
                      contact == absent ? 0 : survey.worth_of_attack(contact, 0), there.charge};
  };
  const auto pivot = [&](Point toward) {
    const int turn = geometry::turn_between(facing, geometry::bearing(from.centre, toward));
    const int limit = keyword(me_, Keyword::full_pivot) > 0 ? 180 : 90;
    if (std::abs(turn) > 30)
      add(act(Act::pivot, me_, Point{}, geometry::turned(facing, std::clamp(turn, -limit, limit))),
          from.centre, absent);
  };
  if (own.notched && !engaged(me_)) pivot(aim);
  if (speed <= 0) return count;

  const bool withdraws = engaged(me_);
  const Act kind = withdraws ? Act::withdraw : Act::move;
  const Length travel = own.travel(withdraws ? 1 : speed) - 2;
  const Length slowed = own.travel(std::max(speed - 1, 1)) - 2;
  const int widest = !own.notched || withdraws                              ? 180
                     : rules().free_turn && !keyword(me_, Keyword::speeder) ? 3 * widest_bend
                                                                            : widest_bend;
  const bool walks = own.type != Type::repulsor_vehicle && keyword(me_, Keyword::jump) == 0;
  const Set rough =
      walks && keyword(me_, Keyword::unhindered) == 0 ? battle.table.with(geometry::Going::difficult) : 0;
  const auto go_to = [&](Point to, int contact = absent) {
    if (contact == absent && distance_squared(from.centre, to) > geometry::squared(slowed) &&
        table().crossed(from.centre, to, rough, own.radius) != 0) {
      to = geometry::toward(from.centre, to, slowed);
    }
    if (!table().has_room({to, own.radius}) ||
        (walks && table().crossed(from.centre, to, battle.barriers[0]) != 0))
      return false;
    int ending = 0;
    if (own.notched) {
      const int heading = geometry::bearing(from.centre, to);
      if (std::abs(geometry::turn_between(facing, heading)) > widest + 1) return false;
      // It ends with its guns as near to the prey as the move allows.
      const int glance = geometry::turn_between(heading, geometry::bearing(to, aim));
      ending = geometry::turned(heading, std::clamp(glance, 1 - widest_bend, widest_bend - 1));
    }
    add(move_to(*this, kind, me_, to, ending), to, contact);
    return true;
  };
  const auto head = [&](int heading, Length length) {
    const int turn =
        own.notched ? std::clamp(geometry::turn_between(facing, heading), 1 - widest, widest - 1) : 0;
    return go_to(geometry::ahead(
        from.centre, own.notched ? geometry::turned(facing, turn) : geometry::turned(heading, 0), length));
  };

  const int onward = geometry::bearing(from.centre, survey.goal.place);
  const int away = geometry::bearing(survey.danger, from.centre);
  if (withdraws) {
    const int out = geometry::bearing(leader(first_of(unit(me_).melee)).centre, from.centre);
    for (const int turn : {0, 50, -50}) head(out + turn, travel);
    return count;
  }
  const auto slack = static_cast<Length>(survey.goal.slack * geometry::inch);
  const Length way = geometry::distance(from.centre, survey.goal.place) - slack;
  if (way > 0) {
    const bool straight = head(onward, std::min(travel, way + geometry::inch / 2));
    for (const int turn : {25, -25}) head(onward + turn, std::min(travel, way + 3 * geometry::inch / 2));
    if (!straight || thorough_) {
      for (const int turn : {55, -55, 85, -85}) head(onward + turn, travel);
    }
    if (own.notched && widest == widest_bend) pivot(survey.goal.place);
  }
  if (survey.goal.holding > 0 && way < travel) {
    // Around the point: the side toward the prey, and the one away from it.
    for (const Length out : {slack - geometry::inch / 4, geometry::inch / 4 - slack}) {
      const Point spot = geometry::toward(survey.goal.place, aim, out);
      if (distance_squared(from.centre, spot) <= geometry::squared(travel)) go_to(spot);
    }
  }
  if (survey.prey != absent) {
    const Length gap = geometry::distance(from.centre, aim) - from.radius -
                       state.extents[survey.prey].radius - geometry::inch / 2;
    if (gap > geometry::inch) head(geometry::bearing(from.centre, aim), std::min(travel, gap));
    if (here.danger > 0 && !own.notched) head(away, travel);
    if (here.shot == 0 || thorough_) {
      for (const int turn : {90, -90}) head(away + turn, std::min(travel, 3 * geometry::inch));
    }
  }
  if (own.notched && here.danger > 0 && walks && task_.stage == Stage::actions) {
    const Point back = geometry::ahead(from.centre, geometry::turned(facing, 180), own.travel(1) - 2);
    add(act(Act::reverse, me_, back, facing), back, absent);
  }
  if (melee_weapon(me_) != absent) {
    for (const int foe : Members{around(from, travel, foes(me_)) & ~unit(me_).melee}) {
      const Point contact = geometry::contact_point(from.centre, from.radius, nearest_mini(from.centre, foe));
      if (distance_squared(from.centre, contact) <= geometry::squared(travel)) go_to(contact, foe);
    }
  }
  if (!own.is_trooper()) return count;
  for (const int index :
       Members{battle.shelters & table().near(Box::around(from.centre, from.centre, travel))}) {
    const geometry::Piece& piece = table().piece(index);
    const Base outline = table().outline(index);
    const Point edge = piece.box.nearest(geometry::toward(outline.centre, survey.danger, -outline.radius));
    const bool may_enter = piece.radius > geometry::inch && piece.going != geometry::Going::impassable;
    const Point spot =
        geometry::toward(edge, survey.danger, may_enter ? 0 : -(piece.radius + 2 * from.radius));
    const std::int64_t apart = distance_squared(from.centre, spot);
    if (apart <= geometry::squared(travel) && apart > geometry::squared(geometry::inch / 2)) go_to(spot);
  }
  return count;
}

// Deploying, entering, and a speeder's compulsory move: the rules offer the places.
void Tactician::weigh_arrivals() {
  const Survey survey(*this, appraisal_, weights_, me_);
  const float shoots = task_.stage == Stage::deploy ? 0 : weights_.optimism;
  weigh_offers([&](const Action& move) {
    const Survey::View there = survey.view(point_of(move), move.facing);
    // Of equal places, the one nearer the middle, so that the edge makes no difference.
    return there.value + shoots * there.shot -
           inches_between(point_of(move), battle.table.edges().centre()) / 1000;
  });
}

void Tactician::weigh_free_move(int speed) {
  ideas_.add(act(Act::done), 0);
  if (!has(state.standing, me_) || engaged(me_)) return;
  const Survey survey(*this, appraisal_, weights_, me_);
  const Survey::View here = survey.view(leader(me_).centre, unit(me_).facing);
  const float shoots = unit(me_).order != Order::activated || is_activating(me_) ? weights_.opening : 0;
  std::array<Step, most_steps> steps;
  for (const Step& step : std::span(steps.data(), list_steps(survey, here, speed, steps)))
    ideas_.add(step.action, step.gain + shoots * (std::max(step.shot, step.blow) - here.shot));
}

// An enemy is pushed to where it least wants to be, by its own lights.
void Tactician::weigh_pushes() {
  const Survey survey(*this, appraisal_, weights_, me_);
  const float sign = side_of(me_) == task_.side ? 1 : -1;
  const auto value = [&](Point place, int facing) {
    const int contact = find(foes(me_), [&](int foe) {
      return reaches({place, profile(me_).radius}, foe, geometry::contact_gap);
    });
    return sign * survey.view(place, facing, contact).value;
  };
  ideas_.add(act(Act::done), value(leader(me_).centre, unit(me_).facing));
  weigh_offers([&](const Action& move) { return value(point_of(move), move.facing); });
}

}  // namespace enfilade::legion::battle

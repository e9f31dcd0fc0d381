#include "enfilade/legion/battle/formation.hpp"
#include "enfilade/legion/battle/movement.hpp"

namespace enfilade::legion::battle {
namespace {

using geometry::Going;

constexpr Length side_notched_radius = 75 * geometry::millimetre;  // of the AAT's and the Saber's bases

// The walls that are too tall for a unit which clears so many bands.
Set taller_than(const Position& at, int bands) {
  return at.battle.barriers[std::min<std::size_t>(bands, at.battle.barriers.size() - 1)];
}

// The walls that this move cannot cross.
Set barriers_to(const Position& at, int unit, Act kind, int jump) {
  const int flown = std::max(at.keyword(unit, Keyword::speeder), at.keyword(unit, Keyword::hover_air));
  Set barriers = walls_to(at, unit) & taller_than(at, flown);
  if (kind == Act::jump) barriers &= taller_than(at, jump > 0 ? jump : at.keyword(unit, Keyword::jump));
  if (kind == Act::climb) {
    const bool expert = at.keyword(unit, Keyword::scale) ||
                        (at.keyword(unit, Keyword::expert_climber) && !at.rules().climbing_is_risky);
    const Set sheer = at.rules().impassable_bars_climbing ? at.battle.table.with(Going::impassable) : 0;
    barriers &= taller_than(at, expert ? 2 : 1) | sheer;
  }
  return at.profile(unit).type == Type::repulsor_vehicle ? barriers & at.battle.screens[unit] : barriers;
}

// How far to each side of its line a move meets terrain. Page 26: a notched base slides along the tool.
Length sweep_of(const Position& at, int unit) {
  return at.rules().notched_bases_slide && at.profile(unit).notched ? at.profile(unit).radius : 0;
}

bool may_be_slowed(const Position& at, const Mover& mover, Act kind) {
  const bool floats =
      at.profile(mover.unit).type == Type::repulsor_vehicle && !at.rules().repulsors_are_slowed;
  return !floats && kind != Act::jump && !mover.unhindered && !at.keyword(mover.unit, Keyword::unhindered) &&
         !at.keyword(mover.unit, Keyword::scale) && !at.keyword(mover.unit, Keyword::hover_air);
}

bool meets_difficult_ground(const Position& at, int unit, Point from, Point to) {
  const TerrainNow table = at.table();
  const Set difficult = table.with(Going::difficult);
  const Length radius = at.profile(unit).radius;
  const auto on_the_way = [&](int index) {
    const geometry::Piece& piece = table.piece(index);
    return piece.overlaps({from, radius}) || piece.overlaps({to, radius}) ||
           piece.crossed(from, to, sweep_of(at, unit));
  };
  if (any_of(difficult & table.near(Box::around(from, to, radius)), on_the_way)) return true;
  return at.rules().any_mini_is_slowed && has(at.state.standing, unit) &&
         table.under(at.state.extents[unit], difficult) != 0 &&
         at.any_mini(unit, [&](Base mini) { return table.under(mini, difficult) != 0; });
}

// Whether this kind of move leaves from a notch.
bool is_steered(const Position& at, int unit, Act kind) {
  return at.profile(unit).notched && (kind == Act::move || kind == Act::reverse || kind == Act::strafe ||
                                      (kind == Act::withdraw && at.rules().large_troopers_move_freely));
}

Refusal facing_refusal(const Position& at, const Mover& mover, const Action& move) {
  if (!at.profile(move.unit).notched) return unless(move.facing == 0, "facing: only a notched base has one");
  const Act kind = kind_of(move);
  const int turns = !may_reposition(at, mover, kind) ? 0 : at.keyword(move.unit, Keyword::full_pivot) ? 2 : 1;
  if (steers(at, move, turns)) return {};
  switch (kind) {
    case Act::reverse:
      return "facing: a reverse stays in the rear arc";
    case Act::strafe:
      return "facing: a strafe stays in a side arc";
    case Act::withdraw:
      return "facing: a notched base withdraws from its front or its rear notch";
    default:
      return "facing: a notched base moves from its front notch";
  }
}

Refusal turning_refusal(const Position& at, const Mover& mover) {
  const Profile& profile = at.profile(mover.unit);
  const bool only_turns = mover.own && profile.speed == 0 && at.keyword(mover.unit, Keyword::stationary);
  if ((only_turns ? speed_with(at, mover.unit, 1, 0) : mover.speed) <= 0)
    return "speed: a unit of speed 0 cannot move";
  const bool turns_in_melee = at.rules().large_troopers_move_freely && (profile.bulky || profile.emplaced);
  if (is_held(at, mover.unit) && !turns_in_melee) return "engaged: a locked unit moves only by withdrawing";
  return unless(profile.notched, "pivot: only a notched base pivots");
}

Refusal pivot_refusal(const Position& at, const Mover& mover, const Action& pivot) {
  const int turn = std::abs(geometry::turn_between(at.unit(mover.unit).facing, pivot.facing));
  if (turn == 0) return "pivot: the unit already faces that way";
  return unless(turn <= 90 || mover.full_pivot, "pivot: a pivot turns at most 90 degrees");
}

// Notes the troopers that a vehicle drives into, unless something bars the way.
void drive_through(const Position& at, const Mover& mover, Act kind, Point to, Set close, Landing& end) {
  const Profile& profile = at.profile(mover.unit);
  const Point from = at.leader(mover.unit).centre;
  const bool repulsor = profile.type == Type::repulsor_vehicle;
  const auto bars = [&](Base hull) { return geometry::passes_within(from, to, hull.centre, hull.radius); };
  if (!repulsor && kind != Act::jump &&
      any_of(close & at.battle.ground_vehicles, [&](int other) { return at.any_mini(other, bars); })) {
    end.refusal = "blocked: only a repulsor passes over a ground vehicle";
    return;
  }
  if (profile.is_trooper() || (repulsor && !mover.compulsory)) return;
  const auto struck = [&](Base mini) {
    return geometry::passes_within(repulsor ? to : from, to, mini.centre, mini.radius + profile.radius);
  };
  end.displaced = those(close & at.battle.troopers, [&](int other) { return at.any_mini(other, struck); });
  end.displaced_leaders = those(end.displaced, [&](int other) { return struck(at.leader(other)); });
  if (any_of(end.displaced, [&](int other) { return at.engaged(other); })) {
    end.refusal = "displacement: engaged troopers cannot be displaced";
  }
}

Refusal contact_refusal(const Position& at, const Mover& mover, Act kind, Set touched) {
  if (touched == 0) return {};
  if (!std::has_single_bit(touched)) return "melee: a leader cannot touch two enemy units";
  if (!mover.may_touch || kind == Act::withdraw)
    return "withdraw: the unit cannot end in contact with an enemy";
  if (at.melee_weapon(mover.unit) == absent) return "melee: only a unit with a melee weapon may make contact";
  return unless(
      !at.rules().immune_melee_bars_contact || !at.keyword(first_of(touched), Keyword::immune_melee),
      "melee: that unit has Immune: Melee");
}

Refusal room_refusal(const Position& at, int unit, Base base) {
  const TerrainNow table = at.table();
  if (!table.edges().holds(base)) return "table: a base stays wholly on the table";
  const Set under = table.under(base, barred_to(at, unit));
  if ((under & table.with(Going::impassable)) != 0)
    return "terrain: a base cannot stand on impassable ground";
  if ((under & table.solid()) != 0) return "terrain: standing on an obstacle is not modelled";
  return unless(under == 0, "terrain: a trooper cannot stand on a barricade");
}

// A base may overlap none of the `others`. The enemies among them that it touches go into `touched`.
Refusal meet(const Position& at, int unit, Base base, Set others, Set& touched) {
  for (const int other : Members{at.around(base, geometry::contact_gap, others & ~only(unit))}) {
    const Base nearest = at.nearest_mini(base.centre, other);
    if (overlap(base, nearest)) return "overlap: a base cannot end on another mini";
    if (touching(base, nearest)) touched |= only(other) & at.foes(unit);
  }
  return {};
}

}  // namespace

int speed_of(const Position& at, const Mover& mover, Act kind) {
  if (mover.speed <= 0) return 0;
  switch (kind) {
    case Act::withdraw:
      return at.rules().withdrawal_takes_all ? 1 : speed_with(at, mover.unit, 1, mover.spurs ? 1 : 0);
    case Act::reverse:
      return at.rules().reverse_is_one_slower ? std::max(mover.speed - 1, 1) : 1;
    case Act::strafe:
      return std::max(mover.speed - 1, 1);
    case Act::climb:
      return at.keyword(mover.unit, Keyword::fast_climb) ? mover.speed : 1;
    default:
      return mover.speed;
  }
}

std::optional<Mover> spurred(const Position& at, const Mover& mover, Act kind) {
  if (!at.keyword(mover.unit, Keyword::spur) || at.courage(mover.unit) == 0 || mover.pushed ||
      mover.compulsory || mover.scouts || mover.spurs || kind == Act::climb || kind == Act::pivot)
    return std::nullopt;
  Mover faster = mover;
  faster.spurs = true;
  if (mover.own) faster.speed = speed_with(at, mover.unit, 0, 1);
  if (!mover.own && mover.speed > 0) faster.speed = std::min(mover.speed + 1, top_speed);
  if (speed_of(at, faster, kind) <= speed_of(at, mover, kind)) return std::nullopt;
  return faster;
}

bool may_reposition(const Position& at, const Mover& mover, Act kind) {
  return is_steered(at, mover.unit, kind) && !mover.pushed && at.keyword(mover.unit, Keyword::reposition);
}

bool steers(const Position& at, const Action& move, int quarters) {
  const Act kind = kind_of(move);
  if (!is_steered(at, move.unit, kind)) return true;
  const bool turns_first = at.rules().free_turn && !must_keep_moving(at, move.unit);
  const auto lies = [&](int direction) {
    return geometry::in_arc(at.leader(move.unit).centre, geometry::turned(direction, 0), {point_of(move)});
  };
  const auto leaves_by = [&](int notch) {
    const int old = at.unit(move.unit).facing + notch;
    const int turns = quarters + (turns_first && (notch == 0 || at.rules().free_turn_from_any_notch) ? 1 : 0);
    return (turns > 1 || (turns == 1 ? !lies(old + 180) : lies(old))) && lies(move.facing + notch);
  };
  if (kind == Act::strafe) return leaves_by(90) || leaves_by(-90);
  return (kind != Act::reverse && leaves_by(0)) || (kind != Act::move && leaves_by(180));
}

Length travel_along(const Position& at, const Mover& mover, Act kind, Point from, Point to) {
  const int speed = speed_of(at, mover, kind);
  const bool slowed =
      speed > 1 && may_be_slowed(at, mover, kind) && meets_difficult_ground(at, mover.unit, from, to);
  return at.profile(mover.unit).travel(slowed ? speed - 1 : speed);
}

bool is_hurried(const Position& at, const Mover& mover, Act kind, Length length) {
  return at.rules().any_mini_is_slowed && may_be_slowed(at, mover, kind) &&
         length > at.profile(mover.unit).travel(std::max(speed_of(at, mover, kind) - 1, 1));
}

bool is_standard(const Position& at, Act kind) {
  if (kind == Act::withdraw || kind == Act::jump) return at.rules().withdraw_is_a_standard_move;
  return kind == Act::move || kind == Act::reverse || kind == Act::strafe;
}

Refusal kind_refusal(const Position& at, const Mover& mover, Act kind) {
  const Profile& profile = at.profile(mover.unit);
  if (!has(at.state.standing, mover.unit)) return "move: the unit is not on the table";
  if (kind == Act::pivot) return turning_refusal(at, mover);
  if (mover.speed <= 0) return "speed: a unit of speed 0 cannot move";
  if (is_rooted(at, mover.unit)) return "stationary: the unit may only pivot";
  if (kind == Act::withdraw) {
    if (!at.engaged(mover.unit)) return "withdraw: only an engaged (locked) unit withdraws";
    return unless(speed_of(at, mover, kind) > 0, "withdraw: an immobilize token takes its one speed");
  }
  if (!mover.pushed && is_held(at, mover.unit)) return "engaged: a locked unit moves only by withdrawing";
  const auto hovers = [&] {
    return at.keyword(mover.unit, Keyword::hover_ground) || at.keyword(mover.unit, Keyword::hover_air);
  };
  switch (kind) {
    case Act::reverse:
      if (at.unit(mover.unit).damage == Damage::disabled)
        return "disabled: an immobilized vehicle cannot reverse";
      if (at.keyword(mover.unit, Keyword::mobile)) return "reverse: a Mobile unit cannot";
      return unless(profile.notched && (profile.type != Type::repulsor_vehicle || hovers()),
                    "reverse: only a notched base that is on the ground reverses");
    case Act::strafe:
      return unless(at.rules().hover_may_strafe && profile.notched && hovers() &&
                        (profile.radius >= side_notched_radius || at.keyword(mover.unit, Keyword::strafe)),
                    "strafe: only a hovering vehicle with side notches strafes");
    case Act::climb:
      return unless(
          (profile.is_trooper() && !profile.notched) || at.keyword(mover.unit, Keyword::climbing_vehicle),
          "climb: only troopers and climbing vehicles climb");
    case Act::jump:
      if (mover.jump > 0 ? at.has_lost(mover.unit, Keyword::jump) : !at.keyword(mover.unit, Keyword::jump))
        return "card action: the unit has no Jump";
      return unless(!at.holds_asset(mover.unit) || !at.keyword(mover.unit, Keyword::weighed_down),
                    "weighed down: the unit cannot jump while it holds an asset");
    default:
      return {};
  }
}

Refusal line_refusal(const Position& at, const Mover& mover, Act kind, Point from, Point to, Length used) {
  const Profile& profile = at.profile(mover.unit);
  const int speed = speed_of(at, mover, kind);
  const Length length = geometry::distance(from, to) + used;
  if (length > profile.travel(speed)) return "speed: that is farther than the unit can move";
  if (length > profile.travel(speed - 1) && length > travel_along(at, mover, kind, from, to)) {
    return "terrain: difficult ground lowers the unit's speed by 1";
  }
  return terrain_refusal(at, mover.unit, kind, from, to, mover.jump);
}

Refusal terrain_refusal(const Position& at, int unit, Act kind, Point from, Point to, int jump) {
  const TerrainNow table = at.table();
  const Set met = table.crossed(from, to, barriers_to(at, unit, kind, jump), sweep_of(at, unit));
  if ((met & table.with(Going::impassable)) != 0) return "terrain: impassable ground is in the way";
  return unless(met == 0, "terrain: an obstacle in the way is too tall");
}

Landing landing(const Position& at, const Mover& mover, Act kind, Point to) {
  const Base base{to, at.profile(mover.unit).radius};
  Landing end{.refusal = room_refusal(at, mover.unit, base)};
  if (!end.refusal.empty()) return end;
  Set others = at.state.standing & ~only(mover.unit);
  if (at.rules().displacement) {
    const Set in_the_way = at.profile(mover.unit).is_trooper() ? others & at.battle.ground_vehicles : others;
    const Length length = geometry::distance(at.leader(mover.unit).centre, to);
    drive_through(at, mover, kind, to, at.around(base, length, in_the_way), end);
    if (!end.refusal.empty()) return end;
    others &= ~end.displaced;
  }
  Set touched = 0;
  end.refusal = meet(at, mover.unit, base, others, touched);
  if (end.refusal.empty()) end.refusal = contact_refusal(at, mover, kind, touched);
  if (touched != 0) end.foe = first_of(touched);
  return end;
}

Refusal move_refusal(const Position& at, const Mover& mover, const Action& move) {
  const Act kind = kind_of(move);
  if (move.unit != mover.unit) return "move: it is another unit's move";
  if (move.option != 0 && !mover.spurs) {
    const std::optional<Mover> faster = move.option == with_spur ? spurred(at, mover, kind) : std::nullopt;
    return faster ? move_refusal(at, *faster, move) : "spur: it cannot make this move faster";
  }
  if (const Refusal why = kind_refusal(at, mover, kind); !why.empty()) return why;
  if (kind == Act::pivot) return pivot_refusal(at, mover, move);
  const Point from = at.leader(mover.unit).centre;
  const Point to = point_of(move);
  if (from == to) return "move: the unit is already there";
  if (kind == Act::climb && at.table().crossed(from, to, walls_to(at, mover.unit)) == 0) {
    return "climb: there is nothing to climb on that line";
  }
  if (const Refusal why = facing_refusal(at, mover, move); !why.empty()) return why;
  if (const Refusal why = line_refusal(at, mover, kind, from, to); !why.empty()) return why;
  return landing(at, mover, kind, to).refusal;
}

Refusal spot_refusal(const Position& at, int unit, Point spot) {
  const Base base{spot, at.profile(unit).radius};
  if (const Refusal why = room_refusal(at, unit, base); !why.empty()) return why;
  Set touched = 0;
  if (const Refusal why = meet(at, unit, base, at.state.standing, touched); !why.empty()) return why;
  return unless(touched == 0, "melee: a unit cannot be placed in contact with an enemy");
}

namespace {

// With Spur, only the steps at full speed are worth a place on the menu.
void offer_steps(const Position& at, const Mover& mover, Act kind, Offer offer) {
  if (!kind_refusal(at, mover, kind).empty()) return;
  const int unit = mover.unit;
  const Profile& profile = at.profile(unit);
  const Base leader = at.leader(unit);
  const int facing = at.unit(unit).facing;
  if (kind == Act::pivot) {
    for (const int turn : {45, -45, 90, -90, 180})
      offer(act(kind, unit, Point{}, geometry::turned(facing, turn)));
    return;
  }
  const int fastest = speed_of(at, mover, kind);
  const auto offer_move = [&](Point to, int new_facing) {
    Action move = move_to(at, kind, unit, to, new_facing);
    move.option = mover.spurs ? with_spur : 0;
    offer(move);
  };
  const auto steps = [&](int heading, int turn) {
    for (int speed = mover.spurs ? fastest : 1; speed <= fastest; ++speed) {
      const Point to =
          geometry::ahead(leader.centre, geometry::turned(heading, 0), profile.travel(speed) - 1);
      offer_move(to, geometry::turned(facing, turn));
    }
  };
  if (kind == Act::reverse) return steps(facing + 180, 0);
  if (kind == Act::strafe) {
    for (const int notch : {90, -90}) steps(facing + notch, 0);
  } else if (profile.notched) {
    for (const int bend : bends) steps(facing + bend, 2 * bend);
    for (const int turn : {90, -90, 130, -130}) steps(facing + turn, turn);
    if (kind == Act::move && may_reposition(at, mover, kind)) steps(facing + 180, 180);
    if (kind == Act::withdraw && is_steered(at, unit, kind)) steps(facing + 180, 0);
  } else {
    for (int heading = 0; heading < 360; heading += 30) steps(heading, 0);
  }
  if (kind != Act::move && kind != Act::jump) return;
  const auto straight_to = [&](Point to) { offer_move(to, geometry::bearing(leader.centre, to)); };
  for (const int foe :
       Members{at.around(leader, profile.travel(fastest) + geometry::contact_gap, at.foes(unit))}) {
    straight_to(geometry::contact_point(leader.centre, leader.radius, at.nearest_mini(leader.centre, foe)));
  }
  for (const int point : Members{at.state.mission.lying_if(is_point)}) {
    const Base marker = at.token(point).base();
    straight_to(geometry::toward(marker.centre, leader.centre,
                                 marker.radius + leader.radius + 10 * geometry::millimetre));
  }
}

}  // namespace

void offer_moves(const Position& at, const Mover& mover, Act kind, Offer offer) {
  offer_steps(at, mover, kind, offer);
  if (const std::optional<Mover> faster = spurred(at, mover, kind)) offer_steps(at, *faster, kind, offer);
}

}  // namespace enfilade::legion::battle

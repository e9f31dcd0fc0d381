// How units reach the table: at the places that the battle gives, by deploying, or by a move from an edge.
#include <optional>

#include "enfilade/error.hpp"
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr int spots_in_a_row = 12;

Length spread_between(Length low, Length high, int spot) {
  return low + (high - low) * (2 * spot + 1) / (2 * spots_in_a_row);
}

// Calls visit(line, inward facing) for each side of a zone that lies along a table edge.
void for_each_entrance(const Position& at, int unit, auto&& visit) {
  const Point corner = at.battle.table.edges().high;
  for (const int index : Members{missions::deployment_zones(at, unit)}) {
    const Box& zone = at.zones(at.side_of(unit))[index];
    if (zone.low.y == 0) visit(Box{zone.low, {zone.high.x, 0}}, 90);
    if (zone.high.y == corner.y) visit(Box{{zone.low.x, corner.y}, zone.high}, 270);
    if (zone.low.x == 0) visit(Box{zone.low, {0, zone.high.y}}, 0);
    if (zone.high.x == corner.x) visit(Box{{corner.x, zone.low.y}, zone.high}, 180);
  }
}

Mover scouting(const Position& at, int unit) {
  return {.unit = unit, .speed = std::min(at.keyword(unit, Keyword::scout), top_speed)};
}

Mover entering(const Position& at, int unit) {
  return at.keyword(unit, Keyword::scout) ? scouting(at, unit) : Mover{.unit = unit, .speed = at.speed(unit)};
}

// What a move in from the edge amounts to.
struct Entry {
  int cost = 0;
  bool hurried = false;
  bool compulsory = false;  // it stands for a speeder's compulsory move
};

std::optional<Entry> entry_by(const Position& at, const Mover& mover, const Action& deploy, bool scouts) {
  const Profile& profile = at.profile(mover.unit);
  const Point to = point_of(deploy);
  std::optional<Entry> found;
  for_each_entrance(at, mover.unit, [&](const Box& line, int /*inward*/) {
    const Point from = line.nearest(to);
    if (found || mover.speed <= 0 || !line_refusal(at, mover, Act::move, from, to, profile.radius).empty())
      return;
    const Length length = geometry::distance(from, to) + profile.radius;
    const auto is_full = [&] {
      return !scouts && (!profile.notched || geometry::in_arc(from, deploy.facing, {to})) &&
             length + geometry::millimetre >= travel_along(at, mover, Act::move, from, to) - 1;
    };
    const bool compulsory = at.keyword(mover.unit, Keyword::speeder) &&
                            (!at.rules().speeder_enters_with_a_full_move || is_full());
    found = Entry{scouts || compulsory ? 0 : 1, is_hurried(at, mover, Act::move, length), compulsory};
  });
  return found;
}

// How a unit would enter at a place, if it can: by scouting, or else at its own speed.
std::optional<Entry> entry_of(const Position& at, const Action& deploy) {
  if (at.keyword(deploy.unit, Keyword::scout)) {
    Mover scout = scouting(at, deploy.unit);
    scout.unhindered = at.rules().scout_is_optional;
    const std::optional<Entry> scouted = entry_by(at, scout, deploy, true);
    if (scouted || !at.rules().scout_is_optional) return scouted;
  }
  return entry_by(at, {.unit = deploy.unit, .speed = at.speed(deploy.unit)}, deploy, false);
}

Refusal deploy_refusal(const Position& at, const Task& task, const Action& action) {
  if (!is(action, Act::deploy, task.unit)) return "deployment: this unit must deploy now";
  if (!at.profile(task.unit).notched && action.facing != 0) return "facing: only a notched base has one";
  return spot_refusal(at, task.unit, point_of(action));
}

void arrive(const Referee& referee, const Action& deploy, bool hurried = false) {
  referee.report(EventKind::deploy, deploy);
  if (referee.profile(deploy.unit).notched)
    referee.edit(deploy.unit).facing = static_cast<std::int16_t>(deploy.facing);
  put_down(referee, deploy.unit, point_of(deploy), absent, hurried);
}

void set_up(const Referee& referee, int index, bool swapped) {
  const Profile& profile = referee.profile(index);
  const Start& start = profile.start;
  Unit& unit = referee.edit(index);
  unit.rank = profile.rank;
  unit.tokens = start.tokens;
  unit.pile(Token::shield) = referee.battle.most_tokens(index, Token::shield);
  unit.damage = start.damage;
  const int facing = start.facing == absent ? referee.forward(profile.side)
                                            : geometry::turned(start.facing, swapped ? 180 : 0);
  unit.facing = static_cast<std::int16_t>(facing);
  for (int mini = profile.minis - 1, wounds = start.wounds; mini >= 0; --mini) {
    const int taken = std::min(wounds, profile.roster[mini].health);
    unit.minis[mini].health = profile.roster[mini].health - taken;
    wounds -= taken;
  }
  for (int mini = 0; mini < std::ssize(start.places); ++mini) {
    unit.minis[mini].put(swapped ? referee.battle.table.edges().high - start.places[mini]
                                 : start.places[mini]);
  }
  // Until the formations are made, a unit with only its leader's place has all of its minis there.
  if (start.places.size() == 1) {
    for (const int mini : Members{all_below(profile.minis)}) {
      if (unit.minis[mini].health > 0) unit.minis[mini].put(unit.minis[0].centre());
    }
  }
  referee.set_presence(index, start.places.empty() ? Presence::reserve : Presence::table);
}

void check_places(const Position& at, int unit) {
  const std::string& name = at.profile(unit).name;
  for (const int mini : Members{at.unit(unit).alive}) {
    const Base base = at.base(unit, mini);
    if (!at.table().has_room(base)) throw Error(name, "stands on impassable terrain");
    if (at.profile(unit).start.places.size() > 1 && !within(at.leader(unit), base, half_band)) {
      throw Error(name, "has a mini out of cohesion: more than 3 inches from its leader");
    }
    if (const int other = at.overlapped_by(unit, mini); other != absent) {
      throw Error(name, other == unit ? "has overlapping bases" : "overlaps " + at.profile(other).name);
    }
  }
}

Set touched_by(const Position& at, int unit, Set minis) {
  return those(at.foes(unit), [&](int foe) {
    return any_of(minis,
                  [&](int mini) { return at.reaches(at.base(unit, mini), foe, geometry::contact_gap); });
  });
}

}  // namespace

State opening(const Battle& battle, bool swapped) {
  State state;
  const Referee referee(battle, state, {});
  state.blue = swapped ? 1 : 0;
  missions::lay_points(referee);
  for (int side = 0; side < 2; ++side) state.sides[side].hand = all_below(battle.hands[side].size());
  for (int unit = 0; unit < battle.unit_count(); ++unit) set_up(referee, unit, swapped);
  for (const int unit : Members{state.standing}) {
    if (referee.profile(unit).start.places.size() > 1) continue;
    const Set minis = state.units[unit].alive;
    const Set touched = touched_by(referee, unit, only(0));
    put_down(referee, unit, referee.leader(unit).centre, touched == 0 ? absent : first_of(touched));
    if (state.units[unit].alive != minis)
      throw Error(referee.profile(unit).name, "has no room for its minis");
  }
  for (const int unit : Members{state.standing}) {
    check_places(referee, unit);
    state.units[unit].melee = touched_by(referee, unit, state.units[unit].alive);
  }
  referee.next(Task{.stage = Stage::deployment, .side = state.blue, .among = state.living & ~state.standing});
  referee.announce(Moment::setup);
  referee.next(Task{.stage = Stage::set_up_mission});
  return state;
}

namespace procedures {

constexpr Procedure bounty{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer.targets(Act::choose, task.unit, at.army(1 - task.side)); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(is(action, Act::choose, task.unit) && has(at.army(1 - task.side), action.target) &&
                            at.unit(action.target).rank <= Rank::operative &&
                            (at.rules().bounties_may_stack || !at.unit(action.target).bounty),
                        "bounty: choose an enemy commander or operative");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          referee.edit(action.target).bounty = true;
          referee.report(EventKind::bounty, task.unit, action.target);
        },
    .needs_unit = true,
};

// `among` have not had their turn to deploy.
constexpr Procedure deployment{
    .run =
        [](const Referee& referee, Task task) {
          const Set left = those(task.among & referee.state.living, [&](int unit) {
            return !referee.rules().units_start_in_reserve ||
                   referee.keyword(unit, Keyword::prepared_position);
          });
          if (left == 0) return;
          const Set own = left & referee.army(task.side);
          const int unit = first_of(own != 0 ? own : left);
          referee.next(
              {referee.about(Stage::deploy, unit),
               {.stage = Stage::deployment, .side = 1 - referee.side_of(unit), .among = left & ~only(unit)}});
        },
};

constexpr Procedure deploy{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          const Point inset{at.profile(task.unit).radius, at.profile(task.unit).radius};
          const int facing = at.forward(task.side);
          for (const int index : Members{missions::deployment_zones(at, task.unit)}) {
            const Box& zone = at.zones(task.side)[index];
            const Point low = zone.low + inset;
            const Point size = zone.high - inset - low;
            if (size.x < 0 || size.y < 0) continue;
            for (int row = 0; row <= 2; ++row) {
              for (int spot = 0; spot < spots_in_a_row; ++spot) {
                const Point offset = size.x >= size.y
                                         ? Point{spread_between(0, size.x, spot), size.y * row / 2}
                                         : Point{size.x * row / 2, spread_between(0, size.y, spot)};
                offer(move_to(at, Act::deploy, task.unit, low + offset, facing));
              }
            }
          }
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (is_done(action) && (at.rules().units_start_in_reserve || !has_option(at, task))) return {};
      if (const Refusal why = deploy_refusal(at, task, action); !why.empty()) return why;
      const Base base{point_of(action), at.profile(task.unit).radius};
      return unless(any_of(missions::deployment_zones(at, task.unit),
                           [&](int zone) { return at.zones(task.side)[zone].holds(base); }),
                    "deployment: the leader must stand wholly in its side's zone");
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          const bool prepared = referee.rules().units_start_in_reserve;
          if (is_done(action)) {
            if (!prepared) referee.destroy(task.unit);
            return;
          }
          arrive(referee, action);
          if (prepared) return referee.gain(task.unit, Token::dodge);
          if (referee.keyword(task.unit, Keyword::scout))
            referee.next(referee.about(Stage::scout, task.unit));
        },
    .always_asked = true,
    .needs_unit = true,
};

constexpr Procedure scout{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer_moves(at, scouting(at, task.unit), Act::move, offer); },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (kind_of(action) == Act::move) return move_refusal(at, scouting(at, task.unit), action);
      return unless(is_done(action), "scout: the unit may make one move");
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (!is_done(action)) make_move(referee, scouting(referee, task.unit), action);
        },
    .always_asked = true,
    .needs_unit = true,
};

constexpr Procedure enter{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          const Profile& profile = at.profile(task.unit);
          const int facing = at.forward(task.side);
          const int fastest = entering(at, task.unit).speed;
          for_each_entrance(at, task.unit, [&](const Box& line, int inward) {
            for (int speed = fastest; speed > 0; --speed) {
              for (int spot = 0; spot < spots_in_a_row; ++spot) {
                const Point door{spread_between(line.low.x, line.high.x, spot),
                                 spread_between(line.low.y, line.high.y, spot)};
                const Point to = geometry::ahead(door, inward, profile.travel(speed) - profile.radius);
                offer(move_to(at, Act::deploy, task.unit, to, facing));
              }
            }
          });
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (is_done(action) && !has_option(at, task)) return {};
      if (const Refusal why = deploy_refusal(at, task, action); !why.empty()) return why;
      const std::optional<Entry> entry = entry_of(at, action);
      if (!entry) return "deployment: a unit enters by one move from its side's table edge";
      return unless(entry->cost <= at.state.activation.actions, "actions: the unit has none left");
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          const Entry entry = entry_of(referee, action).value_or(Entry{});
          referee.now.activation.actions -= entry.cost;
          referee.now.activation.taken |= only(static_cast<int>(Act::move));
          referee.now.activation.moved = true;
          note_move_action(referee);
          referee.lose(task.unit, Token::standby);
          arrive(referee, action, entry.hurried);
          begin_actions(referee, task.unit, !entry.compulsory);
          follow_entry(referee, task.unit);
        },
    .always_asked = true,
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

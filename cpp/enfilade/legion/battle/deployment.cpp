// How units reach the table: at the places that the battle gives, by deploying, or by a move from an edge.
#include <optional>

#include "enfilade/error.hpp"
#include "enfilade/legion/battle/arrivals.hpp"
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
  return {.unit = unit, .speed = scout_speed(at, unit), .scouts = true};
}

// The move by which a unit enters if it does not scout: at its own speed, or at the one that it was granted.
std::optional<Mover> walking(const Position& at, const Task& task) {
  if (task.stage == Stage::granted_entry)
    return Mover{.unit = task.unit, .speed = at.speed(task.unit) > 0 ? std::min(task.count, top_speed) : 0};
  if (scout_speed(at, task.unit) > 0 && !at.rules().scout_is_optional) return std::nullopt;
  return own_mover(at, task.unit);
}

bool may_scout(const Position& at, const Task& task) {
  return task.stage == Stage::enter && scout_speed(at, task.unit) > 0;
}

// What a move in from the edge amounts to.
struct Entry {
  int cost = 0;
  bool hurried = false;
  bool compulsory = false;  // it stands for a speeder's compulsory move
};

std::optional<Entry> entry_by(const Position& at, const Mover& mover, const Action& deploy) {
  const Profile& profile = at.profile(mover.unit);
  const Point to = point_of(deploy);
  std::optional<Entry> found;
  for_each_entrance(at, mover.unit, [&](const Box& line, int /*inward*/) {
    const Point from = line.nearest(to);
    if (found || mover.speed <= 0 || !line_refusal(at, mover, Act::move, from, to, profile.radius).empty())
      return;
    const Length length = geometry::distance(from, to) + profile.radius;
    const auto is_full = [&] {
      return !mover.scouts && !mover.spurs &&
             (!profile.notched || geometry::in_arc(from, deploy.facing, {to})) &&
             length + geometry::millimetre >= travel_along(at, mover, Act::move, from, to) - 1;
    };
    const bool compulsory =
        must_keep_moving(at, mover.unit) && (!at.rules().speeder_enters_with_a_full_move || is_full());
    found = Entry{mover.own && !compulsory ? 1 : 0, is_hurried(at, mover, Act::move, length), compulsory};
  });
  return found;
}

// How a unit would enter at a place, if it can: by scouting, or else by walking.
std::optional<Entry> entry_of(const Position& at, const Task& task, const Action& deploy) {
  if (is_rooted(at, task.unit)) return std::nullopt;
  if (may_scout(at, task) && deploy.option == 0) {
    Mover scout = scouting(at, task.unit);
    scout.unhindered = at.rules().scout_is_optional;
    if (const std::optional<Entry> scouted = entry_by(at, scout, deploy)) return scouted;
  }
  std::optional<Mover> mover = walking(at, task);
  if (mover && deploy.option == with_spur) mover = spurred(at, *mover, Act::move);
  return mover ? entry_by(at, *mover, deploy) : std::nullopt;
}

void offer_entries(const Position& at, const Task& task, Offer offer) {
  const Profile& profile = at.profile(task.unit);
  const int facing = at.forward(task.side);
  const std::optional<Mover> mover = walking(at, task);
  const int spurred_speed = mover ? spurred(at, *mover, Act::move).value_or(Mover{}).speed : 0;
  const int fastest = may_scout(at, task) || !mover ? scout_speed(at, task.unit) : mover->speed;
  for_each_entrance(at, task.unit, [&](const Box& line, int inward) {
    const auto offer_row = [&](int speed, int option) {
      for (int spot = 0; spot < spots_in_a_row; ++spot) {
        const Point door{spread_between(line.low.x, line.high.x, spot),
                         spread_between(line.low.y, line.high.y, spot)};
        const Point to = geometry::ahead(door, inward, profile.travel(speed) - profile.radius);
        Action deploy = move_to(at, Act::deploy, task.unit, to, facing);
        deploy.option = option;
        offer(deploy);
      }
    };
    for (int speed = fastest; speed > 0; --speed) offer_row(speed, 0);
    if (spurred_speed > 0) offer_row(spurred_speed, with_spur);
  });
}

Refusal entry_refusal(const Position& at, const Task& task, const Action& action) {
  if (is_done(action) && (task.stage == Stage::granted_entry || !has_option(at, task))) return {};
  if (const Refusal why = deploy_refusal(at, task, action, with_spur); !why.empty()) return why;
  const std::optional<Entry> entry = entry_of(at, task, action);
  if (!entry) return "deployment: a unit enters by one move from its side's table edge";
  return unless(entry->cost <= at.state.activation.actions, "actions: the unit has none left");
}

void come_in(const Referee& referee, const Action& deploy, const Entry& entry) {
  referee.lose(deploy.unit, Token::standby);
  if (deploy.option == with_spur) spur(referee, deploy.unit);
  arrive(referee, deploy, Bound::none, entry.hurried);
}

void offer_places_at_home(const Position& at, const Task& task, Offer offer) {
  const Point inset{at.profile(task.unit).radius, at.profile(task.unit).radius};
  const int facing = at.forward(task.side);
  for (const int index : Members{missions::deployment_zones(at, task.unit)}) {
    const Box& zone = at.zones(task.side)[index];
    const Point low = zone.low + inset;
    const Point size = zone.high - inset - low;
    if (size.x < 0 || size.y < 0) continue;
    for (int row = 0; row <= 2; ++row) {
      for (int spot = 0; spot < spots_in_a_row; ++spot) {
        const Point offset = size.x >= size.y ? Point{spread_between(0, size.x, spot), size.y * row / 2}
                                              : Point{size.x * row / 2, spread_between(0, size.y, spot)};
        offer(move_to(at, Act::deploy, task.unit, low + offset, facing));
      }
    }
  }
}

Refusal home_refusal(const Position& at, const Task& task, const Action& action) {
  if (is_done(action)) {
    const bool must = task.stage == Stage::deploy &&
                      (!at.rules().units_start_in_reserve || at.keyword(task.unit, Keyword::stationary));
    if (!must || !has_option(at, task)) return {};
  }
  if (const Refusal why = deploy_refusal(at, task, action); !why.empty()) return why;
  const Base base{point_of(action), at.profile(task.unit).radius};
  return unless(any_of(missions::deployment_zones(at, task.unit),
                       [&](int zone) { return at.zones(task.side)[zone].holds(base); }),
                "deployment: the leader must stand wholly in its side's zone");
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
  for (int side = 0; side < 2; ++side) {
    const Set cards = all_below(battle.hands[side].size());
    Side& player = state.sides[side];
    player.in_play = player.kept = those(cards, [&](int card) { return battle.hands[side][card].standing; });
    player.hand = cards & ~Set{player.kept};
  }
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
  plan_arrivals(referee);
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
          const Set left = those(task.among & referee.state.living & ~referee.state.standing, [&](int unit) {
            return !referee.rules().units_start_in_reserve ||
                   has_way_in(referee, unit, Keyword::prepared_position);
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
    .offer = offer_places_at_home,
    .refusal = home_refusal,
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          const bool prepared = referee.rules().units_start_in_reserve;
          if (is_done(action)) {
            if (!prepared) referee.destroy(task.unit);
            return;
          }
          const bool stays_home = prepared && referee.rules().prepared_minis_stay_in_territory;
          arrive(referee, action, stays_home ? Bound::partly_home : Bound::none);
          if (prepared) {
            referee.gain(task.unit, Token::dodge, 1, Cause::prepared_position);
            return unload_next(referee, task.unit);
          }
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
    .offer = offer_entries,
    .refusal = entry_refusal,
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          const Entry entry = entry_of(referee, task, action).value_or(Entry{});
          Activation& activation = referee.now.activation;
          activation.actions -= entry.cost;
          activation.taken |= only(static_cast<int>(Act::move));
          activation.moved = true;
          activation.chosen_moves += entry.compulsory ? 0 : 1;
          ++activation.move_actions;
          note_move_action(referee);
          come_in(referee, action, entry);
          begin_actions(referee, task.unit, !entry.compulsory);
          unload_next(referee, task.unit);
          follow_entry(referee, task.unit);
        },
    .always_asked = true,
    .needs_unit = true,
};

// `count` is the speed.
constexpr Procedure granted_entry{
    .offer = offer_entries,
    .refusal = entry_refusal,
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          come_in(referee, action, entry_of(referee, task, action).value_or(Entry{}));
          unload_next(referee, task.unit);
          referee.next(referee.about(Stage::alert, task.unit));
        },
    .always_asked = true,
    .needs_unit = true,
};

constexpr Procedure may_infiltrate{
    .run =
        [](const Referee& referee, Task task) {
          if (referee.in_reserve(task.unit) && has_way_in(referee, task.unit, Keyword::infiltrate))
            referee.next(referee.about(Stage::infiltrate, task.unit));
        },
};

constexpr Procedure infiltrate{
    .offer = offer_places_at_home,
    .refusal = home_refusal,
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          invoke(referee, Invoked::infiltrate, task.unit);
          arrive(referee, action, Bound::wholly_home);
          unload_next(referee, task.unit);
        },
    .always_asked = true,
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

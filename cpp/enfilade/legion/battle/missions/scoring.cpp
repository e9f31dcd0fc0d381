// Victory points in the End Phase, and who wins.
#include "enfilade/legion/battle/missions/tokens.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace missions {
namespace {

constexpr int bunker_wounds = 3;

// One side's points from one card. Without the switch that names their sources, they make one event.
class Tally {
 public:
  Tally(const Referee& referee, int side) : referee_(referee), side_(side) {}

  void operator()(int points, ScoredFor source, int point = absent) {
    if (referee_.rules().scores_name_their_source) return referee_.score(side_, points, source, point);
    unsaid_ += points;
  }
  void close() const { referee_.score(side_, unsaid_, ScoredFor::unsaid); }

 private:
  const Referee& referee_;
  int side_;
  int unsaid_ = 0;
};

void for_both_sides(const Referee& referee, auto&& count) {
  for (int side = 0; side < 2; ++side) {
    Tally earn(referee, side);
    count(referee, side, earn);
    earn.close();
  }
}

// Who is at the objective's points of interest.
struct Holdings {
  explicit Holdings(const Position& at) {
    for (const int point : Members{points(at)}) {
      units[point] = at.contesting(point);
      if (const int side = securer(at, units[point]); side != absent) secured[side] |= only(point);
    }
  }

  // The units that contest any of these.
  [[nodiscard]] Set at_any(Set some) const {
    Set found = 0;
    for (const int point : Members{some}) found |= units[point];
    return found;
  }

  std::array<Set, max_points_of_interest> units{};
  std::array<Set, 2> secured{};
};

Set points_in(const Position& at, int side) {
  return those(points(at), [&](int point) { return is_in(at, side, at.token(point).shape()); });
}

void assault_bunkers(const Referee& referee, const Holdings& held) {
  for (const int side : blue_first(referee)) {
    for (const int bunker : Members{held.secured[side]}) {
      if (!is_enemy_bunker(referee, side, bunker)) continue;
      const bool by_experts = any_of(held.units[bunker] & referee.army(side), [&](int unit) {
        return referee.unit(unit).rank <= Rank::operative || referee.unit(unit).rank == Rank::special_forces;
      });
      const int wounds = by_experts ? 2 : 1;
      referee.now.mission.tokens[bunker].count += wounds;
      referee.report(EventKind::bunker_hit, side, 0, wounds, bunker + 1);
      if (referee.token(bunker).count >= bunker_wounds) remove(referee, bunker);
    }
  }
}

void count_point(const Position& at, int side, int point, const Holdings& held, Tally& earn) {
  const int worth = at.battle.mission.points_of_interest[point].worth;
  const bool secured = has(held.secured[side], point);
  const Piece shape = at.token(point).shape();
  const auto is_centred_in = [&](int owner) { return is_in(at, owner, {shape.box}); };
  const auto is_linked = [&] {
    return any_of(held.secured[side] & ~only(point),
                  [&](int other) { return gap(shape, at.token(other).shape()) <= 2 * band_length; });
  };
  switch (at.battle.mission.victory) {
    case Victory::elimination:
    case Victory::points:
    case Victory::research:
      return;
    case Victory::breakthrough:
      if ((held.units[point] & at.army(1 - side)) == 0 && is_centred_in(side))
        earn(1, ScoredFor::defended, point);
      if (secured && is_centred_in(1 - side)) earn(2, ScoredFor::broke_through, point);
      return;
    case Victory::signals:
      if (is_in(at, side, shape)) return;
      if (!secured && marked(at, held.units[point] & at.army(side), Assignment::intel) != 0)
        earn(worth, ScoredFor::intel, point);
      break;
    case Victory::contact:
      if (secured && is_in(at, 1 - side, shape)) return earn(2 * worth, ScoredFor::broke_through, point);
      break;
    case Victory::cauldron:
      if (!is_in(at, side, shape) && (is_in(at, 1 - side, shape) || !is_linked())) return;
      break;
    default:
      break;
  }
  if (secured) earn(worth, ScoredFor::secured, point);
}

void count_objective(const Position& at, int side, const Holdings& held, Tally& earn) {
  const Set standing = points(at);
  const Set secured = held.secured[side];
  for (const int razed : Members{secured & ~standing}) earn(3, ScoredFor::bunker, razed);
  for (const int point : Members{standing}) count_point(at, side, point, held, earn);
  const Victory victory = at.battle.mission.victory;
  if (victory == Victory::research) {
    const Set contested = those(standing, [&](int point) { return held.units[point] & at.army(side); });
    earn(std::clamp(std::popcount(contested) - 1, 0, 3), ScoredFor::research);
  }
  if (victory == Victory::outflank &&
      std::popcount(marked(at, held.at_any(secured) & at.army(side), Assignment::vanguard)) >= 2)
    earn(1, ScoredFor::vanguards);
  if (victory == Victory::cauldron && std::popcount(secured & ~points_in(at, 0) & ~points_in(at, 1)) >= 2)
    earn(1, ScoredFor::middle);
}

void count_payloads(const Referee& referee, int side, Tally& earn) {
  for (const int point : Members{points_in(referee, 1 - side)}) earn(2, ScoredFor::payload, point);
}

Set carriers(const Position& at, int side) {
  return at.state.mission.carriers & at.army(side) & at.state.standing;
}

void destroy_base(const Referee& referee, int side, Tally& earn) {
  for (const int base : Members{referee.state.mission.lying_of(TokenKind::base)}) {
    const Set there = referee.contesting(base);
    const Set bombers = there & carriers(referee, side);
    if (referee.token(base).side == side || bombers == 0 || securer(referee, there) != side) continue;
    for (const int bomb : Members{held_by(referee, bombers)}) remove(referee, bomb);
    remove(referee, base);
    earn(4, ScoredFor::base);
  }
}

void scan_surface(const Referee& referee, int side, Tally& earn) {
  MissionState& mission = referee.now.mission;
  const Set home = those(mission.lying_if(is_point),
                         [&](int point) { return is_in(referee, side, referee.token(point).shape()); });
  const Set scanning = those(carriers(referee, side), [&](int unit) {
    return !referee.in_territory(unit, side) &&
           !any_of(home, [&](int point) { return referee.contests(unit, point); });
  });
  if (referee.state.round >= 2 && std::popcount(scanning) >= 2) earn(1, ScoredFor::scan);
  const bool found = any_of(mission.lying_of(TokenKind::scanner), [&](int scanner) {
    return referee.token(scanner).side != side &&
           (referee.contesting(scanner) & carriers(referee, side)) != 0;
  });
  if (!found || mission.boxes[side] != 0) return;
  mission.boxes[side] = 1;
  earn(2, ScoredFor::enemy_scanner);
}

void count_secondary(const Referee& referee, int side, Tally& earn) {
  const MissionState& mission = referee.state.mission;
  const Secondary card = referee.battle.mission.secondary;
  if (card == Secondary::destroy_enemy_base) destroy_base(referee, side, earn);
  if (card == Secondary::surface_scan) scan_surface(referee, side, earn);
  if (card == Secondary::none || referee.state.round < 2) return;
  const auto suppressed = [&](int army) {
    return std::popcount(those(referee.army(army), [&](int unit) { return referee.suppressed(unit); }));
  };
  if (card == Secondary::bring_them_to_heel && suppressed(1 - side) > suppressed(side))
    earn(1, ScoredFor::suppressed);
  for (const int core : Members{mission.lying_of(TokenKind::core)}) {
    if (referee.token(core).count < 2 || !secures(referee, side, core)) continue;
    remove(referee, core);
    earn(1, ScoredFor::core);
  }
  const Set relays =
      those(mission.lying_of(TokenKind::relay), [&](int relay) { return referee.token(relay).side == side; });
  earn(std::popcount(relays) / 2, ScoredFor::relays);
  for (const int meeting : Members{mission.lying_of(TokenKind::meeting)}) {
    const Set there = those(carriers(referee, side),
                            [&](int unit) { return is_near(referee, unit, meeting, band_length); });
    earn(std::popcount(there), ScoredFor::prisoner);
  }
}

void count_secret_missions(const Referee& referee, int side, Tally& earn) {
  for (const int unit : Members{marked(referee, referee.army(side), Assignment::secret)}) {
    if (referee.state.mission.is_marked(unit, Assignment::secret_cashed) ||
        !referee.in_territory(unit, 1 - side))
      continue;
    mark(referee, unit, Assignment::secret_cashed);
    earn(1, ScoredFor::secret);
  }
}

bool objective_scores(const Position& at) { return at.state.round >= at.battle.mission.scoring_from; }

std::pair<int, Verdict> verdict(const Position& at) {
  if (at.army(0) == 0 || at.army(1) == 0) return {at.army(0) == 0 ? 1 : 0, Verdict::elimination};
  if (at.battle.mission.victory == Victory::elimination) return {absent, Verdict::none};
  const auto& [first, second] = at.state.sides;
  if (first.score != second.score) {
    return {first.score > second.score ? 0 : 1,
            at.state.round < at.battle.mission.rounds ? Verdict::early_lead : Verdict::victory_points};
  }
  if (first.destroyed != second.destroyed)
    return {first.destroyed > second.destroyed ? 0 : 1, Verdict::points_destroyed};
  if (at.rules().blue_wins_ties) return {at.state.blue, Verdict::blue};
  return {absent, Verdict::none};
}

}  // namespace

void score_next(const Referee& referee) {
  referee.next({{.stage = Stage::score_objective}, {.stage = Stage::score_secondary}});
  for (const int side : {1 - referee.state.priority, +referee.state.priority}) {
    if (referee.battle.mission.advantages[side] != Advantage::none)
      referee.next(Task{.stage = Stage::strike, .side = side});
  }
}

bool is_decided(const Position& at) {
  const Mission& mission = at.battle.mission;
  const auto [low, high] = std::minmax(at.state.sides[0].score, at.state.sides[1].score);
  return at.state.round >= mission.rounds ||
         (mission.winning_score > 0 && high >= mission.winning_score && high > low);
}

}  // namespace missions

void finish(const Referee& referee) {
  const auto [winner, reason] = missions::verdict(referee);
  referee.now.finished = true;
  referee.now.winner = static_cast<std::int8_t>(winner);
  referee.now.mission.decided_by = reason;
  referee.now.depth = 0;
  if (winner == absent) return referee.report(EventKind::stalemate);
  referee.report(EventKind::victory, winner, 0,
                 referee.rules().scores_name_their_source ? static_cast<int>(reason) : 0);
}

namespace procedures {

constexpr Procedure score_objective{
    .run =
        [](const Referee& referee, Task /*task*/) {
          using namespace missions;
          if (!objective_scores(referee)) return;
          const Victory victory = referee.battle.mission.victory;
          const Holdings held(referee);
          if (victory == Victory::bunkers) assault_bunkers(referee, held);
          for_both_sides(referee, [&](const Position& at, int side, missions::Tally& earn) {
            count_objective(at, side, held, earn);
          });
          if (victory == Victory::payload)
            shift_in_turns(referee, held.secured[0] & ~points_in(referee, 1),
                           held.secured[1] & ~points_in(referee, 0));
        },
};

constexpr Procedure score_secondary{
    .run =
        [](const Referee& referee, Task /*task*/) {
          using namespace missions;
          if (referee.battle.mission.victory == Victory::payload && objective_scores(referee))
            for_both_sides(referee, count_payloads);
          for_both_sides(referee, count_secondary);
          for_both_sides(referee, count_secret_missions);
        },
};

// The end of an End Phase that another round follows.
constexpr Procedure close_round{
    .run =
        [](const Referee& referee, Task /*task*/) {
          const Victory victory = referee.battle.mission.victory;
          if (victory != Victory::shifting && victory != Victory::signals) return;
          const missions::Holdings held(referee);
          if (victory == Victory::shifting) {
            if (missions::objective_scores(referee))
              missions::shift_in_turns(referee, held.secured[1], held.secured[0]);
            return;
          }
          for (const int side : {1 - referee.state.blue, +referee.state.blue}) {
            const int holders =
                std::popcount(missions::marked(referee, referee.army(side), Assignment::intel));
            missions::assign(referee, side, Assignment::intel, 2 - holders,
                             held.at_any(held.secured[side]) & referee.army(side), true);
          }
        },
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

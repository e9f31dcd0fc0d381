// The frame of a round, and the End Phase.
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

void tidy_up(const Referee& referee, int index) {
  Unit& unit = referee.edit(index);
  constexpr std::array<std::pair<Token, Keyword>, 4> keepsakes{
      {{Token::aim, Keyword::keeps_aim},
       {Token::dodge, Keyword::keeps_dodge},
       {Token::surge, Keyword::keeps_surge},
       {Token::observation, Keyword::keeps_observation}}};
  for (const auto& [token, kept] : keepsakes)
    unit.pile(token) = std::min(unit.count(token), referee.keyword(index, kept));
  unit.pile(Token::standby) = 0;
  unit.order = Order::none;
  unit.extra_tokens = unit.extra_turns = 0;
  unit.fallen = 0;
  unit.notes = {};
  if (unit.exhausted == 0) return;
  const auto& cards = referee.profile(index).cards;
  referee.ready(index, those(unit.exhausted, [&](int card) {
                  return std::ranges::any_of(cards[card].abilities, [](const Ability& ability) {
                    return ability.cost.kind == Cost::Kind::exhaust_for_round;
                  });
                }));
  if (!referee.rules().keywords_at_activation_end) master_the_force(referee, index);
}

// Each unit loses 1 suppression with no event, except that one with Danger Sense is asked.
void shed_for_the_round(const Referee& referee, Set units) {
  Set wary = 0;
  for (const int unit : Members{units}) {
    if (referee.unit(unit).count(Token::suppression) == 0 || missions::keeps_suppression(referee, unit))
      continue;
    if (may_keep(referee, unit) > 0) {
      wary |= only(unit);
    } else {
      --referee.edit(unit).pile(Token::suppression);
    }
  }
  referee.next_for_each(Stage::shed, wary);
}

void put_away_cards(const Referee& referee, int index) {
  Side& side = referee.now.sides[index];
  const Set lasting =
      those(side.in_play, [&](int card) { return referee.battle.hands[index][card].permanent; });
  side = {.score = side.score,
          .destroyed = side.destroyed,
          .hand = side.hand,
          .in_play = static_cast<std::uint16_t>(lasting | (side.in_play & side.kept)),
          .kept = side.kept,
          .barred = side.barred,
          .divulged = side.divulged,
          .pips = side.pips};
}

void clear_smoke(const Referee& referee) {
  int kept = 0;
  for (Marker& marker : std::span(referee.now.markers.data(), referee.state.marker_count)) {
    if (const Marker old = std::exchange(marker, {}); old.kind != Marker::Kind::smoke)
      referee.now.markers[kept++] = old;
  }
  referee.now.marker_count = static_cast<Count>(kept);
}

Set successors(const Position& at, int side) {
  const Set leaders = at.state.commanders | at.battle.field_commanders;
  return (at.army(side) & leaders) != 0 ? 0 : at.army(side) & at.battle.troopers;
}

}  // namespace

namespace procedures {

// Gives each unit `among` a task whose Stage is `then`, and passes `other` on.
constexpr Procedure each{
    .run =
        [](const Referee& referee, Task task) {
          const Set left = task.among & referee.state.living;
          if (left == 0) return;
          referee.next_for_each(task.then, left & (left - 1), task.other);
          Task first = referee.about(task.then, first_of(left));
          first.other = task.other;
          referee.next(first);
        },
};

constexpr Procedure begin_round{
    .run =
        [](const Referee& referee, Task /*task*/) {
          if (referee.state.round >= referee.battle.mission.rounds) return finish(referee);
          referee.report(EventKind::round, 0, 0, ++referee.now.round);
          missions::round_starts(referee);
          referee.next({{.stage = Stage::command, .side = 0},
                        {.stage = Stage::command, .side = 1},
                        {.stage = Stage::reveal},
                        {.stage = Stage::fill_pools},
                        {.stage = Stage::end_round}});
          referee.announce(Moment::round_start);
        },
};

constexpr Procedure end_round{
    .run =
        [](const Referee& referee, Task /*task*/) {
          referee.next(Task{.stage = Stage::end_phase});
          referee.announce(Moment::activation_phase_end);
        },
};

constexpr Procedure end_phase{
    .run =
        [](const Referee& referee, Task /*task*/) {
          referee.report(EventKind::end_phase);
          referee.next(Task{.stage = Stage::score_round});
          missions::score_next(referee);
          referee.announce(Moment::end_phase);
        },
};

constexpr Procedure score_round{
    .run =
        [](const Referee& referee, Task /*task*/) {
          if (missions::is_decided(referee)) return finish(referee);
          const Set shedding =
              referee.state.living & ~referee.with(Keyword::keeps_suppression, referee.state.living);
          for (const int unit : Members{referee.state.living}) tidy_up(referee, unit);
          for (int side = 0; side < 2; ++side) put_away_cards(referee, side);
          referee.expire(Duration::round);
          referee.now.jumps_in = absent;
          clear_smoke(referee);
          const int first = referee.rules().priority_promotes_first ? referee.state.priority : 0;
          referee.next({{.stage = Stage::promote, .side = first},
                        {.stage = Stage::promote, .side = 1 - first},
                        {.stage = Stage::close_round}});
          shed_for_the_round(referee, shedding);
        },
};

constexpr Procedure promote{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer.units(Act::promote, successors(at, task.side)); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(kind_of(action) == Act::promote && has(successors(at, task.side), action.unit),
                        "promotion: a side with no commander promotes one of its trooper units");
        },
    .apply =
        [](const Referee& referee, Task /*task*/, const Action& action) {
          referee.edit(action.unit).rank = Rank::commander;
          referee.refresh(action.unit);
          referee.report(EventKind::promote, action.unit);
        },
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

// The Command Phase up to its orders: choosing cards, priority, and nominating commanders.
#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/arrivals.hpp"
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr int without_a_card = 99;  // pips

Set issuers_of(const Position& at, int side, int card) {
  const int self = card == absent ? absent : self_of_card(at, side, card);
  if (self == absent) return 0;
  const Command& command = at.battle.hands[side][card];
  const Set army = at.army(side);
  const Set fit =
      army & (command.characters != 0 ? command.characters
                                      : at.state.commanders | at.with(Keyword::field_commander, army));
  if (!command.terms.on) return fit;
  const AbilityUse terms = AbilityUse::terms(at, side, card, self);
  return those(fit, [&](int unit) { return terms.passes(*terms.ability.on, unit); });
}

Set issuers_of(const Position& at, int side) { return issuers_of(at, side, at.state.sides[side].card); }

int pips_of(const Position& at, int side) {
  const Command* card = at.command_card(side);
  if (card == nullptr) return without_a_card;
  return std::max(card->pips - std::popcount(at.with(Keyword::fewer_pips, at.army(side))), 0);
}

// What Cunning and Interrogate add to a tied card.
int edge_of(const Position& at, int side) {
  const Command* card = at.command_card(side);
  const int self =
      card == nullptr || card->characters == 0 ? absent : self_of_card(at, side, at.state.sides[side].card);
  if (self == absent) return 0;
  const bool questioned = any_of(at.with(Keyword::interrogate, at.foes(self)),
                                 [&](int foe) { return at.in_range(foe, self, 1); });
  return (questioned ? 1 : 0) - (at.keyword(self, Keyword::cunning) > 0 && pips_of(at, side) > 0 ? 1 : 0);
}

int priority_roller(const Position& at) {
  return at.state.round % 2 == 1 ? at.state.blue : 1 - at.state.blue;
}

void give_priority(const Referee& referee, int first) {
  referee.now.priority = first;
  referee.report(EventKind::priority, first);
  const bool together = referee.rules().both_nominate_first;
  for (const int side : {1 - first, first}) {
    referee.next(Task{.stage = Stage::orders, .side = side});
    missions::orders_begin(referee, side);
    order_passengers(referee, side);
    referee.next_for_each(Stage::entourage, those(referee.army(side), [&](int unit) {
                            return referee.profile(unit).entourage != 0;
                          }));
    if (!together) referee.next(Task{.stage = Stage::nominate, .side = side});
  }
  if (together)
    referee.next({{.stage = Stage::nominate, .side = first}, {.stage = Stage::nominate, .side = 1 - first}});
}

}  // namespace

void reveal_card(const Referee& referee, int side) {
  const Command* card = referee.command_card(side);
  if (card == nullptr) return;
  Side& player = referee.now.sides[side];
  referee.report(EventKind::command, side, 0, player.card);
  if (!card->returns) player.hand &= ~only(player.card);
  player.in_play |= only(player.card);
}

namespace procedures {

constexpr Procedure command{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer.options(Act::command, 0, at.state.sides[task.side].hand); },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      const Side& side = at.state.sides[task.side];
      const int card = action.option;
      if (kind_of(action) != Act::command || !has(side.hand, card))
        return "command: play a card from the hand";
      if (has(side.barred, card)) return "command: an ability bars that card";
      if (issuers_of(at, task.side, card) == 0) return "command: that card's commander is gone";
      return unless(
          AbilityUse::terms(at, task.side, card, self_of_card(at, task.side, card)).conditions_hold(),
          "command: that card's conditions do not hold");
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          referee.now.sides[task.side].card = static_cast<std::int8_t>(action.option);
        },
};

constexpr Procedure reveal{
    .run =
        [](const Referee& referee, Task /*task*/) {
          for (int side = 0; side < 2; ++side) reveal_card(referee, side);
          referee.next(Task{.stage = Stage::play_cards});
          referee.announce(Moment::revealed);
        },
};

// `step` is 1 if both sides must choose again.
constexpr Procedure play_cards{
    .run =
        [](const Referee& referee, Task task) {
          if (task.step > 0)
            return referee.next({{.stage = Stage::command, .side = 0},
                                 {.stage = Stage::command, .side = 1},
                                 {.stage = Stage::reveal}});
          for (int side = 0; side < 2; ++side) {
            referee.now.sides[side].barred = 0;
            if (const Command* card = referee.command_card(side))
              referee.now.sides[side].pips = static_cast<Count>(card->pips);
          }
          referee.next(Task{.stage = Stage::compare_pips});
          referee.announce(Moment::played);
        },
};

constexpr Procedure compare_pips{
    .run =
        [](const Referee& referee, Task /*task*/) {
          int lead = pips_of(referee, 1) - pips_of(referee, 0);
          if (lead == 0) lead = edge_of(referee, 1) - edge_of(referee, 0);
          if (lead == 0) return referee.next(Task{.stage = Stage::priority_roll});
          give_priority(referee, lead > 0 ? 0 : 1);
        },
};

constexpr Procedure priority_roll{
    .die = red_die,
    .apply =
        [](const Referee& referee, Task /*task*/, const Action& roll) {
          const int roller = priority_roller(referee);
          referee.report(EventKind::priority_die, roller, 0, roll.option);
          give_priority(referee, roll.option == face::block ? roller : 1 - roller);
        },
};

constexpr Procedure nominate{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer.units(Act::nominate, issuers_of(at, task.side)); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(kind_of(action) == Act::nominate && has(issuers_of(at, task.side), action.unit),
                        "command: nominate a commander who can issue this card");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          referee.report(EventKind::nominate, action.unit);
          referee.now.sides[task.side].commander = static_cast<std::int8_t>(action.unit);
          for (Task& later : std::span(referee.now.agenda.data(), referee.state.depth)) {
            if (later.stage == Stage::orders && later.side == task.side) later.other = action.unit;
          }
        },
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

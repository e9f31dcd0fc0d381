// The Command Phase: cards, priority, orders and the order pools.
#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/arrivals.hpp"
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr int by_meditation = 1;

const Command* card_of(const Position& at, int side) {
  const auto card = at.state.sides[side].card;
  return card == absent ? nullptr : &at.battle.hands[side][card];
}

Set issuers_of(const Position& at, int side, const Command* card) {
  if (card == nullptr) return 0;
  return at.army(side) & (card->commander == absent ? at.state.commanders : only(card->commander));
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

Refusal card_limits(const Position& at, const Command& card, int commander, int target) {
  if (!has(card.units, target)) return "orders: the command card does not name that unit";
  if (!at.rules().orders_need_range || at.keyword(target, Keyword::long_range_comlink)) return {};
  return unless(
      at.in_range(commander, target, std::max(at.keyword(commander, Keyword::commanding_presence), 3)),
      "orders: that unit is out of the commander's range");
}

Refusal card_order_refusal(const Position& at, const Task& task, const Action& order) {
  const Command* card = card_of(at, task.side);
  if (card == nullptr || order.unit != task.other || !has(at.state.living, order.unit))
    return "orders: only the nominated commander issues the card's orders";
  if (task.count >= card->orders) return "orders: the command card has none left";
  if (const Refusal why = receiver_refusal(at, order.unit, order.target); !why.empty()) return why;
  const Refusal limit = card_limits(at, *card, order.unit, order.target);
  if (order.option == 0) return limit;
  return unless(order.option == by_meditation && at.keyword(order.unit, Keyword::battle_meditation) &&
                    task.among == 0 && !limit.empty(),
                "orders: Battle Meditation sends one order that the card could not");
}

// A keyword's order, to one of the allies that it names.
template <Set Profile::* named, int bands, Cause cause>
constexpr Procedure keyword_order{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          offer.targets(Act::order, task.unit, at.profile(task.unit).*named & at.state.living);
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (is_done(action)) return {};
      if (action != act(Act::order, task.unit, action.target) ||
          !has(at.profile(task.unit).*named, action.target)) {
        return "orders: this unit may order one ally that its keyword names";
      }
      if (const Refusal why = receiver_refusal(at, task.unit, action.target); !why.empty()) return why;
      return unless(at.in_range(task.unit, action.target, bands), "orders: that unit is out of range");
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (!is_done(action)) issue_order(referee, task.unit, action.target, false, cause);
        },
    .needs_unit = true,
};

}  // namespace

Refusal receiver_refusal(const Position& at, int issuer, int target) {
  if (!has(at.army(at.side_of(issuer)), target)) return "orders: only an ally takes an order";
  if (at.unit(target).order != Order::none) return "orders: a unit takes one order at most";
  if (missions::is_scrambled(at, target)) return "orders: an enemy scrambler is within range 1";
  const auto jams = [&](int jammer) {
    return at.keyword(jammer, Keyword::comms_jammer) && at.in_range(jammer, target, 1);
  };
  return unless(issuer == target || !any_of(at.foes(target) & at.battle.jammers, jams),
                "orders: a Comms Jammer is within range 1");
}

void issue_order(const Referee& referee, int issuer, int target, bool by_card, Cause cause) {
  referee.edit(target).order = Order::faceup;
  // An ability may give an order after the pools are filled.
  Count& tokens =
      referee.now.sides[referee.side_of(target)].pool[static_cast<int>(referee.unit(target).rank)];
  if (tokens > 0) --tokens;
  referee.report(EventKind::order, issuer, target, 0, cause);
  if (referee.profile(target).coordinates != 0) referee.next(referee.about(Stage::coordinate, target));
  missions::ordered(referee, target);
  Occasion occasion = occasion_of(Moment::ordered, target);
  occasion.by_card = by_card;
  referee.announce(occasion);
}

namespace procedures {

constexpr Procedure command{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer.options(Act::command, 0, at.state.sides[task.side].hand); },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (kind_of(action) != Act::command || !has(at.state.sides[task.side].hand, action.option)) {
        return "command: play a card from the hand";
      }
      return unless(issuers_of(at, task.side, &at.battle.hands[task.side][action.option]) != 0,
                    "command: that card's commander is gone");
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          referee.now.sides[task.side].card = static_cast<std::int8_t>(action.option);
        },
};

constexpr Procedure reveal{
    .run =
        [](const Referee& referee, Task /*task*/) {
          for (int side = 0; side < 2; ++side) {
            const Command* card = card_of(referee, side);
            if (card == nullptr) continue;
            Side& player = referee.now.sides[side];
            referee.report(EventKind::command, side, 0, player.card);
            if (!card->returns) player.hand &= ~only(player.card);
            player.in_play |= only(player.card);
          }
          referee.next(Task{.stage = Stage::compare_pips});
          referee.announce(Moment::played);
        },
};

constexpr Procedure compare_pips{
    .run =
        [](const Referee& referee, Task /*task*/) {
          std::array pips{99, 99};
          for (int side = 0; side < 2; ++side) {
            if (const Command* card = card_of(referee, side)) pips[side] = card->pips;
          }
          if (pips[0] == pips[1]) return referee.next(Task{.stage = Stage::priority_roll});
          give_priority(referee, pips[0] < pips[1] ? 0 : 1);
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
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          offer.units(Act::nominate, issuers_of(at, task.side, card_of(at, task.side)));
        },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(kind_of(action) == Act::nominate &&
                            has(issuers_of(at, task.side, card_of(at, task.side)), action.unit),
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

constexpr Procedure entourage = keyword_order<&Profile::entourage, 2, Cause::entourage>;
constexpr Procedure coordinate = keyword_order<&Profile::coordinates, 1, Cause::coordinate>;

// `other` is the nominated commander, who has issued `count` orders, to those `among` by Battle Meditation.
constexpr Procedure orders{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          const Command* card = card_of(at, task.side);
          if (card != nullptr && task.other != absent && task.count < card->orders) {
            offer.targets(Act::order, task.other, at.army(task.side));
            if (at.keyword(task.other, Keyword::battle_meditation))
              offer.targets(Act::order, task.other, at.army(task.side), by_meditation);
          }
          offer_abilities(at, Moment::issue_orders, task.side, offer);
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (kind_of(action) == Act::order) return card_order_refusal(at, task, action);
      if (is_done(action)) {
        const auto from_card = [](const Action& other) {
          return kind_of(other) == Act::order && other.option == 0;
        };
        return unless(!at.rules().orders_are_compulsory || !has_option(at, task, from_card),
                      "orders: every order that can be issued must be");
      }
      if (!starts_ability(kind_of(action))) return "orders: issue an order, or finish";
      return ability_refusal(at, Moment::issue_orders, task.side, action);
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          if (starts_ability(kind_of(action))) {
            referee.next(task);
            return use_ability(referee, Moment::issue_orders, action);
          }
          ++task.count;
          if (action.option == by_meditation) task.among |= only(action.target);
          referee.next(task);
          issue_order(referee, action.unit, action.target, true);
        },
};

constexpr Procedure fill_pools{
    .run =
        [](const Referee& referee, Task /*task*/) {
          for (int side = 0; side < 2; ++side) {
            Side& player = referee.now.sides[side];
            player.pool = {};
            for (const int unit : Members{referee.with(Order::none, side)})
              ++player.pool[static_cast<int>(referee.unit(unit).rank)];
            const int outnumbered_by =
                std::popcount(referee.army(1 - side)) - std::popcount(referee.army(side));
            if (referee.rules().passing) player.passes = std::max(outnumbered_by - 1, 0);
          }
          for (const int unit : Members{referee.state.living})
            referee.gain(unit, Token::surge, referee.keyword(unit, Keyword::reliable), Cause::reliable);
          referee.next(Task{.stage = Stage::next_turn, .side = referee.state.priority});
          referee.announce(Moment::activation_phase_start);
          missions::command_phase_ends(referee);
        },
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

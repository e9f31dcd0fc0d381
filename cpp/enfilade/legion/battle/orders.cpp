// Issuing orders, and filling the order pools.
#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/arrivals.hpp"
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr int by_meditation = 1;

// Whether each of these units finds room among the card's receivers.
bool are_receivers(const Position& at, int side, int commander, Set units) {
  const AbilityUse terms = AbilityUse::terms(at, side, at.state.sides[side].card, commander);
  const std::vector<AbilityStep>& receivers = terms.ability.steps;
  std::array<int, max_card_abilities> taken{};
  return receivers.empty() || !any_of(units, [&](int unit) {
           const int place = find(all_below(receivers.size()), [&](int row) {
             const Subject& subject = receivers[row].subject;
             return taken[row] < receivers[row].amount.each &&
                    (subject.role == Role::self ? unit == commander : terms.passes(subject.clauses, unit));
           });
           if (place != absent) ++taken[place];
           return place == absent;
         });
}

// How many orders the nominated commander may still issue.
int orders_left(const Position& at, const Task& task) {
  const Command* card = at.command_card(task.side);
  if (card == nullptr || task.other == absent) return 0;
  int total = card->terms.steps.empty() ? card->orders : 0;
  for (const AbilityStep& receivers : card->terms.steps) total += receivers.amount.each;
  return (at.keyword(task.other, Keyword::one_order) > 0 ? std::min(total, 1) : total) - task.count;
}

Refusal card_limits(const Position& at, const Task& task, int target) {
  const int commander = task.other;
  const Set ordered = at.state.sides[task.side].ordered & ~task.among;
  if (!has(at.command_card(task.side)->units, target) ||
      !are_receivers(at, task.side, commander, ordered | only(target)))
    return "orders: the command card does not name that unit";
  if (!at.rules().orders_need_range || at.keyword(target, Keyword::long_range_comlink)) return {};
  return unless(
      at.in_range(commander, target, std::max(at.keyword(commander, Keyword::commanding_presence), 3)),
      "orders: that unit is out of the commander's range");
}

Refusal card_order_refusal(const Position& at, const Task& task, const Action& order) {
  const Command* card = at.command_card(task.side);
  if (card == nullptr || order.unit != task.other || !has(at.state.living, order.unit))
    return "orders: only the nominated commander issues the card's orders";
  if (orders_left(at, task) <= 0) return "orders: the command card has none left";
  const int reach = at.keyword(order.unit, Keyword::orders_reach);
  if (reach > 0 && !at.in_range(order.unit, order.target, reach))
    return "orders: that unit is out of the commander's range";
  if (const Refusal why = receiver_refusal(at, order.unit, order.target); !why.empty()) return why;
  const Refusal limit = card_limits(at, task, order.target);
  if (order.option == 0) return limit;
  return unless(order.option == by_meditation && at.keyword(order.unit, Keyword::battle_meditation) &&
                    task.among == 0 && !limit.empty(),
                "orders: Battle Meditation sends one order that the card could not");
}

Set entourage_of(const Position& at, int unit) { return at.profile(unit).entourage; }

Set coordinated_by(const Position& at, int unit) {
  return at.profile(unit).coordinates | at.related(unit, Keyword::also_coordinates, at.allies(unit));
}

// A keyword's order, to one of the allies that it names.
template <Set (*named)(const Position&, int), int bands, Cause cause>
constexpr Procedure keyword_order{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          offer.targets(Act::order, task.unit, named(at, task.unit) & at.state.living);
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (is_done(action)) return {};
      if (action != act(Act::order, task.unit, action.target) || !has(named(at, task.unit), action.target))
        return "orders: this unit may order one ally that its keyword names";
      if (const Refusal why = receiver_refusal(at, task.unit, action.target); !why.empty()) return why;
      const int reach = at.keyword(task.unit, Keyword::coordinate_farther) > 0 ? 2 : bands;
      return unless(at.in_range(task.unit, action.target, reach), "orders: that unit is out of range");
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (!is_done(action)) issue_order(referee, task.unit, action.target, false, cause);
        },
    .needs_unit = true,
};

bool heeds(const Position& at, int target, int issuer) {
  if (at.related(target, Keyword::refuses_orders, only(issuer)) != 0) return false;
  return !at.rules().affiliations_limit_orders || !has(at.battle.hirelings, target) ||
         has(at.battle.affiliates[target], issuer) ||
         at.keyword(issuer, Keyword::allies_of_convenience) > 0 ||
         at.related(target, Keyword::takes_orders, only(issuer)) != 0;
}

}  // namespace

int orders_left(const Position& at, int side) {
  for (const Task& task : at.state.tasks()) {
    if (task.stage == Stage::orders && task.side == side) return orders_left(at, task);
  }
  return 0;
}

Refusal receiver_refusal(const Position& at, int issuer, int target) {
  if (!has(at.army(at.side_of(issuer)), target)) return "orders: only an ally takes an order";
  if (at.unit(target).order != Order::none) return "orders: a unit takes one order at most";
  if (missions::is_scrambled(at, target)) return "orders: an enemy scrambler is within range 1";
  if (issuer != target && !heeds(at, target, issuer)) return "orders: that unit takes none from this one";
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
  if (by_card) referee.now.sides[referee.side_of(target)].ordered |= only(target);
  if (referee.profile(target).coordinates != 0 ||
      has(referee.battle.may_have(Keyword::also_coordinates), target))
    referee.next(referee.about(Stage::coordinate, target));
  missions::ordered(referee, target);
  Occasion occasion = occasion_of(Moment::ordered, target, issuer);
  occasion.by_card = by_card;
  referee.announce(occasion);
}

namespace procedures {

constexpr Procedure entourage = keyword_order<entourage_of, 2, Cause::entourage>;
constexpr Procedure coordinate = keyword_order<coordinated_by, 1, Cause::coordinate>;

// `other` is the nominated commander, who has issued `count` orders, to those `among` by Battle Meditation.
constexpr Procedure orders{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          if (orders_left(at, task) > 0) {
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

// `step` is 1 once abilities have answered the end of the Command Phase.
constexpr Procedure fill_pools{
    .run =
        [](const Referee& referee, Task task) {
          if (std::exchange(task.step, 1) == 0 &&
              referee.battle.abilities.anyone_answers(Moment::command_phase_end)) {
            referee.next(task);
            return referee.announce(Moment::command_phase_end);
          }
          for (int side = 0; side < 2; ++side) {
            Side& player = referee.now.sides[side];
            player.pool = {};
            for (const int index : Members{referee.army(side)}) {
              const Unit& unit = referee.unit(index);
              player.pool[static_cast<int>(unit.rank)] +=
                  (unit.order == Order::none ? 1 : 0) + unit.extra_turns;
            }
            const int outnumbered_by =
                std::popcount(referee.army(1 - side)) - std::popcount(referee.army(side));
            if (referee.rules().passing)
              player.passes = std::min(player.passes + std::max(outnumbered_by - 1, 0), max_army);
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

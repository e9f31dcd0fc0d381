// The steps that change upgrades, command cards and a side's passes and score.
#include "enfilade/legion/battle/abilities/steps.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

void return_card(const Referee& referee, int side, int card) {
  if (has(referee.state.sides[side].hand, card) || referee.battle.hands[side][card].standing) return;
  referee.now.sides[side].hand |= only(card);
  referee.report(EventKind::return_card, side, 0, card);
}

void discard_card(const Referee& referee, int index, int card) {
  Side& side = referee.now.sides[index];
  for (std::uint16_t* cards : {&side.hand, &side.in_play, &side.kept}) *cards &= ~only(card);
  referee.report(EventKind::discard_card, index, 0, card);
}

// The card that a side has shown goes back to its hand.
void take_back(Side& side) {
  side.hand |= only(side.card);
  side.in_play &= ~only(side.card);
  side.card = absent;
}

void swap_in(const Referee& referee, int index, int card) {
  Side& side = referee.now.sides[index];
  if (side.card == absent || !has(side.hand, card)) return;
  take_back(side);
  side.card = static_cast<std::int8_t>(card);
  reveal_card(referee, index);
}

// Each time bars one more of the enemy's cards, so the choosing is sure to end.
void reselect(const Referee& referee, int index, int card) {
  Side& enemy = referee.now.sides[1 - index];
  Side& own = referee.now.sides[index];
  if (enemy.card == absent) return;
  if (own.card != absent) take_back(own);
  discard_card(referee, index, card);
  enemy.barred |= only(enemy.card);
  take_back(enemy);
  for (Task& task : std::span(referee.now.agenda.data(), referee.state.depth)) {
    if (task.stage == Stage::play_cards) task.step = 1;
    if (task.stage == Stage::trigger && task.occasion.moment == Moment::revealed)
      task.count = referee.battle.abilities.size();
  }
}

Set cards_where(const Position& at, int side, auto&& test) {
  const std::vector<Command>& cards = at.battle.hands[side];
  return those(all_below(cards.size()), [&](int card) { return !cards[card].standing && test(cards[card]); });
}

Set upgrades_for(const Position& at, int index, Verb verb) {
  const std::vector<Card>& cards = at.profile(index).cards;
  const Unit& unit = at.unit(index);
  if (verb == Verb::discard_upgrade) {
    return those(all_below(cards.size()), [&](int card) {
      return cards[card].is_among({"heavy_weapon", "gear", "armament"}) && cards[card].upgrade->limit == 0 &&
             at.in_force(index, card);
    });
  }
  return those(unit.exhausted & ~Set{unit.expended}, [&](int card) {
    if (verb == Verb::ready_programming) return cards[card].is_among({"programming"});
    return verb == Verb::ready_any || cards[card].force == (verb == Verb::ready_force);
  });
}

Set objects_of(const Position& at, const Task& task) {
  const AbilityStep& step = step_behind(at, task);
  if (step.verb == Verb::pick) return all_below(std::min(task.count, max_x) + 1);
  if (step.verb == Verb::detonate) return charges_of(at, use_behind(at));
  if (step.verb != Verb::return_named && step.verb != Verb::return_of)
    return upgrades_for(at, task.unit, step.verb);
  const Side& side = at.state.sides[task.side];
  return ~Set{side.hand} & ~Set{side.in_play} & cards_where(at, task.side, [&](const Command& card) {
    return step.verb == Verb::return_named ? card.name == step.name
                                           : std::ranges::count(card.owners, step.name) > 0;
  });
}

void take_object(const Referee& referee, Task task, int object) {
  switch (step_behind(referee, task).verb) {
    case Verb::pick:
      task_behind(referee).successes = static_cast<Count>(object);
      return;
    case Verb::detonate:
      if (--task.count > 0) referee.next(task);
      return set_off(referee, use_behind(referee), object);
    case Verb::return_named:
    case Verb::return_of:
      return return_card(referee, task.side, object);
    case Verb::discard_upgrade:
      referee.edit(task.unit).discarded |= only(object);
      return referee.report(EventKind::discard, task.unit, 0, object);
    default:
      return referee.ready(task.unit, only(object));
  }
}

void change_upgrades(const Doing& doing) {
  const Referee& referee = doing.referee;
  const int self = doing.task.unit;
  const int card = doing.use.ability.number;
  switch (doing.what.verb) {
    case Verb::ready:
      return referee.ready(self, only(card));
    case Verb::flip_card:
      referee.edit(self).flipped ^= only(card);
      return referee.report(EventKind::flip, self, 0, card);
    case Verb::expend_card:
      return referee.exhaust(self, card, true);
    case Verb::cancel_card:
      // The ability that it answers is the next beneath it.
      if (doing.task.level > 0) referee.now.progress[doing.task.level - 1].cancelled = true;
      return;
    default:
      return doing.ask(Stage::choose_object, doing.task.side);
  }
}

}  // namespace

void change_cards(const Doing& doing) {
  const Referee& referee = doing.referee;
  const int own = doing.task.side;
  const int card = doing.use.ability.number;
  Side& side = referee.now.sides[own];
  if (doing.what.verb <= Verb::cancel_card) return change_upgrades(doing);
  switch (doing.what.verb) {
    case Verb::return_card:
      return return_card(referee, own, card);
    case Verb::return_named:
    case Verb::return_of:
      return referee.next(
          Task{.stage = Stage::choose_object, .side = own, .unit = doing.task.unit, .step = doing.step});
    case Verb::keep_in_play:
      side.hand &= ~only(card);
      side.in_play |= only(card);
      side.kept |= only(card);
      return;
    case Verb::discard_card:
      return discard_card(referee, own, card);
    case Verb::play_first:
      side.barred |= all_below(referee.battle.hands[own].size()) & ~only(card);
      return;
    case Verb::swap_in:
      return swap_in(referee, own, card);
    case Verb::reselect:
      return reselect(referee, own, card);
    case Verb::lock_pips:
      referee.now.sides[1 - own].barred |= cards_where(
          referee, 1 - own, [&](const Command& other) { return other.pips == doing.task.successes; });
      return;
    case Verb::gain_pass: {
      Count& passes = referee.now.sides[doing.owner()].passes;
      passes = static_cast<Count>(std::min(passes + doing.amount, max_army));
      return;
    }
    case Verb::score:
      return referee.score(doing.owner(), doing.amount, ScoredFor::card);
    default:
      return;
  }
}

namespace procedures {

// A step's choice of a number, a card or a charge.
constexpr Procedure choose_object{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer.options(Act::option, task.unit, objects_of(at, task)); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(is_done(action)
                            ? step_behind(at, task).verb == Verb::detonate
                            : is(action, Act::option, task.unit) && has(objects_of(at, task), action.option),
                        "card action: take one of the ability's options");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (!is_done(action)) take_object(referee, task, action.option);
        },
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

// Card actions, from unit cards and upgrades.
#include "enfilade/legion/battle/declare.hpp"
#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

bool is_action(Effect effect) {
  return effect != Effect::none && effect != Effect::uplink && effect != Effect::improvise;
}
bool has_target(Effect effect) { return effect >= Effect::suppress && effect <= Effect::throw_weapon; }

Refusal victim_refusal(const Position& at, const Card& card, const Action& use) {
  if (!has(at.foes(use.unit) & at.battle.troopers, use.target) ||
      !at.in_range(use.unit, use.target, card.range)) {
    return "card action: it needs an enemy trooper unit in range";
  }
  const Rank spared = at.rules().choke_spares_operatives ? Rank::operative : Rank::commander;
  return unless(card.effect != Effect::choke || at.unit(use.target).rank > spared,
                "card action: Force Choke spares that rank");
}

void choke(const Referee& referee, const Card& card, const Action& use) {
  if (referee.rules().choke_spares_operatives) return inflict(referee, use.target, card.x, use.unit);
  const Set minis = those(referee.unit(use.target).alive, [&](int mini) {
    return within(referee.leader(use.unit), referee.base(use.target, mini), card.range * band_length);
  });
  if (std::has_single_bit(minis)) return inflict(referee, use.target, card.x, use.unit, minis);
  referee.next(Task{.stage = Stage::choke,
                    .side = referee.side_of(use.unit),
                    .unit = use.target,
                    .other = use.unit,
                    .count = card.x,
                    .among = minis});
}

Set supportable(const Position& at, const Task& task) {
  const bool any_ally = task.mark == static_cast<int>(Token::aim) || at.rules().support_reaches_farther;
  return at.army(task.side) & ~task.among & (any_ally ? ~Set{0} : at.battle.troopers);
}

Mover pushed(const Position& at, const Task& task) {
  return {.unit = task.unit,
          .speed = at.speed(task.unit) > 0 ? std::min(task.count, top_speed) : 0,
          .pushed = true};
}

}  // namespace

void offer_cards(const Position& at, int unit, Offer offer) {
  const std::vector<Card>& cards = at.profile(unit).cards;
  for (int card = 0; card < std::ssize(cards); ++card) {
    if (!is_action(cards[card].effect)) continue;
    const Set in_reach = at.around(at.leader(unit), cards[card].range * band_length, at.foes(unit));
    offer.targets(Act::use, unit, has_target(cards[card].effect) ? in_reach : only(0), card);
  }
}

Refusal card_refusal(const Position& at, const Action& use) {
  const std::vector<Card>& cards = at.profile(use.unit).cards;
  if (use.option >= std::ssize(cards) || !is_action(cards[use.option].effect))
    return "card action: that card has none";
  if (has(at.state.activation.cards_used, use.option))
    return "card action: each is used once in an activation";
  if (has(at.unit(use.unit).exhausted, use.option)) return "exhausted: the card is not ready";
  const Card& card = cards[use.option];
  if (!has_target(card.effect)) return unless(use.target == 0, "card action: that card takes no target");
  return card.effect == Effect::throw_weapon ? throw_refusal(at, use.unit, use.target, card.range)
                                             : victim_refusal(at, card, use);
}

void use_card(const Referee& referee, const Action& use) {
  const Card& card = referee.profile(use.unit).cards[use.option];
  const int side = referee.side_of(use.unit);
  Activation& activation = referee.now.activation;
  referee.report(EventKind::use, use.unit, 0, use.option);
  referee.exhaust(use.unit, use.option);
  activation.cards_used |= only(use.option);
  switch (card.effect) {
    case Effect::spotter:
    case Effect::take_cover: {
      const Token token = card.effect == Effect::spotter ? Token::aim : Token::dodge;
      return referee.next(Task{.stage = Stage::support,
                               .side = side,
                               .unit = use.unit,
                               .count = card.x,
                               .mark = static_cast<int>(token)});
    }
    case Effect::dodge:
      return referee.gain(use.unit, Token::dodge, card.x);
    case Effect::arsenal:
      activation.arsenal = std::min(activation.arsenal + card.x, max_weapons);
      return;
    case Effect::full_pivot:
      activation.full_pivot = true;
      return;
    case Effect::suppress:
      return referee.gain(use.target, Token::suppression, card.x);
    case Effect::choke:
      return choke(referee, card, use);
    case Effect::push:
      return referee.next(Task{.stage = Stage::push, .side = side, .unit = use.target, .count = card.x});
    case Effect::throw_weapon:
      return begin_throw(referee, use.unit, use.target);
    default:
      return;
  }
}

namespace procedures {

// `count` more allies, but none `among` those chosen already, may gain an aim, or a dodge if `mark` says so.
constexpr Procedure support{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          if (task.count > 0) offer.targets(Act::choose, task.unit, supportable(at, task));
        },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(
              is_done(action) ||
                  (is(action, Act::choose, task.unit) && has(supportable(at, task), action.target) &&
                   at.in_range(task.unit, action.target, at.rules().support_reaches_farther ? 2 : 1)),
              "card action: choose a different ally in range");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          referee.gain(action.target, task.mark == static_cast<int>(Token::aim) ? Token::aim : Token::dodge);
          task.among |= only(action.target);
          --task.count;
          referee.next(task);
        },
    .needs_unit = true,
};

// `count` is the speed.
constexpr Procedure push{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer_moves(at, pushed(at, task), Act::move, offer); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          if (kind_of(action) == Act::move) return move_refusal(at, pushed(at, task), action);
          return unless(is_done(action), "card action: Force Push moves its target");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (!is_done(action)) make_move(referee, pushed(referee, task), action);
        },
    .always_asked = true,
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

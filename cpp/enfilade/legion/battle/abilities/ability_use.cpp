#include "enfilade/legion/battle/ability_use.hpp"

namespace enfilade::legion::battle {
namespace {

using Source = HeldAbility::Source;

bool is_in_play(const Position& at, const HeldAbility& ability) {
  if (ability.source == Source::command) {
    const Side& side = at.state.sides[ability.side];
    const bool from_hand = ability.in_hand && !at.battle.hands[ability.side][ability.number].standing;
    return has(from_hand ? side.hand : side.in_play, ability.number);
  }
  if (!has(at.state.living, ability.unit)) return false;
  if (ability.source == Source::keyword) return at.keyword(ability.unit, ability.keyword) > 0;
  const Card& card = at.profile(ability.unit).cards[ability.number];
  if (card.keyword == Keyword::unknown) return at.in_force(ability.unit, ability.number);
  return (card.giver == absent || at.in_force(ability.unit, card.giver)) &&
         !at.has_lost(ability.unit, card.keyword);
}

int self_of(const Position& at, const HeldAbility& ability) {
  if (!is_in_play(at, ability)) return absent;
  return ability.source == Source::command ? self_of_card(at, ability.side, ability.number) : ability.unit;
}

bool can_pay(const Position& at, const HeldAbility& ability, int self) {
  if (ability.cost.kind == Cost::Kind::pass) return at.state.sides[ability.side].passes > 0;
  if (ability.cost.kind == Cost::Kind::order) return orders_left(at, ability.side) > 0;
  return at.unit(self).count(ability.cost.token) >= ability.cost.tokens;
}

bool is_plain_order(const AbilityStep& step) { return step.verb == Verb::order && !step.guard; }

}  // namespace

int self_of_card(const Position& at, int side, int card) {
  const Set characters = at.battle.hands[side][card].characters;
  const Set fit = at.army(side) & (characters != 0 ? characters : ~Set{0});
  const auto nominated = at.state.sides[side].commander;
  if (nominated != absent && has(fit, nominated)) return nominated;
  if (fit == 0) return absent;
  return first_of(characters == 0 && (fit & at.state.commanders) != 0 ? fit & at.state.commanders : fit);
}

AbilityUse::AbilityUse(const Position& at, int ability_number, const Occasion& when)
    : number(ability_number),
      ability(at.battle.abilities[number]),
      self(self_of(at, ability)),
      occasion(when),
      at_(at) {}

Refusal AbilityUse::refusal() const {
  if (self == absent) return "card action: that ability is not in play";
  if (ability.use != absent && at_.state.uses[ability.use] >= ability.times)
    return "card action: it has been used as often as it may be";
  if (ability.cost.uses_card() && has(at_.unit(self).exhausted, ability.number))
    return "exhausted: the card is not ready";
  if (!can_pay(at_, ability, self)) return "card action: its cost cannot be paid";
  return conditions_hold() ? "" : "card action: its conditions do not hold";
}

bool AbilityUse::conditions_hold() const {
  return std::ranges::all_of(ability.conditions, [&](const Condition& condition) {
    return passes(condition.clauses, unit_in(condition.role, self));
  });
}

bool AbilityUse::has_subject() const {
  return (ability.subject().role < Role::chosen && !is_plain_order(ability.steps[1])) || candidates(0) != 0;
}

bool AbilityUse::answers() const {
  const bool is_chosen_card = is_of_command() && at_.state.sides[ability.side].card == ability.number;
  if (occasion.it == absent) {
    const bool of_cards = occasion.moment == Moment::revealed || occasion.moment == Moment::played;
    return !of_cards || !is_of_command() || ability.in_hand || is_chosen_card;
  }
  if (ability.on) return passes(*ability.on, occasion.it);
  if (!is_of_command() || occasion.moment != Moment::ordered) return occasion.it == self;
  return occasion.by_card && is_chosen_card && at_.side_of(occasion.it) == ability.side;
}

int AbilityUse::unit_in(Role role, int them) const {
  if (role == Role::self || role == Role::them) return role == Role::self ? self : them;
  if (role == Role::last) return progress_->last;
  if (role == Role::it || role == row_of(ability.moment).it) return occasion.it;
  return role == Role::source || row_of(ability.moment).it > Role::it ? occasion.other : absent;
}

bool AbilityUse::is_candidate(int step, int unit) const {
  const Subject& subject = ability.steps[step].subject;
  if (!has(at_.state.living, unit)) return false;
  if (subject.role < Role::chosen ? unit != unit_in(subject.role, self) : !passes(subject.clauses, unit))
    return false;
  if (at_.side_of(unit) != ability.side && ability.source != Source::keyword &&
      at_.keyword(unit, Keyword::immune_enemy_effects) > 0)
    return false;
  const AbilityStep& first = ability.steps[step + 1];
  if (!is_plain_order(first)) return true;
  const int issuer = unit_in(first.from, unit);
  return issuer != absent && receiver_refusal(at_, issuer, unit).empty();
}

Set AbilityUse::candidates(int step) const {
  const Role role = ability.steps[step].subject.role;
  const int named = role < Role::chosen ? unit_in(role, self) : absent;
  const Set among = role >= Role::chosen ? at_.state.living : named == absent ? 0 : only(named);
  return those(among, [&](int unit) { return is_candidate(step, unit); });
}

int AbilityUse::subject_count(int step) const {
  const AbilityStep& select = ability.steps[step];
  return select.subject.role == Role::each ? max_units : amount_of(select.amount, self, progress_->last);
}

bool AbilityUse::allows(const AbilityStep& step, int subject) const {
  return !step.guard || passes(step.guard->clauses, unit_in(step.guard->role, subject));
}

int AbilityUse::amount_of(const Amount& amount, int centre, int theirs) const {
  const int unit = amount.theirs ? theirs : self;
  const int times = amount.per == Amount::Per::once ? 1 : unit == absent ? 0 : count(amount, unit, centre);
  const bool has_x = amount.each == Amount::x || amount.most == Amount::x;
  return amount.total(times, has_x ? at_.keyword(self, ability.keyword) : 0);
}

int AbilityUse::rolled(int faces) const {
  const Resolution& dice = at_.state.dice;
  const Faces<Count> lying = dice.faces();
  int total = 0;
  for (const int option : Members{static_cast<Set>(faces)})
    total += is_among_dice(ability.moment) ? lying[place_of_option(option)] : progress_->faces[option];
  return total;
}

int AbilityUse::count(const Amount& amount, int unit, int centre) const {
  using Per = Amount::Per;
  switch (amount.per) {
    case Per::once:
      return 1;
    case Per::success:
      return successes_;
    case Per::wound:
      return at_.wounds(unit);
    case Per::lost_mini:
      return at_.minis_lost(unit);
    case Per::round:
      return at_.state.round;
    case Per::mini:
      return at_.minis_left(unit);
    case Per::courage:
      return at_.courage(unit);
    case Per::spare_courage:
      return std::max(at_.courage(unit) - at_.unit(unit).count(Token::suppression), 0);
    case Per::removed:
      return progress_->removed;
    case Per::amount:
      return amount_now();
    case Per::weapon:
      return occasion.copies;
    case Per::pip:
      return std::max<int>(at_.state.sides[ability.side].pips, 1);
    case Per::defeated_enemy:
      return std::popcount(at_.battle.armies[1 - ability.side] & ~at_.state.living);
    case Per::token:
      return at_.unit(unit).count(amount.token);
    case Per::stored:
      return at_.unit(unit).stored[amount.value];
    case Per::rolled:
      return rolled(amount.value);
    case Per::unit:
    case Per::token_among:
      break;
  }
  int total = 0;
  for (const int other : Members{at_.state.living}) {
    if (passes(amount.among, other, centre))
      total += amount.per == Per::unit ? 1 : at_.unit(other).count(amount.token);
  }
  return total;
}

}  // namespace enfilade::legion::battle

#include "enfilade/legion/battle/ability_use.hpp"

#include "enfilade/legion/battle/sight.hpp"

namespace enfilade::legion::battle {
namespace {

using Source = HeldAbility::Source;

int commander_of(const Position& at, int side) {
  const Set army = at.army(side);
  const auto nominated = at.state.sides[side].commander;
  if (nominated != absent && has(army, nominated)) return nominated;
  if (army == 0) return absent;
  return first_of((army & at.state.commanders) != 0 ? army & at.state.commanders : army);
}

int self_of(const Position& at, const HeldAbility& ability) {
  if (ability.source == Source::command && !has(at.state.sides[ability.side].in_play, ability.number))
    return absent;
  if (ability.unit == absent) return commander_of(at, ability.side);
  if (!has(at.state.living, ability.unit)) return absent;
  if (ability.source == Source::keyword && at.keyword(ability.unit, ability.keyword) == 0) return absent;
  // A card's rules end with its last mini (p. 18).
  const Set minis = ability.source == Source::card ? at.profile(ability.unit).cards[ability.number].minis : 0;
  return minis == 0 || (minis & at.unit(ability.unit).alive) != 0 ? ability.unit : absent;
}

}  // namespace

AbilityUse::AbilityUse(const Position& at, int ability_number, const Occasion& when)
    : number(ability_number),
      ability(at.battle.abilities[number]),
      self(self_of(at, ability)),
      occasion(when),
      at_(at) {}

Refusal AbilityUse::refusal() const {
  if (self == absent) return "card action: that ability is not in play";
  if (ability.use != absent && has(at_.state.uses[ability.use / 64], ability.use % 64))
    return "card action: it has been used as often as it may be";
  if (ability.cost.uses_card() && has(at_.unit(self).exhausted, ability.number))
    return "exhausted: the card is not ready";
  if (at_.unit(self).count(ability.cost.token) < ability.cost.tokens)
    return "card action: the unit cannot pay its tokens";
  const auto is_met = [&](const Condition& condition) {
    return passes(condition.clauses, unit_in(condition.role));
  };
  return std::ranges::all_of(ability.conditions, is_met) ? "" : "card action: its conditions do not hold";
}

bool AbilityUse::has_subject() const {
  return (ability.subject().role < Role::chosen && ability.first_verb() != Verb::order) || candidates(0) != 0;
}

bool AbilityUse::answers() const {
  const bool is_chosen_card =
      ability.source == Source::command && at_.state.sides[ability.side].card == ability.number;
  if (occasion.it == absent) return occasion.moment != Moment::played || is_chosen_card;
  if (ability.on) return passes(*ability.on, occasion.it);
  if (ability.source != Source::command || occasion.moment != Moment::ordered) return occasion.it == self;
  return occasion.by_card && is_chosen_card && at_.side_of(occasion.it) == ability.side;
}

int AbilityUse::unit_in(Role role) const {
  if (role == Role::self) return self;
  return role == Role::it || role == row_of(ability.moment).it ? occasion.it : occasion.other;
}

bool AbilityUse::is_candidate(int step, int unit) const {
  const Subject& subject = ability.steps[step].subject;
  if (!has(at_.state.living, unit)) return false;
  if (subject.role < Role::chosen ? unit != unit_in(subject.role) : !passes(subject.clauses, unit))
    return false;
  return ability.steps[step + 1].verb != Verb::order || receiver_refusal(at_, self, unit).empty();
}

Set AbilityUse::candidates(int step) const {
  const Role role = ability.steps[step].subject.role;
  const Set among = role >= Role::chosen      ? at_.state.living
                    : unit_in(role) == absent ? 0
                                              : only(unit_in(role));
  return those(among, [&](int unit) { return is_candidate(step, unit); });
}

int AbilityUse::amount(const Amount& amount, int successes) const {
  int times = 1;
  switch (amount.per) {
    case Amount::Per::once:
      break;
    case Amount::Per::success:
      times = successes;
      break;
    case Amount::Per::wound:
      times = at_.wounds(self);
      break;
    case Amount::Per::lost_mini:
      times = at_.minis_lost(self);
      break;
    case Amount::Per::round:
      times = at_.state.round;
      break;
    case Amount::Per::token:
      times = at_.unit(self).count(amount.token);
  }
  return amount.total(times, at_.keyword(self, ability.keyword));
}

bool AbilityUse::passes(const Clauses& clauses, int unit) const {
  return unit != absent && legion::passes(clauses, [&](const Test& test) { return holds(test, unit); });
}

bool AbilityUse::pool_has_own_weapon() const {
  const Salvo& salvo = at_.state.attack;
  if (ability.moment != Moment::form_pool || ability.source != Source::card || salvo.unit != self)
    return false;
  const Profile& profile = at_.profile(self);
  const bool own_card = profile.fielded && ability.number >= std::ssize(profile.fielded->upgrades);
  return any_of(all_below(profile.weapons.size()), [&](int weapon) {
    return salvo.pools[salvo.current].copies[weapon] > 0 &&
           profile.weapons[weapon].card == (own_card ? absent : ability.number);
  });
}

bool AbilityUse::holds(const Test& test, int unit) const {
  using Kind = Test::Kind;
  switch (test.kind) {
    case Kind::unit:
      return true;
    case Kind::allied:
      return at_.side_of(unit) == ability.side;
    case Kind::enemy:
      return at_.side_of(unit) != ability.side;
    case Kind::self:
      return unit == self;
    case Kind::other:
      return unit != self;
    case Kind::wounded:
      return at_.wounds(unit) > 0;
    case Kind::hurt:
      return at_.wounds(unit) + at_.minis_lost(unit) > 0;
    case Kind::engaged:
      return at_.engaged(unit);
    case Kind::suppressed:
      return at_.suppressed(unit);
    case Kind::panicked:
      return at_.panicked(unit);
    case Kind::contesting:
      return at_.contests_a_point(unit);
    case Kind::ordered:
      return at_.unit(unit).order == Order::faceup;
    case Kind::activated:
      return at_.unit(unit).order == Order::activated;
    case Kind::moved:
      return at_.is_activating(unit) && at_.state.activation.moved;
    case Kind::in_sight:
      return in_sight(at_, self, unit);
    case Kind::melee:
    case Kind::ranged:
      return is_of_attack(ability.moment) && !at_.state.attack.overrun &&
             occasion.melee == (test.kind == Kind::melee);
    case Kind::weapon_used:
      return pool_has_own_weapon();
    case Kind::rank:
      return at_.unit(unit).rank == static_cast<Rank>(test.value);
    case Kind::trait:
      return has(at_.profile(unit).traits, test.value);
    case Kind::token:
      return at_.unit(unit).count(static_cast<Token>(test.value)) > 0;
    case Kind::keyword: {
      // Some printed keywords have no value in a battle, since they are actions or name other units.
      const auto keyword = static_cast<Keyword>(test.value);
      const auto& fielded = at_.profile(unit).fielded;
      return at_.keyword(unit, keyword) > 0 ||
             (at_.profile(unit).keywords[keyword] == 0 && fielded && legion::has(fielded->keywords, keyword));
    }
    case Kind::within: {
      // Page 18: a Force card is measured from the leader.
      const bool force =
          ability.source == HeldAbility::Source::card && at_.profile(self).cards[ability.number].force;
      return at_.in_range(self, unit, test.value, force);
    }
    case Kind::deed:
      return occasion.deed == static_cast<Deed>(test.value);
    case Kind::round:
      return at_.state.round == test.value;
    case Kind::named:
      return has(at_.battle.abilities.named[test.value], unit);
  }
  return false;
}

}  // namespace enfilade::legion::battle

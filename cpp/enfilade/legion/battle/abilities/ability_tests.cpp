// What each test of an ability means in a battle.
#include "enfilade/legion/battle/ability_use.hpp"
#include "enfilade/legion/battle/missions/tokens.hpp"
#include "enfilade/legion/battle/sight.hpp"

namespace enfilade::legion::battle {
namespace {

using Kind = TestKind;

bool has_keyword(const Position& at, int unit, Keyword keyword) {
  if (keyword == Keyword::ai) return at.has_ai(unit);
  // Some printed keywords have no value in a battle, since they are actions or name other units.
  const Profile& profile = at.profile(unit);
  return at.keyword(unit, keyword) > 0 || (profile.keywords[keyword] == 0 && profile.fielded &&
                                           legion::has(profile.fielded->keywords, keyword));
}

bool is_near(const Position& at, int unit, Base token) {
  return has(at.state.standing, unit) && at.reaches(token, unit, band_length);
}

bool is_in_arcs(const Position& at, int unit, int centre, Arcs arcs) {
  return at.both_stand(unit, centre) && any_of(arcs, [&](int arc) {
           return geometry::in_arc(at.leader(centre).centre, (at.unit(centre).facing + 90 * arc) % 360,
                                   at.leader(unit));
         });
}

}  // namespace

bool AbilityUse::passes(const Clauses& clauses, int unit, int centre) const {
  return unit != absent &&
         legion::passes(clauses, [&](const Test& test) { return holds(test, unit, centre); });
}

Set AbilityUse::own_weapons() const {
  const Profile& profile = at_.profile(self);
  if (ability.source == HeldAbility::Source::keyword) return 0;
  const bool upgrade =
      is_of_card() && (!profile.fielded || ability.number < std::ssize(profile.fielded->upgrades));
  return those(all_below(profile.weapons.size()), [&](int weapon) {
    return profile.weapons[weapon].command == (is_of_command() ? ability.number : absent) &&
           profile.weapons[weapon].card == (upgrade ? ability.number : absent);
  });
}

// The table of tests has them in these groups.
bool AbilityUse::holds(const Test& test, int unit, int centre) const {
  switch (test.kind) {
    case Kind::unit:
      return true;
    case Kind::allied:
      return at_.side_of(unit) == ability.side;
    case Kind::enemy:
      return at_.side_of(unit) != ability.side;
    case Kind::other:
      return unit != centre;
    case Kind::rank:
      return at_.unit(unit).rank == static_cast<Rank>(test.value);
    case Kind::trait:
      return has(at_.profile(unit).traits, test.value);
    case Kind::token:
      return at_.unit(unit).count(static_cast<Token>(test.value)) > 0;
    case Kind::keyword:
      return has_keyword(at_, unit, static_cast<Keyword>(test.value));
    case Kind::deed:
      return occasion.deed == static_cast<Deed>(test.value);
    case Kind::that_token:
      return is_of_tokens(occasion.moment) && occasion.token == static_cast<Token>(test.value);
    case Kind::fighting:
      return holds_of_place(test, unit, centre);
    default:
      break;
  }
  if (test.kind <= Kind::last)
    return unit ==
           unit_in(static_cast<Role>(static_cast<int>(test.kind) - static_cast<int>(Kind::self)), centre);
  if (test.kind <= Kind::carries) return holds_of_cards(test, unit, centre);
  if (test.kind <= Kind::near_charge) return holds_of_condition(test, unit);
  if (test.kind <= Kind::actions) return holds_of_orders(test, unit);
  if (test.kind <= Kind::has) return holds_of_place(test, unit, centre);
  return test.kind <= Kind::option ? holds_of_occasion(test) : holds_of_own_card(test);
}

bool AbilityUse::holds_of_cards(const Test& test, int unit, int centre) const {
  const Profile& profile = at_.profile(unit);
  switch (test.kind) {
    case Kind::kin:
      return has(at_.battle.kin[centre], unit);
    case Kind::namesake:
      return has(at_.battle.namesakes[centre], unit);
    case Kind::unique:
      return profile.fielded && profile.fielded->card->limit == 1;
    case Kind::small_base:
      return !profile.notched;
    case Kind::carries:
      return any_of(at_.battle.abilities.carried[test.value][unit],
                    [&](int card) { return at_.in_force(unit, card); });
    default:
      return has(at_.battle.abilities.named[test.value], unit);
  }
}

bool AbilityUse::holds_of_condition(const Test& test, int unit) const {
  const Unit& now = at_.unit(unit);
  switch (test.kind) {
    case Kind::stored:
      return now.stored[test.value] > 0;
    case Kind::bounty:
      return now.bounty;
    case Kind::wounded:
      return at_.wounds(unit) > 0;
    case Kind::hurt:
      return at_.wounds(unit) + at_.minis_lost(unit) > 0;
    case Kind::fallen:
      return now.fallen != 0;
    case Kind::half_wounded:
      return 2 * at_.wounds(unit) >= at_.profile(unit).health;
    case Kind::damaged:
      return now.damage != Damage::none;
    case Kind::wounds:
      return at_.wounds(unit) >= (test.value == Amount::x ? at_.keyword(self, ability.keyword) : test.value);
    case Kind::minis:
      return at_.minis_left(unit) >= test.value;
    case Kind::engaged:
      return at_.engaged(unit);
    case Kind::suppressed:
      return at_.suppressed(unit);
    case Kind::panicked:
      return at_.panicked(unit);
    case Kind::undeployed:
      return now.presence == Presence::reserve;
    case Kind::marked:
      return ability.mark != absent && has(at_.state.marked[ability.mark], unit);
    case Kind::nominated:
      return at_.state.sides[at_.side_of(unit)].commander == unit;
    case Kind::can_ready:
      return (now.exhausted & ~now.expended) != 0;
    case Kind::contesting:
      return at_.contests_a_point(unit);
    case Kind::carrying:
      return at_.holds_asset(unit);
    case Kind::near_objective:
      return any_of(at_.state.mission.lying_if(is_point),
                    [&](int which) { return is_near(at_, unit, at_.token(which).base()); });
    case Kind::at_home:
      return at_.wholly_in_territory(unit, at_.side_of(unit));
    default:
      return std::ranges::any_of(at_.state.placed(), [&](const Marker& marker) {
        return marker.kind == Marker::Kind::charge && marker.card == ability.card &&
               is_near(at_, unit, marker.base());
      });
  }
}

bool AbilityUse::holds_of_orders(const Test& test, int unit) const {
  const Activation& activation = at_.state.activation;
  const Order order = at_.unit(unit).order;
  const bool active = at_.is_activating(unit);
  switch (test.kind) {
    case Kind::ordered:
      return order == Order::faceup || (active && activation.had_order);
    case Kind::own_order: {
      const Side& side = at_.state.sides[ability.side];
      return is_of_command() && side.card == ability.number && has(side.ordered, unit);
    }
    case Kind::activated:
      return order == Order::activated;
    case Kind::facedown:
      return order == Order::activated && !(active && activation.had_order);
    case Kind::moved:
      return active && activation.moved;
    case Kind::attacked:
      return active && activation.attacks > 0;
    case Kind::moves:
      return active && activation.move_actions == test.value;
    case Kind::actions:
      return active && activation.actions >= test.value;
    default:
      return active;
  }
}

bool AbilityUse::holds_of_place(const Test& test, int unit, int centre) const {
  constexpr Arcs front = 1;
  constexpr Arcs sides = 10;
  constexpr Arcs rear = 4;
  const int from = unit_in(test.anchor, centre);
  if (from == absent) return false;
  switch (test.kind) {
    case Kind::within:
      // Page 18: a Force card is measured from the leader.
      return at_.in_range(from, unit, test.value, from == self && is_force());
    case Kind::within_half:
      return at_.both_stand(from, unit) &&
             at_.any_mini(from, [&](Base mini) { return at_.reaches(mini, unit, half_band); });
    case Kind::in_sight:
      return in_sight(at_, from, unit);
    case Kind::fighting:
      return has(at_.unit(unit).melee, from) && at_.engaged(unit);
    case Kind::has: {
      int wanted = test.value;
      return any_of(at_.state.living,
                    [&](int other) { return passes(test.inner, other, unit) && --wanted == 0; });
    }
    default:
      return is_in_arcs(at_, unit, from,
                        test.kind == Kind::in_front ? front
                        : test.kind == Kind::behind ? rear
                                                    : sides);
  }
}

bool AbilityUse::holds_of_occasion(const Test& test) const {
  switch (test.kind) {
    case Kind::melee:
      return occasion.melee;
    case Kind::ranged:
      return occasion.ranged;
    case Kind::one_pool:
      return occasion.one_pool;
    case Kind::weapon_used:
    case Kind::weapon_alone: {
      const Set own = unit_in(Role::attacker, self) == self ? own_weapons() : 0;
      return (occasion.weapons & own) != 0 &&
             (test.kind == Kind::weapon_used || (occasion.weapons & ~own) == 0);
    }
    case Kind::spent_aim:
      return occasion.spent_aim;
    case Kind::spent_dodge:
      return occasion.spent_dodge;
    case Kind::wounding:
      return occasion.wounding;
    case Kind::killed:
      return occasion.killed;
    case Kind::by_attack:
      return occasion.by_attack;
    case Kind::thinned:
      return occasion.it != absent && at_.minis_left(occasion.it) < occasion.minis;
    case Kind::amount:
      return amount_now() >= test.value;
    case Kind::by_card:
      return occasion.by_card;
    case Kind::by:
      return occasion.keyword == static_cast<Keyword>(test.value);
    case Kind::success:
      return successes_ > 0;
    case Kind::rolled:
      return rolled(1 << test.value) > 0;
    default:
      return progress_->option == test.value;
  }
}

bool AbilityUse::holds_of_own_card(const Test& test) const {
  const State& state = at_.state;
  const Side& side = state.sides[ability.side];
  switch (test.kind) {
    case Kind::flipped:
      return is_of_card() && has(at_.unit(self).flipped, ability.number);
    case Kind::exhausted:
      return is_of_card() && has(at_.unit(self).exhausted, ability.number);
    case Kind::card_used:
      return is_of_card() && at_.is_activating(self) && has(state.activation.cards_used, ability.number);
    case Kind::divulged:
      return is_of_command() && has(side.divulged, ability.number);
    case Kind::just_played:
      return is_of_command() && side.card == ability.number;
    case Kind::round:
      return state.round == test.value;
    case Kind::pips_equal: {
      const auto pips = [&](int player) { return at_.battle.hands[player][state.sides[player].card].pips; };
      return state.sides[0].card != absent && state.sides[1].card != absent && pips(0) == pips(1);
    }
    default:
      return std::ranges::any_of(state.placed(), [&](const Marker& marker) {
        return marker.kind == Marker::Kind::graffiti && marker.side == ability.side;
      });
  }
}

}  // namespace enfilade::legion::battle

// What each test of an ability means in an attack by name, where some can only be left untold.
#include "enfilade/legion/pool/scene.hpp"
#include "enfilade/words.hpp"

namespace enfilade::legion::named {
namespace {

bool are_allies(Side one, Side other) { return (one == Side::attacker) == (other == Side::attacker); }

}  // namespace

bool Scene::is_told(Side side, Token token) {
  return std::ranges::any_of(token_keys,
                             [&](const TokenKey& row) { return row.side == side && row.token == token; });
}

Side Scene::side_in(Role role, const Listener& listener) {
  if (role == Role::it)
    role = row_of(listener.ability->moment).it == Role::defender ? Role::defender : Role::attacker;
  return role == Role::self ? listener.side : role == Role::attacker ? Side::attacker : Side::defender;
}

Scene::Truth Scene::test(const Test& test, const Listener& listener, Side side) {
  using enum TestKind;
  const Combatant& unit_now = standing_.units[side];
  const Party& party = *parties_[side];
  const Situation& situation = shooter_.situation;
  const Moment moment = listener.ability->moment;
  const auto if_told = [](bool told, bool holds) { return told ? truth(holds) : Truth::untold; };
  switch (test.kind) {
    case unit:
      return Truth::yes;
    case allied:
    case enemy:
      return truth(are_allies(side, listener.side) == (test.kind == allied));
    case self:
    case other:
      return truth((side == listener.side) == (test.kind == self));
    case it:
    case attacker:
    case defender: {
      const Role role = test.kind == it ? Role::it : test.kind == attacker ? Role::attacker : Role::defender;
      return truth(side == side_in(role, listener));
    }
    case wounds:
      return if_told(side != Side::guardian, unit_now.wounds >= test.value);
    case half_wounded:
      return if_told(side != Side::guardian && party.unit != nullptr,
                     party.unit != nullptr && 2 * unit_now.wounds >= party.unit->card->health);
    case minis:
      return if_told(party.minis > 0, party.minis >= test.value);
    case wounded:
      return if_told(side != Side::guardian, unit_now.wounds > 0);
    case hurt:
      return if_told(side != Side::guardian, unit_now.wounds + unit_now.minis_lost > 0);
    case engaged:
      return if_told(side != Side::guardian, unit_now.engaged);
    case suppressed: {
      if (side != Side::defender) return Truth::untold;
      const int braver = (moment == Moment::always ? unit_now : units()[side]).keywords[Keyword::braver];
      const int courage =
          given_[&Attack::courage].value_or(unit_now.courage == 0 ? 0 : unit_now.courage + braver);
      return truth(unit_now.type != unit_type::vehicle && courage > 0 &&
                   unit_now.count(Token::suppression) >= courage);
    }
    case active:
      return truth(side == Side::attacker);
    case activated:
      return if_told(side == Side::attacker, true);
    case moved:
      return truth(side == Side::attacker && situation.moved && moment != Moment::activation_start);
    case melee:
      return truth(legion::is_in_pool(moment) && situation.melee());
    case ranged:
      return truth(legion::is_in_pool(moment) && situation.ranged());
    case one_pool:
      return truth(legion::is_in_pool(moment));
    case weapon_used:
    case weapon_alone: {
      const int own =
          moment == Moment::form_pool && listener.side == Side::attacker ? weapons_from(listener.upgrade) : 0;
      return truth(own > 0 && (test.kind == weapon_used || own == std::ssize(salvo->shots)));
    }
    case flipped:
      return truth(listener.side == Side::attacker && listener.upgrade != nullptr &&
                   listener.upgrade->two_sided && weapons_from(listener.upgrade, 1) > 0);
    case exhausted:
      return truth(situation.exhausted);
    case token:
      return if_told(is_told(side, static_cast<Token>(test.value)), unit_now.tokens[test.value] > 0);
    case keyword: {
      // The tests of one `always` ability do not see another.
      const bool has =
          (moment == Moment::always ? unit_now : units()[side]).keywords[static_cast<Keyword>(test.value)] >
          0;
      return if_told(has || party.unit != nullptr, has);
    }
    case deed:
      return Truth::no;
    case rank:
    case trait:
    case named:
    case like:
    case carries:
    case unique:
    case kin:
    case namesake:
      return test_card(test, listener, side);
    case fighting:
    case within:
    case in_sight:
      return test_place(test, listener, side);
    default:
      return Truth::untold;
  }
}

Scene::Truth Scene::test_card(const Test& test, const Listener& listener, Side side) const {
  const Party& party = *parties_[side];
  if (party.unit == nullptr) {
    const std::string_view word =
        test.kind == Test::Kind::trait && side == Side::defender ? trait_names[test.value] : "";
    return word == "trooper" || word == "vehicle" ? truth(party.is_vehicle() == (word == "vehicle"))
                                                  : Truth::untold;
  }
  const FieldedUnit& unit = *party.unit;
  const FieldedUnit& self = *parties_[listener.side]->unit;
  switch (test.kind) {
    case TestKind::rank:
      return truth(static_cast<int>(unit.rank) == test.value);
    case TestKind::trait:
      return truth((unit.card->traits() >> test.value & 1U) != 0);
    case TestKind::named:
      return truth(unit.is_named(test.name));
    case TestKind::like:
      return truth(unit.is_like(test.name));
    case TestKind::unique:
      return truth(unit.card->limit == 1);
    case TestKind::kin:
      return truth(unit.card->faction == self.card->faction ||
                   (!unit.affiliation.empty() && unit.affiliation == self.affiliation));
    case TestKind::namesake:
      return truth(unit.card->name == self.card->name);
    default:
      return truth(std::ranges::any_of(party.remnant().upgrades, [&](const auto& upgrade) {
        return test.name == fold(upgrade->name) || test.name == upgrade->slot;
      }));
  }
}

Scene::Truth Scene::test_place(const Test& test, const Listener& listener, Side side) const {
  const Situation& situation = shooter_.situation;
  if (test.anchor == Role::source || test.anchor == Role::last) return Truth::untold;
  const Side from = test.anchor == Role::them ? listener.side : side_in(test.anchor, listener);
  const bool with_guardian = side == Side::guardian || from == Side::guardian;
  if (test.kind == Test::Kind::fighting) {
    if (are_allies(side, from)) return Truth::no;
    return with_guardian ? Truth::untold : truth(standing_.units.defender.engaged);
  }
  if (side == from) return Truth::yes;
  // A guardian is close to the defender, and sees it.
  if (are_allies(side, from))
    return test.kind == Test::Kind::in_sight || test.value > 0 ? Truth::yes : Truth::untold;
  const bool stood_elsewhere = situation.moved && listener.ability->moment == Moment::activation_start;
  if (with_guardian || stood_elsewhere) return Truth::untold;
  if (test.kind == Test::Kind::in_sight) return Truth::yes;
  return situation.band ? truth(*situation.band <= test.value) : Truth::untold;
}

int Scene::weapons_from(const UpgradeCard* upgrade, int first) const {
  if (salvo == nullptr) return 0;
  const auto& printed = upgrade != nullptr ? upgrade->weapons : shooter_.party.unit->card->weapons;
  const auto start = printed.begin() + std::min<std::ptrdiff_t>(first, std::ssize(printed));
  return static_cast<int>(std::ranges::count_if(salvo->shots, [&](const auto& shot) {
    return std::find(start, printed.end(), *shooter_.weapons()[shot.first].printed) != printed.end();
  }));
}

Scene::Truth Scene::passes(const Clauses& clauses, const Listener& listener, Side side) {
  Truth all = Truth::yes;
  for (const Clause& clause : clauses) {
    Truth any = Truth::no;
    for (const Test& one : clause.tests) any = std::max(any, test(one, listener, side));
    all = std::min(all, clause.negated && any != Truth::untold ? truth(any == Truth::no) : any);
  }
  return all;
}

}  // namespace enfilade::legion::named

#include "enfilade/legion/pool/scene.hpp"

namespace enfilade::legion::named {
namespace {

using enum Remark::Kind;

bool is_told(Side side, Token token) {
  return std::ranges::any_of(token_keys,
                             [&](const TokenKey& row) { return row.side == side && row.token == token; });
}

bool are_allies(Side one, Side other) { return (one == Side::attacker) == (other == Side::attacker); }

Side side_in(Role role, const Listener& listener) {
  if (role == Role::it)
    role = row_of(listener.ability->moment).it == Role::defender ? Role::defender : Role::attacker;
  return role == Role::self ? listener.side : role == Role::attacker ? Side::attacker : Side::defender;
}

}  // namespace

Scene::Scene(const Shooter& shooter, const Party& defender, const Party& guardian, const GivenKeys& given,
             Choices& choices)
    : shooter_(shooter),
      parties_{&shooter.party, &defender, &guardian},
      given_(given),
      choices_(choices),
      standing_{{shooter.party.combatant, defender.combatant, guardian.combatant}, {}} {
  const bool locked = shooter.situation.melee() && !shooter.party.is_vehicle() && !defender.is_vehicle();
  standing_.units.attacker.engaged = locked || shooter.situation.engaged;
  standing_.units.defender.engaged = locked;
}

void Scene::Standing::change(Side side, const AbilityStep& step, int amount) {
  KeywordValues& keywords = units[side].keywords;
  const int row = static_cast<int>(step.keyword);
  if (step.verb == Verb::lose_keyword) lost[side].set(row);
  const int x = KeywordValues::joined(step.keyword, keywords[step.keyword], amount);
  keywords.set(step.keyword, lost[side][row] ? 0 : x == unlimited ? x : std::min(x, max_x));
}

void Scene::gain(Side side, Token token, int count) {
  Combatant& unit = standing_.units[side];
  const int held = unit.count(token);
  int limit = token == Token::suppression ? max_x : max_tokens;
  if (token == Token::shield) limit = std::max(held, unit.keywords[Keyword::shielded]);
  if (token == Token::suppression && (unit.type == unit_type::vehicle || unit.courage == 0)) limit = held;
  unit.tokens[static_cast<int>(token)] = static_cast<Count>(std::clamp(held + count, 0, limit));
}

BySide<Combatant> Scene::units(bool remarking) {
  Standing now = standing_;
  const auto before = std::ssize(remarks);
  for (const Side side : sides) {
    for (const Listener& listener : parties_[side]->listeners) {
      if (listener.ability->moment != Moment::always) continue;
      if (const auto reason = hindrance(listener)) {
        remarks.push_back({*reason, &listener});
      } else {
        start(listener, now);
      }
    }
  }
  if (!remarking) remarks.erase(remarks.begin() + before, remarks.end());
  return now.units;
}

Scene::Truth Scene::test(const Test& test, const Listener& listener, Side side) {
  using enum TestKind;
  const Combatant& unit_now = standing_.units[side];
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
    case activated:
      return if_told(side == Side::attacker, true);
    case moved:
      return truth(side == Side::attacker && situation.moved && moment != Moment::activation_start);
    case melee:
      return truth(legion::is_in_pool(moment) && situation.melee());
    case ranged:
      return truth(legion::is_in_pool(moment) && situation.ranged());
    case weapon_used:
      return truth(moment == Moment::form_pool && listener.side == Side::attacker &&
                   is_in_pool(listener.upgrade));
    case token:
      return if_told(is_told(side, static_cast<Token>(test.value)), unit_now.tokens[test.value] > 0);
    case keyword: {
      // The tests of one `always` ability do not see another.
      const bool has =
          (moment == Moment::always ? unit_now : units()[side]).keywords[static_cast<Keyword>(test.value)] >
          0;
      return if_told(has || parties_[side]->unit != nullptr, has);
    }
    case deed:
      return Truth::no;
    case rank:
    case trait:
    case named:
      return test_card(test, side);
    case within:
    case in_sight:
      return test_place(test, listener, side);
    default:
      return Truth::untold;
  }
}

Scene::Truth Scene::test_card(const Test& test, Side side) const {
  const Party& party = *parties_[side];
  if (party.unit == nullptr) {
    const std::string_view word =
        test.kind == Test::Kind::trait && side == Side::defender ? trait_names[test.value] : "";
    return word == "trooper" || word == "vehicle" ? truth(party.is_vehicle() == (word == "vehicle"))
                                                  : Truth::untold;
  }
  const UnitCard& card = *party.unit->card;
  if (test.kind == Test::Kind::rank) return truth(static_cast<int>(card.rank) == test.value);
  return truth(test.kind == Test::Kind::trait ? (card.traits() >> test.value & 1U) != 0
                                              : card.is_named(test.name));
}

Scene::Truth Scene::test_place(const Test& test, const Listener& listener, Side side) const {
  const Situation& situation = shooter_.situation;
  if (side == listener.side) return Truth::yes;
  // A guardian is close to the defender, and sees it.
  if (are_allies(side, listener.side))
    return test.kind == Test::Kind::in_sight || test.value > 0 ? Truth::yes : Truth::untold;
  const bool stood_elsewhere = situation.moved && listener.ability->moment == Moment::activation_start;
  if (side == Side::guardian || listener.side == Side::guardian || stood_elsewhere) return Truth::untold;
  if (test.kind == Test::Kind::in_sight) return Truth::yes;
  return situation.band ? truth(*situation.band <= test.value) : Truth::untold;
}

bool Scene::is_in_pool(const UpgradeCard* upgrade) const {
  return salvo != nullptr && std::ranges::any_of(salvo->shots, [&](const auto& shot) {
           const Weapon& weapon = shooter_.weapons()[shot.first];
           const auto& printed = upgrade != nullptr ? upgrade->weapons : shooter_.party.unit->card->weapons;
           return std::ranges::count(printed, *weapon.printed) > 0;
         });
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

Scene::Truth Scene::conditions(const Listener& listener) {
  const Ability& ability = *listener.ability;
  Truth all = ability.on ? passes(*ability.on, listener, side_in(Role::it, listener)) : Truth::yes;
  for (const Condition& condition : ability.conditions)
    all = std::min(all, passes(condition.clauses, listener, side_in(condition.role, listener)));
  if (ability.subject().role < Role::chosen) return all;
  Truth candidate = Truth::no;
  for (const Side side : sides) {
    if (side != Side::guardian || parties_.guardian->unit != nullptr)
      candidate = std::max(candidate, passes(ability.subject().clauses, listener, side));
  }
  return std::min(all, candidate);
}

std::optional<Remark::Kind> Scene::hindrance(const Listener& listener) {
  const Cost& cost = listener.ability->cost;
  if (listener.upgrade != nullptr && !parties_[listener.side]->keeps(*listener.upgrade)) return mini_lost;
  const bool used = std::ranges::count(exhausted_, std::pair(listener.side, listener.card)) > 0;
  if (cost.uses_card() && (shooter_.situation.exhausted || used)) return exhausted;
  if (const Truth holds = conditions(listener); holds != Truth::yes)
    return holds == Truth::no ? unmet : untold;
  if (cost.kind != Cost::Kind::spend) return std::nullopt;
  if (!is_told(listener.side, cost.token)) return untold;
  return standing_.units[listener.side].count(cost.token) < cost.tokens ? std::optional(unpaid)
                                                                        : std::nullopt;
}

std::optional<int> Scene::amount(const Amount& amount, const Listener& listener) const {
  const Combatant& self = standing_.units[listener.side];
  const auto counted = [&](bool told, int times) {
    return told ? std::optional(amount.total(times, 0)) : std::nullopt;
  };
  switch (amount.per) {
    case Amount::Per::once:
      return amount.total(1, 0);
    case Amount::Per::wound:
      return counted(listener.side != Side::guardian, self.wounds);
    case Amount::Per::lost_mini:
      return counted(listener.side != Side::guardian, self.minis_lost);
    case Amount::Per::token:
      return counted(is_told(listener.side, amount.token), self.count(amount.token));
    default:
      return std::nullopt;
  }
}

void Scene::play(Moment moment) {
  for (const Side side : sides) {
    for (const Listener& listener : parties_[side]->listeners) {
      const Ability& ability = *listener.ability;
      if (ability.moment != moment) continue;
      if (const auto reason = hindrance(listener)) {
        remarks.push_back({*reason, &listener});
        continue;
      }
      // Of two equal choices the first stands, so an ability is used unless that would waste tokens.
      const bool spends = ability.cost.kind == Cost::Kind::spend;
      if ((ability.optional || moment == Moment::free_action) &&
          choices_.choose(side, 2) == (spends ? 0 : 1)) {
        remarks.push_back({declined, &listener});
        continue;
      }
      if (ability.cost.uses_card()) exhausted_.emplace_back(side, listener.card);
      if (spends) {
        gain(side, ability.cost.token, -ability.cost.tokens);
        remarks.push_back({paid, &listener});
      }
      start(listener, standing_);
    }
  }
}

void Scene::start(const Listener& listener, Standing& standing) {
  const std::vector<AbilityStep>& steps = listener.ability->steps;
  for (auto select = steps.begin(); select != steps.end();) {
    const auto end = std::ranges::find(select + 1, steps.end(), Verb::select, &AbilityStep::verb);
    const Subject& subject = select->subject;
    if (subject.role < Role::chosen)
      play_steps(listener, {select + 1, end}, side_in(subject.role, listener), standing);
    int left = select->amount.each;
    for (const Side side : sides) {
      if (subject.role < Role::chosen || (side == Side::guardian && parties_.guardian->unit == nullptr))
        continue;
      const Truth fits = passes(subject.clauses, listener, side);
      if (fits == Truth::untold) remarks.push_back({untold, &listener, &*select});
      if (fits != Truth::yes) continue;
      // The table may hold other candidates, so none of these has to be chosen.
      const int most = subject.repeats ? left : std::min(left, 1);
      const int times = subject.role == Role::each ? 1 : most - choices_.choose(listener.side, most + 1);
      left -= times;
      for (int time = 0; time < times; ++time) play_steps(listener, {select + 1, end}, side, standing);
    }
    select = end;
  }
}

void Scene::play_steps(const Listener& listener, std::span<const AbilityStep> steps, Side subject,
                       Standing& standing) {
  for (std::size_t first = 0; first < steps.size();) {
    int options = 1;
    while (steps[first + options - 1].or_next) ++options;
    play_step(listener, steps[first + choices_.choose(listener.side, options)], subject, standing);
    first += options;
  }
}

void Scene::play_step(const Listener& listener, const AbilityStep& step, Side subject, Standing& standing) {
  constexpr std::array unplayable{Verb::wound, Verb::wound_mini, Verb::heal, Verb::recover,
                                  Verb::place_smoke};
  // What an activation's other steps have done is part of the question.
  const bool in_pool = legion::is_in_pool(listener.ability->moment);
  const bool moves_tokens =
      in_pool && (step.verb == Verb::gain || step.verb == Verb::remove) && is_told(subject, step.token);
  const std::optional<int> count = amount(step.amount, listener);
  Remark::Kind kind = acted;
  if (step.verb == Verb::nothing) return;
  if (step.verb == Verb::roll || step.verb == Verb::unmodelled ||
      (in_pool && std::ranges::count(unplayable, step.verb) > 0)) {
    kind = unmodelled;
  } else if (!step.lasts() && !moves_tokens) {
    kind = no_bearing;
  } else if (!count) {
    kind = step.amount.per == Amount::Per::success ? unmodelled : untold;
  } else if (step.lasts()) {
    standing.change(subject, step, *count);
  } else {
    gain(subject, step.token, step.verb == Verb::gain ? *count : -*count);
  }
  remarks.push_back({kind, &listener, &step, subject, count.value_or(0)});
}

}  // namespace enfilade::legion::named

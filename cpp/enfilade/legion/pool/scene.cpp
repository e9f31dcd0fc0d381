#include "enfilade/legion/pool/scene.hpp"

namespace enfilade::legion::named {
namespace {

using enum Remark::Kind;

// The solver knows one colour of defense dice, and aims that reroll two.
bool is_beyond_the_solver(const AbilityStep& step, const Combatant& subject) {
  if (step.verb != Verb::keyword) return false;
  switch (step.keyword) {
    case Keyword::upgraded_defense:
      return subject.defense != DefenseDie::red;
    case Keyword::downgraded_defense:
      return subject.defense != DefenseDie::white;
    case Keyword::added_defense:
    case Keyword::added_white_defense:
    case Keyword::weak_aims:
      return true;
    default:
      return false;
  }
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

Scene::Truth Scene::allows(const Listener& listener, const AbilityStep& step, Side subject) {
  Truth all = Truth::yes;
  if (const auto& guard = step.guard)
    all = passes(guard->clauses, listener,
                 guard->role == Role::them ? subject : side_in(guard->role, listener));
  if (step.toward && step.keyword == Keyword::guardian)
    all = std::min(all, passes(*step.toward, listener, Side::defender));
  return all;
}

// `side` is the unit that it is counted on.
std::optional<int> Scene::amount(const Amount& amount, Side side) const {
  const Combatant& self = standing_.units[side];
  const auto counted = [&](bool told, int times) {
    return told ? std::optional(amount.total(times, 0)) : std::nullopt;
  };
  switch (amount.per) {
    case Amount::Per::once:
      return amount.total(1, 0);
    case Amount::Per::wound:
      return counted(side != Side::guardian, self.wounds);
    case Amount::Per::lost_mini:
      return counted(side != Side::guardian, self.minis_lost);
    case Amount::Per::token:
      return counted(is_told(side, amount.token), self.count(amount.token));
    case Amount::Per::mini:
      return counted(parties_[side]->minis > 0, parties_[side]->minis);
    case Amount::Per::courage:
      return counted(parties_[side]->unit != nullptr, self.courage);
    case Amount::Per::pip:
      return counted(side == Side::attacker, shooter_.situation.pips);
    case Amount::Per::weapon: {
      if (salvo == nullptr) return std::nullopt;
      int copies = 0;
      for (const WeaponUse& use : salvo->uses) copies += use.copies;
      return amount.total(copies, 0);
    }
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
    std::vector<const AbilityStep*> open;
    do {
      const Truth holds = allows(listener, steps[first], subject);
      if (holds == Truth::yes) open.push_back(&steps[first]);
      if (holds == Truth::untold) remarks.push_back({untold, &listener, &steps[first]});
    } while (steps[first++].or_next);
    if (!open.empty())
      play_step(listener, *open[choices_.choose(listener.side, static_cast<int>(open.size()))], subject,
                standing);
  }
}

void Scene::play_step(const Listener& listener, const AbilityStep& step, Side subject, Standing& standing) {
  constexpr std::array unplayable{Verb::wound, Verb::wound_mini, Verb::heal, Verb::recover,
                                  Verb::place_smoke};
  // What an activation's other steps have done is part of the question.
  const bool in_pool = legion::is_in_pool(listener.ability->moment);
  const bool moves_tokens =
      in_pool && (step.verb == Verb::gain || step.verb == Verb::remove) && is_told(subject, step.token);
  const std::optional<int> count = amount(step.amount, step.amount.theirs ? subject : listener.side);
  Remark::Kind kind = acted;
  if (step.verb == Verb::nothing) return;
  if (step.verb == Verb::roll || step.verb == Verb::unmodelled ||
      is_beyond_the_solver(step, standing.units[subject]) ||
      (in_pool && std::ranges::count(unplayable, step.verb) > 0)) {
    kind = unmodelled;
  } else if ((!step.lasts() && !moves_tokens) || (step.toward && step.keyword != Keyword::guardian)) {
    kind = no_bearing;
  } else if (!count) {
    kind = step.amount.per == Amount::Per::success || step.amount.per == Amount::Per::rolled ? unmodelled
                                                                                             : untold;
  } else if (step.lasts()) {
    standing.change(subject, step, *count);
  } else {
    gain(subject, step.token, step.verb == Verb::gain ? *count : -*count);
  }
  remarks.push_back({kind, &listener, &step, subject, count.value_or(0)});
}

}  // namespace enfilade::legion::named

// An ability as a sentence for players.
#include "enfilade/legion/cards/ability.hpp"
#include "enfilade/words.hpp"

namespace enfilade::legion {
namespace {

using std::string;

string filled(std::string_view pattern, const string& with) {
  string text(pattern);
  const std::size_t gap = text.find("{}");
  return gap == string::npos ? text : text.replace(gap, 2, with);
}

void join(string& text, std::string_view separator, const string& more) {
  if (!more.empty()) text += (text.empty() ? "" : string(separator)) + more;
}

string figure(int number) { return number == Amount::x ? "X" : std::to_string(number); }

string in_words(const Test& test) {
  using enum Test::Kind;
  switch (test.kind) {
    case rank:
      return string(rank_names[test.value]);
    case trait:
      return string(trait_names[test.value]);
    case token:
      return "with " + string(token_names[test.value]) + " tokens";
    case keyword:
      return "with " + string(row_of(static_cast<Keyword>(test.value)).name);
    case within:
      return "within range " + figure(test.value);
    case deed:
      return "ending its " + string(deed_names[test.value]);
    case round:
      return "in round " + figure(test.value);
    case named: {
      string name;
      for (const std::string_view word : split(test.name, '_')) join(name, " ", string(word));
      return "named \"" + name + "\"";
    }
    case hurt:
      return "wounded or short of a mini";
    case melee:
      return "in a melee attack";
    case ranged:
      return "in a ranged attack";
    case weapon_used:
      return "using this card's weapon";
    case self:
      return "this unit";
    default:
      return string(plain_test_names[static_cast<int>(test.kind)]);
  }
}

string in_words(const Clause& clause) {
  string text;
  for (const Test& test : clause.tests) join(text, " or ", in_words(test));
  return (clause.negated ? "not " : "") + text;
}

// "enemy trooper unit (within range 2, not commander)"
string kind_of_unit(const Clauses& clauses, bool plural) {
  using enum Test::Kind;
  string before;
  string after;
  for (const Clause& clause : clauses) {
    const Test::Kind kind = clause.tests[0].kind;
    const bool adjective = kind == allied || kind == enemy || kind == other || kind == rank || kind == trait;
    if (adjective && !clause.negated) {
      join(before, " ", in_words(clause));
    } else if (kind != unit) {
      join(after, ", ", in_words(clause));
    }
  }
  join(before, " ", plural ? "units" : "unit");
  return before + (after.empty() ? "" : " (" + after + ")");
}

string in_words(Role role, const string& self) {
  constexpr std::array names{"", "that unit", "the attacker", "the defender"};
  return role == Role::self ? self : names[static_cast<int>(role)];
}

string subject_in_words(const AbilityStep& step, const string& self) {
  const Subject& subject = step.subject;
  if (subject.role < Role::chosen) return in_words(subject.role, self);
  if (subject.role == Role::each) return "each " + kind_of_unit(subject.clauses, false);
  const bool several = step.amount.each != 1;
  return (several ? "each of " : "") + string(subject.optional ? "up to " : "") + figure(step.amount.each) +
         " " + kind_of_unit(subject.clauses, several) + (subject.repeats ? ", which may be the same," : "");
}

string multiplier(const Amount& amount) {
  if (amount.per == Amount::Per::once) return "";
  const string thing = amount.per == Amount::Per::token
                           ? string(token_names[static_cast<int>(amount.token)]) + " token"
                           : string(per_names[static_cast<int>(amount.per)]);
  return " for each " + thing + " (at most " + figure(amount.most) + ")";
}

string object_of(const AbilityStep& step) {
  const string count = figure(step.amount.each);
  const string per = multiplier(step.amount);
  const string name(row_of(step.keyword).name);
  switch (step.verb) {
    case Verb::gain:
    case Verb::remove:
      return (fold(step.text).ends_with("_all") ? "all" : count) + " " +
             string(token_names[static_cast<int>(step.token)]) + (count == "1" ? " token" : " tokens") + per;
    case Verb::lose_keyword:
      return name;
    case Verb::keyword:
      if (step.text.find_first_of("0123456789X") == string::npos || name.ends_with("Weapons")) return name;
      return has_role(step.keyword, keyword_role::unprinted) && step.keyword != Keyword::set_speed
                 ? count + " " + name + per
                 : name + " " + count + per;
    case Verb::roll: {
      const std::array faces{"blank", "surge", step.roll.defense ? "block" : "hit", "crit"};
      string successes;
      for (int face = 0; face < std::ssize(faces); ++face)
        join(successes, " or ", step.roll.faces >> face & 1 ? faces[face] : "");
      return count + " " + std::array{"red", "black", "white"}[step.roll.colour] +
             (step.roll.defense ? " defense" : " attack") + (count == "1" ? " die" : " dice") + per +
             ", where each " + successes + " is a success";
    }
    case Verb::unmodelled:
      return step.text;
    default:
      return count + per;
  }
}

string steps_in_words(const Ability& ability, const string& self) {
#define ENFILADE_WORDS(key, benefit, words) std::string_view(words),
  constexpr std::array patterns{ENFILADE_VERBS(ENFILADE_WORDS)};
#undef ENFILADE_WORDS
  string text;
  std::string_view separator;
  for (const AbilityStep& step : ability.steps) {
    if (step.verb == Verb::select) {
      join(text, "; then ", subject_in_words(step, self));
      separator = " ";
      continue;
    }
    join(text, separator, filled(patterns[static_cast<int>(step.verb)], object_of(step)));
    if (step.lasts() && ability.moment != Moment::always)
      text += " for the " + string(duration_names[static_cast<int>(ability.until)]);
    separator = step.or_next ? " or " : ", and ";
  }
  return text;
}

string cost_in_words(const Cost& cost) {
  constexpr std::array card_costs{"", "exhaust this card", "exhaust this card for the round",
                                  "expend this card"};
  if (cost.kind != Cost::Kind::spend) return card_costs[static_cast<int>(cost.kind)];
  return "spend " + figure(cost.tokens) + " " + string(token_names[static_cast<int>(cost.token)]);
}

}  // namespace

string in_words(const Ability& ability, Printing printing) {
  const bool command = printing == Printing::command;
  const string self = command ? "its commander" : "this unit";
  const string usual = command && ability.moment == Moment::ordered ? "a unit that this card reaches" : self;
  string text =
      filled(row_of(ability.moment).words, ability.on ? "any " + kind_of_unit(*ability.on, false) : usual);
  string conditions;
  for (const Condition& condition : ability.conditions) {
    string clauses;
    for (const Clause& clause : condition.clauses) join(clauses, " and ", in_words(clause));
    join(conditions, " and ", in_words(condition.role, self) + " is " + clauses);
  }
  if (!conditions.empty()) text += ", if " + conditions;
  if (ability.limit) text += ", once per " + string(duration_names[static_cast<int>(*ability.limit)]);
  if (ability.cost.kind != Cost::Kind::none) {
    text += ", you may " + cost_in_words(ability.cost);
  } else if (ability.optional) {
    text += ", if you wish";
  }
  return text + ": " + steps_in_words(ability, self) + ".";
}

}  // namespace enfilade::legion

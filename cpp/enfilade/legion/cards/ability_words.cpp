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

string spaced(string key) {
  std::ranges::replace(key, '_', ' ');
  return key;
}

string in_words(Role role, const string& self) {
  constexpr std::array names{
      "", "that unit", "the attacker", "the defender", "the source", "the unit chosen before", "it"};
  return role == Role::self ? self : names[static_cast<int>(role)];
}

string faces_in_words(int faces, bool defense = false) {
  string text;
  for (int face = 0; face < 4; ++face)
    join(text, " or ",
         (faces >> face & 1) == 0 ? ""
         : defense && face == 2   ? "block"
                                  : string(face_words[face]));
  return text;
}

string kind_of_unit(const Clauses& clauses, bool plural);

string object_of(const Test& test) {
  using enum TestKind;
  switch (test.kind) {
    case rank:
      return string(rank_names[test.value]);
    case trait:
      return string(trait_names[test.value]);
    case token:
    case that_token:
      return string(token_names[test.value]);
    case keyword:
    case by:
      return string(row_of(static_cast<Keyword>(test.value)).name);
    case deed:
      return string(deed_names[test.value]);
    case stored:
      return string(store_names[test.value]);
    case rolled:
      return string(face_words[test.value]);
    case Test::Kind::has:
      return figure(test.value) + " " + kind_of_unit(test.inner, test.value != 1);
    default:
      return test.name.empty() ? figure(test.value) : spaced(test.name);
  }
}

string in_words(const Test& test) {
  if (test.kind == Test::Kind::last) return in_words(Role::last, "");
  const string text = filled(row_of(test.kind).words, object_of(test));
  if (test.kind == Test::Kind::fighting) return text + " with " + in_words(test.anchor, "this unit");
  return test.anchor == Role::them ? text : text + " of " + in_words(test.anchor, "this unit");
}

string in_words(const Clause& clause) {
  string text;
  for (const Test& test : clause.tests) join(text, " or ", in_words(test));
  return (clause.negated ? "not " : "") + text;
}

// "enemy trooper unit (within range 2, not commander)"
string kind_of_unit(const Clauses& clauses, bool plural) {
  using enum TestKind;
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

// Tests of the occasion are not about the unit that a condition names.
string topic_of(Test::Kind kind, const string& who) {
  using enum TestKind;
  if (kind >= melee && kind <= killed) return "the attacker";
  if (kind >= success && kind <= option) return "this card's player";
  return kind == round || kind == pips_equal ? "the game" : who;
}

string in_words(const Condition& condition, const string& self) {
  string text;
  string topic;
  for (const Clause& clause : condition.clauses) {
    const string next = topic_of(clause.tests[0].kind, in_words(condition.role, self));
    join(text, " and ", (next == topic ? "" : next + " is ") + in_words(clause));
    topic = next;
  }
  return text;
}

string thing_counted(const Amount& amount) {
  using Per = Amount::Per;
  string tokens = string(token_names[static_cast<int>(amount.token)]) + " token";
  switch (amount.per) {
    case Per::token:
      return tokens;
    case Per::stored:
      return "stored " + string(store_names[amount.value]) + " token";
    case Per::rolled:
      return "rolled " + faces_in_words(amount.value);
    case Per::unit:
      return kind_of_unit(amount.among, false);
    case Per::token_among:
      return tokens + " on " + kind_of_unit(amount.among, true);
    default:
      return string(per_names[static_cast<int>(amount.per)]);
  }
}

string multiplier(const Amount& amount) {
  if (amount.per == Amount::Per::once) return "";
  constexpr int lowest_own_limit = 20;  // a cap from here up is the engine's, and not the card's
  return " for each " + thing_counted(amount) + (amount.theirs ? " of its own" : "") +
         (amount.most < lowest_own_limit ? " (at most " + figure(amount.most) + ")" : "");
}

string subject_in_words(const AbilityStep& step, const string& self) {
  const Subject& subject = step.subject;
  if (subject.role < Role::chosen) return in_words(subject.role, self);
  if (subject.role == Role::each) return "each " + kind_of_unit(subject.clauses, false);
  const bool several = step.amount.each != 1;
  return (several ? "each of " : "") + string(subject.optional ? "up to " : "") + figure(step.amount.each) +
         " " + kind_of_unit(subject.clauses, several) + multiplier(step.amount) +
         (subject.repeats ? ", which may be the same," : "") +
         (subject.by_opponent ? ", which the opponent picks," : "");
}

string tokens_in_words(const AbilityStep& step) {
  const bool all = step.amount.most == unlimited;
  const std::string_view kind = step.that ? "such"
                                : row_of(step.verb).object == Object::store
                                    ? store_names[step.value]
                                    : token_names[static_cast<int>(step.token)];
  return (all ? "all" : figure(step.amount.each)) + " " + string(kind) +
         (step.amount.each == 1 ? " token" : " tokens") + multiplier(step.amount) +
         (step.verb == Verb::take ? " from " + in_words(step.from, "this unit") : "");
}

string keyword_in_words(const AbilityStep& step) {
  const string name(row_of(step.keyword).name);
  const string count = figure(step.amount.each);
  const string toward = step.toward ? " for any " + kind_of_unit(*step.toward, false) : "";
  const bool counted = step.amount.most != unlimited || step.amount.each != 1;
  if (!counted || step.amount.each == unlimited) return name + toward;
  const bool trails = !has_role(step.keyword, keyword_role::unprinted) || name.ends_with(" of");
  return (trails ? name + " " + count : count + " " + name) + multiplier(step.amount) + toward;
}

string object_of(const AbilityStep& step) {
  const string count = figure(step.amount.each);
  const string per = multiplier(step.amount);
  const Object object = row_of(step.verb).object;
  if (object == Object::tokens || object == Object::store) return tokens_in_words(step);
  if (object == Object::name) return spaced(step.name);
  switch (step.verb) {
    case Verb::lose_keyword:
      return string(row_of(step.keyword).name);
    case Verb::keyword:
      return keyword_in_words(step);
    case Verb::roll:
      return count + " " + std::array{"red", "black", "white"}[step.roll.colour] +
             (step.roll.defense ? " defense" : " attack") + (count == "1" ? " die" : " dice") + per +
             (step.roll.faces == 0
                  ? ""
                  : ", where each " + faces_in_words(step.roll.faces, step.roll.defense) + " is a success");
    case Verb::turn:
      return "a " + faces_in_words(step.value) + " to a " + faces_in_words(step.roll.faces);
    case Verb::cancel:
      return count + " " + faces_in_words(step.value) + (count == "1" ? " result" : " results") + per;
    case Verb::unmodelled:
      return step.text;
    default:
      return count + per;
  }
}

// Empty for a keyword that reads well after "has".
string relation_in_words(Keyword keyword) {
  switch (keyword) {
    case Keyword::backs_up:
      return "can give Backup to any {}";
    case Keyword::must_attack:
      return "must attack any {} if it can";
    case Keyword::also_coordinates:
      return "can use Coordinate on any {}";
    case Keyword::takes_orders:
      return "may take orders from any {}";
    case Keyword::refuses_orders:
      return "cannot take orders from any {}";
    case Keyword::borrows_one:
      return "may spend one token of any {}";
    case Keyword::borrows_all:
      return "may spend the tokens of any {}";
    default:
      return "";
  }
}

string step_in_words(const AbilityStep& step) {
  if (const string relation = relation_in_words(step.keyword); step.toward && !relation.empty())
    return filled(relation, kind_of_unit(*step.toward, false));
  if (step.keyword >= Keyword::keeps_aim && step.keyword <= Keyword::keeps_suppression) {
    const std::string_view name = row_of(step.keyword).name;
    return "keeps up to " + figure(step.amount.each) + " of its " + string(name.substr(0, name.find(' '))) +
           " tokens in the End Phase";
  }
  return filled(row_of(step.verb).words, object_of(step));
}

string steps_in_words(const Ability& ability, const string& self) {
  string text;
  std::string_view separator;
  for (const AbilityStep& step : ability.steps) {
    if (step.verb == Verb::select) {
      join(text, "; then ", subject_in_words(step, self));
      separator = " ";
      continue;
    }
    join(text, separator, step_in_words(step));
    if ((step.lasts() || step.verb == Verb::mark) && ability.moment != Moment::always)
      text += " for the " + string(duration_names[static_cast<int>(step.until.value_or(ability.until))]);
    if (step.guard) text += " if " + in_words(*step.guard, self);
    separator = step.or_next ? " or " : ", and ";
  }
  return text;
}

string cost_in_words(const Cost& cost) {
  constexpr std::array card_costs{"",
                                  "exhaust this card",
                                  "exhaust this card for the round",
                                  "expend this card",
                                  "",
                                  "spend a pass",
                                  "forgo an order"};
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
  for (const Condition& condition : ability.conditions) join(conditions, " and ", in_words(condition, self));
  if (ability.in_hand) text += ", from the hand";
  if (!conditions.empty()) text += ", if " + conditions;
  if (ability.limit) {
    text += ", " + (ability.times == 1 ? "once" : figure(ability.times) + " times") + " per " +
            string(duration_names[static_cast<int>(*ability.limit)]);
  }
  if (ability.cost.kind != Cost::Kind::none) {
    text += ", you may " + cost_in_words(ability.cost);
  } else if (ability.optional) {
    text += ", if you wish";
  }
  return text + ": " + steps_in_words(ability, self) + ".";
}

}  // namespace enfilade::legion

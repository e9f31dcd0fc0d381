// Reads tests, and the conditions and subjects that are made of them.
#include "enfilade/legion/cards/phrase.hpp"
#include "enfilade/words.hpp"

namespace enfilade::legion {
namespace {

constexpr int deepest_brackets = 2;

constexpr auto test_spellings = [] {
  std::array<std::string_view, static_cast<int>(TestKind::rank)> keys{};
  for (std::size_t row = 0; row < keys.size(); ++row) keys[row] = test_rows[row].key;
  return keys;
}();

constexpr bool is_measured(TestKind kind) { return kind >= TestKind::within && kind <= TestKind::in_sight; }

}  // namespace

std::optional<Test> Phrase::irregular_test() {
  using Kind = Test::Kind;
  if (const auto found = take_any(deed_names)) return Test{Kind::deed, *found};
  if (const auto found = take_any(rank_names)) return Test{Kind::rank, *found};
  if (const auto found = take_any(trait_names)) return Test{Kind::trait, *found};
  if (const auto role = take_role("engaged with")) return Test{.kind = Kind::fighting, .anchor = *role};
  if (take("units")) return Test{Kind::unit};
  if (take("token")) return Test{Kind::that_token, static_cast<int>(token())};
  if (!take("with")) return std::nullopt;
  // This is the one keyword that starts as a token does.
  if (take("surge to crit")) return Test{Kind::keyword, static_cast<int>(Keyword::surge_to_crit)};
  const auto found = take_any(token_names);
  return found ? Test{Kind::token, *found} : Test{Kind::keyword, static_cast<int>(keyword())};
}

Test Phrase::test() {
  if (std::optional<Test> found = irregular_test()) return *found;
  const auto row = take_any(test_spellings);
  if (!row) {
    if (ended()) refuse("lacks a test, such as 'trooper'");
    if (comes("friendly")) refuse("should say 'allied', which is the word of the current rules");
    std::vector<std::string> spaced(test_spellings.begin(), test_spellings.end());
    for (std::string& key : spaced) std::ranges::replace(key, '_', ' ');
    std::vector<std::string_view> known{"with", "token", "not", "or"};
    known.insert(known.end(), spaced.begin(), spaced.end());
    for (const Words more : {Words(deed_names), Words(rank_names), Words(trait_names)})
      known.insert(known.end(), more.begin(), more.end());
    throw UnknownWord(field_, "test", words_[next_], known);
  }
  Test found{static_cast<Test::Kind>(*row)};
  const Object object = row_of(found.kind).object;
  const bool may_be_none = found.kind == Test::Kind::within || found.kind == Test::Kind::moves;
  if (object == Object::number)
    found.value = number(may_be_none ? 0 : 1, found.kind == Test::Kind::within ? 20 : 50);
  if (object == Object::name) found.name = name();
  if (object == Object::keyword) found.value = static_cast<int>(keyword());
  if (object == Object::store) found.value = expect(store_names, "stored token");
  if (object == Object::face) found.value = place_of_face(expect(face_words, "face"));
  if (found.kind == Test::Kind::has) found.inner = bracketed();
  if (is_measured(found.kind)) found.anchor = take_role("of").value_or(Role::them);
  return found;
}

// The words among a subject's tests that say how it is chosen.
bool Phrase::read_manner(AbilityStep& select) {
  if (take("repeating")) return select.subject.repeats = true;
  if (take("by the opponent")) return select.subject.by_opponent = true;
  if (!comes("per")) return false;
  multiply(select.amount, most_units);
  return true;
}

Clauses Phrase::clauses(AbilityStep* select) {
  Clauses all;
  while (!ended() && !comes(")")) {
    if (take(",") || (select != nullptr && read_manner(*select))) continue;
    Clause& clause = all.emplace_back();
    clause.negated = take("not");
    do {
      clause.tests.push_back(test());
    } while (take("or") || take(", or"));
  }
  return all;
}

Clauses Phrase::bracketed() {
  if (!take("(")) refuse("needs tests in brackets, such as '(enemy within 1)'");
  if (++depth_ > deepest_brackets) refuse("has brackets deeper than the limit of 2");
  Clauses inner = clauses();
  if (!take(")")) refuse("lacks a closing bracket");
  --depth_;
  return inner;
}

Clauses Phrase::all_clauses() {
  Clauses all = clauses();
  finish();
  return all;
}

Condition Phrase::condition(Role usual) {
  const Role role = take_role("", "is").value_or(usual);
  Condition found{role, all_clauses()};
  if (found.clauses.empty()) refuse("lacks a test, such as 'wounded'");
  return found;
}

bool Phrase::names_subject() const {
  Phrase ahead = *this;
  return !ended() && (number_in(words_[0]) || ahead.take_role() || ahead.take("each") ||
                      ahead.take("up to") || ahead.take("x"));
}

AbilityStep Phrase::subject() {
  AbilityStep step{.verb = Verb::select, .text = text_};
  Subject& found = step.subject;
  if (!names_subject() || comes("them")) {
    constexpr auto openings = std::to_array<std::string_view>(
        {"self", "it", "attacker", "defender", "source", "each", "1", "up to 1"});
    throw UnknownWord(field_, "subject", ended() ? "" : words_[0], openings);
  }
  if (const auto role = take_role()) {
    found.role = *role;
  } else if (take("each")) {
    found.role = Role::each;
    found.clauses = clauses();
  } else {
    found.role = Role::chosen;
    found.optional = take("up to");
    step.amount.each = number(1, most_units);
    found.clauses = clauses(&step);
  }
  finish();
  return step;
}

}  // namespace enfilade::legion

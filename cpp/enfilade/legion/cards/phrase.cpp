#include "enfilade/legion/cards/phrase.hpp"

#include "enfilade/words.hpp"

namespace enfilade::legion {
namespace {

constexpr int most_tokens = 20;
constexpr int most_x = 40;
constexpr int most_speed = 3;
constexpr int most_range = 20;
constexpr int most_units = 64;
constexpr int most_rounds = 50;

template <std::size_t size>
using Words = std::array<std::string_view, size>;

constexpr Words<4> role_names{"self", "it", "attacker", "defender"};
constexpr Words<3> colour_names{"red", "black", "white"};

// The first of these are in the order of Verb, from `gain`. The others stand for a `keyword` step.
constexpr auto step_names = std::to_array<std::string_view>(
    {"gain",    "remove",       "keyword",      "lose keyword", "wound mini", "wound",       "heal",
     "move",    "push",         "pivot",        "attack",       "throw",      "recover",     "extra action",
     "order",   "return order", "place smoke",  "roll",         "ready",      "return card", "draw token",
     "nothing", "add dice",     "upgrade dice", "surge",        "speed",      "courage",     "forbid"});

template <class Enum>
Enum after(Enum first, int places) {
  return static_cast<Enum>(static_cast<int>(first) + places);
}

void append(std::vector<std::string_view>& to, std::span<const std::string_view> more) {
  to.insert(to.end(), more.begin(), more.end());
}

}  // namespace

Phrase::Phrase(std::string_view text, std::string field, bool may_use_x)
    : text_(text), field_(std::move(field)), may_use_x_(may_use_x) {
  for (const std::string_view part : split(text, ',')) {
    if (!words_.empty()) words_.emplace_back(",");
    for (const std::string_view word : split(part, ' ')) {
      if (word[0] == '+' || word[0] == '-') words_.emplace_back(1, word[0]);
      const std::string key = fold(word);
      for (const std::string_view piece : split(key, '_')) words_.emplace_back(piece);
    }
  }
}

// Up to the next comma.
std::string Phrase::rest() const {
  std::string text;
  for (std::size_t i = next_; i < words_.size() && words_[i] != ","; ++i)
    text += (text.empty() ? "" : " ") + words_[i];
  return text;
}

void Phrase::refuse(const std::string& cause) const { throw Error(field_, "'" + text_ + "' " + cause); }

void Phrase::finish() const {
  if (!ended()) refuse("should end before '" + words_[next_] + "'. Put ';' between steps");
}

bool Phrase::take(std::string_view words) {
  std::size_t place = next_;
  for (const std::string_view word : split(words, ' ')) {
    if (place == words_.size() || words_[place++] != word) return false;
  }
  return std::exchange(next_, place) != place;
}

std::optional<int> Phrase::take_any(std::span<const std::string_view> choices) {
  for (int choice = 0; choice < std::ssize(choices); ++choice) {
    if (take(choices[choice])) return choice;
  }
  return std::nullopt;
}

int Phrase::expect(std::span<const std::string_view> choices, std::string_view what) {
  if (const auto choice = take_any(choices)) return *choice;
  if (ended()) refuse("lacks a " + std::string(what) + ", such as '" + std::string(choices.back()) + "'");
  throw UnknownWord(field_, what, words_[next_], choices);
}

int Phrase::number(int least, int most) {
  if (may_use_x_ && take("x")) return Amount::x;
  const int found = ended() ? -1 : number_in(words_[next_++]).value_or(-1);
  if (found < least || found > most)
    refuse("needs a number from " + std::to_string(least) + " to " + std::to_string(most));
  return found;
}

void Phrase::multiply(Amount& amount, int most) {
  amount.most = most;
  if (!take("per")) return;
  std::vector<std::string_view> things(per_names.begin() + 1, per_names.end());
  append(things, token_names);
  const int thing = expect(things, "thing to count") + 1;
  amount.per = static_cast<Amount::Per>(std::min<int>(thing, per_names.size()));
  if (amount.per == Amount::Per::token) amount.token = static_cast<Token>(thing - per_names.size());
  if (take("at most")) amount.most = number(1, most);
}

Amount Phrase::amount(int most) {
  Amount found{.each = number(1, most)};
  multiply(found, most);
  return found;
}

Token Phrase::token() { return static_cast<Token>(expect(token_names, "token")); }

// The longest name that the next words spell.
Keyword Phrase::keyword() {
  Keyword found = Keyword::unknown;
  std::string key;
  for (std::size_t i = next_, start = next_; i < words_.size(); ++i) {
    key += (i == start ? "" : "_") + words_[i];
    const Keyword spelt = keyword_with_key(key);
    if (spelt == Keyword::unknown || has_role(spelt, keyword_role::unprinted)) continue;
    found = spelt;
    next_ = i + 1;
  }
  if (found != Keyword::unknown) return found;
  if (ended()) refuse("lacks a keyword, such as 'Pierce 1'");
  std::vector<std::string_view> names;
  for (const keyword_role::Row& row : keyword_role::rows) {
    if (!row.key.empty() && (row.roles & keyword_role::unprinted) == 0) names.push_back(row.name);
  }
  const std::string given = rest();
  throw UnknownWord(field_, "keyword", given.substr(0, given.find_last_not_of(" 0123456789") + 1), names);
}

Test Phrase::test() {
  using enum Test::Kind;
  if (const auto found = take_any(deed_names)) return {deed, *found};
  if (const auto found = take_any(plain_test_names)) return {static_cast<Test::Kind>(*found)};
  if (const auto found = take_any(rank_names)) return {rank, *found};
  if (const auto found = take_any(trait_names)) return {trait, *found};
  if (take("units")) return {unit};
  if (take("within")) return {within, number(0, most_range)};
  if (take("round")) return {round, number(1, most_rounds)};
  if (take("with")) {
    // "with Surge to Crit" is the one keyword that starts as a token does.
    const auto found = rest().starts_with("surge to") ? std::nullopt : take_any(token_names);
    return found ? Test{token, *found} : Test{keyword, static_cast<int>(this->keyword())};
  }
  if (take("named")) {
    const std::string name = fold(rest());
    if (name.empty()) refuse("lacks a name");
    while (!ended() && words_[next_] != ",") ++next_;
    return {named, 0, name};
  }
  if (ended()) refuse("lacks a test, such as 'trooper'");
  std::vector<std::string_view> known{"within", "round", "with", "named", "not", "or"};
  append(known, deed_names), append(known, plain_test_names);
  append(known, rank_names), append(known, trait_names);
  throw UnknownWord(field_, "test", words_[next_], known);
}

Clauses Phrase::clauses(bool* repeats) {
  Clauses all;
  while (!ended()) {
    if (take(",")) continue;
    if (repeats != nullptr && take("repeating")) {
      *repeats = true;
      continue;
    }
    Clause& clause = all.emplace_back();
    clause.negated = take("not");
    do {
      clause.tests.push_back(test());
    } while (take("or") || take(", or"));
  }
  return all;
}

Condition Phrase::condition() {
  constexpr Words<4> openings{"self is", "it is", "attacker is", "defender is"};
  const auto role = static_cast<Role>(take_any(openings).value_or(0));
  Condition found{role, clauses()};
  if (found.clauses.empty()) refuse("lacks a test, such as 'wounded'");
  return found;
}

bool Phrase::names_subject() const {
  Phrase ahead = *this;
  return !ended() && (number_in(words_[0]) || ahead.take_any(role_names) || ahead.take("each") ||
                      ahead.take("up to") || ahead.take("x"));
}

AbilityStep Phrase::subject() {
  AbilityStep step{.verb = Verb::select, .text = text_};
  Subject& found = step.subject;
  if (!names_subject()) {
    constexpr Words<7> openings{"self", "it", "attacker", "defender", "each", "1", "up to 1"};
    throw UnknownWord(field_, "subject", ended() ? "" : words_[0], openings);
  }
  if (const auto role = take_any(role_names)) {
    found.role = static_cast<Role>(*role);
    finish();
    return step;
  }
  found.role = take("each") ? Role::each : Role::chosen;
  if (found.role == Role::chosen) {
    found.optional = take("up to");
    step.amount.each = number(1, most_units);
  }
  found.clauses = clauses(found.role == Role::chosen ? &found.repeats : nullptr);
  return step;
}

void Phrase::read_keyword(AbilityStep& step) {
  step.keyword = keyword();
  const bool has_colon = row_of(step.keyword).name.find(':') != std::string_view::npos;
  if (step.keyword == Keyword::ai) refuse("needs one action, as in 'AI: Attack'");
  if (has_role(step.keyword, keyword_role::printed_only) ||
      (!has_colon && text_.find(':') != std::string::npos)) {
    step.verb = Verb::unmodelled;
    next_ = words_.size();
  } else if (step.verb == Verb::keyword && !ended()) {
    step.amount = amount(most_x);
  } else if (step.keyword == Keyword::armor) {
    step.amount.each = unlimited;
  }
}

void Phrase::read_roll(AbilityStep& step) {
  step.amount = amount(most_x);
  step.roll.colour = expect(colour_names, "colour");
  step.roll.defense = expect(Words<2>{"attack", "defense"}, "kind of die") == 1;
  if (step.roll.defense && step.roll.colour == 1) refuse("asks for black defense dice, which do not exist");
  if (!take("for")) refuse("needs the faces that succeed, as in 'for block or surge'");
  constexpr Words<4> attack_faces{"blank", "surge", "hit", "crit"};
  constexpr Words<3> defense_faces{"blank", "surge", "block"};
  do {
    step.roll.faces |=
        1 << (step.roll.defense ? expect(defense_faces, "face") : expect(attack_faces, "face"));
  } while (take("or"));
}

// The lasting steps that have words of their own.
bool Phrase::read_change(AbilityStep& step) {
  using enum Keyword;
  if (take("add dice")) {
    step.amount.each = number(1, most_x);
    step.keyword = after(added_red, expect(colour_names, "colour"));
    multiply(step.amount, most_x);
  } else if (take("upgrade dice")) {
    step.keyword = upgraded_dice;
    step.amount = amount(most_x);
  } else if (take("surge")) {
    constexpr std::array conversions{surge_to_hit, surge_to_crit, surge_to_block};
    step.keyword = conversions[expect(Words<3>{"hit", "crit", "block"}, "face")];
  } else if (take("speed")) {
    step.keyword = take("+") ? faster : take("-") ? slower : set_speed;
    step.amount = amount(most_speed);
  } else if (take("courage")) {
    if (!take("+")) refuse("needs an increase, as in 'courage +1'");
    step.keyword = braver;
    step.amount = amount(most_x);
  } else if (take("forbid")) {
    constexpr Words<5> bans{"attacks", "moves", "spending aim", "spending dodge", "spending surge"};
    step.keyword = after(no_attacks, expect(bans, "thing to forbid"));
  } else {
    return false;
  }
  return true;
}

AbilityStep Phrase::step() {
  AbilityStep found{.verb = Verb::keyword, .text = text_};
  if (!read_change(found)) {
    switch (found.verb = after(Verb::gain, expect(step_names, "step"))) {
      case Verb::gain:
      case Verb::remove:
        found.token = token();
        found.amount = found.verb == Verb::remove && take("all") ? Amount{most_tokens} : amount(most_tokens);
        break;
      case Verb::keyword:
      case Verb::lose_keyword:
        read_keyword(found);
        break;
      case Verb::wound:
      case Verb::wound_mini:
      case Verb::heal:
      case Verb::place_smoke:
        found.amount = amount(most_x);
        break;
      case Verb::move:
      case Verb::push:
        found.amount = amount(most_speed);
        break;
      case Verb::throw_weapon:
        found.amount.each = number(1, most_range);
        break;
      case Verb::roll:
        read_roll(found);
        break;
      default:
        break;
    }
  }
  finish();
  return found;
}

Cost Phrase::cost() {
  using enum Cost::Kind;
  constexpr std::array kinds{exhaust_for_round, exhaust, expend, spend};
  Cost found{kinds[expect(Words<4>{"exhaust for the round", "exhaust", "expend", "spend"}, "cost")]};
  if (found.kind == spend) {
    found.token = token();
    found.tokens = number(1, most_tokens);
  }
  finish();
  return found;
}

}  // namespace enfilade::legion

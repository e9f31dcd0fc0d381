// Words, numbers and amounts, and the short keys of an ability.
#include "enfilade/legion/cards/phrase.hpp"

#include <utility>

#include "enfilade/words.hpp"

namespace enfilade::legion {

Phrase::Phrase(std::string_view text, std::string field, bool may_use_x)
    : text_(text), field_(std::move(field)), may_use_x_(may_use_x) {
  if (text.size() > 1000) throw Error(field_, "is longer than the limit of 1000 characters");
  constexpr std::string_view signs = ",()";
  std::string spaced;
  for (const char letter : text)
    spaced += signs.find(letter) == std::string::npos ? std::string{letter} : std::string{' ', letter, ' '};
  for (const std::string_view word : split(spaced, ' ')) {
    if (word[0] == '+' || word[0] == '-' || signs.find(word[0]) != std::string::npos)
      words_.emplace_back(1, word[0]);
    const std::string key = fold(word);
    for (const std::string_view piece : split(key, '_')) words_.emplace_back(piece);
  }
}

void Phrase::refuse(const std::string& cause) const { throw Error(field_, "'" + text_ + "' " + cause); }

void Phrase::finish() const {
  if (!ended()) refuse("should end before '" + words_[next_] + "'. Put ';' between steps");
}

// A choice may be a key, with '_' for a space.
bool Phrase::take(std::string_view words) {
  std::size_t place = next_;
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find_first_of(" _"));
    if (place == words_.size() || words_[place++] != word) return false;
    words.remove_prefix(std::min(word.size() + 1, words.size()));
  }
  return std::exchange(next_, place) != place;
}

std::optional<int> Phrase::take_any(Words choices) {
  const std::size_t start = next_;
  std::size_t farthest = start;
  std::optional<int> found;
  for (int choice = 0; choice < std::ssize(choices); ++choice, next_ = start) {
    if (!take(choices[choice]) || next_ <= farthest) continue;
    found = choice;
    farthest = next_;
  }
  next_ = farthest;
  return found;
}

std::optional<Role> Phrase::take_role(std::string_view before, std::string_view after) {
  const std::size_t start = next_;
  if (before.empty() || take(before)) {
    if (const auto role = take_any(role_names); role && (after.empty() || take(after)))
      return static_cast<Role>(*role);
  }
  next_ = start;
  return std::nullopt;
}

int Phrase::expect(Words choices, std::string_view what) {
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

std::string Phrase::name() {
  std::string key;
  while (!ended() && !comes(",") && !comes(")") && !comes("or") && !comes("if"))
    key += (key.empty() ? "" : "_") + words_[next_++];
  if (key.empty()) refuse("lacks a name");
  return key;
}

Token Phrase::token() {
  if (!ended() && number_in(words_[next_])) refuse("needs the token before its number, as in 'gain aim 1'");
  return static_cast<Token>(expect(token_names, "token"));
}

// The longest name that the next words spell.
Keyword Phrase::keyword() {
  Keyword found = Keyword::unknown;
  std::string key;
  for (std::size_t i = next_, start = next_; i < words_.size() && i < start + 8; ++i) {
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
  std::string given = name();
  std::ranges::replace(given, '_', ' ');
  throw UnknownWord(field_, "keyword", given.substr(0, given.find_last_not_of(" 0123456789") + 1), names);
}

// A bit for each.
int Phrase::faces() {
  int bits = 0;
  do {
    bits |= 1 << place_of_face(expect(face_words, "face"));
  } while (take("or"));
  return bits;
}

void Phrase::multiply(Amount& amount, int most) {
  using Per = Amount::Per;
  amount.most = most;
  if (!take("per")) return;
  amount.theirs = take("their");
  if (comes("(")) {
    amount.per = Per::unit;
    amount.among = bracketed();
  } else if (take("stored")) {
    amount.per = Per::stored;
    amount.value = expect(store_names, "stored token");
  } else if (take("rolled")) {
    amount.per = Per::rolled;
    amount.value = faces();
  } else if (const auto found = take_any(token_names)) {
    amount.token = static_cast<Token>(*found);
    amount.per = take("on") ? Per::token_among : Per::token;
    if (amount.per == Per::token_among) amount.among = bracketed();
  } else {
    std::vector<std::string_view> things(per_names.begin() + 1, per_names.end());
    things.insert(things.end(), token_names.begin(), token_names.end());
    amount.per = static_cast<Amount::Per>(expect(things, "thing to count") + 1);
  }
  if (take("at most")) amount.most = number(1, most);
}

Amount Phrase::amount(int most) {
  Amount found{.each = number(1, most)};
  multiply(found, most);
  return found;
}

Cost Phrase::cost() {
  constexpr auto costs = std::to_array<std::string_view>(
      {"", "exhaust", "exhaust for the round", "expend", "spend", "spend pass", "forgo order"});
  Cost found{static_cast<Cost::Kind>(expect(Words(costs).subspan(1), "cost") + 1)};
  if (found.kind == Cost::Kind::spend) {
    found.token = token();
    found.tokens = number(1, most_tokens);
  }
  finish();
  return found;
}

std::pair<int, Duration> Phrase::limit() {
  constexpr auto periods =
      std::to_array<std::string_view>({"per attack", "per activation", "per round", "per game"});
  const bool counted = !ended() && number_in(words_[next_]);
  const int times = counted ? number(1, most_tokens) : take("twice") ? 2 : take("once") ? 1 : 0;
  const auto period = times > 0 && (!counted || take("times")) ? take_any(periods) : std::nullopt;
  if (!period) {
    constexpr auto usual = std::to_array<std::string_view>(
        {"once per attack", "once per activation", "once per round", "once per game", "twice per game"});
    throw UnknownWord(field_, "limit", text_, usual);
  }
  finish();
  return {times, static_cast<Duration>(*period == 0 ? 0 : *period + 1)};
}

}  // namespace enfilade::legion

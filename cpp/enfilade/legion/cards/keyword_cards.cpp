#include "enfilade/legion/cards/keyword_cards.hpp"

#include "enfilade/words.hpp"

namespace enfilade::legion {
namespace {

using std::string;
using Texts = std::vector<AbilityText>;

constexpr const char* aim_or_dodge = "token aim or token dodge";

// "like Corps Trooper or like Vehicle"
string who(std::string_view words) {
  string tests;
  for (const std::string_view part : split(words, ','))
    tests += (tests.empty() ? "like " : " or like ") + fold(part);
  return tests.empty() ? "unit" : tests;
}

// One of "Aim 1 and Dodge 1" or of "Move 1 or Recover 2".
struct Item {
  string word;
  string number;
  bool or_next = false;

  [[nodiscard]] string step(const string& times) const {
    return word == "move" ? "move action" : word == "recover" ? word : "gain " + word + " " + times;
  }
};

std::vector<Item> items_of(const PrintedKeyword& keyword) {
  std::vector<Item> items;
  const string words = fold(keyword.of);
  for (const std::string_view word : split(words, '_')) {
    if (word == "and") continue;
    if (items.empty() || (word != "or" && word != "x" && !number_in(word))) {
      items.push_back({string(word), std::to_string(keyword.value())});
    } else if (word == "or") {
      items.back().or_next = true;
    } else {
      items.back().number = word == "x" ? "1 per pip" : word;
    }
  }
  return items;
}

string listed(const PrintedKeyword& keyword, auto&& step_of) {
  string steps;
  for (const Item& item : items_of(keyword)) steps += step_of(item) + (item.or_next ? "|" : ";");
  return steps;
}

string the_way(const PrintedKeyword& keyword) {
  const std::vector<Item> items = items_of(keyword);
  string steps = items.size() > 1 ? "nothing | nothing;" : "";
  int option = 0;
  for (const Item& item : items) {
    steps += "up to " + item.number + " other allied within 2, named Children of the Watch" +
             (items.size() > 1 ? ", option " + std::to_string(++option) : "") + ": " + item.step("1") + ";";
  }
  return steps;
}

// The number that ends the words after the colon, and the words before it.
std::pair<std::optional<int>, string> last_number(const PrintedKeyword& keyword) {
  const std::size_t space = keyword.of.rfind(' ');
  const auto number = space == string::npos ? std::nullopt : number_in(keyword.of.substr(space + 1));
  return {number, number ? keyword.of.substr(0, space) : keyword.of};
}

AbilityText first_aid(const PrintedKeyword& keyword, bool free) {
  const string x = std::to_string(keyword.value());
  const string mends = "heal " + x + " if wounded | restore " + x + " if fallen | ";
  return {
      .when = free ? "free action" : "action",
      .steps = keyword.keyword == Keyword::repair
                   ? "1 allied within 1, in sight, droid or vehicle, not with Unconcerned, wounded or fallen "
                     "or damaged or with ion: " +
                         mends + "remove ion " + x + " if with ion | mend if damaged"
                   : "1 allied trooper within 1, in sight, not droid, wounded or fallen or with poison: " +
                         mends + "remove poison " + x + " if with poison",
      .limit = std::to_string(last_number(keyword).first.value_or(1)) + " times per game"};
}

Texts texts_of(const PrintedKeyword& keyword, bool free) {
  if (keyword.of == "X") return {{"always", "keyword " + keyword.name + " 1 per pip"}};
  const string them = who(keyword.of);
  const string ally = "other allied within 2, " + them;
  switch (keyword.keyword) {
    case Keyword::advanced_targeting: {
      const auto [aims, words] = last_number(keyword);
      return {{.when = "form pool",
               .steps = "gain aim " + std::to_string(aims.value_or(keyword.value())),
               .conditions = "one pool; defender is " + who(words)}};
    }
    case Keyword::aid:
      return {{.when = "gained",
               .steps = "up to 1 " + ally + ", in sight, repeating, per amount: take that 1 from self;" +
                        "self: gain suppression 1 per removed",
               .conditions = "token aim or token dodge or token surge",
               .may = true,
               .hint = 0}};
    case Keyword::cache:
      return {{"setup",
               listed(keyword, [](const Item& item) { return "store " + item.word + " " + item.number; })}};
    case Keyword::direct:
      return {{"issue orders", "1 allied within 2, " + them + ": order"}};
    case Keyword::guardian:
      return {{"always", "keyword Guardian " + std::to_string(keyword.value()) + " for (" + them + ")"}};
    case Keyword::guidance:
      return {
          {"action", "1 " + ally + ": gain aim 1 | gain dodge 1 | recover | gain standby 1 | move action"}};
    case Keyword::independent:
      return {{.when = "activation phase start",
               .steps = listed(keyword, [](const Item& item) { return item.step(item.number); }),
               .conditions = "not ordered"}};
    case Keyword::pulling_the_strings:
      return {{"action", "1 trooper, " + ally + ": attack action | move action"}};
    case Keyword::retinue:
      return {{.when = "activation phase start",
               .steps = "gain aim 1 | gain dodge 1",
               .conditions = "has 1 (" + ally + ")"},
              {"always", "back up (" + them + ")"}};
    case Keyword::teamwork:
      return {{.when = "gained", .steps = "each " + ally + ": gain that 1", .conditions = aim_or_dodge},
              {.when = "gained", .steps = "gain that 1", .on = ally, .conditions = aim_or_dodge}};
    case Keyword::this_is_the_way:
      return {{"ordered", the_way(keyword)}};
    default:
      return {first_aid(keyword, free)};
  }
}

}  // namespace

bool is_card(const PrintedKeyword& keyword) {
  const bool may_have_words = keyword.keyword == Keyword::guardian || keyword.keyword == Keyword::cache;
  return keyword.of == "X" || has_role(keyword.keyword, keyword_role::of_words) ||
         (may_have_words && !keyword.of.empty());
}

std::vector<Ability> abilities_of(const PrintedKeyword& keyword, bool free) {
  try {
    return parse_abilities(texts_of(keyword, free), Printing::unit);
  } catch (const Error&) {
    return {};
  }
}

bool lacks_capacity(const PrintedKeyword& keyword) {
  return (keyword.keyword == Keyword::repair || keyword.keyword == Keyword::treat) &&
         !last_number(keyword).first;
}

}  // namespace enfilade::legion

// What a card does, as records that are parsed once. docs/abilities.md has the vocabulary.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "enfilade/legion/cards/keywords.hpp"
#include "enfilade/legion/cards/traits.hpp"
#include "enfilade/legion/cards/vocabulary.hpp"

namespace enfilade::legion {

inline constexpr int max_card_abilities = 8;
inline constexpr int max_ability_steps = 16;

struct Test;

// Passes if any of its tests does, or, if it is negated, if none does.
struct Clause {
  std::vector<Test> tests;
  bool negated = false;
};
using Clauses = std::vector<Clause>;

struct Test {
  using Kind = TestKind;

  Kind kind = Kind::unit;
  int value = 0;
  std::string name = {};     // folded
  Role anchor = Role::them;  // the unit that it is measured from
  Clauses inner = {};        // in the brackets of `has`
};

bool passes(const Clauses& clauses, auto&& holds) {
  return std::ranges::all_of(clauses, [&](const Clause& clause) {
    return std::ranges::any_of(clause.tests, holds) != clause.negated;
  });
}

// The value of a test of this kind that stands alone in its clause, and so must hold.
std::optional<int> demanded(const Clauses& clauses, Test::Kind kind);

struct Condition {
  Role role = Role::self;
  Clauses clauses;
};

struct Amount {
  // clang-format off
  enum class Per : std::uint8_t {
    once, success, wound, lost_mini, round, mini, courage, spare_courage, removed, amount, weapon, pip,
    defeated_enemy,
    // These have a `token`, a `value` or units to look `among`.
    token, stored, rolled, unit, token_among
  };
  // clang-format on
  static constexpr int x = -1;  // stands for the value of the keyword whose ability this is

  int each = 1;
  Per per = Per::once;
  Token token = Token::aim;
  int most = unlimited;
  int value = 0;        // the stored kind, or a bit for each face
  bool theirs = false;  // it is counted on the subject
  Clauses among = {};

  [[nodiscard]] int total(int times, int keyword_value) const {
    return std::min((each == x ? keyword_value : each) * times, most == x ? keyword_value : most);
  }
};
inline constexpr auto per_names = std::to_array<std::string_view>(
    {"", "success", "wound", "lost mini", "round", "mini", "courage", "spare courage", "removed", "amount",
     "weapon", "pip", "defeated enemy"});

struct Subject {
  Role role = Role::self;
  Clauses clauses = {};
  bool optional = false;  // "up to"
  bool repeats = false;
  bool by_opponent = false;
  int benefit = 0;  // of its steps, to the unit
};

// The dice of a `roll`, and the faces that are successes: a bit each for blank, surge, hit or block, and
// crit.
struct SideRoll {
  int colour = 0;  // red, black, white
  bool defense = false;
  int faces = 0;
};

// A `select` step sets the subject of those that follow it. Every lasting step but `mark` is a `keyword`,
// printed or not.
struct AbilityStep {
  Verb verb = Verb::nothing;
  Amount amount = {};
  Token token = Token::aim;
  bool that = false;  // the token is the moment's
  Keyword keyword = Keyword::unknown;
  // The kind that is stored; a bit for each token that is borrowed, or face that is cancelled or turned; or
  // 1 for an unhindered move.
  int value = 0;
  Role from = Role::self;  // who gives the order or loses the tokens; `them` is the subject
  SideRoll roll = {};      // `turn` has its new face in `faces`
  Subject subject = {};
  std::string name = {};
  std::optional<Clauses> toward = {};   // the units that it relates its subject to
  std::optional<Condition> guard = {};  // on `them`, the subject, unless it names another
  std::optional<Duration> until = {};   // set for every step once its ability is parsed
  bool or_next = false;                 // the player takes this step or the next
  int benefit = 0;                      // to its subject
  std::string text = {};

  [[nodiscard]] bool lasts() const { return verb == Verb::keyword || verb == Verb::lose_keyword; }
};

struct Cost {
  enum class Kind : std::uint8_t { none, exhaust, exhaust_for_round, expend, spend, pass, order };

  Kind kind = Kind::none;
  Token token = Token::aim;
  int tokens = 0;

  [[nodiscard]] bool uses_card() const { return kind >= Kind::exhaust && kind <= Kind::expend; }
};

// An ability as a card file has it.
struct AbilityText {
  std::string when = {}, steps = {}, on = {}, conditions = {}, who = {}, cost = {}, until = {}, limit = {};
  bool may = false;
  std::optional<int> hint = {};
  bool in_hand = false;

  static void fields(auto& self, auto&& visit) {
    visit("when", self.when), visit("do", self.steps), visit("on", self.on), visit("if", self.conditions);
    visit("who", self.who), visit("cost", self.cost), visit("until", self.until), visit("limit", self.limit);
    visit("may", self.may), visit("hint", self.hint), visit("in_hand", self.in_hand);
  }
};

// What an ability is printed on. Only a keyword's may use X.
enum class Printing : std::uint8_t { unit, upgrade, command, keyword };

struct Ability {
  Moment moment = Moment::always;
  std::optional<Clauses> on;
  std::vector<Condition> conditions;
  std::vector<AbilityStep> steps;  // the first is a `select`
  Cost cost;
  bool optional = false;
  bool in_hand = false;
  Duration until = Duration::round;
  std::optional<Duration> limit;
  int times = 1;  // in each such period
  int worth = 0;  // of one use, to its player

  // Throws an Error that names the key at fault, under `field`.
  static Ability parse(const AbilityText& text, Printing printing, const std::string& field = "");

  [[nodiscard]] const Subject& subject() const { return steps[0].subject; }
  [[nodiscard]] Verb first_verb() const { return steps[1].verb; }
  // Whether the action that starts it also names its first subject.
  [[nodiscard]] bool takes_target() const {
    const Amount& count = steps[0].amount;
    return is_action(moment) && subject().role == Role::chosen && !subject().optional && count.each == 1 &&
           count.per == Amount::Per::once && !subject().by_opponent;
  }
};

// All the abilities of one card.
std::vector<Ability> parse_abilities(const std::vector<AbilityText>& texts, Printing printing,
                                     const std::string& field = "abilities");

// The terms on which a command card is played, in the shape of an ability: its conditions are `playable_if`,
// its `on` is the nominee, and each step is a subject that may be ordered.
Ability parse_terms(std::string_view receivers, std::string_view nominee, std::string_view playable_if,
                    const std::string& field = "");

// A sentence for players.
std::string in_words(const Ability& ability, Printing printing);

}  // namespace enfilade::legion

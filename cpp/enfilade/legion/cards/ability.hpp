// What a card does, as records that are parsed once. docs/abilities.md has the vocabulary.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "enfilade/legion/cards/keywords.hpp"
#include "enfilade/legion/cards/traits.hpp"

namespace enfilade::legion {

inline constexpr int max_card_abilities = 8;
inline constexpr int max_ability_steps = 16;

enum class Duration : std::uint8_t { attack, activation, round, game };
inline constexpr auto duration_names =
    std::to_array<std::string_view>({"attack", "activation", "round", "game"});

// A unit that an ability names. `chosen` and `each` are among those that pass some tests.
enum class Role : std::uint8_t { self, it, attacker, defender, chosen, each };

// A row is ROW(key, the part that `it` plays or self if there is none, usual duration, in words).
// clang-format off
#define ENFILADE_MOMENTS(ROW) \
  ROW(always,                 self,     game,       "At all times") \
  ROW(setup,                  self,     game,       "During set-up") \
  ROW(round_start,            self,     round,      "As a round starts") \
  ROW(played,                 self,     round,      "When this card is played") \
  ROW(issue_orders,           self,     round,      "While its side issues orders") \
  ROW(ordered,                it,       round,      "When {} is issued an order") \
  ROW(activation_phase_start, self,     round,      "As the Activation Phase starts") \
  ROW(order_drawn,            self,     round,      "After its side draws an order token") \
  ROW(activation_start,       it,       activation, "When {} starts its activation") \
  ROW(after_rally,            it,       activation, "After {} rallies") \
  ROW(action,                 self,     activation, "As an action") \
  ROW(free_action,            self,     activation, "As a free action") \
  ROW(after_action,           it,       activation, "After {} takes an action") \
  ROW(after_move,             it,       activation, "After {} moves") \
  ROW(form_pool,              attacker, attack,     "When {} forms an attack pool") \
  ROW(defend,                 defender, attack,     "When {} defends") \
  ROW(after_defending,        defender, activation, "After {} defends") \
  ROW(after_attack,           attacker, activation, "After {} attacks") \
  ROW(wounded,                defender, round,      "After {} is wounded") \
  ROW(defeated,               defender, round,      "After {} is defeated") \
  ROW(activation_end,         it,       activation, "When {} ends its activation") \
  ROW(activation_phase_end,   self,     round,      "As the Activation Phase ends") \
  ROW(end_phase,              self,     round,      "As the End Phase starts")
// clang-format on

#define ENFILADE_KEY(key, ...) key,
enum class Moment : std::uint8_t { ENFILADE_MOMENTS(ENFILADE_KEY) };
#undef ENFILADE_KEY

struct MomentRow {
  std::string_view key;
  Role it;
  Duration lasts;
  std::string_view words;
};

inline constexpr std::array moments{
#define ENFILADE_ROW(key, it, lasts, words) MomentRow{#key, Role::it, Duration::lasts, words},
    ENFILADE_MOMENTS(ENFILADE_ROW)
#undef ENFILADE_ROW
};

constexpr const MomentRow& row_of(Moment moment) { return moments[static_cast<int>(moment)]; }
constexpr bool is_action(Moment moment) { return moment == Moment::action || moment == Moment::free_action; }
constexpr bool is_in_pool(Moment moment) { return moment == Moment::form_pool || moment == Moment::defend; }
constexpr bool is_of_attack(Moment moment) {
  return is_in_pool(moment) || moment == Moment::after_defending || moment == Moment::after_attack;
}
// Its player starts it from a menu, and nothing sets it off.
constexpr bool is_chosen(Moment moment) {
  return is_action(moment) || moment == Moment::issue_orders || moment == Moment::order_drawn;
}

// What `after action` can ask about.
enum class Deed : std::uint8_t { aim, dodge, recover, standby, attack, move, other };
inline constexpr auto deed_names = std::to_array<std::string_view>(
    {"aim action", "dodge action", "recover action", "standby action", "attack action", "move action"});

struct Test {
  // clang-format off
  enum class Kind : std::uint8_t {
    unit, allied, enemy, self, other, wounded, hurt, engaged, suppressed, panicked, contesting, ordered, activated,
    moved, in_sight, melee, ranged, weapon_used,
    // These have a `value`, or a `name`.
    rank, trait, token, keyword, within, deed, round, named
  };
  // clang-format on

  Kind kind = Kind::unit;
  int value = 0;
  std::string name = {};  // folded
};

inline constexpr auto plain_test_names = std::to_array<std::string_view>(
    {"unit", "allied", "enemy", "self", "other", "wounded", "hurt", "engaged", "suppressed", "panicked",
     "contesting", "ordered", "activated", "moved", "in sight", "melee", "ranged", "weapon used"});

// Passes if any of its tests does, or, if it is negated, if none does.
struct Clause {
  std::vector<Test> tests;
  bool negated = false;
};
using Clauses = std::vector<Clause>;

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
  enum class Per : std::uint8_t { once, success, wound, lost_mini, round, token };
  static constexpr int x = -1;  // stands for the value of the keyword whose ability this is

  int each = 1;
  Per per = Per::once;
  Token token = Token::aim;
  int most = unlimited;

  [[nodiscard]] int total(int times, int keyword_value) const {
    return std::min((each == x ? keyword_value : each) * times, most == x ? keyword_value : most);
  }
};
inline constexpr auto per_names =
    std::to_array<std::string_view>({"", "success", "wound", "lost mini", "round"});

struct Subject {
  Role role = Role::self;
  Clauses clauses = {};
  bool optional = false;  // "up to"
  bool repeats = false;
  int benefit = 0;  // of its steps, to the unit
};

// A row is ROW(key, benefit to its subject, in words).
// clang-format off
#define ENFILADE_VERBS(ROW) \
  ROW(select,       0,  "") \
  ROW(gain,         1,  "gains {}") \
  ROW(remove,       -1, "loses {}") \
  ROW(keyword,      1,  "has {}") \
  ROW(lose_keyword, -1, "lacks {}") \
  ROW(wound_mini,   -3, "suffers wounds on one chosen mini: {}") \
  ROW(wound,        -3, "suffers wounds: {}") \
  ROW(heal,         3,  "loses wound tokens: {}") \
  ROW(move,         1,  "may move at speed {}") \
  ROW(push,         -1, "may be moved by this card's player at speed {}") \
  ROW(pivot,        1,  "may pivot") \
  ROW(attack,       4,  "may attack") \
  ROW(throw_weapon, -2, "is attacked with half the dice of a melee weapon, up to range {}") \
  ROW(recover,      2,  "recovers") \
  ROW(extra_action, 3,  "has one more action") \
  ROW(order,        2,  "is issued an order") \
  ROW(return_order, -1, "returns its order token to the pool") \
  ROW(place_smoke,  1,  "places smoke tokens: {}") \
  ROW(roll,         0,  "rolls {}") \
  ROW(ready,        1,  "readies this card") \
  ROW(return_card,  1,  "returns this card to the hand") \
  ROW(draw_token,   1,  "lets its side draw a second token and put one back") \
  ROW(nothing,      0,  "does nothing") \
  ROW(unmodelled,   0,  "has a change that is not modelled: {}")
// clang-format on

#define ENFILADE_KEY(key, ...) key,
enum class Verb : std::uint8_t { ENFILADE_VERBS(ENFILADE_KEY) };
#undef ENFILADE_KEY

// The dice of a `roll`, and the faces that are successes: a bit each for blank, surge, hit or block, and
// crit.
struct SideRoll {
  int colour = 0;  // red, black, white
  bool defense = false;
  int faces = 0;
};

// A `select` step sets the subject of those that follow it. Every lasting step is a `keyword`, printed or
// not.
struct AbilityStep {
  Verb verb = Verb::nothing;
  Amount amount = {};
  Token token = Token::aim;
  Keyword keyword = Keyword::unknown;
  SideRoll roll = {};
  Subject subject = {};
  bool or_next = false;  // the player takes this step or the next
  int benefit = 0;       // to its subject
  std::string text = {};

  [[nodiscard]] bool lasts() const { return verb == Verb::keyword || verb == Verb::lose_keyword; }
};

struct Cost {
  enum class Kind : std::uint8_t { none, exhaust, exhaust_for_round, expend, spend };

  Kind kind = Kind::none;
  Token token = Token::aim;
  int tokens = 0;

  [[nodiscard]] bool uses_card() const { return kind != Kind::none && kind != Kind::spend; }
};

// An ability as a card file has it.
struct AbilityText {
  std::string when = {}, steps = {}, on = {}, conditions = {}, who = {}, cost = {}, until = {}, limit = {};
  bool may = false;
  std::optional<int> hint = {};

  static void fields(auto& self, auto&& visit) {
    visit("when", self.when), visit("do", self.steps), visit("on", self.on), visit("if", self.conditions);
    visit("who", self.who), visit("cost", self.cost), visit("until", self.until), visit("limit", self.limit);
    visit("may", self.may), visit("hint", self.hint);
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
  Duration until = Duration::round;
  std::optional<Duration> limit;
  int worth = 0;  // of one use, to its player

  // Throws an Error that names the key at fault, under `field`.
  static Ability parse(const AbilityText& text, Printing printing, const std::string& field = "");

  [[nodiscard]] const Subject& subject() const { return steps[0].subject; }
  [[nodiscard]] Verb first_verb() const { return steps[1].verb; }
  // Whether the action that starts it also names its first subject.
  [[nodiscard]] bool takes_target() const {
    const Amount& count = steps[0].amount;
    return is_action(moment) && subject().role == Role::chosen && !subject().optional && count.each == 1;
  }
};

// All the abilities of one card.
std::vector<Ability> parse_abilities(const std::vector<AbilityText>& texts, Printing printing,
                                     const std::string& field = "abilities");

// A sentence for players.
std::string in_words(const Ability& ability, Printing printing);

}  // namespace enfilade::legion

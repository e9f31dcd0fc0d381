// The words of abilities, a table for each part of speech. docs/abilities.md says what they mean.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace enfilade::legion {

enum class Duration : std::uint8_t { attack, move, activation, round, game };
inline constexpr auto duration_names =
    std::to_array<std::string_view>({"attack", "move", "activation", "round", "game"});

// Whether what lasts this long is over at the end of a period. An attack and a move hold nothing shorter.
constexpr bool ends_with(Duration lasts, Duration period) {
  return lasts == period || (lasts < period && period >= Duration::activation);
}

// A unit that an ability names. `them` is the one that brackets describe, and `self` outside any. `chosen`
// and `each` are among those that pass some tests.
enum class Role : std::uint8_t { self, it, attacker, defender, source, last, them, chosen, each };
inline constexpr auto role_names =
    std::to_array<std::string_view>({"self", "it", "attacker", "defender", "source", "last", "them"});

// A row is ROW(key, the part that `it` plays or self if there is none, usual duration, in words).
// clang-format off
#define ENFILADE_MOMENTS(ROW) \
  ROW(always,                 self,     game,       "At all times") \
  ROW(setup,                  self,     game,       "During set-up") \
  ROW(round_start,            self,     round,      "As a round starts") \
  ROW(revealed,               self,     round,      "As the command cards are shown") \
  ROW(played,                 self,     round,      "When this card is played") \
  ROW(issue_orders,           self,     round,      "While its side issues orders") \
  ROW(ordered,                it,       round,      "When {} is issued an order") \
  ROW(command_phase_end,      self,     round,      "As the Command Phase ends") \
  ROW(activation_phase_start, self,     round,      "As the Activation Phase starts") \
  ROW(order_drawn,            self,     round,      "After its side draws an order token") \
  ROW(activation_start,       it,       activation, "When {} starts its activation") \
  ROW(after_rally,            it,       activation, "After {} rallies") \
  ROW(panics,                 it,       activation, "When {} panics") \
  ROW(action,                 self,     activation, "As an action") \
  ROW(free_action,            self,     activation, "As a free action") \
  ROW(after_action,           it,       activation, "After {} takes an action") \
  ROW(after_move,             it,       activation, "After {} moves") \
  ROW(recovered,              it,       activation, "After {} recovers") \
  ROW(gained,                 it,       round,      "After {} gains tokens") \
  ROW(spent,                  it,       round,      "After {} spends tokens") \
  ROW(chosen,                 it,       round,      "After a keyword chooses {}") \
  ROW(force_used,             it,       activation, "When {} uses a Force upgrade") \
  ROW(form_pool,              attacker, attack,     "When {} forms an attack pool") \
  ROW(defend,                 defender, attack,     "When {} defends") \
  ROW(attack_rolled,          attacker, attack,     "After {} rolls attack dice") \
  ROW(hits_known,             defender, attack,     "Before {} blocks hits") \
  ROW(defense_rolled,         defender, attack,     "After {} rolls defense dice") \
  ROW(wounds_due,             defender, attack,     "Before an attack wounds {}") \
  ROW(after_defending,        defender, activation, "After {} defends") \
  ROW(after_attack,           attacker, activation, "After {} attacks") \
  ROW(after_guarding,         it,       attack,     "After {} uses Guardian") \
  ROW(wounded,                defender, round,      "After {} is wounded") \
  ROW(defeated,               defender, round,      "After {} is defeated") \
  ROW(activation_end,         it,       activation, "When {} ends its activation") \
  ROW(activation_phase_end,   self,     round,      "As the Activation Phase ends") \
  ROW(end_phase,              self,     round,      "As the End Phase starts")

// A row is ROW(key, what follows it, in words). The key is also how a card spells it.
#define ENFILADE_TESTS(ROW) \
  ROW(unit,            nothing, "unit") \
  ROW(allied,          nothing, "allied") \
  ROW(enemy,           nothing, "enemy") \
  ROW(self,            nothing, "this unit") \
  ROW(it,              nothing, "that unit") \
  ROW(attacker,        nothing, "the attacker") \
  ROW(defender,        nothing, "the defender") \
  ROW(source,          nothing, "the source") \
  ROW(last,            nothing, "the last subject") \
  ROW(other,           nothing, "other") \
  ROW(kin,             nothing, "of the same faction or affiliation") \
  ROW(namesake,        nothing, "of the same name") \
  ROW(unique,          nothing, "unique") \
  ROW(small_base,      nothing, "on a small base") \
  ROW(named,           name,    "named \"{}\"") \
  ROW(like,            name,    "a \"{}\"") \
  ROW(carries,         name,    "carrying \"{}\"") \
  ROW(stored,          store,   "holding a stored {} token") \
  ROW(bounty,          nothing, "under a bounty") \
  ROW(wounded,         nothing, "wounded") \
  ROW(hurt,            nothing, "wounded or short of a mini") \
  ROW(fallen,          nothing, "short of a mini that it lost this round") \
  ROW(half_wounded,    nothing, "half wounded") \
  ROW(damaged,         nothing, "damaged") \
  ROW(wounds,          number,  "holding {} wounds or more") \
  ROW(minis,           number,  "of {} minis or more") \
  ROW(engaged,         nothing, "engaged") \
  ROW(suppressed,      nothing, "suppressed") \
  ROW(panicked,        nothing, "panicked") \
  ROW(undeployed,      nothing, "undeployed") \
  ROW(marked,          nothing, "marked by this card") \
  ROW(nominated,       nothing, "the nominated commander") \
  ROW(can_ready,       nothing, "holding an exhausted card") \
  ROW(contesting,      nothing, "contesting") \
  ROW(carrying,        nothing, "holding an asset") \
  ROW(near_objective,  nothing, "within range 1 of an objective") \
  ROW(at_home,         nothing, "wholly in its own territory") \
  ROW(near_charge,     nothing, "within range 1 of this card's charge") \
  ROW(ordered,         nothing, "ordered") \
  ROW(own_order,       nothing, "ordered by this card") \
  ROW(activated,       nothing, "activated") \
  ROW(facedown,        nothing, "done for the round") \
  ROW(active,          nothing, "active") \
  ROW(moved,           nothing, "active and has moved") \
  ROW(attacked,        nothing, "active and has attacked") \
  ROW(moves,           number,  "active and has made {} move action") \
  ROW(actions,         number,  "active with {} actions left") \
  ROW(within,          number,  "within range {}") \
  ROW(within_half,     nothing, "within half a range") \
  ROW(in_sight,        nothing, "in sight") \
  ROW(in_front,        nothing, "in the front arc") \
  ROW(at_the_side,     nothing, "in a side arc") \
  ROW(behind,          nothing, "in the rear arc") \
  ROW(has,             number,  "near to {}") \
  ROW(melee,           nothing, "in a melee attack") \
  ROW(ranged,          nothing, "in a ranged attack") \
  ROW(one_pool,        nothing, "in an attack of one pool") \
  ROW(weapon_used,     nothing, "using this card's weapon") \
  ROW(weapon_alone,    nothing, "using only this card's weapon") \
  ROW(spent_aim,       nothing, "in an attack that spent an aim") \
  ROW(spent_dodge,     nothing, "in an attack that spent a dodge") \
  ROW(wounding,        nothing, "in an attack that wounded") \
  ROW(killed,          nothing, "in an attack that defeated a unit") \
  ROW(by_attack,       nothing, "wounded by an attack") \
  ROW(thinned,         nothing, "losing a mini") \
  ROW(amount,          number,  "facing {} or more") \
  ROW(by_card,         nothing, "ordered by a command card") \
  ROW(by,              keyword, "chosen by {}") \
  ROW(success,         nothing, "rolling a success") \
  ROW(rolled,          face,    "seeing a rolled {}") \
  ROW(option,          number,  "taking option {}") \
  ROW(flipped,         nothing, "showing this card's back") \
  ROW(exhausted,       nothing, "holding this card exhausted") \
  ROW(card_used,       nothing, "done with this card") \
  ROW(divulged,        nothing, "playing this card divulged") \
  ROW(just_played,     nothing, "playing this card this round") \
  ROW(round,           number,  "in round {}") \
  ROW(pips_equal,      nothing, "level on pips") \
  ROW(graffiti_placed, nothing, "on a side that has placed graffiti") \
  /* These have other spellings. */ \
  ROW(rank,            other,   "{}") \
  ROW(trait,           other,   "{}") \
  ROW(deed,            other,   "ending its {}") \
  ROW(token,           other,   "with {} tokens") \
  ROW(keyword,         other,   "with {}") \
  ROW(that_token,      other,   "dealing in {} tokens") \
  ROW(fighting,        other,   "engaged")

// A row is ROW(key, spelling, what follows it, benefit to its subject, in words).
#define ENFILADE_VERBS(ROW) \
  ROW(select,            "",                      nothing, 0,  "") \
  ROW(gain,              "gain",                  tokens,  1,  "gains {}") \
  ROW(remove,            "remove",                tokens,  -1, "loses {}") \
  ROW(take,              "take",                  tokens,  1,  "takes {}") \
  ROW(store,             "store",                 store,   1,  "stores {}") \
  ROW(unstore,           "unstore",               store,   -1, "discards from its store {}") \
  ROW(stock,             "stock",                 store,   1,  "puts on this card {}") \
  ROW(keyword,           "keyword",               other,   1,  "has {}") \
  ROW(lose_keyword,      "lose keyword",          other,   -1, "lacks {}") \
  ROW(mark,              "mark",                  nothing, 0,  "is marked") \
  ROW(unmark,            "unmark",                nothing, 0,  "loses this card's mark") \
  ROW(wound_mini,        "wound mini",            amount,  -3, "suffers wounds on one chosen mini: {}") \
  ROW(wound,             "wound",                 amount,  -3, "suffers wounds: {}") \
  ROW(heal,              "heal",                  amount,  3,  "loses wound tokens: {}") \
  ROW(defeat,            "defeat",                nothing, -9, "is defeated") \
  ROW(restore,           "restore",               amount,  3,  "regains minis lost this round: {}") \
  ROW(revive,            "revive",                amount,  3,  "regains lost minis: {}") \
  ROW(mend,              "mend",                  nothing, 2,  "stops being damaged") \
  ROW(move,              "move",                  speed,   1,  "may move at speed {}") \
  ROW(push,              "push",                  speed,   -1, "may be moved by this card's player at speed {}") \
  ROW(pivot,             "pivot",                 nothing, 1,  "may pivot") \
  ROW(move_action,       "move action",           nothing, 2,  "may take a free move action") \
  ROW(jump,              "jump",                  speed,   1,  "may take a free Jump {} action") \
  ROW(place_nearby,      "place nearby",          nothing, -1, "may be placed within half a range of where it stands") \
  ROW(place_beside,      "place beside",          nothing, 0,  "may be placed against this unit") \
  ROW(place_clear,       "place clear",           nothing, 1,  "may be placed beyond range 2 of all enemies") \
  ROW(attack,            "attack",                nothing, 4,  "may attack") \
  ROW(attack_action,     "attack action",         nothing, 4,  "may take a free attack action") \
  ROW(card_attack,       "card attack",           nothing, 4,  "may attack with this card's weapon") \
  ROW(be_attacked,       "be attacked",           nothing, -4, "may be attacked") \
  ROW(be_card_attacked,  "be attacked with card", nothing, -4, "may be attacked with this card's weapon") \
  ROW(throw_weapon,      "throw",                 amount,  -2, "is attacked with half the dice of a melee weapon, up to range {}") \
  ROW(recover,           "recover",               nothing, 2,  "recovers") \
  ROW(extra_action,      "extra action",          nothing, 3,  "has one more action") \
  ROW(lose_action,       "lose action",           nothing, -3, "has one action fewer") \
  ROW(order,             "order",                 other,   2,  "is issued an order") \
  ROW(return_order,      "return order",          nothing, -1, "returns its order token to the pool") \
  ROW(spend_order,       "spend order",           nothing, -6, "counts as activated") \
  ROW(extra_order_token, "extra order token",     nothing, 6,  "adds an order token to the pool, to activate again") \
  ROW(activate,          "activate",              nothing, 1,  "activates next") \
  ROW(set_aside,         "set aside",             nothing, 1,  "has an order token set aside for it") \
  ROW(draw_aside,        "draw aside",            amount,  1,  "lets its side set order tokens aside: {}") \
  ROW(draw_token,        "draw token",            nothing, 1,  "lets its side draw a second token and put one back") \
  ROW(place_smoke,       "place smoke",           amount,  1,  "places smoke tokens: {}") \
  ROW(place_graffiti,    "place graffiti",        amount,  1,  "places graffiti tokens: {}") \
  ROW(place_charge,      "place charge",          amount,  2,  "places charge tokens: {}") \
  ROW(detonate,          "detonate",              amount,  2,  "may set off charges: {}") \
  ROW(place_bounty,      "place bounty",          nothing, -1, "gains a bounty token") \
  ROW(roll,              "roll",                  other,   0,  "rolls {}") \
  ROW(pick,              "pick",                  amount,  0,  "picks a number of successes up to {}") \
  ROW(reroll_all,        "reroll all",            nothing, 1,  "throws all its dice again") \
  ROW(turn,              "turn",                  other,   1,  "turns {}") \
  ROW(cancel,            "cancel",                other,   2,  "cancels {}") \
  ROW(prevent,           "prevent",               amount,  3,  "prevents wounds: {}") \
  ROW(prevent_all_but,   "prevent all but",       amount,  3,  "prevents all wounds but {}") \
  ROW(ready,             "ready",                 nothing, 1,  "readies this card") \
  ROW(flip_card,         "flip card",             nothing, 0,  "flips this card") \
  ROW(expend_card,       "expend card",           nothing, -1, "expends this card") \
  ROW(ready_any,         "ready any",             nothing, 2,  "readies a card") \
  ROW(ready_upgrade,     "ready upgrade",         nothing, 2,  "readies a card other than a Force upgrade") \
  ROW(ready_force,       "ready force",           nothing, 2,  "readies a Force upgrade") \
  ROW(ready_programming, "ready programming",     nothing, 2,  "readies a programming upgrade") \
  ROW(discard_upgrade,   "discard upgrade",       nothing, -5, "discards a heavy weapon, gear or armament") \
  ROW(cancel_card,       "cancel card",           nothing, 3,  "cancels that Force upgrade") \
  ROW(return_card,       "return card",           nothing, 1,  "returns this card to the hand") \
  ROW(return_named,      "return card named",     name,    1,  "returns \"{}\" to the hand") \
  ROW(return_of,         "return card of",        name,    1,  "returns a card of \"{}\" to the hand") \
  ROW(keep_in_play,      "keep in play",          nothing, 0,  "keeps this card in play") \
  ROW(discard_card,      "discard card",          nothing, 0,  "discards this card") \
  ROW(play_first,        "play first",            nothing, 0,  "must play this card next") \
  ROW(swap_in,           "swap in",               nothing, 0,  "plays this card in place of the one shown") \
  ROW(reselect,          "reselect",              nothing, 1,  "discards this card, and both sides choose again") \
  ROW(lock_pips,         "lock pips",             nothing, 1,  "bars enemy cards with that many pips for a round") \
  ROW(gain_pass,         "gain pass",             amount,  1,  "gives its side passes: {}") \
  ROW(score,             "score",                 amount,  6,  "scores victory points: {}") \
  ROW(nothing,           "nothing",               nothing, 0,  "does nothing") \
  ROW(unmodelled,        "",                      nothing, 0,  "has a change that is not modelled: {}")
// clang-format on

#define ENFILADE_KEY(key, ...) key,
enum class Moment : std::uint8_t { ENFILADE_MOMENTS(ENFILADE_KEY) };
enum class TestKind : std::uint8_t { ENFILADE_TESTS(ENFILADE_KEY) };
enum class Verb : std::uint8_t { ENFILADE_VERBS(ENFILADE_KEY) };
#undef ENFILADE_KEY

// What follows a word. `other` has a reader of its own.
enum class Object : std::uint8_t {
  nothing,
  number,
  amount,
  speed,
  name,
  keyword,
  face,
  tokens,
  store,
  other
};

struct MomentRow {
  std::string_view key;
  Role it;
  Duration lasts;
  std::string_view words;
};

struct TestRow {
  std::string_view key;
  Object object;
  std::string_view words;
};

struct VerbRow {
  std::string_view spelling;
  Object object;
  int benefit;
  std::string_view words;
};

#define ENFILADE_MOMENT(key, it, lasts, words) MomentRow{#key, Role::it, Duration::lasts, words},
#define ENFILADE_TEST(key, object, words) TestRow{#key, Object::object, words},
#define ENFILADE_VERB(key, spelling, object, benefit, words) \
  VerbRow{spelling, Object::object, benefit, words},
inline constexpr std::array moments{ENFILADE_MOMENTS(ENFILADE_MOMENT)};
inline constexpr std::array test_rows{ENFILADE_TESTS(ENFILADE_TEST)};
inline constexpr std::array verb_rows{ENFILADE_VERBS(ENFILADE_VERB)};
#undef ENFILADE_MOMENT
#undef ENFILADE_TEST
#undef ENFILADE_VERB

constexpr const MomentRow& row_of(Moment moment) { return moments[static_cast<int>(moment)]; }
constexpr const TestRow& row_of(TestKind kind) { return test_rows[static_cast<int>(kind)]; }
constexpr const VerbRow& row_of(Verb verb) { return verb_rows[static_cast<int>(verb)]; }

constexpr bool is_action(Moment moment) { return moment == Moment::action || moment == Moment::free_action; }
constexpr bool is_in_pool(Moment moment) { return moment == Moment::form_pool || moment == Moment::defend; }
constexpr bool is_among_dice(Moment moment) {
  return moment >= Moment::attack_rolled && moment <= Moment::defense_rolled;
}
constexpr bool is_of_attack(Moment moment) {
  return moment >= Moment::form_pool && moment <= Moment::after_attack;
}
constexpr bool is_of_tokens(Moment moment) { return moment == Moment::gained || moment == Moment::spent; }
// Its player starts it from a menu, and nothing sets it off.
constexpr bool is_chosen(Moment moment) {
  return is_action(moment) || moment == Moment::issue_orders || moment == Moment::order_drawn;
}

// The steps that move a unit or begin an attack.
constexpr bool interrupts(Verb verb) { return verb >= Verb::move && verb <= Verb::be_card_attacked; }

// What `after action` can ask about.
enum class Deed : std::uint8_t { aim, dodge, recover, standby, attack, move, other };
inline constexpr auto deed_names = std::to_array<std::string_view>(
    {"aim action", "dodge action", "recover action", "standby action", "attack action", "move action"});

// The tokens that can lie on a card. The first three are in the order of Token.
inline constexpr auto store_names = std::to_array<std::string_view>({"aim", "dodge", "surge", "wound"});
inline constexpr int stored_wound = 3;

// A block has the place of a hit.
inline constexpr auto face_words =
    std::to_array<std::string_view>({"blank", "surge", "hit", "crit", "block"});
constexpr int place_of_face(int name) { return name == 4 ? 2 : name; }

}  // namespace enfilade::legion

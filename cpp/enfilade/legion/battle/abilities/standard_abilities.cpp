#include "enfilade/legion/battle/standard_abilities.hpp"

namespace enfilade::legion::battle {
namespace {

using enum Keyword;

// Empty if the effect is no ability.
std::string steps_of(Keyword effect, const Rules& rules) {
  switch (effect) {
    case spotter:
      return rules.support_reaches_farther ? "up to X allied within 2: gain aim 1"
                                           : "up to X allied within 1: gain aim 1";
    case take_cover:
      return rules.support_reaches_farther ? "up to X allied within 2: gain dodge 1"
                                           : "up to X allied trooper within 1: gain dodge 1";
    case force_reflexes:
      return "gain dodge X";
    case arsenal:
      return "keyword Arsenal X";
    case full_pivot:
      return "keyword Full Pivot";
    case jedi_mind_trick:
      return "1 enemy trooper within 2: gain suppression X";
    case force_choke:
      return rules.choke_spares_operatives ? "1 enemy trooper within 1, not commander or operative: wound X"
                                           : "1 enemy trooper within 1, not commander: wound mini X";
    case force_push:
      return "1 enemy trooper within 1: push X";
    case saber_throw:
      return "1 enemy: throw 2";
    case hq_uplink:
      return "order";
    case improvised_orders:
      return "draw token";
    default:
      return "";
  }
}

struct Row {
  Keyword keyword;
  const char* when;
  const char* steps;
  const char* conditions = "";
  bool may = false;
  const char* on = "";
  const char* limit = "";
  std::optional<int> hint = {};
};

// A new row goes at the end.
// clang-format off
constexpr auto rows = std::to_array<Row>({
  {attack_run,     "activation start", "speed +1 | speed -1", "", true},
  {bolster,        "action",           "up to X allied within 2: gain surge 1"},
  {calculate_odds, "action",           "1 allied trooper within 2, in sight: gain aim 1; gain dodge 1; gain suppression 1"},
  {defend,         "ordered",          "gain dodge X"},
  {demoralize,     "after rally",      "up to X enemy within 2, repeating: gain suppression 1"},
  {disciplined,    "ordered",          "remove suppression X", "with suppression", true},
  {fire_support,   "ordered",          "gain standby 1"},
  {generator,      "end phase",        "gain shield X"},
  {observe,        "action",           "1 enemy within 3, in sight: gain observation X"},
  {quick_thinking, "action",           "gain aim 1; gain dodge 1"},
  {regenerate,     "activation end",   "roll 1 per wound at most X white defense for block or surge; heal 1 per success", "wounded"},
  {reinforcements, "end phase",        "move 1", "round 1"},
  {smoke,          "action",           "place smoke X"},
  {strategize,     "action",           "gain suppression 1; X allied within 2: gain aim 1; gain dodge 1"},
  {target,         "ordered",          "gain aim X"},
  {ataru_mastery,  "after attack",     "gain dodge 1"},
  {ataru_mastery,  "after defending",  "gain aim 1"},
  {distract,       "free action",      "1 enemy trooper within 2, in sight: mark for the round; self: lose keyword Inconspicuous for the round", "", false, "", "", 1},
  {distract,       "always",           "each marked: must attack (self)"},
  {divine_influence, "always",         "each other allied trooper within 1, in sight, named Ewok: keyword Guardian 2 for (self); rule guards crits"},
  {enrage,         "always",           "keyword Charge; courage none", "wounds X"},
  {exemplar,       "always",           "each other allied within 2, in sight, kin: borrow 1 aim dodge surge from (self)"},
  {incognito,      "after attack",     "lose keyword Incognito for the game"},
  {incognito,      "after defending",  "lose keyword Incognito for the game"},
  {incognito,      "activation start", "lose keyword Incognito for the game", "", true},
  {juyo_mastery,   "after rally",      "extra action", "wounded"},
  {latent_power,   "activation end",   "gain suppression 1; roll 1 red defense;"
                                       "1 enemy within 1, rolled surge: gain suppression 2; gain immobilize 2;"
                                       "1 allied trooper within 1, not droid, wounded or with poison, rolled blank:"
                                       "heal 1 if wounded | remove poison 1 if with poison", "", true},
  {mandalorians_are_stronger_together, "after attack",    "gain dodge 1", "spent aim, has 1 (other allied within 2, with Mandalorians Are Stronger Together)"},
  {mandalorians_are_stronger_together, "after defending", "gain aim 1", "spent dodge, has 1 (other allied within 2, with Mandalorians Are Stronger Together)"},
  {master_storyteller, "action",       "up to 1 allied within 2, named Ewok, per round: gain surge 2"},
  {mechanized_infantry, "activation phase start", "up to 1 other allied vehicle within 2: gain aim 1 | gain dodge 1;"
                                       "self: gain aim 1 if option 1; gain dodge 1 if option 2"},
  {one_step_ahead, "revealed",         "move 1", "not pips equal or undeployed"},
  {one_step_ahead, "revealed",         "up to 1 allied: move 1", "pips equal, not undeployed"},
  {override,       "activation start", "gain suppression 1; it: forbid ai", "not panicked", true, "other allied within 3, with AI, not ordered"},
  {ruthless,       "activation start", "it: wound 1; extra action", "", true, "other allied corps trooper within 2, in sight, ordered"},
  {self_destruct,  "action",           "each other within 1, in sight: roll X black attack; wound 1 per rolled crit or surge;"
                                       "gain suppression 1 per rolled hit; self: defeat", "half wounded"},
  {swashbuckler,   "after attack",     "gain dodge 1", "spent aim"},
  {tempted,        "after attack",     "attack action | move 2 unhindered", "killed", true, "enemy within 3", "once per round"},
  {unstoppable,    "activation phase start", "extra order token"},
  {victory_or_death, "after defending", "gain suppression 1; gain aim 1 | gain dodge 1", "wounding", true},
  {we_fight_for_our_family, "after attack", "1 other allied within 2, with We Fight for Our Family: gain dodge 1"},
  {wound,          "setup",            "wound X"},
  {wheel_mode,     "activation start", "speed 3; lose keyword Unconcerned for the round; keyword AI: Move for the round;"
                                       "keyword Cover 2 for the round; forbid attacks for the round; forbid shields for the round", "", true, "", "", 0},
});
// clang-format on

}  // namespace

bool names_ability(Keyword effect) { return !steps_of(effect, {}).empty(); }

Ability effect_ability(const PrintedKeyword& effect, const UpgradeCard& card, const Rules& rules) {
  const bool improvises = effect.keyword == improvised_orders;
  AbilityText text{.when = card.action == CardAction::free ? "free action" : "action",
                   .steps = steps_of(effect.keyword, rules)};
  if (improvises || effect.keyword == hq_uplink) text.when = improvises ? "order drawn" : "issue orders";
  if (card.exhaust || card.expend) text.cost = improvises ? "exhaust for the round" : "exhaust";
  if (card.expend && rules.cards_act_in_full) text.cost = "expend";
  Ability ability = Ability::parse(text, Printing::keyword);
  for (AbilityStep& step : ability.steps) {
    if (step.amount.each != Amount::x) continue;
    require_between("cards." + card.name + "." + effect.name, effect.value(), 0,
                    step.verb == Verb::push ? 3 : 20);
    step.amount.each = effect.value();
  }
  return ability;
}

std::span<const KeywordAbility> keyword_abilities() {
  static const std::vector<KeywordAbility> parsed = [] {
    std::vector<KeywordAbility> all;
    all.reserve(rows.size());
    for (const Row& row : rows) {
      const AbilityText text{.when = row.when,
                             .steps = row.steps,
                             .on = row.on,
                             .conditions = row.conditions,
                             .limit = row.limit,
                             .may = row.may,
                             .hint = row.hint};
      all.push_back({row.keyword, Ability::parse(text, Printing::keyword)});
    }
    return all;
  }();
  return parsed;
}

}  // namespace enfilade::legion::battle

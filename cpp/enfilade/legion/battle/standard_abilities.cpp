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
      const AbilityText text{
          .when = row.when, .steps = row.steps, .conditions = row.conditions, .may = row.may};
      all.push_back({row.keyword, Ability::parse(text, Printing::keyword)});
    }
    return all;
  }();
  return parsed;
}

}  // namespace enfilade::legion::battle

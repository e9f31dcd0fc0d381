#include "enfilade/legion/pool/account.hpp"

namespace enfilade::legion::named {
namespace {

using enum Keyword;
using Names = std::vector<std::string>;

void add_new(Names& names, std::string_view name) {
  if (std::ranges::find(names, name) == names.end()) names.emplace_back(name);
}

std::string joined(const Names& names, std::string_view separator) {
  std::string text;
  for (const std::string& name : names) (text += text.empty() ? "" : separator) += name;
  return text;
}

bool is_known(Keyword keyword) { return keyword != unknown && !has_role(keyword, keyword_role::implied); }
bool is_outside(Keyword keyword) { return is_known(keyword) && !has_role(keyword, keyword_role::in_pool); }

bool bears_on(Keyword keyword, Side side) {
  if (!has_role(keyword, keyword_role::in_pool)) return !is_outside(keyword);
  constexpr std::array also_defend{duck_and_cover, enrage, wheel_mode, immune_melee, immune_range_1_weapons};
  const bool only_defends =
      std::ranges::count(also_defend, keyword) > 0 ||
      (row_for(Side::defender, keyword) != nullptr && row_for(Side::attacker, keyword) == nullptr);
  return side == Side::attacker ? !only_defends : only_defends || row_for(side, keyword) != nullptr;
}

// The option that a keyword is waiting for, if any.
std::string need_of(const PrintedKeyword& printed, Side side, const Situation& situation) {
  const Keyword keyword = printed.keyword;
  if (keyword == complete_the_mission && !situation.on_mission) return "on_mission";
  if (side == Side::attacker && keyword == ram && !situation.moved) return "moved";
  if (side == Side::attacker && keyword == death_from_above && !situation.high_ground) return "high_ground";
  if (side != Side::defender) return "";
  if (keyword == dug_in && !situation.dug_in) return "dug_in";
  if (keyword == wheel_mode && !situation.wheel_mode) return "wheel_mode";
  if (keyword == weak_point && !is_exposed(printed, situation))
    return "defender_arc " + joined(printed.options(), " or ");
  return "";
}

std::vector<const PrintedKeyword*> certain_keywords(const FieldedUnit& unit,
                                                    std::span<const Weapon* const> weapons) {
  std::vector<const PrintedKeyword*> all;
  const auto add = [&](const PrintedKeywords& keywords) {
    for (const PrintedKeyword& keyword : keywords) all.push_back(&keyword);
  };
  add(unit.keywords);
  for (const auto& card : unit.upgrades) add(card->effects);
  for (const auto& card : unit.upgrades) add(card->card_keywords);
  for (const Weapon* weapon : weapons) add(weapon->printed->keywords);
  return all;
}

// Keywords that a card gives at a moment which the data does not describe, each with what gives it.
std::vector<std::pair<PrintedKeyword, std::string>> uncertain_keywords(
    const FieldedUnit& unit, std::span<const PrintedKeyword* const> certain) {
  std::vector<std::pair<PrintedKeyword, std::string>> all;
  for (const auto& card : unit.upgrades) {
    for (const PrintedKeyword& keyword : card->conditional) all.emplace_back(keyword, card->name);
  }
  for (const PrintedKeyword* keyword : certain) {
    if (keyword->keyword != eyes_on_the_prize || keyword->of.empty()) continue;
    PrintedKeyword lent = PrintedKeyword::parse(keyword->of);
    if (is_known(lent.keyword)) lent.name = row_of(lent.keyword).name;
    all.emplace_back(std::move(lent), keyword->name);
  }
  return all;
}

std::string gaps_of(const UpgradeCard& card, Side side) {
  Names gaps;
  for (const std::string& gap : card.gaps) {
    if (gap == "text") gaps.emplace_back("card text");
    if (gap == "minis") gaps.emplace_back("number of minis");
    if (gap == "health" && side != Side::attacker) gaps.emplace_back("wound threshold");
  }
  return joined(gaps, ", ");
}

}  // namespace

void Account::add(const Party& party, const Situation& situation, std::span<const Weapon* const> weapons,
                  std::span<const Keyword> given) {
  if (party.unit == nullptr) return;
  const FieldedUnit& unit = *party.unit;
  const auto is_given = [&](Keyword keyword) { return std::ranges::count(given, keyword) > 0; };
  const auto certain = certain_keywords(unit, weapons);
  for (const PrintedKeyword* printed : certain) {
    if (!is_known(printed->keyword)) add_new(unmodelled, printed->name);
    if (is_outside(printed->keyword)) add_new(outside, printed->name);
    const std::string need = need_of(*printed, party.side, situation);
    if (!need.empty() && !is_given(printed->keyword))
      add_new(waiting, printed->text() + " (needs " + need + ")");
  }
  for (const auto& [printed, source] : uncertain_keywords(unit, certain)) {
    if (is_outside(printed.keyword)) add_new(outside, printed.name);
    if (bears_on(printed.keyword, party.side) && !is_given(printed.keyword))
      add_new(unmodelled, printed.text() + " (" + source + ")");
  }

  const auto add_abilities = [&](const auto& card) {
    for (const Ability& ability : card.abilities) {
      std::string moment(row_of(ability.moment).key);
      std::ranges::replace(moment, '_', ' ');
      if (!bears_on_a_pool(ability, party.side))
        add_new(acts_among_the_dice(ability, party.side) ? unmodelled : outside,
                card.name + " (" + moment + ")");
    }
  };
  for (const auto& card : unit.upgrades) {
    if (const std::string gaps = gaps_of(*card, party.side); !gaps.empty())
      add_new(unmodelled, card->name + " (" + gaps + ")");
    add_abilities(*card);
  }
  add_abilities(*unit.card);
}

void Account::add(const Remark& remark) {
  using enum Remark::Kind;
  const auto say = [&](Names& names, const std::string& what) {
    add_new(names, *remark.listener->name + " (" + what + ")");
  };
  const Cost& cost = remark.listener->ability->cost;
  switch (remark.kind) {
    case no_bearing:
      return say(outside, remark.step->text);
    case Remark::Kind::unmodelled:
      return say(this->unmodelled, remark.step->text);
    case mini_lost:
      return say(waiting, "its mini is lost");
    case exhausted:
      return say(waiting, "is exhausted");
    case unmet:
      return say(waiting, "its condition does not hold");
    case untold:
      return say(waiting, "depends on what only a battle can tell");
    case unpaid:
      return say(waiting, "needs " + std::to_string(cost.tokens) + " " +
                              std::string(token_names[static_cast<int>(cost.token)]));
    case declined:
      return say(waiting, "is not worth using");
    default:
      return;
  }
}

void Account::add(const Account& other) {
  for (const std::string& name : other.unmodelled) add_new(unmodelled, name);
  for (const std::string& name : other.waiting) add_new(waiting, name);
  for (const std::string& name : other.outside) add_new(outside, name);
}

Names Account::notes() const {
  Names lines;
  if (!waiting.empty()) lines.push_back("Not in effect: " + joined(waiting, "; "));
  if (!outside.empty()) lines.push_back("No bearing on one pool: " + joined(outside, ", "));
  return lines;
}

}  // namespace enfilade::legion::named

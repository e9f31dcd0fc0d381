#include "enfilade/legion/battle/ability_index.hpp"

#include <numeric>
#include <tuple>

#include "enfilade/legion/battle/abilities/reach.hpp"
#include "enfilade/legion/battle/standard_abilities.hpp"
#include "enfilade/words.hpp"

namespace enfilade::legion::battle {
namespace {

using Source = HeldAbility::Source;

constexpr std::array kinds_of_ai{Keyword::ai_aim, Keyword::ai_attack, Keyword::ai_dodge, Keyword::ai_move};

Set cards_called(const Profile& unit, const std::string& key) {
  Set found = 0;
  for (int card = 0; card < std::ssize(unit.cards); ++card) {
    const UpgradeCard* upgrade = unit.cards[card].upgrade;
    if (upgrade != nullptr && (key == fold(upgrade->name) || key == upgrade->slot)) found |= only(card);
  }
  return found;
}

}  // namespace

// Saved states hold abilities' numbers, so the keywords, to which releases add, come last.
AbilityIndex::AbilityIndex(const std::vector<Profile>& units, const Hands& hands, const Rules& rules,
                           std::span<const Keyword> given_by_mission) {
  const Reach reach{units, *this};
  for (const Keyword keyword : given_by_mission)
    holders_[static_cast<int>(keyword)] = changed_[static_cast<int>(keyword)] = reach.army(0) | reach.army(1);
  for (int unit = 0; unit < std::ssize(units); ++unit) {
    for (int row = 0; row < keyword_count; ++row)
      holders_[row] |= units[unit].keywords[static_cast<Keyword>(row)] > 0 ? only(unit) : 0;
    for (int number = 0; number < std::ssize(units[unit].cards); ++number) {
      const Card& card = units[unit].cards[number];
      HeldAbility holder{{}, Source::card, units[unit].side, unit, number, card.keyword};
      holder.selves = only(unit);
      add_card(card.abilities, holder, units);
    }
  }
  for (int side = 0; side < 2; ++side) {
    for (int number = 0; number < std::ssize(hands[side]); ++number) {
      const Command& card = hands[side][number];
      HeldAbility holder{{}, Source::command, side, absent, number};
      holder.selves = card.characters != 0 ? card.characters : reach.army(side);
      std::vector<Ability> abilities = card.abilities;
      abilities.push_back(card.terms);
      add_card(abilities, holder, units);
      terms[side].push_back(size() - 1);
    }
  }
  if (rules.cards_act_in_full) add_keywords(units);
  note_grants(units);
  sort_listeners();
  changing.resize(units.size());
  for (int row = 0; row < keyword_count; ++row) {
    for (const int unit : Members{changed_[row]}) changing[unit].push_back(static_cast<Keyword>(row));
  }
  if (const int most = reach.most_modifiers(hands); most > max_modifiers) {
    throw Error("cards", "their abilities could need " + std::to_string(most) +
                             " lasting effects at once, and the limit is " + std::to_string(max_modifiers));
  }
}

void AbilityIndex::add_card(std::span<const Ability> abilities, HeldAbility holder,
                            const std::vector<Profile>& units) {
  holder.card = size();
  std::optional<Duration> marks_last;
  for (const Ability& ability : abilities) {
    for (const AbilityStep& step : ability.steps)
      marks_last = step.verb == Verb::mark ? std::max(marks_last, step.until) : marks_last;
  }
  if (marks_last) {
    if (marks_ == max_marking_cards) throw Error("cards", "more than 48 of them give marks");
    holder.mark = marks_++;
    marks_ending[static_cast<int>(*marks_last)] |= only(holder.mark);
    lasts_for_a_move = lasts_for_a_move || marks_last == Duration::move;
  }
  for (const Ability& ability : abilities) {
    static_cast<Ability&>(holder) = ability;
    add(holder, units);
  }
}

void AbilityIndex::find_names(Clauses& clauses, const std::vector<Profile>& units) {
  for (Clause& clause : clauses) {
    for (Test& test : clause.tests) {
      find_names(test.inner, units);
      if (test.kind == TestKind::carries) {
        test.value = static_cast<int>(carried.size());
        std::vector<Set>& cards = carried.emplace_back();
        for (const Profile& unit : units) cards.push_back(cards_called(unit, test.name));
      }
      if (test.kind != TestKind::named && test.kind != TestKind::like) continue;
      test.value = static_cast<int>(named.size());
      named.push_back(units_where(units, [&](const Profile& unit) {
        return unit.fielded && (test.kind == TestKind::named ? unit.fielded->is_named(test.name)
                                                             : unit.fielded->is_like(test.name));
      }));
    }
  }
}

void AbilityIndex::add(HeldAbility ability, const std::vector<Profile>& units) {
  if (ability.on) find_names(*ability.on, units);
  for (Condition& condition : ability.conditions) find_names(condition.clauses, units);
  for (AbilityStep& step : ability.steps) {
    find_names(step.subject.clauses, units);
    find_names(step.amount.among, units);
    if (step.toward) find_names(*step.toward, units);
    if (step.guard) find_names(step.guard->clauses, units);
  }
  ability.its = Reach{units, *this}.its(ability);
  note_changes(ability, units);
  // The activation keeps its own note of its card actions.
  if (is_action(ability.moment) && ability.limit == Duration::activation) {
    ability.per_activation = ability.times;
    ability.limit.reset();
  }
  if (ability.limit) {
    if (uses_ == max_limited_abilities) throw Error("cards", "more than 128 of their abilities have a limit");
    ability.use = uses_++;
    limited_to[static_cast<int>(*ability.limit)].push_back(ability.use);
  }
  all_.push_back(std::move(ability));
}

void AbilityIndex::note_changes(const HeldAbility& ability, const std::vector<Profile>& units) {
  int subject = 0;
  Set reach = 0;
  for (int number = 0; number < std::ssize(ability.steps); ++number) {
    const AbilityStep& step = ability.steps[number];
    if (step.verb == Verb::select) {
      subject = number;
      reach = Reach{units, *this}.subjects(ability, step.subject);
    }
    if (!step.lasts()) continue;
    lasts_for_a_move = lasts_for_a_move || step.until == Duration::move;
    const auto note = [&](Keyword keyword) {
      const int row = static_cast<int>(keyword);
      changed_[row] |= reach;
      if (step.verb == Verb::keyword) holders_[row] |= reach;
      if (ability.moment == Moment::always) constants_[row].push_back({size(), subject, number, reach});
    };
    note(step.keyword);
    if (step.keyword == Keyword::ai) std::ranges::for_each(kinds_of_ai, note);
  }
}

void AbilityIndex::add_keywords(const std::vector<Profile>& units) {
  const std::span rows = keyword_abilities();
  for (int first = 0, end = 0; first < std::ssize(rows); first = end) {
    const Keyword keyword = rows[first].keyword;
    std::vector<Ability> abilities;
    while (end < std::ssize(rows) && rows[end].keyword == keyword) abilities.push_back(rows[end++].ability);
    for (const int unit : Members{holders(keyword)}) {
      HeldAbility holder{{}, Source::keyword, units[unit].side, unit, first, keyword};
      holder.selves = only(unit);
      add_card(abilities, holder, units);
      for (int row = first; row < end; ++row) all_[size() - (end - row)].number = row;
    }
  }
}

void AbilityIndex::note_grants(const std::vector<Profile>& units) {
  const bool cards_may_go = std::ranges::any_of(all_, [](const HeldAbility& ability) {
    return std::ranges::count(ability.steps, Verb::discard_upgrade, &AbilityStep::verb) > 0;
  });
  for (int unit = 0; unit < std::ssize(units); ++unit) {
    for (const Grant& grant : units[unit].grants) {
      if (cards_may_go || units[unit].cards[grant.card].minis != 0)
        changed_[static_cast<int>(grant.keyword)] |= only(unit);
    }
  }
}

void AbilityIndex::sort_listeners() {
  std::vector<int> order(all_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int number) {
    const HeldAbility& ability = all_[number];
    return std::tuple(ability.source == Source::command, ability.unit, ability.source == Source::card);
  });
  for (const int number : order) {
    const HeldAbility& ability = all_[number];
    const int moment = static_cast<int>(is_action(ability.moment) ? Moment::action : ability.moment);
    listeners_[moment][ability.side].push_back(number);
    answered_[moment] |= ability.its;
  }
}

}  // namespace enfilade::legion::battle

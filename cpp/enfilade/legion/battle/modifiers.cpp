// What abilities add to a unit's printed keywords, and for how long.
#include "enfilade/legion/battle/ability_use.hpp"
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle {

int Position::changed_keyword(int index, Keyword which) const {
  int value = profile(index).keywords[which] + missions::keyword_given(*this, index, which);
  for (const Modifier& modifier : state.lasting()) {
    if (modifier.unit != index || modifier.keyword != which) continue;
    if (modifier.lost) return 0;
    value = KeywordValues::joined(which, value, modifier.amount);
  }
  for (const Constant& constant : battle.abilities.constants) {
    if (constant.keyword != which || ignores_constants) continue;
    const AbilityUse use({battle, state, true}, constant.ability);
    if (use.self == absent || !use.is_candidate(constant.subject, index) || !use.refusal().empty()) continue;
    const AbilityStep& step = use.ability.steps[constant.step];
    if (step.verb == Verb::lose_keyword) return 0;
    value = KeywordValues::joined(which, value, use.amount(step.amount));
  }
  return value == unlimited ? value : std::min(value, max_x);
}

int Position::changed_speed(int index) const {
  if (keyword(index, Keyword::no_moves) > 0) return 0;
  const int set = keyword(index, Keyword::set_speed);
  return std::min((set > 0 ? set : profile(index).speed) + keyword(index, Keyword::faster), top_speed) -
         keyword(index, Keyword::slower);
}

void Referee::modify(const Modifier& change) const {
  for (Modifier& modifier : std::span(now.modifiers.data(), now.modifier_count)) {
    if (modifier.unit != change.unit || modifier.keyword != change.keyword || modifier.until != change.until)
      continue;
    modifier.amount =
        static_cast<Count>(KeywordValues::joined(change.keyword, modifier.amount, change.amount));
    modifier.lost = modifier.lost || change.lost;
    return;
  }
  // A battle proves that there is room, so only a state from outside can come to this.
  if (now.modifier_count == max_modifiers) throw Error("state", "has no room for another lasting effect");
  now.modifiers[now.modifier_count++] = change;
}

void Referee::expire(Duration period) const {
  int kept = 0;
  for (Modifier& modifier : std::span(now.modifiers.data(), now.modifier_count)) {
    if (const Modifier old = std::exchange(modifier, {}); old.until > period) now.modifiers[kept++] = old;
  }
  now.modifier_count = static_cast<Count>(kept);
  for (int shorter = 0; shorter <= static_cast<int>(period); ++shorter) {
    for (std::size_t word = 0; word < now.uses.size(); ++word)
      now.uses[word] &= ~battle.abilities.limited_to[shorter][word];
  }
}

}  // namespace enfilade::legion::battle

// What abilities add to a unit's printed keywords, and for how long.
#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/missions/missions.hpp"

namespace enfilade::legion::battle {
namespace {

// `lose keyword AI` takes all four kinds.
bool takes(Keyword lost, Keyword which) {
  return lost == which || (lost == Keyword::ai && which >= Keyword::ai_aim && which <= Keyword::ai_move);
}

int printed_value(const Position& at, int unit, Keyword which) {
  const Profile& profile = at.profile(unit);
  int value = profile.keywords[which];
  for (const Grant& grant : profile.grants) {
    const bool ended = grant.keyword == which && !at.in_force(unit, grant.card);
    if (ended && (value != unlimited || grant.x == unlimited)) value = std::max(value - grant.x, 0);
  }
  return value;
}

// Absent if the unit has lost the keyword.
int value_of(const Position& at, int unit, Keyword which) {
  int value = printed_value(at, unit, which) + missions::keyword_given(at, unit, which);
  for (const Modifier& modifier : at.state.lasting()) {
    if (modifier.unit != unit || !takes(modifier.keyword, which)) continue;
    if (modifier.lost) return absent;
    value = KeywordValues::joined(which, value, modifier.amount);
  }
  const bool lost = any_constant(at, unit, which, [&](const AbilityUse& use, const AbilityStep& step) {
    if (!step.toward) value = KeywordValues::joined(which, value, use.amount(step.amount, unit));
    return step.verb == Verb::lose_keyword;
  });
  return lost ? absent : value == unlimited ? value : std::min(value, max_x);
}

}  // namespace

int Position::changed_keyword(int index, Keyword which) const {
  return std::max(value_of(*this, index, which), 0);
}

bool Position::has_lost(int index, Keyword which) const {
  return has(battle.abilities.changed(which), index) && value_of(*this, index, which) == absent;
}

int Position::changed_speed(int index) const {
  if (keyword(index, Keyword::no_moves) > 0) return 0;
  const int set = keyword(index, Keyword::set_speed);
  return std::min((set > 0 ? set : profile(index).speed) + keyword(index, Keyword::faster), top_speed) -
         keyword(index, Keyword::slower);
}

Set Position::related(int index, Keyword relation, Set among, int tokens) const {
  Set found = 0;
  any_constant(*this, index, relation, [&](const AbilityUse& use, const AbilityStep& step) {
    if (step.toward && (step.value & tokens) == tokens)
      found |= those(among & ~found, [&](int other) { return use.passes(*step.toward, other, index); });
    return false;
  });
  return found != 0 && has_lost(index, relation) ? 0 : found;
}

int Position::guardian_for(int index, int defender) const {
  if (!has(battle.may_have(Keyword::guardian), index) || has_lost(index, Keyword::guardian)) return 0;
  int value = keyword(index, Keyword::guardian);
  any_constant(*this, index, Keyword::guardian, [&](const AbilityUse& use, const AbilityStep& step) {
    if (step.toward && use.passes(*step.toward, defender, index)) value += use.amount(step.amount, index);
    return false;
  });
  return std::min(value, max_x);
}

bool Position::is_guardian(int index) const {
  const auto is_for_some = [](const AbilityUse& /*use*/, const AbilityStep& step) {
    return step.toward.has_value();
  };
  return keyword(index, Keyword::guardian) > 0 ||
         (any_constant(*this, index, Keyword::guardian, is_for_some) && !has_lost(index, Keyword::guardian));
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
    if (const Modifier old = std::exchange(modifier, {}); !ends_with(old.until, period))
      now.modifiers[kept++] = old;
  }
  now.modifier_count = static_cast<std::uint16_t>(kept);
  for (int row = 0; row <= static_cast<int>(period); ++row) {
    if (!ends_with(static_cast<Duration>(row), period)) continue;
    for (const int mark : Members{battle.abilities.marks_ending[row]}) now.marked[mark] = 0;
    if (period >= Duration::activation) renew_limits(static_cast<Duration>(row));
  }
}

void Referee::renew_limits(Duration period) const {
  for (const int use : battle.abilities.limited_to[static_cast<int>(period)]) now.uses[use] = 0;
}

}  // namespace enfilade::legion::battle

// Every ability of one battle, sorted so that a step never searches for them.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "enfilade/legion/battle/profile.hpp"

namespace enfilade::legion::battle {

inline constexpr int max_modifiers = 160;
inline constexpr int max_limited_abilities = 128;

// A bit for each ability that has a limit.
using Uses = std::array<Set, max_limited_abilities / 64>;

struct Command {
  int pips = 0;
  int orders = 0;
  bool returns = false;
  int commander = absent;
  Set units = 0;
  std::vector<Ability> abilities = {};
  bool permanent = false;
};

// An ability, and whose it is.
struct HeldAbility : Ability {
  enum class Source : std::uint8_t { card, command, keyword };

  Source source;
  int side;
  int unit;    // absent for a command card that is no character's
  int number;  // of the unit's card, of the card in the hand, or of the keyword's row
  Keyword keyword = Keyword::unknown;
  int use = absent;  // its bit, if it has a limit
};

// A lasting step of an ability that always holds.
struct Constant {
  int ability;
  int subject;  // the `select` step before it
  int step;
  Keyword keyword;
};

class AbilityIndex {
 public:
  AbilityIndex() = default;
  // Throws an Error unless the state is sure to have room for all that the abilities can do.
  AbilityIndex(const std::vector<Profile>& units, const std::array<std::vector<Command>, 2>& hands,
               const Rules& rules, std::span<const Keyword> given_by_mission = {});

  [[nodiscard]] const HeldAbility& operator[](int number) const { return all_[number]; }
  [[nodiscard]] int size() const { return static_cast<int>(all_.size()); }

  [[nodiscard]] bool anyone_answers(Moment moment) const { return has(answered_, static_cast<int>(moment)); }
  // In the order in which they act. Free actions are listed with the other actions.
  [[nodiscard]] std::span<const int> answering(Moment moment, int side) const {
    return listeners_[static_cast<int>(moment)][side];
  }

  // Whether any ability can give or take the keyword.
  [[nodiscard]] bool changes(Keyword keyword) const { return changes_[static_cast<int>(keyword)]; }

  std::vector<Keyword> changing;
  std::vector<Constant> constants;
  std::vector<Set> named;  // the units that pass each `named` test, by the test's `value`
  std::array<Uses, duration_names.size()> limited_to{};

 private:
  void add(HeldAbility ability, const std::vector<Profile>& units);
  void add_keywords(const std::vector<Profile>& units);
  void sort_listeners();

  std::vector<HeldAbility> all_;
  std::array<std::array<std::vector<int>, 2>, moments.size()> listeners_;
  Set answered_ = 0;
  std::array<bool, keyword_count + 1> changes_{};
  int uses_ = 0;
};

}  // namespace enfilade::legion::battle

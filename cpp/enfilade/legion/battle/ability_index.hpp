// Every ability of one battle, sorted so that a step never searches for them.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "enfilade/legion/battle/profile.hpp"
#include "enfilade/play/game.hpp"

namespace enfilade::legion::battle {

inline constexpr int max_modifiers = 320;
inline constexpr int max_limited_abilities = 128;
inline constexpr int max_marking_cards = 48;

using Hands = std::array<std::vector<Command>, 2>;

// An ability, and whose it is.
struct HeldAbility : Ability {
  enum class Source : std::uint8_t { card, command, keyword };

  Source source;
  int side;
  int unit;                            // absent for a command card
  int number;                          // of the unit's card, of the card in the hand, or of the keyword's row
  Keyword keyword = Keyword::unknown;  // that it stems from
  int card = 0;                        // the same for all abilities of one card, or one keyword of a unit
  int use = absent;                    // its place among those with a limit
  int mark = absent;                   // its card's place among those that mark
  int per_activation = 1;              // how often it may be used, if it is an action
  Set selves = 0;                      // the units that could ever be its `self`
  Set its = 0;                         // and those whose moment it could ever answer
};

// A lasting step of an ability that always holds.
struct Constant {
  int ability;
  int subject;  // the `select` step before it
  int step;
  Set reach;
};

class AbilityIndex {
 public:
  AbilityIndex() = default;
  // Throws an Error unless the state is sure to have room for all that the abilities can do.
  AbilityIndex(const std::vector<Profile>& units, const Hands& hands, const Rules& rules,
               std::span<const Keyword> given_by_mission = {});

  [[nodiscard]] const HeldAbility& operator[](int number) const { return all_[number]; }
  [[nodiscard]] int size() const { return static_cast<int>(all_.size()); }

  [[nodiscard]] bool anyone_answers(Moment moment, int it = absent) const {
    const Set units = answered_[static_cast<int>(moment)];
    return it == absent ? units != 0 : has(units, it);
  }
  // In the order in which they act. Free actions are listed with the other actions.
  [[nodiscard]] std::span<const int> answering(Moment moment, int side) const {
    return listeners_[static_cast<int>(moment)][side];
  }

  // The units whose value of a keyword may differ from the printed one, and those that may have it at all.
  [[nodiscard]] Set changed(Keyword keyword) const { return changed_[static_cast<int>(keyword)]; }
  [[nodiscard]] Set holders(Keyword keyword) const { return holders_[static_cast<int>(keyword)]; }
  [[nodiscard]] std::span<const Constant> constants(Keyword keyword) const {
    return constants_[static_cast<int>(keyword)];
  }

  std::vector<std::vector<Keyword>> changing;  // by unit
  std::array<std::vector<int>, 2> terms;       // the number of each command card's terms
  // By a test's `value`: the units that pass `named` or `like`, and each unit's cards that pass `carries`.
  std::vector<Set> named;
  std::vector<std::vector<Set>> carried;
  // By duration.
  std::array<std::vector<int>, duration_names.size()> limited_to;
  std::array<Set, duration_names.size()> marks_ending{};
  bool lasts_for_a_move = false;

 private:
  void add_card(std::span<const Ability> abilities, HeldAbility holder, const std::vector<Profile>& units);
  void add(HeldAbility ability, const std::vector<Profile>& units);
  void find_names(Clauses& clauses, const std::vector<Profile>& units);
  void note_changes(const HeldAbility& ability, const std::vector<Profile>& units);
  void add_keywords(const std::vector<Profile>& units);
  void note_grants(const std::vector<Profile>& units);
  void sort_listeners();

  std::vector<HeldAbility> all_;
  std::array<std::array<std::vector<int>, 2>, moments.size()> listeners_;
  std::array<Set, moments.size()> answered_{};
  std::array<Set, keyword_count + 1> changed_{};
  std::array<Set, keyword_count + 1> holders_{};
  std::array<std::vector<Constant>, keyword_count + 1> constants_;
  int uses_ = 0;
  int marks_ = 0;
};

}  // namespace enfilade::legion::battle

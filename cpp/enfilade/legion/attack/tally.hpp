// An attack in progress: what the dice show, and what has been spent.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "enfilade/batch/counts.hpp"

namespace enfilade::legion {

// clang-format off
#define ENFILADE_TALLY_FIELDS(ROW) \
  ROW(crits) ROW(hits) ROW(surges) ROW(blanks) \
  ROW(blocks) ROW(defense_surges) ROW(guarded) ROW(guardian_blocks) \
  /* The attacker's spending. `aims_rolled` went on rerolls; `aims_spent` counts those too. */ \
  ROW(aims_rolled) ROW(aims_spent) ROW(observation_spent) ROW(surge_tokens_spent) ROW(jarkai_spent) \
  ROW(pierce_gained) ROW(pierce_spent) ROW(sniped) \
  /* The defender's and the guardian's spending. */ \
  ROW(dodges_spent) ROW(shields_spent) ROW(defense_tokens_spent) ROW(soresu_used) ROW(luck_used) \
  ROW(guardian_dodges_spent) ROW(guardian_tokens_spent) \
  /* Results. `shown` is true once the pool has earned a suppression token. */ \
  ROW(shown) ROW(wounds) ROW(suppression) ROW(wounds_back) ROW(guardian_wounds)
// clang-format on

template <class V>
struct Tally {
#define ENFILADE_MEMBER(name) V name{};
  ENFILADE_TALLY_FIELDS(ENFILADE_MEMBER)
#undef ENFILADE_MEMBER

  // Hits and crits.
  [[nodiscard]] constexpr V results() const { return crits + hits; }

  static constexpr void fields(auto& tally, auto&& visit) {
#define ENFILADE_VISIT(name) visit(#name, tally.name);
    ENFILADE_TALLY_FIELDS(ENFILADE_VISIT)
#undef ENFILADE_VISIT
  }
};

// The attack sequence from its step 4, cut wherever someone chooses or dice are thrown.
enum class Step : std::uint8_t {
  attack_roll,
  convert,
  improve,
  snipe,
  cover_roll,
  dodge,
  modify,
  lethal,
  armor,
  backup,
  shields,
  guard,
  guardian_roll,
  pierce_guardian,
  defense_roll,
  block,
  pierce,
  compare,
  done,
};

inline constexpr int step_count = static_cast<int>(Step::done);

inline constexpr std::array<std::string_view, step_count> step_names{
    "attack_roll",   "convert",         "improve",      "snipe",  "cover_roll", "dodge",
    "modify",        "lethal",          "armor",        "backup", "shields",    "guard",
    "guardian_roll", "pierce_guardian", "defense_roll", "block",  "pierce",     "compare"};

constexpr Step after(Step step) { return static_cast<Step>(static_cast<int>(step) + 1); }

// A decision in one step. The step's function says what the two numbers mean.
template <class V>
struct Choice {
  V first{};
  V second{};
};

}  // namespace enfilade::legion

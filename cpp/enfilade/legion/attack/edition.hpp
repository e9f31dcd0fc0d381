// An edition of the attack rules is a value: these switches. Each rule set is a preset.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace enfilade::legion {

enum class RuleSet : std::uint8_t { preview, classic, current };

inline constexpr std::array<std::string_view, 3> rule_set_names{"legion-preview", "legion-2018",
                                                                "legion-2026"};

// A row is ROW(name, legion-preview, legion-2018, legion-2026, what it means when on).
// clang-format off
#define ENFILADE_ATTACK_SWITCHES(ROW) \
  ROW(cover_is_rolled,                 0, 0, 1, "cover rolls a die for each hit, in place of cancelling 1 or 2; Low Profile is a sure block") \
  ROW(cover_needs_suppressed,          0, 0, 1, "suppression gives cover only at the unit's courage, not from the first token") \
  ROW(vehicles_take_cover,             1, 1, 0, "terrain gives vehicles cover") \
  ROW(cumbersome_downgrades,           0, 0, 1, "Cumbersome downgrades the dice after a move, in place of barring the shot") \
  ROW(masteries_need_dodge,            1, 1, 0, "Deflect, Soresu, Djem So and Ataru have their classic texts, which act on a spent dodge") \
  ROW(makashi_beats_all,               0, 0, 1, "Makashi also switches off Immune: Melee Pierce and Impervious") \
  ROW(danger_sense_in_melee,           0, 0, 1, "Danger Sense works against any attack, not only a ranged one") \
  ROW(impervious_adds_dice,            1, 1, 0, "Impervious adds a die for each Pierce, in place of lowering Pierce by 1") \
  ROW(impervious_with_immunity,        1, 1, 0, "it adds those dice even for a unit that is immune to Pierce") \
  ROW(guardian_keeps_defenses,         0, 0, 1, "a guardian may use surge tokens and Immune: Pierce") \
  ROW(ion_flips_shields,               0, 0, 1, "Ion forces shields to flip") \
  ROW(droids_are_machines,             0, 0, 1, "droid troopers take ion tokens and no poison") \
  ROW(tow_cable_immobilizes,           0, 0, 1, "Tow Cable gives an immobilize token") \
  ROW(ram_suppresses,                  1, 1, 0, "a crit first made by Ram causes suppression") \
  ROW(damage_at_resilience,            0, 1, 1, "a vehicle is damaged at its resilience, not only above it") \
  ROW(damage_is_rolled,                1, 1, 0, "a red defense die decides between damaged, disabled and weapon destroyed") \
  ROW(soresu_subset,                   0, 0, 0, "reading: 2026 Soresu may reroll any of the defender's dice") \
  ROW(rerolled_hits_suppress,          0, 0, 0, "reading: a hit or crit that was rerolled away causes suppression") \
  ROW(impervious_counts_gained_pierce, 1, 1, 1, "reading: Pierce from Lethal and Duelist adds Impervious dice") \
  ROW(impervious_counts_spent_pierce,  1, 1, 1, "reading: Pierce spent on a guardian adds Impervious dice") \
  ROW(extra_dice_without_hits,         1, 1, 1, "reading: extra defense dice are rolled even with nothing to block")
// clang-format on

struct Edition {
#define ENFILADE_MEMBER(name, ...) bool name = false;
  ENFILADE_ATTACK_SWITCHES(ENFILADE_MEMBER)
#undef ENFILADE_MEMBER

  static constexpr void fields(auto& edition, auto&& visit) {
#define ENFILADE_VISIT(name, ...) visit(#name, edition.name);
    ENFILADE_ATTACK_SWITCHES(ENFILADE_VISIT)
#undef ENFILADE_VISIT
  }
};

struct Switch {
  std::string_view name;
  bool Edition::* member;
  std::array<int, 3> presets;
  std::string_view help;
};

inline constexpr std::array switches{
#define ENFILADE_ROW(name, preview, classic, current, help) \
  Switch{#name, &Edition::name, {preview, classic, current}, help},
    ENFILADE_ATTACK_SWITCHES(ENFILADE_ROW)
#undef ENFILADE_ROW
};

constexpr Edition edition_of(RuleSet rules) {
  Edition edition;
  for (const Switch& row : switches) edition.*row.member = row.presets[static_cast<int>(rules)] != 0;
  return edition;
}

}  // namespace enfilade::legion

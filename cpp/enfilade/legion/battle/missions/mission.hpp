// The battle cards of one battle. docs/spec/legion-missions.md defines what they do.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace enfilade::legion::battle {

inline constexpr int max_points_of_interest = 8;

enum class Victory : std::uint8_t {
  elimination,
  points,
  hold,
  research,
  breakthrough,
  shifting,
  bunkers,
  signals,
  outflank,
  cauldron,
  contact,
  payload
};

enum class Secondary : std::uint8_t {
  none,
  align_the_relay,
  bring_them_to_heel,
  destroy_enemy_base,
  failed_negotiations,
  marked_targets,
  recon_mission,
  retrieve_the_data,
  supply_run,
  surface_scan,
  sweep_and_clear
};

enum class Advantage : std::uint8_t {
  none,
  advanced_intel,
  armored_assault,
  black_ops,
  command_override,
  coordinated_strike,
  cunning_deployment,
  extreme_discipline,
  fortified_position,
  garrison,
  no_time_to_lose,
  ordnance,
  rapid_deployment,
  scrambled_orders,
  strafing_run
};

struct PointOfInterest {
  int piece = 0;
  int worth = 1;
};

struct Mission {
  Victory victory = Victory::points;
  int rounds = 6;
  int scoring_from = 1;
  int winning_score = 0;
  std::vector<PointOfInterest> points_of_interest;
  Secondary secondary = Secondary::none;
  std::array<Advantage, 2> advantages{};  // by side
};

}  // namespace enfilade::legion::battle

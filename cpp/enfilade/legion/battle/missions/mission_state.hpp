// What a mission adds to the state: its tokens, and its marks on units.
#pragma once

#include <array>
#include <cstdint>

#include "enfilade/geometry/terrain.hpp"
#include "enfilade/play/game.hpp"

namespace enfilade::legion::battle {

inline constexpr int max_mission_tokens = 32;
inline constexpr int max_loose_pieces = 16;

// Points of interest, then assets, then advantage tokens.
enum class TokenKind : std::uint8_t {
  point,
  base,
  meeting,
  scanner,
  bomb,
  cache,
  core,
  relay,
  prisoner,
  ordnance,
  air_support,
  scrambler,
  priority,
  barricade
};
enum class TokenStatus : std::uint8_t { aside, lying, held, dropped, gone };

// What `assign` gives a unit. Only those before `scanner` are kept as marks.
enum class Assignment : std::uint8_t {
  named,
  intel,
  vanguard,
  marked,
  secret,
  secret_cashed,
  scanner,
  bomb,
  prisoner,
  bounty
};

// Where victory points came from.
enum class ScoredFor : std::uint8_t {
  unsaid,
  destroyed,
  bounty,
  secured,
  research,
  defended,
  broke_through,
  bunker,
  intel,
  vanguards,
  middle,
  payload,
  marked,
  sweep,
  suppressed,
  all_suppressed,
  panicked,
  base,
  recon,
  scan,
  enemy_scanner,
  cache,
  core,
  relays,
  prisoner,
  secret,
  card
};

// What decided a battle. The last two are tie-breaks.
enum class Verdict : std::uint8_t { none, elimination, early_lead, victory_points, points_destroyed, blue };

constexpr bool is_point(TokenKind kind) { return kind <= TokenKind::meeting; }
constexpr bool is_asset(TokenKind kind) { return !is_point(kind) && kind <= TokenKind::prisoner; }
constexpr bool is_terrain(TokenKind kind) { return is_point(kind) || kind == TokenKind::barricade; }
constexpr bool is_strike(TokenKind kind) {
  return kind == TokenKind::ordnance || kind == TokenKind::air_support;
}

struct MissionToken {
  std::int16_t x = 0;
  std::int16_t y = 0;
  TokenKind kind = TokenKind::point;
  TokenStatus status = TokenStatus::aside;
  std::int8_t side = -1;
  std::int8_t holder = -1;  // or the unit that has just dropped it
  std::uint8_t count = 0;   // a bunker's wounds, a core's counters, or a barricade's facing

  [[nodiscard]] constexpr geometry::Point centre() const { return {x, y}; }
  // Of any but a barricade.
  [[nodiscard]] constexpr geometry::Base base() const {
    return {centre(), is_point(kind) ? geometry::inch : geometry::inch / 2};
  }
  [[nodiscard]] constexpr geometry::Piece shape() const {
    using namespace geometry;
    if (kind != TokenKind::barricade)
      return {{centre(), centre()}, base().radius, 0, Cover::heavy, Going::impassable};
    const Point half = count == 90 ? Point{64, 381} : Point{381, 64};
    return {{centre() - half, centre() + half}, 0, inch, Cover::heavy, Going::open, Kind::barricade};
  }
  constexpr void put(geometry::Point place) {
    x = static_cast<std::int16_t>(place.x);
    y = static_cast<std::int16_t>(place.y);
  }

  static void fields(auto& self, auto&& visit) {
    visit("kind", self.kind), visit("status", self.status), visit("side", self.side);
    visit("x", self.x), visit("y", self.y), visit("holder", self.holder), visit("count", self.count);
  }
};

struct MissionState {
  std::array<MissionToken, max_mission_tokens> tokens{};  // the battle's points of interest first
  std::array<std::uint8_t, play::max_units> marks{};
  std::uint8_t token_count = 0;
  std::array<std::uint8_t, 2> boxes{};        // each side's scorings that happen once
  std::array<std::uint8_t, 2> last_scored{};  // the round, for what scores once a round
  Verdict decided_by = Verdict::none;
  std::array<std::uint8_t, 2> advantage_uses{};
  geometry::Set favoured = 0;      // the units that have a keyword from their side's advantage
  geometry::Set for_vehicles = 0;  // those of them whose Coordinate is for vehicles
  geometry::Set shaken = 0;        // units that Extreme Discipline has yet to be offered to

  // Derived from the tokens.
  geometry::Set lying = 0;
  geometry::Set dropped = 0;
  geometry::Set carriers = 0;  // units
  geometry::Set laid = 0;      // the loose pieces that are on the table
  std::array<geometry::Piece, max_loose_pieces> loose{};

  // The lying tokens whose kind passes a test.
  [[nodiscard]] geometry::Set lying_if(auto&& test) const {
    geometry::Set found = 0;
    for (const int token : geometry::Members{lying})
      found |= test(tokens[token].kind) ? geometry::only(token) : 0;
    return found;
  }
  [[nodiscard]] geometry::Set lying_of(TokenKind kind) const {
    return lying_if([&](TokenKind other) { return other == kind; });
  }
  [[nodiscard]] bool is_marked(int unit, Assignment mark) const {
    return geometry::has(marks[unit], static_cast<int>(mark));
  }

  static void fields(auto& self, auto&& visit) {
    visit("tokens", self.tokens), visit("token_count", self.token_count), visit("marks", self.marks);
    visit("boxes", self.boxes), visit("last_scored", self.last_scored), visit("decided_by", self.decided_by);
    visit("advantage_uses", self.advantage_uses), visit("favoured", self.favoured);
    visit("for_vehicles", self.for_vehicles), visit("shaken", self.shaken);
  }
};

}  // namespace enfilade::legion::battle

// Tokens that are terrain. Each has a piece of the table, which gives its traits while the state gives its
// place.
#include "enfilade/legion/battle/missions/tokens.hpp"

namespace enfilade::legion::battle::missions {

int spare_pieces(const Mission& mission, TokenKind kind) {
  if (kind == TokenKind::barricade)
    return 3 * static_cast<int>(std::ranges::count(mission.advantages, Advantage::fortified_position));
  if (kind == TokenKind::base) return mission.secondary == Secondary::destroy_enemy_base ? 2 : 0;
  return mission.secondary == Secondary::failed_negotiations ? 1 : 0;
}

namespace {

int spare_points(const Mission& mission) {
  return spare_pieces(mission, TokenKind::base) + spare_pieces(mission, TokenKind::meeting);
}

int spare_barricades(const Mission& mission) { return spare_pieces(mission, TokenKind::barricade); }

}  // namespace

void add_loose_pieces(Battle& battle) {
  const Mission& mission = battle.mission;
  if (mission.victory == Victory::shifting || mission.victory == Victory::payload ||
      mission.victory == Victory::bunkers) {
    for (const PointOfInterest& point : mission.points_of_interest) battle.loose |= only(point.piece);
  }
  std::vector<Piece> pieces(battle.table.pieces().begin(), battle.table.pieces().end());
  const std::size_t fixed = pieces.size();
  Piece point = MissionToken{}.shape();
  Piece barricade = MissionToken{.kind = TokenKind::barricade}.shape();
  point.radius = 1;
  barricade.box = {{0, 0}, {1, 1}};
  pieces.insert(pieces.end(), spare_points(mission), point);
  pieces.insert(pieces.end(), spare_barricades(mission), barricade);
  if (pieces.size() == fixed) return;
  if (std::ssize(pieces) > geometry::max_pieces)
    throw Error("terrain",
                "has " + std::to_string(pieces.size()) + " pieces with the mission's, and the limit is 64");
  for (int piece = static_cast<int>(fixed); piece < std::ssize(pieces); ++piece) battle.loose |= only(piece);
  const Point size = battle.table.edges().high;
  battle.table = {size.x, size.y, std::move(pieces)};
}

void refresh(const Referee& referee) {
  const Battle& battle = referee.battle;
  MissionState& now = referee.now.mission;
  now.lying = now.dropped = now.carriers = now.laid = 0;
  int next_barricade = static_cast<int>(battle.table.pieces().size()) - spare_barricades(battle.mission);
  int next_point = next_barricade - spare_points(battle.mission);
  for (int index = 0; index < now.token_count; ++index) {
    const MissionToken& token = now.tokens[index];
    if (token.status == TokenStatus::lying) now.lying |= only(index);
    if (token.status == TokenStatus::dropped) now.dropped |= only(index);
    if (token.status == TokenStatus::held) now.carriers |= only(token.holder);
    if (!is_terrain(token.kind)) continue;
    const int piece = token.kind == TokenKind::point ? battle.mission.points_of_interest[index].piece
                      : is_point(token.kind)         ? next_point++
                                                     : next_barricade++;
    if (piece >= geometry::max_pieces || !has(battle.loose, piece)) continue;
    now.loose[battle.loose_slot(piece)] = token.shape();
    if (token.status == TokenStatus::lying) now.laid |= only(piece);
  }
}

}  // namespace enfilade::legion::battle::missions

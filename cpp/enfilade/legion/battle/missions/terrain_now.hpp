// The table as it stands. A mission may move, add or remove its loose pieces, whose shapes the state holds.
#pragma once

#include "enfilade/legion/battle/battle.hpp"
#include "enfilade/legion/battle/missions/mission_state.hpp"

namespace enfilade::legion::battle {

// Answers as a geometry::Table does. The sets by trait include loose pieces that are off the table, which
// `near` and all that builds on it leave out.
class TerrainNow {
 public:
  TerrainNow(const Battle& battle, const MissionState& mission) : battle_(battle), mission_(mission) {}

  [[nodiscard]] const Box& edges() const { return battle_.table.edges(); }
  [[nodiscard]] Set with(auto trait) const { return battle_.table.with(trait); }
  [[nodiscard]] Set solid() const { return battle_.table.solid(); }

  [[nodiscard]] const geometry::Piece& piece(int index) const {
    return has(battle_.loose, index) ? mission_.loose[battle_.loose_slot(index)] : battle_.table.piece(index);
  }
  // A circle around a piece.
  [[nodiscard]] Base outline(int index) const {
    return has(battle_.loose, index) ? outline_of(piece(index)) : battle_.outlines[index];
  }

  [[nodiscard]] Set near(const Box& box) const {
    return (battle_.table.near(box) & ~battle_.loose) | mission_.laid;
  }

  [[nodiscard]] Set under(Base base, Set among) const {
    return battle_.table.under(base, among & ~battle_.loose) |
           laid(among, [&](const geometry::Piece& loose) { return loose.overlaps(base); });
  }
  [[nodiscard]] Set crossed(Point from, Point to, Set among, Length margin = 0) const {
    return battle_.table.crossed(from, to, among & ~battle_.loose, margin) |
           laid(among, [&](const geometry::Piece& loose) { return loose.crossed(from, to, margin); });
  }
  [[nodiscard]] bool has_room(Base base) const { return edges().holds(base) && under(base, solid()) == 0; }
  [[nodiscard]] bool in_sight(Base a, Base b, Set screens) const {
    return battle_.table.in_sight(a, b, screens & ~battle_.loose) &&
           laid(screens, [&](const geometry::Piece& loose) {
             return loose.crossed(a.centre, b.centre) && !loose.overlaps(a) && !loose.overlaps(b);
           }) == 0;
  }

 private:
  [[nodiscard]] Set laid(Set among, auto&& test) const {
    Set found = 0;
    for (const int index : Members{among & mission_.laid}) found |= test(piece(index)) ? only(index) : 0;
    return found;
  }

  const Battle& battle_;
  const MissionState& mission_;
};

}  // namespace enfilade::legion::battle

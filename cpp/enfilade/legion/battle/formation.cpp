// Only the leader's move is measured. The other minis take the first good slots on rings around it.
#include "enfilade/legion/battle/movement.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr int rings = 8;
constexpr Length spacing = 2 * geometry::millimetre;

class Formation {
 public:
  Formation(const Position& at, int unit, int foe)
      : at_(at),
        unit_(unit),
        leader_(at.leader(unit)),
        shunned_(at.foes(unit) & ~(foe == absent ? 0 : only(foe))) {}

  // Moves on to the next good slot, if there is one. `placed` are the unit's minis that already stand.
  bool advance(Set placed) {
    while (true) {
      if (++slot_ >= 6 * ring_) {
        if (ring_ == rings) return false;
        open_ring();
      }
      const int heading = (at_.unit(unit_).facing + 90 + 60 * slot_ / ring_) % 360;
      spot_ = {geometry::ahead(leader_.centre, heading, reach_), leader_.radius};
      if (is_good(placed)) return true;
    }
  }

  [[nodiscard]] Point spot() const { return spot_.centre; }

 private:
  void open_ring() {
    slot_ = 0;
    reach_ = ++ring_ * (2 * leader_.radius + spacing);
    neighbours_ = at_.around(leader_, reach_ + 2 * geometry::contact_gap, ~only(unit_));
    const geometry::Table& table = at_.battle.table;
    pieces_ = table.with(geometry::Going::impassable) &
              table.near(Box::around(leader_.centre, leader_.centre, reach_ + leader_.radius + 1));
  }

  [[nodiscard]] bool is_good(Set placed) const {
    const geometry::Table& table = at_.battle.table;
    const auto obstructs = [&](int index) {
      const geometry::Piece& piece = table.piece(index);
      return piece.overlaps(spot_) ||
             (has(at_.battle.barriers[0], index) && piece.crossed(leader_.centre, spot_.centre));
    };
    const auto crowds = [&](int other) {
      return at_.any_mini(other, [&](Base mini) {
        return has(shunned_, other) ? touching(spot_, mini) : overlap(spot_, mini);
      });
    };
    return table.edges().holds(spot_) && !any_of(pieces_, obstructs) && !any_of(neighbours_, crowds) &&
           !any_of(placed, [&](int mini) { return overlap(spot_, at_.base(unit_, mini)); });
  }

  const Position& at_;
  int unit_;
  Base leader_;
  Set shunned_;
  int ring_ = 0;
  int slot_ = 0;
  Length reach_ = 0;
  Set neighbours_ = 0;
  Set pieces_ = 0;
  Base spot_;
};

}  // namespace

void put_down(const Referee& referee, int unit, Point leader, int foe) {
  Unit& moved = referee.edit(unit);
  moved.minis[0].put(leader);
  Formation formation(referee, unit, foe);
  Set placed = 0;
  for (const int mini : Members{moved.alive & ~only(0)}) {
    if (formation.advance(placed)) {
      moved.minis[mini].put(formation.spot());
      placed |= only(mini);
    } else {
      moved.minis[mini].health = 0;
      referee.report(EventKind::casualty, unit, 0, mini);
    }
  }
  referee.set_presence(unit, Presence::table);
}

}  // namespace enfilade::legion::battle

// Sight and cover between two units on the table.
#pragma once

#include "enfilade/geometry/silhouette.hpp"
#include "enfilade/legion/battle/position.hpp"

namespace enfilade::legion::battle {

// Finds once the few obstacles that lie between two units, and then answers for any pair of their minis.
class Sightline {
 public:
  Sightline(const Position& at, int from, int to);

  [[nodiscard]] bool sees(Base eye, Base seen) const;
  [[nodiscard]] bool sees_any(Base eye) const {
    return at_.any_mini(to_, [&](Base seen) { return sees(eye, seen); });
  }
  [[nodiscard]] Set minis_seen(Base eye, Set among) const {
    return those(among, [&](int mini) { return sees(eye, at_.base(to_, mini)); });
  }

  // The cover that the second unit has from the first one's leader.
  [[nodiscard]] Cover cover() const;

 private:
  // Calls `visit` with each of these pieces and each vehicle between the units, until it returns true.
  bool any_obstacle(Set pieces, auto&& visit) const;
  [[nodiscard]] bool screens(const geometry::Piece& obstacle, Base eye, Base seen) const;
  [[nodiscard]] geometry::SightLines lines(Base eye, Base seen) const;
  [[nodiscard]] bool is_close(const geometry::Piece& obstacle, Base seen) const;
  // The best cover among the obstacles that pass a test.
  [[nodiscard]] Cover best_cover(auto&& shelters) const;
  [[nodiscard]] Cover cover_on_centre_line(Base seen) const;
  [[nodiscard]] Cover cover_of_silhouette(Base seen) const;
  [[nodiscard]] Cover cover_of(Base seen) const;

  Position at_;
  int from_;
  int to_;
  Length height_;
  Set shelters_ = 0;
  Set screens_ = 0;
  Set vehicles_ = 0;
};

// Whether any mini of one unit sees any of the other's.
bool in_sight(const Position& at, int a, int b);

}  // namespace enfilade::legion::battle

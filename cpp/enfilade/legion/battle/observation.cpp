// What one side may know, as numbers from -1 to 1. docs/legion-battles.md lists them.
#include "enfilade/legion/battle/game.hpp"
#include "enfilade/legion/battle/position.hpp"

namespace enfilade::legion::battle {
namespace {

// `put(value, full)` adds one number: the value's share of `full`.
void describe_side(const Position& at, int index, bool card_is_known, auto&& put) {
  const Side& side = at.state.sides[index];
  int enemy_points = 0;
  for (const int unit : Members{at.battle.armies[1 - index]}) enemy_points += at.profile(unit).points;
  put(side.score, at.battle.mission.victory == Victory::points ? enemy_points : 20);
  put(side.destroyed, enemy_points);
  put(side.passes, 4);
  for (const int tokens : side.pool) put(tokens, 8);
  for (int card = 0; card < max_hand; ++card) put(has(side.hand, card), 1);
  for (int card = 0; card < max_hand; ++card) put(card_is_known && side.card == card, 1);
}

void describe_unit(const Position& at, int index, int viewer, auto&& put) {
  const Unit& unit = at.unit(index);
  const Profile& profile = at.profile(index);
  const bool stands = has(at.state.standing, index);
  const Point corner = at.battle.table.edges().high;
  put(profile.side == viewer, 1);
  put(has(at.state.living, index), 1);
  put(stands, 1);
  put(stands ? unit.minis[0].x : 0, corner.x);
  put(stands ? unit.minis[0].y : 0, corner.y);
  put(geometry::directions[unit.facing].x, geometry::direction_scale);
  put(geometry::directions[unit.facing].y, geometry::direction_scale);
  put(at.minis_left(index), profile.minis);
  put(at.wounds(index), profile.health);
  put(unit.order == Order::faceup, 1);
  put(unit.order == Order::activated, 1);
  for (const int tokens : std::span(unit.tokens).first(static_cast<int>(Token::shield))) put(tokens, 4);
  for (const Damage damage : {Damage::damaged, Damage::disabled, Damage::weapon_destroyed})
    put(unit.damage == damage, 1);
  put(std::popcount(unit.exhausted), 4);
  put(unit.melee != 0, 1);
  put(unit.rank == Rank::commander, 1);
  put(unit.bounty, 1);
  put(!at.state.finished && at.state.task().unit == index, 1);
}

void list_features(const Position& at, int viewer, auto&& put) {
  const State& state = at.state;
  const Stage stage = state.finished ? Stage::count : state.task().stage;
  put(state.round, at.battle.mission.rounds);
  put(state.blue == viewer, 1);
  put(state.priority == viewer, 1);
  put(state.activation.actions, 2);
  put(state.activation.attacks, 2);
  for (int each = 0; each < static_cast<int>(Stage::trigger); ++each) put(static_cast<int>(stage) == each, 1);
  describe_side(at, viewer, true, put);
  describe_side(at, 1 - viewer, stage != Stage::command, put);
  for (int unit = 0; unit < at.battle.unit_count(); ++unit) describe_unit(at, unit, viewer, put);
}

}  // namespace

int Game::observation_size() const {
  int size = 0;
  list_features({battle_, openings_[0]}, 0, [&](int /*value*/, int /*full*/) { ++size; });
  return size;
}

void Game::observe(const State& state, play::Actor viewer, std::span<float> features) const {
  auto feature = features.begin();
  list_features({battle_, state}, viewer == play::Actor::second ? 1 : 0, [&](int value, int full) {
    *feature++ = std::clamp(static_cast<float>(value) / static_cast<float>(std::max(full, 1)), -1.0F, 1.0F);
  });
}

}  // namespace enfilade::legion::battle

// Written against release 0.1.0, and never to be changed: it must keep building, and keep its answer.
#include <cstdio>

#include "enfilade/error.hpp"
#include "enfilade/helldorado/game/game.hpp"
#include "enfilade/legion/game/game.hpp"
#include "enfilade/play/run.hpp"
#include "enfilade/table/terrain.hpp"

namespace game = enfilade::legion::game;
namespace legion = enfilade::legion;
namespace play = enfilade::play;
namespace table = enfilade::table;

namespace {

game::Profile squad(int side, game::Rank rank) {
  game::Profile unit;
  unit.name = "Squad";
  unit.side = side;
  unit.rank = rank;
  unit.points = 40;
  unit.minis = 4;
  unit.courage = 1;
  unit.speed = 2;
  unit.radius = 135;
  unit.height = 381;
  unit.defense = legion::defense_die::red;
  unit.keywords.precise = 1;
  game::Weapon rifle;
  rifle.shortest = 1;
  rifle.longest = 3;
  rifle.dice = {0, 1, 1};
  rifle.keywords.surge_crit = 1;
  unit.weapons = {rifle};
  unit.cards = {{.effect = game::Effect::suppress, .x = 1, .range = 3, .free = true, .exhausts = true}};
  return unit;
}

}  // namespace

int main() try {
  constexpr table::Length side = 36 * table::inch;
  constexpr table::Length zone = 6 * table::inch;
  game::Rules rules;
  for (const game::RuleSwitch& row : game::rule_switches) rules.*row.member = row.presets[1] != 0;
  const auto engine = game::engine({.edition = legion::edition_of(legion::RuleSet::classic),
                                    .rules = rules,
                                    .table = table::Table(side, side, {}),
                                    .zones = {{{{{0, 0}, {side, zone}}}, {{{0, side - zone}, {side, side}}}}},
                                    .mission = {},
                                    .units = {squad(0, game::Rank::commander), squad(0, game::Rank::corps),
                                              squad(1, game::Rank::commander), squad(1, game::Rank::corps)},
                                    .hands = {}});
  unsigned long long signature = 0;
  enfilade::batch::Watch watch;
  play::play_games(
      *engine, {.seed = 1, .players = {play::Player::random, play::Player::random}}, 20, 1, watch,
      [&](std::uint64_t, const play::Outcome&, const play::Course& course) { signature ^= course.hash; });
  std::printf("%016llx\n", signature);
  return 0;
} catch (const enfilade::Error& refusal) {
  std::printf("%s: %s\n", refusal.field().c_str(), refusal.what());
  return 1;
}

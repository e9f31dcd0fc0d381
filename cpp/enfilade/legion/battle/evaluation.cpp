// How a battle stands, for the search, and what a side cannot see of it.
#include "enfilade/legion/battle/estimates.hpp"
#include "enfilade/legion/battle/game.hpp"
#include "enfilade/legion/battle/missions/stakes.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr float clear_lead = 16;  // in victory points

float sign_of(int side) { return side == 0 ? 1 : -1; }

// The points of an average army.
float army_points(const Battle& battle) {
  int points = 2;
  for (const Profile& unit : battle.units) points += unit.points;
  return static_cast<float>(points) / 2;
}

float score_lead(const Position& at) {
  const auto lead = static_cast<float>(at.state.sides[0].score - at.state.sides[1].score);
  return lead / (at.battle.mission.points_of_interest.empty() ? army_points(at.battle) : clear_lead);
}

float army_lead(const Position& at) {
  float lead = 0;
  for (const int unit : Members{at.state.living})
    lead += sign_of(at.side_of(unit)) * static_cast<float>(at.profile(unit).points) * health(at, unit);
  return lead / army_points(at.battle);
}

// The first side's lead at a point, if each side has so many units there. They need not be whole.
float lead_at(const std::array<missions::Stake, 2>& stakes, std::array<float, 2> units) {
  float lead = 0;
  for (int side = 0; side < 2; ++side) {
    const missions::Stake& stake = stakes[side];
    const float hold = std::clamp(units[side] - (stake.by_majority ? units[1 - side] : 0), 0.0F, 1.0F);
    lead += sign_of(side) *
            (stake.held * hold + (stake.held > 0 ? stake.denied * std::min(units[side], 1.0F) : 0));
  }
  return lead / clear_lead;
}

void add_objectives(const Position& at, Features& found) {
  const Mission& mission = at.battle.mission;
  const bool scores = at.state.round >= mission.scoring_from;
  const auto later =
      static_cast<float>(mission.rounds - std::max<int>(at.state.round, mission.scoring_from - 1));
  const auto lead_among = [&](Set units) {
    return static_cast<float>(std::popcount(units & at.army(0)) - std::popcount(units & at.army(1)));
  };
  found.assets = later * lead_among(at.state.mission.carriers) / clear_lead;
  for (const int relay : Members{at.state.mission.lying_of(TokenKind::relay)})
    found.assets += at.token(relay).side == absent ? 0 : later * sign_of(at.token(relay).side) / clear_lead;
  for (const int index : Members{at.state.mission.lying_if(is_point)}) {
    const std::array stakes{missions::stake_in(at, index, 0), missions::stake_in(at, index, 1)};
    const Set there = at.contesting(index);
    std::array<float, 2> present{};
    std::array<float, 2> due{};
    std::array<float, 2> near{};
    for (const int unit : Members{at.state.standing}) {
      const int side = at.side_of(unit);
      const float way = inches_between(at.leader(unit).centre, at.token(index).centre()) - 4;
      const bool may_come = at.unit(unit).order != Order::activated && way < 9;
      present[side] += has(there, unit) ? 1.0F : 0.0F;
      due[side] += has(there, unit) ? 1 : may_come ? 0.6F : 0;
      near[side] += (0.3F + 0.5F * health(at, unit)) / (1 + std::max(way, 0.0F) * std::max(way, 0.0F) / 50);
    }
    found.due += scores ? lead_at(stakes, due) : 0;
    found.held += later * lead_at(stakes, present);
    const float crowd = 1 + (near[0] + near[1]) / 2;
    found.control += later * lead_at(stakes, {near[0] / crowd, near[1] / crowd});
  }
}

}  // namespace

float Game::margin(const State& state) const {
  const Position at{battle_, state};
  return score_lead(at) + army_lead(at) / 2;
}

void Game::features(const State& state, std::span<float> numbers) const {
  const Position at{battle_, state};
  const float acted = share(std::popcount(at.with(Order::activated, 0) | at.with(Order::activated, 1)),
                            std::popcount(state.living));
  const float left = std::min((static_cast<float>(battle_.mission.rounds - state.round + 1) - acted) /
                                  static_cast<float>(battle_.mission.rounds),
                              1.0F);
  const float scale = 1 / army_points(battle_);
  Features found{.score = score_lead(at), .army = army_lead(at)};
  found.lasting_army = found.army * left;
  found.units = left * share(std::popcount(at.army(0)) - std::popcount(at.army(1)), battle_.unit_count());
  add_objectives(at, found);
  for (const int unit : Members{state.standing}) {
    const float sign = sign_of(at.side_of(unit));
    const float move = in_inches(at.profile(unit).travel(at.profile(unit).speed));
    float best = 0;
    for (const int foe : Members{at.foes(unit)}) {
      const float gap = inches_between(state.extents[unit].centre, state.extents[foe].centre) - 2;
      best = std::max({best, appraisal_.attack(unit, foe, band_of(gap - move / 2)),
                       gap < move ? appraisal_.attack(unit, foe, 0) : 0});
    }
    best *= sign * scale * strength(at, unit);
    if (at.unit(unit).order != Order::activated) found.threats += best;
    if (state.round < battle_.mission.rounds) found.later_threats += best;
    if (at.feels_fear(unit))
      found.suppression += sign * left * share(at.unit(unit).count(Token::suppression), 20);
  }
  const float lead =
      found.score + found.due + (found.held + found.control) / 2 + found.lasting_army + found.army / 10;
  found.certainty = lead / std::sqrt(lead * lead + 0.1F * left + 0.002F);
  play::copy_to(found, numbers);
}

// Only a command card that is chosen and not yet revealed is hidden: the hands are part of the battle.
void Game::redraw(State& state, play::Actor viewer, dice::Stream& dice) const {
  const Position at{battle_, state};
  const Task choosing{.stage = Stage::command, .side = viewer == play::Actor::first ? 1 : 0};
  Side& enemy = state.sides[choosing.side];
  if (enemy.card == absent || !at.is_waiting(Stage::reveal)) return;
  Set playable = those(enemy.hand, [&](int card) {
    return procedure_of(Stage::command).refusal(at, choosing, act(Act::command, 0, 0, card)).empty();
  });
  if (playable == 0) return;
  for (std::uint32_t skipped = dice.below(std::popcount(playable)); skipped > 0; --skipped)
    playable &= playable - 1;
  enemy.card = static_cast<std::int8_t>(first_of(playable));
}

}  // namespace enfilade::legion::battle

// Checks the mission's part of a state that was read from outside.
#include "enfilade/legion/battle/missions/tokens.hpp"

namespace enfilade::legion::battle::missions {
namespace {

using enum TokenKind;

bool is_sound(const Position& at, int number) {
  const MissionToken& token = at.token(number);
  const Mission& mission = at.battle.mission;
  const bool has_holder = token.status == TokenStatus::held || token.status == TokenStatus::dropped;
  const bool needs_side = token.kind == base || token.kind > prisoner;
  if (token.kind > barricade || token.status > TokenStatus::gone || token.side > 1 ||
      token.side < (needs_side ? 0 : absent) || token.count > 90 ||
      !at.table().edges().holds({token.centre()}))
    return false;
  if (has_holder ? !is_asset(token.kind) || token.holder < 0 || token.holder >= at.battle.unit_count()
                 : token.holder != absent)
    return false;
  if (number >= std::ssize(mission.points_of_interest)) return token.kind != point;
  const int piece = mission.points_of_interest[number].piece;
  return token.kind == point &&
         (has(at.battle.loose, piece) ||
          (token.status == TokenStatus::lying && token.centre() == at.battle.outlines[piece].centre));
}

}  // namespace

std::string_view problem(const Position& at) {
  const MissionState& mission = at.state.mission;
  if (mission.token_count > max_mission_tokens ||
      mission.token_count < at.battle.mission.points_of_interest.size() ||
      mission.decided_by > Verdict::blue ||
      std::ranges::max(mission.marks) >= only(static_cast<int>(Assignment::scanner)))
    return "the mission's marks, verdict or number of tokens is out of range";
  if (((mission.favoured | mission.shaken) & ~(at.battle.armies[0] | at.battle.armies[1])) != 0)
    return "an advantage is for a unit that is not in the battle";
  const Set tokens = all_below(mission.token_count);
  if (any_of(tokens, [&](int token) { return !is_sound(at, token); })) return "a mission token is impossible";
  for (const TokenKind kind : {base, meeting, barricade}) {
    if (std::popcount(those(tokens, [&](int token) { return at.token(token).kind == kind; })) >
        spare_pieces(at.battle.mission, kind))
      return "the mission has more tokens than its cards give";
  }
  return {};
}

bool is_sound(const Position& at, const Task& task, bool on_top) {
  const bool has_token = task.count < at.state.mission.token_count;
  const auto is = [&](TokenStatus status) { return has_token && at.token(task.count).status == status; };
  switch (task.stage) {
    case Stage::assign:
    case Stage::may_assign:
      return task.step < static_cast<int>(Assignment::bounty);
    case Stage::put_token:
      if (is(TokenStatus::aside)) return at.token(task.count).kind != point;
      return on_top && task.step == 0 &&
             (is(TokenStatus::dropped) ||
              (is(TokenStatus::lying) && at.token(task.count).kind == point &&
               has(at.battle.loose, at.battle.mission.points_of_interest[task.count].piece)));
    case Stage::aim_strike:
    case Stage::strike_roll:
    case Stage::strike_hit:
      return has_token && is_strike(at.token(task.count).kind) && task.step <= 4 && task.successes <= 32;
    default:
      return true;
  }
}

}  // namespace enfilade::legion::battle::missions

// The actions that battle cards give: claiming and cashing assets, and working on tokens.
#include "enfilade/legion/battle/missions/tokens.hpp"
#include "enfilade/legion/battle/mobility.hpp"

namespace enfilade::legion::battle {
namespace missions {
namespace {

using enum TokenKind;

Refusal claim_refusal(const Position& at, int unit, const MissionToken& token) {
  if (!is_asset(token.kind) || token.kind == core || token.kind == relay)
    return "claim: that token cannot be claimed";
  if (!may_carry(at, unit, token.kind)) return "claim: this kind of unit cannot carry that";
  if (must_keep_moving(at, unit) && at.state.activation.chosen_moves > 1)
    return "claim: a Speeder or a Mobile unit cannot after two move actions";
  if (token.kind == scanner && token.side != at.side_of(unit)) return "claim: the scanner is the enemy's";
  return unless(token.kind == prisoner || !at.holds_asset(unit), "claim: the unit holds one already");
}

// The cache that the unit could cash, or absent.
int cashable(const Position& at, int unit) {
  if (at.state.round < 2 || !at.holds_asset(unit) || !at.contests_a_point(unit)) return absent;
  return find(held_by(at, only(unit)), [&](int token) { return at.token(token).kind == cache; });
}

}  // namespace

bool may_carry(const Position& at, int unit, TokenKind kind) {
  const Rank rank = at.unit(unit).rank;
  if (kind == prisoner && rank != Rank::corps && rank != Rank::special_forces) return false;
  return at.profile(unit).is_trooper() || (kind != cache && kind != prisoner);
}

void offer_token_actions(const Position& at, int unit, Offer offer) {
  for (const int token : Members{at.state.mission.lying}) {
    const TokenKind kind = at.token(token).kind;
    if (kind == scrambler) offer(about_token(at, Act::remove_token, unit, token));
    if (is_asset(kind))
      offer(about_token(at, kind == core || kind == relay ? Act::operate : Act::claim, unit, token));
  }
}

Refusal token_action_refusal(const Position& at, const Action& action) {
  const Act kind = kind_of(action);
  if (!has(at.state.mission.lying, action.option) ||
      action != about_token(at, kind, action.unit, action.option))
    return "token: no such token lies on the table";
  if (at.has_taken(kind)) return "actions: only a move may be repeated";
  const MissionToken& token = at.token(action.option);
  const bool is_own = token.side == at.side_of(action.unit);
  if (kind == Act::remove_token) {
    return unless(token.kind == scrambler && !is_own && is_near(at, action.unit, action.option, half_band),
                  "token: only an enemy scrambler within half a range can be removed");
  }
  if (!at.contests(action.unit, action.option)) return "token: the unit does not contest it";
  if (kind == Act::claim) return claim_refusal(at, action.unit, token);
  return unless((token.kind == core || token.kind == relay) && !is_own,
                "token: only a data core, or a relay that the side does not control, can be operated");
}

void take_token_action(const Referee& referee, const Action& action) {
  MissionToken& token = referee.now.mission.tokens[action.option];
  if (kind_of(action) == Act::remove_token) {
    report(referee, EventKind::remove_token, action);
    return remove(referee, action.option);
  }
  if (kind_of(action) == Act::claim) {
    report(referee, EventKind::claim, action);
    token.status = TokenStatus::held;
    token.holder = static_cast<std::int8_t>(action.unit);
    return refresh(referee);
  }
  report(referee, EventKind::operate, action);
  if (token.kind == core) token.count = static_cast<std::uint8_t>(std::min(token.count + 1, 2));
  if (token.kind == relay) token.side = static_cast<std::int8_t>(referee.side_of(action.unit));
}

}  // namespace missions

namespace procedures {

constexpr Procedure cash{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          if (const int token = missions::cashable(at, task.unit); token != absent)
            offer(missions::about_token(at, Act::cash, task.unit, token));
        },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          const int token = missions::cashable(at, task.unit);
          return unless(is_done(action) || (token != absent &&
                                            action == missions::about_token(at, Act::cash, task.unit, token)),
                        "supply run: cash the unit's cache, or keep it");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          missions::report(referee, EventKind::cash, action);
          missions::remove(referee, action.option);
          referee.score(task.side, referee.state.round >= 4 ? 2 : 1, ScoredFor::cache);
        },
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

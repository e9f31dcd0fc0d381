// Putting tokens on the table, shifting them, and taking them off.
#include "enfilade/legion/battle/missions/tokens.hpp"

namespace enfilade::legion::battle {
namespace missions {
namespace {

using enum TokenKind;

// How far a shape is from the nearer short edge, and from the nearer long one.
Point margins(const Position& at, const Piece& shape) {
  const auto [low, high] = Box::around(shape.box.low, shape.box.high, shape.radius);
  const Point beyond = at.table().edges().high - high;
  return {std::min(low.x, beyond.x), std::min(low.y, beyond.y)};
}

Refusal room_refusal(const Position& at, int number, const MissionToken& token) {
  const Piece shape = token.shape();
  const auto [across, along] = margins(at, shape);
  if (std::min(across, along) < 0) return "token: it lies wholly on the table";
  const auto meets = [&](const Piece& other) { return gap(shape, other) <= 0; };
  const geometry::Table& table = at.battle.table;
  const bool is_advantage = !is_terrain(token.kind) && !is_asset(token.kind);
  const Set barred = is_advantage
                         ? table.with(geometry::Kind::barricade)
                         : table.with(geometry::Going::impassable) | ~table.with(geometry::Kind::area);
  const Set nearby = table.near(Box::around(shape.box.low, shape.box.high, shape.radius + 1));
  if (any_of(barred & nearby & ~at.battle.loose, [&](int piece) { return meets(table.piece(piece)); }))
    return "token: that terrain cannot be under it";
  if (any_of(at.state.mission.lying & ~only(number), [&](int other) {
        return (is_terrain(token.kind) || is_terrain(at.token(other).kind)) && meets(at.token(other).shape());
      }))
    return "token: nothing overlaps a point of interest or a barricade";
  const auto is_under = [&](int unit) {
    return at.any_mini(unit, [&](Base mini) { return meets(shape_of(mini)); });
  };
  return unless(
      !is_terrain(token.kind) || !any_of(at.around(outline_of(shape), 2, at.state.standing), is_under),
      "token: it cannot be put on a mini");
}

Refusal card_refusal(const Position& at, const MissionToken& token) {
  const Piece shape = token.shape();
  const auto [across, along] = margins(at, shape);
  const auto is_apart = [&] {
    return !any_of(at.state.mission.lying_of(token.kind), [&](int other) {
      return (token.kind != barricade || at.token(other).side == token.side) &&
             gap(shape, at.token(other).shape()) <= band_length;
    });
  };
  switch (token.kind) {
    case base:
      return unless(std::min(across, along) > band_length, "token: a base is beyond range 1 of every edge");
    case cache:
    case core:
      return unless(
          std::min(across, along) > 2 * band_length && is_in_contested(at, shape) && is_apart(),
          "token: it goes in contested territory, beyond range 2 of the edges and range 1 of the others");
    case relay:
      return unless(
          std::abs(token.y - at.table().edges().high.y / 2) <= shape.radius && across > band_length &&
              is_apart(),
          "token: a relay goes on the centre line, beyond range 1 of the short edges and of the others");
    case barricade:
      return unless(
          !is_wholly_in(at, 1 - token.side, shape) && is_apart(),
          "token: a barricade goes in allied or contested territory, beyond range 1 of the side's others");
    case priority:
      return unless(is_in_contested(at, shape), "token: a priority mission goes in contested territory");
    default:
      return {};
  }
}

// What a token that is dropped or shifted stays within half a range of.
Base anchor(const Position& at, const MissionToken& token) {
  return token.status == TokenStatus::dropped ? Base{token.centre(), at.profile(token.holder).radius}
                                              : token.base();
}

void offer_places(const Position& at, const Task& task, Offer offer) {
  const MissionToken& token = at.token(task.count);
  const auto at_place = [&](Point place) {
    if (place.x < 0 || place.y < 0) return;
    offer(about_token(at, Act::put_token, task.side, task.count, place));
    if (token.kind == barricade) offer(about_token(at, Act::put_token, task.side, task.count, place, 90));
  };
  if (token.status != TokenStatus::aside) {
    const Length reach = anchor(at, token).radius + half_band + token.base().radius - 2;
    for (const Length length : {reach, reach / 2}) {
      for (int heading = 0; heading < 360; heading += 30)
        at_place(geometry::ahead(token.centre(), heading, length));
    }
    return;
  }
  const Point size = at.table().edges().high;
  for (int column = 1; column < 16; ++column) {
    for (int row = 1; row < 8; ++row) at_place({size.x * column / 16, size.y * row / 8});
  }
  if (!is_strike(token.kind)) return;
  for (const int foe : Members{at.army(1 - task.side) & at.state.standing}) at_place(at.leader(foe).centre);
}

Refusal put_refusal(const Position& at, const Task& task, const Action& action) {
  MissionToken token = at.token(task.count);
  const bool is_new = token.status == TokenStatus::aside;
  if (is_done(action)) {
    return unless(!is_new || is_strike(token.kind) || token.kind == barricade || !has_option(at, task),
                  "token: it must be put on the table");
  }
  const int facing = token.kind == barricade && action.facing == 90 ? 90 : 0;
  if (action != about_token(at, Act::put_token, task.side, task.count, point_of(action), facing))
    return "token: this token is to be put down now";
  const Base old = anchor(at, token);
  token.put(point_of(action));
  token.count = static_cast<std::uint8_t>(facing);
  if (!is_new && !geometry::within(old, token.base(), half_band))
    return "token: it stays within half a range";
  if (const Refusal why = is_new ? card_refusal(at, token) : Refusal{}; !why.empty()) return why;
  return room_refusal(at, task.count, token);
}

}  // namespace

int add_token(const Referee& referee, TokenKind kind, int side) {
  MissionState& mission = referee.now.mission;
  // The cards need fewer, so only a state from outside can come to this.
  if (mission.token_count == max_mission_tokens) throw Error("state", "has no room for another token");
  mission.tokens[mission.token_count] = {.kind = kind, .side = static_cast<std::int8_t>(side)};
  return mission.token_count++;
}

void lay(const Referee& referee, int side, int token, Point place, int facing) {
  MissionToken& laid = referee.now.mission.tokens[token];
  laid.put(place);
  laid.status = TokenStatus::lying;
  laid.holder = absent;
  if (laid.kind == barricade) laid.count = static_cast<std::uint8_t>(facing);
  refresh(referee);
  report(referee, EventKind::put_token, about_token(referee, Act::put_token, side, token, place, facing));
}

void remove(const Referee& referee, int token) {
  MissionToken& gone = referee.now.mission.tokens[token];
  gone.status = TokenStatus::gone;
  gone.holder = absent;
  refresh(referee);
  report(referee, EventKind::token_gone, about_token(referee, Act::done, 0, token, gone.centre()));
}

void put_new(const Referee& referee, int side, TokenKind kind, int number) {
  if (number <= 0 || referee.state.mission.token_count == max_mission_tokens) return;
  const int token = add_token(referee, kind, is_asset(kind) ? absent : side);
  referee.next(Task{.stage = Stage::put_token, .side = side, .count = token, .step = number - 1});
}

void catch_up(const Referee& referee) {
  const Task& task = referee.state.task();
  const bool acts = task.stage == Stage::actions && has(referee.state.living, task.unit);
  if (!acts && task.stage != Stage::next_turn && task.stage != Stage::score_objective) return;
  if (referee.state.mission.dropped == 0) {
    const int unit = first_of(referee.state.mission.shaken);
    referee.now.mission.shaken &= ~only(unit);
    return offer_advantage(referee, referee.side_of(unit), 1, only(unit));
  }
  const int token = first_of(referee.state.mission.dropped);
  referee.next(Task{
      .stage = Stage::put_token, .side = 1 - referee.side_of(referee.token(token).holder), .count = token});
}

void shift_in_turns(const Referee& referee, Set first_sides, Set second_sides) {
  referee.next(Task{.stage = Stage::shift_points,
                    .side = referee.state.blue,
                    .among = first_sides | second_sides << max_points_of_interest});
}

}  // namespace missions

namespace procedures {

// `count` is the token, and `step` more new ones of its kind follow it.
constexpr Procedure put_token{
    .offer = missions::offer_places,
    .refusal = missions::put_refusal,
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          const MissionToken token = referee.token(task.count);
          if (!is_done(action)) {
            missions::lay(referee, task.side, task.count, point_of(action), action.facing);
          } else if (token.status == TokenStatus::dropped) {
            missions::lay(referee, task.side, task.count, token.centre());
          } else if (token.kind == TokenKind::barricade) {
            return;
          }
          missions::put_new(referee, task.side, token.kind, task.step);
        },
    .always_asked = true,
};

// `among` has a byte for each side, of the points that it has yet to shift.
constexpr Procedure shift_points{
    .run =
        [](const Referee& referee, Task task) {
          for (const int side : {task.side, 1 - task.side}) {
            const int offset = side * max_points_of_interest;
            const Set own = (task.among >> offset) & missions::points(referee);
            if (own == 0) continue;
            const int point = first_of(own);
            return referee.next({{.stage = Stage::put_token, .side = side, .count = point},
                                 {.stage = Stage::shift_points,
                                  .side = 1 - side,
                                  .among = task.among & ~only(point + offset)}});
          }
        },
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

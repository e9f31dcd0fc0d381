// The advantage cards that are used on units, and the keywords that battle cards give.
#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/missions/tokens.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace missions {
namespace {

using enum Advantage;

constexpr int uses_in_a_game = 2;  // of Command Override and Extreme Discipline

Advantage card_of(const Position& at, int side) { return at.battle.mission.advantages[side]; }

// What the card gives the units that it favours, or `unknown`.
constexpr Keyword keyword_of(Advantage card) {
  if (card == garrison) return Keyword::prepared_position;
  if (card == black_ops) return Keyword::infiltrate;
  return card == rapid_deployment ? Keyword::reinforcements : Keyword::unknown;
}

bool is_republic(const Profile& profile) {
  return profile.fielded && profile.fielded->card->faction == "republic";
}

bool qualifies(const Position& at, int unit) {
  const int side = at.side_of(unit);
  const Profile& profile = at.profile(unit);
  const Rank rank = at.unit(unit).rank;
  const bool has_uses = at.state.mission.advantage_uses[side] < uses_in_a_game;
  switch (card_of(at, side)) {
    case armored_assault:
      return !profile.is_trooper();
    case black_ops:
      return profile.is_trooper() && (rank == Rank::corps || rank == Rank::special_forces) &&
             at.minis_left(unit) <= 6;
    case command_override:
      return has_uses && at.has_ai(unit) && receiver_refusal(at, unit, unit).empty();
    case coordinated_strike:
      return is_republic(profile) && !has(profile.fielded->keywords, Keyword::coordinate);
    case cunning_deployment:
      return true;
    case extreme_discipline:
      return has_uses && at.unit(unit).count(Token::suppression) > 0;
    case garrison:
      return rank == Rank::corps;
    case no_time_to_lose:
      return at.state.sides[side].passes > 0;
    case rapid_deployment:
      return rank == Rank::corps && profile.type == Type::clone_trooper;
    default:
      return false;
  }
}

void offer_uses(const Position& at, const Task& task, Offer offer) {
  const Advantage card = card_of(at, task.side);
  const Set options = card == coordinated_strike ? only(for_clones) | only(for_vehicles)
                      : card == no_time_to_lose  ? only(to_aim_and_dodge) | only(to_recover)
                                                 : only(0);
  for (const int unit : Members{task.among & at.army(task.side)}) {
    for (const int option : Members{qualifies(at, unit) ? options : 0})
      offer(act(Act::advantage, unit, static_cast<int>(card), option));
  }
}

void aim_and_dodge(const Referee& referee, int unit) {
  referee.gain(unit, Token::aim);
  referee.gain(unit, Token::dodge);
}

void use_on(const Referee& referee, int unit, int option) {
  const int side = referee.side_of(unit);
  MissionState& mission = referee.now.mission;
  switch (card_of(referee, side)) {
    case armored_assault:
      return referee.gain(unit, Token::aim);
    case cunning_deployment:
      return referee.gain(unit, Token::dodge);
    case command_override:
      ++mission.advantage_uses[side];
      return issue_order(referee, unit, unit);
    case extreme_discipline:
      ++mission.advantage_uses[side];
      referee.lose(unit, Token::suppression);
      return inflict(referee, unit, 1);
    case no_time_to_lose:
      --referee.now.sides[side].passes;
      return option == to_recover ? recover(referee, unit) : aim_and_dodge(referee, unit);
    case coordinated_strike:
      mission.advantage_uses[side] = 1;
      if (option == for_vehicles) mission.for_vehicles |= only(unit);
      break;
    case black_ops:
      if (referee.keyword(unit, Keyword::infiltrate) > 0) return aim_and_dodge(referee, unit);
      break;
    default:
      break;
  }
  mission.favoured |= only(unit);
}

// The allies that Coordinated Strike lets a unit order.
Set coordinated_by(const Position& at, int unit) {
  const bool vehicles = has(at.state.mission.for_vehicles, unit);
  return those(at.allies(unit), [&](int ally) {
    const Profile& profile = at.profile(ally);
    return (vehicles ? !profile.is_trooper() && is_republic(profile) : profile.type == Type::clone_trooper) &&
           at.in_range(unit, ally, 1) && receiver_refusal(at, unit, ally).empty();
  });
}

void open_the_battle(const Referee& referee, int side) {
  const Advantage card = card_of(referee, side);
  if (card == armored_assault || card == cunning_deployment)
    offer_advantage(referee, side, 3, referee.army(side));
  if (card == rapid_deployment) offer_advantage(referee, side, 2, referee.army(side));
  if (card == black_ops) offer_advantage(referee, side, 1, referee.army(side));
}

}  // namespace

std::vector<Keyword> keywords_given(const Mission& mission) {
  std::vector<Keyword> given;
  if (mission.secondary == Secondary::failed_negotiations) given = {Keyword::braver, Keyword::incognito};
  for (const Advantage card : mission.advantages) {
    if (keyword_of(card) != Keyword::unknown) given.push_back(keyword_of(card));
  }
  return given;
}

int keyword_given(const Position& at, int unit, Keyword keyword) {
  if (has(at.state.mission.favoured, unit) && keyword == keyword_of(card_of(at, at.side_of(unit)))) return 1;
  const bool has_prisoner =
      at.holds_asset(unit) && at.battle.mission.secondary == Secondary::failed_negotiations;
  return has_prisoner &&
                 (keyword == Keyword::braver || (keyword == Keyword::incognito && at.state.round <= 1))
             ? 1
             : 0;
}

void offer_advantage(const Referee& referee, int side, int number, Set among) {
  referee.next(Task{.stage = Stage::advantage, .side = side, .count = number, .among = among});
}

void orders_begin(const Referee& referee, int side) {
  const Advantage card = card_of(referee, side);
  if (card == command_override ||
      (card == coordinated_strike && referee.state.mission.advantage_uses[side] == 0))
    offer_advantage(referee, side, 2, referee.army(side));
}

void ordered(const Referee& referee, int unit) {
  if (has(referee.state.mission.favoured, unit) &&
      card_of(referee, referee.side_of(unit)) == coordinated_strike)
    referee.next(referee.about(Stage::joint_order, unit));
}

void command_phase_ends(const Referee& referee) {
  if (referee.state.round == 1) {
    const int first = referee.state.priority;
    for (const int side : {first, 1 - first}) {
      if (card_of(referee, side) != advanced_intel) continue;
      ++referee.now.sides[side].passes;
      referee.report(EventKind::extra_pass, side);
    }
    for (const int side : {1 - first, first}) open_the_battle(referee, side);
  }
  call_strikes(referee);
}

void activation_starts(const Referee& referee, int unit) {
  if (card_of(referee, referee.side_of(unit)) == no_time_to_lose)
    offer_advantage(referee, referee.side_of(unit), 1, only(unit));
  if (referee.holds_asset(unit)) referee.next(referee.about(Stage::cash, unit));
}

}  // namespace missions

namespace procedures {

// The side may use its card on `count` of the units `among`.
constexpr Procedure advantage{
    .offer = missions::offer_uses,
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          bool offered = is_done(action);
          auto compare = [&](const Action& use) { offered = offered || use == action; };
          missions::offer_uses(at, task, Offer(compare));
          return unless(offered, "advantage: use it on a unit that the card allows, or decline");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          missions::report(referee, EventKind::advantage, action);
          task.among &= ~only(action.unit);
          if (--task.count > 0) referee.next(task);
          missions::use_on(referee, action.unit, action.option);
        },
};

constexpr Procedure joint_order{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          offer.targets(Act::order, task.unit, missions::coordinated_by(at, task.unit));
        },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(is_done(action) || (action == act(Act::order, task.unit, action.target) &&
                                            has(missions::coordinated_by(at, task.unit), action.target)),
                        "orders: this unit may order one ally within range 1 that its Coordinate names");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (!is_done(action)) issue_order(referee, task.unit, action.target, false, Cause::coordinate);
        },
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

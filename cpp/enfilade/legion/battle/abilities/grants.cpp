// The steps that let a unit move, attack or act.
#include "enfilade/legion/battle/abilities/steps.hpp"
#include "enfilade/legion/battle/arrivals.hpp"
#include "enfilade/legion/battle/declare.hpp"
#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr int most_extra_actions = 2;
constexpr std::array move_actions{Act::move, Act::reverse, Act::pivot, Act::withdraw, Act::strafe};

void add_action(const Referee& referee, int unit) {
  Activation& activation = referee.now.activation;
  if (!referee.is_activating(unit) || activation.extra_actions == most_extra_actions) return;
  ++activation.extra_actions;
  ++activation.actions;
}

void grant_attack(const Doing& doing) {
  const Referee& referee = doing.referee;
  const Verb verb = doing.what.verb;
  const int self = doing.task.unit;
  if (referee.is_waiting(Stage::next_pool) || !has(referee.state.standing, doing.subject)) return;
  if (verb == Verb::throw_weapon) {
    // Another ability may have answered since the throw was judged.
    if (throw_refusal(referee, self, doing.subject, doing.amount).empty())
      begin_throw(referee, self, doing.subject);
  } else if (verb == Verb::be_attacked || verb == Verb::be_card_attacked) {
    referee.next(Task{.stage = Stage::granted_attack,
                      .side = doing.task.side,
                      .unit = self,
                      .other = doing.subject,
                      .step = doing.step});
  } else {
    doing.ask(Stage::granted_attack, doing.owner());
  }
}

Mover granted(const Position& at, const Task& task) {
  return {.unit = task.unit,
          .speed = at.speed(task.unit) > 0 ? std::min(task.count, top_speed) : 0,
          .pushed = task.stage == Stage::push,
          .unhindered = step_behind(at, task).value != 0};
}

// `count` is the speed.
constexpr Procedure move_by_ability{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer_moves(at, granted(at, task), Act::move, offer); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          if (kind_of(action) == Act::move) return move_refusal(at, granted(at, task), action);
          return unless(is_done(action), "card action: move the unit, or decline");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (!is_done(action)) make_move(referee, granted(referee, task), action);
        },
    .always_asked = true,
    .needs_unit = true,
};

bool is_jump(const Position& at, const Task& task) { return step_behind(at, task).verb == Verb::jump; }

Mover acting(const Position& at, const Task& task) {
  Mover mover = own_mover(at, task.unit);
  mover.is_action = true;
  mover.jump = is_jump(at, task) ? task.count : 0;
  return mover;
}

Attacking manner_of(const Position& at, const Task& task) {
  if (task.other != absent) return Attacking::forced;
  const bool is_action = step_behind(at, task).verb == Verb::attack_action && at.is_activating(task.unit);
  return is_action ? Attacking::freely : Attacking::granted;
}

// None if it may use its usual ones.
std::optional<Set> weapons_for(const Position& at, const Task& task) {
  const Verb verb = step_behind(at, task).verb;
  if (verb != Verb::card_attack && verb != Verb::be_card_attacked) return std::nullopt;
  const AbilityUse use = use_behind(at);
  if (!use.is_of_command()) return task.unit == use.self ? use.own_weapons() : 0;
  const Profile& profile = at.profile(task.unit);
  return those(profile.side == use.ability.side ? profile.card_weapons : 0,
               [&](int weapon) { return profile.weapons[weapon].command == use.ability.number; });
}

Length nearby(const Position& at, int unit) { return half_band + 2 * at.profile(unit).radius; }

void offer_places(const Position& at, const Task& task, Offer offer) {
  const auto ring = [&](Point centre, Length length, int turn) {
    for (int heading = 0; heading < 360; heading += turn)
      offer(act(Act::place, task.unit, geometry::ahead(centre, heading, length), 0));
  };
  const Verb verb = step_behind(at, task).verb;
  const Base self = at.leader(use_behind(at).self);
  if (verb == Verb::place_nearby) return ring(at.leader(task.unit).centre, nearby(at, task.unit) - 1, 45);
  if (verb == Verb::place_beside)
    return ring(self.centre, self.radius + at.profile(task.unit).radius + 5, 30);
  const Point corner = at.battle.table.edges().high;
  for (int across = 1; across < 16; across += 2) {
    for (int up = 1; up < 8; up += 2)
      offer(act(Act::place, task.unit, {corner.x * across / 16, corner.y * up / 8}, 0));
  }
}

bool is_where_it_may_go(const Position& at, const Task& task, Base spot) {
  const Verb verb = step_behind(at, task).verb;
  const int self = use_behind(at).self;
  if (verb == Verb::place_nearby)
    return geometry::distance(at.leader(task.unit).centre, spot.centre) <= nearby(at, task.unit);
  if (verb == Verb::place_beside)
    return has(at.state.standing, self) && geometry::gap(at.leader(self), spot) <= 20;
  return !any_of(at.foes(task.unit), [&](int foe) { return at.reaches(spot, foe, 2 * band_length); });
}

}  // namespace

void grant(const Doing& doing) {
  const Referee& referee = doing.referee;
  const auto ask = [&](Stage stage, int side) {
    if (has(referee.state.standing, doing.subject)) doing.ask(stage, side);
  };
  switch (doing.what.verb) {
    case Verb::move:
      if (referee.in_reserve(doing.subject)) return enter_by_grant(referee, doing.subject, doing.amount);
      return ask(Stage::granted_move, doing.owner());
    case Verb::push:
      return ask(Stage::push, doing.task.side);
    case Verb::pivot:
      return ask(Stage::granted_pivot, doing.owner());
    case Verb::move_action:
    case Verb::jump:
      return ask(Stage::granted_action, doing.owner());
    case Verb::place_nearby:
    case Verb::place_beside:
      return ask(Stage::granted_place, doing.task.side);
    case Verb::place_clear:
      return doing.ask(Stage::granted_place, doing.task.side);
    case Verb::recover:
      return recover(referee, doing.subject);
    case Verb::extra_action:
      return add_action(referee, doing.subject);
    case Verb::lose_action:
      if (referee.is_activating(doing.subject) && referee.state.activation.actions > 0)
        --referee.now.activation.actions;
      return;
    default:
      return grant_attack(doing);
  }
}

namespace procedures {

constexpr Procedure push = move_by_ability;
constexpr Procedure granted_move = move_by_ability;

constexpr Procedure granted_pivot{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer_moves(at, own_mover(at, task.unit), Act::pivot, offer); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          if (kind_of(action) == Act::pivot) return move_refusal(at, own_mover(at, task.unit), action);
          return unless(is_done(action), "card action: pivot the unit, or decline");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (!is_done(action)) make_move(referee, own_mover(referee, task.unit), action);
        },
    .needs_unit = true,
};

// A free move action, or a free Jump `count`.
constexpr Procedure granted_action{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          if (is_jump(at, task)) return offer_moves(at, acting(at, task), Act::jump, offer);
          for (const Act kind : move_actions) offer_moves(at, acting(at, task), kind, offer);
        },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          const Act kind = kind_of(action);
          if (is_jump(at, task) ? kind == Act::jump : std::ranges::count(move_actions, kind) > 0)
            return move_refusal(at, acting(at, task), action);
          return unless(is_done(action), "card action: take the free action, or decline");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          const Mover mover = acting(referee, task);
          if (referee.is_activating(task.unit)) count_move_action(referee, action);
          if (!referee.rules().standby_comes_first) referee.next(referee.about(Stage::alert, task.unit));
          make_move(referee, mover, action);
        },
    .always_asked = true,
    .needs_unit = true,
};

constexpr Procedure granted_place{
    .offer = offer_places,
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (!is(action, Act::place, task.unit))
        return unless(is_done(action), "card action: place the unit, or decline");
      if (!is_where_it_may_go(at, task, {point_of(action), at.profile(task.unit).radius}))
        return "card action: the ability cannot place the unit there";
      return spot_refusal(at, task.unit, point_of(action));
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          referee.leave_melee(task.unit);
          referee.report(EventKind::place, action);
          put_down(referee, task.unit, point_of(action));
        },
    .needs_unit = true,
};

// `other` is the defender, if the ability names it.
constexpr Procedure granted_attack{
    .offer = [](const Position& at, const Task& task, Offer offer) { offer_attacks(at, task.unit, offer); },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      if (!is(action, Act::attack, task.unit))
        return unless(is_done(action), "card action: attack with the unit, or decline");
      if (task.other != absent && action.target != task.other)
        return "card action: the ability names the defender";
      const Attacking how = manner_of(at, task);
      const Refusal why = how == Attacking::freely ? attack_action_refusal(at, task.unit) : Refusal{};
      return why.empty() ? attack_refusal(at, action, how, weapons_for(at, task)) : why;
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          const Attacking how = manner_of(referee, task);
          if (how == Attacking::freely && referee.keyword(task.unit, Keyword::ai_attack) > 0)
            referee.now.activation.owes_ai = false;
          referee.lose(task.unit, Token::standby);
          begin_attack(referee, action, how, weapons_for(referee, task));
        },
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

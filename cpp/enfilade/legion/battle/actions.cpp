// The actions of an activation, what they cost, and the standby reactions that they set off.
#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/declare.hpp"
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/sequence.hpp"
#include "enfilade/legion/battle/sight.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr int most_reactions = 2;  // under way at once
constexpr std::array reaction_moves{Act::move,  Act::reverse, Act::pivot,   Act::strafe,
                                    Act::climb, Act::jump,    Act::withdraw};

bool is_reaction_move(const Position& at, Act kind) {
  if (kind == Act::withdraw && at.rules().withdrawal_takes_all) return false;
  if (kind == Act::climb || kind == Act::jump || kind == Act::withdraw)
    return at.rules().standby_allows_any_move;
  return is_move(kind);
}

Mover active_mover(const Position& at, int unit) {
  Mover mover = own_mover(at, unit);
  mover.is_action = true;
  mover.may_touch = !at.has_taken(Act::withdraw);
  return mover;
}

const Ability* ability_in(const Position& at, const Action& action) {
  const int number = ability_named(at, Moment::action, action);
  return number == absent ? nullptr : &at.battle.abilities[number];
}

// A thrown weapon makes its card action an attack action.
Act counts_as(const Position& at, const Action& action) {
  if (!starts_ability(kind_of(action))) return kind_of(action);
  const Ability* ability = ability_in(at, action);
  return ability != nullptr && ability->first_verb() == Verb::throw_weapon ? Act::attack : Act::use;
}

Deed deed_of(Act kind) {
  constexpr std::array kinds{Act::aim, Act::dodge, Act::recover, Act::standby, Act::attack};
  const auto place = std::ranges::find(kinds, kind) - kinds.begin();
  return place < std::ssize(kinds) ? static_cast<Deed>(place) : is_move(kind) ? Deed::move : Deed::other;
}

bool satisfies_ai(const Position& at, Act kind) {
  const auto lists = [&](Keyword keyword) { return at.keyword(at.state.activation.unit, keyword) > 0; };
  return (is_move(kind) && lists(Keyword::ai_move)) || (kind == Act::attack && lists(Keyword::ai_attack)) ||
         (kind == Act::dodge && lists(Keyword::ai_dodge)) || (kind == Act::aim && lists(Keyword::ai_aim));
}

int cost_of(const Position& at, const Action& action) {
  const Activation& activation = at.state.activation;
  const Act kind = counts_as(at, action);
  if (kind == Act::withdraw && at.rules().withdrawal_takes_all) return std::max<int>(activation.actions, 1);
  if (missions::is_free(action)) return 0;
  if (is_move(kind)) {
    if (activation.free_move) return 0;
    return kind != Act::pivot && at.unit(action.unit).damage == Damage::disabled ? 2 : 1;
  }
  if (kind == Act::attack) {
    const bool melee = has(at.foes(action.unit), action.target) && is_melee(at, action.unit, action.target);
    if (melee ? activation.free_melee : activation.free_shot) return 0;
  }
  const Ability* ability = starts_ability(kind_of(action)) ? ability_in(at, action) : nullptr;
  return ability != nullptr && ability->moment == Moment::free_action ? 0 : 1;
}

Refusal cost_refusal(const Position& at, Act kind, int cost) {
  const Activation& activation = at.state.activation;
  if (cost > activation.actions) {
    return activation.actions == 0 ? "actions: the unit has none left"
                                   : "disabled: an immobilized vehicle pays two actions for a move";
  }
  const bool spends_the_last = cost > 0 && cost == activation.actions;
  return unless(!activation.owes_ai || !spends_the_last || satisfies_ai(at, kind),
                "AI: the unit must keep an action for one of its listed actions");
}

bool fights_and_withdraws(const Position& at, int unit) {
  return at.rules().large_troopers_move_freely && at.profile(unit).bulky;
}

// Whether what the unit has already done rules out this kind of action.
Refusal sequence_refusal(const Position& at, int unit, Act kind) {
  const Activation& activation = at.state.activation;
  const Rules& rules = at.rules();
  if (is_move(kind) && kind != Act::pivot && activation.fired_cumbersome &&
      !at.battle.edition.cumbersome_downgrades) {
    return "cumbersome: the unit cannot move after firing that weapon";
  }
  if (is_move(kind) && !has_a_move_left(at)) return "actions: this unit makes only one move action";
  if (is_move(kind) && activation.move_actions >= 2 && at.keyword(unit, Keyword::juyo_mastery) > 0)
    return "juyo mastery: the unit makes two move actions at most";
  switch (kind) {
    case Act::move:
    case Act::reverse:
    case Act::strafe:
    case Act::climb:
    case Act::pivot:
    case Act::use:
      return {};
    case Act::jump:
      return unless(!at.has_taken(kind), "card action: each is used once in an activation");
    case Act::withdraw:
      if (rules.withdrawal_takes_all)
        return unless(activation.taken == 0, "withdraw: a retreat takes all of the unit's actions");
      return unless(
          (activation.attacks == 0 || fights_and_withdraws(at, unit)) && !at.has_taken(Act::standby),
          "withdraw: not after an attack or a standby action");
    case Act::attack:
      return attack_action_refusal(at, unit);
    case Act::standby:
      if (!has(at.battle.sentries, unit)) return "standby: this kind of unit cannot take the ready action";
      if (activation.attacks > 0) return "standby: a unit that has attacked cannot take the ready action";
      if (at.has_taken(Act::withdraw)) return "withdraw: no standby action follows it";
      [[fallthrough]];
    case Act::aim:
    case Act::dodge:
    case Act::recover:
      return unless(!at.has_taken(kind), "actions: only a move may be repeated");
    default:
      return unless(missions::is_token_action(kind), "actions: the active unit takes an action, or finishes");
  }
}

Refusal action_refusal(const Position& at, const Task& task, const Action& action) {
  if (is_done(action)) {
    const auto listed = [&](const Action& other) { return satisfies_ai(at, counts_as(at, other)); };
    return unless(!at.state.activation.owes_ai || !has_option(at, task, listed),
                  "AI: the unit must make one of its listed actions");
  }
  if (action.unit != task.unit) return "actions: only the active unit acts";
  const Act kind = counts_as(at, action);
  if (starts_ability(kind_of(action))) {
    if (const Refusal why = ability_refusal(at, Moment::action, task.side, action); !why.empty()) return why;
  }
  if (const Refusal why = sequence_refusal(at, task.unit, kind); !why.empty()) return why;
  if (const Refusal why = cost_refusal(at, kind, cost_of(at, action)); !why.empty()) return why;
  if (missions::is_token_action(kind)) return missions::token_action_refusal(at, action);
  if (is_move(kind)) return move_refusal(at, active_mover(at, task.unit), action);
  return kind_of(action) == Act::attack ? attack_refusal(at, action) : Refusal{};
}

void take_action(const Referee& referee, Task task, const Action& action) {
  if (is_done(action)) return;
  const int unit = task.unit;
  const Act kind = kind_of(action);
  const Mover mover = active_mover(referee, unit);
  Activation& activation = referee.now.activation;
  activation.actions -= cost_of(referee, action);
  activation.taken |= only(action.kind);
  activation.free_move = activation.free_melee = activation.free_shot = false;
  if (satisfies_ai(referee, counts_as(referee, action))) activation.owes_ai = false;
  if (kind != Act::withdraw || !referee.rules().withdrawal_takes_all) {
    referee.next(task);
    Occasion occasion = occasion_of(Moment::after_action, unit);
    occasion.deed = deed_of(counts_as(referee, action));
    referee.announce(occasion);
  }
  if (is_move(kind)) count_move_action(referee, action);
  const bool alerts_by_itself =
      referee.rules().standby_comes_first && (is_move(kind) || counts_as(referee, action) == Act::attack);
  if (!alerts_by_itself) referee.next(referee.about(Stage::alert, unit));
  referee.lose(unit, Token::standby);
  if (missions::is_token_action(kind)) return missions::take_token_action(referee, action);
  switch (kind) {
    case Act::aim:
      return referee.gain(unit, Token::aim);
    case Act::dodge:
      return referee.gain(unit, Token::dodge);
    case Act::recover:
      return recover(referee, unit);
    case Act::standby:
      referee.gain(unit, Token::standby);
      return referee.gain(unit, Token::aim, referee.keyword(unit, Keyword::ready), Cause::ready);
    case Act::attack:
      return begin_attack(referee, action);
    case Act::use:
    case Act::use_command:
    case Act::use_keyword:
      return use_ability(referee, Moment::action, action);
    default:
      make_move(referee, mover, action);
  }
}

bool is_alerted(const Position& at, int holder, int trigger) {
  return at.unit(holder).count(Token::standby) > 0 && !at.is_activating(holder) &&
         at.keyword(holder, Keyword::no_standby) == 0 &&
         at.near(holder, trigger, at.keyword(holder, Keyword::sentinel) ? 3 : 2) &&
         (!at.rules().standby_needs_sight || in_sight(at, holder, trigger));
}

bool may_react_now(const Position& at) {
  const auto is_reaction = [](const Task& task) { return task.stage == Stage::alert && task.among != 0; };
  return at.state.round > 0 && !at.is_waiting(Stage::next_pool) &&
         std::ranges::count_if(at.state.tasks(), is_reaction) < most_reactions;
}

}  // namespace

Refusal attack_action_refusal(const Position& at, int unit) {
  const Activation& activation = at.state.activation;
  if (at.has_taken(Act::withdraw) && !fights_and_withdraws(at, unit)) return "withdraw: no attack follows it";
  if (at.rules().vehicles_stand_by && at.has_taken(Act::standby))
    return "standby: no attack action follows it";
  if (at.keyword(unit, Keyword::no_attack_actions) > 0) return "attack: an ability forbids it";
  const bool twice = (at.keyword(unit, Keyword::barrage) && !activation.used_arsenal) ||
                     at.keyword(unit, Keyword::ataru_mastery);
  return unless(activation.attacks < (twice ? 2 : 1) + at.keyword(unit, Keyword::extra_attack),
                "attack: a unit makes one attack action in an activation");
}

void count_move_action(const Referee& referee, const Action& move) {
  Activation& activation = referee.now.activation;
  const Act kind = kind_of(move);
  activation.taken |= only(move.kind);
  activation.moved |= kind != Act::pivot;
  ++activation.move_actions;
  note_move_action(referee);
  if (kind == Act::pivot && referee.rules().large_troopers_move_freely)
    activation.free_melee = referee.keyword(activation.unit, Keyword::relentless) > 0;
  if (kind == Act::move) note_full_move(referee, move);
  if (referee.battle.abilities.lasts_for_a_move) referee.next(Task{.stage = Stage::end_move});
}

void note_move_action(const Referee& referee) {
  Activation& activation = referee.now.activation;
  const auto has = [&](Keyword keyword) { return referee.keyword(activation.unit, keyword) > 0; };
  activation.free_melee = has(Keyword::charge) || has(Keyword::relentless);
  activation.free_shot = has(Keyword::steady) || has(Keyword::relentless);
  if (has(Keyword::ai_move)) activation.owes_ai = false;
}

void note_full_move(const Referee& referee, const Action& move) {
  constexpr Length slack = 2 * geometry::millimetre;
  const Profile& profile = referee.profile(move.unit);
  if (profile.notched && geometry::distance(referee.leader(move.unit).centre, point_of(move)) >=
                             profile.travel(referee.speed(move.unit)) - slack) {
    referee.now.activation.moved_in_full = true;
  }
}

namespace procedures {

constexpr Procedure actions{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          const int unit = task.unit;
          for (const Act kind : {Act::aim, Act::dodge, Act::recover, Act::standby}) offer(act(kind, unit));
          if (sequence_refusal(at, unit, Act::attack).empty()) offer_attacks(at, unit, offer);
          offer_abilities(at, Moment::action, task.side, offer, unit);
          missions::offer_token_actions(at, unit, offer);
          if (at.state.activation.actions == 0 && !at.state.activation.free_move) return;
          for (const Act kind :
               {Act::move, Act::reverse, Act::pivot, Act::withdraw, Act::jump, Act::climb, Act::strafe}) {
            offer_moves(at, active_mover(at, unit), kind, offer);
          }
        },
    .refusal = action_refusal,
    .apply = take_action,
    .always_asked = true,
    .needs_unit = true,
};

constexpr Procedure end_move{
    .run = [](const Referee& referee, Task /*task*/) { referee.expire(Duration::move); }};

// The unit has acted. `among` have already had their chance to react.
constexpr Procedure alert{
    .run =
        [](const Referee& referee, Task task) {
          const int holder = find(referee.foes(task.unit) & ~task.among,
                                  [&](int foe) { return is_alerted(referee, foe, task.unit); });
          if (holder == absent || !may_react_now(referee)) return;
          task.among = all_below(holder) | only(holder);
          referee.next(
              {{.stage = Stage::react, .side = referee.side_of(holder), .unit = holder, .other = task.unit},
               task});
        },
    .needs_unit = true,
};

// `other` set the reaction off.
constexpr Procedure react{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          offer_attacks(at, task.unit, offer);
          for (const Act kind : reaction_moves) {
            if (is_reaction_move(at, kind)) offer_moves(at, own_mover(at, task.unit), kind, offer);
          }
        },
    .refusal = [](const Position& at, const Task& task, const Action& action) -> Refusal {
      const Act kind = kind_of(action);
      if (is_reaction_move(at, kind)) return move_refusal(at, own_mover(at, task.unit), action);
      if (!is(action, Act::attack, task.unit))
        return unless(is_done(action), "standby: the reaction is an attack or a move");
      if (at.rules().standby_targets_trigger && action.target != task.other) {
        return "standby: the attack may target only the unit that set it off";
      }
      return attack_refusal(at, action);
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          referee.lose(task.unit, Token::standby);
          if (kind_of(action) == Act::attack)
            return begin_attack(
                referee, action,
                referee.rules().standby_targets_trigger ? Attacking::one_target : Attacking::freely);
          Mover mover = own_mover(referee, task.unit);
          mover.is_action = true;
          make_move(referee, mover, action);
        },
    .always_asked = true,
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

// Resolving an attack's pools one after another. The dice steps themselves are a Resolution's.
#include "enfilade/legion/battle/borrowing.hpp"
#include "enfilade/legion/battle/commentator.hpp"
#include "enfilade/legion/battle/declare.hpp"
#include "enfilade/legion/battle/dice_pool.hpp"
#include "enfilade/legion/battle/guardians.hpp"
#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

const Pool& current_pool(const Position& at) { return at.state.attack.pools[at.state.attack.current]; }

void announce_attack(const Referee& referee, Moment moment, const Pool& pool) {
  const Salvo& salvo = referee.state.attack;
  const bool defends = row_of(moment).it == Role::defender;
  if (!referee.battle.abilities.anyone_answers(moment, defends ? pool.target : salvo.unit) ||
      (salvo.detonation && !defends))
    return;
  Occasion occasion =
      defends ? occasion_of(moment, pool.target, salvo.unit) : occasion_of(moment, salvo.unit, pool.target);
  occasion.melee = salvo.strikes(pool) && !salvo.overrun;
  occasion.ranged = !salvo.strikes(pool);
  occasion.one_pool = salvo.size == 1;
  occasion.weapons = those(all_below(max_weapons), [&](int weapon) { return pool.copies[weapon] > 0; });
  for (const int weapon : Members{occasion.weapons})
    occasion.copies = std::min(occasion.copies + pool.copies[weapon], max_x);
  occasion.spent_aim = salvo.spent_aim;
  occasion.spent_dodge = pool.dodged;
  occasion.wounding = pool.wounded;
  occasion.killed = (defenders_of(salvo) & ~referee.state.living) != 0;
  referee.announce(occasion);
}

void spend_tokens(const Referee& referee, int defender) {
  Salvo& salvo = referee.now.attack;
  const Tally<Count>& tally = referee.state.dice.tally();
  salvo.spent_aim |= tally.aims_spent > 0;
  salvo.pools[salvo.current].dodged = tally.dodges_spent > 0;
  spend(referee, salvo.unit, Token::aim, Token::aim, tally.aims_spent);
  spend(referee, salvo.unit, Token::aim, Token::surge, tally.surge_tokens_spent);
  referee.lose(salvo.unit, Token::dodge, tally.jarkai_spent);
  referee.note(Moment::spent, salvo.unit, Token::dodge, tally.jarkai_spent);
  spend(referee, defender, Token::dodge, Token::dodge, tally.dodges_spent);
  spend(referee, defender, Token::dodge, Token::surge, tally.defense_tokens_spent);
  referee.lose(defender, Token::shield, tally.shields_spent);
  referee.note(Moment::spent, defender, Token::shield, tally.shields_spent);
  referee.lose(defender, Token::observation, tally.observation_spent - salvo.free_rerolls);
  if (salvo.guardian != absent) spend_guardian_tokens(referee);
  if (tally.dodges_spent > 0 && referee.keyword(defender, Keyword::nimble))
    referee.gain(defender, Token::dodge, 1, Cause::nimble);
}

void deal(const Referee& referee) {
  Salvo& salvo = referee.now.attack;
  Pool& pool = salvo.pools[salvo.current];
  pool.wounded = salvo.wounds > 0;
  referee.report(EventKind::result, salvo.unit, pool.target, salvo.wounds);

  // From the last to the first.
  if (!salvo.detonation) inflict(referee, salvo.unit, referee.state.dice.tally().wounds_back, pool.target);
  referee.next(referee.about(Stage::afflict, pool.target, salvo.wounds));
  inflict_by_attack(referee, pool.target, salvo.wounds,
                    referee.rules().hidden_minis_are_safe ? pool.visible : ~Set{0});
  if (salvo.guardian != absent) wound_guardian(referee);
}

void apply_results(const Referee& referee) {
  const Pool& pool = current_pool(referee);
  spend_tokens(referee, pool.target);
  int exposed = 0;
  for (const int mini : Members{Set{pool.visible} & referee.unit(pool.target).alive})
    exposed += referee.profile(pool.target).roster[mini].health;
  const int rolled = referee.state.dice.tally().wounds;
  const int wounds = referee.rules().hidden_minis_are_safe ? rolled : std::min(rolled, exposed);
  referee.now.attack.wounds = static_cast<Count>(wounds);
  if (wounds == 0 || !referee.battle.abilities.anyone_answers(Moment::wounds_due, pool.target))
    return deal(referee);
  referee.next(Task{.stage = Stage::deal_wounds});
  announce_attack(referee, Moment::wounds_due, pool);
}

void end_attack(const Referee& referee) {
  const Salvo& salvo = referee.state.attack;
  announce_attack(referee, Moment::after_attack, salvo.pools[0]);
  // From the last to the first.
  for (Set left = defenders_of(salvo); left != 0;) {
    const int defender = static_cast<int>(std::bit_width(left)) - 1;
    announce_attack(referee, Moment::after_defending,
                    *std::ranges::find(salvo.pools, defender, &Pool::target));
    left &= ~only(defender);
  }
  if (referee.rules().standby_comes_first && !salvo.detonation)
    referee.next(referee.about(Stage::alert, salvo.unit));
}

void roll_on(const Referee& referee) {
  if (referee.state.dice.finished()) return apply_results(referee);
  referee.next(Task{.stage = Stage::attack_dice});
}

// The `step` of the defender's decision.
enum Defending : std::uint8_t { before_the_roll, hits_known };

bool may_name_guardian(const Position& at, const Task& task) {
  if (task.step == before_the_roll) return !at.rules().guardian_follows_the_roll;
  return at.state.dice.step() == Step::defense_roll && at.state.dice.tally().results() > 0;
}

// The hits are known, or a guardian has rolled against some. It is settled with, and another may step in.
void call_for_guardian(const Referee& referee) {
  Salvo& salvo = referee.now.attack;
  Task call = referee.about(Stage::defend, current_pool(referee).target);
  call.step = hits_known;
  if (salvo.guardian == absent && guardians_of(referee, call.unit) == 0) return roll_on(referee);
  referee.next({call, {.stage = Stage::resume_dice}});
  if (salvo.guardian == absent) return;
  spend_guardian_tokens(referee);
  wound_guardian(referee);
  salvo.past_guardians |= only(salvo.guardian);
  salvo.guardian = absent;
}

// Where the dice go on from, in the `step` of a `resume_dice` task.
enum Pause : std::uint8_t { after_guardian, after_throw, after_hits };

// The Resolution has just left this step.
void go_on_from(const Referee& referee, Step before) {
  const Resolution& dice = referee.state.dice;
  const bool at_defense = dice.step() == Step::defense_roll && before != Step::defense_roll;
  if (at_defense && dice.tally().results() > 0 && awaits_abilities(referee)) {
    referee.now.attack.hits_were_known = true;
    referee.next(Task{.stage = Stage::resume_dice, .step = after_hits});
    return announce_attack(referee, Moment::hits_known, current_pool(referee));
  }
  const bool guarded = before == Step::guardian_roll && dice.step() != before;
  if ((at_defense || guarded) && referee.rules().guardian_follows_the_roll && dice.setup().ranged)
    return call_for_guardian(referee);
  roll_on(referee);
}

void advance_dice(const Referee& referee) {
  Resolution& dice = referee.now.dice;
  const Step before = dice.step();
  if (referee.is_heard()) {
    dice.advance(Commentator(referee));
  } else {
    dice.advance();
  }
  go_on_from(referee, before);
}

// Says whether the throw goes on.
bool lay_die(const Referee& referee, const Task& task, const Action& roll) {
  Resolution& dice = referee.now.dice;
  if (referee.is_heard()) Commentator(referee).report_throw(roll);
  dice.lay(face_of(dice.die(), roll.option));
  if (size_of(dice.hand()) == 0) return false;
  referee.next(task);
  return true;
}

Die next_die(const Position& at) { return at.state.dice.die(); }

}  // namespace

namespace procedures {

// `count` is the pool's number. This task waits beneath every pool, and so marks an attack as under way.
constexpr Procedure next_pool{
    .run =
        [](const Referee& referee, Task task) {
          Salvo& salvo = referee.now.attack;
          if (task.count > 0) referee.expire(Duration::attack);
          if (task.count >= salvo.size) return end_attack(referee);
          salvo.current = task.count++;
          salvo.guardian = absent;
          salvo.past_guardians = 0;
          salvo.hits_were_known = false;
          referee.next(task);
          const int defender = current_pool(referee).target;
          referee.next(referee.about(Stage::gather_dice, defender));
          if (!salvo.strikes(current_pool(referee))) referee.next(referee.about(Stage::defend, defender));
          if (!has(referee.state.living, defender)) return;
          announce_attack(referee, Moment::defend, current_pool(referee));
          announce_attack(referee, Moment::form_pool, current_pool(referee));
        },
};

// The defender is `among` once it has used Duck and Cover.
constexpr Procedure defend{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          if (may_name_guardian(at, task)) offer.units(Act::guard, guardians_of(at, task.unit));
          if (at.keyword(task.unit, Keyword::duck_and_cover)) offer(act(Act::accept, task.unit));
        },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          if (kind_of(action) == Act::guard) {
            return may_name_guardian(at, task) ? guard_refusal(at, action.unit, task.unit)
                                               : Refusal("guardian: it is named once the hits are known");
          }
          const bool may_duck = at.keyword(task.unit, Keyword::duck_and_cover) && at.feels_fear(task.unit) &&
                                task.among == 0 && task.step == before_the_roll;
          return unless(is_done(action) || (may_duck && is(action, Act::accept, task.unit)),
                        "attack: the defender may name a guardian, or use Duck and Cover once");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          if (kind_of(action) == Act::guard) {
            referee.now.attack.guardian = static_cast<std::int8_t>(action.unit);
            referee.report(EventKind::guard, action.unit, task.unit);
            if (task.step == hits_known) return step_in(referee);
          } else {
            task.among = only(task.unit);
            referee.gain(task.unit, Token::suppression, 1, Cause::duck_and_cover);
          }
          referee.next(task);
        },
    .needs_unit = true,
};

constexpr Procedure gather_dice{
    .run =
        [](const Referee& referee, Task task) {
          Salvo& salvo = referee.now.attack;
          if (!salvo.detonation && referee.keyword(salvo.unit, Keyword::hunter) &&
              referee.profile(task.unit).is_trooper() && referee.wounds(task.unit) > 0) {
            referee.gain(salvo.unit, Token::aim, 1, Cause::hunter);
          }
          find_lenders(referee, salvo.unit, Token::aim);
          find_lenders(referee, task.unit, Token::dodge);
          salvo.free_rerolls = static_cast<Count>(referee.keyword(salvo.unit, Keyword::free_rerolls));
          referee.now.dice =
              Resolution(attack_of(referee), referee.battle.edition, quick_player(), twists_of(referee));
          if (referee.is_heard() && !salvo.strikes(current_pool(referee)))
            Commentator(referee).report_cover();
          roll_on(referee);
        },
    .needs_unit = true,
};

constexpr Procedure attack_dice{
    .die = next_die,
    .apply =
        [](const Referee& referee, Task task, const Action& roll) {
          if (lay_die(referee, task, roll)) return;
          const Resolution& dice = referee.state.dice;
          const Moment moment =
              dice.step() == Step::attack_roll ? Moment::attack_rolled : Moment::defense_rolled;
          const bool is_first = dice.reroll() == Reroll::none &&
                                (dice.step() == Step::attack_roll || dice.step() == Step::defense_roll);
          if (!is_first || !referee.battle.abilities.anyone_answers(moment)) return advance_dice(referee);
          referee.next(Task{.stage = Stage::resume_dice, .step = after_throw});
          announce_attack(referee, moment, current_pool(referee));
        },
};

constexpr Procedure throw_again{
    .die = next_die,
    .apply = [](const Referee& referee, Task task, const Action& roll) { lay_die(referee, task, roll); },
};

constexpr Procedure resume_dice{
    .run =
        [](const Referee& referee, Task task) {
          const Resolution& dice = referee.state.dice;
          if (size_of(dice.hand()) == 0 && !dice.finished()) return advance_dice(referee);
          if (task.step != after_hits) return roll_on(referee);
          if (dice.tally().results() > 0)
            referee.report(EventKind::defend, current_pool(referee).target, 0, dice.tally().results());
          go_on_from(referee, Step::guard);
        },
};

constexpr Procedure deal_wounds{.run = [](const Referee& referee, Task /*task*/) { deal(referee); }};

// The pool dealt `count` wounds.
constexpr Procedure afflict{
    .run =
        [](const Referee& referee, Task task) {
          const Resolution& dice = referee.state.dice;
          referee.gain(task.unit, Token::suppression, dice.tally().suppression);
          scatter_next(referee, task.unit);
          if (task.count == 0) return;
          referee.gain(task.unit, Token::ion, dice.setup().ion);
          referee.gain(task.unit, Token::poison, dice.setup().poison);
          referee.gain(task.unit, Token::immobilize, dice.setup().immobilize);
          const Profile& profile = referee.profile(task.unit);
          if (dice.attack().tow_cable && profile.notched && !profile.is_trooper()) {
            referee.next(Task{.stage = Stage::tow, .side = 1 - task.side, .unit = task.unit});
          }
        },
    .needs_unit = true,
};

constexpr Procedure tow{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer_moves(at, {task.unit, 1}, Act::pivot, offer); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          if (kind_of(action) == Act::pivot) return move_refusal(at, {task.unit, 1}, action);
          return unless(is_done(action), "tow cable: the attacker may pivot the wounded vehicle");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (!is_done(action)) make_move(referee, {task.unit, 1}, action);
        },
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

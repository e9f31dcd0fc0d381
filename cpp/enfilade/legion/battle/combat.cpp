// Resolving an attack's pools one after another. The dice steps themselves are a Resolution's.
#include "enfilade/legion/battle/commentator.hpp"
#include "enfilade/legion/battle/declare.hpp"
#include "enfilade/legion/battle/dice_pool.hpp"
#include "enfilade/legion/battle/guardians.hpp"
#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/sequence.hpp"
#include "enfilade/legion/battle/sight.hpp"

namespace enfilade::legion::battle {
namespace {

const Pool& current_pool(const Position& at) { return at.state.attack.pools[at.state.attack.current]; }

// The clone that lends this one a token, preferring the first kind to a surge.
std::int8_t lender_to(const Position& at, int clone, Token first, int barred = absent) {
  if (!has(at.battle.clones & at.state.standing, clone)) return absent;
  for (const Token token : {first, Token::surge}) {
    const int lender = find(at.allies(clone) & at.battle.clones, [&](int ally) {
      return ally != barred && at.unit(ally).count(token) > 0 && at.in_range(clone, ally, 2) &&
             in_sight(at, clone, ally);
    });
    if (lender != absent) return static_cast<std::int8_t>(lender);
  }
  return absent;
}

void spend(const Referee& referee, int unit, int lender, Token token, int spent) {
  if (spent == 0) return;
  const int borrowed = spent - referee.unit(unit).count(token);
  referee.lose(unit, token, spent);
  if (lender != absent) referee.lose(lender, token, borrowed);
}

void spend_tokens(const Referee& referee, int defender) {
  const Salvo& salvo = referee.state.attack;
  const Tally<Count>& tally = referee.state.dice.tally();
  spend(referee, salvo.unit, salvo.attack_lender, Token::aim, tally.aims_spent);
  spend(referee, salvo.unit, salvo.attack_lender, Token::surge, tally.surge_tokens_spent);
  referee.lose(salvo.unit, Token::dodge, tally.jarkai_spent);
  spend(referee, defender, salvo.defense_lender, Token::dodge, tally.dodges_spent);
  spend(referee, defender, salvo.defense_lender, Token::surge, tally.defense_tokens_spent);
  referee.lose(defender, Token::shield, tally.shields_spent);
  referee.lose(defender, Token::observation, tally.observation_spent);
  if (salvo.guardian != absent) spend_guardian_tokens(referee);
  if (tally.dodges_spent > 0 && referee.keyword(defender, Keyword::nimble))
    referee.gain(defender, Token::dodge, 1, Cause::nimble);
}

void apply_results(const Referee& referee) {
  const Salvo& salvo = referee.state.attack;
  const Pool& pool = current_pool(referee);
  const Tally<Count>& tally = referee.state.dice.tally();
  const int defender = pool.target;
  spend_tokens(referee, defender);
  const bool hidden_are_safe = referee.rules().hidden_minis_are_safe;
  int exposed = 0;
  for (const int mini : Members{Set{pool.visible} & referee.unit(defender).alive})
    exposed += referee.profile(defender).roster[mini].health;
  const int wounds = hidden_are_safe ? tally.wounds : std::min<int>(tally.wounds, exposed);
  referee.report(EventKind::result, salvo.unit, defender, wounds);

  // From the last to the first.
  inflict(referee, salvo.unit, tally.wounds_back, defender);
  referee.next(referee.about(Stage::afflict, defender, wounds));
  inflict(referee, defender, wounds, salvo.unit, hidden_are_safe ? pool.visible : ~Set{0});
  if (salvo.guardian != absent) wound_guardian(referee);
}

void announce_attack(const Referee& referee, Moment moment, const Pool& pool) {
  const Salvo& salvo = referee.state.attack;
  const bool defends = moment == Moment::defend || moment == Moment::after_defending;
  Occasion occasion =
      defends ? occasion_of(moment, pool.target, salvo.unit) : occasion_of(moment, salvo.unit, pool.target);
  occasion.melee = salvo.strikes(pool);
  referee.announce(occasion);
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
  if (referee.rules().standby_comes_first) referee.next(referee.about(Stage::alert, salvo.unit));
}

void roll_on(const Referee& referee) {
  if (referee.state.dice.finished()) return apply_results(referee);
  referee.next(Task{.stage = Stage::attack_dice});
}

// The `step` of the defender's decision.
enum Defending : std::uint8_t { before_the_roll, hits_known };

bool may_name_guardian(const Position& at, const Task& task) {
  if (task.step == before_the_roll) return !at.rules().guardian_follows_the_roll;
  return at.state.dice.step() == Step::defense_roll && at.state.dice.tally().hits > 0;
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
          if (referee.keyword(salvo.unit, Keyword::hunter) && referee.profile(task.unit).is_trooper() &&
              referee.wounds(task.unit) > 0) {
            referee.gain(salvo.unit, Token::aim, 1, Cause::hunter);
          }
          salvo.attack_lender = lender_to(referee, salvo.unit, Token::aim);
          salvo.defense_lender = lender_to(referee, task.unit, Token::dodge, salvo.guardian);
          referee.now.dice = Resolution(attack_of(referee), referee.battle.edition);
          if (referee.is_heard() && !salvo.strikes(current_pool(referee)))
            Commentator(referee).report_cover();
          roll_on(referee);
        },
    .needs_unit = true,
};

constexpr Procedure attack_dice{
    .die = [](const Position& at) { return at.state.dice.die(); },
    .apply =
        [](const Referee& referee, Task /*task*/, const Action& roll) {
          Resolution& dice = referee.now.dice;
          const Step before = dice.step();
          const Face face = face_of(dice.die(), roll.option);
          if (referee.is_heard()) {
            const Commentator commentator(referee);
            commentator.report_throw(roll);
            dice.give(face, commentator);
          } else {
            dice.give(face);
          }
          const bool calls = referee.rules().guardian_follows_the_roll && dice.step() != before &&
                             dice.setup().ranged &&
                             (before == Step::guardian_roll || dice.step() == Step::defense_roll);
          if (calls) return call_for_guardian(referee);
          roll_on(referee);
        },
};

constexpr Procedure resume_dice{.run = [](const Referee& referee, Task /*task*/) { roll_on(referee); }};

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

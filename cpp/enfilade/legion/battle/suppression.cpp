// Courage that allies lend, and removing suppression, some of which Danger Sense may keep (page 48).
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

int about_to_go(const Position& at, const Task& task) {
  return std::min(task.count, at.unit(task.unit).count(Token::suppression));
}

int most_kept(const Position& at, const Task& task) {
  const bool lies_low = static_cast<Shedding>(task.step) == Shedding::rallying &&
                        at.keyword(task.unit, Keyword::inconspicuous) > 0;
  return std::min(about_to_go(at, task), lies_low ? max_tokens : may_keep(at, task.unit));
}

// The courage that one unit would lend another, or absent.
int courage_lent(const Position& at, int lender, int unit) {
  constexpr int of_the_token = 2;
  const bool own_kind = has(at.battle.affiliates[lender], unit);
  if (!own_kind && (at.keyword(unit, Keyword::self_preservation) > 0 ||
                    at.keyword(lender, Keyword::courage_for_affiliation) > 0))
    return absent;
  const int of_vehicle = at.keyword(lender, Keyword::command_vehicle);
  if (of_vehicle > 0 || has(at.battle.field_commanders, lender))
    return !has(at.battle.kin[lender], unit) ? absent : of_vehicle > 0 ? of_vehicle : of_the_token;
  return has(at.state.commanders, lender) || at.keyword(lender, Keyword::courage_farther) > 0
             ? at.courage(lender)
             : absent;
}

}  // namespace

bool Position::is_steadied(int index) const {
  return any_of(allies(index) & (state.commanders | battle.courage_lenders), [&](int ally) {
    const int lent = courage_lent(*this, ally, index);
    if (lent != 0 && unit(index).count(Token::suppression) >= 2 * lent) return false;
    return in_range(ally, index,
                    keyword(ally, Keyword::courage_nearer) > 0    ? 2
                    : keyword(ally, Keyword::courage_farther) > 0 ? 4
                                                                  : 3);
  });
}

int may_keep(const Position& at, int unit) {
  return at.rules().danger_sense_keeps_tokens ? at.keyword(unit, Keyword::danger_sense) : 0;
}

void shed_suppression(const Referee& referee, int unit, int tokens, Shedding why) {
  if (why != Shedding::end_phase && referee.keyword(unit, Keyword::no_losing_suppression) > 0) return;
  Task task =
      referee.about(Stage::keep, unit, std::min(tokens, referee.unit(unit).count(Token::suppression)));
  task.step = static_cast<int>(why);
  if (most_kept(referee, task) > 0) return referee.next(task);
  referee.give_up(unit, Token::suppression, task.count);
}

void recover(const Referee& referee, int unit) {
  referee.report(EventKind::recover, unit);
  referee.announce(Moment::recovered, unit);
  shed_suppression(referee, unit, max_tokens);
  referee.ready(unit, ~Set{0});
  referee.gain(unit, Token::shield, referee.keyword(unit, Keyword::recharge), Cause::recharge);
}

namespace procedures {

// The End Phase's one token.
constexpr Procedure shed{
    .run = [](const Referee& referee,
              Task task) { shed_suppression(referee, task.unit, 1, Shedding::end_phase); },
};

// The unit would lose `count` tokens, and `step` says why.
constexpr Procedure keep{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          for (int kept = most_kept(at, task); kept > 0; --kept) offer(act(Act::keep, task.unit, 0, kept));
        },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(is_done(action) || (is(action, Act::keep, task.unit) && action.option > 0 &&
                                            action.option <= most_kept(at, task)),
                        "danger sense: the unit may keep up to X of the tokens that it would lose");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          referee.give_up(task.unit, Token::suppression, about_to_go(referee, task) - action.option);
        },
    .always_asked = true,
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

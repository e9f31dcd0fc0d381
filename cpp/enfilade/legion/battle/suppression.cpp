// Removing suppression, some of which Danger Sense may keep (page 48).
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

int about_to_go(const Position& at, const Task& task) {
  return std::min(task.count, at.unit(task.unit).count(Token::suppression));
}

int most_kept(const Position& at, const Task& task) {
  return std::min(about_to_go(at, task), may_keep(at, task.unit));
}

}  // namespace

int may_keep(const Position& at, int unit) {
  return at.rules().danger_sense_keeps_tokens ? at.keyword(unit, Keyword::danger_sense) : 0;
}

void shed_suppression(const Referee& referee, int unit, int tokens) {
  const int lost = std::min(tokens, referee.unit(unit).count(Token::suppression));
  if (lost > 0 && may_keep(referee, unit) > 0) return referee.next(referee.about(Stage::keep, unit, lost));
  referee.lose(unit, Token::suppression, lost);
}

void recover(const Referee& referee, int unit) {
  referee.report(EventKind::recover, unit);
  shed_suppression(referee, unit, max_tokens);
  referee.ready(unit, ~Set{0});
  referee.gain(unit, Token::shield, referee.keyword(unit, Keyword::recharge), Cause::recharge);
}

namespace procedures {

// The End Phase's one token.
constexpr Procedure shed{
    .run = [](const Referee& referee, Task task) { shed_suppression(referee, task.unit, 1); },
};

// The unit would lose `count` tokens.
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
          referee.lose(task.unit, Token::suppression, about_to_go(referee, task) - action.option);
        },
    .always_asked = true,
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

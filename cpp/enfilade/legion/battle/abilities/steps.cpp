// The steps that change a unit's tokens, keywords and wounds.
#include "enfilade/legion/battle/abilities/steps.hpp"

#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

Token token_of(const Doing& doing) { return doing.what.that ? doing.use.occasion.token : doing.what.token; }

int dealer_of(const Doing& doing) { return doing.owner() == doing.task.side ? absent : doing.task.unit; }

int removable(const Doing& doing, int unit) {
  const Token token = token_of(doing);
  const bool held =
      token == Token::suppression && doing.referee.keyword(unit, Keyword::no_losing_suppression) > 0;
  return held ? 0 : std::min(doing.amount, doing.referee.unit(unit).count(token));
}

void remove_tokens(const Doing& doing) {
  doing.count_removed(removable(doing, doing.subject));
  if (token_of(doing) == Token::suppression)
    return shed_suppression(doing.referee, doing.subject, doing.amount);
  doing.referee.lose(doing.subject, token_of(doing), doing.amount);
}

void take_tokens(const Doing& doing) {
  const int giver = doing.use.unit_in(doing.what.from, doing.subject);
  if (giver == absent || !has(doing.referee.state.living, giver)) return;
  const int taken = removable(doing, giver);
  doing.count_removed(taken);
  doing.referee.lose(giver, token_of(doing), taken);
  doing.referee.gain(doing.subject, token_of(doing), taken);
}

void change_store(const Doing& doing) {
  const int kind = doing.what.that ? static_cast<int>(token_of(doing)) : doing.what.value;
  if (doing.what.that && kind >= stored_wound) return;
  if (doing.what.verb == Verb::store) return doing.referee.store(doing.subject, kind, doing.amount);
  if (doing.what.verb == Verb::unstore) {
    doing.count_removed(std::min<int>(doing.amount, doing.referee.unit(doing.subject).stored[kind]));
    return doing.referee.store(doing.subject, kind, -doing.amount);
  }
  Count& stock = doing.referee.now.sides[doing.owner()].stock[kind];
  stock = static_cast<Count>(std::min(stock + doing.amount, max_tokens));
}

void change_mark(const Doing& doing) {
  if (doing.use.ability.mark == absent) return;
  Set& marked = doing.referee.now.marked[doing.use.ability.mark];
  marked = doing.what.verb == Verb::mark ? marked | only(doing.subject) : marked & ~only(doing.subject);
}

void wound_one_mini(const Doing& doing) {
  const Referee& referee = doing.referee;
  const std::vector<AbilityStep>& steps = doing.use.ability.steps;
  int select = doing.step;
  while (steps[select].verb != Verb::select) --select;
  const std::optional<int> range = demanded(steps[select].subject.clauses, Test::Kind::within);
  const Set minis = those(referee.unit(doing.subject).alive, [&](int mini) {
    return !range ||
           within(referee.leader(doing.task.unit), referee.base(doing.subject, mini), *range * band_length);
  });
  inflict_on_one(referee, doing.subject, doing.amount, dealer_of(doing), minis, doing.task.side);
}

void heal(const Referee& referee, int unit, int wounds) {
  int healed = 0;
  for (; healed < wounds && referee.wounds(unit) > 0; ++healed) {
    int worst = 0;
    for (const int mini : Members{referee.unit(unit).alive})
      worst = referee.wounds(unit, mini) > referee.wounds(unit, worst) ? mini : worst;
    ++referee.edit(unit).minis[worst].health;
  }
  if (healed > 0) referee.report(EventKind::heal, unit, 0, healed);
}

void bring_back(const Referee& referee, int index, int most, bool unwounded) {
  Unit& unit = referee.edit(index);
  const Set lost =
      all_below(referee.profile(index).minis) & ~Set{unit.alive} & (unwounded ? ~Set{0} : unit.fallen);
  if (lost == 0) return;
  for (const int mini : Members{those(lost, [&](int /*mini*/) { return most-- > 0; })}) {
    unit.minis[mini] = unit.minis[0];
    unit.minis[mini].health = static_cast<Count>(unwounded ? referee.profile(index).roster[mini].health : 1);
    unit.fallen &= ~only(mini);
    referee.report(EventKind::restore, index, 0, mini);
  }
  referee.refresh(index);
  if (!has(referee.state.standing, index)) return;
  put_down(referee, index, referee.leader(index).centre, unit.melee == 0 ? absent : first_of(unit.melee));
  if (referee.rules().minis_close_up) close_up(referee, index);
}

void mend(const Referee& referee, int index) {
  Unit& unit = referee.edit(index);
  if (std::exchange(unit.damage, Damage::none) == Damage::none) return;
  unit.mended = true;
  referee.report(EventKind::damage, index);
}

void change_unit(const Doing& doing) {
  const Referee& referee = doing.referee;
  const Verb verb = doing.what.verb;
  const int subject = doing.subject;
  switch (verb) {
    case Verb::gain:
      return referee.gain(subject, token_of(doing), doing.amount);
    case Verb::remove:
      return remove_tokens(doing);
    case Verb::take:
      return take_tokens(doing);
    case Verb::store:
    case Verb::unstore:
    case Verb::stock:
      return change_store(doing);
    case Verb::keyword:
    case Verb::lose_keyword:
      return referee.modify({static_cast<Count>(subject), doing.what.keyword,
                             static_cast<Count>(doing.amount), verb == Verb::lose_keyword,
                             doing.what.until.value_or(doing.use.ability.until)});
    case Verb::mark:
    case Verb::unmark:
      return change_mark(doing);
    case Verb::wound:
      return inflict(referee, subject, doing.amount, dealer_of(doing));
    case Verb::wound_mini:
      return wound_one_mini(doing);
    case Verb::heal:
      return heal(referee, subject, doing.amount);
    case Verb::defeat:
      referee.destroy(subject);
      return referee.announce(Moment::defeated, subject);
    case Verb::restore:
    case Verb::revive:
      return bring_back(referee, subject, doing.amount, verb == Verb::revive);
    case Verb::mend:
      return mend(referee, subject);
    default:
      return;
  }
}

}  // namespace

void perform(const Referee& referee, const Task& task, int step) {
  const AbilityUse use(referee, task);
  const AbilityStep& what = use.ability.steps[step];
  const Doing doing{referee, task, use, what, step, task.other, use.amount(what.amount, task.other)};
  const Verb verb = what.verb;
  if (doing.amount == 0 && verb != Verb::roll && verb != Verb::pick) return;
  if (verb <= Verb::mend) return change_unit(doing);
  if (verb <= Verb::lose_action) return grant(doing);
  if (verb <= Verb::draw_token) return change_orders(doing);
  if (verb <= Verb::place_bounty) return change_markers(doing);
  if (verb <= Verb::prevent_all_but) return change_dice(doing);
  change_cards(doing);
}

}  // namespace enfilade::legion::battle

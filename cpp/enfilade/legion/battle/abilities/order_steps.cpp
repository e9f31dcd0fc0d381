// The steps that change orders and the order pool.
#include "enfilade/legion/battle/abilities/steps.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

// So that a round is sure to end.
constexpr int most_extra_tokens = 2;

void order(const Doing& doing) {
  const int issuer = doing.use.unit_in(doing.what.from, doing.subject);
  if (issuer != absent && receiver_refusal(doing.referee, issuer, doing.subject).empty())
    issue_order(doing.referee, issuer, doing.subject);
}

}  // namespace

void change_orders(const Doing& doing) {
  const Referee& referee = doing.referee;
  Unit& unit = referee.edit(doing.subject);
  Side& side = referee.now.sides[doing.owner()];
  Count& tokens = side.pool[static_cast<int>(unit.rank)];
  switch (doing.what.verb) {
    case Verb::order:
      return order(doing);
    case Verb::return_order:
      if (unit.order != Order::faceup) return;
      unit.order = Order::none;
      ++tokens;
      return referee.report(EventKind::return_order, doing.subject);
    case Verb::spend_order:
      if (unit.order == Order::none && tokens > 0) --tokens;
      unit.order = Order::activated;
      return;
    case Verb::extra_order_token:
      if (unit.extra_tokens >= most_extra_tokens) return;
      ++unit.extra_tokens;
      ++unit.extra_turns;
      ++tokens;
      return;
    case Verb::activate:
      if (unit.order != Order::activated && referee.state.jumps_in == absent)
        referee.now.jumps_in = static_cast<std::int8_t>(doing.subject);
      return;
    case Verb::set_aside:
      if (tokens == 0) return;
      --tokens;
      ++side.aside[static_cast<int>(unit.rank)];
      return;
    case Verb::draw_aside:
      return referee.next(Task{.stage = Stage::draw, .side = doing.owner(), .step = doing.amount});
    default:
      return;
  }
}

}  // namespace enfilade::legion::battle

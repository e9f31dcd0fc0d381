#include "enfilade/legion/battle/referee.hpp"

#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {

void Referee::gain(int index, Token token, int amount, Cause cause) const {
  if (amount <= 0 || !has(state.living, index)) return;
  if (token == Token::suppression && !feels_fear(index)) return;
  const int gained = std::min(amount, battle.most_tokens(index, token) - unit(index).count(token));
  if (gained <= 0) return;
  edit(index).pile(token) += gained;
  report(EventKind::gain, index, static_cast<int>(token), gained, cause);
  note(Moment::gained, index, token, gained);
  if (token != Token::suppression) return;
  lose(index, Token::standby);
  missions::gained_suppression(*this, index);
}

void Referee::lose(int index, Token token, int amount, Cause cause) const {
  if (token != Token::suppression || keyword(index, Keyword::no_losing_suppression) == 0)
    give_up(index, token, amount, cause);
}

void Referee::give_up(int index, Token token, int amount, Cause cause) const {
  const int lost = std::min(amount, unit(index).count(token));
  if (lost <= 0 || !has(state.living, index)) return;
  edit(index).pile(token) -= lost;
  report(EventKind::lose, index, static_cast<int>(token), lost, cause);
  if (token == Token::standby) note(Moment::spent, index, token, lost);
}

void Referee::note(Moment moment, int index, Token token, int amount) const {
  if (amount <= 0 || !battle.abilities.anyone_answers(moment, index) || is_answering_notes(*this)) return;
  Count& noted = edit(index).notes[moment == Moment::gained ? 0 : 1][static_cast<int>(token)];
  noted = static_cast<Count>(std::min(noted + amount, max_x));
  now.noted |= only(index);
}

void Referee::store(int index, int kind, int amount) const {
  Count& pile = edit(index).stored[kind];
  const int change = std::clamp(pile + amount, 0, max_tokens) - pile;
  if (change == 0) return;
  pile = static_cast<Count>(pile + change);
  report(change > 0 ? EventKind::store : EventKind::unstore, index, kind, std::abs(change));
}

void Referee::ready(int index, Set cards, Cause cause) const {
  cards &= ~Set{unit(index).expended};
  for (const int card : Members{cards & unit(index).exhausted})
    report(EventKind::ready, index, 0, card, cause);
  edit(index).exhausted &= ~cards;
}

void Referee::exhaust(int index, int card, bool for_good) const {
  edit(index).exhausted |= only(card);
  if (!for_good || !rules().cards_act_in_full) return;
  const Card& spent = profile(index).cards[card];
  if (spent.force && keyword(index, Keyword::spares_force) > 0) return;
  if (spent.is_among({"gear", "armament", "grenades"}) && keyword(index, Keyword::spares_gear) > 0)
    return take_keyword(index, Keyword::spares_gear, Duration::game);
  edit(index).expended |= only(card);
}

// Chains of abilities are cut short of this, so only a state from outside can come to it.
void Referee::refuse_full_agenda() { throw Error("state", "has no room for another task on its agenda"); }

void Referee::score(int side, int points, ScoredFor source, int point) const {
  if (points == 0) return;
  now.sides[side].score += points;
  if (!rules().scores_name_their_source) return report(EventKind::score, side, 0, points);
  report(EventKind::score, side, static_cast<int>(source), points, point + 1);
}

void Referee::leave_melee(int index) const {
  for (const int foe : Members{unit(index).melee}) edit(foe).melee &= ~only(index);
  edit(index).melee = 0;
}

void Referee::destroy(int index) const {
  missions::drop_assets(*this, index);
  edit(index).fallen |= unit(index).alive;
  for (Mini& mini : edit(index).minis) mini.health = 0;
  leave_melee(index);
  set_presence(index, Presence::destroyed);
  report(EventKind::destroyed, index);
  const int enemy = 1 - side_of(index);
  now.sides[enemy].destroyed += profile(index).points;
  if (battle.mission.victory == Victory::points) score(enemy, profile(index).points, ScoredFor::destroyed);
  if (state.mission.is_marked(index, Assignment::marked)) score(enemy, 1, ScoredFor::marked);
}

void Referee::set_presence(int index, Presence presence) const {
  edit(index).presence = presence;
  refresh(index);
}

void Referee::refresh(int index) const {
  Unit& changed = edit(index);
  const Point centre = changed.minis[0].centre();
  std::int64_t spread = 0;
  changed.alive = 0;
  for (int mini = 0; mini < profile(index).minis; ++mini) {
    if (changed.minis[mini].health == 0) continue;
    changed.alive |= only(mini);
    spread = std::max(spread, distance_squared(centre, changed.minis[mini].centre()));
  }
  now.extents[index] = {centre, geometry::root(spread) + profile(index).radius};
  const auto note = [&](Set& set, bool member) { set = member ? set | only(index) : set & ~only(index); };
  note(now.living, changed.presence != Presence::destroyed);
  note(now.standing, changed.presence == Presence::table);
  note(now.commanders, changed.rank == Rank::commander);
}

namespace {

bool lapses(const Position& at, const Task& task) {
  return procedure_of(task.stage).needs_unit && !has(at.state.living, task.unit);
}

}  // namespace

bool waits(const Position& at, const Task& task) {
  const Procedure& procedure = procedure_of(task.stage);
  if (procedure.run != nullptr || lapses(at, task)) return false;
  if (task.stage == Stage::attack_dice || task.stage == Stage::throw_again)
    return size_of(at.state.dice.hand()) > 0;
  if (task.stage == Stage::draw) return at.state.sides[task.side].pool != std::array<Count, ranks>{};
  return procedure.offer == nullptr || procedure.always_asked || has_option(at, task);
}

void settle(const Referee& referee) {
  State& state = referee.now;
  while (!state.finished) {
    if (referee.army(0) == 0 || referee.army(1) == 0) return finish(referee);
    if (state.depth == 0) referee.next(Task{.stage = Stage::begin_round});
    if ((state.mission.dropped | state.mission.shaken) != 0) missions::catch_up(referee);
    const Task& task = state.task();
    if (state.noted != 0 && !lapses(referee, task) && answer_a_note(referee)) continue;
    if (waits(referee, task)) return;
    --state.depth;
    const auto run = procedure_of(task.stage).run;
    if (run != nullptr && !lapses(referee, task)) run(referee, task);
  }
}

}  // namespace enfilade::legion::battle

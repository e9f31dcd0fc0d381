// Checks a state that was read from outside, so that no value in it can take a step out of bounds.
#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/game.hpp"
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/referee.hpp"

namespace enfilade::legion::battle {
namespace {

using Problem = std::string_view;

constexpr bool between(int value, int least, int most) { return value >= least && value <= most; }

bool are_units(const Position& at, Set units) {
  return (units & ~at.battle.armies[0] & ~at.battle.armies[1]) == 0;
}

Problem unit_problem(const Position& at, int index) {
  const Unit& unit = at.unit(index);
  const Profile& profile = at.profile(index);
  if (unit.presence > Presence::destroyed || unit.rank > Rank::heavy || unit.order > Order::activated ||
      unit.damage > Damage::weapon_destroyed || !between(unit.facing, 0, 359)) {
    return "a unit's presence, rank, order, damage or facing is out of range";
  }
  if (std::ranges::max(unit.tokens) > max_tokens) return "a unit holds more than 20 tokens of a kind";
  if (unit.count(Token::shield) > at.battle.most_tokens(index, Token::shield))
    return "a unit has more shields than its Shielded gives";
  if (unit.count(Token::standby) > 1) return "a unit holds more than one standby token";
  if (unit.count(Token::standby) > 0 && !has(at.battle.sentries, index)) return "that unit cannot stand by";
  if (unit.damage != Damage::none && !profile.can_be_damaged()) {
    return "a unit with no resilience cannot be damaged";
  }
  if (unit.count(Token::suppression) > 0 && (!profile.is_trooper() || profile.courage == 0))
    return "that unit cannot hold suppression";
  if (std::ranges::max(unit.stored) > max_tokens) return "a unit stores more than 20 tokens of a kind";
  if (unit.extra_turns > unit.extra_tokens || unit.extra_tokens > 2) return "a unit has too many activations";
  if ((unit.exhausted | unit.flipped | unit.discarded) > all_below(profile.cards.size()) ||
      unit.lost_weapons > all_below(profile.weapons.size())) {
    return "a unit has exhausted a card, or lost a weapon, that it never had";
  }
  if (unit.passenger != absent && (!between(unit.passenger, 0, max_units - 1) ||
                                   !has(at.battle.armies[profile.side] & ~only(index), unit.passenger)))
    return "a passenger is no ally of its transport";
  if ((unit.expended & ~unit.exhausted) != 0) return "an expended card is not exhausted";
  const bool destroyed = unit.presence == Presence::destroyed;
  for (int mini = 0; mini < max_minis; ++mini) {
    if (unit.minis[mini].health > (mini < profile.minis && !destroyed ? profile.roster[mini].health : 0))
      return "a mini has more health than it can";
    if (!at.battle.table.edges().holds({unit.minis[mini].centre()})) return "a mini is off the table";
  }
  return unless(destroyed || unit.minis[0].health > 0, "a living unit has no leader");
}

// Needs what the state derives from its units.
Problem placement_problem(const Position& at, int index) {
  const Set melee = at.unit(index).melee;
  const bool stands = has(at.state.standing, index);
  if ((melee & ~(stands ? at.foes(index) : 0)) != 0 ||
      any_of(melee, [&](int foe) { return !has(at.unit(foe).melee, index); })) {
    return "a melee needs two enemies on the table, each naming the other";
  }
  for (const int mini : Members{stands ? Set{at.unit(index).alive} : 0}) {
    if (!at.table().has_room(at.base(index, mini))) return "a mini is off the table or on impassable ground";
    if (at.overlapped_by(index, mini) != absent) return "two minis overlap";
  }
  return {};
}

Problem side_problem(const Position& at, int index) {
  constexpr int most_points = 100'000'000;
  const Side& side = at.state.sides[index];
  const std::size_t cards = at.battle.hands[index].size();
  if (!between(side.score, 0, most_points) || !between(side.destroyed, 0, most_points))
    return "a score is out of range";
  if (side.commander != absent &&
      (!between(side.commander, 0, max_units - 1) || !has(at.battle.armies[index], side.commander)))
    return "a side has nominated a unit that is not its own";
  if ((side.hand | side.in_play) > all_below(cards) ||
      !between(side.card, absent, static_cast<int>(cards) - 1))
    return "a side has a command card that it never had";
  return unless(std::ranges::max(side.pool) <= 4 * max_army && side.passes <= max_army &&
                    std::ranges::max(side.stock) <= max_tokens,
                "a side has too many order tokens or passes");
}

Problem attack_problem(const Position& at) {
  const Salvo& salvo = at.state.attack;
  const int last = at.battle.unit_count() - 1;
  const bool sound =
      salvo.unit <= last && salvo.size <= max_pools && salvo.current < max_pools &&
      between(salvo.guardian, absent, last) && between(salvo.attack_lender, the_stock, last) &&
      between(salvo.defense_lender, the_stock, last) &&
      std::ranges::all_of(
          salvo.sharers, [&](Set units) { return are_units(at, units); }) &&
      salvo.weapons_used <= all_below(at.profile(salvo.unit).weapons.size()) &&
      std::ranges::all_of(
          salvo.pools, [&](const Pool& pool) { return pool.target <= last && pool.cover <= Cover::heavy; });
  return unless(sound, "the attack under way is out of range");
}

Problem effects_problem(const Position& at) {
  const State& state = at.state;
  if (state.modifier_count > max_modifiers || state.marker_count > max_markers)
    return "there are too many lasting effects or markers";
  for (const Modifier& modifier : state.lasting()) {
    if (modifier.unit >= at.battle.unit_count() || modifier.keyword >= Keyword::unknown ||
        modifier.until > Duration::game ||
        !has(at.battle.abilities.changed(modifier.keyword), modifier.unit)) {
      return "no ability in the battle gives that lasting effect";
    }
  }
  const int last = at.battle.unit_count() - 1;
  const auto names_units = [&](const Progress& progress) {
    return are_units(at, progress.chosen) && between(progress.last, absent, last) &&
           between(progress.latest, absent, last);
  };
  if (!are_units(at, state.noted) || !between(state.jumps_in, absent, last) ||
      !std::ranges::all_of(state.progress, names_units))
    return "an ability has noted a unit that is not in the battle";
  if (state.activation.card_action_count > max_card_actions)
    return "the active unit has used too many card actions";
  const auto on_table = [&](const Marker& marker) { return at.battle.table.edges().holds(marker.base()); };
  return unless(std::ranges::all_of(state.placed(), on_table), "a marker is off the table");
}

bool is_sound(const Position& at, const Occasion& occasion) {
  const int last = at.battle.unit_count() - 1;
  return static_cast<std::size_t>(occasion.moment) < moments.size() && between(occasion.it, absent, last) &&
         between(occasion.other, absent, last) && occasion.deed <= Deed::other &&
         occasion.token <= Token::observation;
}

// For a task that carries an ability out.
bool follows_its_ability(const Position& at, const Task& task, bool on_top) {
  if (!between(task.ability, 0, at.battle.abilities.size() - 1)) return false;
  const HeldAbility& ability = at.battle.abilities[task.ability];
  const int steps = static_cast<int>(ability.steps.size());
  const bool in_its_moment =
      task.occasion.moment == (is_chosen(ability.moment) ? Moment::always : ability.moment) &&
      (task.occasion.it != absent || row_of(ability.moment).it == Role::self);
  if (ability.moment == Moment::always || !in_its_moment ||
      (task.side != ability.side && task.stage != Stage::choose_subject) || !has(ability.selves, task.unit) ||
      task.step > steps || task.level >= max_abilities_under_way) {
    return false;
  }
  if (task.stage == Stage::may_use) return on_top && !is_chosen(ability.moment);
  const bool selects = task.step < steps && ability.steps[task.step].verb == Verb::select;
  if (task.other == absent) return selects && task.stage != Stage::choose_step;
  if (task.step == 0) return false;
  return task.stage == Stage::ability || (task.stage == Stage::choose_step && task.step < steps && !selects);
}

// The verbs whose steps ask for a stage, from the first to the last. None if it is no step's.
std::optional<std::pair<Verb, Verb>> verbs_behind(Stage stage) {
  switch (stage) {
    case Stage::granted_move:
    case Stage::push:
      return {{Verb::move, Verb::push}};
    case Stage::granted_action:
      return {{Verb::move_action, Verb::jump}};
    case Stage::granted_place:
      return {{Verb::place_nearby, Verb::place_clear}};
    case Stage::granted_attack:
      return {{Verb::attack, Verb::be_card_attacked}};
    case Stage::place_marker:
      return {{Verb::place_smoke, Verb::place_charge}};
    case Stage::ability_roll:
      return {{Verb::roll, Verb::roll}};
    case Stage::choose_object:
      return {{Verb::detonate, Verb::return_of}};
    default:
      return std::nullopt;
  }
}

// Such a task lies straight above its ability's.
bool serves_its_ability(const Position& at, const Task& task, std::pair<Verb, Verb> verbs) {
  if (&task == at.state.agenda.data() || (&task - 1)->stage != Stage::ability) return false;
  const std::vector<AbilityStep>& steps = at.battle.abilities[(&task - 1)->ability].steps;
  return task.step < std::ssize(steps) && steps[task.step].verb >= verbs.first &&
         steps[task.step].verb <= verbs.second;
}

bool is_sound(const Position& at, const Task& task, bool on_top) {
  const int last = at.battle.unit_count() - 1;
  if (task.stage >= Stage::count || !between(task.side, 0, 1) || !between(task.unit, 0, last) ||
      !between(task.other, absent, last) ||
      !between(task.count, 0, std::max(unlimited, at.battle.abilities.size())) ||
      !between(task.step, 0, unlimited) || !is_sound(at, task.occasion)) {
    return false;
  }
  constexpr std::array of_abilities{Stage::ability, Stage::choose_subject, Stage::choose_step,
                                    Stage::may_use};
  if (std::ranges::count(of_abilities, task.stage) > 0) return follows_its_ability(at, task, on_top);
  if (task.ability != absent) return false;
  if (const auto verbs = verbs_behind(task.stage)) return serves_its_ability(at, task, *verbs);
  switch (task.stage) {
    case Stage::each:
      return task.then == Stage::bounty || task.then == Stage::entourage || task.then == Stage::resettle ||
             task.then == Stage::shed || task.then == Stage::plan_arrival ||
             task.then == Stage::order_passenger;
    case Stage::trigger:
      return task.occasion.moment != Moment::always && !is_chosen(task.occasion.moment) &&
             (task.occasion.it != absent || row_of(task.occasion.moment).it == Role::self);
    case Stage::blast:
      return task.count < std::ssize(at.profile(task.unit).weapons);
    case Stage::draw:
    case Stage::pick:
      return on_top && task.among <= all_below(ranks) && task.count <= 2;
    case Stage::form:
      return on_top && at.state.attack.size > 0 && has(at.state.standing, at.state.attack.unit);
    case Stage::attack_dice:
    case Stage::throw_again:
      return on_top;
    case Stage::disembark:
      return on_top && task.other != absent && has(at.state.standing, task.other) && at.in_reserve(task.unit);
    case Stage::infiltrate:
    case Stage::granted_entry:
    case Stage::arrive_late:
      return on_top && at.in_reserve(task.unit);
    case Stage::scatter:
      return on_top && has(at.state.standing, task.unit);
    case Stage::begin_round:
      return false;
    default:
      return missions::is_sound(at, task, on_top);
  }
}

Problem agenda_problem(const Position& at) {
  const State& state = at.state;
  if (state.depth > max_agenda || state.finished != (state.depth == 0))
    return "the agenda has an impossible depth";
  for (int level = 0; level < state.depth; ++level) {
    if (!is_sound(at, state.agenda[level], level == state.depth - 1))
      return "a task on the agenda is impossible";
  }
  if (state.finished) return {};
  if (at.army(0) == 0 || at.army(1) == 0) return "a side has no units, but the battle goes on";
  return unless(waits(at, state.task()), "nobody can carry out the task under way");
}

}  // namespace

void Game::restore(State& state) const {
  const Referee referee(battle_, state, {});
  state.living = state.standing = state.commanders = 0;
  for (int unit = 0; unit < unit_count(); ++unit) referee.refresh(unit);
  missions::refresh(referee);
  // Listing a Resolution's fields makes it derive its Setup.
  Resolution::fields(state.dice, [](std::string_view /*name*/, auto& /*member*/) {});
}

std::string_view Game::problem(const State& state) const {
  State restored = state;
  const Position at{battle_, restored};
  if (state.round > battle_.mission.rounds || state.blue > 1 || state.priority > 1 ||
      !between(state.winner, absent, state.finished ? 1 : absent) || state.activation.unit >= unit_count() ||
      state.activation.extra_actions > 2 || state.activation.actions > 2 + state.activation.extra_actions) {
    return "the round, a side or the activation is out of range";
  }
  for (const Problem problem : {side_problem(at, 0), side_problem(at, 1), attack_problem(at),
                                effects_problem(at), missions::problem(at)}) {
    if (!problem.empty()) return problem;
  }
  for (int unit = 0; unit < unit_count(); ++unit) {
    if (const Problem problem = unit_problem(at, unit); !problem.empty()) return problem;
  }
  restore(restored);
  if (!restored.dice.is_sound(state.depth <= max_agenda && at.is_waiting(Stage::resume_dice)))
    return "the dice of the attack under way are impossible";
  for (int unit = 0; unit < unit_count(); ++unit) {
    if (const Problem problem = placement_problem(at, unit); !problem.empty()) return problem;
  }
  if (const Problem problem = agenda_problem(at); !problem.empty() || state.finished) return problem;
  play::Menu options;
  menu(restored, options);
  return unless(options.size > 0, "the task under way has no legal action");
}

}  // namespace enfilade::legion::battle

#include "enfilade/legion/battle/game.hpp"

#include <numeric>

#include "enfilade/error.hpp"
#include "enfilade/legion/battle/heuristic.hpp"
#include "enfilade/legion/battle/missions/tokens.hpp"
#include "enfilade/legion/battle/sequence.hpp"
#include "enfilade/legion/battle/tactician.hpp"
#include "enfilade/play/engine_of.hpp"

namespace enfilade::legion::battle {
namespace {

// Chance's outcomes are the options of one kind of action, each with a weight.
struct Lottery {
  Act kind;
  std::array<Count, ranks> weights;
};

constexpr Lottery lottery_of(Die die) {
  Lottery lottery{die.defense ? Act::roll_defense : Act::roll_attack, {}};
  for (int option = face::blank; option <= face::crit; ++option)
    lottery.weights[option] = die.sides_with(face_of(die, option));
  return lottery;
}

constexpr std::array dice_lotteries{lottery_of({Colour::red, false}),   lottery_of({Colour::black, false}),
                                    lottery_of({Colour::white, false}), lottery_of({Colour::red, true}),
                                    lottery_of({Colour::black, true}),  lottery_of({Colour::white, true})};

Lottery lottery_at(const Position& at) {
  const Task& task = at.state.task();
  if (task.stage == Stage::draw) return {Act::token, at.state.sides[task.side].pool};
  const Die die = task.stage == Stage::attack_dice ? at.state.dice.die() : procedure_of(task.stage).die(at);
  return dice_lotteries[(die.defense ? colours : 0) + static_cast<int>(die.colour)];
}

bool is_chance(const State& state) { return procedure_of(state.task().stage).offer == nullptr; }

// Whether each field is in range, or 0 where the kind does not use it.
bool is_well_formed(const Battle& battle, const Action& action) {
  if (action.kind < 0 || action.kind >= std::ssize(action_kinds)) return false;
  const Fields used = fields_of(kind_of(action));
  const auto fits = [](bool is_used, int value, int most) {
    return value >= 0 && value <= (is_used ? most : 0);
  };
  return fits(used.unit, action.unit, battle.unit_count() - 1) &&
         fits(used.target, action.target, max_units - 1) && fits(used.option, action.option, max_units - 1) &&
         fits(used.place, action.x, geometry::max_table_side) &&
         fits(used.place, action.y, geometry::max_table_side) && fits(used.facing, action.facing, 359);
}

}  // namespace

Game::Game(Plan plan) : battle_(std::move(plan)), appraisal_(battle_), openings_{opening(battle_, false)} {
  try {
    openings_[1] = opening(battle_, true);
  } catch (const Error& error) {
    unswappable_ = "the sides cannot swap, because then " + error.field() + " " + error.what();
  }
}

State Game::start(bool swapped, play::Log log) const {
  if (swapped && !unswappable_.empty()) throw Error("swap", unswappable_);
  State state = openings_[swapped ? 1 : 0];
  settle(Referee(battle_, state, log));
  return state;
}

play::Actor Game::actor(const State& state) const {
  if (state.finished) return play::Actor::nobody;
  return is_chance(state) ? play::Actor::chance : static_cast<play::Actor>(state.task().side);
}

void Game::menu(const State& state, play::Menu& menu) const {
  if (state.finished) return;
  const Position at{battle_, state};
  if (is_chance(state)) {
    const Lottery lottery = lottery_at(at);
    for (int option = 0; option < ranks; ++option) {
      if (lottery.weights[option] > 0) menu.add(act(lottery.kind, 0, 0, option), lottery.weights[option]);
    }
    return;
  }
  const Procedure& procedure = procedure_of(state.task().stage);
  auto list = [&](const Action& action) {
    if (menu.size == play::max_menu || !procedure.refusal(at, state.task(), action).empty()) return;
    const std::span listed(menu.actions.data(), menu.size);
    if (std::ranges::find(listed, action) == listed.end()) menu.add(action);
  };
  list(act(Act::done));
  procedure.offer(at, state.task(), Offer(list));
}

std::string_view Game::refusal(const State& state, const Action& action) const {
  if (state.finished) return "game: the battle is over";
  if (!is_well_formed(battle_, action))
    return "action: a field is off the table, out of range, or not used by this kind";
  const Position at{battle_, state};
  if (!is_chance(state)) return procedure_of(state.task().stage).refusal(at, state.task(), action);
  const Lottery lottery = lottery_at(at);
  return unless(
      kind_of(action) == lottery.kind && action.option < ranks && lottery.weights[action.option] > 0,
      "chance: that is no outcome of the die or the draw that is due");
}

void Game::apply(State& state, const Action& action, play::Log log) const {
  const Referee referee(battle_, state, log);
  const Task task = state.agenda[--state.depth];
  procedure_of(task.stage).apply(referee, task, action);
  // Most steps are one die of many.
  if (task.stage != Stage::attack_dice || state.task().stage != Stage::attack_dice) settle(referee);
}

std::uint32_t Game::chance_total(const State& state) const {
  const Lottery lottery = lottery_at({battle_, state});
  return std::accumulate(lottery.weights.begin(), lottery.weights.end(), 0U);
}

Action Game::chance_action(const State& state, std::uint32_t roll) const {
  const Lottery lottery = lottery_at({battle_, state});
  int option = 0;
  std::uint32_t passed = 0;
  for (const Count weight : lottery.weights) {
    passed += weight;
    option += roll >= passed ? 1 : 0;
  }
  return act(lottery.kind, 0, 0, option);
}

Action Game::heuristic(const State& state) const { return Heuristic({battle_, state}, appraisal_).decide(); }

Action Game::heuristic_2(const State& state) const {
  return Tactician({battle_, state}, appraisal_, weights_).decide();
}

void Game::rivals(const State& state, play::Menu& menu) const {
  Tactician({battle_, state}, appraisal_, weights_).list_rivals(menu);
}

play::Outcome Game::outcome(const State& state) const {
  play::Outcome outcome{.rounds = state.round,
                        .activations = state.activations,
                        .score = {state.sides[0].score, state.sides[1].score}};
  if (state.winner != absent) outcome.winner = static_cast<play::Actor>(state.winner);
  for (int unit = 0; unit < unit_count(); ++unit) {
    outcome.damage_dealt[unit] = state.units[unit].dealt;
    outcome.survived[unit] = has(state.living, unit);
  }
  return outcome;
}

std::vector<int> Game::holders(const State& state) const {
  const Position at{battle_, state};
  std::vector<int> sides(state.mission.token_count, absent);
  for (const int point : Members{state.mission.lying_if(is_point)})
    sides[point] = missions::securer(at, at.contesting(point));
  return sides;
}

static_assert(play::Strategic<Game>);

std::shared_ptr<play::Engine> engine(Plan plan) { return play::make_engine(Game(std::move(plan))); }

}  // namespace enfilade::legion::battle

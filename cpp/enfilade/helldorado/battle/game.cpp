#include "enfilade/helldorado/battle/game.hpp"

#include "enfilade/helldorado/battle/candidates.hpp"
#include "enfilade/helldorado/battle/heuristic.hpp"
#include "enfilade/helldorado/battle/referee.hpp"
#include "enfilade/helldorado/battle/tactician.hpp"
#include "enfilade/play/engine_of.hpp"

namespace enfilade::helldorado {

State Game::start(bool swapped, play::Log log) const {
  State state = battle_.deploy(swapped);
  Referee(battle_, state, log).proceed();
  return state;
}

play::Actor Game::actor(const State& state) const { return helldorado::actor(battle_, state); }

void Game::menu(const State& state, play::Menu& menu) const { fill_menu(battle_, state, menu); }

Refusal Game::refusal(const State& state, const play::Action& action) const {
  return helldorado::refusal(battle_, state, action);
}

void Game::apply(State& state, const play::Action& action, play::Log log) const {
  Referee(battle_, state, log).apply(action);
}

// Chance only ever picks one number out of a range, each as likely as the next.
std::uint32_t Game::chance_total(const State& state) const {
  const std::optional<Question> asked = question(battle_, state);
  return asked ? asked->most - asked->least + 1 : 1;
}

play::Action Game::chance_action(const State& state, std::uint32_t roll) const {
  const std::optional<Question> asked = question(battle_, state);
  return asked ? choice(asked->kind, asked->least + static_cast<int>(roll)) : play::Action{};
}

play::Action Game::heuristic(const State& state) const { return helldorado::heuristic(battle_, state); }

play::Action Game::heuristic_2(const State& state) const {
  return Tactician(battle_, forecast_, weights_, state).decide();
}

void Game::rivals(const State& state, play::Menu& menu) const {
  Tactician(battle_, forecast_, weights_, state).list_rivals(menu);
}

play::Outcome Game::outcome(const State& state) const {
  play::Outcome outcome{.winner = state.phase == Phase::over ? winner(battle_, state) : play::Actor::nobody,
                        .rounds = state.round,
                        .activations = state.activations,
                        .score = {state.companies[0].score, state.companies[1].score}};
  for (int unit = 0; unit < unit_count(); ++unit) {
    const Figure& figure = state.units[unit];
    outcome.damage_dealt[unit] = figure.dealt;
    outcome.survived[unit] = figure.status != Status::fallen && figure.status != Status::dead;
  }
  return outcome;
}

static_assert(play::Strategic<Game>);

std::shared_ptr<play::Engine> engine(Game game) { return play::make_engine(std::move(game)); }

}  // namespace enfilade::helldorado

#include "enfilade/play/search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <span>

#include "enfilade/batch/threads.hpp"
#include "enfilade/error.hpp"

namespace enfilade::play {
namespace {

// A race between rivals. All that are left play the same rollouts, and then the worse half drops out.
class Race {
 public:
  Race(const State& state, std::uint64_t seed, int horizon, int threads, batch::Watch& watch)
      : state_(state), seed_(seed), horizon_(horizon), threads_(threads), watch_(watch) {}

  std::vector<Verdict> run(std::span<const Action> rivals, int budget) {
    std::vector<Verdict> field;
    for (const Action& action : rivals) field.push_back({action});
    const int stages = std::max<int>(std::bit_width(field.size() - 1), 1);
    std::span left(field);
    for (int stage = 0; stage < stages; ++stage) {
      const int each = std::max(budget / (stages - stage) / static_cast<int>(left.size()), 1);
      play(left, each);
      budget -= each * static_cast<int>(left.size());
      // Noise alone would often put a worse action ahead of the heuristic's, so a rival must lead clearly.
      const double trust = state_.engine().facts.search.trust / std::sqrt(left.front().rollouts);
      std::ranges::stable_sort(left, std::greater{}, [&](const Verdict& verdict) {
        return verdict.value / verdict.rollouts + (verdict.action == rivals.front() ? trust : 0);
      });
      left = left.first((left.size() + 1) / 2);
    }
    for (Verdict& verdict : field) {
      verdict.win_chance /= verdict.rollouts;
      verdict.value /= verdict.rollouts;
    }
    return field;
  }

 private:
  // Adds to each one's totals, in an order that the threads cannot change.
  void play(std::span<Verdict> field, int each) {
    std::vector<Ending> endings(field.size() * each);
    const int played = field.front().rollouts;
    const auto work = [&](std::uint64_t begin, std::uint64_t end) {
      State position = state_;
      for (std::uint64_t i = begin; i < end; ++i) {
        watch_.check();
        position = state_;
        dice::Stream luck(seed_, played + i % each);
        position.redraw(state_.actor(), luck);
        position.apply_offered(field[i / each].action);
        endings[i] = position.rollout(luck.next(), horizon_);
      }
    };
    // One thread may be among those of a whole run, which keeps the watch itself.
    constexpr std::uint64_t rollouts_per_chunk = 2;
    threads_ == 1 ? work(0, endings.size())
                  : batch::for_each_chunk(endings.size(), rollouts_per_chunk, threads_, watch_, work);
    const bool first = state_.actor() == Actor::first;
    for (std::size_t i = 0; i < endings.size(); ++i) {
      Verdict& verdict = field[i / each];
      verdict.win_chance += first ? endings[i].won : 1 - endings[i].won;
      verdict.value += first ? endings[i].value : -endings[i].value;
      ++verdict.rollouts;
    }
  }

  const State& state_;
  std::uint64_t seed_;
  int horizon_;
  int threads_;
  batch::Watch& watch_;
};

int checked_budget(const State& state, int budget) {
  if (state.actor() > Actor::second)
    throw Error("state", "has no side to act: it waits for a die, or the game is over");
  require_between("budget", budget, 0, max_budget);
  return budget > 0 ? budget : state.engine().facts.search.budget;
}

// As many of the rivals as the budget can tell apart: the field grows with its square root.
std::span<const Action> affordable(const Menu& rivals, int budget) {
  const int width = std::max(static_cast<int>(std::sqrt(budget)), std::min(budget, 2));
  return std::span(rivals.actions).first(std::min(rivals.size, width));
}

}  // namespace

std::vector<Verdict> best_actions(const State& state, int budget, std::uint64_t seed, int threads,
                                  batch::Watch& watch) {
  budget = checked_budget(state, budget);
  Menu rivals;
  state.engine().rivals(state.bytes(), rivals);
  // Someone who asks wants to see the alternatives, even where the player would not trouble to weigh them.
  Menu menu;
  state.menu(menu);
  for (const Action& action : std::span(menu.actions).first(menu.size)) {
    const auto listed = std::span(rivals.actions).first(rivals.size);
    if (rivals.size < max_menu && std::ranges::find(listed, action) == listed.end()) rivals.add(action);
  }
  return Race(state, seed, 0, threads, watch).run(affordable(rivals, budget), budget);
}

Action search(const State& state, int budget, Playout& playout, int threads, batch::Watch& watch) {
  budget = checked_budget(state, budget);
  Menu rivals;
  state.engine().rivals(state.bytes(), rivals);
  const std::span field = affordable(rivals, budget);
  if (field.size() == 1) return field.front();
  Race race(state, playout.choices.next(), state.engine().facts.search.horizon, threads, watch);
  return race.run(field, budget).front().action;
}

Actor advance(State& state, Players players, Budgets budgets, Playout& playout, Menu& scratch, int threads,
              batch::Watch& watch) {
  while (true) {
    const Actor next = state.advance(players, playout, scratch);
    if (next == Actor::nobody || players[static_cast<int>(next)] != Player::search) return next;
    const Action action = search(state, budgets[static_cast<int>(next)], playout, threads, watch);
    state.engine().note(action, playout);
    state.apply_offered(action);
  }
}

}  // namespace enfilade::play

#include "enfilade/helldorado/duel.hpp"

#include <numeric>
#include <string>
#include <utility>

#include "enfilade/error.hpp"

namespace enfilade::helldorado {
namespace {

constexpr int exchanges_per_turn = 2;  // each fighter activates once

constexpr bool over(Duel::Lives lives) { return lives[0] <= 0 || lives[1] <= 0; }

constexpr Ending ending_of(Duel::Lives lives) {
  if (lives[0] > 0) return Ending::first_wins;
  return lives[1] > 0 ? Ending::second_wins : Ending::both_die;
}

void check_duel(const Exchange& opening) {
  if (opening.shot) throw Error("shot", "a duel is fought in melee");
  for (int side = 0; side < 2; ++side) {
    const Fighter& fighter = opening.fighters[side];
    const std::string role(roles[side]);
    if (fighter.life == 0) throw Error(role + ".life", "is needed for a duel");
    require_between(role + ".life", fighter.life_left(), 1, max_duel_life);
    if (fighter.vae_victis > 0 && fighter.cmd == 0) {
      throw Error(role + ".cmd", "is needed to pay for Vae Victis in a duel");
    }
  }
}

}  // namespace

Duel::Duel(const Exchange& opening) : opening_(opening) {
  check_duel(opening);
  Exchange now = opening;
  for (bool changing = true; changing;) {
    const int fought = static_cast<int>(rounds_.size());
    changing = fought == 0;
    for (int side = 0; side < 2; ++side) {
      Fighter& fighter = now.fighters[side];
      fighter.vae_victis = std::min(fighter.vae_victis, fighter.cmd / now.rules.vae_victis_cost);
      fighter.cmd -= fighter.vae_victis * now.rules.vae_victis_cost;
      if (fighter.cursed_turns > 0 && fought == fighter.cursed_turns * exchanges_per_turn) fighter.cursed = 0;
      if (fought > 0) fighter.charge = 0;
      changing = changing || fighter.vae_victis > 0 || (fighter.cursed > 0 && fighter.cursed_turns > 0);
    }
    auto& by_wounds = rounds_.emplace_back();
    for (int wounded = 0; wounded < 4; ++wounded) {
      for (int side = 0; side < 2; ++side) {
        now.fighters[side].wounded_at = ((wounded >> side) & 1) != 0 ? max_duel_life : 0;
      }
      now.check();
      by_wounds[wounded] = round_of(now);
    }
  }
}

Duel::Round Duel::round_of(const Exchange& exchange) {
  Round round;
  round.attacks = exchange.attacks();
  const HitChances first = round.attacks[0].hit_chances();
  const HitChances second = round.attacks[1].hit_chances();
  for (int first_hits = 0; first_hits <= max_dice; ++first_hits) {
    for (int second_hits = 0; second_hits <= max_dice; ++second_hits) {
      const Blow blow{{round.attacks[1].suffered(second_hits), round.attacks[0].suffered(first_hits)},
                      first[first_hits] * second[second_hits]};
      const bool hurts = blow.suffered[0] > 0 || blow.suffered[1] > 0;
      (hurts ? round.hurts : round.harmless) += blow.chance;
      if (hurts && blow.chance > 0) round.blows.push_back(blow);
    }
  }
  return round;
}

const Duel::Round& Duel::round(std::int64_t fought, Lives lives) const {
  const auto wounded = [&](int side) { return lives[side] <= opening_.fighters[side].wounded_at ? 1 : 0; };
  return (settled(fought) ? rounds_.back() : rounds_[fought])[wounded(0) + 2 * wounded(1)];
}

// Carries the chance of each pair of lives forward, exchange by exchange, and then sums the endless rest.
class Duel::Solver {
 public:
  explicit Solver(const Duel& duel)
      : duel_(duel),
        start_{duel.opening_.fighters[0].life_left(), duel.opening_.fighters[1].life_left()},
        chances_(cell(start_) + 1) {
    chances_.back() = 1;
  }

  DuelOdds solve(batch::Watch& watch) && {
    odds_.exchanges = {0};
    for (double going = 1;
         !duel_.settled(fought_) || (fought_ < max_listed_exchanges && going > 1e-15 * deaths());) {
      watch.check();
      going = fight_once();
    }
    finish();
    const double ended = deaths();
    if (ended == 0) odds_.exchanges.clear();
    for (double& chance : odds_.exchanges) chance /= ended;
    odds_.mean_exchanges = ended > 0 ? total_exchanges_ / ended : 0;
    return std::move(odds_);
  }

 private:
  [[nodiscard]] int cell(Lives lives) const { return (lives[0] - 1) * start_[1] + lives[1] - 1; }
  [[nodiscard]] Lives lives_in(int cell) const { return {cell / start_[1] + 1, cell % start_[1] + 1}; }
  [[nodiscard]] double deaths() const { return odds_.endings[0] + odds_.endings[1] + odds_.endings[2]; }
  double& ending(Ending which) { return odds_.endings[static_cast<int>(which)]; }

  // `length` is the chance times the mean number of exchanges fought. Returns whether the duel ends here.
  bool tally(Lives after, double chance, double length) {
    if (!over(after)) return false;
    ending(ending_of(after)) += chance;
    odds_.exchanges.back() += chance;
    total_exchanges_ += length;
    return true;
  }

  // Lives only fall, so going up through the cells moves no chance twice. Returns what is still going.
  double fight_once() {
    odds_.exchanges.push_back(0);
    for (int from = 0; from < std::ssize(chances_); ++from) {
      if (chances_[from] == 0) continue;
      const Lives lives = lives_in(from);
      const Round& round = duel_.round(fought_, lives);
      const double here = std::exchange(chances_[from], 0);
      if (round.blows.empty() && duel_.settled(fought_)) {
        ending(Ending::stalemate) += here;
        continue;
      }
      chances_[from] = here * round.harmless;
      for (const Blow& blow : round.blows) {
        const Lives after{lives[0] - blow.suffered[0], lives[1] - blow.suffered[1]};
        const double chance = here * blow.chance;
        if (!tally(after, chance, chance * (fought_ + 1))) chances_[cell(after)] += chance;
      }
    }
    ++fought_;
    return std::accumulate(chances_.begin(), chances_.end(), 0.0);
  }

  // A settled duel stays in a cell for 1 / hurts exchanges on average, whichever blow then ends the wait.
  void finish() {
    std::vector<double> lengths = chances_;
    for (double& length : lengths) length *= fought_;
    for (int from = static_cast<int>(chances_.size()) - 1; from >= 0; --from) {
      const Lives lives = lives_in(from);
      const Round& round = duel_.round(fought_, lives);
      if (round.blows.empty()) ending(Ending::stalemate) += chances_[from];
      for (const Blow& blow : round.blows) {
        const Lives after{lives[0] - blow.suffered[0], lives[1] - blow.suffered[1]};
        const double share = blow.chance / round.hurts;
        const double chance = chances_[from] * share;
        const double length = lengths[from] * share + chance / round.hurts;
        if (tally(after, chance, length)) continue;
        chances_[cell(after)] += chance;
        lengths[cell(after)] += length;
      }
    }
  }

  const Duel& duel_;
  Lives start_;
  std::vector<double> chances_;
  int fought_ = 0;
  double total_exchanges_ = 0;
  DuelOdds odds_;
};

DuelOdds Duel::odds(batch::Watch& watch) const { return Solver(*this).solve(watch); }

DuelRoll Duel::roll(dice::Stream stream, batch::Watch& watch) const {
  Lives lives{opening_.fighters[0].life_left(), opening_.fighters[1].life_left()};
  std::int64_t fought = 0;
  while (!over(lives)) {
    const Round& now = round(fought, lives);
    if (now.blows.empty() && settled(fought)) return {Ending::stalemate, fought};
    const auto hits = roll_exchange(now.attacks, stream);
    lives = {lives[0] - now.attacks[1].suffered(hits[1]), lives[1] - now.attacks[0].suffered(hits[0])};
    if (++fought % 1024 == 0) watch.check();
  }
  return {ending_of(lives), fought};
}

}  // namespace enfilade::helldorado

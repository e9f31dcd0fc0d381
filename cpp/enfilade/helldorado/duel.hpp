// Melee exchanges until somebody dies, as docs/spec/helldorado-exchanges.md defines them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "enfilade/batch/watch.hpp"
#include "enfilade/helldorado/exchange.hpp"

namespace enfilade::helldorado {

inline constexpr int max_duel_life = 200;
inline constexpr int max_listed_exchanges = 1000;

enum class Ending : std::uint8_t { first_wins, second_wins, both_die, stalemate };

struct DuelOdds {
  std::array<double, 4> endings{};
  // These two are of the duels that end in a death. The list is empty if none does.
  double mean_exchanges = 0;
  std::vector<double> exchanges;
};

struct DuelRoll {
  Ending ending = Ending::stalemate;
  std::int64_t exchanges = 0;
};

class Duel {
 public:
  using Lives = std::array<int, 2>;

  explicit Duel(const Exchange& opening);

  [[nodiscard]] DuelOdds odds(batch::Watch& watch) const;
  [[nodiscard]] DuelRoll roll(dice::Stream stream, batch::Watch& watch) const;

 private:
  struct Blow {
    std::array<int, 2> suffered;
    double chance;
  };
  // An exchange that can happen. Only who is wounded sets apart those of one number.
  struct Round {
    std::array<Attack, 2> attacks;
    std::vector<Blow> blows;  // those that hurt somebody
    double hurts = 0;
    double harmless = 0;
  };
  class Solver;

  [[nodiscard]] static Round round_of(const Exchange& exchange);
  [[nodiscard]] const Round& round(std::int64_t fought, Lives lives) const;
  [[nodiscard]] bool settled(std::int64_t fought) const { return fought + 1 >= std::ssize(rounds_); }

  Exchange opening_;
  std::vector<std::array<Round, 4>> rounds_;  // the last repeats for ever
};

}  // namespace enfilade::helldorado

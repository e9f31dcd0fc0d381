// One attack from first die to last, with any player, from a seed or from a script of faces.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "enfilade/legion/attack/resolution.hpp"

namespace enfilade::legion {

using Results = std::array<Count, result::count>;

struct Story {
  // A throw of dice, or else the end of a step.
  struct Moment {
    Step step;  // `done` for the vehicle damage die
    Reroll reroll;
    std::vector<std::pair<Die, Face>> dice;
    std::optional<Tally<Count>> tally;
  };

  Results results;
  std::vector<Moment> moments;
};

Results roll_one(const Attack& attack, const Edition& edition, const Player& player, std::uint64_t seed,
                 std::uint64_t index);

Story tell_seeded(const Attack& attack, const Edition& edition, const Player& player, std::uint64_t seed,
                  std::uint64_t index);

// Too few faces, too many, or one that its die lacks is an Error.
Story tell_scripted(const Attack& attack, const Edition& edition, const Player& player,
                    const std::vector<Face>& faces);

}  // namespace enfilade::legion

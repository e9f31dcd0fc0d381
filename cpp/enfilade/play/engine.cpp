#include "enfilade/play/engine.hpp"

#include <string>

#include "enfilade/error.hpp"

namespace enfilade::play {

void Playout::refuse_endless_game() {
  throw Error("players", "the game has not ended after " + std::to_string(max_steps) + " steps");
}

}  // namespace enfilade::play

#include "enfilade/legion/attack/story.hpp"

#include <string>

#include "enfilade/error.hpp"
#include "enfilade/legion/attack/seeded_dice.hpp"

namespace enfilade::legion {
namespace {

struct Request {
  Step step;
  Reroll reroll;
  Die die;
  int throw_number;
  int die_number;
};

// `source` gives the Face for each Request.
template <class Source>
Results resolve(const Attack& attack, const Edition& edition, const Player& player, const Source& source) {
  Resolution resolution(attack, edition, player);
  const Setup<Count>& s = resolution.setup();
  const Tally<Count>& t = resolution.tally();
  while (!resolution.finished()) {
    const Step step = resolution.step();
    const Reroll reroll = resolution.reroll();
    const int number = throw_number(step, reroll, uses_left(reroll, s, {}) - uses_left(reroll, s, t) - 1);
    for (int i = 0, dice = size_of(resolution.hand()); i < dice; ++i) {
      resolution.give(source(Request{step, reroll, resolution.die(), number, i}), player);
    }
  }
  Faces<Count> damage_roll{};
  if (throws_for_damage(s, t) != 0) {
    damage_roll[place_of(source(Request{Step::done, Reroll::none, damage::die, damage_throw, 0}))] = 1;
  }
  return results_of(s, t, damage_roll);
}

auto seeded(std::uint64_t seed, std::uint64_t index) {
  return [dice = SeededDice<Count>(seed, index)](const Request& request) {
    const Die die = request.die;
    return die.face(dice.byte(die, request.throw_number, request.die_number) /
                    SeededDice<Count>::bytes_per_side(die));
  };
}

// Leaves the choices to another player, and writes down what happens.
class Narrator : public Player {
 public:
  Narrator(const Player& player, std::vector<Story::Moment>& moments) : player_(player), moments_(moments) {}

  [[nodiscard]] Preparation<Count> plan(const Attack& attack, const Edition& edition) const override {
    return player_.plan(attack, edition);
  }
  [[nodiscard]] Choice<Count> choose(Step step, const Setup<Count>& s, const Tally<Count>& t) const override {
    return player_.choose(step, s, t);
  }
  [[nodiscard]] Lift lift(Step step, const Setup<Count>& s, const Tally<Count>& t,
                          const Roll<Count>& roll) const override {
    return player_.lift(step, s, t, roll);
  }
  void finished(Step step, const Tally<Count>& t) const override {
    moments_.push_back({step, Reroll::none, {}, t});
  }

 private:
  const Player& player_;
  std::vector<Story::Moment>& moments_;
};

template <class Source>
Story tell(const Attack& attack, const Edition& edition, const Player& player, const Source& source) {
  Story story;
  story.results = resolve(attack, edition, Narrator(player, story.moments), [&](const Request& request) {
    if (request.die_number == 0) story.moments.push_back({request.step, request.reroll, {}, std::nullopt});
    return story.moments.back().dice.emplace_back(request.die, source(request)).second;
  });
  return story;
}

std::string name_of(Die die) {
  return "a " + std::string(colour_names[static_cast<int>(die.colour)]) +
         (die.defense ? " defense" : " attack") + " die";
}

}  // namespace

Results roll_one(const Attack& attack, const Edition& edition, const Player& player, std::uint64_t seed,
                 std::uint64_t index) {
  return resolve(attack, edition, player, seeded(seed, index));
}

Story tell_seeded(const Attack& attack, const Edition& edition, const Player& player, std::uint64_t seed,
                  std::uint64_t index) {
  return tell(attack, edition, player, seeded(seed, index));
}

Story tell_scripted(const Attack& attack, const Edition& edition, const Player& player,
                    const std::vector<Face>& faces) {
  std::size_t used = 0;
  Story story = tell(attack, edition, player, [&](const Request& request) {
    if (used == faces.size()) {
      throw Error("faces", "too few: after these " + std::to_string(used) + " comes " + name_of(request.die));
    }
    const Face face = faces[used++];
    if (request.die.sides_with(face) > 0) return face;
    throw Error("faces", "face " + std::to_string(used) + " is for " + name_of(request.die) +
                             ", which has no " + std::string(face_names[static_cast<int>(face)]));
  });
  if (used < faces.size()) throw Error("faces", "too many: the attack ends after " + std::to_string(used));
  return story;
}

}  // namespace enfilade::legion

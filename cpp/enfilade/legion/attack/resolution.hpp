// One attack, resolved a die at a time. It is a plain value, so a game state can hold one.
#pragma once

#include <type_traits>

#include "enfilade/legion/attack/dice_steps.hpp"
#include "enfilade/legion/attack/results.hpp"

namespace enfilade::legion {

struct Lift {
  Reroll reroll = Reroll::none;  // none keeps the roll
  Roll<Count> dice{};
};

// Makes both sides' choices. This one plays quick.
class Player {
 public:
  virtual ~Player() = default;
  [[nodiscard]] virtual Preparation<Count> plan(const Attack& attack, const Edition& edition) const;
  [[nodiscard]] virtual Choice<Count> choose(Step step, const Setup<Count>& s, const Tally<Count>& t) const;
  [[nodiscard]] virtual Lift lift(Step step, const Setup<Count>& s, const Tally<Count>& t,
                                  const Roll<Count>& roll) const;
  // Hears of each step as it ends.
  virtual void finished(Step /*step*/, const Tally<Count>& /*t*/) const {}
};

const Player& quick_player();

//   Resolution attack(fields, edition);
//   while (!attack.finished()) attack.give(throw_one(attack.die()));
//
// Then tally() has the results and the spending, and results.hpp derives the rest.
class Resolution {
 public:
  Resolution() = default;
  // The attack's fields must be within their limits. Note that its courage is "-" unless set.
  Resolution(const Attack& attack, const Edition& edition, const Player& player = quick_player());

  [[nodiscard]] bool finished() const { return step_ == Step::done; }

  // The die to throw next.
  [[nodiscard]] Die die() const { return die_of(step_, next_colour()); }

  // The face must be one that the die has.
  void give(Face face, const Player& player = quick_player()) {
    const int colour = next_colour();
    --hand_[colour];
    ++roll_[colour][place_of(face)];
    if (size_of(hand_) == 0) advance(player);
  }

  [[nodiscard]] Step step() const { return step_; }
  [[nodiscard]] Reroll reroll() const { return reroll_; }
  // The dice still to come in this throw.
  [[nodiscard]] const Hand<Count>& hand() const { return hand_; }
  [[nodiscard]] const Attack& attack() const { return attack_; }
  [[nodiscard]] const Setup<Count>& setup() const { return setup_; }
  [[nodiscard]] const Tally<Count>& tally() const { return tally_; }

  // For saved states, which play quick. The Setup is not saved: reading derives it again.
  template <class Self>
  static void fields(Self& self, auto&& visit) {
    visit("attack", self.attack_);
    visit("edition", self.setup_.edition);
    visit("tally", self.tally_);
    visit("roll", self.roll_);
    visit("hand", self.hand_);
    visit("step", self.step_);
    visit("reroll", self.reroll_);
    if constexpr (!std::is_const_v<Self>) self.derive_setup(self.setup_.edition, quick_player());
  }
  // False if a saved state's fields would be unsafe to go on from.
  [[nodiscard]] bool is_sound() const;

 private:
  [[nodiscard]] int next_colour() const { return hand_[0] != 0 ? 0 : hand_[1] != 0 ? 1 : 2; }
  void derive_setup(Edition edition, const Player& player);
  void advance(const Player& player);

  Attack attack_;
  Setup<Count> setup_{};
  Tally<Count> tally_;
  Roll<Count> roll_{};
  Hand<Count> hand_{};
  Step step_ = Step::done;
  Reroll reroll_ = Reroll::none;
};

static_assert(std::is_trivially_copyable_v<Resolution>);

}  // namespace enfilade::legion

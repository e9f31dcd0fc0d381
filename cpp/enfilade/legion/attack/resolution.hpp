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

// What abilities do to an attack that its table of keywords cannot say.
struct Twists {
  Count added = 0;  // these four are of defense dice
  Count added_white = 0;
  Count upgraded = 0;
  Count downgraded = 0;
  bool weak_aims = false;

  static void fields(auto& self, auto&& visit) {
    visit("added", self.added), visit("added_white", self.added_white), visit("upgraded", self.upgraded);
    visit("downgraded", self.downgraded), visit("weak_aims", self.weak_aims);
  }
};

//   Resolution attack(fields, edition);
//   while (!attack.finished()) attack.give(throw_one(attack.die()));
//
// Then tally() has the results and the spending, and results.hpp derives the rest.
class Resolution {
 public:
  Resolution() = default;
  // The attack's fields must be within their limits. Note that its courage is "-" unless set.
  Resolution(const Attack& attack, const Edition& edition, const Player& player = quick_player(),
             const Twists& twists = {});

  [[nodiscard]] bool finished() const { return step_ == Step::done; }

  // The die to throw next.
  [[nodiscard]] Die die() const { return die_of(step_, next_colour()); }

  // The face must be one that the die has.
  void give(Face face, const Player& player = quick_player()) {
    lay(face);
    if (size_of(hand_) == 0) advance(player);
  }

  // The two halves of `give`, between which a finished throw may be changed.
  void lay(Face face) {
    const int colour = next_colour();
    --hand_[colour];
    ++roll_[colour][place_of(face)];
  }
  void advance(const Player& player = quick_player());
  // Takes the throw back, after which nothing else may reroll or improve it.
  void pick_up_all();
  // Turns one die, the worst that shows the first face.
  void turn(int from, int to);

  // These two are for when the defense dice are next. After the first, `advance` goes on if none are left.
  void cancel(int hits, int crits);
  // Goes back to the roll of a guardian, whose keys `attack` has.
  void step_in(const Attack& attack);

  // What the dice show now. Between throws, those are the attack's results.
  [[nodiscard]] Faces<Count> faces() const;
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
    visit("twists", self.twists_);
    if constexpr (!std::is_const_v<Self>) self.derive_setup(self.setup_.edition, quick_player());
  }
  // False if a saved state's fields would be unsafe to go on from. If `paused`, a throw may be over.
  [[nodiscard]] bool is_sound(bool paused = false) const;

 private:
  [[nodiscard]] int next_colour() const { return hand_[0] != 0 ? 0 : hand_[1] != 0 ? 1 : 2; }
  void derive_setup(Edition edition, const Player& player);
  [[nodiscard]] Hand<Count> dice_due() const;

  Attack attack_;
  Twists twists_;
  Setup<Count> setup_{};
  Tally<Count> tally_;
  Roll<Count> roll_{};
  Hand<Count> hand_{};
  Step step_ = Step::done;
  Reroll reroll_ = Reroll::none;
};

static_assert(std::is_trivially_copyable_v<Resolution>);

}  // namespace enfilade::legion

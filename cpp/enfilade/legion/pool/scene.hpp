// Abilities in an attack by name. They act as in a battle, on the only three units that the question knows.
#pragma once

#include <bitset>

#include "enfilade/legion/pool/choices.hpp"
#include "enfilade/legion/pool/shooter.hpp"

namespace enfilade::legion::named {

// What became of an ability, or of one of its steps.
struct Remark {
  // clang-format off
  enum class Kind : std::uint8_t {
    paid, acted, no_bearing, unmodelled,
    // Why it is not in effect.
    mini_lost, exhausted, unmet, untold, unpaid, declined
  };
  // clang-format on

  Kind kind;
  const Listener* listener;
  const AbilityStep* step = nullptr;
  Side subject = Side::attacker;
  int amount = 0;
};

class Scene {
 public:
  Scene(const Shooter& shooter, const Party& defender, const Party& guardian, const GivenKeys& given,
        Choices& choices);

  // Plays the abilities of one moment, the attacker's first.
  void play(Moment moment);
  // The units now, with what `always` gives them. With `remarking`, `remarks` tells of that too.
  [[nodiscard]] BySide<Combatant> units(bool remarking = false);
  void gain(Side side, Token token, int count);

  const Salvo* salvo = nullptr;  // once it is chosen
  std::vector<Remark> remarks;

 private:
  enum class Truth : std::uint8_t { no, untold, yes };
  static Truth truth(bool holds) { return holds ? Truth::yes : Truth::no; }

  struct Standing {
    BySide<Combatant> units;
    BySide<std::bitset<keyword_count + 1>> lost;  // keywords

    void change(Side side, const AbilityStep& step, int amount);
  };

  // scene_tests.cpp
  static bool is_told(Side side, Token token);
  static Side side_in(Role role, const Listener& listener);
  [[nodiscard]] Truth test(const Test& test, const Listener& listener, Side side);
  [[nodiscard]] Truth test_card(const Test& test, const Listener& listener, Side side) const;
  [[nodiscard]] Truth test_place(const Test& test, const Listener& listener, Side side) const;
  [[nodiscard]] Truth passes(const Clauses& clauses, const Listener& listener, Side side);
  // How many of the pool's weapons are on this card, from the `first` on.
  [[nodiscard]] int weapons_from(const UpgradeCard* upgrade, int first = 0) const;

  [[nodiscard]] Truth conditions(const Listener& listener);
  [[nodiscard]] Truth allows(const Listener& listener, const AbilityStep& step, Side subject);
  [[nodiscard]] std::optional<Remark::Kind> hindrance(const Listener& listener);
  [[nodiscard]] std::optional<int> amount(const Amount& amount, Side side) const;

  void start(const Listener& listener, Standing& standing);
  void play_steps(const Listener& listener, std::span<const AbilityStep> steps, Side subject,
                  Standing& standing);
  void play_step(const Listener& listener, const AbilityStep& step, Side subject, Standing& standing);

  const Shooter& shooter_;
  BySide<const Party*> parties_;
  const GivenKeys& given_;
  Choices& choices_;
  Standing standing_;
  std::vector<std::pair<Side, int>> exhausted_;
};

}  // namespace enfilade::legion::named

// Everything that changes in a game. docs/spec/helldorado-battle-rules.md describes each field.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "enfilade/dice/successes.hpp"
#include "enfilade/helldorado/battle/plan.hpp"
#include "enfilade/play/game.hpp"

namespace enfilade::helldorado {

enum class Phase : std::uint8_t {
  assign,
  toss,
  zone,
  start,
  choose,
  act,
  strike,
  vae_victis,
  dice,
  aftermath,
  over,
  deploy  // after the zone; it is last because saved states hold these numbers
};
enum class Status : std::uint8_t { reserve, standing, fallen, dead, gone };

struct Figure {
  geometry::Point at;
  std::int16_t life = 0;
  std::uint16_t dealt = 0;
  std::uint16_t orders = 0;
  Status status = Status::reserve;
  bool activated = false;
  std::uint8_t cursed = 0;
  std::uint8_t cursed_turns = 0;

  static void fields(auto& figure, auto&& visit) {
    visit("status", figure.status);
    visit("at", figure.at);
    visit("life", figure.life);
    visit("activated", figure.activated);
    visit("cursed", figure.cursed);
    visit("cursed_turns", figure.cursed_turns);
    visit("orders", figure.orders);
    visit("dealt", figure.dealt);
  }
};

struct Company {
  Tokens base;
  Tokens current;
  Tint majority = Tint::none;
  int score = 0;
  int killed = 0;

  static void fields(auto& company, auto&& visit) {
    visit("base", company.base);
    visit("current", company.current);
    visit("majority", company.majority);
    visit("score", company.score);
    visit("killed", company.killed);
  }
};

// A cost whose tints are still to be chosen. It comes before whatever the phase is waiting for.
struct Debt {
  int side = 0;
  int count = 0;
  bool permanent = false;

  static void fields(auto& debt, auto&& visit) {
    visit("side", debt.side);
    visit("count", debt.count);
    visit("permanent", debt.permanent);
  }
};

// The attack under way. Its arrays hold the attacker's entry and then the defender's.
struct Fight {
  enum class Kind : std::uint8_t { melee, charge, shot, parting };

  Kind kind = Kind::melee;
  std::uint8_t offers = 0;  // how many of the two are past their offer of Vae Victis
  std::array<std::uint8_t, 2> units{};
  std::array<std::uint8_t, 2> vae_victis{};
  std::array<std::uint8_t, 2> lowest_hit{};
  std::array<dice::SuccessRoll, 2> rolls{};
  geometry::Point destination;  // of a defender that is disengaging

  [[nodiscard]] constexpr bool one_sided() const { return kind == Kind::shot || kind == Kind::parting; }
  [[nodiscard]] constexpr bool rolled() const { return rolls[0].done() && rolls[1].done(); }

  static void fields(auto& fight, auto&& visit) {
    visit("kind", fight.kind);
    visit("offers", fight.offers);
    visit("units", fight.units);
    visit("vae_victis", fight.vae_victis);
    visit("lowest_hit", fight.lowest_hit);
    visit("rolls", fight.rolls);
    visit("destination", fight.destination);
  }
};

struct State {
  Phase phase = Phase::assign;
  bool opening = false;  // nobody has activated yet this turn
  bool walked = false;   // the active unit may still shoot
  std::uint16_t orders_given = 0;
  int side = 0;  // whose go it is
  int active = no_unit;
  int round = 0;
  int activations = 0;
  int dominance = -1;
  int zone = -1;
  std::array<Company, 2> companies;
  Debt debt;
  Fight fight;
  std::array<Figure, play::max_units> units;

  // These follow from `units`, and are kept only for speed.
  geometry::Set standing = 0;
  geometry::Set waiting = 0;
  geometry::Set fallen = 0;
  std::array<geometry::Set, play::max_units> contacts{};  // the enemies that each unit touches
};

static_assert(std::is_trivially_copyable_v<State> && sizeof(State) <= 2048);

}  // namespace enfilade::helldorado

// The attacker of an attack by name: the range that it attacks at, and the pools that it could form there.
#pragma once

#include <list>

#include "enfilade/legion/pool/armoury.hpp"

namespace enfilade::legion::named {

// A set of weapons that a unit may put in its pool.
struct Salvo {
  Shots shots;
  std::vector<WeaponUse> uses;                    // the same, as `form_attack` takes them
  std::vector<std::pair<Keyword, int>> keywords;  // those of the weapons' own that reach the pool
  int aims_spent = 0;                             // on Long Shot
};

struct Pool {
  const Salvo* salvo = nullptr;  // null if no weapon can be used
  Dice dice;                     // after the weapons' own keywords
};

struct Pools {
  std::vector<const Salvo*> salvos;  // all of them, largest first
  std::vector<Pool> best;            // largest first, without any that another always matches
};

// What the attacker sees of the defender.
struct Target {
  const Combatant& unit;
  int visible;
};

// Its pools point into it, so it stays where it is.
class Shooter {
 public:
  Shooter(const FieldedUnit* unit, const Options& options);
  Shooter(const Shooter&) = delete;
  Shooter& operator=(const Shooter&) = delete;

  Party party;
  Situation situation;  // with a band, if the attacker has a card
  std::optional<Armoury> armoury;

  [[nodiscard]] std::span<const Weapon> weapons() const {
    return armoury ? std::span(armoury->weapons()) : std::span<const Weapon>();
  }
  [[nodiscard]] std::string obstacle(const Weapon& weapon, const Outlook& outlook) const {
    return armoury ? armoury->obstacle(weapon, outlook) : "";
  }
  [[nodiscard]] const std::vector<Pick>& picks() const { return picks_; }
  // Settles which weapons the user's picks mean.
  void pick(std::span<const Pick> wanted, const Outlook& outlook);

  // `attacker` is this unit with what abilities have given it.
  const Pools& pools(const Combatant& attacker, const Target& target);
  // The pools of one salvo that are worth weighing.
  [[nodiscard]] std::vector<Pool> pools(const Salvo& salvo, const Combatant& attacker,
                                        const Target& target) const;

 private:
  // All that the pools depend on, so that defenders who look alike share them.
  struct View {
    Outlook outlook;
    std::array<int, 4> own_dice;
    bool vehicle;
    int visible;

    bool operator==(const View&) const = default;
  };
  struct Seen {
    View view;
    std::vector<Salvo> salvos;
    Pools pools;
  };

  [[nodiscard]] Salvo salvo_of(Shots shots, const Outlook& outlook) const;
  [[nodiscard]] std::vector<Dice> dice_of(const Salvo& salvo, const Combatant& attacker,
                                          const Target& target) const;

  std::vector<Pick> picks_;
  std::list<Seen> seen_;
  bool sprays_ = false;
};

}  // namespace enfilade::legion::named

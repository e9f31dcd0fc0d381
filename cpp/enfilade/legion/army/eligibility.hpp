// Which upgrades a unit could take, for programs that have no Python to check an army with.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "enfilade/legion/cards/cards.hpp"

namespace enfilade::legion {

// Who may take a card: one `test` of a unit against `value`, or "all", "any" or "not" of `parts`.
struct Restriction {
  std::string test, value;
  std::vector<Restriction> parts;

  // As in "Corps and (Trooper or Ground Vehicle)".
  [[nodiscard]] std::string text() const;
};

void read(const Data& data, Restriction& restriction, const std::string& field);

// The keys of an upgrade card that bear on who takes it.
struct UpgradeTerms {
  std::string faction, affiliation;
  std::optional<Restriction> only, no_slot_for, adds_slots_for;
  std::optional<Rank> new_rank;
  std::vector<std::string> lets_take;
  bool needs_no_slot = false;

  static void fields(auto& self, auto&& visit) {
    visit("faction", self.faction), visit("affiliation", self.affiliation), visit("only", self.only);
    visit("no_slot_for", self.no_slot_for), visit("adds_slots_for", self.adds_slots_for);
    visit("new_rank", self.new_rank), visit("lets_take", self.lets_take);
    visit("needs_no_slot", self.needs_no_slot);
  }
};

struct Upgrade {
  const UpgradeCard* card;
  const UpgradeTerms* terms;
};

// A unit that is choosing upgrades.
struct Buyer {
  const UnitCard* card;
  std::vector<std::string> other_names;  // an upgrade may be older than its unit's present name
  std::vector<Upgrade> taken;

  // Why it could never take the upgrade, or nothing if it could. Full slots are not judged.
  // `side` is its army's side of the Force, which a mercenary takes on, if that is known.
  [[nodiscard]] std::optional<std::string> misfit(Upgrade upgrade, std::string_view side = "") const;
  // Whether it could take the upgrade in an army of this faction, or with none given, of its own.
  [[nodiscard]] bool suits(Upgrade upgrade, std::string_view army) const;
  // Whether it lacks the upgrade, and has an empty slot for it or needs none.
  [[nodiscard]] bool has_room_for(Upgrade upgrade) const;
  // A note for each kind of slot of which it has too few for its upgrades.
  [[nodiscard]] std::vector<std::string> overfilled() const;

 private:
  [[nodiscard]] bool may_do_without_slot(const UpgradeTerms& terms) const;
  [[nodiscard]] bool passes(const Restriction& restriction, const UnitCard& form,
                            std::string_view side) const;
  // Its card as the upgrades other than `but` leave it.
  [[nodiscard]] UnitCard equipped(const UpgradeCard* but) const;
  [[nodiscard]] std::vector<std::string> slots(const UpgradeCard* but = nullptr) const;
};

}  // namespace enfilade::legion

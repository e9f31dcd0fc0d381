// One of an attack's three units, as the question finds it: after its losses, and before any ability.
#pragma once

#include "enfilade/legion/pool/forming.hpp"
#include "enfilade/legion/pool/options.hpp"

namespace enfilade::legion::named {

// An ability, and whose it is.
struct Listener {
  Side side;
  const UpgradeCard* upgrade;  // null for the unit's own card
  int card;                    // as FieldedUnit numbers them
  const std::string* name;     // of the card
  const Ability* ability;
};

class Party {
 public:
  Party(Side whose, const FieldedUnit* named_unit, const Options& options);

  Side side;
  const FieldedUnit* unit;  // as it was named, or null if this side has no card
  Combatant combatant;
  int minis = 0;  // that are left
  // An Attack knows two wound thresholds: the last mini's and the others'.
  int health = 0;
  int last_health = 0;
  std::vector<Listener> listeners;  // at the moments that can change a pool

  [[nodiscard]] const FieldedUnit& at_full_strength() const { return resized_ ? *resized_ : *unit; }
  [[nodiscard]] const FieldedUnit& remnant() const { return remnant_ ? *remnant_ : at_full_strength(); }
  // Whether an upgrade adds no minis, or one of them is left.
  [[nodiscard]] bool keeps(const UpgradeCard& upgrade) const;
  [[nodiscard]] bool is_vehicle() const { return combatant.type == unit_type::vehicle; }
  // The aims that Advanced Targeting gives against one kind of unit.
  [[nodiscard]] int aims_against(const Party& defender) const;

 private:
  void take_keys(const GivenKeys& given);
  void resize(const GivenKeys& given);
  void take_losses(std::optional<int> most_minis, int wounds);
  void take_card(const Situation& situation);
  void take_keyword(const PrintedKeyword& printed, const Situation& situation);
  void find_listeners();

  std::shared_ptr<const FieldedUnit> resized_, remnant_;
  std::vector<std::pair<std::string, int>> targeting_;
};

// The keys that hold a side's tokens. The question cannot tell of any others.
struct TokenKey {
  Side side;
  Token token;
  GivenKeys::Key key;
};

inline constexpr auto token_keys = std::to_array<TokenKey>({
    {Side::attacker, Token::aim, &Attack::aim},
    {Side::attacker, Token::surge, &Attack::surge_tokens},
    {Side::attacker, Token::dodge, &Attack::attacker_dodge},
    {Side::defender, Token::dodge, &Attack::dodge},
    {Side::defender, Token::surge, &Attack::defense_tokens},
    {Side::defender, Token::shield, &Attack::shields},
    {Side::defender, Token::observation, &Attack::observation},
    {Side::defender, Token::suppression, &Attack::suppression},
    {Side::guardian, Token::surge, &Attack::guardian_tokens},
    {Side::guardian, Token::dodge, &Attack::guardian_dodge},
});

// Whether a Weak Point is in the arc that the attacker stands in.
bool is_exposed(const PrintedKeyword& weak_point, const Situation& situation);
// Whether an ability, as one of this side's, steps in once the dice are thrown. The solver cannot follow it.
bool acts_among_the_dice(const Ability& ability, Side side);
// Whether an ability, as one of this side's, can change a pool. Any other acts before or after it.
bool bears_on_a_pool(const Ability& ability, Side side);

}  // namespace enfilade::legion::named

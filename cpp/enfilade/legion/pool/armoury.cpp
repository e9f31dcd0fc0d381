#include "enfilade/legion/pool/armoury.hpp"

namespace enfilade::legion::named {
namespace {

using enum Keyword;
using Numbers = std::vector<int>;

constexpr Range saber_throw_range{1, 2};

bool holds(const Numbers& numbers, int number) { return std::ranges::find(numbers, number) != numbers.end(); }

Numbers only(Numbers numbers, const auto& keeps) {
  std::erase_if(numbers, [&](int number) { return !keeps(number); });
  return numbers;
}

bool is_fixed_elsewhere(const PrintedWeapon& weapon, Arc arc) {
  return std::ranges::any_of(weapon.keywords, [&](const PrintedKeyword& keyword) {
    if (keyword.keyword != fixed) return false;
    std::vector<std::string> arcs = keyword.options();
    if (arcs.empty()) arcs.emplace_back("front");
    std::ranges::replace(arcs, std::string("side"), std::string("sides"));
    return std::ranges::count(arcs, arc_names[static_cast<int>(arc)]) == 0;
  });
}

// Calls visit() with `hand` grown by each choice of `size` of these.
void for_each_combination(std::span<const int> among, int size, Numbers& hand, const auto& visit) {
  if (size == 0) return visit();
  for (int first = 0; first + size <= std::ssize(among); ++first) {
    hand.push_back(among[first]);
    for_each_combination(among.subspan(first + 1), size - 1, hand, visit);
    hand.pop_back();
  }
}

// What one mini might add: any of the rationed weapons, and as many others as Arsenal allows.
std::vector<Numbers> hands(const Numbers& carried, const Numbers& rations, int arsenal) {
  const Numbers rationed = only(carried, [&](int place) { return rations[place] > 0; });
  const Numbers free = only(carried, [&](int place) { return rations[place] == 0; });
  Few<Numbers> all;
  Numbers hand;
  for (int size = 0; size <= std::min<int>(arsenal, std::ssize(rationed)); ++size) {
    for_each_combination(rationed, size, hand, [&] {
      for_each_combination(free, std::min<int>(arsenal - size, std::ssize(free)), hand,
                           [&] { all.add(hand); });
    });
  }
  return all.take();
}

// The counts after one more mini has added one of its hands.
std::vector<Numbers> grown(const std::vector<Numbers>& counts, const std::vector<Numbers>& options,
                           const Numbers& rations) {
  Few<Numbers> all;
  for (const Numbers& before : counts) {
    for (const Numbers& hand : options) {
      Numbers after = before;
      bool allowed = true;
      for (const int place : hand) allowed &= ++after[place] <= rations[place] || rations[place] == 0;
      if (allowed) all.add(std::move(after));
    }
  }
  return all.take();
}

bool honours(const Shots& shots, std::span<const Pick> picks) {
  return std::ranges::all_of(picks, [&](const Pick& pick) {
    return std::ranges::any_of(shots, [&](const auto& shot) {
      return shot.first == pick.number && pick.minis.value_or(shot.second) == shot.second;
    });
  });
}

}  // namespace

void refuse_too_many_choices() {
  throw Error("weapons",
              "can be combined in more than " + std::to_string(max_choices) + " ways: name those to use");
}

Outlook Outlook::of(const Combatant& attacker, const Combatant& defender) {
  const KeywordValues& ours = attacker.keywords;
  return {.arsenal = std::max(ours[Keyword::arsenal], 1),
          .has_aim = attacker.count(Token::aim) > 0,
          .cumbersome = ours[Keyword::cumbersome] > 0,
          .long_shot = ours[Keyword::long_shot] > 0,
          .versatile = ours[Keyword::versatile] > 0,
          .forbidden = ours[no_attacks] > 0,
          .immune_melee = defender.keywords[Keyword::immune_melee] > 0,
          .immune_range_1 = defender.keywords[immune_range_1_weapons] > 0};
}

Armoury::Armoury(const Party& attacker, const Situation& situation) : situation_(situation) {
  const FieldedUnit& unit = *attacker.unit;
  const FieldedUnit& left = attacker.remnant();
  const auto throws =
      std::ranges::find_if(left.upgrades, [](const auto& card) { return has(card->effects, saber_throw); });
  for (int place = 0; place < attacker.minis; ++place) {
    const FieldedMini& mini = unit.minis[place];
    if (place > 0 && mini.card == unit.minis[place - 1].card) {
      ++loads_.back().second;
      continue;
    }
    const std::vector<FieldedWeapon> own =
        situation.overrun ? mini.weapons : unit.weapons_of(mini, situation.melee());
    Numbers& load = loads_.emplace_back(Numbers(), 1).first;
    for (const FieldedWeapon which : own) load.push_back(add(unit.weapon(which), nullptr, left));
    for (const FieldedWeapon which : own) {
      const PrintedWeapon& weapon = unit.weapon(which);
      if (throws != left.upgrades.end() && weapon.range && weapon.range->melee())
        load.push_back(add(weapon, throws->get(), left));
    }
  }
}

int Armoury::add(const PrintedWeapon& printed, const UpgradeCard* throws, const FieldedUnit& unit) {
  const bool is_thrown = throws != nullptr;
  for (int number = 0; number < std::ssize(weapons_); ++number) {
    if (weapons_[number].thrown == is_thrown && *weapons_[number].printed == printed) return number;
  }
  const UpgradeCard* card = throws;
  for (const auto& upgrade : unit.upgrades) {
    if (!is_thrown && std::ranges::count(upgrade->weapons, printed) > 0) card = upgrade.get();
  }
  weapons_.push_back({&printed, card, is_thrown, is_thrown ? thrown(printed.dice) : printed.dice,
                      is_thrown ? saber_throw_range : printed.range, KeywordValues(printed.keywords)});
  return static_cast<int>(weapons_.size()) - 1;
}

bool Armoury::needs_long_shot(const Weapon& weapon, const Outlook& outlook) const {
  return (weapon.has(long_shot) || outlook.long_shot) && weapon.range && weapon.range->ranged() &&
         situation_.band == weapon.range->most + 1;
}

std::string Armoury::obstacle(const Weapon& weapon, const Outlook& outlook) const {
  const Situation& now = situation_;
  if (outlook.forbidden) return "is forbidden by an ability";
  if (now.exhausted && weapon.card != nullptr && (weapon.card->exhaust || weapon.card->expend))
    return "is exhausted";
  if (weapon.has(added_dice)) return now.ranged() ? "" : "adds only to a ranged pool";
  if (!weapon.range || now.overrun)
    return !weapon.range && now.overrun ? "" : "is for another kind of attack";
  const bool stretches = needs_long_shot(weapon, outlook);
  if ((now.band < weapon.range->least || now.band > weapon.range->most) && !(stretches && outlook.has_aim))
    return "has range " + weapon.range->text() + (stretches ? ", and needs an aim for Long Shot" : "");
  if (now.melee() && outlook.immune_melee) return "cannot strike a unit with Immune: Melee";
  if (outlook.immune_range_1 && weapon.range->most == 1)
    return "cannot harm a unit with Immune: Range 1 Weapons";
  if (is_fixed_elsewhere(*weapon.printed, now.arc)) return "is fixed in another arc";
  if (now.moved && !now.edition.cumbersome_downgrades && (weapon.has(cumbersome) || outlook.cumbersome))
    return "is Cumbersome";
  if (now.engaged && now.ranged() && !weapon.has(versatile) && !outlook.versatile)
    return "cannot fire while engaged";
  return "";
}

std::vector<Shots> Armoury::volleys(const Outlook& outlook, std::span<const Pick> picks) const {
  Numbers usable;
  Numbers extras;
  for (int number = 0; number < std::ssize(weapons_); ++number) {
    const bool wanted = picks.empty() || std::ranges::count(picks, std::optional(number), &Pick::number) > 0;
    if (wanted && obstacle(weapons_[number], outlook).empty())
      (weapons_[number].has(added_dice) ? extras : usable).push_back(number);
  }
  Few<Shots> found;
  for (const Numbers& allowed : restraints(std::move(usable), outlook)) {
    for (const Numbers& users : counts(allowed, outlook.arsenal, picks)) {
      Shots shots;
      for (std::size_t place = 0; place < allowed.size(); ++place) {
        if (users[place] > 0) shots.emplace_back(allowed[place], users[place]);
      }
      if (std::ranges::any_of(shots, [&](const auto& shot) { return weapons_[shot.first].has(fixed); })) {
        for (const int extra : extras) shots.emplace_back(extra, 1);
      }
      if (!shots.empty() && honours(shots, picks)) found.add(std::move(shots));
    }
  }
  return found.take();
}

// The sets of weapons that a unit might keep to, since some keywords reward leaving others out.
std::vector<Numbers> Armoury::restraints(Numbers usable, const Outlook& outlook) const {
  Few<Numbers> all;
  const auto goes_alone = [&](int number) {
    return weapons_[number].card != nullptr && has(weapons_[number].card->effects, saber_throw);
  };
  for (const int number : only(usable, goes_alone)) all.add({number});
  std::erase_if(usable, goes_alone);

  std::vector<Numbers> sets = faces(usable);
  const auto narrow = [&](bool worth_it, const auto& keeps) {
    for (std::size_t place = 0, size = worth_it ? sets.size() : 0; place < size; ++place)
      sets.push_back(only(sets[place], [&](int number) { return keeps(weapons_[number]); }));
  };
  const auto present = [&](Keyword keyword) {
    return std::ranges::any_of(usable, [&](int number) { return weapons_[number].has(keyword); });
  };
  narrow(present(high_velocity), [](const Weapon& weapon) { return weapon.has(high_velocity); });
  narrow(present(sniper_team), [](const Weapon& weapon) { return weapon.has(sniper_team); });
  narrow(present(primitive), [](const Weapon& weapon) { return !weapon.has(primitive); });
  narrow(present(long_shot) || outlook.long_shot,
         [&](const Weapon& weapon) { return !needs_long_shot(weapon, outlook); });
  for (Numbers& set : sets) {
    if (!set.empty()) all.add(std::move(set));
  }
  return all.take();
}

// What is left of these weapons with each two-sided card turned one way or the other.
std::vector<Numbers> Armoury::faces(const Numbers& usable) const {
  std::vector<Numbers> sets{usable};
  std::vector<const UpgradeCard*> turned;
  for (const Weapon& weapon : weapons_) {
    const UpgradeCard* card = weapon.card;
    if (card == nullptr || !card->two_sided || card->weapons.empty() || std::ranges::count(turned, card) > 0)
      continue;
    turned.push_back(card);
    Few<Numbers> next;
    for (const Numbers& kept : sets) {
      for (const PrintedWeapon& face : card->weapons) {
        next.add(only(kept, [&](int number) {
          const Weapon& other = weapons_[number];
          return *other.printed == face || std::ranges::count(card->weapons, *other.printed) == 0;
        }));
      }
    }
    sets = next.take();
  }
  return sets;
}

// How many minis might add each of the allowed weapons.
std::vector<Numbers> Armoury::counts(const Numbers& allowed, int arsenal, std::span<const Pick> picks) const {
  Numbers rations;  // 0 for a weapon that any number may add
  for (const int number : allowed) {
    const UpgradeCard* card = weapons_[number].card;
    const bool one_grenade =
        card != nullptr && card->slot == "grenades" && situation_.rules == RuleSet::current;
    const auto pick = std::ranges::find(picks, std::optional(number), &Pick::number);
    rations.push_back(situation_.overrun || one_grenade ? 1
                      : pick == picks.end()             ? 0
                                                        : pick->minis.value_or(0));
  }
  std::vector<std::pair<Numbers, int>> kinds;
  for (const auto& [load, minis] : loads_) {
    Numbers carried;
    for (int place = 0; place < std::ssize(allowed); ++place) {
      if (holds(load, allowed[place])) carried.push_back(place);
    }
    const auto same = std::ranges::find(kinds, carried, &std::pair<Numbers, int>::first);
    (same == kinds.end() ? kinds.emplace_back(std::move(carried), 0) : *same).second += minis;
  }
  std::vector<Numbers> all{Numbers(allowed.size())};
  for (const auto& [carried, minis] : kinds) {
    const std::vector<Numbers> options = hands(carried, rations, arsenal);
    if (options.size() > 1) {
      for (int mini = 0; mini < minis; ++mini) all = grown(all, options, rations);
      continue;
    }
    for (Numbers& users : all) {
      for (const int place : options[0]) users[place] += minis;
    }
  }
  return all;
}

}  // namespace enfilade::legion::named

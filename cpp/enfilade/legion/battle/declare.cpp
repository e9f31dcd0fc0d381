#include "enfilade/legion/battle/declare.hpp"

#include "enfilade/legion/battle/abilities.hpp"
#include "enfilade/legion/battle/sight.hpp"

namespace enfilade::legion::battle {
namespace {

// Versatile, Cumbersome and Spray belong to each weapon of a unit that has them.
bool has_keyword(const Position& at, int unit, const Weapon& weapon, Keyword keyword) {
  return weapon.keywords[keyword] > 0 || at.keyword(unit, keyword) > 0;
}

bool in_arcs(const Position& at, int unit, Point origin, Arcs arcs, Base seen) {
  return any_of(
      arcs, [&](int arc) { return geometry::in_arc(origin, (at.unit(unit).facing + 90 * arc) % 360, seen); });
}

// Those of its command cards, except for the one that an ability has put in its hands.
Set stowed_weapons(const Position& at, int unit) {
  const Profile& profile = at.profile(unit);
  if (profile.card_weapons == 0 || at.keyword(unit, Keyword::card_weapon) == 0) return profile.card_weapons;
  return those(profile.card_weapons, [&](int weapon) {
    return profile.weapons[weapon].command != at.state.sides[profile.side].card;
  });
}

Salvo new_salvo(const Position& at, int unit, int target, Attacking how, std::optional<Set> weapons) {
  Salvo salvo{.unit = static_cast<Count>(unit),
              .melee = is_melee(at, unit, target),
              .single_target = how == Attacking::one_target || how == Attacking::forced,
              .granted = how >= Attacking::granted,
              .weapons_barred = static_cast<std::uint16_t>(weapons ? ~*weapons : stowed_weapons(at, unit))};
  // Barrage's second attack is without Arsenal.
  if (!at.is_own_attack(salvo) || at.state.activation.attacks == 0 ||
      (at.rules().cards_act_in_full && at.keyword(unit, Keyword::barrage) == 0))
    salvo.arsenal = std::clamp(at.keyword(unit, Keyword::arsenal), 1, max_weapons);
  return salvo;
}

bool is_concealed(const Position& at, int unit, int target) {
  const int within = at.keyword(target, Keyword::unshootable) ? 0
                     : at.keyword(target, Keyword::incognito) ? 1
                     : at.keyword(target, Keyword::hidden)    ? 2
                                                              : absent;
  return within != absent && at.band(unit, target) > within;
}

Refusal defender_refusal(const Position& at, const Salvo& salvo, int target) {
  if (!has(at.state.standing, salvo.unit) || !has(at.foes(salvo.unit), target))
    return "attack: the defender must be an enemy on the table";
  if (at.keyword(salvo.unit, Keyword::no_attacks) > 0) return "attack: an ability forbids it";
  if (has(defenders_of(salvo), target)) return "attack: each pool needs a different defender";
  if (salvo.size == max_pools) return "attack: an attack has at most 6 pools";
  if (salvo.size > 0 && salvo.single_target)
    return "standby: the attack may target only the unit that set it off";
  const bool melee = is_melee(at, salvo.unit, target);
  if (melee != salvo.melee && (salvo.size == 0 || !at.rules().pools_may_mix))
    return "attack: an attack is all melee or all ranged";
  if (!melee && is_concealed(at, salvo.unit, target)) return "attack: that unit cannot be shot at from here";
  return unless(melee || !at.engaged(target),
                "engaged: a locked unit cannot be the target of a ranged attack");
}

bool reaches(const Position& at, int unit, const Weapon& weapon, int band, bool long_shot) {
  const int longest = weapon.longest + (weapon.longest < at.keyword(unit, Keyword::longer_range) ? 1 : 0);
  return weapon.longest > 0 && band >= weapon.shortest &&
         band <= longest + (long_shot && weapon.keywords[Keyword::long_shot] ? 1 : 0);
}

bool adds_dice(const Weapon& weapon) { return weapon.keywords[Keyword::added_dice] > 0; }

bool has_fixed_weapon(const Profile& profile, const Pool& pool) {
  return any_of(all_below(profile.weapons.size()),
                [&](int weapon) { return pool.copies[weapon] > 0 && profile.weapons[weapon].arcs != 0; });
}

// Whether a weapon suits a defender, whoever holds it.
Refusal fit_refusal(const Position& at, const Salvo& salvo, const Pool& pool, const Weapon& weapon,
                    bool any_range = false) {
  if (adds_dice(weapon)) {
    return unless(!salvo.strikes(pool) && has_fixed_weapon(at.profile(salvo.unit), pool),
                  "attack: those dice join only a ranged pool that has a Fixed weapon");
  }
  if (salvo.strikes(pool)) return unless(weapon.melee, "melee: that is no melee weapon");
  if (at.engaged(salvo.unit) && !has_keyword(at, salvo.unit, weapon, Keyword::versatile))
    return "engaged: a locked unit makes no ranged attacks";
  if (!any_range && !reaches(at, salvo.unit, weapon, pool.band, salvo.long_shot))
    return "range: the defender is not in the weapon's range";
  return unless(weapon.longest != 1 || !at.keyword(pool.target, Keyword::immune_range_1_weapons),
                "range: the defender is immune to range 1 weapons");
}

Refusal weapon_refusal(const Position& at, const Salvo& salvo, const Pool& pool, int index) {
  const int unit = salvo.unit;
  if (index >= std::ssize(at.profile(unit).weapons)) return "attack: the unit has no such weapon";
  const Weapon& weapon = at.profile(unit).weapons[index];
  if (has(at.unit(unit).lost_weapons, index)) return "weapon destroyed: it can no longer be used";
  if (has(salvo.weapons_used, index)) return "attack: a weapon joins one pool only";
  if (has(salvo.weapons_barred, index)) return "attack: that weapon is not for this attack";
  if (weapon.card != absent) {
    const Unit& holder = at.unit(unit);
    if (at.profile(unit).cards[weapon.card].weapon_exhausts && has(holder.exhausted, weapon.card))
      return "exhausted: the weapon's card is not ready";
    if (has(holder.discarded, weapon.card) || weapon.flipped == !has(holder.flipped, weapon.card))
      return "attack: the weapon's card is discarded, or shows its other side";
  }
  if (has_keyword(at, unit, weapon, Keyword::cumbersome) && !at.battle.edition.cumbersome_downgrades &&
      at.is_activating(unit) && at.state.activation.moved) {
    return "cumbersome: the weapon cannot fire after a move";
  }
  return fit_refusal(at, salvo, pool, weapon);
}

bool needs_no_sight(const Position& at, const Salvo& salvo, const Pool& pool) {
  return salvo.strikes(pool) && !at.rules().melee_needs_sight;
}

// The minis that carry a weapon and can bring it to bear.
Set bearers(const Position& at, const Salvo& salvo, const Pool& pool, int index, bool any_arc = false) {
  const Profile& profile = at.profile(salvo.unit);
  const Weapon& weapon = profile.weapons[index];
  const Set minis = pool.shooters & at.unit(salvo.unit).alive &
                    (salvo.strikes(pool) ? weapon.melee_users : weapon.ranged_users);
  if (needs_no_sight(at, salvo, pool) || weapon.arcs == 0 || any_arc) return minis;
  return those(minis, [&](int mini) {
    const Point origin = at.base(salvo.unit, mini).centre;
    return at.any_mini(pool.target,
                       [&](Base seen) { return in_arcs(at, salvo.unit, origin, weapon.arcs, seen); });
  });
}

Set users(const Position& at, const Salvo& salvo, const Pool& pool, int weapon) {
  if (adds_dice(at.profile(salvo.unit).weapons[weapon])) return pool.shooters & only(0);
  return those(bearers(at, salvo, pool, weapon), [&](int mini) { return salvo.fired[mini] < salvo.arsenal; });
}

// A pool before anyone has looked: every mini counts as seeing and seen.
Pool ranged_out(const Position& at, const Salvo& salvo, int target) {
  return {.shooters = at.unit(salvo.unit).alive,
          .visible = at.unit(target).alive,
          .target = static_cast<Count>(target),
          .band = static_cast<Count>(at.band(salvo.unit, target)),
          .other_kind = is_melee(at, salvo.unit, target) != salvo.melee};
}

Refusal look(const Position& at, const Salvo& salvo, Pool& pool) {
  if (needs_no_sight(at, salvo, pool)) return {};
  const Sightline line(at, salvo.unit, pool.target);
  pool.shooters = those(pool.shooters, [&](int mini) { return line.sees_any(at.base(salvo.unit, mini)); });
  const Set needed = (at.rules().leader_must_see && !salvo.strikes(pool)) || pool.thrown ? only(0) : ~Set{0};
  if ((pool.shooters & needed) == 0) return "sight: the defender cannot be seen";
  const Set small = those(pool.visible, [&](int mini) { return at.profile(pool.target).roster[mini].small; });
  return unless(small == 0 || salvo.strikes(pool) ||
                    line.minis_seen(at.leader(salvo.unit), pool.visible & ~small) != 0 ||
                    line.minis_seen(at.leader(salvo.unit), small) == 0,
                "sight: only a Small counterpart can be seen");
}

// Whether one of these weapons can open a pool against the defender.
Refusal pool_refusal(const Position& at, const Salvo& salvo, int target, auto&& counts) {
  if (const Refusal why = defender_refusal(at, salvo, target); !why.empty()) return why;
  Pool pool = ranged_out(at, salvo, target);
  const Set fit = those(all_below(at.profile(salvo.unit).weapons.size()), [&](int weapon) {
    return counts(weapon, pool) && weapon_refusal(at, salvo, pool, weapon).empty();
  });
  if (fit == 0) {
    return !salvo.strikes(pool) && at.engaged(salvo.unit) ? "engaged: a locked unit makes no ranged attacks"
                                                          : "range: no usable weapon reaches the defender";
  }
  if (const Refusal why = look(at, salvo, pool); !why.empty()) return why;
  return unless(any_of(fit, [&](int weapon) { return users(at, salvo, pool, weapon) != 0; }),
                "attack: no mini can bring a weapon to bear");
}

constexpr auto any_weapon = [](int /*weapon*/, const Pool& /*pool*/) { return true; };

// Distract and its like, and then Inconspicuous.
Refusal preference_refusal(const Position& at, const Salvo& salvo, int target) {
  const Set others = at.foes(salvo.unit) & ~only(target);
  const auto is_open = [&](int other) {
    Salvo instead = salvo;
    instead.melee = is_melee(at, salvo.unit, other);
    return pool_refusal(at, instead, other, any_weapon).empty();
  };
  bool bound = false;
  const auto is_broken = [&](const AbilityUse& use, const AbilityStep& step) {
    const auto is_wanted = [&](int unit) {
      return step.toward && use.passes(*step.toward, unit, salvo.unit);
    };
    bound = bound || is_wanted(target);
    return !is_wanted(target) &&
           any_of(others, [&](int other) { return is_wanted(other) && is_open(other); });
  };
  if (any_constant(at, salvo.unit, Keyword::must_attack, is_broken))
    return "attack: an ability names another defender first";
  const auto lies_low = [&](int unit) {
    return at.keyword(unit, Keyword::inconspicuous) > 0 && at.unit(unit).count(Token::suppression) > 0;
  };
  return unless(bound || !lies_low(target) ||
                    !any_of(others, [&](int other) { return !lies_low(other) && is_open(other); }),
                "inconspicuous: another unit can be attacked");
}

Pool& declare(const Referee& referee, int target) {
  Salvo& salvo = referee.now.attack;
  Pool& pool = salvo.pools[salvo.size++] = ranged_out(referee, salvo, target);
  pool.weak_point = in_arcs(referee, target, referee.leader(target).centre, referee.profile(target).weak_arcs,
                            referee.leader(salvo.unit));
  if (salvo.strikes(pool)) {
    referee.report(EventKind::strike, salvo.unit, target);
    look(referee, salvo, pool);
    return pool;
  }
  referee.report(EventKind::attack, salvo.unit, target, pool.band);
  const Sightline line(referee, salvo.unit, target);
  Set hidden = pool.visible;
  pool.shooters = those(pool.shooters, [&](int mini) {
    const Base eye = referee.base(salvo.unit, mini);
    const Set found = line.minis_seen(eye, hidden);
    hidden &= ~found;
    return found != 0 || line.sees_any(eye);
  });
  pool.visible &= ~hidden;
  pool.cover = line.cover();
  return pool;
}

void add_weapon(const Referee& referee, Pool& pool, int index, Set minis) {
  const Salvo& salvo = referee.state.attack;
  const Weapon& weapon = referee.profile(salvo.unit).weapons[index];
  pool.volleys[index] = pool.copies[index] = std::popcount(minis);
  referee.report(EventKind::weapon, salvo.unit, pool.copies[index], index);
  if (!has_keyword(referee, salvo.unit, weapon, Keyword::spray)) return;
  const Sightline line(referee, salvo.unit, pool.target);
  const Set defenders = referee.unit(pool.target).alive;
  pool.volleys[index] = 0;
  for (const int mini : Members{minis}) {
    pool.volleys[index] += std::popcount(
        salvo.strikes(pool) ? defenders : line.minis_seen(referee.base(salvo.unit, mini), defenders));
  }
}

// What using a weapon does to its card, and to the activation.
void note_use(const Referee& referee, int index) {
  Salvo& salvo = referee.now.attack;
  const Weapon& weapon = referee.profile(salvo.unit).weapons[index];
  salvo.weapons_used |= only(index);
  const Card* card = weapon.card == absent ? nullptr : &referee.profile(salvo.unit).cards[weapon.card];
  if (card != nullptr && card->weapon_exhausts) referee.exhaust(salvo.unit, weapon.card, card->expends);
  if (!referee.is_activating(salvo.unit)) return;
  Activation& activation = referee.now.activation;
  activation.fired_cumbersome |= has_keyword(referee, salvo.unit, weapon, Keyword::cumbersome);
  if (weapon.card != absent) activation.cards_used |= only(weapon.card);
}

void fire(const Referee& referee, int index, int copies) {
  Salvo& salvo = referee.now.attack;
  const Set minis = those(users_of(referee, index), [&](int /*mini*/) { return copies-- > 0; });
  add_weapon(referee, salvo.pools[salvo.size - 1], index, minis);
  const bool takes_a_hand = !adds_dice(referee.profile(salvo.unit).weapons[index]);
  for (const int mini : Members{takes_a_hand ? minis : 0}) ++salvo.fired[mini];
  note_use(referee, index);
  if (referee.is_own_attack(salvo))
    referee.now.activation.used_arsenal |= any_of(minis, [&](int mini) { return salvo.fired[mini] > 1; });
}

// Beam and Gunslinger.
Refusal extra_refusal(const Position& at, const Action& extra) {
  const Salvo& salvo = at.state.attack;
  const auto shoots_it = [&](const Pool& pool) {
    return pool.copies[extra.option] > 0 && !salvo.strikes(pool);
  };
  if (!has(salvo.weapons_used, extra.option) || std::ranges::none_of(salvo.pools, shoots_it))
    return "attack: an extra pool repeats a ranged weapon already used";
  if (const Refusal why = defender_refusal(at, salvo, extra.target); !why.empty()) return why;
  if (is_melee(at, salvo.unit, extra.target)) return "attack: an extra pool is ranged";
  const Weapon& weapon = at.profile(salvo.unit).weapons[extra.option];
  const bool beam = weapon.keywords[Keyword::beam] != 0;
  if (beam && (salvo.beams >= weapon.keywords[Keyword::beam] ||
               !at.near(salvo.pools[salvo.size - 1].target, extra.target, 1))) {
    return "beam: it passes up to X times, each to a unit within range 1 of the last";
  }
  if (!beam && (salvo.gunslinger_used || !at.keyword(salvo.unit, Keyword::gunslinger)))
    return "attack: the unit has no extra pool left";
  Pool pool = ranged_out(at, salvo, extra.target);
  if (const Refusal why = fit_refusal(at, salvo, pool, weapon, beam); !why.empty()) return why;
  if (const Refusal why = look(at, salvo, pool); !why.empty()) return why;
  return unless(bearers(at, salvo, pool, extra.option, beam) != 0,
                "attack: no mini can bring the weapon to bear");
}

void fire_extra(const Referee& referee, const Action& extra) {
  Salvo& salvo = referee.now.attack;
  const Weapon& weapon = referee.profile(salvo.unit).weapons[extra.option];
  const bool beam = weapon.keywords[Keyword::beam] != 0;
  Pool& pool = declare(referee, extra.target);
  add_weapon(referee, pool, extra.option, only(first_of(bearers(referee, salvo, pool, extra.option, beam))));
  pool.closed = true;
  if (beam) ++salvo.beams;
  salvo.gunslinger_used |= !beam;
}

void open_salvo(const Referee& referee, int unit, int target, Attacking how,
                std::optional<Set> weapons = {}) {
  referee.renew_limits(Duration::attack);
  referee.now.attack = new_salvo(referee, unit, target, how, weapons);
  if (referee.is_own_attack(referee.state.attack)) ++referee.now.activation.attacks;
}

}  // namespace

Set users_of(const Position& at, int weapon) {
  const Salvo& salvo = at.state.attack;
  const Pool& pool = salvo.pools[salvo.size - 1];
  return pool.closed || !weapon_refusal(at, salvo, pool, weapon).empty() ? 0 : users(at, salvo, pool, weapon);
}

int most_copies(const Position& at, int weapon) {
  const int minis = std::popcount(users_of(at, weapon));
  if (minis == 0) return 0;
  const Weapon& used = at.profile(at.state.attack.unit).weapons[weapon];
  return used.one_mini || (at.rules().one_grenade && used.grenade) ? 1 : minis;
}

void offer_attacks(const Position& at, int unit, Offer offer) {
  offer.targets(Act::attack, unit, at.foes(unit));
  const auto& weapons = at.profile(unit).weapons;
  if (std::ranges::any_of(weapons,
                          [](const Weapon& weapon) { return weapon.keywords[Keyword::long_shot]; })) {
    offer.targets(Act::attack, unit, at.foes(unit), with_long_shot);
  }
}

Refusal attack_refusal(const Position& at, const Action& attack, Attacking how, std::optional<Set> weapons) {
  if (!has(at.foes(attack.unit), attack.target)) return "attack: the defender must be an enemy on the table";
  Salvo salvo = new_salvo(at, attack.unit, attack.target, how, weapons);
  if (const Refusal why = salvo.single_target ? "" : preference_refusal(at, salvo, attack.target);
      !why.empty())
    return why;
  if (attack.option == 0) return pool_refusal(at, salvo, attack.target, any_weapon);
  if (attack.option != with_long_shot || salvo.melee || at.unit(attack.unit).count(Token::aim) == 0) {
    return "long shot: it spends an aim token on a ranged attack";
  }
  salvo.long_shot = true;
  return pool_refusal(at, salvo, attack.target, [&](int weapon, const Pool& pool) {
    return !reaches(at, attack.unit, at.profile(attack.unit).weapons[weapon], pool.band, false);
  });
}

void begin_attack(const Referee& referee, const Action& attack, Attacking how, std::optional<Set> weapons) {
  open_salvo(referee, attack.unit, attack.target, how, weapons);
  referee.now.attack.long_shot = referee.now.attack.spent_aim = attack.option == with_long_shot;
  referee.lose(attack.unit, Token::aim, attack.option);
  referee.note(Moment::spent, attack.unit, Token::aim, attack.option);
  declare(referee, attack.target);
  referee.next(referee.about(Stage::form, attack.unit));
}

Refusal throw_refusal(const Position& at, int unit, int target, int range) {
  const Salvo salvo{.unit = static_cast<Count>(unit)};
  if (const Refusal why = defender_refusal(at, salvo, target); !why.empty()) return why;
  if (at.engaged(unit)) return "engaged: a locked unit makes no ranged attacks";
  if (at.melee_weapon(unit) == absent) return "card action: the unit has no melee weapon to throw";
  Pool pool = ranged_out(at, salvo, target);
  pool.thrown = true;
  return pool.band > range ? "range: the defender is too far for a throw" : look(at, salvo, pool);
}

void begin_throw(const Referee& referee, int unit, int target) {
  open_salvo(referee, unit, target, Attacking::freely);
  Pool& pool = declare(referee, target);
  pool.thrown = true;
  add_weapon(referee, pool, referee.melee_weapon(unit), only(0));
  note_use(referee, referee.melee_weapon(unit));
  referee.next(Task{.stage = Stage::next_pool});
}

void begin_overrun(const Referee& referee, int unit, int target, Set weapons) {
  Salvo& salvo =
      referee.now.attack = {.unit = static_cast<Count>(unit), .melee = true, .overrun = true, .size = 1};
  salvo.pools[0] = {.shooters = 1,
                    .visible = referee.unit(target).alive,
                    .target = static_cast<Count>(target),
                    .band = 1,
                    .weak_point = in_arcs(referee, target, referee.leader(target).centre,
                                          referee.profile(target).weak_arcs, referee.leader(unit)),
                    .closed = true};
  for (const int weapon : Members{weapons}) {
    add_weapon(referee, salvo.pools[0], weapon, only(0));
    note_use(referee, weapon);
  }
  referee.next(Task{.stage = Stage::next_pool});
}

void begin_detonation(const Referee& referee, int unit, int target, int weapon) {
  referee.renew_limits(Duration::attack);
  Salvo& salvo =
      referee.now.attack = {.unit = static_cast<Count>(unit), .granted = true, .detonation = true, .size = 1};
  Pool& pool = salvo.pools[0] = {
      .visible = referee.unit(target).alive, .target = static_cast<Count>(target), .band = 1};
  pool.copies[weapon] = pool.volleys[weapon] = 1;
  referee.next(Task{.stage = Stage::next_pool});
}

namespace procedures {

constexpr Procedure form{
    .offer =
        [](const Position& at, const Task& /*task*/, Offer offer) {
          const Salvo& salvo = at.state.attack;
          const Profile& profile = at.profile(salvo.unit);
          for (const int weapon : Members{at.working_weapons(salvo.unit) | profile.card_weapons}) {
            for (int copies = most_copies(at, weapon); copies > 0; --copies)
              offer(act(Act::weapon, salvo.unit, copies, weapon));
          }
          offer.targets(Act::attack, salvo.unit, at.foes(salvo.unit));
          for (const int weapon : Members{salvo.weapons_used}) {
            if (!at.keyword(salvo.unit, Keyword::gunslinger) &&
                !profile.weapons[weapon].keywords[Keyword::beam])
              continue;
            offer.targets(Act::extra, salvo.unit, at.foes(salvo.unit), weapon);
          }
        },
    .refusal = [](const Position& at, const Task& /*task*/, const Action& action) -> Refusal {
      const Salvo& salvo = at.state.attack;
      const Pool& pool = salvo.pools[salvo.size - 1];
      if (is(action, Act::weapon, salvo.unit)) {
        if (const Refusal why = weapon_refusal(at, salvo, pool, action.option); !why.empty()) return why;
        return unless(action.target > 0 && action.target <= most_copies(at, action.option),
                      "attack: that many minis cannot use the weapon");
      }
      if (pool.empty()) return "attack: the pool needs a weapon";
      if (is(action, Act::extra, salvo.unit)) return extra_refusal(at, action);
      if (is(action, Act::attack, salvo.unit) && action.option == 0)
        return pool_refusal(at, salvo, action.target, any_weapon);
      return unless(is_done(action), "attack: add a weapon or a defender, or roll");
    },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return referee.next(Task{.stage = Stage::next_pool});
          referee.next(task);
          if (kind_of(action) == Act::weapon) return fire(referee, action.option, action.target);
          if (kind_of(action) == Act::extra) return fire_extra(referee, action);
          declare(referee, action.target);
        },
    .always_asked = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

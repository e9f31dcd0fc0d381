// Wounds, casualties and vehicle damage.
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

// In the tasks here, the unit suffers `count` wounds from `other`, on the minis `among`. `step` is 1 once it
// has lost a mini. The occasion is that of the wounds.

Set exposed(const Position& at, const Task& task) { return task.among & at.unit(task.unit).alive; }

Set counterparts(const Position& at, int unit) {
  return those(at.unit(unit).alive, [&](int mini) { return at.profile(unit).roster[mini].counterpart; });
}

// The one other mini of a unit whose counterpart must fall first, or absent.
int last_companion(const Position& at, const Task& task) {
  const int unit = task.unit;
  const Set shielding = counterparts(at, unit);
  const Set others = at.unit(unit).alive & ~shielding;
  const bool waits = (shielding & task.among) != 0 && std::has_single_bit(others) &&
                     at.keyword(unit, Keyword::shields_counterpart) == 0;
  return waits ? first_of(others) : absent;
}

// The most wounded minis (p. 35), then any but a Noncombatant, and the leader last.
Set most_wounded(const Position& at, const Task& task, Set minis) {
  if (minis > only(0)) minis &= ~only(0);
  const auto urgency = [&](int mini) {
    const int wounds = at.wounds(task.unit, mini);
    return wounds == 0 && at.profile(task.unit).roster[mini].noncombatant ? -1 : wounds;
  };
  int highest = -1;
  for (const int mini : Members{minis}) highest = std::max(highest, urgency(mini));
  return those(minis, [&](int mini) { return urgency(mini) == highest; });
}

Set shielded_minis(const Position& at, int unit) {
  const Set spare = counterparts(at, unit);
  return at.keyword(unit, Keyword::shields_counterpart) > 0 && spare != at.unit(unit).alive ? spare : 0;
}

Set next_to_suffer(const Position& at, const Task& task) {
  const Set minis = exposed(at, task);
  const Set spare = counterparts(at, task.unit);
  if (spare == 0) return most_wounded(at, task, minis);
  if (shielded_minis(at, task.unit) != 0) return most_wounded(at, task, minis & ~spare);
  const int last = last_companion(at, task);
  if (last != absent && at.unit(task.unit).minis[last].health == 1) return spare & minis;
  return most_wounded(at, task, minis & ~spare) | (minis & spare);
}

void defeat(const Referee& referee, const Task& task) {
  referee.destroy(task.unit);
  Occasion occasion = task.occasion;
  occasion.moment = Moment::defeated;
  occasion.it = static_cast<std::int8_t>(task.unit);
  referee.announce(occasion);
  missions::defeated_by(referee, task.unit, task.other);
}

// Puts on one mini as many of the wounds as it can take, and goes on with the rest.
void wound_mini(const Referee& referee, Task task, int mini) {
  Unit& unit = referee.edit(task.unit);
  const bool survives = unit.alive == only(mini) && referee.keyword(task.unit, Keyword::survives) > 0;
  const bool lingers = survives || (mini == last_companion(referee, task) && unit.minis[mini].health > 1);
  const int taken = std::min<int>(task.count, unit.minis[mini].health - (lingers ? 1 : 0));
  unit.minis[mini].health -= taken;
  task.count -= taken;
  if (task.other != absent) referee.edit(task.other).dealt += taken;
  if (taken > 0) referee.report(EventKind::wound, task.unit, mini, taken);
  if (survives) referee.store(task.unit, stored_wound, std::exchange(task.count, 0));
  if (unit.minis[mini].health == 0) {
    referee.report(EventKind::casualty, task.unit, 0, mini);
    const Set others = unit.alive & ~only(mini);
    if (others == 0) return defeat(referee, task);
    if (mini == 0) {
      const int heir = first_of(others);
      unit.minis[0] = unit.minis[heir];
      unit.minis[0].health = std::min<int>(unit.minis[0].health, referee.profile(task.unit).roster[0].health);
      unit.minis[heir].health = 0;
      if (!has(task.among, heir)) task.among &= ~only(0);
    }
    unit.fallen |= only(mini == 0 ? first_of(others) : mini);
    referee.refresh(task.unit);
    task.step = 1;
  }
  task.stage = Stage::wound;
  referee.next(task);
}

void set_damage(const Referee& referee, int unit, Damage damage) {
  referee.edit(unit).damage = damage;
  referee.report(EventKind::damage, unit, 0, static_cast<int>(damage));
  if (damage != Damage::weapon_destroyed) return;
  referee.next(Task{.stage = Stage::destroy_weapon, .side = 1 - referee.side_of(unit), .unit = unit});
}

void check_resilience(const Referee& referee, int unit) {
  const Profile& profile = referee.profile(unit);
  const Edition& edition = referee.battle.edition;
  if (!profile.can_be_damaged() || referee.unit(unit).damage != Damage::none || referee.unit(unit).mended)
    return;
  if (referee.wounds(unit) < profile.resilience + (edition.damage_at_resilience ? 0 : 1)) return;
  if (edition.damage_is_rolled) return referee.next(referee.about(Stage::damage_roll, unit));
  set_damage(referee, unit, Damage::damaged);
}

// A choice of the mini that takes the wounds.
template <Set (*candidates)(const Position&, const Task&), bool keeps_to_it>
constexpr Procedure pick_a_mini{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer.options(Act::casualty, task.unit, candidates(at, task)); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(
              is(action, Act::casualty, task.unit) && has(candidates(at, task), action.option),
              "wounds: pick a mini that can take them; the most wounded come first, and the leader last");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (keeps_to_it) task.among = only(action.option);
          wound_mini(referee, task, action.option);
        },
    .needs_unit = true,
};

// The wounds are placed next, and then abilities answer them.
void suffer(const Referee& referee, Task task, bool by_attack = false) {
  if (task.count <= 0) return;
  task.occasion = occasion_of(Moment::wounded, task.unit, task.other);
  task.occasion.by_attack = by_attack;
  task.occasion.amount = static_cast<Count>(task.count);
  task.occasion.minis = static_cast<Count>(referee.minis_left(task.unit));
  task.among &= all_below(max_minis);
  referee.announce(task.occasion);
  referee.next(task);
}

Task wounding(const Position& at, int unit, int wounds, int dealer, Set minis) {
  return {.stage = Stage::wound,
          .side = at.side_of(unit),
          .unit = unit,
          .other = dealer,
          .count = wounds,
          .among = minis};
}

}  // namespace

void inflict(const Referee& referee, int unit, int wounds, int dealer, Set minis) {
  if (wounds > 0) suffer(referee, wounding(referee, unit, wounds, dealer, minis));
}

void inflict_by_attack(const Referee& referee, int unit, int wounds, Set minis) {
  const int attacker = referee.state.attack.unit;
  const bool hostile = referee.side_of(attacker) != referee.side_of(unit);
  suffer(referee, wounding(referee, unit, wounds, hostile ? attacker : absent, minis), true);
}

void inflict_on_one(const Referee& referee, int unit, int wounds, int dealer, Set minis, int chooser) {
  minis &= ~shielded_minis(referee, unit);
  if (minis == 0) return;
  Task task = wounding(referee, unit, wounds, dealer, minis);
  if (!std::has_single_bit(minis)) {
    task.stage = Stage::choke;
    task.side = chooser;
  }
  suffer(referee, task);
}

namespace procedures {

constexpr Procedure wound{
    .run =
        [](const Referee& referee, Task task) {
          const Set minis = task.count > 0 ? next_to_suffer(referee, task) : 0;
          if (minis == 0 && task.step > 0 && referee.rules().minis_close_up) close_up(referee, task.unit);
          if (minis == 0) return check_resilience(referee, task.unit);
          if (std::has_single_bit(minis)) return wound_mini(referee, task, first_of(minis));
          task.stage = Stage::casualty;
          referee.next(task);
        },
    .needs_unit = true,
};

constexpr Procedure casualty = pick_a_mini<next_to_suffer, false>;
constexpr Procedure choke = pick_a_mini<exposed, true>;

constexpr Procedure damage_roll{
    .die = red_die,
    .apply =
        [](const Referee& referee, Task task, const Action& roll) {
          report_die(referee, task.unit, Purpose::damage, Colour::red, roll);
          Faces<Count> shown{};
          shown[place_of(face_of(damage::die, roll.option))] = 1;
          set_damage(referee, task.unit, static_cast<Damage>(damage::rolled(shown)));
        },
    .needs_unit = true,
};

constexpr Procedure destroy_weapon{
    .offer = [](const Position& at, const Task& task,
                Offer offer) { offer.options(Act::destroy, task.unit, at.working_weapons(task.unit)); },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(
              is(action, Act::destroy, task.unit) && has(at.working_weapons(task.unit), action.option),
              "weapon destroyed: the opponent picks one of the vehicle's weapons");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          referee.edit(task.unit).lost_weapons |= only(action.option);
          referee.report(EventKind::destroy, task.unit, 0, action.option);
        },
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

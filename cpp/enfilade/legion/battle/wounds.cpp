// Wounds, casualties and vehicle damage.
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

// In the tasks here, the unit suffers `count` wounds from `other`, on the minis `among`. `step` is 1 once it
// has lost a mini.

Set exposed(const Position& at, const Task& task) { return task.among & at.unit(task.unit).alive; }

// The most wounded minis (p. 35), then any but a Noncombatant, and the leader last.
Set next_to_suffer(const Position& at, const Task& task) {
  Set minis = exposed(at, task);
  if (minis > only(0)) minis &= ~only(0);
  const auto urgency = [&](int mini) {
    const int wounds = at.wounds(task.unit, mini);
    return wounds == 0 && at.profile(task.unit).roster[mini].noncombatant ? -1 : wounds;
  };
  int highest = -1;
  for (const int mini : Members{minis}) highest = std::max(highest, urgency(mini));
  return those(minis, [&](int mini) { return urgency(mini) == highest; });
}

void defeat(const Referee& referee, const Task& task) {
  referee.destroy(task.unit);
  referee.announce(Moment::defeated, task.unit, task.other);
  missions::defeated_by(referee, task.unit, task.other);
}

// Puts on one mini as many of the wounds as it can take, and goes on with the rest.
void wound_mini(const Referee& referee, Task task, int mini) {
  Unit& unit = referee.edit(task.unit);
  const int taken = std::min<int>(task.count, unit.minis[mini].health);
  unit.minis[mini].health -= taken;
  task.count -= taken;
  if (task.other != absent) referee.edit(task.other).dealt += taken;
  referee.report(EventKind::wound, task.unit, mini, taken);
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
  if (!profile.can_be_damaged() || referee.unit(unit).damage != Damage::none) return;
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

}  // namespace

void inflict(const Referee& referee, int unit, int wounds, int dealer, Set minis) {
  if (wounds <= 0) return;
  referee.announce(Moment::wounded, unit, dealer);
  referee.next(Task{.stage = Stage::wound,
                    .side = referee.side_of(unit),
                    .unit = unit,
                    .other = dealer,
                    .count = wounds,
                    .among = minis & all_below(max_minis)});
}

void inflict_on_one(const Referee& referee, int unit, int wounds, int dealer, Set minis, int chooser) {
  if (wounds <= 0 || minis == 0) return;
  if (std::has_single_bit(minis)) return inflict(referee, unit, wounds, dealer, minis);
  referee.announce(Moment::wounded, unit, dealer);
  referee.next(Task{.stage = Stage::choke,
                    .side = chooser,
                    .unit = unit,
                    .other = dealer,
                    .count = wounds,
                    .among = minis});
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

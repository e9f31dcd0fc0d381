#include "enfilade/legion/battle/commentator.hpp"

namespace enfilade::legion::battle {
namespace {

// The `x` of the events `cover`, `hits`, `cancel` and `reflect`.
enum class Shelter : std::uint8_t { as_terrain, more, less };
enum class Boost : std::uint8_t { surges, marksman, impact, primitive };
enum class Cancel : std::uint8_t { cover, dodge, armor, backup, guardian };
enum class Riposte : std::uint8_t { deflect, soresu, djem_so, ataru };

Purpose purpose_of(Step step, Reroll reroll) {
  if (reroll != Reroll::none) return reroll == Reroll::luck ? Purpose::luck : Purpose::soresu;
  if (step == Step::cover_roll) return Purpose::cover;
  return step == Step::guardian_roll ? Purpose::guard : Purpose::attack;
}

}  // namespace

void Commentator::report_cover() const {
  const int cover = dice_.setup().cover;
  const int terrain = dice_.attack().terrain_cover;
  const Shelter shelter = cover == terrain  ? Shelter::as_terrain
                          : cover > terrain ? Shelter::more
                                            : Shelter::less;
  referee_.report(EventKind::cover, defender_, 0, cover, static_cast<int>(shelter));
}

void Commentator::report_throw(const Action& roll) const {
  const Die die = dice_.die();
  if (die.defense) {
    const int roller = dice_.step() == Step::guardian_roll ? guardian_ : defender_;
    return report_die(referee_, roller, purpose_of(dice_.step(), dice_.reroll()), die.colour, roll);
  }
  const int aims = dice_.reroll() == Reroll::aim ? dice_.tally().aims_rolled : 0;
  referee_.report(aims > 0 ? EventKind::aimed_die : EventKind::attack_die, attacker_,
                  static_cast<int>(die.colour), roll.option, aims);
}

void Commentator::finished(Step step, const Tally<Count>& now) const {
  if (now.wounds_back > before_.wounds_back) report_wounds_back(step, now.wounds_back - before_.wounds_back);
  report_changes(step, now);
  if (now.results() > 0 && step < Step::defense_roll &&
      next_step(step, dice_.setup()) == Step::defense_roll && !awaits_abilities(referee_))
    referee_.report(EventKind::defend, defender_, 0, now.results());
  before_ = now;
}

void Commentator::report_wounds_back(Step step, int wounds) const {
  const bool by_guardian = step == Step::guardian_roll;
  const bool deflects =
      by_guardian ? !dice_.setup().guardian_dodges : dice_.attack().deflect && !dice_.attack().immune_deflect;
  const Riposte mastery = by_guardian || dice_.attack().soresu_mastery ? Riposte::soresu : Riposte::ataru;
  const Riposte cause = !throws_dice(step) ? Riposte::djem_so : deflects ? Riposte::deflect : mastery;
  referee_.report(EventKind::reflect, by_guardian ? guardian_ : defender_, attacker_, wounds,
                  static_cast<int>(cause));
}

void Commentator::report_changes(Step step, const Tally<Count>& now) const {
  const auto boosted = [&](Boost cause) {
    if (cause == Boost::surges || now.hits != before_.hits || now.crits != before_.crits)
      referee_.report(EventKind::hits, attacker_, now.hits, now.crits, static_cast<int>(cause));
  };
  const auto cancelled = [&](Cancel cause) {
    const std::array lost{before_.hits - now.hits, before_.crits - now.crits};
    for (int kind = 0; kind < 2; ++kind) {
      if (lost[kind] > 0)
        referee_.report(EventKind::cancel, defender_, kind, lost[kind], static_cast<int>(cause));
    }
  };
  const auto pierced = [&](int blocks) {
    if (blocks > 0) referee_.report(EventKind::pierce, attacker_, 0, blocks);
  };
  switch (step) {
    case Step::convert:
      return boosted(Boost::surges);
    case Step::improve:
      return boosted(Boost::marksman);
    case Step::modify:
      return boosted(dice_.setup().primitive ? Boost::primitive : Boost::impact);
    case Step::cover_roll:
      return cancelled(Cancel::cover);
    case Step::dodge:
      return cancelled(Cancel::dodge);
    case Step::armor:
      return cancelled(Cancel::armor);
    case Step::backup:
      return cancelled(Cancel::backup);
    case Step::guard:
      return cancelled(Cancel::guardian);
    case Step::pierce_guardian:
      if (now.guarded > 0) referee_.report(EventKind::blocks, guardian_, 0, now.guardian_blocks);
      return pierced(now.pierce_spent);
    case Step::defense_roll:
    case Step::block:
      if (now.results() > 0 && next_step(step, dice_.setup()) != Step::block)
        referee_.report(EventKind::blocks, defender_, 0, now.blocks);
      return;
    case Step::pierce:
      return pierced(now.results() > 0 ? before_.blocks - now.blocks : 0);
    default:
      return;
  }
}

}  // namespace enfilade::legion::battle

// What an active unit does: moves, fights, shots, summons and spells.
#include <algorithm>

#include "enfilade/helldorado/battle/referee.hpp"

namespace enfilade::helldorado {

void Referee::act(const play::Action& action) {
  const Point to{action.x, action.y};
  state_.phase = Phase::aftermath;
  switch (kind_of(action)) {
    case Act::walk:
      state_.walked = rules().walk_then_shoot && battle_.unit(action.unit).card.tir != dash;
      if (state_.walked) state_.phase = Phase::act;
      [[fallthrough]];
    case Act::run:
      battle_.place(state_, action.unit, to);
      break;
    case Act::assault:
    case Act::charge:
      close_in(action);
      break;
    case Act::melee:
      begin_fight(Fight::Kind::melee, action.unit, action.target);
      break;
    case Act::disengage:
      disengage(action.unit, to);
      break;
    case Act::shoot:
      begin_fight(Fight::Kind::shot, action.unit, action.target);
      break;
    case Act::summon:
      summon(action.target, to);
      break;
    case Act::cast:
      cast(action.unit, action.target);
      break;
    default:
      break;
  }
}

void Referee::close_in(const play::Action& action) {
  battle_.place(state_, action.unit, {action.x, action.y});
  const Set frighteners = battle_.frighteners(action.unit, state_.contacts[action.unit]);
  for (const int enemy : Members{frighteners}) tell(Event::frightened, action.unit, enemy);
  owe(state_.side, std::popcount(frighteners) * rules().frightening_cost, rules().frightening_permanent != 0);
  begin_fight(kind_of(action) == Act::charge ? Fight::Kind::charge : Fight::Kind::melee, action.unit,
              action.target);
}

void Referee::disengage(int unit, Point to) {
  const bool spared =
      !rules().disengage_attack || (rules().teleport_leaves_freely && battle_.teleports(state_, unit));
  if (spared || strikers(battle_, state_, unit) == 0) {
    get_away(unit, to);
  } else {
    state_.fight.destination = to;
    state_.phase = Phase::strike;
  }
}

void Referee::get_away(int unit, Point to) {
  battle_.place(state_, unit, to);
  tell(Event::moved, unit, 0, 0, to.x, to.y);
}

void Referee::summon(int lemure, Point at) {
  Figure& figure = state_.units[lemure];
  figure = {.at = at,
            .life = static_cast<std::int16_t>(battle_.unit(lemure).card.life),
            .dealt = figure.dealt,
            .activated = !rules().lemures_act_at_once};
  battle_.place(state_, lemure, at);
  owe(state_.side, rules().summon_cost);
}

void Referee::cast(int caster, int target) {
  const Spell spell = battle_.unit(caster).spell.value_or(Spell{});
  const int protection = rules().spells_ignore_pr ? 0 : battle_.protection(state_, target);
  if (hurt(Event::damage, caster, target, spell.damage - protection) != 0) {
    battle_.remove(state_, target, Status::fallen);
  } else if (spell.cursed > 0) {
    Figure& figure = state_.units[target];
    const bool adds = rules().curses_add_up && figure.cursed > 0;
    figure.cursed =
        adds ? std::min(max_dice, figure.cursed + spell.cursed) : std::max<int>(figure.cursed, spell.cursed);
    figure.cursed_turns = std::max<int>(figure.cursed_turns, spell.cursed_turns);
    tell(Event::cursed, target, 0, 0, figure.cursed, figure.cursed_turns);
  }
  if (spell.remanent) return;
  const bool returns = rules().lemures_return && battle_.unit(caster).summoner != no_unit;
  battle_.remove(state_, caster, returns ? Status::reserve : Status::gone);
  tell(Event::vanish, caster);
}

void Referee::begin_fight(Fight::Kind kind, int attacker, int defender) {
  state_.fight = {.kind = kind,
                  .units = {static_cast<std::uint8_t>(attacker), static_cast<std::uint8_t>(defender)},
                  .destination = state_.fight.destination};
  state_.phase = Phase::vae_victis;
}

// The attacker (role 0) or the defender (role 1) as it stands.
Fighter Referee::fighter(int role) const {
  const Fight& fight = state_.fight;
  const int unit = fight.units[role];
  const int opponent = fight.units[1 - role];
  Fighter fighter = battle_.unit(unit).card;
  fighter.changes = battle_.changes(state_, unit);
  fighter.wounds_taken = fighter.life - state_.units[unit].life;
  fighter.cursed = state_.units[unit].cursed;
  fighter.vae_victis = fight.vae_victis[role];
  fighter.support = std::popcount(state_.contacts[opponent] & ~only(unit));
  fighter.charge = role == 0 && fight.kind == Fight::Kind::charge ? 1 : 0;
  if (fight.kind == Fight::Kind::shot) {
    fighter.damage = battle_.unit(unit).shot_damage;
    fighter.cover = role == 1 ? battle_.cover(state_, opponent, unit) : 0;
  }
  return fighter;
}

std::array<Attack, 2> Referee::attacks() const {
  const Fighter attacker = fighter(0);
  const Fighter defender = fighter(1);
  return {plan_attack(attacker, defender, state_.fight.kind == Fight::Kind::shot, rules()),
          state_.fight.one_sided() ? Attack{} : plan_attack(defender, attacker, false, rules())};
}

void Referee::begin_dice() {
  Fight& fight = state_.fight;
  const std::array<Attack, 2> planned = attacks();
  for (int role = 0; role < 2; ++role) {
    fight.rolls[role] = {planned[role].dice};
    fight.lowest_hit[role] = static_cast<std::uint8_t>(planned[role].lowest_hit);
    if (planned[role].pool > 0)
      tell(Event::pool, fight.units[role], fight.units[1 - role], planned[role].pool);
  }
  state_.phase = Phase::dice;
}

void Referee::roll(int face) {
  Fight& fight = state_.fight;
  const int role = fight.rolls[0].done() ? 1 : 0;
  tell(Event::die, fight.units[role], 0, face, static_cast<int>(fight.rolls[role].stage()));
  fight.rolls[role].add(face >= fight.lowest_hit[role]);
}

// Nobody falls until both blows have landed.
void Referee::resolve() {
  const Fight& fight = state_.fight;
  const std::array<Attack, 2> planned = attacks();
  Set slain = 0;
  for (int role = 0; role < 2; ++role) {
    const Attack& attack = planned[role];
    if (attack.pool == 0) continue;
    const int unit = fight.units[role];
    const int opponent = fight.units[1 - role];
    const int hits = fight.rolls[role].successes();
    tell(Event::hits, unit, 0, hits);
    slain |= hurt(Event::damage, unit, opponent, attack.suffered(hits));
    for (const int other : Members{attack.circular ? state_.contacts[unit] & ~only(opponent) : 0}) {
      const int damage = attack.suffered_by_bystander(hits, battle_.protection(state_, other), rules());
      slain |= hurt(Event::circular_strike, unit, other, damage);
    }
  }
  for (const int unit : Members{slain}) battle_.remove(state_, unit, Status::fallen);
  if (fight.kind == Fight::Kind::parting && !has(slain, fight.units[1]))
    get_away(fight.units[1], fight.destination);
  state_.phase = Phase::aftermath;
}

// Returns the target, as a set, if that was the last of its life.
Set Referee::hurt(Event kind, int source, int target, int damage) {
  if (damage <= 0) return 0;
  tell(kind, source, target, damage);
  Figure& figure = state_.units[target];
  const int taken = std::min<int>(damage, figure.life);
  figure.life -= taken;
  state_.units[source].dealt = std::min(state_.units[source].dealt + taken, 0xffff);
  return figure.life == 0 ? only(target) : 0;
}

}  // namespace enfilade::helldorado

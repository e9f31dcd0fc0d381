#include "enfilade/legion/pool/encounter.hpp"

namespace enfilade::legion::named {

using enum Keyword;

Encounter::Encounter(Shooter& shooter, const Party& defender, const Party& guardian, const GivenKeys& given)
    : shooter_(shooter),
      situation_(shooter.situation),
      defender_(defender),
      guardian_(guardian),
      given_(given) {
  const int in_sight = given[&Attack::visible].value_or(0);
  visible_ = defender.minis == 0 ? std::max(in_sight, 1)
             : in_sight == 0     ? defender.minis
                                 : std::min(in_sight, defender.minis);
}

Course Encounter::play(Choices& choices) {
  Course course;
  Scene scene(shooter_, defender_, guardian_, given_, choices);
  play_abilities(scene, choices, course);
  BySide<Combatant> units = scene.units(true);
  course.remarks = std::move(scene.remarks);
  if (!course.possible) return course;

  if (course.pool.salvo != nullptr && has_abilities()) {
    const std::vector<Pool> pools =
        shooter_.pools(*course.pool.salvo, units.attacker, {units.defender, visible_});
    course.pool = pools[choices.choose(Side::attacker, static_cast<int>(pools.size()))];
  }
  form(units, course);
  return course;
}

void Encounter::play_abilities(Scene& scene, Choices& choices, Course& course) {
  scene.play(Moment::activation_start);
  scene.play(Moment::free_action);
  if (shooter_.party.unit != nullptr) {
    const BySide<Combatant> units = scene.units();
    course.outlook = Outlook::of(units.attacker, units.defender);
    const Pools& pools = shooter_.pools(units.attacker, {units.defender, visible_});
    course.possible = !pools.best.empty();
    if (!course.possible) return;
    // An ability may reward a smaller salvo, or change its dice, which are then chosen last.
    if (!has_abilities()) {
      course.pool = pools.best[choices.choose(Side::attacker, static_cast<int>(pools.best.size()))];
    } else {
      course.pool.salvo = pools.salvos[choices.choose(Side::attacker, static_cast<int>(pools.salvos.size()))];
    }
    scene.salvo = course.pool.salvo;
    scene.gain(Side::attacker, Token::aim, -scene.salvo->aims_spent);
  }
  scene.play(Moment::form_pool);
  scene.play(Moment::defend);
}

void Encounter::form(BySide<Combatant>& units, Course& course) const {
  Combatant& attacker = units.attacker;
  Combatant& defender = units.defender;
  attacker.keywords.add(advanced_targeting, shooter_.party.aims_against(defender_));
  if (attacker.keywords[hunter] > 0 && defender.wounds > 0 && !defender_.is_vehicle())
    ++attacker.tokens[static_cast<int>(Token::aim)];
  if (defender.keywords[enrage] > 0 && defender.wounds >= defender.keywords[enrage]) defender.courage = 0;

  const Salvo* salvo = course.pool.salvo;
  const Engagement engagement{
      .attacker = attacker,
      .defender = defender,
      .edition = situation_.edition,
      .weapons = salvo != nullptr ? std::span(salvo->uses) : std::span<const WeaponUse>(),
      .melee = situation_.melee(),
      .band = situation_.band.value_or(0),
      .moved = situation_.moved,
      .rams = situation_.moved,
      .weak_point = true};
  const auto given_dice = [&](GivenKeys::Key key) { return given_[key].value_or(0); };
  const Dice dice = salvo != nullptr ? course.pool.dice
                                     : Dice{given_dice(&Attack::red), given_dice(&Attack::black),
                                            given_dice(&Attack::white)};
  Attack& attack = course.attack = form_attack(engagement, dice);
  add_guardian(attack, units.guardian);
  require_uncut(engagement, dice, attack);
  course.tenacious = tenacity_dice(engagement) > 0;

  attack.overrun = situation_.overrun ? 1 : 0;
  attack.attacker_wounds = static_cast<Count>(attacker.wounds);
  attack.attacker_dodge = unless(attacker.keywords[no_dodges], attacker.count(Token::dodge));
  attack.death_from_above &= situation_.high_ground;
  attack.attacker_mission &= situation_.on_mission;
  attack.defender_mission &= situation_.on_mission;
  attack.dug_in &= situation_.dug_in;
  size_up(defender, attack);
  override_keys(attack);

  const bool vehicle = given_[&Attack::resilience] || (defender_.unit != nullptr && defender_.is_vehicle());
  if (vehicle && attack.type != unit_type::vehicle)
    throw Error("defender.resilience", "only a vehicle has a resilience");
  if (defender_.unit == nullptr) return;
  const bool hero = defender_.unit->rank <= Rank::operative;
  attack.backup &= hero && situation_.band > 2 && defender.keywords[were_not_regs] == 0;
  course.ducks = defender.keywords[duck_and_cover] > 0 && situation_.ranged() && gains_by_ducking(attack);
  attack.suppression += course.ducks ? 1 : 0;
}

void Encounter::size_up(const Combatant& unit, Attack& attack) const {
  attack.wounds_taken = static_cast<Count>(unit.wounds);
  attack.minis = static_cast<Count>(defender_.minis);
  if (defender_.unit == nullptr) return;
  require_between("defender.minis", defender_.minis, 0, max_x);
  require_between("defender.health", defender_.health, 0, max_x);
  require_between("defender.last_health", defender_.last_health, 0, max_x);
  attack.health = static_cast<Count>(defender_.health);
  attack.last_health = static_cast<Count>(defender_.last_health);
  if (!defender_.is_vehicle()) return;
  require_between("defender.resilience", defender_.unit->card->resilience, 0, max_x);
  attack.resilience = static_cast<Count>(defender_.unit->card->resilience);
  attack.courage = 1;  // as in a scenario that gives none
}

// The keys that the parties and the pool have already taken up are left as they are.
void Encounter::override_keys(Attack& attack) const {
  for (const auto& [key, value] : given_) {
    const bool is_dice = key == &Attack::red || key == &Attack::black || key == &Attack::white;
    const bool taken_up =
        std::ranges::count(token_keys, key, &TokenKey::key) > 0 || key == &Attack::shielded ||
        key == &Attack::attacker_wounds || key == &Attack::wounds_taken || key == &Attack::minis ||
        (key == &Attack::health && defender_.unit != nullptr) || (is_dice && shooter_.party.unit == nullptr);
    if (!taken_up) attack.*key = value;
  }
}

// Whether one more suppression token gives cover, or a die from Danger Sense.
bool Encounter::gains_by_ducking(const Attack& attack) const {
  const int needed = situation_.edition.cover_needs_suppressed ? attack.courage : 1;
  return attack.courage > 0 && !defender_.is_vehicle() &&
         (attack.suppression + 1 == needed || attack.suppression < attack.danger_sense);
}

void require_guardian(const Party& guardian, const GivenKeys& given) {
  if (guardian.unit == nullptr) return;
  const bool may_gain_it = std::ranges::any_of(guardian.listeners, [](const Listener& listener) {
    return std::ranges::count(listener.ability->steps, Keyword::guardian, &AbilityStep::keyword) > 0;
  });
  if (given[&Attack::guardian].value_or(guardian.combatant.keywords[Keyword::guardian] +
                                        (may_gain_it ? 1 : 0)) == 0)
    throw Error("guardian", guardian.unit->name() + " does not have Guardian");
}

}  // namespace enfilade::legion::named

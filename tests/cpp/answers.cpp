// Prints answers to the last bit, so that builds for two processors can be compared line by line.
#include <cstdio>

#include "enfilade/dice/pool.hpp"
#include "enfilade/helldorado/duel.hpp"
#include "enfilade/helldorado/rolls.hpp"
#include "enfilade/legion/attack/batches.hpp"
#include "enfilade/legion/attack/focus.hpp"
#include "enfilade/legion/attack/odds.hpp"

using namespace enfilade;

namespace {

constexpr int questions = 60;
constexpr int rolls = 1000;

void print(const char* name, std::span<const double> chances) {
  std::printf("%s", name);
  for (const double chance : chances) std::printf(" %a", chance);
  std::printf("\n");
}

void print(const char* name, std::span<const std::uint8_t> rolled) {
  std::printf("%s ", name);
  for (const int result : rolled) std::printf("%02x", result);
  std::printf("\n");
}

int pick(dice::Stream& random, int least, int most) {
  return least + static_cast<int>(random.below(most - least + 1));
}

legion::Attack some_attack(dice::Stream& random) {
  using legion::Attack;
  Attack attack;
  for (const auto count : {&Attack::red, &Attack::black, &Attack::white}) attack.*count = pick(random, 1, 3);
  for (const auto count : {&Attack::aim, &Attack::precise, &Attack::critical, &Attack::pierce,
                           &Attack::impact, &Attack::armor, &Attack::dodge, &Attack::terrain_cover}) {
    attack.*count = pick(random, 0, 2);
  }
  attack.defense = pick(random, 0, 1) == 0 ? legion::defense_die::red : legion::defense_die::white;
  attack.minis = attack.visible = pick(random, 5, 9);
  return legion::checked(attack);
}

void answer_legion(dice::Stream& random, batch::Watch& watch) {
  using namespace legion;
  const Attack attack = some_attack(random);
  const Edition edition = edition_of(pick(random, 0, 1) == 0 ? RuleSet::current : RuleSet::classic);
  for (const Play play : {Play::best, Play::quick}) {
    print("attack", Odds(attack, edition, Goal{play}, watch).pmf(result::wounds));
    std::vector<std::uint8_t> wounds(rolls);
    RolledResults results;
    results[result::wounds] = batch::Column{"wounds", reinterpret_cast<std::byte*>(wounds.data()), 1};
    const Rows rows{rolls, attack, edition, {}, play, {}};
    roll_rows(rows, {.seed = random.next(), .threads = 2}, results, watch);
    print("attacks rolled", wounds);
  }
  const Focus::Ranked best = Focus({{attack}, {attack}}, edition, Play::quick, 0, watch).orders()[0];
  print("focus", std::array{best.value.chance, best.value.mean});
}

void answer_hell_dorado(dice::Stream& random, batch::Watch& watch) {
  using namespace helldorado;
  Exchange exchange;
  for (Fighter& fighter : exchange.fighters) {
    fighter.cbt = pick(random, 2, 8);
    fighter.defense = pick(random, 2, 5);
    fighter.pr = pick(random, 0, 2);
    fighter.life = pick(random, 6, 14);
    fighter.master_at_arms = pick(random, 0, 2);
    fighter.damage = {0, 2, 3, 5, 7, 9};
  }
  exchange.check();
  print("exchange", exchange.attacks()[0].hit_chances());
  print("duel", Duel(exchange).odds(watch).endings);
  std::vector<std::uint8_t> hits(rolls);
  roll_hits(exchange.attacks(), random.next(), 0, hits, batch::fastest_path());
  print("exchanges rolled", hits);
}

void answer_dice(dice::Stream& random, batch::Watch& watch) {
  const dice::Dice thrown{pick(random, 2, 4), {{0, 1}, {0, 1}, {1, 1}, {1, 1}, {2, 0}}};
  const dice::Pool pool({thrown}, {{.budget = pick(random, 1, 2)}}, {0, 1, 1, 2, 3, 5, 8, 13, 21}, {}, watch);
  print("pool", pool.odds(watch));
}

}  // namespace

int main() try {
  batch::Watch watch;
  for (int question = 0; question < questions; ++question) {
    dice::Stream random(1, question);
    answer_legion(random, watch);
    answer_hell_dorado(random, watch);
    answer_dice(random, watch);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}

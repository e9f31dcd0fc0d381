// The core on its own. Its answers are fixed, so a build for another processor must give the same ones.
#include <cmath>
#include <cstdio>

#include "enfilade/legion/attack/odds.hpp"
#include "enfilade/legion/battle/game.hpp"
#include "enfilade/legion/cards/card_set.hpp"
#include "enfilade/legion/pool/forming.hpp"
#include "enfilade/play/run.hpp"
#include "enfilade/words.hpp"

using namespace enfilade;
using namespace enfilade::legion;

namespace {

int passed = 0;
int failed = 0;

void check(bool holds, const char* claim) {
  ++(holds ? passed : failed);
  if (!holds) std::printf("failed: %s\n", claim);
}
#define CHECK(...) check((__VA_ARGS__), #__VA_ARGS__)

Data text(const char* words) { return {std::string(words)}; }
Data number(std::int64_t value) { return {value}; }
Data list(Data::List items) { return {std::move(items)}; }
Data table(Data::Table entries) { return {std::move(entries)}; }

CardSet house_cards() {
  const Data rifle = table({{"name", text("Rifle")}, {"dice", text("1 black")}, {"range", text("1-3")}});
  const Data wardens = table({{"name", text("Scrap Wardens")},
                              {"rank", text("commander")},
                              {"minis", number(4)},
                              {"courage", number(2)},
                              {"base_mm", number(27)},
                              {"keywords", list({text("Precise 1")})},
                              {"weapons", list({rifle})}});
  const Data luck = table({{"when", text("activation start")}, {"do", text("gain dodge 2")}});
  const Data coin = table({{"name", text("Lucky Coin")}, {"abilities", list({luck})}});
  const Data brute = table({{"name", text("Brute")}, {"minis", number(1)}, {"health", number(3)}});
  return read_as<CardSet>(table({{"units", list({wardens})}, {"upgrades", list({coin, brute})}}));
}

void solves_an_attack() {
  Attack attack;
  attack.black = 4;
  attack.aim = 2;
  attack.defense = defense_die::red;
  batch::Watch watch;
  const Odds odds(checked(attack), edition_of(RuleSet::current), Goal{}, watch);
  CHECK(std::abs(odds.mean(result::wounds) - 107.0 / 64) < 1e-12);
}

void fields_a_unit() {
  const FieldedUnit unit = house_cards().field("scrap wardens + Brute");
  CHECK(unit.minis.size() == 5);
  CHECK(unit.minis[0].health == 1 && unit.minis[1].health == 3);
  CHECK(KeywordValues(unit.keywords)[Keyword::precise] == 1);
}

void forms_a_pool() {
  KeywordValues launcher;
  launcher.set(Keyword::impact, 1);
  launcher.set(Keyword::anti_materiel, 1);
  const std::array weapons{WeaponUse{{0, 1, 1}, &launcher, 2}};
  const Combatant attacker;
  const Combatant walker{.keywords = {}, .type = unit_type::vehicle};
  const Edition edition = edition_of(RuleSet::current);
  const Engagement engagement{attacker, walker, edition, weapons, false, 2};
  const Attack attack = form_attack(engagement, weapon_dice(engagement));
  CHECK(attack.red == 0 && attack.black == 4 && attack.white == 0);
  CHECK(attack.impact == 2);
}

void refuses_a_bad_ability() {
  std::vector<std::string> suggestions;
  try {
    static_cast<void>(Ability::parse({.when = "ordered", .steps = "gain doge 1"}, Printing::upgrade));
  } catch (const UnknownWord& refusal) {
    suggestions = refusal.suggestions();
  }
  CHECK(!suggestions.empty() && suggestions[0] == "dodge");
}

battle::Plan skirmish() {
  constexpr geometry::Length side = 36 * geometry::inch;
  constexpr geometry::Length zone = 6 * geometry::inch;
  battle::Rules rules;
  for (const battle::RuleSwitch& row : battle::rule_switches) rules.*row.member = row.presets[1] != 0;
  const CardSet cards = house_cards();
  return {.edition = edition_of(RuleSet::classic),
          .rules = rules,
          .table = geometry::Table(side, side, {}),
          .zones = {{{{{0, 0}, {side, zone}}}, {{{0, side - zone}, {side, side}}}}},
          .mission = {},
          .units = {profile_of(cards.field("Scrap Wardens + Lucky Coin"), 0, rules),
                    profile_of(cards.field("Scrap Wardens + Brute"), 1, rules)},
          .hands = {}};
}

void plays_an_ability() {
  const battle::Game game(skirmish());
  battle::State state = game.start(false, {});
  while (state.units[0].order != battle::Order::activated) {
    const bool chance = game.actor(state) == play::Actor::chance;
    game.apply(state, chance ? game.chance_action(state, 0) : game.heuristic(state), {});
  }
  CHECK(state.units[0].count(Token::dodge) == 2);
}

void repeats_its_games() {
  std::uint64_t signature = 0;
  batch::Watch watch;
  const play::Run run{.seed = 1, .players = {play::Player::heuristic_1, play::Player::random}};
  play::play_games(
      *battle::engine(skirmish()), run, 50, 1, watch,
      [&](std::uint64_t, const play::Outcome&, const play::Playout& game) { signature ^= game.hash; });
  std::printf("signature %016llx\n", static_cast<unsigned long long>(signature));
  CHECK(signature == 0xa86bf81d69e56b35);
}

}  // namespace

int main() try {
  solves_an_attack();
  fields_a_unit();
  forms_a_pool();
  refuses_a_bad_ability();
  plays_an_ability();
  repeats_its_games();
  std::printf("%d passed, %d failed\n", passed, failed);
  return failed == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::printf("error: %s\n", error.what());
  return 1;
}

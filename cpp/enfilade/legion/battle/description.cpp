// The second observation layout: what one side may know, with the units' cards, the table and the mission.
#include <numeric>

#include "enfilade/legion/battle/game.hpp"
#include "enfilade/legion/battle/position.hpp"
#include "enfilade/play/features.hpp"

namespace enfilade::legion::battle {
namespace {

using play::Features;
using play::Part;

#define ENFILADE_WORD(name) #name,
constexpr auto stage_words = std::to_array<std::string_view>({ENFILADE_STAGES(ENFILADE_WORD)});
#undef ENFILADE_WORD

constexpr int longest_band = 5;
constexpr int victories = 16;
constexpr int secondaries = 16;
constexpr int token_kinds = 16;
constexpr int most_tokens = 12;  // that are shown, besides the battle's own points of interest

// Only what both players can see of a side.
void describe_side(const Position& at, int index, std::string_view whose, bool card_is_known, Features& out) {
  const Side& side = at.state.sides[index];
  const std::vector<Command>& cards = at.battle.hands[index];
  int enemy_points = 0;
  for (const int unit : Members{at.battle.armies[1 - index]}) enemy_points += at.profile(unit).points;
  out.put({whose, "score"}, side.score, at.battle.mission.victory == Victory::points ? enemy_points : 20);
  out.put({whose, "destroyed"}, side.destroyed, enemy_points);
  out.put({whose, "passes"}, side.passes, 4);
  for (int rank = 0; rank < ranks; ++rank) out.put({whose, "pool", rank}, side.pool[rank], 8);
  out.put({whose, "cards_in_hand"}, std::popcount(side.hand), max_hand);
  const Set discarded =
      those(all_below(cards.size()) & ~Set{side.hand}, [&](int card) { return !cards[card].standing; });
  for (int pips = 0; pips <= 4; ++pips) {
    const Set alike = those(discarded, [&](int card) { return cards[card].pips == pips; });
    out.put({whose, "discarded_with_pips", pips}, std::popcount(alike), 2);
  }
  const bool shown = card_is_known && side.card != absent;
  out.put({whose, "card_shown"}, shown);
  out.put({whose, "card_pips"}, shown ? cards[side.card].pips : 0, 4);
  out.put({whose, "card_orders"}, shown ? cards[side.card].orders : 0, 4);
}

void describe_hand(const Position& at, int viewer, Features& out) {
  const std::vector<Command>& cards = at.battle.hands[viewer];
  for (int card = 0; card < max_hand; ++card) {
    const bool held = has(at.state.sides[viewer].hand, card);
    out.put({"hand", "held", card}, held);
    out.put({"hand", "pips", card}, held ? cards[card].pips : 0, 4);
    out.put({"hand", "orders", card}, held ? cards[card].orders : 0, 4);
  }
}

void describe_game(const Position& at, int viewer, Features& out) {
  const State& state = at.state;
  const Mission& mission = at.battle.mission;
  out.begin(Part::game);
  out.put({"round"}, state.round, mission.rounds);
  out.put({"blue"}, state.blue == viewer);
  out.put({"priority"}, state.priority == viewer);
  out.put({"actions"}, state.activation.actions, 2);
  out.put({"attacks"}, state.activation.attacks, 2);
  out.one_of("stage", state.finished ? absent : static_cast<int>(state.task().stage), stage_words);
  out.length({"table", "width"}, at.battle.table.edges().high.x);
  out.length({"table", "depth"}, at.battle.table.edges().high.y);
  out.one_of("mission.victory", static_cast<int>(mission.victory), victories);
  out.one_of("mission.secondary", static_cast<int>(mission.secondary), secondaries);
  out.put({"mission", "rounds"}, mission.rounds, 10);
  out.put({"mission", "scoring"}, state.round >= mission.scoring_from);
  out.put({"mission", "winning_score"}, mission.winning_score, 20);
  describe_side(at, viewer, "own", true, out);
  describe_side(at, 1 - viewer, "enemy", !at.is_waiting(Stage::reveal), out);
  describe_hand(at, viewer, out);
}

// At each range, the hits that the living minis would roll, each with its best weapon. Band 0 is melee.
void describe_firepower(const Position& at, int index, Features& out) {
  const Profile& profile = at.profile(index);
  const int surge = profile.surge == AttackSurge::none ? 0 : 1;
  for (int band = 0; band <= longest_band; ++band) {
    std::array<int, max_minis> eighths{};
    for (const int each : Members{at.working_weapons(index)}) {
      const Weapon& weapon = profile.weapons[each];
      if (band == 0 ? !weapon.melee : band < weapon.shortest || band > weapon.longest) continue;
      const Dice& dice = weapon.dice;
      const int hits = dice.red * (6 + surge) + dice.black * (4 + surge) + dice.white * (2 + surge);
      const Set users = (band == 0 ? weapon.melee_users : weapon.ranged_users) & at.unit(index).alive;
      for (const int mini : Members{users}) eighths[mini] = std::max(eighths[mini], hits);
    }
    out.put({"hits_at_range", {}, band}, std::accumulate(eighths.begin(), eighths.end(), 0), 12 * 8);
  }
}

// A unit's own keywords, and the highest value of each among its weapons.
void describe_keywords(const Position& at, int index, Features& out) {
  for (int row = 0; row < keyword_count; ++row) {
    const auto keyword = static_cast<Keyword>(row);
    if (!has_role(keyword, keyword_role::of_unit | keyword_role::of_weapon)) continue;
    int value = at.keyword(index, keyword);
    if (has_role(keyword, keyword_role::of_weapon)) {
      for (const int weapon : Members{at.working_weapons(index)})
        value = std::max(value, at.profile(index).weapons[weapon].keywords[keyword]);
    }
    out.put({"keyword", row_of(keyword).key}, value, 4);
  }
}

void describe_unit(const Position& at, int index, int viewer, Features& out) {
  const Unit& unit = at.unit(index);
  const Profile& profile = at.profile(index);
  const bool stands = has(at.state.standing, index);
  out.begin(Part::unit);
  out.put({"present"}, 1);
  out.put({"own"}, profile.side == viewer);
  out.put({"living"}, has(at.state.living, index));
  out.put({"on_table"}, stands);
  out.put({"deciding"}, !at.state.finished && at.state.task().unit == index);
  out.length({"x"}, stands ? unit.minis[0].x : 0);
  out.length({"y"}, stands ? unit.minis[0].y : 0);
  out.put({"facing", "x"}, geometry::directions[unit.facing].x, geometry::direction_scale);
  out.put({"facing", "y"}, geometry::directions[unit.facing].y, geometry::direction_scale);
  out.put({"minis_left"}, at.minis_left(index), max_minis);
  out.put({"wounds"}, at.wounds(index), 16);
  out.put({"ordered"}, unit.order == Order::faceup);
  out.put({"activated"}, unit.order == Order::activated);
  for (std::size_t token = 0; token < token_names.size(); ++token)
    out.put({"tokens", token_names[token]}, unit.tokens[token], 4);
  out.put({"damaged"}, unit.damage == Damage::damaged);
  out.put({"disabled"}, unit.damage == Damage::disabled);
  out.put({"exhausted"}, std::popcount(unit.exhausted), 4);
  out.put({"in_melee"}, unit.melee != 0);
  out.put({"bounty"}, unit.bounty);
  out.put({"holds_asset"}, at.holds_asset(index));
  out.put({"intel"}, at.state.mission.is_marked(index, Assignment::intel));
  out.put({"vanguard"}, at.state.mission.is_marked(index, Assignment::vanguard));
  out.put({"marked_target"}, at.state.mission.is_marked(index, Assignment::marked));

  out.one_of("rank", static_cast<int>(unit.rank), rank_names);
  out.put({"vehicle"}, !profile.is_trooper());
  out.put({"points"}, profile.points, 300);
  out.put({"minis"}, profile.minis, max_minis);
  out.put({"health"}, profile.health, 16);
  out.put({"courage"}, at.courage(index), 6);
  out.put({"resilience"}, profile.resilience, 16);
  out.put({"speed"}, at.speed(index), top_speed);
  out.length({"radius"}, profile.radius);
  out.put({"defense"}, static_cast<int>(profile.defense), 2);
  out.put({"attack_surge"}, static_cast<int>(profile.surge), 2);
  out.put({"defense_surge"}, static_cast<int>(profile.defense_surge));
  describe_firepower(at, index, out);
  describe_keywords(at, index, out);
}

struct Role {
  int zone = 0;  // 1 for the viewer's, and -1 for the other side's
  bool point_of_interest = false;
  int worth = 0;
  bool marker = false;
  const MissionToken* token = nullptr;
  int owner = 0;  // of the token: 1 for the viewer, and -1 for the enemy
};

void describe_area(const geometry::Piece& piece, Role role, Features& out) {
  out.begin_area(piece);
  out.put({"zone"}, role.zone);
  out.put({"point_of_interest"}, role.point_of_interest);
  out.put({"worth"}, role.worth, 4);
  out.put({"marker"}, role.marker);
  out.one_of("token", role.token == nullptr ? absent : static_cast<int>(role.token->kind), token_kinds);
  out.put({"token_owner"}, role.owner);
  out.put({"token_count"}, role.token == nullptr ? 0 : role.token->count, 3);
}

void describe_areas(const Position& at, int viewer, Features& out) {
  for (const int side : {viewer, 1 - viewer}) {
    for (const Box& zone : at.zones(side)) describe_area({zone}, {.zone = side == viewer ? 1 : -1}, out);
  }
  const auto& points = at.battle.mission.points_of_interest;
  for (int piece = 0; piece < std::ssize(at.battle.table.pieces()); ++piece) {
    const auto point = std::ranges::find(points, piece, &PointOfInterest::piece);
    if (point == points.end() && !has(at.battle.loose, piece))
      describe_area(at.table().piece(piece), {}, out);
  }
  for (int index = 0; index < std::ssize(points) + most_tokens; ++index) {
    if (!has(at.state.mission.lying, index)) {
      out.begin(Part::area);
      continue;
    }
    const MissionToken& token = at.token(index);
    describe_area(token.shape(),
                  {.point_of_interest = is_point(token.kind),
                   .worth = index < std::ssize(points) ? points[index].worth : 0,
                   .token = &token,
                   .owner = token.side == absent   ? 0
                            : token.side == viewer ? 1
                                                   : -1},
                  out);
  }
  for (const Marker& marker : at.state.placed()) {
    const Base base = marker.base();
    describe_area({{base.centre, base.centre}, base.radius}, {.marker = true}, out);
  }
  for (int unused = at.state.marker_count; unused < max_markers; ++unused) out.begin(Part::area);
}

}  // namespace

void Game::describe(const State& state, play::Actor viewer, play::Features& out) const {
  const Position at{battle_, state};
  const int side = viewer == play::Actor::second ? 1 : 0;
  describe_game(at, side, out);
  for (int unit = 0; unit < unit_count(); ++unit) describe_unit(at, unit, side, out);
  describe_areas(at, side, out);
}

}  // namespace enfilade::legion::battle

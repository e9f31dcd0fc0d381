// The second observation layout, with the fighters' cards and the table. Nothing is hidden in Hell Dorado.
#include <bit>

#include "enfilade/helldorado/battle/game.hpp"
#include "enfilade/play/features.hpp"

namespace enfilade::helldorado {
namespace {

using play::Features;
using play::Part;

bool is_fighting(const State& state) {
  return state.phase == Phase::vae_victis || state.phase == Phase::dice;
}

void describe_company(const Company& company, std::string_view whose, Features& out) {
  out.put({whose, "base_light"}, company.base.light, 20);
  out.put({whose, "base_dark"}, company.base.dark, 20);
  out.put({whose, "light"}, company.current.light, 20);
  out.put({whose, "dark"}, company.current.dark, 20);
  out.put({whose, "light_majority"}, company.majority == Tint::light);
  out.put({whose, "dark_majority"}, company.majority == Tint::dark);
  out.put({whose, "score"}, company.score, 400);
  out.put({whose, "killed"}, company.killed, 400);
}

void describe_game(const Battle& battle, const State& state, int viewer, Features& out) {
  out.begin(Part::game);
  out.put({"round"}, state.round, battle.rules().turns);
  out.put({"rounds"}, battle.rules().turns, 10);
  out.one_of("phase", static_cast<int>(state.phase), static_cast<int>(Phase::deploy) + 1);
  out.put({"own_go"}, state.side == viewer);
  out.put({"dominance"}, state.dominance == viewer);
  out.put({"opening"}, state.opening);
  out.put({"walked"}, state.walked);
  out.put({"debt"}, state.debt.count, 10);
  out.put({"debt_is_permanent"}, state.debt.permanent);
  out.one_of("fight", is_fighting(state) ? static_cast<int>(state.fight.kind) : -1,
             static_cast<int>(Fight::Kind::parting) + 1);
  for (int role = 0; role < 2; ++role)
    out.put({"vae_victis", {}, role}, state.fight.vae_victis[role], max_dice);
  out.length({"table", "width"}, battle.plan().table.edges().high.x);
  out.length({"table", "depth"}, battle.plan().table.edges().high.y);
  describe_company(state.companies[viewer], "own", out);
  describe_company(state.companies[1 - viewer], "enemy", out);
}

// Its stats are those that it has now, after abilities, orders and the zone of conflict.
void describe_card(const Battle& battle, const State& state, int index, Features& out) {
  const Unit& unit = battle.unit(index);
  const Fighter& card = unit.card;
  const Changes changes = battle.changes(state, index);
  out.one_of("rank", static_cast<int>(unit.rank), static_cast<int>(Rank::lemure) + 1);
  out.one_of("tint", static_cast<int>(unit.tint), 3);
  out.put({"cost"}, unit.cost, 100);
  out.length({"radius"}, unit.radius);
  out.put({"full_life"}, card.life, 30);
  out.put({"wounded_at"}, card.wounded_at, 30);
  out.put({"cmd"}, card.cmd, 10);
  out.put({"cbt"}, card.cbt == dash ? 0 : card.cbt + changes.cbt, 15);
  out.put({"tir"}, card.tir == dash ? 0 : card.tir + changes.tir, 15);
  out.put({"defense"}, card.defense + changes.defense, 7);
  out.put({"pr"}, battle.protection(state, index), 10);
  out.length({"stride"}, battle.stride(state, index));
  out.length({"range"}, unit.range);
  for (int hits = 1; hits <= max_dice; ++hits) {
    out.put({"damage", {}, hits}, card.damage[hits], 20);
    out.put({"shot_damage", {}, hits}, unit.shot_damage[hits], 20);
  }
  out.length({"spell", "range"}, unit.spell ? unit.spell->range : 0);
  out.put({"spell", "damage"}, unit.spell ? unit.spell->damage : 0, 20);
  out.put({"spell", "cursed"}, unit.spell ? unit.spell->cursed : 0, max_dice);
  out.put({"master_at_arms"}, card.master_at_arms, max_dice);
  out.put({"circular_strike"}, card.circular_strike != 0);
  out.put({"bloodthirsty"}, battle.bloodthirsty(state, index));
  out.put({"frightening"}, has(battle.kinds().frightening, index));
  out.put({"teleports"}, battle.teleports(state, index));
}

void describe_unit(const Battle& battle, const State& state, int index, int viewer, Features& out) {
  const Figure& figure = state.units[index];
  out.begin(Part::unit);
  out.put({"present"}, 1);
  out.put({"own"}, battle.side_of(index) == viewer);
  out.put({"on_table"}, has(state.standing, index));
  out.put({"in_reserve"}, figure.status == Status::reserve);
  out.put({"waiting"}, has(state.waiting, index));
  out.put({"contacts"}, std::popcount(state.contacts[index]), 4);
  out.put({"active"}, state.active == index);
  out.put({"attacking"}, is_fighting(state) && state.fight.units[0] == index);
  out.put({"defending"}, is_fighting(state) && state.fight.units[1] == index);
  out.length({"x"}, figure.at.x);
  out.length({"y"}, figure.at.y);
  out.put({"life"}, figure.life, 30);
  out.put({"cursed"}, figure.cursed, max_dice);
  out.put({"cursed_turns"}, figure.cursed_turns, 10);
  describe_card(battle, state, index, out);
}

}  // namespace

void Game::describe(const State& state, play::Actor viewer, play::Features& out) const {
  const int side = viewer == play::Actor::second ? 1 : 0;
  const Plan& plan = battle_.plan();
  describe_game(battle_, state, side, out);
  for (int unit = 0; unit < unit_count(); ++unit) describe_unit(battle_, state, unit, side, out);
  // The table comes first, so that a bare one has the same columns as any other.
  out.begin_area({plan.table.edges()});
  out.put({"pr"}, 0);
  for (int piece = 0; piece < std::ssize(plan.table.pieces()); ++piece) {
    out.begin_area(plan.table.piece(piece));
    out.put({"pr"}, plan.cover_pr[piece], 10);
  }
}

}  // namespace enfilade::helldorado

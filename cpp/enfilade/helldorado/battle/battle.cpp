#include "enfilade/helldorado/battle/battle.hpp"

#include <iterator>
#include <set>
#include <string>
#include <utility>

#include "enfilade/error.hpp"

namespace enfilade::helldorado {
namespace {

// Its X, or 0 if the unit does not have it.
int ability(const Unit& unit, std::string_view name) {
  const auto found = unit.abilities.find(name);
  return found == unit.abilities.end() ? 0 : found->second;
}

void check_counts(const Plan& plan) {
  require_between("units", std::ssize(plan.units), 2, 2 * max_side_units);
  require_between("zones", std::ssize(plan.zones), 0, max_zones);
  require_between("terrain", std::ssize(plan.cover_pr), std::ssize(plan.table.pieces()),
                  geometry::max_pieces);
  for (const Unit& unit : plan.units) {
    require_between("side", unit.side, 0, 1);
    require_between("summoner", unit.summoner, no_unit, std::ssize(plan.units) - 1);
    require_between("wounds_taken", unit.card.wounds_taken, 0, unit.card.life - 1);
  }
  std::array<int, 2> orders{};
  for (const Order& order : plan.orders) {
    require_between("giver", order.giver, 0, std::ssize(plan.units) - 1);
    const int side = plan.units[order.giver].side;
    if (++orders[side] > max_side_orders) {
      throw Error("sides[" + std::to_string(side) + "]",
                  "has more orders than the limit of " + std::to_string(max_side_orders));
    }
  }
}

}  // namespace

Battle::Battle(Plan plan) : plan_(std::move(plan)), traits_(plan_.units.size()) {
  check_counts(plan_);
  for (int index = 0; index < size(); ++index) enlist(index);
  screens_ = plan_.table.at_least_as_tall_as(rules().figure_height * geometry::millimetre);
  for (int piece = 0; piece < std::ssize(plan_.table.pieces()); ++piece) {
    if (plan_.cover_pr[piece] > 0) covering_ |= only(piece);
  }
  const State opening = deploy(false);
  for (int side = 0; side < 2; ++side) {
    const std::string field = "sides[" + std::to_string(side) + "]";
    const Muster& company = musters_[side];
    if (wiped_out(opening, side)) throw Error(field, "needs a fighter that is no lemure");
    require_between(field + ".fighters", std::popcount(kinds_.side[side]), 1, max_side_units);
    require_between(field + ".cmd", company.marked.total() + company.unmarked, 0, max_tokens);
    require_between(field + ".unmarked_dark", plan_.unmarked_dark[side].value_or(0), 0, company.unmarked);
  }
}

void Battle::enlist(int index) {
  Unit& unit = plan_.units[index];
  unit.card.master_at_arms = ability(unit, "master_at_arms");
  unit.card.circular_strike = ability(unit, "circular_strike");
  const auto join = [&](Set& kind, bool belongs) { kind |= belongs ? only(index) : 0; };
  join(kinds_.side[unit.side], true);
  join(kinds_.officers, unit.rank == Rank::officer);
  join(kinds_.lemures, unit.rank == Rank::lemure);
  join(kinds_.fighting, unit.card.cbt != dash);
  join(kinds_.frightening, ability(unit, "frightening") > 0);
  join(kinds_.enlightened, ability(unit, "enlightened") > 0);
  join(kinds_.bloodthirsty, ability(unit, "bloodthirsty") > 0);
  join(kinds_.deploying, unit.deploys);
  if (unit.summoner != no_unit) join(traits_[unit.summoner].lemures, true);

  traits_[index].radius = unit.radius;
  for (const Tint majority : {Tint::none, Tint::light, Tint::dark}) derive_abilities(index, majority);
  for (int zone = 0; zone < std::ssize(plan_.zones); ++zone) {
    const std::string& faction = plan_.zones[zone].faction;
    if (faction.empty() || faction == unit.faction) traits_[index].zones |= only(zone);
  }

  if (unit.rank == Rank::lemure) return;
  Muster& company = musters_[unit.side];
  const int cmd = unit.card.cmd;
  if (unit.tint == Tint::none) {
    company.unmarked += cmd;
  } else {
    company.marked = company.marked + Tokens::of(unit.tint, cmd);
  }
  company.prescient += ability(unit, "prescient");
  auto& [score, fighters, officer_cmd] = company.claim;
  score += (unit.rank == Rank::trooper ? 0 : cmd) + (ability(unit, "insignificant") > 0 ? 0 : 1) +
           ability(unit, "first_contact");
  fighters += 1;
  officer_cmd += unit.rank == Rank::officer ? cmd : 0;
}

void Battle::derive_abilities(int index, Tint majority) {
  const Unit& unit = plan_.units[index];
  std::set<std::string_view> active;
  for (const auto& held : unit.abilities) active.insert(held.first);
  if (majority != Tint::light) active.erase("enlightened");
  if (majority != Tint::dark) active.erase("bloodthirsty");

  Changes& changes = traits_[index].changes[static_cast<int>(majority)];
  if (active.contains("enlightened")) active.insert("fanatic");
  if (active.contains("bloodthirsty")) {
    if (rules().bloodthirsty_teleports) active.insert("teleportation");
    if (rules().bloodthirsty_adds_dpt) changes.dpt += ability(unit, "bloodthirsty");
  }
  for (const std::string_view name : active) {
    if (const auto effect = plan_.effects.find(name); effect != plan_.effects.end())
      changes += effect->second;
  }
  traits_[index].teleports[static_cast<int>(majority)] = active.contains("teleportation");
}

State Battle::deploy(bool swapped) const {
  State state;
  for (int index = 0; index < size(); ++index) {
    const Unit& unit = plan_.units[index];
    Figure& figure = state.units[index];
    figure.life = static_cast<std::int16_t>(unit.card.life_left());
    figure.cursed = static_cast<std::uint8_t>(unit.card.cursed);
    figure.cursed_turns = static_cast<std::uint8_t>(unit.card.cursed_turns);
    if (unit.summoner != no_unit) continue;
    const Point at = swapped ? plan_.table.edges().high - unit.at : unit.at;
    if (const Refusal refusal = refuse_place(state, index, at); !refusal.empty()) {
      throw Error("sides[" + std::to_string(unit.side) + "].fighters",
                  unit.name + " cannot start there" + (swapped ? " once the sides swap edges (" : " (") +
                      std::string(refusal) + ")");
    }
    place(state, index, at);
  }
  for (int side = 0; side < 2; ++side) {
    state.companies[side].base = state.companies[side].current = musters_[side].marked;
  }
  return state;
}

}  // namespace enfilade::helldorado

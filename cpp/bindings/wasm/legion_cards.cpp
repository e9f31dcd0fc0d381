#include "bindings/wasm/legion_cards.hpp"

#include <map>

#include "bindings/wasm/data.hpp"
#include "enfilade/legion/army/eligibility.hpp"

namespace enfilade::wasm {
namespace {

using namespace legion;

struct Loaded {
  std::vector<UnitCard> units;
  std::vector<UpgradeCard> upgrades;
  std::vector<UpgradeTerms> terms;

  static void fields(auto& self, auto&& visit) {
    visit("units", self.units), visit("upgrades", self.upgrades), visit("upgrades", self.terms);
  }

  [[nodiscard]] Upgrade upgrade(std::size_t place) const { return {&upgrades.at(place), &terms.at(place)}; }
};

std::map<int, Loaded>& sets() {
  static std::map<int, Loaded> loaded;
  return loaded;
}

const Loaded& set_of(const val& unit) { return sets().at(unit["set"].as<int>()); }

val load(int number, const val& cards) {
  sets()[number] = read_as<Loaded>(to_data(cards, ""));
  return val::null();
}

val drop(int number) {
  sets().erase(number);
  return val::null();
}

Buyer buyer_from(const val& unit) {
  const Loaded& set = set_of(unit);
  Buyer buyer{
      &set.units.at(unit["unit"].as<int>()), emscripten::vecFromJSArray<std::string>(unit["otherNames"]), {}};
  for (const val& place : unit["upgrades"]) buyer.taken.push_back(set.upgrade(place.as<int>()));
  return buyer;
}

val misfit(const val& unit, int upgrade) {
  return to_js(buyer_from(unit).misfit(set_of(unit).upgrade(upgrade)));
}

val suits(const val& unit, int upgrade, const std::string& army) {
  return to_js(buyer_from(unit).suits(set_of(unit).upgrade(upgrade), army));
}

val overfilled(const val& unit) { return to_js(buyer_from(unit).overfilled()); }

// The places of the upgrades that it could add.
val offered(const val& unit) {
  const Loaded& set = set_of(unit);
  const Buyer buyer = buyer_from(unit);
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < set.upgrades.size(); ++place) {
    if (buyer.has_room_for(set.upgrade(place)) && buyer.suits(set.upgrade(place), ""))
      places.push_back(place);
  }
  return to_js(places);
}

EMSCRIPTEN_BINDINGS(legion_cards) {
  offer<load>("loadCards");
  offer<drop>("dropCards");
  offer<misfit>("misfit");
  offer<suits>("suits");
  offer<overfilled>("overfilled");
  offer<offered>("upgradesOffered");
}

}  // namespace

FieldedUnit fielded_from(const val& given) {
  const Loaded& set = set_of(given);
  std::vector<std::shared_ptr<const UpgradeCard>> upgrades;
  for (const val& place : given["upgrades"]) {
    upgrades.push_back(std::make_shared<UpgradeCard>(set.upgrades.at(place.as<int>())));
  }
  return FieldedUnit(std::make_shared<UnitCard>(set.units.at(given["unit"].as<int>())), std::move(upgrades));
}

}  // namespace enfilade::wasm

#include "enfilade/legion/army/eligibility.hpp"

#include <algorithm>
#include <cctype>

#include "enfilade/legion/cards/fielded.hpp"
#include "enfilade/words.hpp"

namespace enfilade::legion {
namespace {

bool is_joining(std::string_view test) { return test == "all" || test == "any" || test == "not"; }

bool holds(const std::vector<std::string>& words, const std::string& word) {
  return std::ranges::find(words, word) != words.end();
}

// Empty for mercenaries and Mandalorians, who have none of their own.
std::string_view side_of(std::string_view faction) {
  if (faction == "empire" || faction == "separatist") return "dark";
  return faction == "rebel" || faction == "republic" ? "light" : "";
}

std::string spaced(std::string key) {
  std::ranges::replace(key, '_', ' ');
  return key;
}

// A key gains capitals. A name, which has some, stays as it is.
std::string in_words(const std::string& value) {
  if (std::ranges::any_of(value, [](unsigned char c) { return std::isupper(c) != 0; })) return value;
  std::string words = spaced(value);
  bool starts_word = true;
  for (char& letter : words) {
    const auto code = static_cast<unsigned char>(letter);
    if (starts_word) letter = static_cast<char>(std::toupper(code));
    starts_word = std::isalpha(code) == 0;
  }
  return words;
}

}  // namespace

void read(const Data& data, Restriction& restriction, const std::string& field) {
  const auto& tests = data.as<Data::Table>(field, "a table of keys and values");
  if (tests.size() != 1) throw Error(field, "must hold one test");
  const auto& [test, wanted] = tests[0];
  restriction.test = test;
  if (is_joining(test)) return read(wanted, restriction.parts, field + "." + test);
  read(wanted, restriction.value, field + "." + test);
}

std::string Restriction::text() const {
  if (!is_joining(test)) {
    return in_words(value) + (test == "side" || test == "slot" || test == "defense" ? " " + test : "");
  }
  std::string joined;
  for (const Restriction& part : parts) {
    if (!joined.empty()) joined += test == "all" ? " and " : " or ";
    joined += part.parts.size() > 1 ? "(" + part.text() + ")" : part.text();
  }
  return test == "not" ? "not " + joined : joined;
}

bool Buyer::passes(const Restriction& restriction, const UnitCard& form, std::string_view side) const {
  const std::string& test = restriction.test;
  const auto part_passes = [&](const Restriction& part) { return passes(part, form, side); };
  if (test == "all") return std::ranges::all_of(restriction.parts, part_passes);
  if (is_joining(test)) return std::ranges::any_of(restriction.parts, part_passes) == (test == "any");

  const std::string key = fold(restriction.value);
  const auto is = [&](std::string_view word) { return fold(word) == key; };
  if (test == "side") {
    const std::string_view own = side_of(form.faction).empty() ? side : side_of(form.faction);
    return own.empty() || is(own);
  }
  if (test == "keyword") return std::ranges::any_of(form.keywords, is, &PrintedKeyword::name);
  if (test == "slot") return holds(form.slots, key);
  if (test == "name") return is(form.name) || is(form.full_name()) || std::ranges::any_of(other_names, is);
  if (test == "rank") return is(rank_names[static_cast<int>(form.rank)]);
  if (test == "defense") return is(form.defense == DefenseDie::red ? "red" : "white");
  return (test == "title" && is(form.title)) || (test == "faction" && is(form.faction)) ||
         (test == "type" && is(form.type)) || (test == "affiliation" && is(form.affiliation));
}

std::vector<std::string> Buyer::slots(const UpgradeCard* but) const {
  std::vector<std::string> all = card->slots;
  for (const auto& [other, terms] : taken) {
    const auto& takers = terms->adds_slots_for;
    if (other == but || (takers && !passes(*takers, *card, ""))) continue;
    all.insert(all.end(), other->adds_slots.begin(), other->adds_slots.end());
  }
  return all;
}

UnitCard Buyer::equipped(const UpgradeCard* but) const {
  UnitCard form = *card;
  std::vector<std::shared_ptr<const UpgradeCard>> others;
  std::optional<Rank> new_rank;
  for (const auto& [other, terms] : taken) {
    if (other == but) continue;
    others.push_back(std::make_shared<UpgradeCard>(*other));
    if (!new_rank) new_rank = terms->new_rank;
  }
  form.keywords = FieldedUnit(std::make_shared<UnitCard>(*card), std::move(others)).keywords;
  form.slots = slots(but);
  form.rank = new_rank.value_or(card->rank);
  return form;
}

bool Buyer::may_do_without_slot(const UpgradeTerms& terms) const {
  return terms.needs_no_slot || (terms.no_slot_for && passes(*terms.no_slot_for, *card, ""));
}

std::optional<std::string> Buyer::misfit(Upgrade upgrade, std::string_view side) const {
  const UpgradeCard& wanted = *upgrade.card;
  const UpgradeTerms& terms = *upgrade.terms;
  if (wanted.slot != "counterpart" && !may_do_without_slot(terms) && !holds(slots(), wanted.slot)) {
    return card->name + " has no " + spaced(wanted.slot) + " slot for " + wanted.name;
  }
  const auto lets_take = [&](Upgrade other) { return holds(other.terms->lets_take, wanted.id); };
  if (!terms.only || passes(*terms.only, *card, side) || std::ranges::any_of(taken, lets_take)) return {};
  UnitCard form = equipped(&wanted);
  if (passes(*terms.only, form, side)) return {};
  for (const auto& [other, its_terms] : taken) {
    if (other == &wanted || its_terms->affiliation.empty()) continue;
    form.affiliation = its_terms->affiliation;
    if (passes(*terms.only, form, side)) return {};
  }
  return wanted.name + " is only for " + terms.only->text() + ", not " + card->full_name();
}

bool Buyer::suits(Upgrade upgrade, std::string_view army) const {
  if (army.empty() && !side_of(card->faction).empty()) army = card->faction;
  const std::string& faction = upgrade.terms->faction;
  return (army.empty() || side_of(faction).empty() || faction == army) && !misfit(upgrade, side_of(army));
}

bool Buyer::has_room_for(Upgrade upgrade) const {
  const std::string& slot = upgrade.card->slot;
  const auto filled = std::ranges::count_if(taken, [&](Upgrade other) { return other.card->slot == slot; });
  const auto owned = std::ranges::count(slots(), slot);
  return std::ranges::count(taken, upgrade.card, &Upgrade::card) == 0 && (owned == 0 || filled < owned);
}

std::vector<std::string> Buyer::overfilled() const {
  const std::vector<std::string> owned = slots();
  std::vector<std::string> notes;
  for (const Upgrade one : taken) {
    const std::string& slot = one.card->slot;
    std::string names;
    int filled = 0;
    for (const auto& [other, terms] : taken) {
      if (other->slot != slot) continue;
      names += (names.empty() ? "" : " and ") + other->name;
      // A card that may do without its slot still fills one on a unit that has it.
      filled += !may_do_without_slot(*terms) || holds(owned, slot);
    }
    const std::string note =
        "Not a legal unit: " + card->name + " has too few " + spaced(slot) + " slots for " + names;
    if (filled > std::ranges::count(owned, slot) + (slot == "counterpart") && !holds(notes, note))
      notes.push_back(note);
  }
  return notes;
}

}  // namespace enfilade::legion

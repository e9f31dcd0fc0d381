// Reads one step of an ability.
#include "enfilade/legion/cards/phrase.hpp"
#include "enfilade/words.hpp"

namespace enfilade::legion {
namespace {

constexpr int most_speed = 3;
constexpr auto colour_names = std::to_array<std::string_view>({"red", "black", "white"});

constexpr auto verb_spellings = [] {
  std::array<std::string_view, verb_rows.size()> spellings{};
  for (std::size_t row = 0; row < spellings.size(); ++row) spellings[row] = verb_rows[row].spelling;
  return spellings;
}();

// A lasting step that has words of its own, and the most that may follow them.
struct Change {
  std::string_view spelling;
  Keyword keyword;
  int most = 0;
};

// clang-format off
constexpr auto changes = std::to_array<Change>({
  {"upgrade dice", Keyword::upgraded_dice, 40},       {"downgrade dice", Keyword::downgraded_dice, 40},
  {"upgrade defense", Keyword::upgraded_defense, 40}, {"downgrade defense", Keyword::downgraded_defense, 40},
  {"reroll dice", Keyword::free_rerolls, 20},         {"card weapon", Keyword::card_weapon},
  {"surge hit", Keyword::surge_to_hit},               {"surge crit", Keyword::surge_to_crit},
  {"surge block", Keyword::surge_to_block},           {"speed +", Keyword::faster, 3},
  {"speed -", Keyword::slower, 3},                    {"speed", Keyword::set_speed, 3},
  {"courage +", Keyword::braver, 40},                 {"courage none", Keyword::no_courage},
  {"keep aim", Keyword::keeps_aim, 20},               {"keep dodge", Keyword::keeps_dodge, 20},
  {"keep surge", Keyword::keeps_surge, 20},           {"keep observation", Keyword::keeps_observation, 20},
  {"keep suppression", Keyword::keeps_suppression, 20},
  {"forbid spending aim", Keyword::no_aims},          {"forbid spending dodge", Keyword::no_dodges},
  {"forbid spending surge", Keyword::no_surges},      {"forbid spending standby", Keyword::no_standby},
});

constexpr auto relations = std::to_array<Change>({
  {"back up", Keyword::backs_up},              {"must attack", Keyword::must_attack},
  {"coordinate", Keyword::also_coordinates},   {"take orders from", Keyword::takes_orders},
  {"forbid orders from", Keyword::refuses_orders},
  {"borrow 1", Keyword::borrows_one},          {"borrow all", Keyword::borrows_all},
});
// clang-format on

template <std::size_t size>
constexpr auto spellings_of(const std::array<Change, size>& rows) {
  std::array<std::string_view, size> spellings{};
  std::ranges::transform(rows, spellings.begin(), &Change::spelling);
  return spellings;
}

}  // namespace

void Phrase::read_keyword(AbilityStep& step) {
  namespace role = keyword_role;
  step.keyword = keyword();
  const bool gives = step.verb == Verb::keyword;
  const bool has_colon = row_of(step.keyword).name.find(':') != std::string_view::npos;
  if (step.keyword == Keyword::ai && gives) refuse("needs one action, as in 'AI: Attack'");
  const bool needs_words = gives && has_role(step.keyword, role::of_words);
  const std::string_view own_text = std::string_view(text_).substr(0, text_.find(" if "));
  if (has_role(step.keyword, role::printed_only) || needs_words ||
      (!has_colon && own_text.find(':') != std::string::npos)) {
    step.verb = Verb::unmodelled;
    next_ = words_.size();
    return;
  }
  if (gives && !ended() && !comes("for") && !comes("if")) {
    step.amount = amount(most_x);
  } else if (step.keyword == Keyword::armor) {
    step.amount.each = unlimited;
  }
  if (!gives || step.keyword != Keyword::guardian || !take("for (")) return;
  --next_;
  step.toward = bracketed();
}

void Phrase::read_roll(AbilityStep& step) {
  step.amount = amount(most_x);
  step.roll.colour = expect(colour_names, "colour");
  step.roll.defense = expect(std::to_array<std::string_view>({"attack", "defense"}), "kind of die") == 1;
  if (step.roll.defense && step.roll.colour == 1) refuse("asks for black defense dice, which do not exist");
  if (!take("for")) return;
  const std::size_t first = next_;
  step.roll.faces = faces();
  for (const std::string& word : std::span(words_).subspan(first, next_ - first)) {
    if (step.roll.defense ? word == "hit" || word == "crit" : word == "block")
      refuse("names the face '" + word + "', which that die lacks");
  }
}

// `rule` and `forbid` are followed by the key of an unprinted keyword, less the prefix.
void Phrase::read_rule(AbilityStep& step, std::string_view prefix) {
  std::vector<std::string> keys;
  std::vector<Keyword> keywords;
  for (int row = 0; row < keyword_count; ++row) {
    const auto keyword = static_cast<Keyword>(row);
    const std::string_view key = row_of(keyword).key;
    if (!has_role(keyword, keyword_role::by_rule) || key.starts_with("no_") != !prefix.empty()) continue;
    std::ranges::replace(keys.emplace_back(key.substr(prefix.size())), '_', ' ');
    keywords.push_back(keyword);
  }
  const std::vector<std::string_view> known(keys.begin(), keys.end());
  step.keyword = keywords[expect(known, prefix.empty() ? "rule" : "thing to forbid")];
  if (prefix.empty() && !ended() && number_in(words_[next_])) step.amount.each = number(1, most_tokens);
}

bool Phrase::read_change(AbilityStep& step) {
  if (const auto row = take_any(spellings_of(changes))) {
    step.keyword = changes[*row].keyword;
    if (changes[*row].most > 0) step.amount = amount(changes[*row].most);
  } else if (take("add dice")) {
    step.amount.each = number(1, most_x);
    step.keyword =
        static_cast<Keyword>(static_cast<int>(Keyword::added_red) + expect(colour_names, "colour"));
    multiply(step.amount, most_x);
  } else if (take("add defense")) {
    step.amount.each = number(1, most_x);
    step.keyword = take("white") ? Keyword::added_white_defense : Keyword::added_defense;
    multiply(step.amount, most_x);
  } else if (take("courage")) {
    refuse("needs an increase, as in 'courage +1'");
  } else if (take("surge")) {
    expect(std::to_array<std::string_view>({"hit", "crit", "block"}), "face");
  } else if (take("rule")) {
    read_rule(step, "");
  } else if (take("forbid")) {
    read_rule(step, "no_");
  } else {
    return false;
  }
  return true;
}

bool Phrase::read_relation(AbilityStep& step) {
  const auto row = take_any(spellings_of(relations));
  if (!row) return false;
  step.keyword = relations[*row].keyword;
  if (step.keyword == Keyword::borrows_one || step.keyword == Keyword::borrows_all) {
    do {
      step.value |= 1 << expect(Words(store_names).first(stored_wound), "token");
    } while (!take("from"));
  }
  step.toward = bracketed();
  return true;
}

void Phrase::read_tokens(AbilityStep& step) {
  step.that = take("that");
  if (!step.that && row_of(step.verb).object == Object::tokens) step.token = token();
  if (!step.that && row_of(step.verb).object == Object::store)
    step.value = expect(Words(store_names).first(stored_wound + (step.verb == Verb::stock ? 0 : 1)), "token");
  const bool removes = step.verb == Verb::remove || step.verb == Verb::take || step.verb == Verb::unstore;
  step.amount = removes && take("all") ? Amount{most_tokens} : amount(most_tokens);
  if (step.verb != Verb::take) return;
  const auto giver = take_role("from");
  if (!giver) refuse("needs the unit that loses them, as in 'from self'");
  step.from = *giver;
}

void Phrase::read_irregular(AbilityStep& step) {
  constexpr Words attack_faces = Words(face_words).first(4);
  if (step.verb == Verb::roll) return read_roll(step);
  if (step.verb == Verb::order) {
    step.from = take("by it") ? Role::it : take("by subject") ? Role::them : Role::self;
  } else if (step.verb == Verb::cancel) {
    step.value = (1 + expect(std::to_array<std::string_view>({"hit", "crit", "any"}), "result")) << 2;
    step.amount = amount(most_x);
  } else if (step.verb == Verb::turn) {
    step.value = 1 << expect(attack_faces, "face");
    if (!take("to")) refuse("needs the new face, as in 'turn hit to crit'");
    step.roll.faces = 1 << expect(attack_faces, "face");
  } else {
    read_keyword(step);
  }
}

void Phrase::read_object(AbilityStep& step) {
  switch (row_of(step.verb).object) {
    case Object::tokens:
    case Object::store:
      return read_tokens(step);
    case Object::amount:
      step.amount = amount(step.verb == Verb::pick || step.verb == Verb::throw_weapon ? most_tokens : most_x);
      return;
    case Object::speed:
      step.amount = amount(most_speed);
      step.value = step.verb == Verb::move && take("unhindered") ? 1 : 0;
      return;
    case Object::name:
      step.name = name();
      return;
    case Object::other:
      return read_irregular(step);
    default:
      return;
  }
}

AbilityStep Phrase::step() {
  AbilityStep found{.verb = Verb::keyword, .text = text_};
  if (!read_relation(found) && !read_change(found)) {
    const auto verb = take_any(verb_spellings);
    if (!verb) {
      std::vector<std::string_view> known(verb_spellings.begin() + 1, verb_spellings.end() - 1);
      known.insert(known.end(), {"add dice", "upgrade dice", "surge", "speed", "courage", "rule", "forbid"});
      if (ended()) refuse("lacks a step, such as 'gain aim 1'");
      if (comes("add")) refuse("should read like 'add dice 2 red' or 'add defense 1'");
      throw UnknownWord(field_, "step", words_[next_], known);
    }
    found.verb = static_cast<Verb>(*verb);
    read_object(found);
  }
  if ((found.lasts() || found.verb == Verb::mark) && take("for the"))
    found.until = static_cast<Duration>(expect(duration_names, "duration"));
  if (take("if")) found.guard = condition(Role::them);
  finish();
  return found;
}

}  // namespace enfilade::legion

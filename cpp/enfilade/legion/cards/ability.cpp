// Puts an ability together from its keys, and refuses one whose parts do not fit.
#include "enfilade/legion/cards/ability.hpp"

#include <tuple>
#include <utility>

#include "enfilade/legion/cards/phrase.hpp"
#include "enfilade/words.hpp"

namespace enfilade::legion {
namespace {

int benefit_of(const AbilityStep& step) {
  constexpr std::array<int, token_names.size()> of_token{1, 1, 1, 1, -1, -2, -2, -2, 1, -1};
  const VerbRow& row = row_of(step.verb);
  int benefit = row.benefit * std::clamp(step.amount.each, 1, 3);
  if (row.object == Object::tokens) benefit *= of_token[static_cast<int>(step.token)];
  return step.lasts() && has_role(step.keyword, keyword_role::handicap) ? -benefit : benefit;
}

bool is_enemy(const Ability& ability, const Subject& subject) {
  if (subject.role == Role::self) return false;
  if (subject.role >= Role::chosen) return demanded(subject.clauses, Test::Kind::enemy).has_value();
  const bool it_is_enemy = ability.on && demanded(*ability.on, Test::Kind::enemy);
  const bool is_it = subject.role == Role::it || subject.role == row_of(ability.moment).it;
  return is_it == it_is_enemy;
}

// Of several steps to choose from, only the first counts.
void appraise(Ability& ability) {
  Subject* subject = &ability.steps[0].subject;
  bool alternative = false;
  for (AbilityStep& step : ability.steps) {
    if (step.verb == Verb::select) subject = &step.subject;
    step.benefit = benefit_of(step);
    if (std::exchange(alternative, step.or_next)) continue;
    subject->benefit += step.benefit;
    ability.worth += is_enemy(ability, *subject) ? -step.benefit : step.benefit;
  }
}

class Reader {
 public:
  Reader(const AbilityText& text, Printing printing, std::string field)
      : text_(text), printing_(printing), field_(std::move(field)) {}

  Ability read() {
    read_moment();
    if (!text_.on.empty()) {
      require(row_of(ability_.moment).it != Role::self, "on", "no unit has the moment '" + text_.when + "'");
      ability_.on = phrase(text_.on, "on").all_clauses();
    }
    for (const std::string_view part : split(text_.conditions, ';')) {
      ability_.conditions.push_back(phrase(part, "if").condition());
      check_role(ability_.conditions.back().role, "if");
    }
    add_subject(text_.who.empty() ? "self" : text_.who, "who");
    for (const std::string_view part : split(text_.steps, ';')) add_steps(part);
    require(ability_.steps.size() > 1, "do", "is missing");
    read_terms();
    for (AbilityStep& step : ability_.steps) {
      check(step);
      step.until = step.until.value_or(ability_.until);
    }
    appraise(ability_);
    if (text_.hint) require_between(place("hint"), ability_.worth = *text_.hint, -9, 9);
    return ability_;
  }

 private:
  [[nodiscard]] std::string place(const char* key) const { return field_.empty() ? key : field_ + "." + key; }

  void require(bool sound, const char* key, const std::string& cause) const {
    if (!sound) throw Error(place(key), cause);
  }

  [[nodiscard]] Phrase phrase(std::string_view text, const char* key) const {
    return {text, place(key), printing_ == Printing::keyword};
  }

  void read_moment() {
    require(!text_.when.empty(), "when", "is missing");
    std::vector<std::string> names;
    for (const MomentRow& row : moments) std::ranges::replace(names.emplace_back(row.key), '_', ' ');
    const std::vector<std::string_view> known(names.begin(), names.end());
    const auto moment = ability_.moment =
        static_cast<Moment>(place_among(known, text_.when, "moment", place("when")));
    require(moment != Moment::played || printing_ == Printing::command, "when",
            "only a command card is played");
    require(!text_.in_hand || printing_ == Printing::command, "in_hand", "only a command card is in a hand");
    ability_.in_hand = text_.in_hand || (moment == Moment::setup && printing_ == Printing::command);
  }

  void check_role(Role role, const char* key) const {
    const Role it = row_of(ability_.moment).it;
    require((role != Role::it && role != Role::source) || it != Role::self, key,
            "no unit has the moment '" + text_.when + "', so there is no 'it'");
    require((role != Role::attacker && role != Role::defender) || it > Role::it, key,
            "there is no attacker or defender at '" + text_.when + "'");
  }

  void add_subject(std::string_view text, const char* key) {
    AbilityStep step = phrase(text, key).subject();
    check_role(step.subject.role, key);
    if (ability_.steps.size() == 1) {
      require(text_.who.empty(), "who", "is replaced by the subject of the first step: give only one");
      ability_.steps.clear();
    }
    ability_.steps.push_back(std::move(step));
  }

  void add_steps(std::string_view text) {
    std::size_t colon = text.find(':');
    // The colon of "with Immune: Pierce" does not end a subject.
    const auto is_in_keyword = [&] {
      const std::string head = fold(text.substr(0, colon));
      const std::string next = fold(text.substr(colon, text.find(' ', colon + 2) - colon));
      const bool of_ai = next == "aim" || next == "attack" || next == "dodge" || next == "move";
      const bool ends_subject = text.find(':', colon + 1) == std::string_view::npos;
      return head.ends_with("with_immune") || head.ends_with("with_hover") ||
             (head.ends_with("with_ai") && of_ai && !ends_subject);
    };
    while (colon != std::string_view::npos && is_in_keyword()) colon = text.find(':', colon + 1);
    if (colon != std::string_view::npos && phrase(text, "do").names_subject()) {
      add_subject(text.substr(0, colon), "do");
      text.remove_prefix(colon + 1);
    }
    const std::vector<std::string_view> options = split(text, '|');
    require(!options.empty(), "do", "has a subject or a choice with no step");
    for (const std::string_view option : options) {
      require(++step_count_ <= max_ability_steps, "do", "has more than the limit of 16 steps");
      ability_.steps.emplace_back(phrase(option, "do").step()).or_next = true;
    }
    ability_.steps.back().or_next = false;
  }

  void read_terms() {
    const Moment moment = ability_.moment;
    if (!text_.cost.empty()) ability_.cost = phrase(text_.cost, "cost").cost();
    require(!ability_.cost.uses_card() || printing_ != Printing::command, "cost",
            "a command card cannot be exhausted or expended: give it a limit");
    ability_.optional = text_.may || !text_.cost.empty();
    ability_.until = row_of(moment).lasts;
    if (!text_.until.empty())
      ability_.until =
          static_cast<Duration>(place_among(duration_names, text_.until, "duration", place("until")));
    if (!text_.limit.empty()) std::tie(ability_.times, ability_.limit) = phrase(text_.limit, "limit").limit();
    if (moment == Moment::issue_orders)
      ability_.limit = std::max(ability_.limit, std::optional(Duration::round));
    require(ability_.cost.kind != Cost::Kind::order || moment == Moment::issue_orders, "cost",
            "an order is forgone only at 'issue orders'");
    if (moment != Moment::always) return;
    require(!ability_.optional && !ability_.limit && text_.until.empty(), "when",
            "an ability that always holds has no cost, may, limit or until");
  }

  void check(const AbilityStep& step) const {
    const Moment moment = ability_.moment;
    const auto demand = [&](bool sound, const std::string& cause) {
      require(sound, "do", "'" + step.text + "' " + cause);
    };
    if (moment == Moment::always) {
      demand(step.lasts() || step.verb == Verb::select || step.verb == Verb::unmodelled,
             "does not last, so it needs a moment other than 'always'");
      demand(!step.until, "cannot end, since the ability always holds");
      demand(!step.or_next && step.subject.role != Role::chosen,
             "is a choice, which 'always' cannot have: use 'each'");
    }
    const bool alone = ability_.steps.size() == 2;
    if (moment == Moment::order_drawn || step.verb == Verb::draw_token) {
      demand(moment == Moment::order_drawn && alone && ability_.first_verb() == Verb::draw_token &&
                 ability_.subject().role == Role::self,
             "does not fit: 'draw token' is the one step of 'order drawn'");
    }
    demand(step.verb != Verb::throw_weapon || (alone && ability_.takes_target()),
           "must be the one step of an action on '1 enemy'");
    demand(!step.toward || moment == Moment::always, "relates two units, which only 'always' can");
    demand(!step.that || is_of_tokens(moment), "has no token to mean: 'that' is for 'gained' and 'spent'");
    if (step.guard) check_role(step.guard->role, "do");
    check_role(step.from, "do");
    check_home(step, demand);
    if (moment < Moment::form_pool || moment > Moment::wounds_due) return;
    demand(!interrupts(step.verb), "cannot interrupt a pool: use 'after attack'");
    demand(!step.lasts() || !has_role(step.keyword, keyword_role::picks_weapons),
           "comes too late once the weapons are chosen: use 'activation start'");
  }

  // Some steps belong to one kind of card, or to one moment.
  void check_home(const AbilityStep& step, const auto& demand) const {
    const Moment moment = ability_.moment;
    const Verb verb = step.verb;
    const bool of_command = verb == Verb::return_card ||
                            (verb >= Verb::keep_in_play && verb <= Verb::reselect) ||
                            (step.lasts() && step.keyword == Keyword::card_weapon);
    demand(!of_command || printing_ == Printing::command, "is for a command card");
    demand(verb < Verb::ready || verb > Verb::expend_card || printing_ != Printing::command,
           "is not for a command card");
    const auto only_at = [&](bool applies, Moment home, const std::string& name) {
      demand(!applies || moment == home, "is for the moment '" + name + "'");
    };
    only_at(verb == Verb::turn || (verb == Verb::reroll_all && moment != Moment::defense_rolled),
            Moment::attack_rolled, "attack rolled");
    only_at(verb == Verb::cancel, Moment::hits_known, "hits known");
    only_at(verb == Verb::prevent || verb == Verb::prevent_all_but, Moment::wounds_due, "wounds due");
    only_at(verb == Verb::cancel_card, Moment::force_used, "force used");
    only_at(verb == Verb::swap_in || verb == Verb::reselect, Moment::revealed, "revealed");
  }

  const AbilityText& text_;
  Printing printing_;
  std::string field_;
  Ability ability_;
  int step_count_ = 0;
};

}  // namespace

std::optional<int> demanded(const Clauses& clauses, Test::Kind kind) {
  for (const Clause& clause : clauses) {
    if (!clause.negated && clause.tests.size() == 1 && clause.tests[0].kind == kind)
      return clause.tests[0].value;
  }
  return std::nullopt;
}

Ability Ability::parse(const AbilityText& text, Printing printing, const std::string& field) {
  return Reader(text, printing, field).read();
}

std::vector<Ability> parse_abilities(const std::vector<AbilityText>& texts, Printing printing,
                                     const std::string& field) {
  if (std::ssize(texts) > max_card_abilities) throw Error(field, "has more than the limit of 8 abilities");
  std::vector<Ability> abilities;
  for (const AbilityText& text : texts) {
    const std::string place = field + "[" + std::to_string(abilities.size()) + "]";
    Ability ability = Ability::parse(text, printing, place);
    // The action that starts an ability names only its card.
    const auto clashes = [&](const Ability& other) {
      return is_action(ability.moment) ? is_action(other.moment) : ability.moment == other.moment;
    };
    if (is_chosen(ability.moment) && std::ranges::any_of(abilities, clashes))
      throw Error(place + ".when", "a card has only one such ability: join the steps with '|'");
    abilities.push_back(std::move(ability));
  }
  return abilities;
}

Ability parse_terms(std::string_view receivers, std::string_view nominee, std::string_view playable_if,
                    const std::string& field) {
  const auto phrase = [&](std::string_view text, const char* key) {
    return Phrase(text, field.empty() ? key : field);
  };
  Ability terms;
  for (const std::string_view part : split(receivers, ';')) {
    const AbilityStep& step = terms.steps.emplace_back(phrase(part, "receivers").subject());
    const bool counted = step.subject.role == Role::chosen && step.amount.per == Amount::Per::once;
    if (std::ssize(terms.steps) > max_card_abilities || (!counted && step.subject.role != Role::self))
      throw Error(field.empty() ? "receivers" : field, "must be up to 8 such as 'self' or '2 trooper'");
  }
  if (!nominee.empty()) terms.on = phrase(nominee, "nominee").all_clauses();
  for (const std::string_view part : split(playable_if, ';'))
    terms.conditions.push_back(phrase(part, "playable_if").condition());
  return terms;
}

}  // namespace enfilade::legion

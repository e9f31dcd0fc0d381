#include "enfilade/legion/attack/solution.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "enfilade/error.hpp"
#include "enfilade/legion/attack/options.hpp"

namespace enfilade::legion {
namespace {

// The policy's first token wins ties, and that is the one that quick play uses last.
Reroll reroll_for(Step step, int token) { return rerolls_of(step)[1 - token]; }

dice::Tokens tokens_for(Step step, const Setup<Count>& s) {
  dice::Tokens tokens;
  for (int token = 0; token < 2; ++token) {
    const Reroll reroll = reroll_for(step, token);
    tokens[token] = {uses_left(reroll, s, {}), reroll_size(reroll, s), is_all_or_nothing(reroll, s.edition),
                     reroll == Reroll::aim && s.duelist != 0};
  }
  return tokens;
}

Tally<Count> after_spending(Step step, const Setup<Count>& s, Tally<Count> t, const dice::Spent& spent) {
  for (int token = 0; token < 2; ++token) spend<Count>(reroll_for(step, token), s, t, spent[token]);
  return t;
}

// The dice that would still wound if the attack stopped here.
int standing(const Position& position, const Setup<Count>& s) {
  const Tally<Count>& t = position.tally;
  if (position.step <= Step::convert) return size_of(s.dice);
  return position.step == Step::done ? t.wounds : beyond(t.results(), t.blocks) + t.sniped;
}

}  // namespace

Solution::Solution(const Attack& attack, const Edition& edition, const Preparation<Count>& preparation,
                   Goal goal, batch::Watch& watch)
    : preparation_(preparation),
      setup_(attack, edition, preparation),
      goal_(std::move(goal)),
      watch_(&watch) {
  for (Step step = Step::attack_roll; step != Step::done; step = next_[static_cast<int>(step)]) {
    next_[static_cast<int>(step)] = next_step(step, setup_);
  }
  nodes_.reserve(32);
  edges_.reserve(64);
  open_edges_.reserve(32);
  root_ = visit(Step::attack_roll, {});
}

Position Solution::position(Step step, const Tally<Count>& t) const {
  return essentials(step, setup_, t, goal_.value_of_end != nullptr);
}

// Refuses to go on if this much more memory would be too much.
void Solution::reserve(double bytes) const {
  // Vectors double as they grow, and the old copy lives until the new one is full.
  const double graph = 3.0 * (72.0 * positions_.size() + static_cast<double>(edges_.size() * sizeof(Edge)));
  if (graph + policy_bytes_ + bytes <= goal_.memory_limit) return;
  throw Error("attacker.dice",
              "this many dice and choices are too much to solve exactly; use roll(play=\"quick\"), or "
              "`enfilade roll --play quick`");
}

std::uint32_t Solution::visit(Step step, const Tally<Count>& t) {
  const Position here = position(step, t);
  if (const std::uint32_t known = positions_.find(here); known != Positions::absent) return known;

  dice::Value value{};
  Choice<Count> choice;
  std::unique_ptr<dice::RerollPolicy> policy;
  const std::size_t first_edge = open_edges_.size();
  if (step == Step::done) {
    value = goal_.value_of_end ? goal_.value_of_end(setup_, here.tally)
                               : value_of_wounds(here.tally.wounds, goal_.at_least);
  } else if (!throws_dice(step)) {
    choice = decide(step, here.tally);
  } else if (const dice::Tokens tokens = tokens_for(step, setup_); tokens[0].uses + tokens[1].uses > 0) {
    policy = throw_and_reroll(step, here.tally, tokens);
  } else {
    throw_once(step, here.tally);
  }

  for (std::size_t i = first_edge; i < open_edges_.size(); ++i) {
    value.add(nodes_[open_edges_[i].to].value, open_edges_[i].chance);
    edges_.push_back(open_edges_[i]);
  }
  open_edges_.resize(first_edge);
  Node& node = nodes_.emplace_back();
  node.value = value;
  node.edges_end = edges_.size();
  node.choice = choice;
  const std::uint32_t number = positions_.add(here);
  if (policy) {
    policy_bytes_ += policy->bytes_held();
    policies_[number] = std::move(policy);
  }
  if (number % 256 == 255) {
    watch_->check();
    reserve(0);
  }
  return number;
}

std::uint32_t Solution::visit_after_throw(Step step, Tally<Count> t, const Faces<Count>& faces) {
  settle(step, setup_, t, faces);
  return visit(next_[static_cast<int>(step)], t);
}

Choice<Count> Solution::decide(Step step, const Tally<Count>& t) {
  Choice<Count> best;
  std::uint32_t best_node = Positions::absent;
  const auto consider = [&](const Choice<Count>& choice) {
    Tally<Count> next = t;
    apply(step, setup_, next, choice);
    const std::uint32_t node = visit(next_[static_cast<int>(step)], next);
    if (best_node != Positions::absent) {
      const dice::Value& value = nodes_[node].value;
      const dice::Value& best_value = nodes_[best_node].value;
      if (!(defender_chooses(step) ? beats(best_value, value) : beats(value, best_value))) return;
    }
    best = choice;
    best_node = node;
  };
  if (goal_.play == Play::quick) {
    consider(Player::choose(step, setup_, t));
  } else {
    for_each_option(step, setup_, t, consider);
  }
  open_edges_.push_back({best_node, 1});
  return best;
}

void Solution::throw_once(Step step, const Tally<Count>& t) {
  const MergedFaces faces(step, setup_, t);
  const Hand<Count> hand = dice_for(step, setup_, t);
  const dice::Spreads spreads(faces.count(), size_of(hand));
  const std::vector<double> chances = spreads.chances(faces.groups(step, hand));
  for (std::uint32_t i = 0; i < chances.size(); ++i) {
    const std::uint32_t next = visit_after_throw(step, t, faces.example(spreads.spread(i, size_of(hand))));
    open_edges_.push_back({next, chances[i]});
  }
}

std::unique_ptr<dice::RerollPolicy> Solution::throw_and_reroll(Step step, const Tally<Count>& t,
                                                               const dice::Tokens& tokens) {
  const MergedFaces faces(step, setup_, t);
  const dice::Groups groups = faces.groups(step, dice_for(step, setup_, t));
  const bool by_chance = goal_.at_least > 0;
  const double bytes = dice::RerollPolicy::bytes(faces.count(), groups, tokens, by_chance);
  reserve(bytes);
  policy_bytes_ += bytes;
  auto policy = std::make_unique<dice::RerollPolicy>(faces.count(), groups, tokens);
  const auto kept = [&](const dice::Spread& total, const dice::Spent& spent, bool shown) {
    Tally<Count> next = after_spending(step, setup_, t, spent);
    next.shown = next.shown || shown;
    return visit_after_throw(step, next, faces.example(total));
  };

  if (goal_.play == Play::quick || step == Step::guardian_roll) {
    const auto habit = [&](const dice::Showing& showing, const dice::Spent& spent) -> dice::TokenUse {
      const Lift lift =
          Player::lift(step, setup_, after_spending(step, setup_, t, spent), faces.example(showing));
      if (lift.reroll == Reroll::none) return {};
      return {lift.reroll == reroll_for(step, 0) ? 0 : 1, faces.merge(lift.dice)};
    };
    policy->follow(habit, *watch_);
  } else {
    const auto kept_value = [&](const dice::Spread& total, const dice::Spent& spent) {
      const std::uint32_t node = kept(total, spent, false);
      return defender_chooses(step) ? -nodes_[node].value : nodes_[node].value;
    };
    policy->maximise(kept_value, by_chance, *watch_);
  }

  // Under this reading the whole history of the roll counts: take every play as having shown a result,
  // then move those that never did.
  const bool remembers = step == Step::attack_roll && setup_.edition.rerolled_hits_suppress;
  std::map<std::pair<dice::Spread, dice::Spent>, double> never_shown;
  if (remembers) {
    const auto note = [&](const dice::Spread& total, const dice::Spent& spent, double chance) {
      never_shown[{total, spent}] = chance;
      open_edges_.push_back({kept(total, spent, false), chance});
    };
    policy->for_each_end(note, faces.results(), *watch_);
  }
  const auto add_edge = [&](const dice::Spread& total, const dice::Spent& spent, double chance) {
    if (remembers) chance -= std::min(chance, never_shown[{total, spent}]);
    if (chance > 0) open_edges_.push_back({kept(total, spent, remembers), chance});
  };
  policy->for_each_end(add_edge, 0, *watch_);
  policy_bytes_ -= bytes;
  return policy;
}

std::array<double, step_count> Solution::for_each_end(
    const std::function<void(const Tally<Count>&, double)>& visit) const {
  std::array<double, step_count> removed{};
  std::vector<double> reach(root_ + 1);
  reach[root_] = 1;
  for (std::uint32_t number = root_ + 1; number-- > 0;) {
    if (reach[number] == 0) continue;
    const Position& here = positions_[number];
    if (here.step == Step::done) visit(here.tally, reach[number]);
    for (std::uint32_t i = number == 0 ? 0 : nodes_[number - 1].edges_end; i < nodes_[number].edges_end;
         ++i) {
      const auto [to, chance] = edges_[i];
      reach[to] += reach[number] * chance;
      const int lost = standing(here, setup_) - standing(positions_[to], setup_);
      removed[static_cast<int>(here.step)] += reach[number] * chance * lost;
    }
  }
  return removed;
}

std::vector<Solution::Option> Solution::options(const Roll<Count>& roll, batch::Watch& watch) {
  watch_ = &watch;
  constexpr Step step = Step::attack_roll;
  const std::uint32_t kept = visit_after_throw(step, {}, faces_of(roll));
  std::vector<Option> options{{{}, nodes_[kept].value}};
  if (!policies_.contains(root_)) return options;
  const MergedFaces faces(step, setup_, {});
  for (const auto& [use, value] : policies_[root_]->options(faces.merge(roll), {})) {
    options.push_back({{reroll_for(step, use.token), faces.among(roll, use.lifted)}, value});
  }
  return options;
}

Choice<Count> Solution::choose(Step step, const Setup<Count>& s, const Tally<Count>& t) const {
  // Where the solver merged faces that this tally keeps apart, no choice is worse than another.
  const std::uint32_t number = positions_.find(position(step, t));
  const bool merged = step == Step::convert && !MergedFaces(Step::attack_roll, s, t).keeps_surges();
  return merged || number == Positions::absent ? Player::choose(step, s, t) : nodes_[number].choice;
}

Lift Solution::lift(Step step, const Setup<Count>& s, const Tally<Count>& t, const Roll<Count>& roll) const {
  const auto found = policies_.find(step == Step::attack_roll ? root_ : positions_.find(position(step, t)));
  if (found == policies_.end() || step == Step::guardian_roll) return Player::lift(step, s, t, roll);
  dice::Spent spent{};
  for (int token = 0; token < 2; ++token) {
    spent[token] = uses_left(reroll_for(step, token), s, {}) - uses_left(reroll_for(step, token), s, t);
  }
  const MergedFaces faces(step, s, t);
  const dice::TokenUse use = found->second->use(faces.merge(roll), spent);
  if (use.token < 0) return {};
  return {reroll_for(step, use.token), faces.among(roll, use.lifted)};
}

std::unique_ptr<Solution> solve(const Attack& attack, const Edition& edition, const Goal& goal,
                                batch::Watch& watch, const Hand<Count>* pool) {
  const auto under = [&](const Preparation<Count>& preparation) {
    return std::make_unique<Solution>(attack, edition, preparation, goal, watch);
  };
  const bool has_choices =
      (attack.makashi_mastery | attack.anti_materiel | attack.anti_personnel | attack.assault) != 0;
  if (pool == nullptr && (goal.play == Play::quick || !has_choices))
    return under(quick_player().plan(attack, edition));

  std::vector<Preparation<Count>> preparations;
  std::vector<std::tuple<Hand<Count>, Count, Count>> formed;
  for_each_preparation(attack, [&](const Preparation<Count>& preparation) {
    const Setup<Count> setup(attack, edition, preparation);
    const std::tuple forms{setup.dice, setup.may_snipe, preparation.makashi};
    if ((pool != nullptr && setup.dice != *pool) || std::ranges::find(formed, forms) != formed.end()) return;
    formed.push_back(forms);
    preparations.push_back(preparation);
  });
  if (preparations.empty()) throw Error("faces", "these are not the dice of this attack's pool");

  // The best is solved a second time, so that two solutions never hold memory at once.
  std::size_t best = 0;
  dice::Value best_value;
  for (std::size_t i = 0; i < preparations.size() && preparations.size() > 1; ++i) {
    watch.check();
    const dice::Value value = under(preparations[i])->value();
    if (i > 0 && !beats(value, best_value)) continue;
    best = i;
    best_value = value;
  }
  return under(preparations[best]);
}

}  // namespace enfilade::legion

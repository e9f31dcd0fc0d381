#include "enfilade/legion/attack/solution.hpp"

#include <algorithm>
#include <optional>
#include <tuple>
#include <utility>

#include "enfilade/dice/habit.hpp"
#include "enfilade/dice/worst_first.hpp"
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

// Whether a result that was rerolled away still counts.
bool remembers(Step step, const Setup<Count>& s) {
  return step == Step::attack_roll && s.edition.rerolled_hits_suppress;
}

// The dice that would still wound if the attack stopped here.
int standing(Step step, const Setup<Count>& s, const Tally<Count>& t) {
  if (step <= Step::convert) return size_of(s.dice);
  return step == Step::done ? t.wounds : beyond(t.results(), t.blocks) + t.sniped;
}

// A guess, which saves most attacks from growing their tables.
std::size_t expected_positions(const Setup<Count>& s) {
  const std::size_t dice = least(size_of(s.dice), 20) + 2;
  return s.cover != 0 || s.dodges != 0 || s.armor != 0 ? dice * (dice + 2) : 3 * dice;
}

}  // namespace

Solution::Solution(const Attack& attack, const Edition& edition, const Preparation<Count>& preparation,
                   Goal goal, batch::Watch& watch)
    : preparation_(preparation),
      setup_(attack, edition, preparation),
      goal_(std::move(goal)),
      essentials_(setup_, goal_.value_of_end != nullptr),
      watch_(&watch),
      positions_(expected_positions(setup_)) {
  for (Step step = Step::attack_roll; step != Step::done; step = next(step)) {
    next_[static_cast<int>(step)] = next_step(step, setup_);
  }
  nodes_.reserve(expected_positions(setup_));
  edges_.reserve(2 * expected_positions(setup_));
  open_edges_.reserve(32);
  throws_.reserve(16);
  throw_chances_.reserve(64);
  root_ = add_node(position(Step::attack_roll, {}));
}

Position::Words Solution::position(Step step, const Tally<Count>& t) const {
  Position whole{t, step};
  return essentials_.of(step, setup_, whole);
}

double Solution::bytes() const {
  // Vectors double as they grow, and the old copy lives until the new one is full.
  return 3.0 * (72.0 * positions_.size() + static_cast<double>(edges_.size() * sizeof(Edge))) + policy_bytes_;
}

// Refuses to go on if this much more memory would be too much.
void Solution::reserve(double more) const {
  if (bytes() + more <= goal_.memory_limit) return;
  throw Error("attacker.dice",
              "this many dice and choices are too much to solve exactly; use roll(play=\"quick\"), or "
              "`enfilade roll --play quick`");
}

[[gnu::always_inline]] inline void Solution::open_edge(Arrival to, double chance) {
  Edge& edge = open_edges_.emplace_back();
  edge.to = to;
  edge.chance = chance;
}

// Solves a new position, and every later one that it needs.
std::uint32_t Solution::add_node(const Position::Words& words) {
  const auto here = std::bit_cast<Position>(words);
  const Step step = here.step;
  dice::Value value{};
  Choice<Count> choice;
  std::unique_ptr<Rerolls> rerolls;
  const std::size_t first_edge = open_edges_.size();
  if (step == Step::done) {
    value = goal_.value_of_end ? goal_.value_of_end(setup_, here.tally)
                               : value_of_wounds(here.tally.wounds, goal_.at_least);
  } else if (!throws_dice(step)) {
    const Decision decision = decide(step, here.tally);
    choice = decision.choice;
    open_edge(decision.to, 1);
  } else if (const dice::Tokens tokens = tokens_for(step, setup_); tokens[0].uses + tokens[1].uses == 0) {
    throw_once(step, here.tally);
  } else if (goal_.play == Play::quick || step == Step::guardian_roll) {
    reroll_by_habit(step, here.tally, tokens);
  } else {
    const MergedFaces faces(step, setup_, here.tally);
    const dice::Groups groups = faces.groups(step, dice_for(step, setup_, here.tally));
    if (!reroll_worst_first(step, here.tally, faces, groups, tokens)) {
      rerolls = std::make_unique<Rerolls>(Rerolls{{faces.count(), groups, tokens, goal_.method}});
      value = reroll_best(step, here.tally, faces, *rerolls);
    }
  }

  const auto own_edges = std::span(open_edges_).subspan(first_edge);
  dice::Value sum = value;  // a copy that stays in registers
  for (const Edge& edge : own_edges) sum.add(value_of(edge.to), edge.chance);
  edges_.insert(edges_.end(), own_edges.begin(), own_edges.end());
  open_edges_.resize(first_edge);
  Node& node = nodes_.emplace_back();
  node.value = sum;
  node.edges_end = edges_.size();
  node.choice = choice;
  const std::uint32_t number = positions_.add(words);
  if (rerolls) rerolls_[number] = std::move(rerolls);
  if (number % 256 == 255) {
    watch_->check();
    reserve(0);
  }
  return number;
}

[[gnu::always_inline]] inline Solution::Arrival Solution::play_on(Step played, int standing_before,
                                                                  Position& position) {
  Tally<Count>& t = position.tally;
  Arrival arrival;
  Step step = next(played);
  for (int turn = 0; turn < 3; ++turn) {
    const int removed = standing_before - standing(step, setup_, t);
    arrival.removals |= (removed & 0xffU) << 8 * turn;
    standing_before -= removed;
    if (step == Step::pierce) {
      apply(Step::pierce, setup_, t, {});
    } else if (step == Step::compare) {
      apply(Step::compare, setup_, t, {});
    } else {
      const Position::Words here = essentials_.of(step, setup_, position);
      arrival.node = positions_.find(here);
      if (arrival.node == Positions::absent) arrival.node = add_node({here[0], here[1], here[2], here[3]});
      break;
    }
    step = next(step);
  }
  return arrival;
}

[[gnu::always_inline]] inline Solution::Arrival Solution::after_throw(Step step, const Tally<Count>& t,
                                                                      const Faces<Count>& faces) {
  if (step == Step::attack_roll && goal_.play == Play::best && offers_choice(Step::convert, setup_) != 0)
    return after_converting(t, faces);
  const int before = standing(step, setup_, t);
  Position thrown{t, step};
  settle(step, setup_, thrown.tally, faces);
  if (step != Step::attack_roll) return play_on(step, before, thrown);
  const Arrival converted = decide(Step::convert, thrown.tally).to;
  return {converted.node, converted.removals << 8};
}

// What decide() would find for an attack roll, with far less hashing.
[[gnu::flatten]] Solution::Arrival Solution::after_converting(const Tally<Count>& t,
                                                              const Faces<Count>& faces) {
  const int dice = size_of(setup_.dice);
  converted_.begin_from(t, dice);
  Tally<Count> thrown = t;
  settle(Step::attack_roll, setup_, thrown, faces);
  Arrival best;
  for_each_option(Step::convert, setup_, thrown, [&](const Choice<Count>& choice) {
    Tally<Count> left = thrown;
    apply(Step::convert, setup_, left, choice);
    std::uint32_t& node = converted_[left];
    if (node == Positions::absent) node = node_after(Step::convert, left);
    if (best.node == Positions::absent || beats(nodes_[node].value, value_of(best)))
      best = {node, static_cast<std::uint32_t>(dice - left.results()) << 8};
  });
  return best;
}

[[gnu::always_inline]] inline Solution::Arrival Solution::after_cover(const Tally<Count>& t,
                                                                      const Faces<Count>& faces) {
  Tally<Count> left = t;
  settle(Step::cover_roll, setup_, left, faces);
  std::uint32_t& node = covered_[left];
  if (node == Positions::absent) node = node_after(Step::cover_roll, left);
  return {node, static_cast<std::uint32_t>(t.hits - left.hits)};
}

[[gnu::noinline]] std::uint32_t Solution::node_after(Step played, Tally<Count> t) {
  Position position{t, played};
  return play_on(played, 0, position).node;
}

Solution::Decision Solution::decide(Step step, const Tally<Count>& t) {
  Decision best;
  const int before = standing(step, setup_, t);
  const auto consider = [&](const Choice<Count>& choice) {
    Position chosen{t, step};
    apply(step, setup_, chosen.tally, choice);
    const Arrival to = play_on(step, before, chosen);
    const bool better = best.to.node == Positions::absent ||
                        (defender_chooses(step) ? beats(value_of(best.to), value_of(to))
                                                : beats(value_of(to), value_of(best.to)));
    if (better) best = {choice, to};
  };
  if (goal_.play == Play::quick) {
    consider(Player::choose(step, setup_, t));
  } else {
    for_each_option(step, setup_, t, consider);
  }
  return best;
}

// Where the chances of a throw's spreads begin in `throw_chances_`.
std::uint32_t Solution::chances_of(Step step, const MergedFaces& faces, const Hand<Count>& hand) {
  const bool defense = step != Step::attack_roll;
  for (const Throw& known : throws_) {
    if (known.hand[0] == hand[0] && known.hand[1] == hand[1] && known.hand[2] == hand[2] &&
        known.faces == faces && known.defense == defense)
      return known.start;
  }
  const auto start = static_cast<std::uint32_t>(throw_chances_.size());
  const dice::Spreads spreads(faces.count(), size_of(hand));
  throw_chances_.resize(start + spreads.count(size_of(hand)));
  spreads.throw_all(faces.groups(step, hand), &throw_chances_[start]);
  throws_.push_back({faces, hand, defense, start});
  return start;
}

void Solution::throw_once(Step step, const Tally<Count>& t) {
  const MergedFaces faces(step, setup_, t);
  const Hand<Count> hand = dice_for(step, setup_, t);
  const int dice = size_of(hand);
  const dice::Spreads spreads(faces.count(), dice);
  const std::uint32_t start = chances_of(step, faces, hand);
  if (step == Step::cover_roll) covered_.begin_from(t, size_of(setup_.dice));
  for (std::uint32_t i = 0, count = spreads.count(dice); i < count; ++i) {
    const Faces<Count> thrown = faces.example(spreads.spread(i, dice));
    const Arrival to = step == Step::cover_roll ? after_cover(t, thrown) : after_throw(step, t, thrown);
    open_edge(to, throw_chances_[start + i]);
  }
}

// Gives the node's value, and leaves its edges for the forward pass to find. Where the roll's history counts,
// it adds the edges at once instead, and gives nothing.
dice::Value Solution::reroll_best(Step step, const Tally<Count>& t, const MergedFaces& faces,
                                  Rerolls& rerolls) {
  dice::RerollPolicy& policy = rerolls.policy;
  const bool by_chance = goal_.at_least > 0;
  const double needed = policy.bytes(by_chance);
  reserve(needed);
  policy_bytes_ += needed;

  const int dice = size_of(dice_for(step, setup_, t));
  const auto for_chooser = [&](const dice::Value& value) { return defender_chooses(step) ? -value : value; };
  std::optional<Position::Words> last;
  rerolls.starts.resize(policy.stages());
  const auto end_values = [&](const dice::Spent& spent, std::span<dice::Value> values) {
    const Tally<Count> spending = after_spending(step, setup_, t, spent);
    const Position::Words kept = position(next(step), spending);
    const bool changed = std::exchange(last, kept) != kept;
    if (changed) rerolls.ends.resize(rerolls.ends.size() + values.size());
    const std::size_t start = rerolls.starts[policy.stage(spent)] = rerolls.ends.size() - values.size();
    for (std::uint32_t end = 0; changed && end < values.size(); ++end) {
      const Arrival to = after_throw(step, spending, faces.example(policy.spreads().spread(end, dice)));
      rerolls.ends[start + end] = to;
      values[end] = for_chooser(value_of(to));
    }
    return changed;
  };
  const dice::Value value = for_chooser(policy.maximise(end_values, by_chance, *watch_));
  if (remembers(step, setup_)) add_ends(step, t, faces, policy);
  policy_bytes_ += policy.bytes_held() + static_cast<double>(rerolls.ends.size() * sizeof(Arrival)) - needed;
  return remembers(step, setup_) ? dice::Value{} : value;
}

// Adds the node's edges if the fast solver can find them. It needs a mean for its goal, and one kind of
// token.
bool Solution::reroll_worst_first(Step step, const Tally<Count>& t, const MergedFaces& faces,
                                  const dice::Groups& groups, const dice::Tokens& tokens) {
  if (!goal_.only_odds || !goal_.method.shortcuts || goal_.at_least > 0) return false;
  if (step != Step::attack_roll || remembers(step, setup_) || (tokens[0].uses > 0 && tokens[1].uses > 0))
    return false;
  const int kind = tokens[0].uses > 0 ? 0 : 1;
  const dice::Token& token = tokens[kind];
  if (!dice::suits_worst_first(faces.count(), groups, token)) return false;
  if (bytes() + dice::worst_first_bytes(faces.count(), groups, token, goal_.method.path) > goal_.memory_limit)
    return false;

  const auto spending = [&](int uses) {
    return after_spending(step, setup_, t, kind == 0 ? dice::Spent{uses, 0} : dice::Spent{0, uses});
  };
  const bool counts = position(next(step), spending(token.uses)) != position(next(step), t);
  const int dice = dice_in(groups);
  const dice::Spreads spreads(faces.count(), dice);
  std::vector<dice::Kept> kept;
  kept.reserve(spreads.count(dice));
  for (int uses = 0; uses <= (counts ? token.uses : 0); ++uses) {
    const Tally<Count> spent = spending(uses);
    for (std::uint32_t end = 0; end < spreads.count(dice); ++end) {
      const Arrival to = after_throw(step, spent, faces.example(spreads.spread(end, dice)));
      kept.push_back({value_of(to).mean, std::bit_cast<std::uint64_t>(to)});
    }
  }
  const auto chances = dice::worst_first_odds(faces.count(), groups, token, kept, goal_.method.path, *watch_);
  for (std::size_t end = 0; chances && end < kept.size(); ++end)
    open_edge(std::bit_cast<Arrival>(kept[end].outcome), (*chances)[end]);
  solved_worst_first_ = chances.has_value();
  return solved_worst_first_;
}

void Solution::reroll_by_habit(Step step, const Tally<Count>& t, const dice::Tokens& tokens) {
  const MergedFaces faces(step, setup_, t);
  const dice::Groups groups = faces.groups(step, dice_for(step, setup_, t));
  const auto habit = [&](const dice::Showing& showing, const dice::Spent& spent) -> dice::TokenUse {
    const Lift lift =
        Player::lift(step, setup_, after_spending(step, setup_, t, spent), faces.example(showing));
    if (lift.reroll == Reroll::none) return {};
    return {lift.reroll == reroll_for(step, 0) ? 0 : 1, faces.merge(lift.dice)};
  };
  const auto holding = [&](double needed, const auto& work) {
    reserve(needed);
    policy_bytes_ += needed;
    work();
    policy_bytes_ -= needed;
  };

  if (step == Step::attack_roll && faces.good(setup_) > 1 && !remembers(step, setup_) &&
      goal_.method.shortcuts) {
    dice::HabitOdds odds(faces.count(), groups, faces.good(setup_), tokens, goal_.method);
    const dice::Spreads spreads(faces.count(), dice_in(groups));
    const auto add_edges = [&](const dice::Spent& spent, std::span<const double> chances) {
      for (std::uint32_t end = 0; end < chances.size(); ++end) {
        if (chances[end] == 0) continue;
        const Faces<Count> kept = faces.example(spreads.spread(end, dice_in(groups)));
        open_edge(after_throw(step, after_spending(step, setup_, t, spent), kept), chances[end]);
      }
    };
    return holding(odds.bytes(), [&] { odds.for_each_end(habit, add_edges, *watch_); });
  }
  dice::RerollPolicy policy(faces.count(), groups, tokens, goal_.method);
  holding(policy.bytes(false), [&] {
    policy.follow(habit, *watch_);
    add_ends(step, t, faces, policy);
  });
}

// Adds an edge for each way that the policy can end. Where the roll's history counts, it first takes the
// plays that never showed a result, and then the rest.
void Solution::add_ends(Step step, const Tally<Count>& t, const MergedFaces& faces,
                        const dice::RerollPolicy& policy) {
  const int dice = size_of(dice_for(step, setup_, t));
  const auto add_edge = [&](const Tally<Count>& from, const dice::Spent& spent, std::uint32_t end,
                            double chance) {
    if (chance <= 0) return;
    const Arrival to = after_throw(step, after_spending(step, setup_, from, spent),
                                   faces.example(policy.spreads().spread(end, dice)));
    open_edge(to, chance);
  };
  std::map<std::pair<dice::Spent, std::uint32_t>, double> never_shown;
  Tally<Count> shown = t;
  if (remembers(step, setup_)) {
    shown.shown = 1;
    const auto note = [&](const dice::Spent& spent, std::span<const double> chances) {
      for (std::uint32_t end = 0; end < chances.size(); ++end) {
        if (chances[end] > 0) add_edge(t, spent, end, never_shown[{spent, end}] = chances[end]);
      }
    };
    policy.for_each_end(note, faces.results(), *watch_);
  }
  const auto add_rest = [&](const dice::Spent& spent, std::span<const double> chances) {
    for (std::uint32_t end = 0; end < chances.size(); ++end) {
      const auto taken = never_shown.find({spent, end});
      add_edge(shown, spent, end, chances[end] - (taken == never_shown.end() ? 0 : taken->second));
    }
  };
  policy.for_each_end(add_rest, 0, *watch_);
}

std::array<double, step_count> Solution::for_each_end(
    const std::function<void(const Tally<Count>&, double)>& visit) const {
  std::array<double, step_count> removed{};
  std::vector<double> reach(root_ + 1);
  reach[root_] = 1;
  for (std::uint32_t number = root_ + 1; number-- > 0;) {
    if (reach[number] == 0) continue;
    const Position here = positions_[number];
    if (here.step == Step::done) {
      visit(here.tally, reach[number]);
      continue;
    }
    std::array<double, 3> removed_here{};
    const auto follow = [&, reached = reach[number]](Arrival to, double chance) {
      reach[to.node] += reached * chance;
      for (int i = 0; i < 3; ++i) removed_here[i] += chance * to.removed(i);
    };
    const std::uint32_t first_edge = number == 0 ? 0 : nodes_[number - 1].edges_end;
    for (std::uint32_t i = first_edge; i < nodes_[number].edges_end; ++i)
      follow(edges_[i].to, edges_[i].chance);
    if (first_edge == nodes_[number].edges_end) {
      const Rerolls& rerolls = *rerolls_.at(number);
      const auto follow_ends = [&](const dice::Spent& spent, std::span<const double> chances) {
        const Arrival* const ends = &rerolls.ends[rerolls.starts[rerolls.policy.stage(spent)]];
        for (std::size_t end = 0; end < chances.size(); ++end) follow(ends[end], chances[end]);
      };
      rerolls.policy.for_each_end(follow_ends, 0, *watch_);
    }
    Step step = here.step;
    for (int i = 0; i < 3 && step != Step::done; ++i, step = next(step)) {
      removed[static_cast<int>(step)] += reach[number] * removed_here[i];
    }
  }
  return removed;
}

std::vector<std::pair<int, int>> Solution::face_order() const {
  std::vector<std::pair<int, int>> pairs;
  const auto found = rerolls_.find(root_);
  if (found == rerolls_.end()) return pairs;
  const MergedFaces faces(Step::attack_roll, setup_, {});
  for (int face = 0; face < faces.count(); ++face) {
    for (int later = face + 1; later < faces.count(); ++later) {
      if ((found->second->policy.face_order()[face] >> later & 1) == 0) continue;
      pairs.emplace_back(faces.standing_for(face), faces.standing_for(later));
    }
  }
  return pairs;
}

std::vector<Solution::Option> Solution::options(const Roll<Count>& roll, batch::Watch& watch) {
  watch_ = &watch;
  constexpr Step step = Step::attack_roll;
  std::vector<Option> options{{{}, value_of(after_throw(step, {}, faces_of(roll)))}};
  if (!rerolls_.contains(root_)) return options;
  const MergedFaces faces(step, setup_, {});
  for (const auto& [use, value] : rerolls_[root_]->policy.options(faces.merge(roll))) {
    options.push_back({{reroll_for(step, use.token), faces.among(roll, use.lifted)}, value});
  }
  return options;
}

Choice<Count> Solution::choose(Step step, const Setup<Count>& s, const Tally<Count>& t) const {
  if (step == Step::convert) return best_conversion(t);
  const std::uint32_t number = positions_.find(position(step, t));
  return number == Positions::absent ? Player::choose(step, s, t) : nodes_[number].choice;
}

// What decide() chose, found again from the nodes that it left.
Choice<Count> Solution::best_conversion(const Tally<Count>& t) const {
  Choice<Count> best = Player::choose(Step::convert, setup_, t);
  // Where the solver merged faces that this tally keeps apart, no choice is worse than another.
  if (goal_.play == Play::quick || !MergedFaces(Step::attack_roll, setup_, t).keeps_surges()) return best;
  const dice::Value* best_value = nullptr;
  for_each_option(Step::convert, setup_, t, [&](const Choice<Count>& choice) {
    Tally<Count> chosen = t;
    apply(Step::convert, setup_, chosen, choice);
    const std::uint32_t number = positions_.find(position(next(Step::convert), chosen));
    if (number == Positions::absent || (best_value != nullptr && !beats(nodes_[number].value, *best_value)))
      return;
    best = choice;
    best_value = &nodes_[number].value;
  });
  return best;
}

Lift Solution::lift(Step step, const Setup<Count>& s, const Tally<Count>& t, const Roll<Count>& roll) const {
  const auto found = rerolls_.find(step == Step::attack_roll ? root_ : positions_.find(position(step, t)));
  if (found == rerolls_.end()) return Player::lift(step, s, t, roll);
  dice::Spent spent{};
  for (int token = 0; token < 2; ++token) {
    spent[token] = uses_left(reroll_for(step, token), s, {}) - uses_left(reroll_for(step, token), s, t);
  }
  const MergedFaces faces(step, s, t);
  const dice::TokenUse use = found->second->policy.use(faces.merge(roll), spent);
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

  // A large solution is dropped while the others are tried, and solved again if it wins, so that two never
  // hold much memory at once.
  constexpr double small = 16e6;
  std::unique_ptr<Solution> held;
  std::size_t best = 0;
  dice::Value best_value;
  for (std::size_t i = 0; i < preparations.size(); ++i) {
    watch.check();
    std::unique_ptr<Solution> solution = under(preparations[i]);
    if (i > 0 && !beats(solution->value(), best_value)) continue;
    best = i;
    best_value = solution->value();
    held = solution->bytes() <= small || i + 1 == preparations.size() ? std::move(solution) : nullptr;
  }
  return held ? std::move(held) : under(preparations[best]);
}

}  // namespace enfilade::legion

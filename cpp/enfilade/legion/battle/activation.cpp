// One activation, before and after its actions.
#include "enfilade/legion/battle/arrivals.hpp"
#include "enfilade/legion/battle/missions/missions.hpp"
#include "enfilade/legion/battle/movement.hpp"
#include "enfilade/legion/battle/sequence.hpp"

namespace enfilade::legion::battle {
namespace {

constexpr int actions_per_activation = 2;

void lose_actions(const Referee& referee, int lost) {
  Count& actions = referee.now.activation.actions;
  actions = std::max(actions - lost, 0);
}

void inspire_next(const Referee& referee, int unit) {
  if (const int times = referee.keyword(unit, Keyword::inspire))
    referee.next(referee.about(Stage::inspire, unit, times));
}

void compulsory_next(const Referee& referee, int unit, bool may_wait) {
  if (referee.speed(unit) <= 0) return;
  referee.next(Task{
      .stage = Stage::compulsory, .side = referee.side_of(unit), .unit = unit, .count = may_wait ? 1 : 0});
}

bool is_cowed(const Position& at, int unit) {
  return at.suppressed(unit) && at.profile(unit).type != Type::droid_trooper;
}

bool ai_takes_over(const Position& at, int unit) {
  const Profile& profile = at.profile(unit);
  if (!at.has_ai(unit) || at.state.activation.had_order || at.keyword(unit, Keyword::no_ai) > 0) return false;
  return at.suppressed(unit) || at.unit(unit).damage == Damage::damaged ||
         (!profile.is_trooper() && 2 * at.minis_left(unit) <= profile.minis);
}

void panic(const Referee& referee, int unit) {
  referee.report(EventKind::panic, unit);
  referee.announce(Moment::panics, unit);
  missions::drop_assets(referee, unit);
  if (!referee.rules().panic_flees) return referee.lose(unit, Token::suppression, referee.courage(unit));
  if (!flee(referee, unit)) return;
  referee.now.activation.moved = true;
  referee.next(referee.about(Stage::alert, unit));
}

bool is_compelled(const Position& at, int unit) {
  const bool is_corps = at.unit(unit).rank == Rank::corps;
  const auto compels = [&](int ally) {
    const bool names_it =
        has(at.profile(ally).compels, unit) || (is_corps && at.keyword(ally, Keyword::compel) > 0);
    return names_it && !at.has_lost(ally, Keyword::compel) && at.in_range(ally, unit, 2);
  };
  return is_cowed(at, unit) && (at.keyword(unit, Keyword::dauntless) > 0 ||
                                any_of(at.allies(unit) & at.battle.compellers, compels));
}

int rally_dice(const Position& at, int unit) {
  const int tokens = at.unit(unit).count(Token::suppression);
  if (tokens == 0 || at.keyword(unit, Keyword::no_rallying) > 0) return 0;
  const auto is_near_graffiti = [&](int side) {
    return has(at.state.standing, unit) && std::ranges::any_of(at.state.placed(), [&](const Marker& marker) {
             return marker.kind == Marker::Kind::graffiti && marker.side == side &&
                    at.reaches(marker.base(), unit, 2 * band_length);
           });
  };
  const int side = at.side_of(unit);
  return std::max(tokens + (is_near_graffiti(side) ? 1 : 0) - (is_near_graffiti(1 - side) ? 1 : 0), 1);
}

Colour rally_colour(const Position& at, int unit) {
  return at.keyword(unit, Keyword::indomitable) > 0 ? Colour::red : Colour::white;
}

// The parts of the activation's end, in the `step` of its task.
enum Ending : std::uint8_t { late_move, late_keywords, late_abilities, clearing };

}  // namespace

void begin_activation(const Referee& referee, int unit, bool is_extra) {
  referee.now.activation = {.unit = static_cast<Count>(unit),
                            .actions = actions_per_activation,
                            .had_order = !is_extra && referee.unit(unit).order == Order::faceup};
  if (is_extra) {
    --referee.edit(unit).extra_turns;
  } else {
    referee.edit(unit).order = Order::activated;
  }
  ++referee.now.activations;
  referee.report(EventKind::activation, unit);
  referee.next({referee.about(Stage::start_activation, unit), referee.about(Stage::end_activation, unit)});
  if (referee.in_reserve(unit)) referee.next(referee.about(Stage::may_infiltrate, unit));
  referee.announce(Moment::activation_start, unit);
  missions::activation_starts(referee, unit);
}

void begin_actions(const Referee& referee, int unit, bool owes_compulsory) {
  referee.next(referee.about(Stage::actions, unit));
  if (owes_compulsory && must_keep_moving(referee, unit))
    compulsory_next(referee, unit, referee.rules().compulsory_move_may_wait);
  if (referee.battle.compellers != 0) referee.next(referee.about(Stage::compel, unit));
}

void master_the_force(const Referee& referee, int unit) {
  int left = referee.keyword(unit, Keyword::master_of_the_force);
  for (const int card : Members{Set{referee.unit(unit).exhausted} & ~Set{referee.unit(unit).expended}}) {
    if (referee.profile(unit).cards[card].force && left-- > 0)
      referee.ready(unit, only(card), Cause::master_of_the_force);
  }
}

namespace procedures {

constexpr Procedure start_activation{
    .run =
        [](const Referee& referee, Task task) {
          const int unit = task.unit;
          const Unit& active = referee.unit(unit);
          const Rules& rules = referee.rules();
          if (referee.keyword(unit, Keyword::no_courage) > 0) referee.lose(unit, Token::suppression);

          // From the last step to the first.
          referee.next(referee.about(Stage::take_stock, unit));
          referee.announce(Moment::after_rally, unit);
          if (!rules.keywords_at_activation_end) inspire_next(referee, unit);
          if (const int dice = rally_dice(referee, unit))
            referee.next(referee.about(Stage::rally_roll, unit, dice));
          if (!rules.ion_is_rolled) {
            lose_actions(referee, active.count(Token::ion));
          } else if (const int dice = active.count(Token::ion)) {
            referee.next(referee.about(Stage::ion_roll, unit, dice));
          }
          if (active.damage == Damage::damaged && !(rules.ai_replaces_damage_roll && referee.has_ai(unit))) {
            referee.next(referee.about(Stage::damaged_roll, unit));
          }
        },
    .needs_unit = true,
};

constexpr Procedure damaged_roll{
    .die = white_die,
    .apply =
        [](const Referee& referee, Task task, const Action& roll) {
          report_die(referee, task.unit, Purpose::damaged, Colour::white, roll);
          if (roll.option == face::blank) lose_actions(referee, 1);
        },
    .needs_unit = true,
};

// `count` dice are left, and `successes` have shown a blank.
constexpr Procedure ion_roll{
    .die = white_die,
    .apply =
        [](const Referee& referee, Task task, const Action& roll) {
          report_die(referee, task.unit, Purpose::ion, Colour::white, roll);
          task.successes += roll.option == face::blank ? 1 : 0;
          if (--task.count > 0) return referee.next(task);
          lose_actions(referee, std::min<int>(task.successes, 1));
        },
    .needs_unit = true,
};

// `count` dice are left, and `successes` have shown a block or a surge.
constexpr Procedure rally_roll{
    .die = [](const Position& at) { return Die{rally_colour(at, at.state.task().unit), true}; },
    .apply =
        [](const Referee& referee, Task task, const Action& roll) {
          report_die(referee, task.unit, Purpose::rally, rally_colour(referee, task.unit), roll);
          task.successes += roll.option != face::blank ? 1 : 0;
          if (--task.count > 0) return referee.next(task);
          const int most = referee.keyword(task.unit, Keyword::slow_rally) > 0 ? 1 : max_tokens;
          shed_suppression(referee, task.unit, std::min<int>(task.successes, most), Shedding::rallying);
        },
    .needs_unit = true,
};

// `count` tokens may still be removed.
constexpr Procedure inspire{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          offer.targets(Act::choose, task.unit, those(at.allies(task.unit), [&](int ally) {
                          return at.unit(ally).count(Token::suppression);
                        }));
        },
    .refusal =
        [](const Position& at, const Task& task, const Action& action) {
          return unless(is_done(action) ||
                            (is(action, Act::choose, task.unit) && has(at.allies(task.unit), action.target) &&
                             at.unit(action.target).count(Token::suppression) > 0 &&
                             at.keyword(action.target, Keyword::no_losing_suppression) == 0 &&
                             at.in_range(task.unit, action.target, 2)),
                        "inspire: choose another ally within range 2 that has suppression");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          referee.lose(action.target, Token::suppression, 1, Cause::inspire);
          if (--task.count > 0) referee.next(task);
        },
    .needs_unit = true,
};

constexpr Procedure take_stock{
    .run =
        [](const Referee& referee, Task task) {
          const int unit = task.unit;
          const bool stands = has(referee.state.standing, unit);
          if (stands && referee.panicked(unit)) return panic(referee, unit);
          if (is_cowed(referee, unit)) lose_actions(referee, 1);
          referee.now.activation.owes_ai = ai_takes_over(referee, unit);
          referee.report(EventKind::actions, unit, 0, referee.state.activation.actions,
                         is_cowed(referee, unit) ? Cause::suppression : Cause::unsaid);
          if (!stands)
            return referee.next(
                referee.about(is_held_back(referee, unit) ? Stage::arrive_late : Stage::enter, unit));
          begin_actions(referee, unit, true);
        },
    .needs_unit = true,
};

constexpr Procedure compel{
    .offer =
        [](const Position& at, const Task& task, Offer offer) {
          if (is_compelled(at, task.unit)) offer(act(Act::accept, task.unit));
        },
    .refusal =
        [](const Position& /*at*/, const Task& task, const Action& action) {
          return unless(is_done(action) || is(action, Act::accept, task.unit),
                        "compel: accept the suppression token, or decline");
        },
    .apply =
        [](const Referee& referee, Task task, const Action& action) {
          if (is_done(action)) return;
          referee.gain(task.unit, Token::suppression, 1, Cause::compel);
          referee.now.activation.free_move = true;
        },
    .needs_unit = true,
};

constexpr Procedure end_activation{
    .run =
        [](const Referee& referee, Task task) {
          const int unit = task.unit;
          const bool keywords_act = referee.rules().keywords_at_activation_end;
          if (task.step == late_move && referee.state.activation.owes_compulsory) {
            task.step = late_keywords;
            referee.next(task);
            return compulsory_next(referee, unit, false);
          }
          if (task.step < late_abilities && keywords_act && referee.keyword(unit, Keyword::inspire)) {
            task.step = late_abilities;
            referee.next(task);
            return inspire_next(referee, unit);
          }
          if (task.step < clearing && referee.battle.abilities.anyone_answers(Moment::activation_end, unit)) {
            task.step = clearing;
            referee.next(task);
            return referee.announce(Moment::activation_end, unit);
          }
          missions::activation_ends(referee, unit);
          if (keywords_act) master_the_force(referee, unit);
          const Set rested = referee.unit(unit).exhausted & ~Set{referee.state.activation.cards_used};
          referee.ready(unit,
                        those(rested, [&](int card) { return referee.profile(unit).cards[card].cycle; }),
                        Cause::cycle);
          const int poison = referee.unit(unit).count(Token::poison);
          for (const Token token : {Token::ion, Token::poison, Token::immobilize}) referee.lose(unit, token);
          inflict(referee, unit, poison);
        },
    .needs_unit = true,
};

}  // namespace procedures
}  // namespace enfilade::legion::battle

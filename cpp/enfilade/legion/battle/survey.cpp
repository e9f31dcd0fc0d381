// The dangers of a place, and the attacks that it offers.
#include "enfilade/legion/battle/survey.hpp"

#include "enfilade/legion/battle/missions/stakes.hpp"

namespace enfilade::legion::battle {
namespace {

float length_of(float x, float y) { return std::sqrt(x * x + y * y); }

// How far a unit can come and still strike.
float rush_of(const Position& at, int unit, float move) {
  const KeywordValues& printed = at.profile(unit).keywords;
  return printed[Keyword::charge] || printed[Keyword::relentless] ? 2 * move : move;
}

}  // namespace

void Survey::Foes::consider(const Foe& foe) {
  if (foe.concern <= 0 || (size == most && foe.concern <= all[most - 1].concern)) return;
  int place = size < most ? size++ : most - 1;
  for (; place > 0 && all[place - 1].concern < foe.concern; --place) all[place] = all[place - 1];
  all[place] = foe;
}

Survey::Survey(const Position& at, const Appraisal& appraisal, const Weights& weights, int me, Scope scope)
    : Position(at),
      appraisal_(appraisal),
      weights_(weights),
      me_(me),
      last_round_(state.round >= battle.mission.rounds),
      strength_(strength(at, me)),
      move_(speed(me) > 0 ? in_inches(profile(me).travel(speed(me))) : 0),
      caution_(weights.caution) {
  const int enemy = 1 - side_of(me);
  if (is_leader())
    caution_ *= 1 + (appraisal.is_fighter(me) ? weights.hero : weights.leader) / (0.5F + health(at, me));
  if (holds_asset(me) || state.mission.is_marked(me, Assignment::marked)) caution_ *= 1 + weights.bearer;
  const bool on_a_mission = choose_objective();
  if (scope == Scope::attacks) return;
  if (!on_a_mission) goal = {.place = table().edges().centre(), .pull = weights.hunting};
  const Point here = has(state.standing, me) ? leader(me).centre : entry_for(goal.place);
  danger = geometry::toward(here, zones(enemy)[0].nearest(goal.place), 4 * band_length);
  if (state.round == 0 || (!last_round_ && (army(enemy) & ~state.standing) != 0))
    unseen_ = weights.unseen * static_cast<float>(profile(me).points);
  // Units deploy in the order of their lines, so heeding those that are down would make that order matter.
  if (state.round > 0) size_up_foes(here);
  if (!on_a_mission && prey != absent) {
    goal.place = leader(prey).centre;
    goal.slack = in_inches(appraisal.favourite_band(me, prey) * band_length);
  }
  if (has(state.standing, me)) find_way_round();
}

float Survey::appeal(int foe) const {
  const float contesting = has(holders_, foe) ? weights_.contesting * (last_round_ ? 2.0F : 1.0F) : 0;
  const float fresh = unit(foe).order == Order::activated ? 0 : weights_.unactivated;
  const float left = health(*this, foe);
  const float price = weights_.quarry * missions::price_on(*this, foe, me_) /
                      (10 + left * static_cast<float>(profile(foe).points));
  return strength_ * (1 + weights_.finishing * (1 - left)) * (1 + contesting + fresh + price) /
         (unit(foe).count(Token::dodge) > 0 ? 1 + weights_.dodged : 1);
}

// A unit's last mini is worth more than its price, since the unit goes with it.
float Survey::most_to_gain(int foe) const {
  return weights_.overkill * static_cast<float>(profile(foe).points + 1) * health(*this, foe) +
         weights_.defeating;
}

void Survey::size_up_foes(Point here) {
  const float own_rush = rush_of(*this, me_, move_);
  const float own_reach = in_inches(appraisal_.reach(me_));
  float most_tempting = std::numeric_limits<float>::lowest();
  for (const int foe : Members{foes(me_)}) {
    const Profile& its = profile(foe);
    const Base extent = state.extents[foe];
    const float x = in_inches(extent.centre.x);
    const float y = in_inches(extent.centre.y);
    const float apart = in_inches(profile(me_).radius + (its.radius + extent.radius) / 2);
    const float gap = length_of(x - in_inches(here.x), y - in_inches(here.y)) - apart;
    const float nearest = gap - move_;

    const float move = in_inches(its.travel(its.speed));
    const float reach = in_inches(appraisal_.reach(foe));
    const float rush = rush_of(*this, foe, move);
    if (nearest <= std::max(reach + move, rush)) {
      // After the last shot of the game, nothing is worth hiding from.
      const float alert = unit(foe).order != Order::activated ? 1
                          : last_round_                       ? 0
                          : is_leader()                       ? weights_.wary
                                                              : weights_.spent;
      const float weight =
          alert * strength(*this, foe) * (engaged(foe) && !has(unit(foe).melee, me_) ? 0.2F : 1);
      const auto& attacks = appraisal_.attacks(foe, me_);
      const float worst = std::max(attacks[band_of(nearest - move)], nearest <= rush ? attacks[0] : 0);
      threats_.consider({foe, x, y, apart, move, rush, reach, weight, weight * worst / (24 + gap), &attacks});
    }

    const auto& attacks = appraisal_.attacks(me_, foe);
    const bool in_reach = nearest <= std::max(own_reach + move_, own_rush);
    const float full = attacks[appraisal_.favourite_band(me_, foe)];
    const float weight = in_reach ? std::min(appeal(foe), most_to_gain(foe) / (full + 0.01F)) : strength_;
    const float at_best = weight * full;
    if (at_best - gap > most_tempting) {
      most_tempting = at_best - gap;
      prey = foe;
    }
    if (!in_reach) continue;
    const float shot = engaged(foe) ? 0 : std::max(attacks[band_of(nearest)], attacks[band_of(gap)]);
    const float concern = weight * std::max(shot, nearest <= move_ ? attacks[0] : 0) + at_best / 8;
    targets_.consider({foe, x, y, apart, move_, own_rush, engaged(foe) ? -100 : own_reach, weight,
                       concern / (24 + gap), &attacks});
  }
  if (threats_.size > 0) danger = state.extents[threats_.all[0].unit].centre;
}

float Survey::left_by(int cover) const {
  return cover <= 0 ? 1 : 1 / (1 + (cover == 1 ? weights_.light_cover : weights_.heavy_cover));
}

float Survey::past(Cover cover, int target) const {
  const int own = profile(target).keywords[Keyword::cover];
  return left_by(std::min(static_cast<int>(cover) + own, 2) - profile(me_).keywords[Keyword::sharpshooter]);
}

// The share of a shot from `eye` that gets past these pieces.
float Survey::shelter(Base place, Point eye, Set pieces) const {
  float left = 1;
  for (const int index : Members{pieces}) {
    const geometry::Piece& piece = table().piece(index);
    if (!piece.crossed(eye, place.centre)) continue;
    const bool hides = has(battle.screens[me_], index) && !piece.overlaps(place);
    left = std::min(left, hides ? 1 / (1 + weights_.hidden) : left_by(static_cast<int>(piece.cover)));
  }
  return left;
}

float Survey::worth_of_suppressing() const {
  return weights_.suppressing * (battle.mission.secondary == Secondary::bring_them_to_heel ? 2.0F : 1.0F);
}

float Survey::worth_of_attack(int target, int band) const {
  const float plain = appraisal_.attack(me_, target, band) * (band == 0 ? weights_.melee : 1);
  float worth = std::min(plain * appeal(target), most_to_gain(target)) +
                (band > 0 && feels_fear(target) ? worth_of_suppressing() : 0);
  const float backlash = appraisal_.backlash(me_, target, band);
  if (backlash > 0 && (!battle.edition.masteries_need_dodge || unit(target).count(Token::dodge) > 0)) {
    // A wound costs more as a mini runs out of them.
    const float frailty = profile(me_).minis == 1 ? 1 / health(*this, me_) : 1;
    worth -= backlash * frailty * price_of_wound(profile(me_));
  }
  return worth;
}

float Survey::danger_at(Point place, bool locked) const {
  if (threats_.size == 0 && unseen_ == 0) return 0;
  const Base base{place, profile(me_).radius};
  const Set useful = battle.screens[me_] | (profile(me_).is_trooper() ? battle.shelters : 0);
  const Set nearby = those(useful & table().near(Box::around(place, place, half_band)),
                           [&](int piece) { return table().piece(piece).within(base, half_band); });
  float sum = unseen_ > 0 ? unseen_ * shelter(base, danger, nearby) : 0;
  for (const Foe& foe : threats_.kept()) {
    const auto& attacks = *foe.attacks;
    const float gap = length_of(foe.x - in_inches(place.x), foe.y - in_inches(place.y)) - foe.apart;
    const float blow = gap <= foe.rush ? attacks[0] : 0;
    float fire = 0;
    if (!locked && gap <= foe.reach + foe.move) {
      const float standing = gap <= foe.reach ? attacks[band_of(gap)] : 0;
      fire = (standing + std::max(standing, attacks[band_of(gap - foe.move)])) / 2;
      if (fire > blow && nearby != 0) fire *= shelter(base, state.extents[foe.unit].centre, nearby);
    }
    sum += foe.weight * std::max(blow, fire);
  }
  const auto points = static_cast<float>(profile(me_).points + 1);
  // A leader fights as well wounded as whole, so what it fears is the volley that could finish it.
  if (is_leader()) sum *= 1 + weights_.mortal * std::min(sum / (points * health(*this, me_)), 1.5F);
  return std::min(sum, 4 * points);
}

// The share of a shot that is left after arcs, sight and cover. It may be given as 0 if it is below `needed`.
float Survey::shot_at(Point place, int facing, const Foe& foe, float needed) const {
  const Base target{state.extents[foe.unit].centre, profile(foe.unit).radius};
  const bool astern = appraisal_.has_fixed_guns(me_) && !geometry::in_arc(place, facing, target);
  const float bearing = astern ? 0.2F : 1;
  const Set screens = battle.screens[me_] & battle.screens[foe.unit];
  if (bearing <= needed || !table().in_sight({place, profile(me_).radius}, target, screens)) return 0;
  Cover best = Cover::none;
  const Set near = battle.shelters & table().near(Box::around(target.centre, target.centre, half_band));
  for (const int index : Members{profile(foe.unit).is_trooper() ? near : 0}) {
    const geometry::Piece& piece = table().piece(index);
    if (piece.cover > best && piece.crossed(place, target.centre)) best = piece.cover;
  }
  return bearing * past(best, foe.unit);
}

// From 0 to 1, by how many of a speeder's ways ahead are shut.
float Survey::risk_of_crashing(Point place, int facing) const {
  const Profile& own = profile(me_);
  const Set walls =
      battle.barriers[std::min<std::size_t>(own.keywords[Keyword::speeder], battle.barriers.size() - 1)];
  int open = 0;
  for (const int bend : {0, 40, -40}) {
    const Base end{geometry::ahead(place, geometry::turned(facing, bend), own.travel(own.speed)), own.radius};
    open += static_cast<int>(table().has_room(end) && around(end, 0, ~only(me_)) == 0 &&
                             table().crossed(place, end.centre, walls, own.radius) == 0);
    if (open == 2) return 0;
  }
  return open == 0 ? 1 : 0.2F;
}

Survey::View Survey::view_from_here() const {
  int contact = absent;
  for (const int foe : Members{unit(me_).melee})
    contact = contact == absent || appraisal_.seniority(foe) < appraisal_.seniority(contact) ? foe : contact;
  return view(leader(me_).centre, unit(me_).facing, contact);
}

Survey::View Survey::view(Point place, int facing, int contact) const {
  const Profile& own = profile(me_);
  const bool locked = contact != absent && has(battle.lockable, me_) && has(battle.lockable, contact);
  const float x = in_inches(place.x);
  const float y = in_inches(place.y);

  View found{.danger = danger_at(place, locked)};
  float later = 0;
  for (const Foe& foe : locked ? std::span<const Foe>() : targets_.kept()) {
    const auto& attacks = *foe.attacks;
    const float gap = length_of(foe.x - x, foe.y - y) - foe.apart;
    const float blow = foe.weight * weights_.melee * attacks[0];
    if (gap <= foe.move) found.charge = std::max(found.charge, blow);
    if (gap <= foe.rush) later = std::max(later, blow);
    if (gap <= foe.reach + foe.move) later = std::max(later, foe.weight * attacks[band_of(gap - foe.move)]);
    const float shot = gap <= foe.reach ? foe.weight * attacks[band_of(gap)] : 0;
    if (shot > found.shot)
      found.shot = std::max(found.shot, shot * shot_at(place, facing, foe, found.shot / shot));
  }

  const float way = way_from(place);
  float holding = 0;
  for (const Prize& prize : std::span(prizes_).first(prize_count_)) {
    const bool there =
        (prize.x - x) * (prize.x - x) + (prize.y - y) * (prize.y - y) <= prize.reach * prize.reach;
    holding += there ? prize.worth : 0;
    found.deed = std::max(found.deed, there ? prize.deed : 0);
  }
  found.value = holding - goal.pull * way - caution_ * found.danger + lean(*this, side_of(me_), place);
  if (way > 0 && !locked)
    found.onward =
        goal.pull * std::min(way, move_) + (way < move_ ? std::max(goal.holding - holding, 0.0F) : 0);
  const bool flies_on = own.notched && own.keywords[Keyword::speeder] > 0;
  if (flies_on && (!last_round_ || state.activation.owes_compulsory))
    found.value -= weights_.runway * static_cast<float>(own.points) * risk_of_crashing(place, facing);
  if (last_round_) return found;

  const float next = contact != absent ? worth_of_attack(contact, 0)
                                       : std::max({found.shot, later / 2, found.charge * 0.8F});
  found.value += weights_.opening * next;
  if (found.shot > 0) found.shot += worth_of_suppressing();
  if (prey == absent) {
    // A sniper sets up where it overlooks the ground that will be fought for.
    if (appraisal_.is_sniper(me_) && table().in_sight({place, own.radius}, {goal.place}, battle.screens[me_]))
      found.value += caution_ * unseen_;
    return found;
  }
  const Point there = leader(prey).centre;
  if (appraisal_.favourite_band(me_, prey) <= 1)
    found.value -= weights_.closing * inches_between(place, there);
  if (flies_on) {
    // It must fly on next round, so it needs something ahead to shoot at.
    const Point beyond = geometry::ahead(place, facing, own.travel(own.speed));
    const float aside =
        std::abs(static_cast<float>(geometry::turn_between(facing, geometry::bearing(place, there))));
    found.value -= weights_.heading * (inches_between(beyond, goal.place) + aside / 10);
  } else if (appraisal_.has_fixed_guns(me_) && !geometry::in_arc(place, facing, {there})) {
    found.value -= weights_.opening * later / 2;
  }
  return found;
}

}  // namespace enfilade::legion::battle

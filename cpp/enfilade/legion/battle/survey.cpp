// What a place on the table is worth to one unit. Sight and cover are estimates here, from the leaders'
// centres and the nearby terrain; the rules have the last word on every attack that is made.
#include "enfilade/legion/battle/tactician.hpp"

namespace enfilade::legion::battle {

Survey::Survey(const Position& at, const Appraisal& appraisal, const Weights& weights, int me)
    : Position(at),
      appraisal_(appraisal),
      weights_(weights),
      me_(me),
      strength_(strength(at, me)),
      move_(speed(me) > 0 ? in_inches(profile(me).travel(speed(me))) : 0),
      caution_(weights.caution * (unit(me).rank <= Rank::operative ? 1 + weights.leader : 1)) {
  // After the last shot of the game, nothing is worth hiding from.
  const bool last_round = state.round >= battle.mission.rounds;
  danger = zones(1 - side_of(me))[0].centre();
  if (!last_round && (army(1 - side_of(me)) & ~state.standing) != 0)
    unseen_ = weights.unseen * static_cast<float>(profile(me).points);
  size_up_foes();
  choose_goal();
}

void Survey::size_up_foes() {
  const bool last_round = state.round >= battle.mission.rounds;
  const Point here = has(state.standing, me_) ? leader(me_).centre : zones(side_of(me_))[0].centre();
  float most_tempting = std::numeric_limits<float>::lowest();
  float most_feared = 0;
  for (const int foe : Members{foes(me_)}) {
    const Base extent = state.extents[foe];
    const bool acted = unit(foe).order == Order::activated;
    const float away = inches_between(here, extent.centre);
    const bool contests =
        std::ranges::any_of(battle.mission.points_of_interest, [&](const PointOfInterest& point) {
          return within(table().outline(point.piece), {extent.centre, profile(foe).radius}, half_band);
        });
    const float appeal = strength_ * (1 + weights_.finishing * (1 - health(*this, foe))) *
                         (contests ? 1 + weights_.contesting : 1) * (acted ? 1 : 1 + weights_.unactivated);
    const float threat = strength(*this, foe) *
                         (!acted       ? 1
                          : last_round ? 0
                                       : weights_.spent) *
                         (engaged(foe) && !has(unit(foe).melee, me_) ? 0.2F : 1);
    const float apart = in_inches(profile(me_).radius + (profile(foe).radius + extent.radius) / 2);
    const float move = in_inches(profile(foe).travel(profile(foe).speed));
    foes_[foe_count_++] = {
        foe,          in_inches(extent.centre.x), in_inches(extent.centre.y), apart, move, threat, appeal,
        !engaged(foe)};

    const float tempting = appeal * appraisal_.attack(me_, foe, appraisal_.favourite_band(me_, foe)) - away;
    if (tempting > most_tempting) {
      most_tempting = tempting;
      prey = foe;
    }
    const float feared = threat * appraisal_.attack(foe, me_, band_of(away - apart - move)) + 1 / (1 + away);
    if (feared > most_feared) {
      most_feared = feared;
      menace = foe;
      danger = extent.centre;
    }
  }
}

// The point of interest where the unit can earn the most, or else its best range from its prey.
void Survey::choose_goal() {
  const Mission& mission = battle.mission;
  const int side = side_of(me_);
  goal = {.place = battle.table.edges().centre(), .pull = weights_.hunting};
  if (prey != absent) {
    goal.place = leader(prey).centre;
    goal.slack = in_inches(appraisal_.favourite_band(me_, prey) * band_length);
  }
  const int count = static_cast<int>(mission.points_of_interest.size());
  if (count == 0) return;

  // Every other unit is taken to be making for the point that is nearest to it, of those that its side wants.
  std::array<Point, max_points_of_interest> places;
  std::array<float, max_points_of_interest> ways{};
  std::array<float, max_points_of_interest> allies_there{};
  std::array<float, max_points_of_interest> foes_there{};
  std::array<Stake, max_points_of_interest> stakes;
  for (int index = 0; index < count; ++index) {
    places[index] = table().outline(mission.points_of_interest[index].piece).centre;
    stakes[index] = stake_in(*this, mission.points_of_interest[index], side);
    ways[index] = has(state.standing, me_) ? inches_between(leader(me_).centre, places[index]) : 1000;
    for (const Box& zone : std::span(zones(side)).first(has(state.standing, me_) ? 0 : zones(side).size()))
      ways[index] = std::min(ways[index], inches_between(zone.nearest(places[index]), places[index]) + 6);
  }
  for (const int other : Members{state.standing & ~only(me_)}) {
    const bool ally = side_of(other) == side;
    int nearest = 0;
    float least = std::numeric_limits<float>::max();
    for (int index = 0; index < count; ++index) {
      const float away = inches_between(state.extents[other].centre, places[index]);
      const float cost = ally && stakes[index].held == 0 && away > 5 ? away + 100 : away;
      nearest = cost < least ? index : nearest;
      least = std::min(cost, least);
    }
    if (!ally) {
      foes_there[nearest] += std::clamp(1.4F - least / 12, 0.0F, 1.0F);
    } else if (least < std::max(ways[nearest], 4.5F) || !has(state.standing, me_)) {
      allies_there[nearest] += 1;
    }
  }

  const bool aloof = appraisal_.is_sniper(me_) || keyword(me_, Keyword::speeder) > 0;
  const int round = std::max<int>(state.round, 1);
  const int rounds_left = mission.rounds - round + 1;
  const float care = aloof && rounds_left > 1 ? 1 / (1 + weights_.aloofness) : 1;
  float best = 0;
  for (int index = 0; index < count; ++index) {
    const Stake& stake = stakes[index];
    const float reach = in_inches(table().outline(mission.points_of_interest[index].piece).radius +
                                  profile(me_).radius + half_band);
    const float way = std::max(ways[index] - reach, 0.0F);
    const float rounds_away = way / std::max(2 * move_, 0.1F);
    const float spare = allies_there[index] - (stake.by_majority ? foes_there[index] : foes_there[index] / 3);
    const float need = spare > 0 ? 1 / (1 + weights_.surplus * spare * (1 + spare))
                                 : 1 / (1 + weights_.outmatched * std::max(-spare - 1, 0.0F));
    const float denied =
        stake.held > 0 ? stake.denied : stake.denied * weights_.guarding * std::min(foes_there[index], 1.0F);
    const float prize = need * (stake.held + denied);
    const float scorings =
        std::min(static_cast<float>(rounds_left) - std::max(rounds_away - 0.9F, 0.0F), 3.0F);
    if (rounds_away > static_cast<float>(rounds_left)) continue;
    const float utility = prize * std::max(scorings, 0.5F) / (1 + weights_.detour * way);
    if (utility <= best) continue;
    best = utility;
    const bool pressed = static_cast<float>(round) + rounds_away >= static_cast<float>(mission.scoring_from);
    goal = {places[index], reach - 0.05F,
            care * weights_.pull * std::sqrt(prize) * (pressed ? 1 + weights_.hurry : 1),
            care * weights_.holding * prize * (round >= mission.scoring_from ? 1 : weights_.early)};
  }
}

float Survey::left_by(Cover cover) const {
  return cover == Cover::none
             ? 1
             : 1 / (1 + (cover == Cover::light ? weights_.light_cover : weights_.heavy_cover));
}

// The share of a shot from `eye` that gets past these pieces.
float Survey::shelter(Base place, Point eye, Set pieces, Set screens) const {
  float left = 1;
  for (const int index : Members{pieces}) {
    const geometry::Piece& piece = table().piece(index);
    if (!piece.crossed(eye, place.centre)) continue;
    const bool hides = has(screens, index) && !piece.overlaps(place);
    left = std::min(left, hides ? 1 / (1 + weights_.hidden) : left_by(piece.cover));
  }
  return left;
}

float Survey::worth_of_attack(int target, int band) const {
  const std::span known(foes_.data(), foe_count_);
  const auto foe = std::ranges::find(known, target, &Foe::unit);
  if (foe == known.end()) return 0;
  const float plain = appraisal_.attack(me_, target, band) * (band == 0 ? weights_.melee : 1);
  const float left = static_cast<float>(profile(target).points) * health(*this, target);
  float worth = std::min(plain * foe->appeal, 1.5F * left) +
                (band > 0 && feels_fear(target) ? weights_.suppressing : 0);
  if (!battle.edition.masteries_need_dodge || unit(target).count(Token::dodge) > 0)
    worth -= appraisal_.backlash(me_, target, band) *
             share(profile(me_).points, profile(me_).minis * profile(me_).health);
  return worth;
}

Survey::View Survey::view(Point place, int facing, int contact) const {
  const Profile& own = profile(me_);
  const Base base{place, own.radius};
  const Set screens = battle.screens[me_];
  const Set useful = own.is_trooper() ? battle.shelters | screens : screens;
  const Set nearby = those(useful & table().near(Box::around(place, place, half_band)),
                           [&](int piece) { return table().piece(piece).within(base, half_band); });
  const bool locked = contact != absent && has(battle.lockable, me_) && has(battle.lockable, contact);
  const float x = in_inches(place.x);
  const float y = in_inches(place.y);

  View found{.danger = unseen_ > 0 ? unseen_ * shelter(base, danger, nearby, screens) : 0};
  float later = 0;
  for (const Foe& foe : std::span(foes_.data(), foe_count_)) {
    const Point there = state.extents[foe.unit].centre;
    const float gap = std::sqrt((foe.x - x) * (foe.x - x) + (foe.y - y) * (foe.y - y)) - foe.apart;
    const float blow = gap <= foe.move ? appraisal_.attack(foe.unit, me_, 0) : 0;
    float fire = locked ? 0 : appraisal_.attack(foe.unit, me_, band_of(gap - foe.move / 2));
    if (fire > blow && nearby != 0) fire *= shelter(base, there, nearby, screens);
    found.danger += foe.threat * std::max(blow, fire);
    if (locked) continue;

    if (gap <= move_)
      found.charge =
          std::max(found.charge, foe.appeal * weights_.melee * appraisal_.attack(me_, foe.unit, 0));
    if (!foe.can_be_shot) continue;
    later = std::max(later, foe.appeal * appraisal_.attack(me_, foe.unit, band_of(gap - move_)));
    float shot = foe.appeal * appraisal_.attack(me_, foe.unit, band_of(gap));
    if (shot <= found.shot || gap > in_inches(appraisal_.reach(me_))) continue;
    if (own.notched && appraisal_.has_fixed_guns(me_) && !geometry::in_arc(place, facing, {there})) shot /= 5;
    const Base target{there, profile(foe.unit).radius};
    if (shot <= found.shot || !table().in_sight(base, target, screens & battle.screens[foe.unit])) continue;
    const Set cover = battle.shelters & table().near(Box::around(there, there, half_band));
    found.shot =
        std::max(found.shot, profile(foe.unit).is_trooper() ? shot * shelter(target, place, cover, 0) : shot);
  }

  const float next = contact != absent ? worth_of_attack(contact, 0)
                                       : std::max({found.shot, later / 2, found.charge * 0.8F});
  const float way = std::max(inches_between(place, goal.place) - goal.slack, 0.0F);
  found.danger = std::min(found.danger, 2 * static_cast<float>(own.points));
  found.value = (way > 0 ? -goal.pull * way : goal.holding) - caution_ * found.danger;
  if (state.round >= battle.mission.rounds) return found;
  found.value += weights_.opening * next;
  if (prey != absent && appraisal_.favourite_band(me_, prey) <= 1)
    found.value -= weights_.closing * inches_between(place, leader(prey).centre);
  if (own.notched && keyword(me_, Keyword::speeder) > 0) {
    // It must fly on next round, so it needs room ahead, and something there to shoot at.
    const Point beyond = geometry::ahead(place, facing, own.travel(own.speed));
    if (!table().has_room({beyond, own.radius})) found.value -= static_cast<float>(own.points) / 8;
    found.value -= goal.pull * inches_between(beyond, goal.place) / 2;
  } else if (own.notched && prey != absent && !geometry::in_arc(place, facing, {leader(prey).centre})) {
    found.value -= weights_.opening * later / 2;
  }
  return found;
}

}  // namespace enfilade::legion::battle

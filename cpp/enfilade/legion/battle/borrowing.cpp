#include "enfilade/legion/battle/borrowing.hpp"

#include "enfilade/legion/battle/sight.hpp"

namespace enfilade::legion::battle {
namespace {

int bit_of(Token token) { return 1 << static_cast<int>(token); }

// The place of a kind of token among a Salvo's `sharers`.
int share_of(Token first, Token token) {
  return (first == Token::aim ? 0 : 2) + (token == Token::surge ? 1 : 0);
}

int lender_of(const Salvo& salvo, Token first) {
  return first == Token::aim ? salvo.attack_lender : salvo.defense_lender;
}

int stock_of(const Position& at, int unit, Token token) {
  return at.state.sides[at.side_of(unit)].stock[static_cast<int>(token)];
}

int cached(const Position& at, int unit, Token token) {
  const int stored = at.unit(unit).stored[static_cast<int>(token)];
  return stored > 0 && at.keyword(unit, Keyword::cache) > 0 ? stored : 0;
}

int stocked(const Position& at, int unit, Token token) {
  return at.keyword(unit, Keyword::spends_stock) > 0 ? stock_of(at, unit, token) : 0;
}

bool is_reg(const Position& at, int unit) {
  return has(at.battle.clones & at.state.standing, unit) && at.keyword(unit, Keyword::were_not_regs) == 0;
}

// The first of these that would lend the unit one token of a kind, or absent.
int first_lender(const Position& at, int unit, Set among, Token token) {
  const bool borrows = has(at.battle.may_have(Keyword::borrows_one), unit);
  if (!borrows && !is_reg(at, unit)) return absent;
  among = those(among, [&](int ally) { return at.unit(ally).count(token) > 0; });
  const Set bound = borrows ? at.related(unit, Keyword::borrows_one, among, bit_of(token)) : 0;
  return find(among, [&](int ally) {
    return has(bound, ally) ||
           (is_reg(at, unit) && is_reg(at, ally) && at.in_range(unit, ally, 2) && in_sight(at, unit, ally));
  });
}

}  // namespace

void find_lenders(const Referee& referee, int unit, Token first) {
  Salvo& salvo = referee.now.attack;
  Set allies = referee.allies(unit);
  if (first == Token::dodge && salvo.guardian != absent) allies &= ~only(salvo.guardian);
  Set sharing = 0;
  for (const Token token : {first, Token::surge})
    sharing |= salvo.sharers[share_of(first, token)] =
        referee.related(unit, Keyword::borrows_all, allies, bit_of(token));
  int lender = first_lender(referee, unit, allies & ~sharing, first);
  if (lender == absent) lender = first_lender(referee, unit, allies & ~sharing, Token::surge);
  if (lender == absent && referee.keyword(unit, Keyword::downloads) > 0 &&
      referee.keyword(unit, Keyword::spends_stock) == 0 &&
      stock_of(referee, unit, first) + stock_of(referee, unit, Token::surge) > 0)
    lender = the_stock;
  (first == Token::aim ? salvo.attack_lender : salvo.defense_lender) = static_cast<std::int8_t>(lender);
}

Token token_lent(const Position& at, int unit, int lender, Token first) {
  if (lender == the_stock) return stock_of(at, unit, first) > 0 ? first : Token::surge;
  const bool only_clones = !has(at.battle.may_have(Keyword::borrows_one), unit);
  const bool lends =
      only_clones ? at.unit(lender).count(first) > 0 : first_lender(at, unit, only(lender), first) != absent;
  return lends ? first : Token::surge;
}

Tokens purse_of(const Position& at, int unit, Token first) {
  const Salvo& salvo = at.state.attack;
  const int lender = lender_of(salvo, first);
  Tokens tokens = at.unit(unit).tokens;
  for (const Token token : {first, Token::surge}) {
    int total = at.unit(unit).count(token) + cached(at, unit, token) + stocked(at, unit, token);
    for (const int ally : Members{salvo.sharers[share_of(first, token)]}) total += at.unit(ally).count(token);
    if (lender != absent && token_lent(at, unit, lender, first) == token) ++total;
    tokens[static_cast<int>(token)] = static_cast<Count>(std::min(total, max_tokens));
  }
  return tokens;
}

void spend(const Referee& referee, int unit, Token first, Token token, int spent) {
  if (spent == 0) return;
  referee.note(Moment::spent, unit, token, spent);
  const auto draw_on = [&](int held) {
    const int drawn = std::min(spent, held);
    spent -= drawn;
    return drawn;
  };
  Count& stock = referee.now.sides[referee.side_of(unit)].stock[static_cast<int>(token)];
  referee.lose(unit, token, draw_on(referee.unit(unit).count(token)));
  referee.store(unit, static_cast<int>(token), -draw_on(cached(referee, unit, token)));
  stock -= draw_on(stocked(referee, unit, token));
  for (const int ally : Members{referee.state.attack.sharers[share_of(first, token)]})
    referee.lose(ally, token, draw_on(referee.unit(ally).count(token)));
  const int lender = lender_of(referee.state.attack, first);
  if (spent == 0 || lender == absent) return;
  if (lender != the_stock) return referee.lose(lender, token, 1);
  stock -= draw_on(std::min<int>(stock, 1));
  referee.gain(unit, Token::immobilize);
}

}  // namespace enfilade::legion::battle

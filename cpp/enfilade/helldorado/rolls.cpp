// Throwing a die at a time stalls on branches that no CPU can predict. Instead, this draws every die that a
// side could need as one bit, for a hit, and then counts runs of those bits. Its plain loops go across
// exchanges, and compilers vectorise them.
#include "enfilade/helldorado/rolls.hpp"

#include <algorithm>

#include "enfilade/batch/widened.hpp"
#include "enfilade/helldorado/exchange.hpp"

namespace enfilade::helldorado {
namespace {

constexpr int lanes = 128;

template <class Number>
using Each = std::array<Number, lanes>;

// Of the lowest `count` bits, at most 5.
constexpr std::uint32_t hits_among(std::uint32_t bits, std::uint32_t count) {
  bits &= ~(~0U << count);
  bits -= bits >> 1 & 0b101;
  return (bits & 3) + (bits >> 2 & 3) + (bits >> 4);
}

class ManyExchanges {
 public:
  ManyExchanges(std::uint64_t seed, std::uint64_t first) {
    for (int lane = 0; lane < lanes; ++lane) states_[lane] = dice::word(seed, first + lane);
  }

  // Each exchange's hits with its next dice.
  Each<std::uint32_t> roll(const Attack& attack) {
    const dice::SuccessPool pool = attack.dice;
    const std::uint32_t dice = pool.dice;
    const std::uint32_t failure_budget = pool.failure_budget;
    const std::uint32_t success_budget = pool.success_budget;
    const std::uint32_t rerolls = std::min(dice, failure_budget) + std::min(dice, success_budget);
    const Each<std::uint32_t> bits =
        draw(dice + (pool.twice ? rerolls : std::min(dice, rerolls)), attack.lowest_hit);
    const std::uint32_t twice = pool.twice ? ~0U : 0;
    Each<std::uint32_t> hits;
    for (int lane = 0; lane < lanes; ++lane) {
      const std::uint32_t first = hits_among(bits[lane], dice);
      const std::uint32_t failures = std::min(failure_budget, dice - first);
      const std::uint32_t gained = hits_among(bits[lane] >> dice, failures);
      const std::uint32_t successes = std::min(success_budget, first + (gained & twice));
      hits[lane] = first + gained - successes + hits_among(bits[lane] >> (dice + failures), successes);
      states_[lane] += (dice + failures + successes) * dice::golden_gamma;
    }
    return hits;
  }

  // True if the stream may have refused one of the words, which puts every later die out of step. That
  // befalls about one die in a billion.
  [[nodiscard]] bool is_doubtful() const { return least_fraction_ < 6; }

 private:
  // A bit for each of the next dice. This is Stream::below(6), without its division.
  Each<std::uint32_t> draw(std::uint32_t dice, int lowest_hit) {
    Each<std::uint32_t> bits{};
    const std::uint64_t missing_faces = lowest_hit - 1;
    const auto least_hit = static_cast<std::uint32_t>(((missing_faces << 32) + 5) / 6);
    std::uint32_t least_fraction = least_fraction_;
    for (std::uint32_t die = 0; die < dice; ++die) {
      const std::uint32_t bit = missing_faces == 6 ? 0 : 1U << die;
      Each<std::uint32_t> highs;
      for (int lane = 0; lane < lanes; ++lane)
        highs[lane] = static_cast<std::uint32_t>(dice::word(states_[lane], std::uint64_t{die}) >> 32);
      for (int lane = 0; lane < lanes; ++lane) {
        const std::uint32_t fraction = highs[lane] * 6;
        bits[lane] |= static_cast<std::uint32_t>(highs[lane] >= least_hit) * bit;
        least_fraction = fraction < least_fraction ? fraction : least_fraction;
      }
    }
    least_fraction_ = least_fraction;
    return bits;
  }

  Each<std::uint64_t> states_;  // each stream's key, moved on past the dice that it has given
  std::uint32_t least_fraction_ = ~0U;
};

}  // namespace

void roll_hits(const std::array<Attack, 2>& attacks, std::uint64_t seed, std::uint64_t first,
               std::span<std::uint8_t> hits, batch::Path path) {
  for (std::size_t done = 0; done < hits.size(); done += lanes) {
    const std::span part = hits.subspan(done, std::min<std::size_t>(lanes, hits.size() - done));
    bool singly = path == batch::Path::scalar;
    if (!singly) {
      batch::widened(path, [&] {
        ManyExchanges many(seed, first + done);
        const Each<std::uint32_t> ours = many.roll(attacks[0]);
        const Each<std::uint32_t> theirs = many.roll(attacks[1]);
        for (std::size_t i = 0; i < part.size(); ++i) part[i] = ours[i] | theirs[i] << 4;
        singly = many.is_doubtful();
      });
    }
    for (std::size_t i = 0; singly && i < part.size(); ++i) {
      dice::Stream stream(seed, first + done + i);
      const auto [ours, theirs] = roll_exchange(attacks, stream);
      part[i] = ours | theirs << 4;
    }
  }
}

}  // namespace enfilade::helldorado

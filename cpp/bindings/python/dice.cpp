#include <pybind11/numpy.h>

#include <tuple>

#include "bindings/python/aligned.hpp"
#include "bindings/python/bindings.hpp"
#include "enfilade/batch/threads.hpp"
#include "enfilade/dice/pool.hpp"

namespace enfilade::bindings {
namespace {

using DiceData = std::vector<std::pair<int, std::vector<std::pair<int, unsigned>>>>;
using RerollData = std::vector<std::tuple<std::optional<int>, int, bool>>;
using Question = std::tuple<DiceData, RerollData, std::vector<int>, bool, std::optional<int>>;

dice::Pool to_pool(const Question& question, batch::Watch& watch) {
  const auto& [given_dice, given_rerolls, table, best, at_least] = question;
  std::vector<dice::Dice> kinds;
  for (const auto& [count, faces] : given_dice) {
    kinds.push_back({count, {}});
    for (const auto& [score, steps] : faces) kinds.back().faces.push_back({score, steps});
  }
  std::vector<dice::Reroll> rerolls;
  for (const auto& [budget, times, forced] : given_rerolls) rerolls.push_back({budget, times, forced});
  return {kinds, std::move(rerolls), table, {best, at_least}, watch};
}

std::vector<double> odds(const Question& question, std::optional<double> timeout) {
  return watched(timeout, [&](batch::Watch& watch) { return to_pool(question, watch).odds(watch); });
}

void roll(const Question& question, py::array_t<std::int32_t> out, std::uint64_t seed, std::uint64_t start,
          int threads, std::optional<double> timeout) {
  auto damage = aligned(out).mutable_unchecked<1>();
  watched(timeout, [&](batch::Watch& watch) {
    const dice::Pool pool = to_pool(question, watch);
    batch::for_each_chunk(damage.size(), 256, threads, watch, [&](std::uint64_t begin, std::uint64_t end) {
      for (std::uint64_t row = begin; row < end; ++row) damage(row) = pool.roll({seed, start + row});
    });
  });
}

py::array_t<std::int64_t> sample(const std::vector<double>& weights, std::uint32_t count,
                                 std::uint64_t seed) {
  py::array_t<std::int64_t> out(count);
  const std::span draws(out.mutable_data(), count);
  watched(std::nullopt, [&](batch::Watch& watch) { dice::sample(weights, seed, draws, watch); });
  return out;
}

}  // namespace

void bind_dice(py::module_& module) {
  module.attr("MAX_DICE") = dice::max_pool_dice;
  module.attr("MAX_KINDS") = dice::max_die_kinds;
  module.attr("MAX_FACES") = dice::max_faces;
  module.attr("MAX_STEPS") = dice::max_reroll_steps;
  module.attr("MAX_TIMES") = dice::max_times;
  module.attr("MAX_SCORE") = dice::max_score;
  module.def("odds", odds);
  module.def("roll", roll);
  module.def("sample", sample);
}

}  // namespace enfilade::bindings

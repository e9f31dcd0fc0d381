#include "bindings/python/search.hpp"

#include <algorithm>
#include <bit>
#include <string>
#include <variant>
#include <vector>

#include "bindings/python/state_fields.hpp"
#include "enfilade/error.hpp"
#include "enfilade/play/search.hpp"

namespace enfilade::bindings {
namespace {

using play::Engine;
using play::State;
using Timeout = std::optional<double>;

std::array<std::int32_t, 7> numbers_of(const play::Action& action) {
  return std::bit_cast<std::array<std::int32_t, 7>>(action);
}

// One field of a battle's states, found once and then read without a search.
class Field {
 public:
  Field(std::shared_ptr<Engine> engine, const std::vector<std::variant<std::size_t, std::string>>& keys)
      : engine_(std::move(engine)) {
    if (!engine_) throw Error("battle", "is missing");
    layout_ = &engine_->facts.layout;
    for (const auto& key : keys) std::visit([&](const auto& step) { enter(step); }, key);
  }

  [[nodiscard]] py::object read(const State& state) const {
    if (&state.engine() != engine_.get()) throw Error("state", "is of another battle");
    return read_fields(*layout_, state.bytes() + offset_);
  }

 private:
  void enter(const std::string& name) {
    const auto part = std::ranges::find(layout_->parts, name, &play::Layout::name);
    if (layout_->form != play::Layout::Form::record || part == layout_->parts.end()) refuse();
    layout_ = &*part;
    offset_ += part->offset;
  }

  void enter(std::size_t index) {
    if (layout_->form != play::Layout::Form::array || index >= layout_->size / layout_->parts[0].size)
      refuse();
    layout_ = layout_->parts.data();
    offset_ += index * layout_->size;
  }

  [[noreturn]] static void refuse() { throw Error("path", "leads to no field"); }

  std::shared_ptr<Engine> engine_;
  const play::Layout* layout_ = nullptr;
  std::size_t offset_ = 0;
};

// These take copies of the state and the playout, which no other thread can change while the GIL is released.
py::list best_actions(State state, int budget, std::uint64_t seed, int threads, Timeout timeout) {
  const std::vector<play::Verdict> verdicts = watched(
      timeout, [&](batch::Watch& watch) { return play::best_actions(state, budget, seed, threads, watch); });
  py::list rows;
  for (const play::Verdict& verdict : verdicts)
    rows.append(py::make_tuple(numbers_of(verdict.action), verdict.win_chance, verdict.rollouts));
  return rows;
}

auto search(State state, int budget, play::Playout& playout, int threads, Timeout timeout) {
  play::Playout own = playout;
  const play::Action action =
      watched(timeout, [&](batch::Watch& watch) { return play::search(state, budget, own, threads, watch); });
  playout = own;
  return numbers_of(action);
}

py::dict named(std::span<const play::Weight> weights) {
  py::dict values;
  for (const play::Weight& weight : weights) values[py::cast(weight.name)] = weight.value;
  return values;
}

// What tools/tune.py needs.
void bind_tuning(py::module_& module) {
  module.def("weights", [](const Engine& engine) {
    const play::SearchStyle& style = engine.facts.search;
    return py::make_tuple(named(engine.facts.weights), named(engine.facts.evaluation), style.horizon,
                          style.trust);
  });
  module.def(
      "tuned", [](const Engine& engine, std::array<std::vector<float>, 2> weights, int horizon, float trust) {
        require_between("horizon", horizon, 0, play::max_steps);
        const auto tame = [](float weight) { return weight >= 0 && weight <= 1e4F; };
        if (!tame(trust) || !std::ranges::all_of(weights[0], tame) || !std::ranges::all_of(weights[1], tame))
          throw Error("weights", "must be between 0 and 10000");
        return engine.tuned(std::move(weights), {engine.facts.search.budget, horizon, trust});
      });
  module.def("features", [](const State& state) {
    std::vector<float> numbers(state.engine().facts.evaluation.size());
    state.engine().features(state.bytes(), numbers);
    return numbers;
  });
  module.def("rollout", [](State& state, std::uint64_t seed, int horizon) {
    require_between("horizon", horizon, 0, play::max_steps);
    return state.rollout(seed, horizon).value;
  });
}

}  // namespace

void bind_search(py::module_& module) {
  module.attr("MAX_BUDGET") = play::max_budget;
  module.def("best_actions", best_actions);
  module.def("search", search);
  module.def("redrawn", [](State state, int side, std::uint64_t seed) {
    require_between("side", side, 0, 1);
    dice::Stream dice(seed, 0);
    state.redraw(static_cast<play::Actor>(side), dice);
    return state;
  });
  py::class_<Field>(module, "Field")
      .def(py::init<std::shared_ptr<Engine>, const std::vector<std::variant<std::size_t, std::string>>&>())
      .def("read", [](const Field& field, const State& state) { return field.read(state); });
  bind_tuning(module);
}

}  // namespace enfilade::bindings

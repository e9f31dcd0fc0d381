#include "enfilade/play/state.hpp"

#include <cstring>
#include <string>
#include <utility>

#include "enfilade/error.hpp"

namespace enfilade::play {
namespace {

constexpr std::string_view game_over = "the game is over";

}  // namespace

State::State(std::shared_ptr<const Engine> engine) : engine_(std::move(engine)) {
  if (!engine_) throw Error("battle", "is missing");
  blocks_.resize((engine_->facts.layout.size + sizeof(Block) - 1) / sizeof(Block));
}

State::State(std::shared_ptr<const Engine> engine, bool swapped, Log log) : State(std::move(engine)) {
  engine_->start(blocks_.data(), swapped, log);
}

State::State(std::shared_ptr<const Engine> engine, const std::function<void(std::byte*)>& fill)
    : State(std::move(engine)) {
  engine_->clear(blocks_.data());
  fill(reinterpret_cast<std::byte*>(blocks_.data()));
  const std::string_view problem = engine_->accept(blocks_.data());
  if (!problem.empty()) throw Error("state", std::string(problem));
}

void State::menu(Menu& menu) const {
  menu.size = 0;
  if (actor() != Actor::nobody) engine_->menu(bytes(), menu);
}

std::string_view State::refusal(const Action& action) const {
  if (actor() == Actor::nobody) return game_over;
  if (action.kind < 0 || action.kind >= std::ssize(engine_->facts.action_kinds)) {
    return "the game has no such kind of action";
  }
  return engine_->refusal(bytes(), action);
}

void State::apply(const Action& action, Log log) {
  const std::string_view rule = refusal(action);
  if (!rule.empty()) throw Error("action", std::string(rule));
  engine_->apply(blocks_.data(), action, log);
}

std::uint64_t State::hash() const {
  const std::vector<std::uint64_t>& fields = engine_->field_bits;
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes() + i * sizeof word, sizeof word);
    word &= fields[i];
    if (word != 0) sum += dice::mix(word + dice::word(std::uint64_t{0}, i));
  }
  return sum;
}

Action State::choose(Player player, Playout& playout) const {
  if (actor() == Actor::nobody) throw Error("state", std::string(game_over));
  Menu scratch;
  return engine_->choose(bytes(), player, playout, scratch);
}

}  // namespace enfilade::play

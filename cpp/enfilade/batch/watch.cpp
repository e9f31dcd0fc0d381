#include "enfilade/batch/watch.hpp"

#include <algorithm>
#include <utility>

#include "enfilade/error.hpp"

namespace enfilade::batch {

Watch::Watch(std::optional<double> timeout_seconds, std::function<void()> poll) : poll_(std::move(poll)) {
  if (!timeout_seconds) return;
  if (!(*timeout_seconds > 0)) throw Error("timeout", "must be a positive number of seconds");
  constexpr double thirty_years = 1e9;  // keeps the clock's arithmetic from overflowing
  const std::chrono::duration<double> allowed(std::min(*timeout_seconds, thirty_years));
  deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(allowed);
}

void Watch::check() {
  if (abandoned_.load(std::memory_order_relaxed)) throw Abandoned{};
  if (!deadline_ && !poll_) return;
  const auto now = Clock::now();
  if (deadline_ && now > *deadline_) throw Error("timeout", "the time ran out before the answer was ready");
  if (!poll_ || std::this_thread::get_id() != owner_ || now < next_poll_) return;
  // The first check only starts the clock, so a short call never pays for a poll.
  const bool started = next_poll_ != Clock::time_point{};
  next_poll_ = now + std::chrono::milliseconds(50);
  if (started) poll_();
}

}  // namespace enfilade::batch

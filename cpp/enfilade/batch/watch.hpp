#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <functional>
#include <optional>
#include <thread>

namespace enfilade::batch {

// Ends a long call early. The work calls check() every few milliseconds, from any of its threads.
class Watch {
 public:
  // Thrown in the other threads once one of them has failed.
  struct Abandoned : std::exception {};

  Watch() = default;
  // `poll` runs now and then on the constructing thread, and ends the call by throwing.
  explicit Watch(std::optional<double> timeout_seconds, std::function<void()> poll = {});

  void check();
  void abandon() { abandoned_.store(true, std::memory_order_relaxed); }

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<Clock::time_point> deadline_;
  std::function<void()> poll_;
  Clock::time_point next_poll_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::atomic<bool> abandoned_ = false;
};

}  // namespace enfilade::batch

#include "enfilade/batch/threads.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <future>
#include <mutex>
#include <system_error>
#include <vector>

#include "enfilade/error.hpp"

namespace enfilade::batch {

void for_each_chunk(std::uint64_t count, std::uint64_t chunk, int threads, Watch& watch,
                    const ChunkWork& work) {
  require_between("threads", threads, 1, max_threads);
  const std::uint64_t chunks = count / chunk + (count % chunk != 0 ? 1 : 0);
  std::atomic<std::uint64_t> next = 0;
  std::exception_ptr failure;
  std::once_flag failed;

  const auto guarded = [&](const auto& task) {
    try {
      task();
    } catch (...) {
      // A failure is recorded before the watch is abandoned, so Abandoned itself never comes first.
      std::call_once(failed, [&] { failure = std::current_exception(); });
      watch.abandon();
    }
  };
  const auto take_chunks = [&] {
    for (std::uint64_t i = next++; i < chunks; i = next++) {
      watch.check();
      work(i * chunk, i * chunk + std::min(chunk, count - i * chunk));
    }
  };

  std::vector<std::future<void>> helpers;
  for (std::uint64_t i = 1; i < std::min<std::uint64_t>(threads, chunks); ++i) {
    try {
      helpers.push_back(std::async(std::launch::async, [&] { guarded(take_chunks); }));
    } catch (const std::system_error&) {
      break;  // The system has no more threads; fewer give the same result.
    }
  }
  guarded(take_chunks);
  for (const auto& helper : helpers) {
    // Only this thread can poll, so it keeps watch while the others finish.
    while (helper.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
      guarded([&] { watch.check(); });
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace enfilade::batch

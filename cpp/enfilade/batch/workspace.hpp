// Memory for the solver's large arrays. Fresh pages cost as much as a small solve does, so each thread keeps
// its workspace from one attack to the next.
#pragma once

#include <cstddef>
#include <memory>

namespace enfilade::batch {

// Uninitialised memory that starts on a cache line.
class Block {
 public:
  static constexpr std::size_t alignment = 64;

  Block() = default;
  explicit Block(std::size_t bytes);

  [[nodiscard]] std::size_t size() const { return size_; }
  template <class Item>
  [[nodiscard]] Item* items() const {
    return static_cast<Item*>(start_);
  }

 private:
  std::unique_ptr<std::byte[]> memory_;
  void* start_ = nullptr;
  std::size_t size_ = 0;
};

// A Block on loan from this thread, for the length of a function.
class Workspace {
 public:
  explicit Workspace(std::size_t bytes);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  template <class Item>
  [[nodiscard]] Item* items() const {
    return block_.items<Item>();
  }

 private:
  Block block_;
};

}  // namespace enfilade::batch

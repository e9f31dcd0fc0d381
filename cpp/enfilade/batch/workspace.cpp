#include "enfilade/batch/workspace.hpp"

#include <utility>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace enfilade::batch {
namespace {

// A larger workspace goes back to the system, so that one great question leaves nothing behind.
constexpr std::size_t most_kept = std::size_t{4} << 20;

thread_local Block spare;

}  // namespace

Block::Block(std::size_t bytes)
    : memory_(new std::byte[bytes + alignment]), start_(memory_.get()), size_(bytes) {
  std::size_t room = bytes + alignment;
  std::align(alignment, bytes, start_, room);
#ifdef MADV_HUGEPAGE
  // Faults on small pages would take a quarter of a great solve. It is only advice, so failure is harmless.
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  void* first_page = start_;
  room = bytes;
  if (bytes > most_kept && std::align(huge_page, huge_page, first_page, room) != nullptr) {
    madvise(first_page, room / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
}

Workspace::Workspace(std::size_t bytes)
    : block_(spare.size() >= bytes ? std::exchange(spare, {}) : Block(bytes)) {}

Workspace::~Workspace() {
  if (block_.size() > spare.size() && block_.size() <= most_kept) spare = std::move(block_);
}

}  // namespace enfilade::batch

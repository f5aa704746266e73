// How each system's connection treats a client that does not read.
#pragma once

#include <chrono>
#include <cstddef>

namespace thence::lsp {

// With this much unwritten, no more messages are read until the client catches up.
constexpr std::size_t kMaxBacklogBytes = std::size_t{32} << 20;
constexpr std::chrono::seconds kPatienceWithReader{2};

}  // namespace thence::lsp

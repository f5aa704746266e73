// The reader itself: RoBERTa-base with our adapter merged in, and the heads that score its vectors.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "base/result.h"
#include "reader/question.h"

namespace thence {

// The bytes are those that make_reader_file() gave. They must outlive the reader, and be aligned to
// four. An error says what is wrong with them.
Result<std::unique_ptr<const Reader>> open_reader(std::span<const std::byte> file);

}  // namespace thence

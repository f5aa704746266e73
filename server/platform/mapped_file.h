// A read-only memory-mapped file. Its pages are loaded as needed and shared between processes.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>

#include "base/result.h"

namespace thence {

class MappedFile {
 public:
  static Result<MappedFile> open(const std::filesystem::path&);

  std::span<const std::byte> bytes() const { return {start_.get(), size_}; }

 private:
  std::shared_ptr<const std::byte> start_;
  std::size_t size_ = 0;
};

}  // namespace thence

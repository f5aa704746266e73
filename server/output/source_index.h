// Converts byte offsets to the code points, lines and columns of the output. It is built in one
// pass, and then answers in any order without rescanning the source. In a work, positions count
// from the start of the file that holds the byte.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "document/work_files.h"

namespace thence {

class SourceIndex {
 public:
  struct Position {
    std::uint32_t line;    // From 1.
    std::uint32_t column;  // From 1, in code points.
  };

  explicit SourceIndex(std::string_view source, std::span<const WorkFile> files = {});

  std::uint32_t code_points_before(std::uint32_t byte) const;
  Position position(std::uint32_t byte) const;
  // The line that holds the byte, without its line end.
  Range line_around(std::uint32_t byte) const;

 private:
  std::uint32_t count_before(std::uint32_t byte) const;
  std::uint32_t start_of_file(std::uint32_t byte) const;

  std::string_view source_;
  std::span<const WorkFile> files_;
  std::vector<std::uint32_t> line_starts_;
  std::vector<std::uint32_t> counts_;  // Of the code points before each stride of bytes.
};

}  // namespace thence

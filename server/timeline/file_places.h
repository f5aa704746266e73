// Finds where a range of the source lies in its own file. A work's source joins several files.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "document/analysis.h"

namespace thence {

class FilePlaces {
 public:
  struct File {
    std::string id;
    std::string name;  // For display. A URI is shortened to its path below the work's folder.
    std::uint32_t first_byte = 0;
    std::uint32_t first_line = 0;
    std::uint32_t first_code_point = 0;
  };

  struct Place {
    const File* file = nullptr;
    std::uint32_t start = 0;  // In code points.
    std::uint32_t end = 0;
    std::uint32_t line = 1;
    std::uint32_t column = 1;
  };

  // `id` is the document's name, used only if it is not a work. The analysis must outlive this.
  FilePlaces(const Analysis&, std::string_view id);

  std::span<const File> files() const { return files_; }
  Place place_of(Range) const;

 private:
  std::uint32_t code_points_before(std::uint32_t byte) const;
  std::uint32_t line_at(std::uint32_t byte) const;

  std::string_view source_;
  std::vector<std::uint32_t> line_starts_;
  std::vector<std::uint32_t> counts_;  // Of the code points before each stride of bytes.
  std::vector<File> files_;
};

}  // namespace thence

// Finds where a range of the source lies in its own file. A work's source joins several files.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "document/analysis.h"
#include "protocol/text.h"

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

  // `id` is the document's name, used only if it is not a work.
  FilePlaces(const Analysis&, std::string_view id);
  FilePlaces(const FilePlaces&) = delete;
  FilePlaces& operator=(const FilePlaces&) = delete;

  std::span<const File> files() const { return files_; }
  Place place_of(Range);

 private:
  std::uint32_t code_points_before(std::uint32_t byte) const;

  lsp::Text text_;
  lsp::Locator locator_;
  std::vector<std::uint32_t> counts_;  // Of the code points before each stride of bytes.
  std::vector<File> files_;
};

}  // namespace thence

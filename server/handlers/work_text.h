// The files of a work at one moment, as the editor and the disk hold them. It never changes, so any
// thread may read it, and a finding keeps the text that it was made from.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "document/document.h"
#include "protocol/text.h"
#include "works/file_texts.h"

namespace thence {

struct WorkText {
  struct File {
    std::string uri;
    std::shared_ptr<const FileText> source;
    std::shared_ptr<const lsp::Text> text;  // Keeps an editor buffer's byte-order mark.
    std::uint32_t origin = 0;               // Where the source starts in `text`.
    std::uint32_t start = 0;                // Where it starts in the joined source.
    std::optional<std::int64_t> version;    // If it is open.
    bool takes_edits = true;
  };

  std::string name;
  std::vector<File> files;
  std::vector<SourceFile> sources;  // The same files, as the analysis takes them.

  const File* find(std::string_view uri) const {
    const auto file = std::ranges::find(files, uri, &File::uri);
    return file == files.end() ? nullptr : &*file;
  }
  // The file that holds this offset of the joined source.
  const File& file_at(std::uint32_t offset) const {
    return *std::prev(std::ranges::upper_bound(files, offset, {}, &File::start));
  }
};

}  // namespace thence

// A cache of the texts of a work's files, and of what each includes. A file is reread only after it
// changes on disk, and an editor's buffer takes precedence over it.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "config/text_file.h"
#include "markup/includes.h"
#include "platform/clock.h"

namespace thence {

struct FileText {
  TextFile file;
  Format format = Format::kText;
  std::vector<Include> includes;
};

std::shared_ptr<const FileText> file_text(TextFile, Format, const std::filesystem::path&);
// A Word document is unpacked.
Result<std::shared_ptr<const FileText>> decode_file(std::string bytes,
                                                    const std::filesystem::path&);

// All paths must be as `full_path` returns them.
class FileTexts {
 public:
  // The editor's buffers, as functions, since most of their texts are never needed.
  std::map<std::filesystem::path, std::function<std::shared_ptr<const FileText>()>> buffers;

  bool has(const std::filesystem::path&) const;
  Result<std::shared_ptr<const FileText>> get(const std::filesystem::path&);
  // Frees those that have not been asked for since the last call.
  void forget_unused();

 private:
  struct CacheEntry {
    FileStamp stamp;
    std::shared_ptr<const FileText> text;
    bool is_used = true;
  };

  std::map<std::filesystem::path, CacheEntry> cache_;
};

}  // namespace thence

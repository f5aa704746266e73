// The texts of a work's files, and what each includes. A file is read again only once it has
// changed on the disk, and an editor's buffer stands in for it.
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

// Its paths are full, as `full_path` makes them.
class FileTexts {
 public:
  // Each gives its text when asked, since most are never needed.
  std::map<std::filesystem::path, std::function<std::shared_ptr<const FileText>()>> buffers;

  bool has(const std::filesystem::path&) const;
  Result<std::shared_ptr<const FileText>> get(const std::filesystem::path&);
  // Frees those that have not been asked for since the last call.
  void forget_unused();

 private:
  struct Kept {
    FileStamp stamp;
    std::shared_ptr<const FileText> text;
    bool is_used = true;
  };

  std::map<std::filesystem::path, Kept> kept_;
};

}  // namespace thence

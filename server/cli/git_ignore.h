// What git ignores among the entries of one folder, by the .gitignore files and the `info/exclude`
// of the repository that holds it. Git's index and settings are not read.
#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "config/path_patterns.h"

namespace thence {

class GitIgnore {
 public:
  // Outside a repository, only the folder's own .gitignore counts.
  static GitIgnore of(const std::filesystem::path& folder);
  // The rules for a subfolder. A nested repository inherits none.
  GitIgnore within(const std::filesystem::path& folder) const;

  bool ignores(const std::filesystem::path& entry, bool is_folder) const;

 private:
  void add(const std::filesystem::path& folder, const std::filesystem::path& file);

  std::vector<std::shared_ptr<const PathPatterns>> files_;  // Later files override earlier ones.
};

}  // namespace thence

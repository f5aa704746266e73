#include "cli/git_ignore.h"

#include <string>

#include "markup/scan.h"
#include "platform/file.h"

namespace thence {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFileBytes = 1 << 20;

// Empty for an unreadable file, which git skips too.
std::string text_of(const fs::path& file) {
  std::error_code unreadable;
  if (!fs::is_regular_file(file, unreadable)) return {};  // A pipe would never end.
  Result<std::string> text = read_file(file, kMaxFileBytes);
  return text ? std::move(*text) : std::string();
}

bool is_repository(const fs::path& folder) {
  std::error_code unreadable;
  return fs::exists(folder / ".git", unreadable);
}

// In a submodule or a worktree, ".git" is a file that names the git folder. A worktree's git folder
// names the main repository's in its file "commondir".
fs::path exclude_file_of(const fs::path& repository) {
  constexpr std::string_view kPointer = "gitdir: ";
  fs::path folder = repository / ".git";
  if (const std::string text = text_of(folder); text.starts_with(kPointer)) {
    folder = repository / trim(std::string_view(text).substr(kPointer.size()));
  }
  return folder / trim(text_of(folder / "commondir")) / "info/exclude";
}

}  // namespace

GitIgnore GitIgnore::of(const fs::path& folder) {
  std::vector<fs::path> above{full_path(folder)};
  while (!is_repository(above.back())) {
    if (!above.back().has_relative_path()) return GitIgnore().within(folder);
    above.push_back(above.back().parent_path());
  }
  GitIgnore ignored;
  for (; !above.empty(); above.pop_back()) ignored = ignored.within(above.back());
  return ignored;
}

GitIgnore GitIgnore::within(const fs::path& folder) const {
  GitIgnore inner;
  if (is_repository(folder)) {
    inner.add(folder, exclude_file_of(folder));
  } else {
    inner = *this;
  }
  // Git does not follow a link here.
  const fs::path file = folder / ".gitignore";
  std::error_code unreadable;
  if (!fs::is_symlink(file, unreadable)) inner.add(folder, file);
  return inner;
}

void GitIgnore::add(const fs::path& folder, const fs::path& file) {
  const std::string text = text_of(file);
  if (text.empty()) return;
  auto patterns = std::make_shared<PathPatterns>(folder);
  patterns->add_ignore_file(text);
  files_.push_back(std::move(patterns));
}

bool GitIgnore::ignores(const fs::path& entry, bool is_folder) const {
  for (std::size_t i = files_.size(); i-- > 0;) {
    if (const std::optional<bool> verdict = files_[i]->verdict(entry, is_folder)) return *verdict;
  }
  return false;
}

}  // namespace thence

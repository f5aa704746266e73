#include "platform/wildcards.h"

#include <algorithm>

#include "platform/windows/handle.h"

namespace thence {

std::vector<std::string> expand_wildcards(const std::string& argument) {
  const std::filesystem::path pattern = argument;
  if (pattern.filename().string().find_first_of("*?") == std::string::npos) return {argument};
  WIN32_FIND_DATAW entry{};
  HANDLE search = FindFirstFileW(pattern.c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return {argument};
  std::vector<std::string> paths;
  for (bool more = true; more; more = FindNextFileW(search, &entry) != 0) {
    // As a shell would, it passes over hidden files. Word's "~$" files are among them.
    if (entry.cFileName[0] != L'.' && (entry.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN) == 0)
      paths.push_back((pattern.parent_path() / entry.cFileName).generic_string());
  }
  FindClose(search);
  std::ranges::sort(paths);
  return paths.empty() ? std::vector{argument} : paths;
}

}  // namespace thence

#include "works/file_lists.h"

#include <algorithm>
#include <compare>
#include <set>
#include <span>

#include "markup/scan.h"
#include "platform/file.h"

namespace thence {
namespace {

namespace fs = std::filesystem;

std::weak_ordering compare_names(std::string_view a, std::string_view b) {
  const auto take_number = [](std::string_view& text) {
    const std::size_t end = skip_while(text, 0, is_ascii_digit);
    const std::size_t start = skip_any(text, 0, "0");
    const std::string_view digits = text.substr(start, end - start);
    text.remove_prefix(end);
    return std::pair(digits.size(), digits);
  };
  // "2.md" comes before "2-b.md".
  const auto take_letter = [](std::string_view& text) {
    const char c = text.front();
    text.remove_prefix(1);
    return c == '.' ? 0 : static_cast<unsigned char>(ascii_lower(c));
  };
  while (!a.empty() && !b.empty()) {
    const std::weak_ordering order = is_ascii_digit(a[0]) && is_ascii_digit(b[0])
                                         ? take_number(a) <=> take_number(b)
                                         : take_letter(a) <=> take_letter(b);
    if (order != 0) return order;
  }
  return a.size() <=> b.size();
}

class Matcher {
 public:
  explicit Matcher(const FileTexts& texts) : texts_(texts) {}

  // The length of a path bounds the depth, since a wildcard follows no link to a folder.
  void match(const fs::path& at, std::span<const std::string> parts) {
    if (!tried_.emplace(at, parts.size()).second) return;
    if (parts.empty()) {
      if (texts_.has(at)) return add(at);
      for (const fs::path& child : children_of(at)) match(child, parts);
    } else if (parts.front() == "**") {
      match(at, parts.subspan(1));
      for (const fs::path& child : children_of(at)) match(child, parts);
    } else if (std::error_code unknown; fs::exists(at / parts.front(), unknown)) {
      // A name such as "[draft] 1.md" stands for itself.
      match(at / parts.front(), parts.subspan(1));
    } else {
      for (const fs::path& child : children_of(at)) {
        if (name_matches(parts.front(), child.filename().string())) match(child, parts.subspan(1));
      }
    }
  }

  std::vector<fs::path> found;

 private:
  void add(const fs::path& file) {
    if (known_format_of_file(file.string()) || is_table_of_contents(file.filename().string()))
      found.push_back(file);
  }

  std::set<fs::path> children_of(const fs::path& folder) const {
    std::set<fs::path> children;
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure);
         !failure && entry != fs::directory_iterator(); entry.increment(failure)) {
      std::error_code unknown;
      if (!entry->is_symlink(unknown) || !entry->is_directory(unknown))
        children.insert(entry->path());
    }
    for (const auto& [path, text] : texts_.buffers) {
      if (path.parent_path() == folder) children.insert(path);
    }
    std::erase_if(children,
                  [](const fs::path& each) { return is_always_skipped(each.filename().string()); });
    return children;
  }

  const FileTexts& texts_;
  std::set<std::pair<fs::path, std::size_t>> tried_;
};

}  // namespace

bool is_always_skipped(std::string_view name) {
  return name.starts_with('.') || name.starts_with("~$") ||
         is_one_of(name, {"node_modules", "CMakeLists.txt", "CMakeCache.txt", "requirements.txt",
                          "robots.txt"});
}

bool naturally_before(const fs::path& a, const fs::path& b) {
  const auto order = std::lexicographical_compare_three_way(
      a.begin(), a.end(), b.begin(), b.end(), [](const fs::path& x, const fs::path& y) {
        const std::weak_ordering names = compare_names(x.string(), y.string());
        return names != 0 ? names : std::weak_ordering(x <=> y);
      });
  return order < 0;
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::vector<fs::path> files_matching(const fs::path& folder, std::string_view pattern,
                                     const FileTexts& texts) {
  constexpr std::size_t kMostParts = 256;
  std::vector<std::string> parts;
  while (!pattern.empty()) {
    const std::string_view part = take_until(pattern, '/');
    if (!part.empty() && part != ".") parts.emplace_back(part);
  }
  Matcher matcher(texts);
  if (parts.size() <= kMostParts) matcher.match(folder, parts);
  std::ranges::sort(matcher.found, naturally_before);
  return std::move(matcher.found);
}

}  // namespace thence

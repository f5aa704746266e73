#include "config/path_patterns.h"

#include <utility>

#include "base/byte_order_mark.h"
#include "base/words.h"
#include "markup/scan.h"
#include "platform/file.h"

namespace thence {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kAnyFolders = "**";

bool matches(std::span<const std::string> pattern, std::span<const std::string> path) {
  // Where to try again, with the last "**" taking one more folder.
  std::optional<std::pair<std::size_t, std::size_t>> retry;
  std::size_t p = 0;
  for (std::size_t at = 0; at < path.size();) {
    if (p < pattern.size() && pattern[p] == kAnyFolders) {
      retry = {++p, at};
    } else if (p < pattern.size() && name_matches(pattern[p], path[at])) {
      ++p;
      ++at;
    } else if (retry) {
      p = retry->first;
      at = ++retry->second;
    } else {
      return false;
    }
  }
  return p == pattern.size();
}

// Spaces at the end are dropped, unless a backslash keeps one. Tabs are not.
std::string_view without_trailing_spaces(std::string_view line) {
  std::size_t end = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == ' ') continue;
    if (line[at] == '\\') ++at;
    end = at + 1;
  }
  return line.substr(0, end);
}

// Splits a pattern at its slashes. Returns nothing for one that git treats as matching no path,
// such as one whose "[" never closes.
std::optional<std::vector<std::string>> parts_of(std::string_view pattern) {
  std::vector<std::string> parts(1);
  for (std::size_t at = 0; at < pattern.size();) {
    std::size_t end = at + (pattern[at] == '\\' ? 2 : 1);
    if (pattern[at] == '[') {
      if (is_among(char_at(pattern, end), "!^")) ++end;
      // A "]" that comes first is a member.
      do {
        end += char_at(pattern, end) == '\\' ? 2 : 1;
      } while (end < pattern.size() && pattern[end] != ']');
      ++end;
    }
    if (end > pattern.size()) return std::nullopt;
    if (pattern[end - 1] == '/') {
      parts.emplace_back();
    } else {
      parts.back() += pattern.substr(at, end - at);
    }
    at = end;
  }
  for (std::string& part : parts) {
    if (part.empty()) return std::nullopt;
    if (part.size() > 1 && part.find_first_not_of('*') == std::string::npos) part = kAnyFolders;
  }
  return parts;
}

}  // namespace

fs::path full_path(const fs::path& path) {
  std::error_code no_current_folder;
  fs::path full = fs::absolute(path.empty() ? "." : path, no_current_folder).lexically_normal();
  // Drive letters ignore case, so make them capitals.
  if (full.has_root_name() && is_ascii_lower(full.string()[0]))
    full = ascii_upper(full.string()[0]) + full.string().substr(1);
  return full.has_filename() ? full : full.parent_path();
}

PathPatterns::PathPatterns(const fs::path& folder) : folder_(full_path(folder)) {}

void PathPatterns::add(std::string_view text) {
  text = trim(text);
  if (text.empty() || text.starts_with('#')) return;
  Pattern pattern{.negated = text.starts_with('!'), .folders_only = text.ends_with('/')};
  if (pattern.negated) text.remove_prefix(1);
  if (pattern.folders_only) text.remove_suffix(1);
  if (!is_among('/', text)) pattern.parts.emplace_back(kAnyFolders);
  for (const fs::path& part : fs::path(text).relative_path()) {
    if (part != ".") pattern.parts.push_back(part.string());
  }
  patterns_.push_back(std::move(pattern));
}

void PathPatterns::add_ignore_file(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  while (!text.empty()) {
    std::string_view line = take_until(text, '\n');
    if (line.starts_with('#')) continue;
    if (line.ends_with('\r')) line.remove_suffix(1);
    line = without_trailing_spaces(line);
    const bool negated = line.starts_with('!');
    const bool folders_only = line.ends_with('/');
    if (negated) line.remove_prefix(1);
    if (folders_only) line.remove_suffix(1);
    auto parts = parts_of(line.substr(line.starts_with('/') ? 1 : 0));
    if (!parts) continue;
    if (!is_among('/', line)) parts->emplace(parts->begin(), kAnyFolders);
    patterns_.push_back({*std::move(parts), negated, folders_only});
  }
}

std::vector<std::string> PathPatterns::parts_below_folder(const fs::path& path) const {
  std::vector<std::string> parts;
  for (const fs::path& part : full_path(path).lexically_relative(folder_)) {
    if (part == ".." || part == ".") return {};
    parts.push_back(part.string());
  }
  return parts;
}

std::optional<bool> PathPatterns::verdict_on(std::span<const std::string> parts,
                                             bool is_folder) const {
  if (parts.empty()) return std::nullopt;
  for (std::size_t i = patterns_.size(); i-- > 0;) {
    const Pattern& pattern = patterns_[i];
    if ((is_folder || !pattern.folders_only) && matches(pattern.parts, parts)) {
      return !pattern.negated;
    }
  }
  return std::nullopt;
}

std::optional<bool> PathPatterns::verdict(const fs::path& path, bool is_folder) const {
  return verdict_on(parts_below_folder(path), is_folder);
}

bool PathPatterns::covers(const fs::path& path, bool is_folder) const {
  const std::vector<std::string> parts = parts_below_folder(path);
  for (std::size_t count = 1; count <= parts.size(); ++count) {
    if (verdict_on(std::span(parts).first(count), is_folder || count < parts.size()) == true) {
      return true;
    }
  }
  return false;
}

}  // namespace thence

// Patterns for files and folders, with the syntax and meaning that .gitignore gives them.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace thence {

// Absolute, with no "." or ".." and no slash at its end. Links are not followed.
std::filesystem::path full_path(const std::filesystem::path&);

class PathPatterns {
 public:
  // The patterns are relative to `folder`, and say nothing of what lies outside it.
  explicit PathPatterns(const std::filesystem::path& folder);

  // Adds a pattern from a setting. Unlike git, this ignores space around it and a "./" in it.
  void add(std::string_view pattern);
  // Each line of an ignore file, exactly as git reads it.
  void add_ignore_file(std::string_view text);

  // The result of the last pattern that matches the path itself: false if it starts with "!", and
  // nothing if none matches.
  std::optional<bool> verdict(const std::filesystem::path&, bool is_folder) const;
  // Whether the patterns match the path or a folder above it.
  bool covers(const std::filesystem::path&, bool is_folder) const;

 private:
  struct Pattern {
    std::vector<std::string> parts;
    bool negated = false;
    bool folders_only = false;
  };

  std::vector<std::string> parts_below_folder(const std::filesystem::path&) const;
  std::optional<bool> verdict_on(std::span<const std::string> parts, bool is_folder) const;

  std::filesystem::path folder_;
  std::vector<Pattern> patterns_;
};

}  // namespace thence

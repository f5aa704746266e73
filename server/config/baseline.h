// A baseline is a file of known findings, which are not reported. A finding is identified by its
// file, its code, its words and a hash of its sentence, so it still matches when its line moves or
// is rewrapped.
#pragma once

#include <compare>
#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "checks/diagnostic.h"
#include "document/analysis.h"

namespace thence {

class Baseline {
 public:
  struct Entry {
    std::string code;
    std::string words;
    std::string sentence;  // A hash.

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };
  using Entries = std::multiset<Entry>;

  // An empty one, to be saved at this path.
  explicit Baseline(std::filesystem::path path) : path_(std::move(path)) {}
  static Result<Baseline> read(const std::filesystem::path&);
  Result<> save() const;

  const std::filesystem::path& path() const { return path_; }
  std::size_t size() const;

  static Entries entries_for(const Analysis&, std::span<const Diagnostic>);
  // Removes the file's recorded findings from the list, and returns the entries that matched.
  Entries remove_recorded(const std::filesystem::path& file, const Analysis&,
                          std::vector<Diagnostic>&) const;

  void set(const std::filesystem::path& file, Entries);
  void forget_deleted_files();

 private:
  std::string key_of(const std::filesystem::path& file) const;

  std::filesystem::path path_;
  std::map<std::string, Entries> files_;  // By path, relative to the baseline's folder.
};

}  // namespace thence

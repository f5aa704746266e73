// Which files a work has, and in what order: those that are listed, each followed by what it
// includes. The command line and the language server both find their works here.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "config/settings.h"
#include "works/file_texts.h"

namespace thence {

struct WorkPlan {
  struct File {
    std::filesystem::path path;  // Full.
    std::shared_ptr<const FileText> text;
    std::optional<std::size_t> included_by;  // An earlier one of `files`.
    std::filesystem::path root;              // The listed file that led to it, or itself.
  };
  struct Problem {
    std::filesystem::path file;
    std::optional<std::size_t> include;  // The index of the include that was not followed.
    std::string message;
    bool is_unreadable = false;  // `file` is a listed file that could not be read.
  };

  std::string name;
  std::filesystem::path folder;  // No include leads out of it.
  std::vector<File> files;
  std::vector<Problem> problems;

  // The files as the analysis takes them, each with its path as its id.
  std::vector<SourceFile> sources(const Settings&) const;
};

// A listed file that another includes is read at the place where it is included. The settings'
// exclusions apply only to included files.
WorkPlan plan_work(std::span<const std::filesystem::path> listed,
                   const std::filesystem::path& folder, const Settings&, FileTexts&);
WorkPlan plan_work(const WorkSetting&, const Settings&, FileTexts&);

// Finds the largest work whose master file includes `file`. The master may be the file itself, or
// lie in its folder or the two above, but not above `top`. The user has not asked for this work, so
// only includes in the same format are followed.
std::optional<WorkPlan> find_master(const std::filesystem::path& file, Format,
                                    const std::filesystem::path& top, const Settings&, FileTexts&);

// The table of contents that this folder has, if any.
std::optional<std::filesystem::path> contents_in(const std::filesystem::path& folder,
                                                 const FileTexts&);

}  // namespace thence

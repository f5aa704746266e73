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
    std::optional<std::size_t> include;  // Which of that file's was not followed.
    std::string message;
    bool is_unreadable = false;  // The file itself, which is listed.
  };

  std::string name;
  std::filesystem::path folder;  // No include leads out of it.
  std::vector<File> files;
  std::vector<Problem> problems;

  // The files as the analysis takes them. Each is called by its path.
  std::vector<SourceFile> sources(const Settings&) const;
};

// A listed file that another includes is read where it is included. The settings say what is
// excluded, which a listed file never is.
WorkPlan plan_work(std::span<const std::filesystem::path> listed,
                   const std::filesystem::path& folder, const Settings&, FileTexts&);
WorkPlan plan_work(const WorkSetting&, const Settings&, FileTexts&);

// The largest work that a master file makes of this one, where the master is the file itself or
// stands in its folder or one of the two above. It looks in no folder above `top`. Nobody
// has asked for this work, so it follows only the includes that are in its own format.
std::optional<WorkPlan> find_master(const std::filesystem::path& file, Format,
                                    const std::filesystem::path& top, const Settings&, FileTexts&);

// The table of contents that this folder has, if any.
std::optional<std::filesystem::path> contents_in(const std::filesystem::path& folder,
                                                 const FileTexts&);

}  // namespace thence

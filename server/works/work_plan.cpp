#include "works/work_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/words.h"
#include "config/nearest.h"
#include "works/file_lists.h"

namespace thence {
namespace {

namespace fs = std::filesystem;

fs::path real_path(const fs::path& path) {
  std::error_code failure;
  fs::path real = fs::weakly_canonical(path, failure);
  return failure ? path : real;
}

bool is_contents(const fs::path& path) { return is_table_of_contents(path.filename().string()); }

class Planner {
 public:
  Planner(const fs::path& folder, const Settings& settings, FileTexts& texts)
      : plan{.name = folder.filename().string(), .folder = folder},
        real_folder_(real_path(folder)),
        settings_(settings),
        texts_(texts) {}

  void add(const fs::path& root) {
    if (seen_.contains(real_path(root))) return;
    if (const Result<> entered = enter(root, root); !entered)
      plan.problems.push_back({root, std::nullopt, entered.error().message, true});
    while (!open_.empty()) {
      Open& master = open_.back();
      if (master.next == master.text->includes.size()) {
        open_paths_.erase(real_path(master.path));
        open_.pop_back();
        continue;
      }
      const fs::path path = master.path;
      const std::size_t number = master.next++;
      const Include include = master.text->includes[number];
      if (const Result<> followed = follow(include, path, root); !followed) {
        plan.problems.push_back({path, number,
                                 fmt::format("\"{}\" is not read: {}", shortened(include.path),
                                             followed.error().message)});
      }
    }
  }

  WorkPlan plan;
  std::optional<Format> only_format;
  std::set<fs::path> included;  // By their real paths.

 private:
  struct Open {
    fs::path path;
    std::shared_ptr<const FileText> text;
    std::optional<std::size_t> file;
    std::size_t next = 0;
  };

  Result<> enter(const fs::path& path, const fs::path& root) {
    const fs::path real = real_path(path);
    seen_.insert(real);
    const Result<std::shared_ptr<const FileText>> text = texts_.get(path);
    if (!text) return text.error();
    Open opened{path, *text};
    if (!is_contents(path)) {
      if (bytes_ + (*text)->file.text.size() >= kMaxSourceBytes) {
        return Error{
            fmt::format("with it the work is over the limit of {} MiB", kMaxSourceBytes >> 20)};
      }
      bytes_ += (*text)->file.text.size() + 1;
      opened.file = plan.files.size();
      plan.files.push_back({path, *text, open_.empty() ? std::nullopt : open_.back().file, root});
    } else if ((*text)->includes.empty()) {
      plan.problems.push_back({path, std::nullopt, "it lists no chapters"});
    }
    open_.push_back(std::move(opened));
    open_paths_.insert(real);
    return {};
  }

  Result<> follow(const Include& include, const fs::path& master, const fs::path& root) {
    if (only_format && format_of_file(include.path) != only_format)
      return Error{"it is in another format, and the master is not listed under [[works]]"};
    // Tools disagree on whether an include is relative to the including file or to the root file,
    // so both are tried.
    fs::path path = full_path((include.from_root ? root : master).parent_path() / include.path);
    const fs::path other =
        full_path((include.from_root ? master : root).parent_path() / include.path);
    const Error outside{"it lies outside the work's folder"};
    // On Windows, even testing a path on another host sends the user's credentials to it.
    if (path.root_name() != plan.folder.root_name()) return outside;
    if (!texts_.has(path) && lies_in(other, plan.folder) && texts_.has(other)) path = other;
    const fs::path real = real_path(path);
    if (!lies_in(real, real_folder_)) return outside;
    if (open_paths_.contains(real)) return Error{"the includes form a circle"};
    included.insert(real);
    if (settings_.excludes(path) || (seen_.contains(real) && texts_.has(path))) return {};
    return enter(path, root);
  }

  fs::path real_folder_;
  const Settings& settings_;
  FileTexts& texts_;
  std::vector<Open> open_;
  std::set<fs::path> open_paths_;
  std::set<fs::path> seen_;
  std::size_t bytes_ = 0;
};

// The files of a folder that may be the master of one in this format.
std::vector<fs::path> possible_masters(const fs::path& folder, Format format, FileTexts& texts) {
  std::vector<fs::path> masters;
  if (format == Format::kMarkdown) {
    if (const auto contents = contents_in(folder, texts)) masters.push_back(*contents);
  }
  const std::string_view pattern = format == Format::kLatex      ? "*.tex"
                                   : format == Format::kTypst    ? "*.typ"
                                   : format == Format::kAsciiDoc ? "*.a*doc"
                                                                 : "";
  if (pattern.empty()) return masters;
  for (const fs::path& path : files_matching(folder, pattern, texts)) {
    const Result<std::shared_ptr<const FileText>> text = texts.get(path);
    if (text && !(*text)->includes.empty()) masters.push_back(path);
  }
  return masters;
}

}  // namespace

std::vector<SourceFile> WorkPlan::sources(const Settings& settings) const {
  const Settings dates{
      .date = settings.date, .forced_date = settings.forced_date, .reader = ReaderMode::kOff};
  std::vector<SourceFile> sources;
  sources.reserve(files.size());
  for (const File& file : files) {
    sources.push_back({file.path.generic_string(), file.text->file.text,
                       dates.analysis_options(file.text->format, file.path.string()),
                       file.included_by, file.text});
  }
  return sources;
}

WorkPlan plan_work(std::span<const fs::path> listed, const fs::path& folder,
                   const Settings& settings, FileTexts& texts) {
  Planner as_listed(folder, settings, texts);
  for (const fs::path& path : listed) as_listed.add(path);
  if (as_listed.included.empty()) return std::move(as_listed.plan);
  Planner planner(folder, settings, texts);
  for (const fs::path& path : listed) {
    if (!as_listed.included.contains(real_path(path))) planner.add(path);
  }
  for (const fs::path& path : listed) planner.add(path);
  return std::move(planner.plan);
}

WorkPlan plan_work(const WorkSetting& work, const Settings& settings, FileTexts& texts) {
  std::vector<fs::path> listed;
  std::vector<WorkPlan::Problem> problems;
  for (const std::string& pattern : work.files) {
    std::vector<fs::path> found = files_matching(work.folder, pattern, texts);
    if (found.empty()) {
      problems.push_back(
          {work.folder / kSettingsFileName, std::nullopt,
           fmt::format("no file of prose matches \"{}\" in a work's files", shortened(pattern))});
    }
    std::erase_if(found, [&](const fs::path& path) { return settings.excludes(path); });
    listed.insert(listed.end(), found.begin(), found.end());
  }
  WorkPlan plan = plan_work(listed, work.folder, settings, texts);
  if (!work.name.empty()) plan.name = work.name;
  plan.problems.insert(plan.problems.end(), problems.begin(), problems.end());
  return plan;
}

std::optional<WorkPlan> find_master(const fs::path& file, Format format, const fs::path& top,
                                    const Settings& settings, FileTexts& texts) {
  constexpr int kFoldersAbove = 2;
  std::optional<WorkPlan> best;
  const auto consider = [&](const fs::path& master) {
    Planner planner(master.parent_path(), settings, texts);
    planner.only_format = format;
    planner.add(master);
    const std::vector<WorkPlan::File>& files = planner.plan.files;
    if (std::ranges::count(files, file, &WorkPlan::File::path) == 0 ||
        (best && best->files.size() >= files.size()))
      return;
    best = std::move(planner.plan);
    if (!is_contents(master)) best->name = master.filename().string();
  };
  fs::path folder = file.parent_path();
  for (int above = 0; above <= kFoldersAbove; ++above, folder = folder.parent_path()) {
    for (const fs::path& master : possible_masters(folder, format, texts)) consider(master);
    if (folder == top || !folder.has_relative_path()) break;
  }
  return best;
}

std::optional<fs::path> contents_in(const fs::path& folder, const FileTexts& texts) {
  for (const char* name : {"SUMMARY.md", "_quarto.yml", "_quarto.yaml"}) {
    if (texts.has(folder / name)) return folder / name;
  }
  return std::nullopt;
}

}  // namespace thence

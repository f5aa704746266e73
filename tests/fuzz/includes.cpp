// Plans a work of files that may include each other. Form feeds cut the input into their texts, and
// its length picks the format. The files are an editor's buffers, so nothing is written.
#include <algorithm>
#include <array>
#include <set>

#include "config/path_patterns.h"
#include "sound_prose.h"
#include "works/file_lists.h"
#include "works/work_plan.h"

namespace thence {
namespace {

namespace fs = std::filesystem;

void require_sound(const WorkPlan& plan) {
  std::set<fs::path> seen;
  for (const WorkPlan::File& file : plan.files) {
    REQUIRE(lies_in(file.path, plan.folder));
    REQUIRE(!file.included_by || *file.included_by < seen.size());
    REQUIRE(seen.insert(file.path).second);
  }
  for (const WorkPlan::Problem& problem : plan.problems)
    REQUIRE(!problem.message.empty() && is_utf8(problem.message));
}

}  // namespace

void fuzz(std::string_view input) {
  if (!is_utf8(input)) return;
  constexpr std::array kMasters{"main.tex", "main.typ",   "main.adoc",
                                "main.md",  "SUMMARY.md", "_quarto.yml"};
  const fs::path top = fs::current_path() / "no-such-folder";
  const fs::path folder = top / "room" / "shelf" / "book";
  const fs::path master = folder / kMasters[input.size() % kMasters.size()];
  const std::string extension = master.extension() == ".yml" ? ".qmd" : master.extension().string();
  std::vector<fs::path> paths{master};
  for (const std::string name : {"a", "parts/b", "parts/a", "../outside"})
    paths.push_back(full_path(folder / (name + extension)));

  FileTexts texts;
  for (const fs::path& path : paths) {
    auto text =
        file_text({std::string(take_until(input, '\f'))}, format_of_file(path.string()), path);
    for (const Include& include : text->includes) {
      REQUIRE(SourceBounds(text->file.text).holds(include.range) && !include.path.empty());
      // A run must not depend on the machine's own files.
      if (!lies_in(full_path(folder.parent_path() / include.path), top)) return;
    }
    texts.buffers[path] = [text] { return text; };
  }
  paths.pop_back();

  require_sound(plan_work(std::span(paths).first(1), folder, {}, texts));
  const WorkPlan all = plan_work(paths, folder, {}, texts);
  require_sound(all);
  for (const fs::path& path : std::span(paths).subspan(1))
    REQUIRE(std::ranges::count(all.files, path, &WorkPlan::File::path) == 1);
  if (const auto found = find_master(paths[2], format_of_file(paths[2].string()), top, {}, texts))
    require_sound(*found);
}

}  // namespace thence

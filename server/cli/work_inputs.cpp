#include "cli/work_inputs.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "markup/docx.h"
#include "output/source_index.h"
#include "platform/file.h"
#include "works/file_lists.h"

namespace thence {
namespace {

namespace fs = std::filesystem;

class Grouper {
 public:
  Grouper(const Options& options, std::vector<Input>& inputs) : options_(options), inputs_(inputs) {
    grouping.work_of.resize(inputs.size());
    for (std::size_t n = 0; n < inputs.size(); ++n) {
      // Under `--fix`, standard input is copied out whatever happens, so it is read alone.
      if (inputs[n].is_stdin && options.fix) continue;
      paths_.push_back(full_path(inputs[n].name));
      ungrouped_.emplace(paths_.back(), n);
      if (inputs[n].is_stdin) use_stdin_for(paths_.back());
    }
  }

  void group_all() {
    if (paths_.empty()) return;
    std::vector<fs::path> listed;
    fs::path folder = paths_.front().parent_path();
    const auto widen_to = [&](const fs::path& path) {
      // Two drives have no folder in common.
      while (!lies_in(path, folder) && folder.has_relative_path()) folder = folder.parent_path();
    };
    for (const fs::path& path : paths_) widen_to(path);
    for (const std::string& operand :
         options_.operands.empty() ? std::vector<std::string>{"."} : options_.operands) {
      if (std::error_code unknown; !fs::is_directory(operand, unknown)) continue;
      widen_to(full_path(operand));
      // The files that its table of contents leaves out come last.
      const auto contents = contents_in(full_path(operand), texts_);
      const auto text = contents ? texts_.get(*contents) : Error();
      if (text && !(*text)->includes.empty()) listed.push_back(*contents);
    }
    listed.insert(listed.end(), paths_.begin(), paths_.end());
    const Input first = inputs_[ungrouped_.at(paths_.front())];
    WorkPlan plan = plan_work(listed, folder, *first.settings, texts_);
    if (paths_.size() == 1 && first.is_named) plan.name = first.name;
    add(std::move(plan), first);
  }

  void group_by_settings() {
    std::set<const Settings*> seen;
    std::vector<Input> firsts;  // Copies, since `add` lengthens the list.
    for (const Input& input : inputs_) {
      if (seen.insert(input.settings.get()).second) firsts.push_back(input);
    }
    for (const Input& first : firsts) {
      for (const WorkSetting& work : first.settings->works)
        add(plan_work(work, *first.settings, texts_), first);
    }
  }

  Grouping grouping;

 private:
  // Makes standard input the text of this path. It is read only if a work contains the path.
  void use_stdin_for(const fs::path& path) {
    texts_.buffers[path] = [this, path] {
      if (stdin_) return stdin_;
      const bool is_word = format_of_file(path.string()) == Format::kDocx;
      Result<std::string> bytes =
          InputFile().read_all(is_word ? kMaxUnpackedBytes : kMaxSourceBytes);
      const auto text = bytes ? decode_file(std::move(*bytes), path) : bytes.error();
      if (!text) throw std::runtime_error("standard input: " + text.error().message);
      return stdin_ = *text;
    };
  }

  // The name to show for a file: absolute if the name of `like` is, and otherwise relative.
  std::string name_of(const fs::path& path, const Input& like) const {
    if (const auto input = ungrouped_.find(path); input != ungrouped_.end())
      return inputs_[input->second].name;
    return (fs::path(like.name).is_absolute() ? path : path.lexically_proximate(here_))
        .generic_string();
  }

  void report(const WorkPlan::Problem& problem, const Input& like, WorkInput& work) {
    std::string place = name_of(problem.file, like);
    if (const auto master = problem.include ? texts_.get(problem.file) : Error();
        master && *problem.include < (*master)->includes.size()) {
      const Range range = (*master)->includes[*problem.include].range;
      place += fmt::format(":{}", SourceIndex((*master)->file.text).position(range.start).line);
    }
    (problem.is_unreadable ? work.errors : work.warnings).push_back(place + ": " + problem.message);
  }

  void add(WorkPlan plan, const Input& like) {
    const std::size_t number = grouping.works.size();
    WorkInput work{.settings = like.settings};
    for (const WorkPlan::Problem& problem : plan.problems) report(problem, like, work);
    std::set<fs::path> taken;
    for (const WorkPlan::File& file : plan.files) {
      work.names.push_back(name_of(file.path, like));
      std::optional<std::size_t>& input = work.inputs.emplace_back();
      const bool is_included = ungrouped_.contains(file.root) || options_.work ||
                               (file.included_by && work.inputs[*file.included_by]);
      if (const auto named = ungrouped_.find(file.path); named != ungrouped_.end()) {
        input = named->second;
      } else if (is_included && !grouped_.contains(file.path)) {
        input = inputs_.size();
        inputs_.push_back({.name = work.names.back(),
                           .size = file.text->file.text.size(),
                           .settings = like.settings,
                           .has_bad_settings = like.has_bad_settings});
        grouping.work_of.emplace_back();
      } else {
        continue;
      }
      grouping.work_of[*input] = number;
      taken.insert(file.path);
      if (is_table_of_contents(file.root.filename().string())) taken.insert(file.root);
    }
    for (const WorkPlan::Problem& problem : plan.problems) {
      if (problem.is_unreadable || options_.work) taken.insert(problem.file);
    }
    if (options_.work) taken.insert(paths_.begin(), paths_.end());
    bool is_asked_for = false;
    for (const fs::path& path : taken) {
      grouped_.insert(path);
      // A table of contents, or a file that cannot be read, has no report of its own.
      const auto input = ungrouped_.extract(path);
      if (input) grouping.work_of[input.mapped()] = number;
      is_asked_for = is_asked_for || !input.empty();
    }
    // Drop a work of which no file was named, unless it is empty: then a pattern may be wrong,
    // which must be reported.
    if (!is_asked_for && !plan.files.empty()) return;
    work.plan = std::move(plan);
    grouping.works.push_back(std::move(work));
  }

  const Options& options_;
  std::vector<Input>& inputs_;
  const fs::path here_ = full_path(".");
  std::vector<fs::path> paths_;
  std::map<fs::path, std::size_t> ungrouped_;
  std::set<fs::path> grouped_;
  FileTexts texts_;
  std::shared_ptr<const FileText> stdin_;
};

}  // namespace

Grouping group_into_works(const Options& options, std::vector<Input>& inputs) {
  const bool has_works = options.work || std::ranges::any_of(inputs, [](const Input& input) {
                           return !input.settings->works.empty();
                         });
  if (options.jsonl || !has_works) return {.work_of = decltype(Grouping::work_of)(inputs.size())};
  Grouper grouper(options, inputs);
  options.work ? grouper.group_all() : grouper.group_by_settings();
  return std::move(grouper.grouping);
}

}  // namespace thence

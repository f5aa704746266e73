#include "handlers/works.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/byte_order_mark.h"
#include "base/words.h"
#include "handlers/diagnostics_json.h"
#include "handlers/view.h"
#include "protocol/uri.h"
#include "work/merge_findings.h"
#include "works/file_lists.h"

namespace thence {
namespace {

namespace fs = std::filesystem;

std::string uri_of(const fs::path& path) { return lsp::uri_of(path.generic_string()); }

// Empty for a document that is no file.
fs::path file_of(const std::string& uri) {
  return lsp::is_local_file(uri) ? full_path(lsp::path_of(uri)) : fs::path();
}

std::string_view source_of(const DocumentState& state) {
  return std::string_view(state.text->bytes()).substr(state.origin);
}

bool has_file(const WorkPlan& plan, const fs::path& path) {
  return std::ranges::find(plan.files, path, &WorkPlan::File::path) != plan.files.end();
}

bool are_same(const WorkText& a, const WorkText& b) {
  const auto compared = [](const WorkText::File& file) { return std::tie(file.uri, file.source); };
  const auto place = [](const SourceFile& file) {
    return std::tie(file.options, file.included_by);
  };
  return a.name == b.name && std::ranges::equal(a.files, b.files, {}, compared, compared) &&
         std::ranges::equal(a.sources, b.sources, {}, place, place);
}

}  // namespace

Works::Works(lsp::Connection& connection, Peer& peer, Preferences& preferences,
             std::function<void(const Work*)> on_change)
    : connection_(connection),
      peer_(peer),
      preferences_(preferences),
      on_change_(std::move(on_change)) {}

bool Works::note(const DocumentState& state) {
  const fs::path path = file_of(state.uri);
  if (path.empty()) return false;
  const auto [entry, is_new] = open_.try_emplace(path);
  Open& document = entry->second;
  if (is_new) {
    publish_closed_file(uri_of(path));
    texts_.buffers[path] = [&document] {
      if (!document.text) {
        document.text = std::make_shared<const FileText>(FileText{
            {std::string(source_of(document.state))}, document.state.format, document.includes});
      }
      return document.text;
    };
  }
  std::vector<Include> includes =
      find_includes(source_of(state), state.format, path.filename().string());
  const bool regroups =
      is_new || state.settings.works != document.state.settings.works ||
      state.excluded != document.state.excluded ||
      !std::ranges::equal(includes, document.includes, {}, &Include::path, &Include::path);
  document.state = state;
  document.includes = std::move(includes);
  document.text = nullptr;
  if (regroups) return true;
  for (auto& [key, work] : works_) {
    const auto file = std::ranges::find(work.plan.files, path, &WorkPlan::File::path);
    if (file == work.plan.files.end()) continue;
    if (source_of(state).size() > kMaxSourceBytes) return true;
    file->text = *texts_.get(path);
    if (document.work == key) work.state.settings = state.settings;
    submit(work);
  }
  return false;
}

void Works::forget(const std::string& uri) {
  texts_.buffers.erase(file_of(uri));
  open_.erase(file_of(uri));
}

Works::Plans::iterator Works::find_plan(const fs::path& path, const DocumentState& state,
                                        Plans& plans) {
  const Settings& settings = state.settings;
  for (std::size_t n = 0; n < settings.works.size(); ++n) {
    const WorkSetting& work = settings.works[n];
    const std::string key = fmt::format("{}#{}", work.folder.string(), n);
    auto plan = plans.find(key);
    if (plan == plans.end()) plan = plans.emplace(key, plan_work(work, settings, texts_)).first;
    if (has_file(plan->second, path)) return plan;
  }
  const auto known =
      std::ranges::find_if(plans, [&](const auto& plan) { return has_file(plan.second, path); });
  if (known != plans.end()) return known;
  std::optional<WorkPlan> plan =
      find_master(path, state.format, preferences_.folder_of(state.uri), settings, texts_);
  if (!plan) return plans.end();
  std::string master = plan->files.front().root.string();
  return plans.insert_or_assign(std::move(master), *std::move(plan)).first;
}

void Works::regroup() {
  Plans plans;
  std::map<std::string, const DocumentState*> wanted;
  for (auto& [path, document] : open_) {
    document.work.clear();
    document.problems.clear();
    const auto plan =
        document.state.excluded ? plans.end() : find_plan(path, document.state, plans);
    if (plan == plans.end()) continue;
    for (const WorkPlan::Problem& problem : plan->second.problems) {
      if (problem.include && problem.file == path) document.problems.push_back(problem);
    }
    if (plan->second.files.size() < 2) continue;
    document.work = plan->first;
    wanted.emplace(plan->first, &document.state);
  }
  for (const auto& [key, plan] : plans) {
    for (const WorkPlan::Problem& problem : plan.problems) {
      if (!problem.include) preferences_.warn_once(problem.file.string() + ": " + problem.message);
    }
  }
  texts_.forget_unused();
  if (!plans.empty()) preferences_.watch_all_files();

  std::erase_if(works_, [&](const auto& work) {
    if (!wanted.contains(work.first)) worker_->forget(work.first);
    return !wanted.contains(work.first);
  });
  std::set<std::string> uris;
  for (const auto& [key, state] : wanted) {
    Work& work = works_[key];
    work.plan = std::move(plans.at(key));
    work.state.uri = key;
    const bool is_checked_alike =
        work.state.settings.check_settings() == state->settings.check_settings();
    work.state.settings = state->settings;
    if (!is_checked_alike) work.state.options = {};
    submit(work);
    if (work.snapshot) publish_closed_files(work);
    for (const WorkText::File& file : work.state.work->files) uris.insert(file.uri);
  }
  for (const auto& [uri, diagnostics] : std::map(published_)) {
    if (!uris.contains(uri)) publish_closed_file(uri);
  }
  on_change_(nullptr);
}

// It does nothing if the work is as it was.
void Works::submit(Work& work) {
  DocumentState& state = work.state;
  auto text = std::make_shared<WorkText>(
      WorkText{.name = work.plan.name, .sources = work.plan.sources(state.settings)});
  std::map<const FileText*, const WorkText::File*> old;
  if (state.work) {
    for (const WorkText::File& file : state.work->files) old[file.source.get()] = &file;
  }
  std::uint32_t start = 0;
  for (const WorkPlan::File& planned : work.plan.files) {
    const std::string& source = planned.text->file.text;
    if (const auto same = old.find(planned.text.get()); same != old.end()) {
      text->files.push_back(*same->second);
    } else {
      const auto open = open_.find(planned.path);
      const DocumentState* buffer = open == open_.end() ? nullptr : &open->second.state;
      const std::string mark(buffer && buffer->origin > 0 ? kByteOrderMark : "");
      text->files.push_back(
          {.uri = buffer ? buffer->uri : uri_of(planned.path),
           .source = planned.text,
           .text = std::make_shared<const lsp::Text>(mark + source, peer_.client.encoding),
           .origin = static_cast<std::uint32_t>(mark.size()),
           .version = buffer ? std::optional(buffer->version) : std::nullopt,
           .takes_edits = buffer ? buffer->in_sync : planned.text->format != Format::kDocx});
    }
    text->files.back().start = start;
    text->sources[text->files.size() - 1].id = text->files.back().uri;
    start += static_cast<std::uint32_t>(source.size()) + kGapBetweenFiles;
  }
  const WorkPlan::File& first = work.plan.files.front();
  AnalysisOptions options = editor_options(state.settings, first.text->format, first.path.string());
  options.file_name.clear();
  // Only each open file's own analysis uses the reader.
  options.reader = nullptr;
  if (state.work && are_same(*state.work, *text) && options == state.options) return;

  state.work = std::move(text);
  state.options = std::move(options);
  state.revision = ++last_revision_;
  work.snapshot = nullptr;
  if (!worker_) {
    worker_.emplace(
        [this](std::shared_ptr<const Snapshot> snapshot) {
          connection_.post([this, snapshot = std::move(snapshot)] { on_snapshot(snapshot); });
        },
        true);
  }
  worker_->submit(state, {});
}

void Works::on_snapshot(const std::shared_ptr<const Snapshot>& snapshot) {
  const auto found = works_.find(snapshot->state.uri);
  if (found == works_.end() || found->second.state.revision != snapshot->state.revision) return;
  Work& work = found->second;
  work.is_loading = snapshot->stage != Snapshot::Stage::kDone;
  if (work.is_loading) {
    if (!work.progress && peer_.client.shows_progress) {
      work.progress = std::make_unique<Progress>(
          peer_, "thence/work/" + std::to_string(work.state.revision), "Reading " + work.plan.name);
    }
    if (work.progress) work.progress->report(snapshot->percent_read);
    return on_change_(&work);
  }
  work.progress = nullptr;
  work.snapshot = snapshot;
  work.findings.reset();
  const bool failed_before = std::exchange(work.failed, !snapshot->analysis);
  if (work.failed && !failed_before) peer_.warn_user(work.plan.name + ": " + snapshot->failure);
  if (!work.failed)
    work.findings = {work.state.work, findings_by_file(*snapshot->analysis, snapshot->diagnostics)};
  publish_closed_files(work);
  on_change_(&work);
}

// An edit may cause a finding in a file that is not open. Such findings are pushed even to a client
// that pulls diagnostics, since it pulls only those of its open documents.
void Works::publish_closed_files(const Work& work) {
  const WorkText& text = *work.state.work;
  const std::shared_ptr<const Baseline> baseline = preferences_.baseline_of(work.state.settings);
  for (std::size_t n = 0; n < text.files.size(); ++n) {
    const WorkText::File& file = text.files[n];
    if (file.version || file.source->format == Format::kDocx) continue;
    if (!work.findings || work.findings->by_file[n].empty()) {
      publish_closed_file(file.uri);
      continue;
    }
    Snapshot part{.state = {.uri = file.uri, .text = file.text},
                  .analysis = work.snapshot->analysis,
                  .diagnostics = merge_findings({}, work.findings->by_file[n]),
                  .work = work.state.work,
                  .start = file.start};
    if (baseline)
      baseline->remove_recorded(work.plan.files[n].path, *part.analysis, part.diagnostics);
    publish_closed_file(file.uri, diagnostics_json(part, peer_.client));
  }
}

void Works::publish_closed_file(const std::string& uri, std::string diagnostics) {
  const bool is_empty = diagnostics == "[]";
  const auto old = published_.find(uri);
  if (old == published_.end() ? is_empty : old->second == diagnostics) return;
  peer_.notify("textDocument/publishDiagnostics", publish_params(uri, std::nullopt, diagnostics));
  if (is_empty) {
    published_.erase(uri);
  } else {
    published_[uri] = std::move(diagnostics);
  }
}

bool Works::may_have(const fs::path& path) const {
  const std::string name = path.filename().string();
  const bool may_be_folder = !path.has_extension();
  if (!may_be_folder && !known_format_of_file(name) && !is_table_of_contents(name)) return false;
  // The path may be a missing include or a new match of a pattern, and so create a work.
  const bool is_awaited = std::ranges::any_of(open_, [](const auto& open) {
    return !open.second.problems.empty() || !open.second.state.settings.works.empty();
  });
  return !is_always_skipped(name) &&
         (is_awaited || std::ranges::any_of(works_, [&](const auto& work) {
            return lies_in(path, work.second.plan.folder);
          }));
}

const Work* Works::work_of(const std::string& uri) const {
  if (works_.empty()) return nullptr;
  const auto open = open_.find(file_of(uri));
  // An editor may have one file open under two URIs.
  if (open == open_.end() || open->second.state.uri != uri) return nullptr;
  const auto work = works_.find(open->second.work);
  return work == works_.end() ? nullptr : &work->second;
}

std::vector<Diagnostic> Works::problems_in(const std::string& uri) const {
  std::vector<Diagnostic> problems;
  const auto open = open_.find(file_of(uri));
  if (open == open_.end() || open->second.state.uri != uri) return problems;
  for (const WorkPlan::Problem& problem : open->second.problems) {
    problems.push_back({"unread-text", Severity::kInformation,
                        open->second.includes[*problem.include].range, problem.message + "."});
  }
  return problems;
}

}  // namespace thence

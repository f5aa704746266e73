#include "handlers/preferences.h"

#include <utility>

#include "protocol/params.h"
#include "protocol/uri.h"

namespace thence {
namespace {

constexpr const char* kSection = "thence";

bool is_inside(const std::string& path, std::string folder) {
  if (!folder.ends_with('/')) folder += '/';
  return path.starts_with(folder);
}

Json registration(const char* method, Json options) {
  return {{"id", method}, {"method", method}, {"registerOptions", std::move(options)}};
}

}  // namespace

void Preferences::initialize(const Json& params) {
  initial_ = lsp::member(params, "initializationOptions");
  // Some clients send their whole tree of settings, with ours as a branch.
  if (initial_.contains(kSection)) initial_ = Json(initial_[kSection]);
  add_folders(lsp::member(params, "workspaceFolders"));
  const Json& root = lsp::member(params, "rootUri");
  if (sections_.size() == 1 && root.is_string()) sections_[root.get<std::string>()];
}

void Preferences::initialized() {
  if (std::exchange(registered_, true)) return;
  Json registrations = Json::array();
  if (peer_.client.registers_settings) {
    registrations.push_back(
        registration("workspace/didChangeConfiguration", {{"section", kSection}}));
  }
  if (peer_.client.watches_files) {
    const Json watcher{{"globPattern", "**/" + std::string(kSettingsFileName)}};
    registrations.push_back(
        registration("workspace/didChangeWatchedFiles", {{"watchers", Json::array({watcher})}}));
  }
  if (!registrations.empty()) {
    peer_.request("client/registerCapability", {{"registrations", std::move(registrations)}});
  }
  ask_editor();
}

void Preferences::did_change_configuration(const Json& params) {
  const Json& section = lsp::member(lsp::member(params, "settings"), kSection);
  if (section != pushed_) {
    pushed_ = section;
    on_change_();
  }
  ask_editor();
}

void Preferences::did_change_workspace_folders(const Json& params) {
  for (const Json& folder : lsp::array_at(params, "event.removed")) {
    const std::string& uri = lsp::string_at(folder, "uri");
    if (!uri.empty()) sections_.erase(uri);
  }
  add_folders(lsp::array_at(params, "event.added"));
  on_change_();
  ask_editor();
}

void Preferences::add_folders(const Json& folders) {
  for (const Json& folder : folders) {
    const Json& uri = lsp::member(folder, "uri");
    if (uri.is_string()) sections_[uri.get<std::string>()];
  }
}

void Preferences::ask_editor() {
  if (!peer_.client.gives_settings) return;
  std::vector<std::string> scopes;
  Json items = Json::array();
  for (const auto& [scope, section] : sections_) {
    scopes.push_back(scope);
    items.push_back({{"section", kSection}});
    if (!scope.empty()) items.back()["scopeUri"] = scope;
  }
  const unsigned asking = ++last_asked_;
  peer_.request("workspace/configuration", {{"items", std::move(items)}}, [=, this](Json answers) {
    if (asking < last_answered_ || !answers.is_array() || answers.size() != scopes.size()) return;
    last_answered_ = asking;
    bool changed = false;
    for (std::size_t i = 0; i < scopes.size(); ++i) {
      const auto section = sections_.find(scopes[i]);
      if (answers[i].empty()) answers[i] = nullptr;
      if (section == sections_.end() || section->second == answers[i]) continue;
      section->second = std::move(answers[i]);
      changed = true;
    }
    if (changed) on_change_();
  });
}

void Preferences::watch_all_files() {
  if (!peer_.client.watches_files || std::exchange(watches_all_, true)) return;
  const Json watcher{{"globPattern", "**/*"}};
  Json all =
      registration("workspace/didChangeWatchedFiles", {{"watchers", Json::array({watcher})}});
  all["id"] = "thence/all-files";
  peer_.request("client/registerCapability", {{"registrations", Json::array({std::move(all)})}});
}

void Preferences::warn_once(const std::string& message) {
  if (reported_.insert(message).second) peer_.warn_user(message);
}

std::shared_ptr<const Baseline> Preferences::baseline_of(const Settings& settings) {
  if (!settings.baseline) return nullptr;
  const std::filesystem::path path = full_path(*settings.baseline);
  const auto [entry, is_new] = baselines_.try_emplace(path);
  CachedBaseline& cached = entry->second;
  const std::optional<FileStamp> stamp = stamp_of(path);
  if (std::exchange(cached.stamp, stamp) == stamp && !is_new) return cached.baseline;
  watch_all_files();
  Result<Baseline> read = Baseline::read(path);
  if (!read) warn_once(read.error().message);
  cached.baseline = read ? std::make_shared<const Baseline>(std::move(*read)) : nullptr;
  return cached.baseline;
}

const std::string& Preferences::scope_of(const std::string& uri) const {
  const std::string path = lsp::path_of(uri);
  const std::string* innermost = &sections_.begin()->first;
  for (const auto& [scope, section] : sections_) {
    const std::string folder = lsp::path_of(scope);
    if (folder.size() > lsp::path_of(*innermost).size() && is_inside(path, folder))
      innermost = &scope;
  }
  return *innermost;
}

std::string Preferences::folder_of(const std::string& uri) const {
  const std::string folder = lsp::path_of(scope_of(uri));
  return folder.empty() ? folder : full_path(folder).string();
}

Settings Preferences::settings_for(const std::string& uri) {
  const std::string path = lsp::path_of(uri);
  const std::string folder = folder_of(uri);
  const Json* section = &sections_.at(scope_of(uri));

  Settings settings;
  const auto add = [&](const SettingsLayer& layer) {
    settings.override_with(layer.settings);
    for (const Error& problem : layer.problems) warn_once(problem.message);
  };
  if (lsp::is_local_file(uri)) {
    add(settings_for_file(path));
  } else if (sections_.size() > 1 && lsp::is_local_file(std::next(sections_.begin())->first)) {
    // An unsaved buffer will most likely be saved in the workspace.
    add(settings_for_file(lsp::path_of(std::next(sections_.begin())->first) + "/untitled"));
  }
  add(settings_from_json(initial_, folder));
  add(settings_from_json(section->is_null() ? pushed_ : *section, folder));
  if (const auto problem = settings.reader_problem()) add({.problems = {*problem}});
  return settings;
}

}  // namespace thence

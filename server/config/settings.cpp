#include "config/settings.h"

#include <algorithm>

#include "config/installed_reader.h"
#include "config/text_file.h"
#include "platform/file.h"

namespace thence {

namespace fs = std::filesystem;

void Settings::override_with(const Settings& layer) {
  const auto take = [&](auto setting) {
    if (layer.*setting) this->*setting = layer.*setting;
  };
  take(&Settings::date);
  take(&Settings::forced_date);
  take(&Settings::now);
  take(&Settings::profile);
  take(&Settings::style);
  take(&Settings::method);
  take(&Settings::reader);
  take(&Settings::time_hints);
  take(&Settings::then_hints);
  for (const auto& [code, severity] : layer.severities) severities[code] = severity;
  exclude.insert(exclude.end(), layer.exclude.begin(), layer.exclude.end());
}

AnalysisOptions Settings::analysis_options(Format format, std::string file_name) const {
  return {.format = format,
          .method = method.value_or(Method::kDefault),
          .file_name = std::move(file_name),
          .date = forced_date,
          .config_date = date,
          .now = now,
          .reader = reader_mode() == ReaderMode::kOff ? nullptr : installed_reader().reader.get(),
          .reader_mode = reader_mode()};
}

ReaderMode Settings::reader_mode() const {
  return method == Method::kPapers ? ReaderMode::kOff : reader.value_or(ReaderMode::kAuto);
}

std::optional<Error> Settings::reader_problem() const {
  if (reader_mode() == ReaderMode::kOff) return std::nullopt;
  return installed_reader().problem_in(reader_mode());
}

CheckSettings Settings::check_settings() const {
  return {.profile = profile.value_or(Profile::kDefault), .severities = severities, .style = style};
}

bool Settings::excludes(const fs::path& path, bool is_folder) const {
  return std::ranges::any_of(
      exclude, [&](const PathPatterns& patterns) { return patterns.covers(path, is_folder); });
}

SettingsLayer read_settings_file(const fs::path& path) {
  constexpr std::size_t kMaxSettingsBytes = 1 << 20;
  Result<std::string> bytes = read_file(path, kMaxSettingsBytes);
  const Result<TextFile> file = bytes ? decode_text(std::move(*bytes)) : bytes.error();
  if (!file) return {.problems = {{path.string() + ": " + file.error().message}}};
  return settings_from_toml(file->text, path);
}

std::optional<fs::path> find_settings_file(const fs::path& folder) {
  for (fs::path at = full_path(folder);; at = at.parent_path()) {
    std::error_code unreadable;
    if (fs::is_regular_file(at / kSettingsFileName, unreadable)) return at / kSettingsFileName;
    if (!at.has_relative_path()) return std::nullopt;
  }
}

SettingsLayer settings_for_file(const fs::path& document) {
  const std::optional<fs::path> file = find_settings_file(document.parent_path());
  return file ? read_settings_file(*file) : SettingsLayer{};
}

}  // namespace thence

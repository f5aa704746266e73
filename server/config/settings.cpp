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
  take(&Settings::assumes_date);
  take(&Settings::baseline);
  works.insert(works.begin(), layer.works.begin(), layer.works.end());
  for (const KnownPerson& person : layer.people) {
    std::erase_if(people, [&](const KnownPerson& known) { return known.name == person.name; });
    people.push_back(person);
  }
}

AnalysisOptions Settings::analysis_options(Format format, const std::string& file_name) const {
  const auto value = [&](const std::optional<DateSetting>& setting) {
    return setting ? std::optional(setting->value_for(file_name)) : std::nullopt;
  };
  return {.format = format,
          .method = method.value_or(Method::kDefault),
          .file_name = file_name,
          .date = value(forced_date),
          .config_date = value(date),
          .now = value(now),
          .people = people,
          .reader = reader_mode() == ReaderMode::kOff ? nullptr : installed_reader().reader.get(),
          .reader_mode = reader_mode()};
}

std::optional<CalendarTime> Settings::date_to_assume(const fs::path& file) const {
  if (assumes_date == false || profile == Profile::kFiction || profile == Profile::kHistory)
    return std::nullopt;
  return DateSetting{DateSetting::Kind::kModified}.value_for(file);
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

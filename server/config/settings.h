// What a user can set, in thence.toml, in the editor or with options. Each source gives one layer,
// in which what is not set stays empty, and a later layer overrides an earlier:
//
//   Settings settings = settings_for_file(path).settings;
//   settings.override_with(settings_from_json(editor_section).settings);
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "checks/check.h"
#include "config/date_setting.h"
#include "config/path_patterns.h"
#include "document/document.h"

namespace thence {

inline constexpr std::string_view kSettingsFileName = "thence.toml";

// One of `[[works]]`.
struct WorkSetting {
  std::string name;
  std::vector<std::string> files;  // Patterns, in the order of reading.
  std::filesystem::path folder;    // What they are relative to.

  friend bool operator==(const WorkSetting&, const WorkSetting&) = default;
};

struct Settings {
  std::optional<DateSetting> date;         // For documents that give none of their own.
  std::optional<DateSetting> forced_date;  // `--date`, which outranks a document's own.
  std::optional<DateSetting> now;
  std::optional<Profile> profile;
  std::optional<DateStyle> style;
  std::optional<Method> method;
  std::optional<ReaderMode> reader;
  decltype(CheckSettings::severities) severities;
  std::optional<bool> time_hints;
  std::optional<bool> then_hints;
  std::vector<PathPatterns> exclude;  // The patterns of all layers apply.
  std::vector<WorkSetting> works;     // From all layers, the latest layer's first.
  std::vector<KnownPerson> people;    // A later layer replaces those that it names.
  std::optional<bool> assumes_date;
  std::optional<std::filesystem::path> baseline;

  void override_with(const Settings&);

  AnalysisOptions analysis_options(Format, const std::string& file_name) const;
  // The day that the editor may assume for an undated file, if these settings allow it.
  std::optional<CalendarTime> date_to_assume(const std::filesystem::path& file) const;
  ReaderMode reader_mode() const;
  // Why the reader cannot be used as these settings ask. It is then off.
  std::optional<Error> reader_problem() const;
  CheckSettings check_settings() const;
  bool shows_time_hints() const { return time_hints.value_or(true); }
  bool shows_then_hints() const { return then_hints.value_or(true); }
  // Whether the file, or a folder that holds it, is excluded.
  bool excludes(const std::filesystem::path&, bool is_folder = false) const;
};

// An invalid setting is skipped and reported, and the others still apply.
struct SettingsLayer {
  Settings settings;
  std::vector<Error> problems;
};

// `file` names it in messages, and its folder is what `exclude` is relative to.
SettingsLayer settings_from_toml(std::string_view text, const std::filesystem::path& file);
// The editor's `thence` section, or `initializationOptions`. Null and "" mean not set.
SettingsLayer settings_from_json(const nlohmann::json&,
                                 const std::filesystem::path& workspace = {});

SettingsLayer read_settings_file(const std::filesystem::path&);
// The nearest thence.toml in this folder or above it.
std::optional<std::filesystem::path> find_settings_file(const std::filesystem::path& folder);
// From the thence.toml that governs a document. Empty where there is none.
SettingsLayer settings_for_file(const std::filesystem::path& document);

}  // namespace thence

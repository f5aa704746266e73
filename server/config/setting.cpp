#include "config/setting.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "config/nearest.h"
#include "markup/scan.h"

namespace thence {
namespace {

using Type = Setting::Type;

constexpr std::string_view kChecksTable = "checks.";

// Each in the order of its enumeration.
constexpr std::array<std::string_view, 5> kProfiles = {"default", "news", "history", "fiction",
                                                       "docs"};
constexpr std::array<std::string_view, kProfiles.size()> kProfileDescriptions = {
    "Each check at its own severity.",
    "For text that is read in haste and across borders. An unclear \"then\" or date counts for "
    "more.",
    "For text that is told from within the past. Tense counts for less, and an unclear \"then\" or "
    "date for more.",
    "For a story with a present and a calendar of its own. No findings on tense, or on an unclear "
    "\"then\" or date.",
    "For text that is read years later. It warns of \"last year\", and of dates like 03/04/2021."};
constexpr std::array<std::string_view, 5> kStyles = {"consistent", "ap", "chicago", "british",
                                                     "iso"};
constexpr std::array<std::string_view, kStyles.size()> kStyleDescriptions = {
    "Whichever way the document mostly writes them.", "Sept. 5, 2024, at 3 p.m.",
    "September 5, 2024, at 3:00 p.m.", "5 September 2024 at 3pm", "2024-09-05 at 15:00"};
constexpr std::array<std::string_view, 2> kMethods = {"default", "papers"};
constexpr std::array<std::string_view, 5> kSeverities = {"error", "warning", "information", "hint",
                                                         "off"};
constexpr std::array<std::string_view, 2> kAssumptions = {"modified", "never"};

Error unknown_key(std::string_view key) {
  const bool is_check = key.starts_with(kChecksTable);
  std::vector<std::string_view> keys;
  for (const Setting& setting : all_settings()) {
    // A valid name in the wrong table, as when a top-level key is written below a table's heading.
    const std::string_view last = key.substr(key.rfind('.') + 1);
    if (setting.key == last || setting.key.ends_with(fmt::format(".{}", last))) {
      return {fmt::format("unknown setting \"{}\"; did you mean \"{}\"?", key, setting.key)};
    }
    if (setting.key.starts_with(kChecksTable) != is_check) continue;
    keys.push_back(std::string_view(setting.key).substr(is_check ? kChecksTable.size() : 0));
  }
  return is_check ? unknown_name("check", key.substr(kChecksTable.size()), keys)
                  : unknown_name("setting", key, keys);
}

Result<> set_date(Settings& settings, const Setting& setting, const SettingValue& value) {
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr)
    return Error{fmt::format("{} takes a date, such as 2024-03-15", setting.key)};
  const Result<DateSetting> date = parse_date_setting(*text);
  if (!date) return date.error();
  (setting.key == "date" ? settings.date : settings.now) = *date;
  return {};
}

Result<> set_choice(Settings& settings, const Setting& setting, const SettingValue& value) {
  const bool is_check = setting.key.starts_with(kChecksTable);
  const auto* text = std::get_if<std::string>(&value);
  std::string word = text == nullptr ? "" : lower_case(trim(*text));
  if (is_check && value == SettingValue(false)) word = "off";
  if (word.empty()) {
    return Error{fmt::format("{} takes one of: {}", setting.key, listed(setting.choices))};
  }
  const auto index = std::ranges::find(setting.choices, word) - setting.choices.begin();
  if (index == std::ssize(setting.choices)) {
    return unknown_name(is_check ? "severity" : setting.key, word, setting.choices);
  }
  if (is_check) {
    settings.severities[setting.key.substr(kChecksTable.size())] = static_cast<Severity>(index);
  } else if (setting.key == "profile") {
    settings.profile = static_cast<Profile>(index);
  } else if (setting.key == "style") {
    settings.style = static_cast<DateStyle>(index);
  } else if (setting.key == "reader") {
    settings.reader = static_cast<ReaderMode>(index);
  } else if (setting.key == "assume-date") {
    settings.assumes_date = word == kAssumptions.front();
  } else {
    settings.method = static_cast<Method>(index);
  }
  return {};
}

Result<> set_switch(Settings& settings, const Setting& setting, const SettingValue& value) {
  const bool* on = std::get_if<bool>(&value);
  if (on == nullptr) return Error{fmt::format("{} takes true or false", setting.key)};
  (setting.key == "hints.times" ? settings.time_hints : settings.then_hints) = *on;
  return {};
}

Result<> set_patterns(Settings& settings, const SettingValue& value,
                      const std::filesystem::path& folder) {
  PathPatterns patterns(folder);
  if (const auto* one = std::get_if<std::string>(&value)) {
    patterns.add(*one);
  } else if (const auto* many = std::get_if<std::vector<std::string>>(&value)) {
    for (const std::string& pattern : *many) patterns.add(pattern);
  } else {
    return Error{"exclude takes a list of patterns, such as [\"drafts/\", \"*.log.md\"]"};
  }
  settings.exclude.push_back(std::move(patterns));
  return {};
}

Result<> set_baseline(Settings& settings, const SettingValue& value,
                      const std::filesystem::path& folder) {
  const auto* name = std::get_if<std::string>(&value);
  if (name == nullptr || name->empty())
    return Error{"baseline takes the name of a file, such as \"thence-baseline.json\""};
  settings.baseline = folder / *name;
  return {};
}

}  // namespace

const std::vector<Setting>& all_settings() {
  static const std::vector<Setting> settings = [] {
    std::vector<Setting> table = {
        {"date", Type::kDate,
         "The date of documents that give none of their own. It may be today or modified."},
        {"now", Type::kDate,
         "Today's date, for checks that need it in a document with no date of its own. It may be "
         "today."},
        {"profile", Type::kChoice, "Which checks run, and their severities.", "default", kProfiles,
         kProfileDescriptions},
        {"style", Type::kChoice,
         "How dates and times are to be written. Setting it turns date-style on.", "", kStyles,
         kStyleDescriptions},
        {"method", Type::kChoice,
         "thence's own methods, or those of the two papers that it is compared with.", "default",
         kMethods},
        {"reader", Type::kChoice,
         "What the large model decides: nothing, the rare hard cases if it is installed, or also "
         "reference times, anchors and order.",
         "auto", kReaderModes},
        {"exclude", Type::kPatterns,
         "Files and folders to leave alone, written as in .gitignore and relative to thence.toml."},
        {"assume-date", Type::kChoice,
         "In the editor, whether to date an undated text by its file's last change. Stories are "
         "never dated this way.",
         "modified", kAssumptions},
        {"baseline", Type::kPath,
         "A file of recorded findings, which are not reported. It is relative to thence.toml."},
        {"works", Type::kWorks, "Files that share one set of people and one chronology."},
        {"people", Type::kPeople,
         "People's births, deaths and aliases, which the text need not state."},
        {"hints.times", Type::kSwitch, "Show the value of a relative time as an inlay hint.",
         "true"},
        {"hints.thens", Type::kSwitch, "Show the time that a \"then\" points to as an inlay hint.",
         "true"},
    };
    for (const Check* check : all_checks()) {
      table.push_back({fmt::format("{}{}", kChecksTable, check->name), Type::kChoice, check->what,
                       name(check->severity), kSeverities});
    }
    return table;
  }();
  return settings;
}

Result<> apply_setting(Settings& settings, std::string_view key, const SettingValue& value,
                       const std::filesystem::path& folder) {
  const auto setting = std::ranges::find(all_settings(), lower_case(key), &Setting::key);
  if (setting == all_settings().end()) {
    if (!is_one_of(key, {"checks", "hints"})) return unknown_key(key);
    return Error{fmt::format("{} takes a table of settings, not a single value", key)};
  }
  switch (setting->type) {
    case Type::kDate:
      return set_date(settings, *setting, value);
    case Type::kChoice:
      return set_choice(settings, *setting, value);
    case Type::kSwitch:
      return set_switch(settings, *setting, value);
    case Type::kPath:
      return set_baseline(settings, value, folder);
    case Type::kWorks:
      return Error{
          "works takes a list of tables; write [[works]], and below it files = [\"*.md\"]"};
    case Type::kPeople:
      return Error{"people takes a table for each person, such as [people.\"Ada Reed\"]"};
    case Type::kPatterns:
      break;
  }
  return set_patterns(settings, value, folder);
}

}  // namespace thence

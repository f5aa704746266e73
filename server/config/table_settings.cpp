#include "config/table_settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "config/nearest.h"
#include "markup/scan.h"

namespace thence {
namespace {

constexpr std::array<std::string_view, 2> kWorkKeys = {"files", "name"};
constexpr std::array<std::string_view, 3> kPersonKeys = {"aliases", "born", "died"};

// A list, or one string in its place. Nothing if one is blank.
std::optional<std::vector<std::string>> strings_in(const SettingValue& value) {
  std::vector<std::string> strings;
  if (const auto* one = std::get_if<std::string>(&value)) {
    strings = {*one};
  } else if (const auto* many = std::get_if<std::vector<std::string>>(&value)) {
    strings = *many;
  } else {
    return std::nullopt;
  }
  for (std::string& each : strings) each = std::string(trim(each));
  return std::ranges::count(strings, "") == 0 ? std::optional(strings) : std::nullopt;
}

// A setting that is written below a table's heading becomes one of that table's keys.
Error unknown_field(std::string_view table, std::string_view key,
                    std::span<const std::string_view> keys) {
  if (std::ranges::find(all_settings(), key, &Setting::key) != all_settings().end())
    return {fmt::format("{} is no key of {}; move it above the first table", key, table)};
  return unknown_name(fmt::format("key of {}", table), key, keys);
}

Result<> set_field(KnownPerson& person, const std::string& key, const SettingValue& value) {
  if (key == "aliases") {
    const auto aliases = strings_in(value);
    if (!aliases) return Error{R"(aliases takes a list of names, such as ["Ada", "Mrs Reed"])"};
    person.aliases = *aliases;
    return {};
  }
  if (key != "born" && key != "died") return unknown_field("a person", key, kPersonKeys);
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr) return Error{key + " takes a date, such as 1850 or 1850-03-15"};
  const Result<CalendarTime> date = parse_date(*text);
  if (!date) return Error{fmt::format("{}: {}", key, date.error().message)};
  (key == "born" ? person.born : person.died) = *date;
  return {};
}

}  // namespace

Result<> add_work(Settings& settings, const SettingFields& fields,
                  const std::filesystem::path& folder) {
  WorkSetting work{.folder = full_path(folder)};
  for (const auto& [key, value] : fields) {
    if (key == "files") {
      work.files = strings_in(value).value_or(std::vector<std::string>());
    } else if (key != "name") {
      return unknown_field("a work", key, kWorkKeys);
    } else if (const auto* name = std::get_if<std::string>(&value)) {
      work.name = *name;
    } else {
      return Error{"a work's name is a string"};
    }
  }
  if (work.files.empty())
    return Error{R"(a work needs files, such as files = ["preface.md", "chapters/*.md"])"};
  for (const std::filesystem::path pattern : work.files) {
    if (pattern.has_root_path() || std::ranges::count(pattern, std::filesystem::path("..")) > 0) {
      return Error{fmt::format(
          "a work's files are relative to its folder and lie in it, but \"{}\" does not",
          shortened(pattern.string()))};
    }
  }
  settings.works.push_back(std::move(work));
  return {};
}

Result<> add_person(Settings& settings, std::string_view name, const SettingFields& fields) {
  KnownPerson person{.name = std::string(trim(name))};
  if (person.name.empty()) return Error{"a person needs a name, as in [people.\"Ada Reed\"]"};
  const auto fault = [&](std::string_view message) {
    return Error{fmt::format("people.\"{}\": {}", shortened(name), message)};
  };
  for (const auto& [key, value] : fields) {
    if (const Result<> set = set_field(person, key, value); !set) return fault(set.error().message);
  }
  const auto born = person.born ? interval_of(*person.born) : std::nullopt;
  const auto died = person.died ? interval_of(*person.died) : std::nullopt;
  if (born && died && died->before(*born)) {
    return fault(fmt::format("died, {}, is before born, {}", to_timex(*person.died),
                             to_timex(*person.born)));
  }
  settings.people.push_back(std::move(person));
  return {};
}

}  // namespace thence

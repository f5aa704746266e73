// The table of settings. thence.toml, the editor and the options all set theirs through it, and
// the JSON schema and the manual are made from it.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "config/settings.h"

namespace thence {

// `monostate` stands for a value of a type that no setting accepts.
using SettingValue = std::variant<std::monostate, bool, std::string, std::vector<std::string>>;

struct Setting {
  enum class Type : std::uint8_t { kDate, kChoice, kSwitch, kPatterns, kPath, kWorks, kPeople };

  std::string key;  // With its table: "hints.times".
  Type type = Type::kChoice;
  std::string_view description;
  std::string_view default_value;  // The default. Empty if there is none.
  std::span<const std::string_view> choices;
  std::span<const std::string_view> choice_descriptions;  // One for each choice, or none.
};

const std::vector<Setting>& all_settings();

// `folder` is what patterns are relative to. An error names the nearest right key or value.
Result<> apply_setting(Settings&, std::string_view key, const SettingValue&,
                       const std::filesystem::path& folder = {});

}  // namespace thence

// Reads the settings that are tables of their own: a work, and a person. A table with an error is
// skipped entirely.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "config/setting.h"

namespace thence {

using SettingFields = std::vector<std::pair<std::string, SettingValue>>;

Result<> add_work(Settings&, const SettingFields&, const std::filesystem::path& folder);
Result<> add_person(Settings&, std::string_view name, const SettingFields&);

}  // namespace thence

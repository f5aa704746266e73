// Flattens TOML and JSON into keys and values for the table of settings.
#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "base/words.h"
#include "config/nearest.h"
#include "config/table_settings.h"

namespace thence {
namespace {

SettingValue value_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* flag = node.as_boolean()) return flag->get();
  if (const auto* array = node.as_array()) {
    std::vector<std::string> items;
    for (const toml::node& item : *array) {
      if (!item.is_string()) return {};
      items.push_back(item.as_string()->get());
    }
    return items;
  }
  std::ostringstream date;
  if (const auto* year = node.as_integer()) date << year->get();
  if (const auto* day = node.as_date()) date << day->get();
  if (const auto* moment = node.as_date_time()) date << moment->get();
  return date.view().empty() ? SettingValue() : date.str();
}

SettingValue value_of(const nlohmann::json& node) {
  if (node.is_string()) return node.get<std::string>();
  if (node.is_boolean()) return node.get<bool>();
  if (node.is_number_integer()) return node.dump();
  if (node.is_array() && std::ranges::all_of(node, &nlohmann::json::is_string)) {
    return node.get<std::vector<std::string>>();
  }
  return {};
}

SettingFields fields_of(const toml::table& table) {
  SettingFields fields;
  for (const auto& [key, node] : table) fields.emplace_back(key.str(), value_of(node));
  return fields;
}

SettingFields fields_of(const nlohmann::json& object) {
  SettingFields fields;
  for (const auto& [key, node] : object.items()) {
    if (!node.empty()) fields.emplace_back(key, value_of(node));
  }
  return fields;
}

// TOML has no lone CR, but old editors save one at the end of each line.
std::string with_line_feeds(std::string_view text) {
  std::string copy(text);
  if (copy.find('\n') == std::string::npos) std::ranges::replace(copy, '\r', '\n');
  return copy;
}

// Each dot in a key nests a table, and toml++ recurses through them all, so too many would overflow
// the stack. The count is made before parsing, and so takes in any dot before a "=" or a "]" on its
// line.
constexpr std::ptrdiff_t kMostDotsInKeys = 4096;

std::ptrdiff_t dots_in_keys(std::string_view text) {
  std::ptrdiff_t dots = 0;
  std::ptrdiff_t pending = 0;
  for (const char c : text) {
    if (c == '.') ++pending;
    if (c == '=' || c == ']') dots += std::exchange(pending, 0);
    if (c == '\n') pending = 0;
  }
  return dots;
}

// A table's name is cut short, or a long one would be copied whole for each of its keys.
std::string key_within(std::string_view table, std::string_view key) {
  return fmt::format("{}.{}", shortened(table), key);
}

}  // namespace

SettingsLayer settings_from_toml(std::string_view text, const std::filesystem::path& file) {
  SettingsLayer layer;
  const auto report = [&](const toml::source_region& at, std::string_view message) {
    layer.problems.push_back({fmt::format("{}:{}: {}", file.string(), at.begin.line, message)});
  };
  const auto check = [&](const toml::node& node, const Result<>& applied) {
    if (!applied) report(node.source(), applied.error().message);
  };
  const auto apply = [&](std::string_view key, const toml::node& node) {
    check(node, apply_setting(layer.settings, key, value_of(node), file.parent_path()));
  };
  const std::string lines = with_line_feeds(text);
  if (dots_in_keys(lines) > kMostDotsInKeys) {
    return {.problems = {{fmt::format("{}: its keys nest too deeply; the limit is {} dots",
                                      file.string(), kMostDotsInKeys)}}};
  }
  try {
    for (const auto& [key, node] : toml::parse(lines)) {
      if (key == "works" && node.is_array_of_tables()) {
        for (const toml::node& work : *node.as_array())
          check(work, add_work(layer.settings, fields_of(*work.as_table()), file.parent_path()));
        continue;
      }
      if (!node.is_table() || key == "works") {
        apply(key.str(), node);
        continue;
      }
      for (const auto& [inner, value] : *node.as_table()) {
        if (key != "people") {
          apply(key_within(key.str(), inner.str()), value);
        } else if (value.is_table()) {
          check(value, add_person(layer.settings, inner.str(), fields_of(*value.as_table())));
        } else {
          apply(key.str(), value);
        }
      }
    }
  } catch (const toml::parse_error& error) {
    const bool curly = text.find("“") != std::string_view::npos;
    report(error.source(), fmt::format("{}{}", error.description(),
                                       curly ? " (TOML takes straight quotation marks)" : ""));
  }
  return layer;
}

SettingsLayer settings_from_json(const nlohmann::json& section,
                                 const std::filesystem::path& workspace) {
  SettingsLayer layer;
  const auto check = [&](const Result<>& applied) {
    if (!applied) layer.problems.push_back({"editor settings: " + applied.error().message});
  };
  const auto apply = [&](std::string_view key, const nlohmann::json& node) {
    const SettingValue value = value_of(node);
    // Lua cannot tell an empty table from an empty list.
    if (node.empty() || value == SettingValue(std::string())) return;
    check(apply_setting(layer.settings, key, value, workspace));
  };
  if (!section.is_object()) {
    if (!section.empty()) layer.problems.push_back({"editor settings: expected an object"});
    return layer;
  }
  for (const auto& [key, node] : section.items()) {
    // The editor keeps its own settings for starting the server in the same section.
    if (is_one_of(key, {"path", "server", "trace"})) continue;
    const bool holds_tables = std::ranges::all_of(node, &nlohmann::json::is_object);
    if (holds_tables && key == "works" && node.is_array()) {
      for (const auto& work : node) check(add_work(layer.settings, fields_of(work), workspace));
      continue;
    }
    if (holds_tables && key == "people" && node.is_object()) {
      for (const auto& [name, person] : node.items())
        check(add_person(layer.settings, name, fields_of(person)));
      continue;
    }
    if (!node.is_object() || is_one_of(key, {"works", "people"})) {
      apply(key, node);
      continue;
    }
    for (const auto& [inner, value] : node.items()) apply(key_within(key, inner), value);
  }
  return layer;
}

}  // namespace thence

#include "config/schema.h"

#include <nlohmann/json.hpp>

#include "config/setting.h"

namespace thence {
namespace {

using Json = nlohmann::json;

Json table() { return {{"type", "object"}, {"additionalProperties", false}}; }

Json field(std::string_view description, Json type) {
  Json schema = {{"description", description}, {"type", std::move(type)}};
  if (schema["type"].front() == "array") schema["items"]["type"] = "string";
  return schema;
}

Json work_schema() {
  Json work = table();
  work["required"].push_back("files");
  work["properties"]["files"] =
      field("Files, folders and patterns in the order of reading, relative to thence.toml.",
            Json::array({"array", "string"}));
  work["properties"]["name"] = field("What its timeline is called.", "string");
  return work;
}

Json person_schema() {
  Json person = table();
  person["properties"]["aliases"] =
      field("Other names that the text gives this person.", Json::array({"array", "string"}));
  person["properties"]["born"] = field("The date of birth.", Json::array({"string", "integer"}));
  person["properties"]["died"] = field("The date of death.", Json::array({"string", "integer"}));
  return person;
}

Json schema_of(const Setting& setting) {
  Json schema = {{"description", setting.description}};
  switch (setting.type) {
    case Setting::Type::kDate:
      schema["type"] = {"string", "integer"};
      break;
    case Setting::Type::kChoice:
      for (const std::string_view choice : setting.choices) schema["enum"].push_back(choice);
      // JSON Schema has no keyword for these, so VS Code and Taplo each have their own.
      for (const std::string_view description : setting.choice_descriptions) {
        schema["enumDescriptions"].push_back(description);
        schema["x-taplo"]["docs"]["enumValues"].push_back(description);
      }
      if (!setting.default_value.empty()) schema["default"] = setting.default_value;
      break;
    case Setting::Type::kSwitch:
      schema["type"] = "boolean";
      schema["default"] = setting.default_value == "true";
      break;
    case Setting::Type::kPath:
      schema["type"] = "string";
      break;
    case Setting::Type::kWorks:
      schema["type"] = "array";
      schema["items"] = work_schema();
      break;
    case Setting::Type::kPeople:
      schema["type"] = "object";
      schema["additionalProperties"] = person_schema();
      break;
    case Setting::Type::kPatterns:
      schema["type"] = {"array", "string"};
      schema["items"]["type"] = "string";
  }
  return schema;
}

}  // namespace

std::string settings_schema() {
  Json schema = table();
  schema["$schema"] = "http://json-schema.org/draft-07/schema#";
  schema["title"] = kSettingsFileName;
  for (const Setting& setting : all_settings()) {
    const std::size_t dot = setting.key.find('.');
    Json* parent = &schema;
    if (dot != std::string::npos) {
      parent = &schema["properties"][setting.key.substr(0, dot)];
      parent->update(table());
    }
    (*parent)["properties"][setting.key.substr(dot + 1)] = schema_of(setting);
  }
  return schema.dump(2) + "\n";
}

}  // namespace thence

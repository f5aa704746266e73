#include "protocol/params.h"

#include <algorithm>
#include <limits>

namespace thence::lsp {
namespace {

[[noreturn]] void refuse(std::string_view path, std::string_view wanted) {
  throw RpcError(ErrorCode::kInvalidParams,
                 "\"" + std::string(path) + "\" must be " + std::string(wanted));
}

std::uint32_t count_at(const Json& json, const std::string& path) {
  const Json& value = member(json, path);
  if (!value.is_number_unsigned()) refuse(path, "an integer that is not negative");
  // Some clients write "the end of the line" as the greatest number that they have.
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>(value.get<std::uint64_t>(), std::numeric_limits<int>::max()));
}

}  // namespace

const Json& member(const Json& json, std::string_view path) {
  static const Json kNull;
  const Json* at = &json;
  while (!path.empty()) {
    const std::size_t dot = std::min(path.find('.'), path.size());
    const auto found = at->find(std::string(path.substr(0, dot)));
    if (found == at->end()) return kNull;
    at = &*found;
    path.remove_prefix(std::min(dot + 1, path.size()));
  }
  return *at;
}

bool lists(const Json& json, std::string_view path, std::string_view item) {
  const Json& list = member(json, path);
  return list.is_array() && std::find(list.begin(), list.end(), Json(item)) != list.end();
}

const std::string& string_at(const Json& json, std::string_view path) {
  const Json& value = member(json, path);
  if (!value.is_string()) refuse(path, "a string");
  return value.get_ref<const std::string&>();
}

std::int64_t integer_at(const Json& json, std::string_view path) {
  const Json& value = member(json, path);
  if (!value.is_number_integer()) refuse(path, "an integer");
  return value.get<std::int64_t>();
}

const Json& array_at(const Json& json, std::string_view path) {
  const Json& value = member(json, path);
  if (!value.is_array()) refuse(path, "an array");
  return value;
}

Position position_at(const Json& json, std::string_view path) {
  return {Line{count_at(json, std::string(path) + ".line")},
          Column{count_at(json, std::string(path) + ".character")}};
}

PositionRange range_at(const Json& json, std::string_view path) {
  return {position_at(json, std::string(path) + ".start"),
          position_at(json, std::string(path) + ".end")};
}

void to_json(Json& json, Position position) {
  json["line"] = static_cast<std::uint32_t>(position.line);
  json["character"] = static_cast<std::uint32_t>(position.column);
}

void to_json(Json& json, PositionRange range) {
  json["start"] = range.start;
  json["end"] = range.end;
}

}  // namespace thence::lsp

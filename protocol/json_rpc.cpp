#include "protocol/json_rpc.h"

#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <charconv>
#include <utility>

#include "protocol/serialized.h"

namespace thence::lsp {
namespace {

constexpr std::size_t kEscapeSize = 6;

// The code unit of a "\uXXXX" at `at`, or 0.
unsigned escaped_unit(const std::string& text, std::size_t at) {
  unsigned unit = 0;
  if (at + kEscapeSize <= text.size() && text[at] == '\\' && text[at + 1] == 'u') {
    std::from_chars(&text[at + 2], &text[at + kEscapeSize], unit, 16);
  }
  return unit;
}

// These two replace an invalid escape or character at `at`, and return how many bytes to advance.
std::size_t repair_escape(std::string& text, std::size_t at) {
  const unsigned unit = escaped_unit(text, at);
  if (!U16_IS_SURROGATE(unit)) return 2;
  if (U16_IS_LEAD(unit) && U16_IS_TRAIL(escaped_unit(text, at + kEscapeSize))) {
    return 2 * kEscapeSize;
  }
  text.replace(at, kEscapeSize, "\\ufffd");
  return kEscapeSize;
}

std::size_t repair_character(std::string& text, std::size_t at) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(&text[at]);
  std::size_t size = 0;
  UChar32 character = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): raised inside ICU's macro.
  U8_NEXT(bytes, size, text.size() - at, character);
  if (character >= 0) return size;
  text[at] = '?';
  return 1;
}

// Repairs invalid Unicode in strings, and returns the limit that the text exceeds, if any. Copying
// or writing a deeply nested value would overflow the stack, and a tree of small values takes forty
// times the size of its text.
std::string repair_and_measure(std::string& text) {
  int depth = 0;
  int values = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size();) {
    const char byte = text[at];
    if (in_string && byte == '\\') {
      at += repair_escape(text, at);
    } else if (in_string && static_cast<unsigned char>(byte) >= 0x80) {
      at += repair_character(text, at);
    } else {
      if (byte == '"') in_string = !in_string;
      ++at;
      if (in_string) continue;
      if (byte == ']' || byte == '}') --depth;
      if (byte == '[' || byte == '{') ++depth;
      if (depth > kMaxJsonDepth) return std::to_string(kMaxJsonDepth) + " levels";
      if (byte == ',' || byte == '[' || byte == '{') ++values;
      if (values > kMaxJsonValues) return std::to_string(kMaxJsonValues) + " values";
    }
  }
  return {};
}

Message invalid(Json id, ErrorCode code, std::string fault) {
  return {.id = std::move(id), .code = code, .fault = std::move(fault)};
}

std::string written(Json message) {
  message["jsonrpc"] = "2.0";
  const char* key = message.contains("result") ? "result" : "params";
  Json content;
  if (message.contains(key) && message[key].is_binary()) {
    content = std::move(message[key]);
    message.erase(key);
  }
  std::string text = message.dump(-1, ' ', false, Json::error_handler_t::replace);
  if (content.is_null()) return text;
  const Json::binary_t& bytes = content.get_binary();
  text.back() = ',';
  text.append("\"").append(key).append("\":");
  text.reserve(text.size() + bytes.size() + 1);
  text.append(reinterpret_cast<const char*>(bytes.data()), bytes.size()).append("}");
  return text;
}

Json call(std::string_view method, Json params) {
  Json message{{"method", method}};
  if (!params.is_null()) message["params"] = std::move(params);
  return message;
}

}  // namespace

Message read_message(std::string body) {
  if (const std::string limit = repair_and_measure(body); !limit.empty()) {
    return invalid({}, ErrorCode::kParseError, "The JSON is over the limit of " + limit);
  }
  Json json = Json::parse(body, nullptr, false);
  // The library takes a NUL for the end of the text.
  if (json.is_discarded() || body.find('\0') != std::string::npos) {
    return invalid({}, ErrorCode::kParseError, "The body is not JSON");
  }

  const auto refuse = [](Json id, std::string fault) {
    return invalid(std::move(id), ErrorCode::kInvalidRequest, std::move(fault));
  };
  if (!json.is_object()) return refuse({}, "A message must be a JSON object");
  if (!json.contains("method") && (json.contains("result") || json.contains("error"))) {
    return {.kind = Message::Kind::kResponse,
            .id = std::move(json["id"]),
            .content = std::move(json["result"]),
            .fault = json["error"].is_null() ? "" : json["error"].dump()};
  }
  const bool is_request = json.contains("id");
  Json id = std::move(json["id"]);
  if (is_request && !id.is_number_integer() && !id.is_string()) {
    return refuse({}, "\"id\" must be an integer or a string");
  }
  if (json["jsonrpc"] != "2.0") return refuse(id, R"("jsonrpc" must be "2.0")");
  if (!json["method"].is_string()) return refuse(id, "\"method\" must be a string");
  // Many clients write null when there are no parameters.
  if (!json["params"].is_structured() && !json["params"].is_null()) {
    return refuse(id, "\"params\" must be an object or an array");
  }
  return {.kind = is_request ? Message::Kind::kRequest : Message::Kind::kNotification,
          .id = std::move(id),
          .method = json["method"].get<std::string>(),
          .content = std::move(json["params"])};
}

// JSON has no binary values, so one can stand for text that `written` copies as it is.
Json serialized(std::string_view json) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(json.data());
  return Json::binary(std::vector(bytes, bytes + json.size()));
}

std::string result_message(const Json& id, Json result) {
  Json message{{"id", id}};
  message["result"] = std::move(result);
  return written(std::move(message));
}

std::string error_message(const Json& id, const RpcError& error) {
  return written({{"id", id}, {"error", {{"code", error.code}, {"message", error.what()}}}});
}

std::string notification_message(std::string_view method, Json params) {
  return written(call(method, std::move(params)));
}

std::string request_message(int id, std::string_view method, Json params) {
  Json message = call(method, std::move(params));
  message["id"] = id;
  return written(std::move(message));
}

}  // namespace thence::lsp

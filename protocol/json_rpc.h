// Reads and writes the messages of JSON-RPC 2.0, as LSP uses it: without batches.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

namespace thence::lsp {

using Json = nlohmann::json;

inline constexpr int kMaxJsonDepth = 128;
inline constexpr int kMaxJsonValues = 4'000'000;

enum class ErrorCode : std::int32_t {
  kParseError = -32700,
  kInvalidRequest = -32600,
  kMethodNotFound = -32601,
  kInvalidParams = -32602,
  kInternalError = -32603,
  kServerNotInitialized = -32002,
  kRequestFailed = -32803,
  kContentModified = -32801,
  kRequestCancelled = -32800,
};

// Thrown to answer a request with an error.
struct RpcError : std::runtime_error {
  RpcError(ErrorCode error_code, const std::string& message)
      : std::runtime_error(message), code(error_code) {}

  ErrorCode code;
};

struct Message {
  enum class Kind : std::uint8_t { kRequest, kNotification, kResponse, kInvalid };

  Kind kind = Kind::kInvalid;
  Json id;  // Null for a notification, and where it cannot be read.
  std::string method;
  Json content;  // The parameters, or a response's result.
  // Why the message is invalid, or the error in the client's response.
  ErrorCode code = ErrorCode::kInvalidRequest;
  std::string fault;
};

// A lone surrogate, or a byte that is not UTF-8, becomes one placeholder character. Editors do send
// them, and rejecting the edit would put our copy of the text out of sync with theirs.
Message read_message(std::string body);

std::string result_message(const Json& id, Json result);
std::string error_message(const Json& id, const RpcError&);
std::string notification_message(std::string_view method, Json params);
std::string request_message(int id, std::string_view method, Json params);

}  // namespace thence::lsp

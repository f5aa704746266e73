// The LSP client as the server sees it: its capabilities, and the messages that the server sends
// it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "protocol/client.h"
#include "protocol/connection.h"
#include "protocol/json_rpc.h"

namespace thence {

using lsp::Json;

// The response that holds the result of `answer`, or the error that it throws.
std::string response_to(const Json& id, const std::function<Json()>& answer);

class Peer {
 public:
  explicit Peer(lsp::Connection& connection) : connection_(connection) {}

  lsp::Client client;
  bool wants_status = false;  // The `thence/status` notification.

  // Sends exactly one answer.
  void respond(const Json& id, const std::function<Json()>& answer);
  void refuse(const Json& id, lsp::ErrorCode, const std::string& message);
  void notify(std::string_view method, Json params);
  // `on_result` is not called if the client responds with an error.
  void request(std::string_view method, Json params, std::function<void(Json)> on_result = {});
  void on_response(lsp::Message);

  void tell_user(const std::string& message);
  void warn_user(const std::string& message);
  void log_error(const std::string& message);

 private:
  lsp::Connection& connection_;
  int last_id_ = 0;
  std::map<std::int64_t, std::function<void(Json)>> awaited_;
};

// The editor's progress bar, shown for as long as this lives.
class Progress {
 public:
  Progress(Peer&, std::string token, const std::string& title);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void report(unsigned percent);

 private:
  void send(Json value);

  Peer& peer_;
  std::string token_;
  std::shared_ptr<bool> begun_ = std::make_shared<bool>(false);
  unsigned percent_ = 0;
};

}  // namespace thence

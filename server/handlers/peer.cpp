#include "handlers/peer.h"

#include <utility>

#include "platform/memory.h"

namespace thence {
namespace {

constexpr int kErrorMessage = 1;
constexpr int kWarningMessage = 2;
constexpr int kInformationMessage = 3;
// Memory is released after a message this large, since its JSON tree takes ten times its size.
constexpr std::size_t kLargeMessageBytes = std::size_t{1} << 20;

// Disarms a notice that may quote a file's name or its settings. VS Code turns "[label](command:…)"
// into a link, and an editor in a terminal may pass on a control character.
std::string sanitized(std::string_view notice) {
  std::string text;
  for (const char c : notice) {
    if (c == '(' && text.ends_with(']')) text += ' ';
    text += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return text;
}

}  // namespace

std::string response_to(const Json& id, const std::function<Json()>& answer) {
  try {
    std::string message = lsp::result_message(id, answer());
    if (message.size() > kLargeMessageBytes) return_freed_memory();
    return message;
  } catch (const lsp::RpcError& error) {
    return lsp::error_message(id, error);
  } catch (const std::exception& error) {
    return lsp::error_message(id, {lsp::ErrorCode::kInternalError, error.what()});
  }
}

void Peer::respond(const Json& id, const std::function<Json()>& answer) {
  connection_.send(response_to(id, answer));
}

void Peer::refuse(const Json& id, lsp::ErrorCode code, const std::string& message) {
  connection_.send(lsp::error_message(id, {code, message}));
}

void Peer::notify(std::string_view method, Json params) {
  connection_.send(lsp::notification_message(method, std::move(params)));
}

void Peer::request(std::string_view method, Json params, std::function<void(Json)> on_result) {
  ++last_id_;
  if (on_result) awaited_[last_id_] = std::move(on_result);
  connection_.send(lsp::request_message(last_id_, method, std::move(params)));
}

void Peer::on_response(lsp::Message response) {
  if (!response.id.is_number_integer()) return;
  const auto awaited = awaited_.extract(response.id.get<std::int64_t>());
  if (awaited && response.fault.empty()) awaited.mapped()(std::move(response.content));
}

void Peer::tell_user(const std::string& message) {
  notify("window/showMessage",
         {{"type", kInformationMessage}, {"message", "thence: " + sanitized(message)}});
}

void Peer::warn_user(const std::string& message) {
  notify("window/showMessage",
         {{"type", kWarningMessage}, {"message", "thence: " + sanitized(message)}});
}

void Peer::log_error(const std::string& message) {
  notify("window/logMessage", {{"type", kErrorMessage}, {"message", message}});
}

Progress::Progress(Peer& peer, std::string token, const std::string& title)
    : peer_(peer), token_(std::move(token)) {
  peer_.request("window/workDoneProgress/create", {{"token", token_}},
                [this, title = sanitized(title), alive = std::weak_ptr(begun_)](const Json&) {
                  if (alive.expired()) return;
                  *begun_ = true;
                  send({{"kind", "begin"}, {"title", title}, {"percentage", percent_}});
                });
}

Progress::~Progress() {
  if (*begun_) send({{"kind", "end"}});
}

void Progress::report(unsigned percent) {
  if (percent <= percent_) return;
  percent_ = percent;
  if (*begun_) send({{"kind", "report"}, {"percentage", percent}});
}

void Progress::send(Json value) {
  peer_.notify("$/progress", {{"token", token_}, {"value", std::move(value)}});
}

}  // namespace thence

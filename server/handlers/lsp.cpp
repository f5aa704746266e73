#include "handlers/lsp.h"

#include <limits>

#include "handlers/capabilities.h"
#include "handlers/code_actions.h"
#include "handlers/documents.h"
#include "protocol/params.h"
#include "protocol/uri.h"

namespace thence {
namespace {

using lsp::ErrorCode;
using lsp::Message;
using lsp::RpcError;

// A session piped from a file ends before its requests are answered, and should get the answers.
constexpr std::chrono::seconds kPatienceAtExit{2};

// The life of a session, and the way of each message to what handles it.
class Server {
 public:
  int run() {
    connection_.run({.on_frame = [this](lsp::Frame frame) { on_frame(std::move(frame)); },
                     .on_gone = [this] { leave(); },
                     .on_fault = [this](const auto& error) { peer_.log_error(error.what()); }});
    return state_ == State::kShutDown ? 0 : 1;
  }

 private:
  enum class State : std::uint8_t { kNew, kServing, kShutDown };

  void on_frame(lsp::Frame frame) {
    if (leaving_) return;
    Message message{.code = ErrorCode::kParseError, .fault = std::move(frame.fault)};
    const auto fail = [&](ErrorCode code, const std::string& why) {
      if (message.kind == Message::Kind::kRequest) return peer_.refuse(message.id, code, why);
      documents_.note_lost_message();  // It may have been an edit.
      if (message.kind == Message::Kind::kInvalid) return peer_.refuse(message.id, code, why);
      peer_.log_error(message.method + ": " + why);
    };
    try {
      if (message.fault.empty()) message = lsp::read_message(std::move(frame.body));
      switch (message.kind) {
        case Message::Kind::kRequest:
          return on_request(message);
        case Message::Kind::kNotification:
          return on_notification(message.method, message.content);
        case Message::Kind::kResponse:
          return peer_.on_response(std::move(message));
        case Message::Kind::kInvalid:
          return fail(message.code, message.fault);
      }
    } catch (const RpcError& error) {
      fail(error.code, error.what());
    } catch (const std::exception& error) {
      fail(ErrorCode::kInternalError, error.what());
    }
  }

  void on_request(const Message& request) {
    const std::string& method = request.method;
    if (state_ == State::kNew) {
      if (method != "initialize") {
        throw RpcError(ErrorCode::kServerNotInitialized, "The first request must be initialize");
      }
      return peer_.respond(request.id, [&] { return initialize(request.content); });
    }
    if (state_ == State::kShutDown) throw RpcError(ErrorCode::kInvalidRequest, "Already shut down");
    if (method == "initialize") throw RpcError(ErrorCode::kInvalidRequest, "Already initialized");
    if (method == "shutdown") {
      state_ = State::kShutDown;
      return peer_.respond(request.id, [] { return Json(); });
    }
    if (method == "codeAction/resolve") return resolve(request);
    if (method == "workspace/executeCommand") return execute(request);

    const Feature* feature = find_feature(method);
    if (!feature) throw RpcError(ErrorCode::kMethodNotFound, "Unknown method " + method);
    Request asked{request.id, request.content, feature->scope, feature->answer};
    if (feature->answer == code_actions && !needs_whole_text(request.content)) {
      asked.scope = Feature::Scope::kRange;
    }
    asked.slow = method == "thence/timeline";
    asked.asked_again =
        (method == "textDocument/inlayHint" && peer_.client.refreshes_hints) ||
        (method == "textDocument/semanticTokens/range" && peer_.client.refreshes_tokens);
    if (method == "textDocument/diagnostic" && peer_.client.pulls_diagnostics) {
      documents_.stop_pushing_diagnostics();
    }
    documents_.ask(lsp::string_at(request.content, "textDocument.uri"), std::move(asked));
  }

  void on_notification(const std::string& method, const Json& params) {
    if (method == "exit") return leave();
    if (state_ != State::kServing) return;
    if (method == "textDocument/didChange") return documents_.did_change(params);
    if (method == "$/cancelRequest") return documents_.cancel(lsp::member(params, "id"));
    if (method == "textDocument/didOpen") return documents_.did_open(params);
    if (method == "textDocument/didClose") return documents_.did_close(params);
    if (method == "initialized") return preferences_.initialized();
    if (method == "workspace/didChangeConfiguration") {
      return preferences_.did_change_configuration(params);
    }
    if (method == "workspace/didChangeWorkspaceFolders") {
      return preferences_.did_change_workspace_folders(params);
    }
    const bool saved_settings =
        method == "textDocument/didSave" &&
        lsp::path_of(lsp::string_at(params, "textDocument.uri")).ends_with(kSettingsFileName);
    if (saved_settings || method == "workspace/didChangeWatchedFiles") documents_.reload_settings();
  }

  Json initialize(const Json& params) {
    if (!params.is_object()) throw RpcError(ErrorCode::kInvalidParams, "Expected an object");
    const Json& capabilities = lsp::member(params, "capabilities");
    peer_.client = lsp::read_client(capabilities);
    peer_.wants_status = lsp::member(capabilities, "experimental.thenceStatus") == true;
    preferences_.initialize(params);
    const Json& parent = lsp::member(params, "processId");
    if (parent.is_number_unsigned() && parent > 0 && parent <= std::numeric_limits<int>::max()) {
      connection_.watch_process(parent.get<int>());
    }
    state_ = State::kServing;
    return initialize_result(peer_.client);
  }

  void resolve(const Message& request) {
    const Json& action = request.content;
    lsp::string_at(action, "title");
    if (!action.contains("data")) return peer_.respond(request.id, [&] { return action; });
    documents_.ask(lsp::string_at(action, "data.uri"),
                   {request.id, action, Feature::Scope::kVersion, resolve_action});
  }

  void execute(const Message& request) {
    const Json& arguments = lsp::array_at(request.content, "arguments");
    if (arguments.empty() || !arguments[0].is_string()) {
      throw RpcError(ErrorCode::kInvalidParams, "The first argument must be a document's URI");
    }
    if (!peer_.client.applies_edits) {
      throw RpcError(ErrorCode::kRequestFailed, "The client does not offer workspace/applyEdit");
    }
    const auto apply = [this](View& view, const Json& params) {
      peer_.request("workspace/applyEdit", {{"edit", command_edit(view, params)}});
      return Json();
    };
    documents_.ask(arguments[0].get<std::string>(),
                   {request.id, request.content, Feature::Scope::kVersion, apply});
  }

  void leave() {
    if (std::exchange(leaving_, true)) return;
    connection_.after(kPatienceAtExit, [this] {
      documents_.cancel_all();
      connection_.close();
    });
    close_if_done();
  }

  void close_if_done() {
    if (leaving_ && !documents_.any_waiting()) connection_.close();
  }

  State state_ = State::kNew;
  bool leaving_ = false;
  lsp::Connection connection_;
  Peer peer_{connection_};
  Preferences preferences_{peer_, [this] { documents_.reload_settings(); }};
  Documents documents_{connection_, peer_, preferences_, [this] { close_if_done(); }};
};

}  // namespace

int run_lsp() { return Server().run(); }

}  // namespace thence

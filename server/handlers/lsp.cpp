#include "handlers/lsp.h"

#include <algorithm>
#include <limits>

#include "handlers/capabilities.h"
#include "handlers/code_actions.h"
#include "handlers/documents.h"
#include "handlers/folder_work.h"
#include "handlers/timeline_requests.h"
#include "protocol/params.h"
#include "protocol/uri.h"

namespace thence {
namespace {

using lsp::ErrorCode;
using lsp::Message;
using lsp::RpcError;

// How long to go on answering after the input ends. A session that is piped from a file ends before
// its requests are answered.
constexpr std::chrono::seconds kExitTimeout{2};

// Tracks the session's state, and dispatches each message to its handler.
class Server {
 public:
  int run() {
    connection_->run({.on_frame = [this](lsp::Frame frame) { on_frame(std::move(frame)); },
                      .on_gone = [this] { begin_exit(); },
                      .on_fault = [this](const auto& error) { peer_.log_error(error.what()); },
                      .exit_status = [this] { return exit_status(); }});
    return exit_status();
  }

 private:
  enum class State : std::uint8_t { kNew, kServing, kShutDown };

  int exit_status() const { return state_ == State::kShutDown ? 0 : 1; }

  void on_frame(lsp::Frame frame) {
    if (exiting_) return;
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
    if (method == "workspace/symbol")
      return documents_.ask_symbols(request.id, lsp::string_at(request.content, "query"));

    const RequestHandler* handler = find_handler(method);
    if (!handler) throw RpcError(ErrorCode::kMethodNotFound, "Unknown method " + method);
    Request asked{request.id, request.content, handler->scope, handler->answer};
    if (handler->answer == code_actions && !needs_whole_text(request.content)) {
      asked.scope = RequestHandler::Scope::kRange;
    }
    asked.slow = method == "thence/timeline";
    if (asked.slow && asks_for_changes(request.content)) {
      asked.answer = [updates = timeline_updates_](View& view, const Json& params) {
        return updates->answer(view, params);
      };
      asked.is_incremental = !lsp::string_at(request.content, "previousResultId").empty();
    }
    asked.source = handler->source;
    // Not every editor reports changes on disk, and a fix may edit a file that is not open.
    asked.reads_disk = asked.slow || asked.scope == RequestHandler::Scope::kSettled ||
                       (handler->answer == code_actions && needs_whole_text(request.content));
    asked.can_be_refreshed =
        (method == "textDocument/inlayHint" && peer_.client.refreshes_hints) ||
        (method == "textDocument/semanticTokens/range" && peer_.client.refreshes_tokens);
    if (method == "textDocument/diagnostic" && peer_.client.pulls_diagnostics) {
      documents_.stop_pushing_diagnostics();
    }
    documents_.ask(lsp::string_at(request.content, "textDocument.uri"), std::move(asked));
  }

  void on_notification(const std::string& method, const Json& params) {
    if (method == "exit") return begin_exit();
    if (state_ != State::kServing) return;
    if (method == "textDocument/didChange") return documents_.did_change(params);
    if (method == "$/cancelRequest") return documents_.cancel(lsp::member(params, "id"));
    if (method == "textDocument/didOpen") return documents_.did_open(params);
    if (method == "textDocument/didClose") {
      timeline_updates_->forget(lsp::string_at(params, "textDocument.uri"));
      return documents_.did_close(params);
    }
    if (method == "initialized") return preferences_.initialized();
    if (method == "workspace/didChangeConfiguration") {
      return preferences_.did_change_configuration(params);
    }
    if (method == "workspace/didChangeWorkspaceFolders") {
      return preferences_.did_change_workspace_folders(params);
    }
    if (method == "textDocument/didSave") {
      const std::string& uri = lsp::string_at(params, "textDocument.uri");
      return holds_settings(uri) ? documents_.reload_settings() : documents_.did_save(uri);
    }
    if (method == "workspace/didChangeWatchedFiles")
      on_files_changed(lsp::member(params, "changes"));
  }

  bool holds_settings(const std::string& uri) const {
    const std::filesystem::path path = lsp::path_of(uri);
    return path.filename() == kSettingsFileName || preferences_.is_baseline(path);
  }

  void on_files_changed(const Json& changes) {
    std::vector<std::string> uris;
    for (const Json& change : changes) {
      const Json& uri = lsp::member(change, "uri");
      if (uri.is_string()) uris.push_back(uri.get<std::string>());
    }
    if (uris.empty() ||
        std::ranges::any_of(uris, [&](const auto& uri) { return holds_settings(uri); }))
      return documents_.reload_settings();
    documents_.did_change_files(uris);
  }

  Json initialize(const Json& params) {
    if (!params.is_object()) throw RpcError(ErrorCode::kInvalidParams, "Expected an object");
    const Json& capabilities = lsp::member(params, "capabilities");
    peer_.client = lsp::read_client(capabilities);
    peer_.wants_status = lsp::member(capabilities, "experimental.thenceStatus") == true;
    preferences_.initialize(params);
    const Json& parent = lsp::member(params, "processId");
    if (parent.is_number_unsigned() && parent > 0 && parent <= std::numeric_limits<int>::max()) {
      connection_->watch_process(parent.get<int>());
    }
    state_ = State::kServing;
    return initialize_result(peer_.client);
  }

  void resolve(const Message& request) {
    const Json& action = request.content;
    lsp::string_at(action, "title");
    if (!action.contains("data")) return peer_.respond(request.id, [&] { return action; });
    documents_.ask(lsp::string_at(action, "data.uri"),
                   {request.id, action, RequestHandler::Scope::kVersion, resolve_action});
  }

  void execute(const Message& request) {
    const Json& arguments = lsp::array_at(request.content, "arguments");
    if (arguments.empty() || !arguments[0].is_string()) {
      throw RpcError(ErrorCode::kInvalidParams, "The first argument must be a document's URI");
    }
    if (lsp::member(request.content, "command") == std::string(kFolderWorkCommand))
      return peer_.respond(request.id,
                           [&] { return treat_folder_as_work(arguments[0].get<std::string>()); });
    if (!peer_.client.applies_edits) {
      throw RpcError(ErrorCode::kRequestFailed, "The client does not offer workspace/applyEdit");
    }
    const auto apply = [this](View& view, const Json& params) {
      peer_.request("workspace/applyEdit", {{"edit", command_edit(view, params)}});
      return Json();
    };
    documents_.ask(arguments[0].get<std::string>(),
                   {request.id, request.content, RequestHandler::Scope::kVersion, apply});
  }

  Json treat_folder_as_work(const std::string& uri) {
    if (documents_.is_in_work(uri))
      throw RpcError(ErrorCode::kRequestFailed, "The document is part of a work already");
    const Result<std::string> done = add_folder_work(uri);
    if (!done) throw RpcError(ErrorCode::kRequestFailed, done.error().message);
    peer_.tell_user(*done);
    documents_.reload_settings();
    return nullptr;
  }

  void begin_exit() {
    if (std::exchange(exiting_, true)) return;
    connection_->after(kExitTimeout, [this] {
      documents_.cancel_all();
      connection_->close();
    });
    close_if_done();
  }

  void close_if_done() {
    if (exiting_ && !documents_.any_waiting()) connection_->close();
  }

  State state_ = State::kNew;
  bool exiting_ = false;
  std::unique_ptr<lsp::Connection> connection_ = lsp::open_connection();
  // Shared with the thread that answers slow requests.
  std::shared_ptr<TimelineUpdates> timeline_updates_ = std::make_shared<TimelineUpdates>();
  Peer peer_{*connection_};
  Preferences preferences_{peer_, [this] { documents_.reload_settings(); }};
  Documents documents_{*connection_, peer_, preferences_, [this] { close_if_done(); }};
};

}  // namespace

int run_lsp() {
#ifdef __EMSCRIPTEN__
  // The host drives the loop, after `main` has returned.
  static Server server;
  return server.run();
#else
  return Server().run();
#endif
}

}  // namespace thence

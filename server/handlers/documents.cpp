#include "handlers/documents.h"

#include "calendar/names.h"
#include "ide/wording.h"
#include "protocol/params.h"
#include "protocol/uri.h"

namespace thence {
namespace {

using lsp::ErrorCode;
using lsp::RpcError;
using Scope = Feature::Scope;
using Stage = Snapshot::Stage;

// About a screen.
constexpr std::uint32_t kLargestExcerptBytes = 5 << 10;

// Below this, even a slow answer takes no longer than a few keystrokes.
constexpr std::size_t kLongTextBytes = 16 << 10;

// Editors disagree on the names of languages, so the file's name comes first.
Format format_of(const std::string& uri, const Json& language) {
  std::optional<Format> format = known_format_of_file(lsp::path_of(uri));
  if (!format && language.is_string()) format = format_named(language.get<std::string>());
  // What an editor sends is text, whatever the file is called.
  return !format || format == Format::kDocx ? Format::kText : *format;
}

Json answer_from(const Snapshot& snapshot, const Question& question, const lsp::Client& client) {
  if (!snapshot.analysis) throw RpcError(ErrorCode::kRequestFailed, snapshot.failure);
  View view(snapshot, client);
  return question.answer(view, question.params);
}

Json status_of(const Snapshot& snapshot) {
  Json status{{"uri", snapshot.draft.uri}, {"version", snapshot.draft.version}, {"date", nullptr}};
  const DocumentDate& date = snapshot.analysis->date;
  if (date.value) {
    status["date"] = {{"value", to_timex(*date.value)},
                      {"source", name(date.source)},
                      {"text", describe(day_of(*date.value))},
                      {"origin", ide::where_from(date.source)}};
  }
  return status;
}

}  // namespace

Documents::Documents(lsp::Connection& connection, Peer& peer, Preferences& preferences,
                     std::function<void()> on_answered)
    : peer_(peer),
      preferences_(preferences),
      sideline_(connection, on_answered),
      worker_([this, &connection, done = std::move(on_answered)](auto snapshot) {
        connection.post([this, &done, snapshot = std::move(snapshot)] {
          on_snapshot(snapshot);
          done();
        });
      }) {}

Documents::Open& Documents::find(const std::string& uri) {
  const auto found = open_.find(uri);
  if (found == open_.end()) throw RpcError(ErrorCode::kInvalidParams, uri + " is not open");
  return found->second;
}

void Documents::did_open(const Json& params) {
  const std::string& uri = lsp::string_at(params, "textDocument.uri");
  Open opened{.buffer = {lsp::string_at(params, "textDocument.text"),
                         lsp::integer_at(params, "textDocument.version"), peer_.client.encoding},
              .draft = {.uri = uri,
                        .opening = ++last_revision_,
                        .format = format_of(uri, lsp::member(params, "textDocument.languageId"))}};
  if (open_.contains(uri)) did_close(params);
  submit(open_.emplace(uri, std::move(opened)).first->second);
}

void Documents::did_change(const Json& params) {
  const std::string& uri = lsp::string_at(params, "textDocument.uri");
  Open& document = find(uri);
  try {
    document.buffer.change(params);
  } catch (const std::exception& error) {
    peer_.log_error(uri + ": an edit was lost: " + error.what());
  }
  if (document.draft.in_step && !document.buffer.in_step()) {
    peer_.warn_user(uri +
                    ": an edit was lost, so no fixes are offered. Close it and open it again.");
  }
  submit(document);
  settle_waiting(document, [&](const Question& question) {
    if (question.scope == Scope::kLatest) return false;
    peer_.refuse(question.id, ErrorCode::kContentModified, "The text has changed");
    return true;
  });
}

void Documents::did_close(const Json& params) {
  const std::string& uri = lsp::string_at(params, "textDocument.uri");
  Open& document = find(uri);
  settle_waiting(document, [&](const Question& question) {
    peer_.refuse(question.id, ErrorCode::kContentModified, "The document was closed");
    return true;
  });
  clear_pushed(document);
  open_.erase(uri);
  worker_.forget(uri);
}

void Documents::note_lost_message() {
  for (auto& [uri, document] : open_) document.buffer.doubt();
}

void Documents::reload_settings() {
  for (auto& [uri, document] : open_) {
    document.needs_refresh = true;
    submit(document);
  }
}

void Documents::submit(Open& document) {
  document.snapshot.reset();
  Draft& draft = document.draft;
  Buffer& buffer = document.buffer;
  draft.revision = ++last_revision_;
  draft.version = buffer.version();
  draft.text = buffer.text();
  draft.origin = buffer.origin();
  draft.in_step = buffer.in_step();
  draft.settings = preferences_.settings_for(draft.uri);
  draft.excluded =
      lsp::is_local_file(draft.uri) && draft.settings.excludes(lsp::path_of(draft.uri));
  if (draft.text->bytes().size() <= kMaxSourceBytes)
    return worker_.submit(draft, buffer.take_changes());
  buffer.forget_changes();
  worker_.forget(draft.uri);
  const std::string limit = std::to_string(kMaxSourceBytes >> 20) + " MiB";
  on_snapshot(std::make_shared<Snapshot>(
      Snapshot{.draft = draft, .failure = "The document is over the limit of " + limit}));
}

void Documents::on_snapshot(std::shared_ptr<const Snapshot> snapshot) {
  const auto found = open_.find(snapshot->draft.uri);
  if (found == open_.end() || found->second.draft.revision != snapshot->draft.revision) return;
  Open& document = found->second;
  document.snapshot = std::move(snapshot);
  show_progress(document);
  if (document.snapshot->stage == Stage::kDone) announce(document);
  settle_waiting(document, [&](const Question& asked) { return try_answer(document, asked); });
}

void Documents::show_progress(Open& document) {
  const Snapshot& snapshot = *document.snapshot;
  if (snapshot.stage == Stage::kDone) return document.progress.reset();
  if (!document.progress && peer_.client.shows_progress) {
    const auto file = std::filesystem::path(lsp::path_of(snapshot.draft.uri)).filename();
    document.progress = std::make_unique<Progress>(
        peer_, "thence/" + std::to_string(snapshot.draft.revision), "Reading " + file.string());
  }
  if (document.progress) document.progress->report(snapshot.percent_read);
}

void Documents::announce(Open& document) {
  const Snapshot& snapshot = *document.snapshot;
  const Draft& draft = snapshot.draft;
  if (pushes_diagnostics_) {
    document.pushed = true;
    peer_.notify("textDocument/publishDiagnostics",
                 {{"uri", draft.uri},
                  {"version", draft.version},
                  {"diagnostics", View(snapshot, peer_.client).diagnostics()}});
  }
  const bool failed_before = std::exchange(document.failed, !snapshot.analysis);
  if (document.failed && !failed_before) peer_.warn_user(draft.uri + ": " + snapshot.failure);
  if (document.failed) return;
  if (peer_.wants_status) peer_.notify("thence/status", status_of(snapshot));
  if (!std::exchange(document.needs_refresh, false)) return;
  const lsp::Client& client = peer_.client;
  if (client.refreshes_hints) peer_.request("workspace/inlayHint/refresh", nullptr);
  if (client.refreshes_tokens) peer_.request("workspace/semanticTokens/refresh", nullptr);
  if (client.refreshes_diagnostics && !pushes_diagnostics_) {
    peer_.request("workspace/diagnostic/refresh", nullptr);
  }
}

void Documents::clear_pushed(Open& document) {
  if (!std::exchange(document.pushed, false)) return;
  peer_.notify("textDocument/publishDiagnostics",
               {{"uri", document.draft.uri}, {"diagnostics", Json::array()}});
}

void Documents::stop_pushing_diagnostics() {
  if (!std::exchange(pushes_diagnostics_, false)) return;
  for (auto& [uri, document] : open_) clear_pushed(document);
}

void Documents::ask(const std::string& uri, Question question) {
  Open& document = find(uri);
  if (question.scope == Scope::kPosition) lsp::position_at(question.params, "position");
  if (question.scope == Scope::kRange) lsp::range_at(question.params, "range");
  if (try_answer(document, question)) return;
  Json id = question.id;
  document.waiting.emplace(std::move(id), std::move(question));
}

bool Documents::try_answer(Open& document, const Question& question) {
  if (!document.snapshot) return false;
  const Snapshot& snapshot = *document.snapshot;
  if (snapshot.stage != Stage::kDone) return try_excerpt(document, question);
  if (question.slow && snapshot.analysis && snapshot.analysis->source.size() > kLongTextBytes &&
      !sideline_.is_busy()) {
    try {
      sideline_.respond(question.id, [copy = copy_of(snapshot), question, client = peer_.client] {
        return answer_from(copy, question, client);
      });
      return true;
    } catch (const std::exception& error) {
      peer_.log_error(std::string("Answering without a thread: ") + error.what());
    }
  }
  peer_.respond(question.id, [&] { return answer_from(snapshot, question, peer_.client); });
  return true;
}

bool Documents::try_excerpt(Open& document, const Question& question) {
  const Snapshot& snapshot = *document.snapshot;
  if (question.scope != Scope::kPosition && question.scope != Scope::kRange) return false;
  const View view(snapshot, peer_.client);
  Range asked;
  if (question.scope == Scope::kRange) {
    asked = view.asked_range(question.params);
  } else {
    asked.start = asked.end = view.asked_offset(question.params);
  }
  if (asked.size() > kLargestExcerptBytes) {
    if (!question.asked_again) return false;
    // Editors ask for as much above the screen as below it.
    const std::uint32_t start = asked.start + (asked.size() - kLargestExcerptBytes) / 2;
    asked = {start, start + kLargestExcerptBytes};
  }
  document.needs_refresh = true;
  peer_.respond(question.id,
                [&] { return answer_from(excerpt_of(snapshot, asked), question, peer_.client); });
  return true;
}

void Documents::settle_waiting(Open& document, const std::function<bool(const Question&)>& settle) {
  std::erase_if(document.waiting, [&](const auto& entry) { return settle(entry.second); });
}

bool Documents::any_waiting() const {
  return sideline_.is_busy() ||
         std::ranges::any_of(open_, [](const auto& open) { return !open.second.waiting.empty(); });
}

void Documents::cancel(const Json& id) {
  for (auto& [uri, document] : open_) {
    if (document.waiting.extract(id)) {
      return peer_.refuse(id, ErrorCode::kRequestCancelled, "Cancelled");
    }
  }
}

void Documents::cancel_all() {
  const auto refuse = [&](const Json& id) {
    peer_.refuse(id, ErrorCode::kRequestFailed, "The server is exiting");
  };
  if (const std::optional<Json> id = sideline_.abandon()) refuse(*id);
  for (auto& [uri, document] : open_) {
    settle_waiting(document, [&](const Question& question) {
      refuse(question.id);
      return true;
    });
  }
}

}  // namespace thence

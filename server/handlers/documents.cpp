#include "handlers/documents.h"

#include "ide/wording.h"
#include "protocol/params.h"
#include "protocol/uri.h"
#include "time/names.h"

namespace thence {
namespace {

using lsp::ErrorCode;
using lsp::RpcError;
using Scope = Feature::Scope;

// With no more than this left to read, the full answer is worth the wait.
constexpr std::uint32_t kLittleLeftBytes = 32 << 10;
// About two screens.
constexpr std::uint32_t kLargestExcerptBytes = 12 << 10;

bool is_far_from_done(const Snapshot& snapshot) {
  return snapshot.provisional &&
         snapshot.analysis->source.size() - snapshot.covered() > kLittleLeftBytes;
}

// Editors disagree on the names of languages, so the file's name comes first.
Format format_of(const std::string& uri, const Json& language) {
  std::optional<Format> format = known_format_of_file(lsp::path_of(uri));
  if (!format && language.is_string()) format = format_named(language.get<std::string>());
  // What an editor sends is text, whatever the file is called.
  return !format || format == Format::kDocx ? Format::kText : *format;
}

Draft changed(Draft draft, const Json& params, lsp::Encoding encoding) {
  draft.version = lsp::integer_at(params, "textDocument.version");
  auto text = std::make_shared<lsp::Text>(*draft.text);
  for (const Json& change : lsp::array_at(params, "contentChanges")) {
    if (lsp::member(change, "range").is_null()) {
      *text = lsp::Text(lsp::string_at(change, "text"), encoding);
      draft.in_step = true;
    } else {
      text->replace(lsp::range_at(change, "range"), lsp::string_at(change, "text"));
    }
  }
  draft.text = std::move(text);
  return draft;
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
  Draft draft{.uri = lsp::string_at(params, "textDocument.uri"),
              .version = lsp::integer_at(params, "textDocument.version"),
              .text = std::make_shared<lsp::Text>(lsp::string_at(params, "textDocument.text"),
                                                  peer_.client.encoding)};
  draft.format = format_of(draft.uri, lsp::member(params, "textDocument.languageId"));
  if (open_.contains(draft.uri)) did_close(params);
  Open& document = open_[draft.uri];
  document.draft = std::move(draft);
  submit(document);
}

void Documents::did_change(const Json& params) {
  Open& document = find(lsp::string_at(params, "textDocument.uri"));
  try {
    document.draft = changed(document.draft, params, peer_.client.encoding);
  } catch (const RpcError& error) {
    peer_.log_error(document.draft.uri + ": an edit was lost: " + error.what());
    document.draft.in_step = false;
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

void Documents::reload_settings() {
  for (auto& [uri, document] : open_) {
    document.needs_refresh = true;
    submit(document);
  }
}

void Documents::submit(Open& document) {
  Draft& draft = document.draft;
  draft.revision = ++last_revision_;
  draft.settings = preferences_.settings_for(draft.uri);
  draft.excluded =
      lsp::is_local_file(draft.uri) && draft.settings.excludes(lsp::path_of(draft.uri));
  worker_.submit(draft);
  document.snapshot.reset();
}

void Documents::on_snapshot(std::shared_ptr<const Snapshot> snapshot) {
  const auto found = open_.find(snapshot->draft.uri);
  if (found == open_.end() || found->second.draft.revision != snapshot->draft.revision) return;
  Open& document = found->second;
  document.snapshot = std::move(snapshot);
  show_progress(document);
  if (!document.snapshot->provisional) announce(document);
  settle_waiting(document, [&](const Question& asked) { return try_answer(document, asked); });
}

void Documents::show_progress(Open& document) {
  const Snapshot& snapshot = *document.snapshot;
  if (!snapshot.provisional) return document.progress.reset();
  if (!document.progress && peer_.client.shows_progress && is_far_from_done(snapshot)) {
    const auto file = std::filesystem::path(lsp::path_of(snapshot.draft.uri)).filename();
    document.progress = std::make_unique<Progress>(
        peer_, "thence/" + std::to_string(snapshot.draft.revision), "Reading " + file.string());
  }
  if (!document.progress) return;
  const std::size_t size = snapshot.analysis->source.size();
  document.progress->report(static_cast<unsigned>(std::size_t{100} * snapshot.covered() / size));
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
  const auto answer_from = [&](const Snapshot& source) {
    if (!source.analysis) throw RpcError(ErrorCode::kRequestFailed, source.failure);
    View view(source, peer_.client);
    return question.answer(view, question.params);
  };
  if (!snapshot.provisional) {
    peer_.respond(question.id, [&] { return answer_from(snapshot); });
    return true;
  }
  if (!is_far_from_done(snapshot)) return false;
  if (!question.hasty_answer.is_null()) {
    peer_.respond(question.id, [&] { return question.hasty_answer; });
    return true;
  }
  if (question.scope != Scope::kPosition && question.scope != Scope::kRange) return false;
  const View view(snapshot, peer_.client);
  Range asked;
  if (question.scope == Scope::kRange) {
    asked = view.asked_range(question.params);
  } else {
    asked.start = asked.end = view.asked_offset(question.params);
  }
  const bool covered = asked.end < snapshot.covered();
  if (!covered && asked.size() > kLargestExcerptBytes) return false;
  document.needs_refresh = true;
  peer_.respond(question.id,
                [&] { return answer_from(covered ? snapshot : excerpt_of(snapshot, asked)); });
  return true;
}

void Documents::settle_waiting(Open& document, const std::function<bool(const Question&)>& settle) {
  std::erase_if(document.waiting, [&](const auto& entry) { return settle(entry.second); });
}

bool Documents::any_waiting() const {
  return std::ranges::any_of(open_, [](const auto& open) { return !open.second.waiting.empty(); });
}

void Documents::cancel(const Json& id) {
  for (auto& [uri, document] : open_) {
    if (document.waiting.extract(id)) {
      return peer_.refuse(id, ErrorCode::kRequestCancelled, "Cancelled");
    }
  }
}

void Documents::cancel_all() {
  for (auto& [uri, document] : open_) {
    settle_waiting(document, [&](const Question& question) {
      peer_.refuse(question.id, ErrorCode::kRequestFailed, "The server is exiting");
      return true;
    });
  }
}

}  // namespace thence

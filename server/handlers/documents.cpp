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
using Stage = Snapshot::Stage;

// About a screen.
constexpr std::uint32_t kLargestExcerptBytes = 5 << 10;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Editors disagree on the names of languages, so the file's name comes first.
Format format_of(const std::string& uri, const Json& language) {
  std::optional<Format> format = known_format_of_file(lsp::path_of(uri));
  if (!format && language.is_string()) format = format_named(language.get<std::string>());
  // What an editor sends is text, whatever the file is called.
  return !format || format == Format::kDocx ? Format::kText : *format;
}

struct ContentChange {
  std::optional<lsp::PositionRange> range;
  const std::string* text;
};

// All are read before any is made, so that a faulty one leaves the text as it was.
std::vector<ContentChange> content_changes(const Json& params) {
  std::vector<ContentChange> changes;
  for (const Json& change : lsp::array_at(params, "contentChanges")) {
    const bool whole = lsp::member(change, "range").is_null();
    changes.push_back({whole ? std::nullopt : std::optional(lsp::range_at(change, "range")),
                       &lsp::string_at(change, "text")});
  }
  return changes;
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
  const auto text = std::make_shared<lsp::Text>(lsp::string_at(params, "textDocument.text"),
                                                peer_.client.encoding);
  Draft draft{.uri = lsp::string_at(params, "textDocument.uri"),
              .version = lsp::integer_at(params, "textDocument.version"),
              .opening = ++last_revision_,
              .text = text};
  draft.format = format_of(draft.uri, lsp::member(params, "textDocument.languageId"));
  if (open_.contains(draft.uri)) did_close(params);
  Open& document = open_[draft.uri];
  document.draft = std::move(draft);
  document.text = text;
  submit(document, {});
}

Changes Documents::change(Open& document, const Json& params) {
  Draft& draft = document.draft;
  const std::int64_t version = lsp::integer_at(params, "textDocument.version");
  const std::vector<ContentChange> content = content_changes(params);
  if (std::exchange(document.may_have_lost_edit, false) && version != draft.version + 1) {
    draft.in_step = false;
  }
  draft.version = version;
  Changes changes;
  for (const auto& [range, text] : content) {
    if (!range) {
      *document.text = lsp::Text(*text, peer_.client.encoding);
      document.worker_has_text = false;
      draft.in_step = true;
      continue;
    }
    const auto [start, end] = document.text->replace(*range, *text);
    const Range bytes{static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end)};
    // A byte-order mark may have come or gone.
    if (bytes.start < std::max(draft.origin, 1U)) document.worker_has_text = false;
    changes.edits.push_back({{bytes.start - draft.origin, bytes.end - draft.origin}, *text});
  }
  return changes;
}

void Documents::did_change(const Json& params) {
  Open& document = find(lsp::string_at(params, "textDocument.uri"));
  Draft& draft = document.draft;
  const bool was_in_step = draft.in_step;
  Changes changes;
  try {
    changes = change(document, params);
  } catch (const std::exception& error) {
    peer_.log_error(draft.uri + ": an edit was lost: " + error.what());
    draft.in_step = document.worker_has_text = false;
  }
  if (was_in_step && !draft.in_step) {
    peer_.warn_user(draft.uri +
                    ": an edit was lost, so no fixes are offered. Close it and open it again.");
  }
  submit(document, std::move(changes));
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
  for (auto& [uri, document] : open_) document.may_have_lost_edit = true;
}

void Documents::reload_settings() {
  for (auto& [uri, document] : open_) {
    document.needs_refresh = true;
    submit(document, {});
  }
}

void Documents::submit(Open& document, Changes changes) {
  document.snapshot.reset();
  Draft& draft = document.draft;
  draft.revision = ++last_revision_;
  draft.settings = preferences_.settings_for(draft.uri);
  draft.excluded =
      lsp::is_local_file(draft.uri) && draft.settings.excludes(lsp::path_of(draft.uri));
  const std::string& text = document.text->bytes();
  if (text.size() > kMaxSourceBytes) {
    document.worker_has_text = false;
    worker_.forget(draft.uri);
    return on_snapshot(std::make_shared<Snapshot>(
        Snapshot{.draft = draft,
                 .failure = "The document is over the limit of " +
                            std::to_string(kMaxSourceBytes >> 20) + " MiB"}));
  }
  if (!std::exchange(document.worker_has_text, true)) {
    draft.origin = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    changes = {.source = text.substr(draft.origin)};
  }
  worker_.submit(draft, std::move(changes));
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
  const auto answer_from = [&](const Snapshot& source) {
    if (!source.analysis) throw RpcError(ErrorCode::kRequestFailed, source.failure);
    View view(source, peer_.client);
    return question.answer(view, question.params);
  };
  if (snapshot.stage == Stage::kDone) {
    peer_.respond(question.id, [&] { return answer_from(snapshot); });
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
  if (asked.size() > kLargestExcerptBytes) {
    if (!question.asked_again) return false;
    // Editors ask for as much above the screen as below it.
    const std::uint32_t start = asked.start + (asked.size() - kLargestExcerptBytes) / 2;
    asked = {start, start + kLargestExcerptBytes};
  }
  document.needs_refresh = true;
  peer_.respond(question.id, [&] { return answer_from(excerpt_of(snapshot, asked)); });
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

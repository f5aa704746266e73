#include "handlers/documents.h"

#include "calendar/names.h"
#include "config/installed_reader.h"
#include "handlers/work_views.h"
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

// Below this size, even a slow request takes no longer than a few keystrokes.
constexpr std::size_t kLongTextBytes = 16 << 10;

// While the reader works through a long text, the editor is asked to refresh at most this often.
constexpr std::chrono::seconds kBetweenRefreshes{1};

// Editors disagree on the names of languages, so the file's name comes first.
Format format_of(const std::string& uri, const Json& language) {
  std::optional<Format> format = known_format_of_file(lsp::path_of(uri));
  if (!format && language.is_string()) format = format_named(language.get<std::string>());
  // What an editor sends is text, whatever the file is called.
  return !format || format == Format::kDocx ? Format::kText : *format;
}

Range asked_range(const View& view, const Request& request) {
  if (request.scope == Scope::kRange) return view.asked_range(request.params);
  const std::uint32_t offset = view.asked_offset(request.params);
  return {offset, offset};
}

Json answer_from(const Snapshot& snapshot, const Request& request, const lsp::Client& client) {
  if (!snapshot.analysis) throw RpcError(ErrorCode::kRequestFailed, snapshot.failure);
  // A later edit has replaced the word that the request asked about.
  if (!request.later.empty() && request.params.contains("position") &&
      request.later.replaced(lsp::position_at(request.params, "position"))) {
    return nullptr;
  }
  View view(snapshot, client, request.later);
  return request.answer(view, request.params);
}

// Null unless the analysis is done and the reader is on.
Answers* answers_of(const Snapshot* snapshot) {
  const bool is_done = snapshot && snapshot->stage == Stage::kDone && snapshot->analysis;
  return is_done ? snapshot->analysis->passage.answers.get() : nullptr;
}

Answers::Backlog backlog_of(const Snapshot* snapshot) {
  const Answers* answers = answers_of(snapshot);
  return answers ? answers->backlog() : Answers::Backlog();
}

bool is_settled(const Snapshot& snapshot) {
  const Answers::Backlog backlog = backlog_of(&snapshot);
  return !backlog.answered && !backlog.unanswered;
}

bool are_same(const std::vector<Diagnostic>& a, const std::vector<Diagnostic>& b) {
  const auto gist = [](const Diagnostic& d) { return std::tie(d.code, d.range, d.message); };
  return std::ranges::equal(a, b, {}, gist, gist);
}

Json status_of(const Snapshot& snapshot, const Work* work) {
  Json status{{"uri", snapshot.draft.uri}, {"version", snapshot.draft.version}, {"date", nullptr}};
  const DocumentDate& date = snapshot.analysis->date;
  if (date.value) {
    status["date"] = {
        {"value", to_timex(*date.value)},
        {"source", name(date.source)},
        {"text", describe(day_of(*date.value))},
        {"origin", date.source == DateSource::kAssumed ? "assumed" : ide::where_from(date.source)}};
  }
  status["reader"] = {{"mode", name(snapshot.analysis->reader)},
                      {"installed", installed_reader().reader != nullptr}};
  status["work"] =
      work ? Json{{"name", work->plan.name}, {"files", work->plan.files.size()}} : Json();
  return status;
}

}  // namespace

Documents::Documents(lsp::Connection& connection, Peer& peer, Preferences& preferences,
                     std::function<void()> on_answered)
    : peer_(peer),
      preferences_(preferences),
      sideline_(connection, on_answered),
      worker_([this, &connection, done = on_answered](auto snapshot) {
        connection.post([this, &done, snapshot = std::move(snapshot)] {
          on_snapshot(snapshot);
          done();
        });
      }),
      reader_([this, &connection](const std::string& uri, const std::string& fault) {
        connection.post([this, uri, fault] {
          if (!fault.empty()) peer_.log_error(uri + ": the reader failed: " + fault);
          if (const auto found = open_.find(uri); found != open_.end()) take_answers(found->second);
        });
      }),
      works_(connection, peer, preferences,
             [this, done = std::move(on_answered)](const Work* work) {
               on_work_news(work);
               done();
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
  std::vector<TextChange> changes;
  try {
    document.buffer.change(params, document.waiting.empty() ? nullptr : &changes);
  } catch (const std::exception& error) {
    peer_.log_error(uri + ": an edit was lost: " + error.what());
  }
  if (document.draft.in_step && !document.buffer.in_step()) {
    peer_.warn_user(uri +
                    ": an edit was lost, so no fixes are offered. Close it and open it again.");
  }
  for (auto& [id, request] : document.waiting) {
    if (request.scope < Scope::kLatest) request.later.add(document.draft.version, changes);
  }
  document.awaits_work = true;
  submit(document);
}

void Documents::did_close(const Json& params) {
  const std::string& uri = lsp::string_at(params, "textDocument.uri");
  Open& document = find(uri);
  settle_waiting(document, [&](const Request& request) {
    peer_.refuse(request.id, ErrorCode::kContentModified, "The document was closed");
    return true;
  });
  clear_pushed(document);
  open_.erase(uri);
  worker_.forget(uri);
  works_.forget(uri);
  works_.regroup();
}

void Documents::did_save(const std::string& uri) {
  // Saving may have changed the file's modification date.
  if (const auto found = open_.find(uri); found != open_.end()) {
    const Draft& draft = found->second.draft;
    const std::string path = lsp::path_of(uri);
    if (draft.options != editor_options(draft.settings, draft.format, path) ||
        (draft.date_to_assume && draft.date_to_assume != draft.settings.date_to_assume(path))) {
      found->second.needs_refresh = true;
      submit(found->second);
    }
  }
  works_.regroup();
}

void Documents::note_lost_message() {
  for (auto& [uri, document] : open_) document.buffer.doubt();
}

void Documents::reload_settings() {
  for (auto& [uri, document] : open_) {
    document.needs_refresh = true;
    submit(document);
  }
  works_.regroup();
}

void Documents::submit(Open& document) {
  document.snapshot = document.own = nullptr;
  Draft& draft = document.draft;
  const Buffer& buffer = document.buffer;
  const std::string path = lsp::path_of(draft.uri);
  draft.version = buffer.version();
  draft.text = buffer.text();
  draft.origin = buffer.origin();
  draft.in_step = buffer.in_step();
  draft.settings = preferences_.settings_for(draft.uri);
  draft.excluded = lsp::is_local_file(draft.uri) && draft.settings.excludes(path);
  draft.options = editor_options(draft.settings, draft.format, path);
  const std::uint64_t revision = draft.revision;
  if (works_.note(draft)) works_.regroup();
  // Regrouping has already submitted it if it has just joined or left a work.
  if (draft.revision == revision) analyse(document);
}

void Documents::analyse(Open& document) {
  document.snapshot = document.own = nullptr;
  document.before_answers.reset();
  Draft& draft = document.draft;
  Buffer& buffer = document.buffer;
  draft.revision = ++last_revision_;
  draft.in_work = is_in_work(draft.uri);
  draft.date_to_assume = draft.in_work || draft.excluded
                             ? std::nullopt
                             : draft.settings.date_to_assume(draft.options.file_name);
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
  document.own = std::move(snapshot);
  document.snapshot = completed(document.own);
  show_progress(document);
  if (document.snapshot->stage == Stage::kDone) announce(document);
  settle_waiting(document, [&](const Request& asked) { return try_answer(document, asked); });
  // The reader serves a document first after an edit, but not after its own answers.
  if (backlog_of(document.snapshot.get()).unanswered) {
    reader_.serve(document.draft.uri, document.snapshot->analysis->passage.answers,
                  !document.before_answers);
  }
  try_symbols();
  take_answers(document);
}

void Documents::take_answers(Open& document) {
  if (!backlog_of(document.snapshot.get()).answered) return;
  document.before_answers = document.snapshot->diagnostics;
  document.snapshot = document.own = nullptr;
  document.draft.revision = ++last_revision_;
  worker_.submit(document.draft, {});
}

void Documents::look_at(Open& document, const Request& request) {
  if (request.scope > Scope::kRange || !backlog_of(document.snapshot.get()).unanswered) return;
  const View view(*document.snapshot, peer_.client, request.later);
  const Range range = asked_range(view, request);
  const std::vector<PlacedSentence>& sentences = view.analysis().sentences;
  const auto middle = std::ranges::partition_point(sentences, [&](const PlacedSentence& sentence) {
    return sentence.range().end < range.start + range.size() / 2;
  });
  const std::shared_ptr<Answers>& answers = view.analysis().passage.answers;
  answers->look_at(static_cast<SentenceId>(middle - sentences.begin()));
  reader_.serve(document.draft.uri, answers, true);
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

void Documents::publish(Open& document) {
  if (!pushes_diagnostics_) return;
  const Snapshot& snapshot = *document.snapshot;
  document.pushed = true;
  peer_.notify("textDocument/publishDiagnostics",
               {{"uri", snapshot.draft.uri},
                {"version", snapshot.draft.version},
                {"diagnostics", View(snapshot, peer_.client).diagnostics()}});
}

void Documents::send_status(Open& document) {
  const Work* work = works_.work_of(document.draft.uri);
  document.files_told = work ? work->plan.files.size() : 0;
  if (peer_.wants_status) peer_.notify("thence/status", status_of(*document.snapshot, work));
}

void Documents::announce(Open& document) {
  const Snapshot& snapshot = *document.snapshot;
  const Draft& draft = snapshot.draft;
  const bool has_news = !document.before_answers || std::exchange(document.missed_news, false) ||
                        !are_same(*document.before_answers, snapshot.diagnostics);
  if (has_news) publish(document);
  const bool failed_before = std::exchange(document.failed, !snapshot.analysis);
  if (document.failed && !failed_before) peer_.warn_user(draft.uri + ": " + snapshot.failure);
  if (document.failed) return;
  if (document.before_answers) {
    if (has_news || is_settled(snapshot) ||
        std::chrono::steady_clock::now() >= document.refreshed + kBetweenRefreshes)
      refresh(document, has_news);
    return;
  }
  send_status(document);
  if (std::exchange(document.needs_refresh, false)) refresh(document, true);
}

void Documents::refresh(Open& document, bool findings_too) {
  document.refreshed = std::chrono::steady_clock::now();
  const lsp::Client& client = peer_.client;
  if (client.refreshes_hints) peer_.request("workspace/inlayHint/refresh", nullptr);
  if (client.refreshes_tokens) peer_.request("workspace/semanticTokens/refresh", nullptr);
  if (findings_too && client.refreshes_diagnostics && !pushes_diagnostics_) {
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

void Documents::ask(const std::string& uri, Request request) {
  Open& document = find(uri);
  if (request.scope == Scope::kPosition) lsp::position_at(request.params, "position");
  if (request.scope == Scope::kRange) lsp::range_at(request.params, "range");
  if (request.reads_disk && (document.draft.in_work || !document.draft.settings.works.empty() ||
                             !works_.problems_in(uri).empty()))
    works_.regroup();
  if (try_answer(document, request)) return;
  Json id = request.id;
  document.waiting.emplace(std::move(id), std::move(request));
}

bool Documents::try_answer(Open& document, const Request& request) {
  if (!document.snapshot) return false;
  const Snapshot& own = *document.snapshot;
  if (own.stage != Stage::kDone) return try_excerpt(document, request);
  if (request.scope == Scope::kSettled && !is_settled(own)) return false;
  if (request.scope == Scope::kFindings && backlog_of(&own).holds_finding) return false;
  const Work* work = own.analysis ? works_.work_of(document.draft.uri) : nullptr;
  if (work && !work->snapshot) {
    if (waits_for(*work, request, peer_.client)) return false;
    document.needs_refresh = document.needs_refresh || request.source == Feature::Source::kWork;
  }
  look_at(document, request);
  std::optional<Snapshot> whole;
  if (work && work->snapshot && !work->failed && request.source == Feature::Source::kWork)
    whole = view_of_work(*work, document.snapshot, request.slow);
  const Snapshot& snapshot = whole ? *whole : own;
  if (request.slow && snapshot.analysis && snapshot.analysis->source.size() > kLongTextBytes &&
      !sideline_.is_busy()) {
    try {
      sideline_.respond(request.id, [copy = copy_of(snapshot), request, client = peer_.client] {
        return answer_from(copy, request, client);
      });
      return true;
    } catch (const std::exception& error) {
      peer_.log_error(std::string("Answering without a thread: ") + error.what());
    }
  }
  peer_.respond(request.id, [&] { return answer_from(snapshot, request, peer_.client); });
  return true;
}

bool Documents::try_excerpt(Open& document, const Request& request) {
  const Snapshot& snapshot = *document.snapshot;
  if (request.scope != Scope::kPosition && request.scope != Scope::kRange) return false;
  Range asked = asked_range(View(snapshot, peer_.client, request.later), request);
  if (asked.size() > kLargestExcerptBytes) {
    if (!request.asked_again) return false;
    // Editors ask for as much above the screen as below it.
    const std::uint32_t start = asked.start + (asked.size() - kLargestExcerptBytes) / 2;
    asked = {start, start + kLargestExcerptBytes};
  }
  document.needs_refresh = true;
  peer_.respond(request.id,
                [&] { return answer_from(excerpt_of(snapshot, asked), request, peer_.client); });
  return true;
}

void Documents::settle_waiting(Open& document, const std::function<bool(const Request&)>& settle) {
  std::erase_if(document.waiting, [&](const auto& entry) { return settle(entry.second); });
}

bool Documents::any_waiting() const {
  return sideline_.is_busy() || !symbol_queries_.empty() ||
         std::ranges::any_of(open_, [](const auto& open) { return !open.second.waiting.empty(); });
}

void Documents::cancel(const Json& id) {
  if (symbol_queries_.extract(id))
    return peer_.refuse(id, ErrorCode::kRequestCancelled, "Cancelled");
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
  for (const auto& [id, query] : std::exchange(symbol_queries_, {})) refuse(id);
  for (auto& [uri, document] : open_) {
    settle_waiting(document, [&](const Request& request) {
      refuse(request.id);
      return true;
    });
  }
}

}  // namespace thence

#include "handlers/documents.h"

#include "calendar/english_names.h"
#include "config/installed_reader.h"
#include "handlers/diagnostics_json.h"
#include "handlers/work_views.h"
#include "ide/descriptions.h"
#include "protocol/params.h"
#include "protocol/uri.h"

namespace thence {
namespace {

using lsp::ErrorCode;
using lsp::RpcError;
using Scope = RequestHandler::Scope;
using Stage = Snapshot::Stage;

// About a screen.
constexpr std::uint32_t kLargestExcerptBytes = 5 << 10;

// Below this size, even a slow request takes no longer than a few keystrokes.
constexpr std::size_t kLongTextBytes = 16 << 10;
// The same for one that reuses an earlier answer.
constexpr std::size_t kVeryLongTextBytes = 1 << 20;

// While the reader works through a long text, the editor is asked to refresh at most this often.
constexpr std::chrono::seconds kRefreshInterval{1};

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
  const auto compared = [](const Diagnostic& d) { return std::tie(d.code, d.range, d.message); };
  return std::ranges::equal(a, b, {}, compared, compared);
}

Json status_of(const Snapshot& snapshot, const Work* work) {
  Json status{{"uri", snapshot.state.uri}, {"version", snapshot.state.version}, {"date", nullptr}};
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
      slow_requests_(connection, on_answered),
      worker_([this, &connection, done = on_answered](auto snapshot) {
        connection.post([this, &done, snapshot = std::move(snapshot)] {
          on_snapshot(snapshot);
          done();
        });
      }),
      reader_([this, &connection](const std::string& uri, const std::string& fault) {
        connection.post([this, uri, fault] {
          if (!fault.empty()) peer_.log_error(uri + ": the reader failed: " + fault);
          if (const auto found = open_.find(uri); found != open_.end())
            submit_reader_answers(found->second);
        });
      }),
      works_(connection, peer, preferences,
             [this, done = std::move(on_answered)](const Work* work) {
               on_work_changed(work);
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
              .state = {.uri = uri,
                        .opened_revision = ++last_revision_,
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
  if (document.state.in_sync && !document.buffer.in_sync()) {
    peer_.warn_user(uri +
                    ": an edit was lost, so no fixes are offered. Close it and open it again.");
  }
  for (auto& [id, request] : document.waiting) {
    if (request.scope < Scope::kLatest) request.later.add(document.state.version, changes);
  }
  document.edited_since_work_analysis = true;
  submit(document);
}

void Documents::did_close(const Json& params) {
  const std::string& uri = lsp::string_at(params, "textDocument.uri");
  Open& document = find(uri);
  answer_waiting(document, [&](const Request& request) {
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
    const DocumentState& state = found->second.state;
    const std::string path = lsp::path_of(uri);
    if (state.options != editor_options(state.settings, state.format, path) ||
        (state.date_to_assume && state.date_to_assume != state.settings.date_to_assume(path))) {
      found->second.needs_refresh = true;
      submit(found->second);
    }
  }
  works_.regroup();
}

void Documents::note_lost_message() {
  for (auto& [uri, document] : open_) document.buffer.note_lost_message();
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
  DocumentState& state = document.state;
  const Buffer& buffer = document.buffer;
  const std::string path = lsp::path_of(state.uri);
  state.version = buffer.version();
  state.text = buffer.text();
  state.origin = buffer.origin();
  state.in_sync = buffer.in_sync();
  state.settings = preferences_.settings_for(state.uri);
  state.excluded = lsp::is_local_file(state.uri) && state.settings.excludes(path);
  state.options = editor_options(state.settings, state.format, path);
  const std::uint64_t revision = state.revision;
  if (works_.note(state)) works_.regroup();
  // Regrouping has already submitted it if it has just joined or left a work.
  if (state.revision == revision) analyse(document);
}

void Documents::analyse(Open& document) {
  document.snapshot = document.own = nullptr;
  document.findings_before_answers.reset();
  DocumentState& state = document.state;
  Buffer& buffer = document.buffer;
  state.revision = ++last_revision_;
  state.in_work = is_in_work(state.uri);
  state.date_to_assume = state.in_work || state.excluded
                             ? std::nullopt
                             : state.settings.date_to_assume(state.options.file_name);
  if (state.text->bytes().size() <= kMaxSourceBytes)
    return worker_.submit(state, buffer.take_changes());
  buffer.forget_changes();
  worker_.forget(state.uri);
  const std::string limit = std::to_string(kMaxSourceBytes >> 20) + " MiB";
  on_snapshot(std::make_shared<Snapshot>(
      Snapshot{.state = state, .failure = "The document is over the limit of " + limit}));
}

void Documents::on_snapshot(std::shared_ptr<const Snapshot> snapshot) {
  const auto found = open_.find(snapshot->state.uri);
  if (found == open_.end() || found->second.state.revision != snapshot->state.revision) return;
  Open& document = found->second;
  document.own = std::move(snapshot);
  document.snapshot = with_work_and_baseline(document.own);
  show_progress(document);
  if (document.snapshot->stage == Stage::kDone) notify_client(document);
  answer_waiting(document, [&](const Request& asked) { return try_answer(document, asked); });
  // The reader serves a document first after an edit, but not after its own answers.
  if (backlog_of(document.snapshot.get()).unanswered) {
    reader_.enqueue(document.state.uri, document.snapshot->analysis->passage.answers,
                    !document.findings_before_answers);
  }
  try_symbols();
  submit_reader_answers(document);
}

void Documents::submit_reader_answers(Open& document) {
  if (!backlog_of(document.snapshot.get()).answered) return;
  document.findings_before_answers = document.snapshot->diagnostics;
  document.snapshot = document.own = nullptr;
  document.state.revision = ++last_revision_;
  worker_.submit(document.state, {});
}

void Documents::prioritize_questions(Open& document, const Request& request) {
  if (request.scope > Scope::kRange || !backlog_of(document.snapshot.get()).unanswered) return;
  const View view(*document.snapshot, peer_.client, request.later);
  const Range range = asked_range(view, request);
  const std::vector<PlacedSentence>& sentences = view.analysis().sentences;
  const auto middle = std::ranges::partition_point(sentences, [&](const PlacedSentence& sentence) {
    return sentence.range().end < range.start + range.size() / 2;
  });
  const std::shared_ptr<Answers>& answers = view.analysis().passage.answers;
  answers->set_focus(static_cast<SentenceId>(middle - sentences.begin()));
  reader_.enqueue(document.state.uri, answers, true);
}

void Documents::show_progress(Open& document) {
  const Snapshot& snapshot = *document.snapshot;
  if (snapshot.stage == Stage::kDone) return document.progress.reset();
  if (!document.progress && peer_.client.shows_progress) {
    const auto file = std::filesystem::path(lsp::path_of(snapshot.state.uri)).filename();
    document.progress = std::make_unique<Progress>(
        peer_, "thence/" + std::to_string(snapshot.state.revision), "Reading " + file.string());
  }
  if (document.progress) document.progress->report(snapshot.percent_read);
}

void Documents::publish(Open& document) {
  if (!pushes_diagnostics_) return;
  const Snapshot& snapshot = *document.snapshot;
  document.pushed = true;
  peer_.notify("textDocument/publishDiagnostics",
               publish_params(snapshot.state.uri, snapshot.state.version,
                              diagnostics_json(snapshot, peer_.client)));
}

void Documents::send_status(Open& document) {
  const Work* work = works_.work_of(document.state.uri);
  document.reported_file_count = work ? work->plan.files.size() : 0;
  if (peer_.wants_status) peer_.notify("thence/status", status_of(*document.snapshot, work));
}

void Documents::notify_client(Open& document) {
  const Snapshot& snapshot = *document.snapshot;
  const DocumentState& state = snapshot.state;
  const bool findings_changed = !document.findings_before_answers ||
                                std::exchange(document.missed_work_update, false) ||
                                !are_same(*document.findings_before_answers, snapshot.diagnostics);
  if (findings_changed) publish(document);
  const bool failed_before = std::exchange(document.failed, !snapshot.analysis);
  if (document.failed && !failed_before) peer_.warn_user(state.uri + ": " + snapshot.failure);
  if (document.failed) return;
  if (document.findings_before_answers) {
    if (findings_changed || is_settled(snapshot) ||
        std::chrono::steady_clock::now() >= document.refreshed + kRefreshInterval)
      refresh(document, findings_changed);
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
               publish_params(document.state.uri, std::nullopt, "[]"));
}

void Documents::stop_pushing_diagnostics() {
  if (!std::exchange(pushes_diagnostics_, false)) return;
  for (auto& [uri, document] : open_) clear_pushed(document);
}

void Documents::ask(const std::string& uri, Request request) {
  Open& document = find(uri);
  if (request.scope == Scope::kPosition) lsp::position_at(request.params, "position");
  if (request.scope == Scope::kRange) lsp::range_at(request.params, "range");
  if (request.reads_disk && (document.state.in_work || !document.state.settings.works.empty() ||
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
  if (request.scope == Scope::kFindings && backlog_of(&own).blocks_finding) return false;
  const Work* work = own.analysis ? works_.work_of(document.state.uri) : nullptr;
  if (work && !work->snapshot) {
    if (waits_for(*work, request, peer_.client)) return false;
    document.needs_refresh =
        document.needs_refresh || request.source == RequestHandler::Source::kWork;
  }
  prioritize_questions(document, request);
  std::optional<Snapshot> whole;
  if (work && work->snapshot && !work->failed && request.source == RequestHandler::Source::kWork)
    whole = view_of_work(*work, document.snapshot, request.slow);
  const Snapshot& snapshot = whole ? *whole : own;
  const std::size_t quick_bytes = request.is_incremental ? kVeryLongTextBytes : kLongTextBytes;
  if (request.slow && snapshot.analysis && snapshot.analysis->source.size() > quick_bytes &&
      !slow_requests_.is_busy()) {
    try {
      slow_requests_.respond(request.id,
                             [copy = copy_of(snapshot), request, client = peer_.client] {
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
    if (!request.can_be_refreshed) return false;
    // Editors ask for as much above the screen as below it.
    const std::uint32_t start = asked.start + (asked.size() - kLargestExcerptBytes) / 2;
    asked = {start, start + kLargestExcerptBytes};
  }
  document.needs_refresh = true;
  peer_.respond(request.id,
                [&] { return answer_from(excerpt_of(snapshot, asked), request, peer_.client); });
  return true;
}

void Documents::answer_waiting(Open& document, const std::function<bool(const Request&)>& respond) {
  std::erase_if(document.waiting, [&](const auto& entry) { return respond(entry.second); });
}

bool Documents::any_waiting() const {
  return slow_requests_.is_busy() || !symbol_queries_.empty() ||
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
  if (const std::optional<Json> id = slow_requests_.abandon()) refuse(*id);
  for (const auto& [id, query] : std::exchange(symbol_queries_, {})) refuse(id);
  for (auto& [uri, document] : open_) {
    answer_waiting(document, [&](const Request& request) {
      refuse(request.id);
      return true;
    });
  }
}

}  // namespace thence

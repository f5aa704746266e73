#include "handlers/worker.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "handlers/reading_problems.h"
#include "handlers/work_text.h"
#include "platform/file.h"
#include "platform/memory.h"
#include "work/merge_findings.h"

namespace thence {
namespace {

// A long text is parsed in slices, the first of about a page. Each slice scans all the text that is
// left, so later ones are larger.
constexpr std::size_t kFirstSliceBytes = std::size_t{4} << 10;
constexpr std::size_t kLargestSliceBytes = std::size_t{256} << 10;
// The limit in WebAssembly, where an edit cannot interrupt a slice.
constexpr std::size_t kLargestBlockingSliceBytes = std::size_t{32} << 10;
constexpr std::size_t kSliceGrowth = 4;
// With no more than this to parse, requests wait for the full analysis and get no excerpt.
constexpr std::size_t kShortTextBytes = std::size_t{16} << 10;

std::optional<CalendarTime> known_date_of(const Analysis& analysis) {
  return analysis.date.source == DateSource::kAssumed ? std::nullopt : analysis.date.value;
}

}  // namespace

Worker::Worker(std::function<void(std::shared_ptr<const Snapshot>)> deliver, bool low_priority)
    : deliver_(std::move(deliver)),
      background_([this] { return step(); },
                  low_priority ? Background::Priority::kLow : Background::Priority::kNormal) {}

Worker::~Worker() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  interrupted_ = true;
}

void Worker::submit(DocumentState state, Changes changes) {
  {
    const std::scoped_lock lock(mutex_);
    const auto older =
        std::ranges::find_if(jobs_, [&](const Job& job) { return job.state.uri == state.uri; });
    if (older != jobs_.end()) {
      older->changes.append(std::move(changes));
      changes = std::move(older->changes);
      jobs_.erase(older);
    }
    if (running_uri_ == state.uri || running_later_slice_) interrupted_ = true;
    const auto later_slices =
        std::ranges::find_if(jobs_, [](const Job& job) { return job.budget > kFirstSliceBytes; });
    jobs_.insert(later_slices, {std::move(state), std::move(changes), kFirstSliceBytes});
  }
  background_.wake();
}

void Worker::forget(const std::string& uri) { submit({.uri = uri}, {}); }

bool Worker::step() {
  std::unique_lock lock(mutex_);
  if (stopping_ || jobs_.empty()) return false;
  Job job = std::move(jobs_.front());
  jobs_.pop_front();
  running_uri_ = job.state.uri;
  running_later_slice_ = job.budget > kFirstSliceBytes;
  interrupted_ = false;
  lock.unlock();
  const bool finished = work_on(job);
  lock.lock();
  const bool superseded = std::ranges::any_of(
      jobs_, [&](const Job& other) { return other.state.uri == job.state.uri; });
  if (!finished && !superseded) jobs_.push_back(std::move(job));
  return !jobs_.empty();
}

bool Worker::work_on(Job& job) {
  const std::string& uri = job.state.uri;
  if (!job.state.text && !job.state.work) {
    cache_.erase(uri);
    return_freed_memory();
    return true;
  }
  bool edited = false;
  try {
    Changes changes = std::exchange(job.changes, {});
    auto cached = cache_.find(uri);
    if (job.state.work) {
      if (cached == cache_.end())
        cached = cache_.emplace(uri, CachedDocument{{"", job.state.options}}).first;
      cached->second.document.set_files(job.state.work->sources);
    } else if (cached == cache_.end()) {
      if (!changes.source)
        throw std::runtime_error("Its text was lost. Close it and open it again");
      cached = cache_.emplace(uri, CachedDocument{{*std::move(changes.source), job.state.options}})
                   .first;
    } else if (changes.source) {
      cached->second.document.replace(*changes.source);
    }
    for (const Edit& edit : changes.edits) cached->second.document.edit(edit.range, edit.text);
    edited = true;
    return analyse(job, cached->second);
  } catch (const std::exception& error) {
    if (edited) {
      cache_.at(uri).document.start_afresh();
      cache_.at(uri).undated.reset();
    } else {
      cache_.erase(uri);
    }
    deliver_(std::make_shared<Snapshot>(Snapshot{.state = job.state, .failure = error.what()}));
    return true;
  }
}

// Whether to assume a date depends on the parses, so when that decision changes the document is
// updated twice.
std::optional<Revision> Worker::update(const Job& job, CachedDocument& cached,
                                       const Effort& effort) {
  const auto run = [&](const Effort& how) {
    AnalysisOptions options = job.state.options;
    if (cached.undated) options.assumed_date = job.state.date_to_assume;
    cached.document.set_options(std::move(options));
    return cached.document.update(how);
  };
  if (!job.state.date_to_assume) cached.undated.reset();
  const std::optional<Revision> revision = run(effort);
  const bool assumes = revision && job.state.date_to_assume &&
                       may_assume_date(*cached.document.analysis(), *job.state.date_to_assume);
  if (!revision || assumes == cached.undated.has_value()) return revision;
  cached.undated = assumes ? std::optional(UndatedAnalysis()) : std::nullopt;
  return run({});
}

bool Worker::analyse(Job& job, CachedDocument& cached) {
  Document& document = cached.document;
  Snapshot snapshot{
      .state = job.state, .analysis = document.analysis(), .findings_id = job.state.revision};
  const auto offer_excerpts = [&] {
    if (snapshot.analysis->source.size() <= kShortTextBytes) return;
    deliver_(std::make_shared<Snapshot>(Snapshot{.state = job.state,
                                                 .stage = Snapshot::Stage::kReading,
                                                 .analysis = snapshot.analysis,
                                                 .date = known_date_of(*snapshot.analysis)}));
  };
  const std::optional<Revision> revision =
      update(job, cached,
             {.threads = usable_cores(),
              .budget = job.budget,
              .cancelled = [this] { return interrupted_.load(); },
              .on_prose = offer_excerpts});
  snapshot.date = known_date_of(*snapshot.analysis);
  if (!revision) {
    job.budget =
        std::min(job.budget * kSliceGrowth,
                 Background::blocks_loop() ? kLargestBlockingSliceBytes : kLargestSliceBytes);
    job.unread_at_first = std::max(job.unread_at_first, document.unread());
    if (job.unread_at_first <= kShortTextBytes) return false;
    snapshot.stage = Snapshot::Stage::kReading;
    snapshot.percent_read =
        static_cast<unsigned>(100 - 100 * document.unread() / job.unread_at_first);
  } else if (job.state.excluded) {
    cached.checker = {};
  } else if (job.state.work) {
    snapshot.diagnostics = cached.checker.run(
        *snapshot.analysis, *revision, settings_for_work(job.state.settings.check_settings()));
  } else {
    const CheckSettings settings = job.state.settings.check_settings();
    snapshot.diagnostics = cached.checker.run(*snapshot.analysis, *revision, settings);
    if (cached.undated) {
      snapshot.undated = cached.undated->update(*snapshot.analysis, job.state.options, settings,
                                                snapshot.diagnostics);
    }
    add_reading_problems(snapshot.analysis->prose, snapshot.diagnostics);
  }
  deliver_(std::make_shared<Snapshot>(std::move(snapshot)));
  if (revision && job.unread_at_first > kShortTextBytes) return_freed_memory();
  return revision.has_value();
}

}  // namespace thence

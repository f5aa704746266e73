#include "handlers/worker.h"

#include <algorithm>
#include <exception>
#include <utility>

#include "checks/check.h"
#include "config/file.h"
#include "handlers/memory.h"

namespace thence {
namespace {

// About a page. Each slice repeats the pass over all before it, so they must grow.
constexpr std::size_t kFirstSliceBytes = std::size_t{4} << 10;
constexpr std::size_t kLargestSliceBytes = std::size_t{1} << 20;
constexpr std::size_t kSliceGrowth = 4;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace

Worker::Worker(std::function<void(std::shared_ptr<const Snapshot>)> deliver)
    : deliver_(std::move(deliver)), thread_([this] { run(); }) {}

Worker::~Worker() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    interrupted_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Worker::submit(Draft draft) {
  {
    const std::scoped_lock lock(mutex_);
    std::erase_if(jobs_, [&](const Job& job) { return job.draft.uri == draft.uri; });
    if (running_uri_ == draft.uri || running_later_slice_) interrupted_ = true;
    const auto later_slices =
        std::ranges::find_if(jobs_, [](const Job& job) { return job.budget > kFirstSliceBytes; });
    jobs_.insert(later_slices, {std::move(draft), kFirstSliceBytes});
  }
  wake_.notify_one();
}

void Worker::forget(const std::string& uri) { submit({.uri = uri}); }

void Worker::run() {
  std::unique_lock lock(mutex_);
  while (true) {
    wake_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
    if (stopping_) return;
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    running_uri_ = job.draft.uri;
    running_later_slice_ = job.budget > kFirstSliceBytes;
    interrupted_ = false;
    lock.unlock();

    bool finished = true;
    if (!job.draft.text) {
      documents_.erase(job.draft.uri);
      return_freed_memory();
    } else if (auto snapshot = work_on(job)) {
      finished = !snapshot->provisional;
      job.budget = std::min(job.budget * kSliceGrowth, kLargestSliceBytes);
      deliver_(std::move(snapshot));
    } else {
      finished = false;
    }

    lock.lock();
    const bool superseded = std::ranges::any_of(
        jobs_, [&](const Job& other) { return other.draft.uri == job.draft.uri; });
    if (!finished && !superseded) jobs_.push_back(std::move(job));
  }
}

std::shared_ptr<const Snapshot> Worker::work_on(const Job& job) {
  auto snapshot = std::make_shared<Snapshot>(Snapshot{.draft = job.draft});
  const std::string& text = job.draft.text->bytes();
  if (text.starts_with(kByteOrderMark)) snapshot->origin = kByteOrderMark.size();
  if (text.size() > kMaxSourceBytes) {
    snapshot->failure =
        "The document is over the limit of " + std::to_string(kMaxSourceBytes >> 20) + " MiB";
    return snapshot;
  }
  try {
    const Effort effort{.threads = usable_cores(), .budget = job.budget, .cancelled = [this] {
                          return interrupted_.load();
                        }};
    snapshot->analysis = documents_[job.draft.uri].analyze(text.substr(snapshot->origin),
                                                           job.draft.options(), effort);
    if (!snapshot->analysis) return nullptr;
    snapshot->provisional = !snapshot->analysis->complete;
    if (!snapshot->provisional && !job.draft.excluded) {
      snapshot->diagnostics = run_checks(*snapshot->analysis, job.draft.settings.check_settings());
    }
  } catch (const std::exception& error) {
    documents_.erase(job.draft.uri);
    *snapshot = {.draft = job.draft, .failure = error.what()};
  }
  return snapshot;
}

}  // namespace thence

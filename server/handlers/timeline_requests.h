// Answers `thence/timeline`: with the whole timeline in some format, or with its changes since an
// earlier answer.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "handlers/view.h"

namespace thence {

// It throws an RpcError for a format that does not exist, or `events` that are not ids.
Json whole_timeline(View&, const Json& params);

bool asks_for_changes(const Json& params);

// Remembers the last timeline that was sent with a `resultId`. An editor shows one timeline at a
// time, so one is enough, and it serves all the files of a work. Any thread may call it.
class TimelineUpdates {
 public:
  TimelineUpdates();
  ~TimelineUpdates();

  Json answer(View&, const Json& params);
  // Frees the timeline, if it was last asked for through this document.
  void forget(const std::string& uri);

 private:
  struct Sent;

  std::mutex mutex_;
  std::unique_ptr<Sent> sent_;  // Null while an answer is being made from it.
  std::uint64_t answers_ = 0;
};

}  // namespace thence

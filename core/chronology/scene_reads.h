// The questions that sentences have put to the story's clock, with their answers. The clock is
// rebuilt after each edit, and a sentence is stale if an answer is no longer the same.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "chronology/dependencies.h"
#include "chronology/story_clock.h"

namespace thence {

// Where a scene stands in the story.
struct SceneOffset {
  bool is_counted = true;             // See StoryTime.
  std::optional<PlacedPoint> origin;  // The time expression that opens its period.
  std::int64_t days = 0;              // Since `origin`.

  friend bool operator==(const SceneOffset&, const SceneOffset&) = default;
};

class SceneReads {
 public:
  // The scene at a word, or nothing if the story has no clock. `step` is the time expression that
  // counts from there, if one does.
  std::optional<SceneOffset> read(const StoryClock&, const Passage&, const SentenceHandles&, Place,
                                  std::optional<std::uint32_t> step);
  // Call it after an edit, before any stage has run.
  void invalidate_changed(const StoryClock&, const Passage&,
                          std::span<const SentenceHandle> removed, Dependencies&);

 private:
  struct Read {
    TokenId token = 0;
    std::optional<std::uint32_t> step;
    std::optional<SceneOffset> answer;  // With a handle in its origin.

    friend bool operator==(const Read&, const Read&) = default;
  };

  std::unordered_map<SentenceHandle, std::vector<Read>> reads_;
  bool had_scenes_ = false;
};

}  // namespace thence

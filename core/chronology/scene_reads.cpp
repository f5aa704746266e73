#include "chronology/scene_reads.h"

#include <algorithm>

namespace thence {
namespace {

std::optional<SceneOffset> offset_at(const StoryClock& clock, const Passage& passage, Place place,
                                     std::optional<std::uint32_t> step) {
  const Scene* scene = clock.scene_at(place);
  if (!scene) return std::nullopt;
  // "Nineteen years ago" opens a flashback, but counts from the scene before.
  if (step && scene != clock.scenes().data() &&
      scene->cue == passage.first_time(place.sentence) + *step)
    --scene;
  SceneOffset offset{.is_counted = scene->time.is_counted};
  if (const auto origin = scene->period ? clock.time_of(*scene->period) : std::nullopt) {
    const SentenceId sentence = passage.times()[*scene->period].sentence;
    offset.origin = {sentence, Point::time(*scene->period - passage.first_time(sentence))};
    offset.days = scene->time.day - origin->day;
  }
  return offset;
}

std::optional<SceneOffset> with_handle(std::optional<SceneOffset> offset,
                                       const SentenceHandles& handles) {
  if (offset && offset->origin) offset->origin = handles.with_handle(*offset->origin);
  return offset;
}

}  // namespace

std::optional<SceneOffset> SceneReads::read(const StoryClock& clock, const Passage& passage,
                                            const SentenceHandles& handles, Place place,
                                            std::optional<std::uint32_t> step) {
  const std::optional<SceneOffset> offset = offset_at(clock, passage, place, step);
  const Read read{place.token, step, with_handle(offset, handles)};
  std::vector<Read>& reads = reads_[handles[place.sentence]];
  if (std::ranges::count(reads, read) == 0) reads.push_back(read);
  return offset;
}

void SceneReads::invalidate_changed(const StoryClock& clock, const Passage& passage,
                                    std::span<const SentenceHandle> removed,
                                    Dependencies& dependencies) {
  const SentenceHandles& handles = dependencies.handles();
  for (const SentenceHandle handle : removed) reads_.erase(handle);
  for (const SentenceId id : dependencies.stale()) reads_.erase(handles[id]);
  const bool has_scenes = !clock.scenes().empty();
  if (!std::exchange(had_scenes_, has_scenes) && !has_scenes) return;
  std::erase_if(reads_, [&](const auto& entry) {
    const SentenceId id = handles.position(entry.first);
    const bool holds = std::ranges::all_of(entry.second, [&](const Read& read) {
      return read.answer ==
             with_handle(offset_at(clock, passage, {id, read.token}, read.step), handles);
    });
    if (!holds) dependencies.invalidate(entry.first);
    return !holds;
  });
}

}  // namespace thence

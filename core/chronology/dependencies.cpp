#include "chronology/dependencies.h"

#include <algorithm>
#include <atomic>
#include <ranges>

namespace thence {
namespace {

std::uint64_t next_version() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

}  // namespace

std::size_t Dependencies::KeyHash::operator()(NoteKey key) const {
  const std::uint64_t kind = static_cast<std::uint64_t>(key.kind) << 8 | key.variant;
  const std::uint64_t hash = (key.value + (kind << 48)) * 0x9E3779B97F4A7C15U;
  return static_cast<std::size_t>(hash ^ hash >> 32);
}

std::vector<SentenceHandle> Dependencies::apply_edit(const Passage& passage, Splice sentences,
                                                     SentenceRange reworded) {
  ++update_;
  const Splice edit = sentences.widened(reworded.start, reworded.end);
  std::erase_if(far_reaching_, [&](SentenceHandle handle) {
    const SentenceId at = handles_.position(handle);
    Reach& reach = reaches_[handle];
    if (at + reach.after + 1 < edit.start || at > edit.old_end + reach.before) return false;
    reach = {};
    invalidate(handle);
    return true;
  });
  for (SentenceId id = edit.start - std::min(edit.start, kAfter + 1);
       id < std::min(edit.old_end + kBefore + 1, handles_.size()); ++id)
    invalidate(handles_[id]);

  const Splice narrowed = handles_.narrowed(passage, sentences);
  std::vector<SentenceHandle> removed;
  std::vector<FiledNote> no_notes;
  std::vector<Read> no_reads;
  for (SentenceId id = narrowed.start; id < narrowed.old_end; ++id) {
    const SentenceHandle handle = removed.emplace_back(handles_[id]);
    for (std::size_t stage = 0; stage < kStages; ++stage)
      commit(handle, static_cast<Stage>(stage), no_notes, no_reads);
    invalidate_readers({NoteKey::Kind::kSentence, handle});
    invalidate_readers({NoteKey::Kind::kPoints, handle});
    records_[handle] = {};
  }
  handles_.apply(passage, sentences, narrowed);
  records_.resize(handles_.limit());
  reaches_.resize(handles_.limit());
  is_stale_.resize(handles_.limit());
  for (const SentenceHandle handle : removed) is_stale_[handle] = 0;
  std::erase_if(stale_, [&](SentenceHandle handle) { return !is_stale(handle); });

  // What is read of a distant sentence includes whether the next one retracts it.
  for (SentenceId id = edit.start - (edit.start > 0); id < edit.new_end; ++id) note_change(id);
  return removed;
}

void Dependencies::note_change(SentenceId id) {
  const SentenceHandle handle = handles_[id];
  records_[handle].version = next_version();
  invalidate(handle);
  invalidate_readers({NoteKey::Kind::kSentence, handle});
}

void Dependencies::invalidate(SentenceHandle handle) {
  if (is_stale(handle) || handles_.position(handle) == SentenceHandles::kRemoved) return;
  is_stale_[handle] = 1;
  stale_.push_back(handle);
}

void Dependencies::invalidate_readers(NoteKey key) {
  if (const auto found = users_.find(key); found != users_.end()) invalidate_all(found->second);
}

void Dependencies::invalidate_all(Users& users) {
  if (std::exchange(users.invalidated_in, update_) == update_) return;
  for (const SentenceHandle reader : users.readers) invalidate(reader);
}

std::vector<SentenceId> Dependencies::stale() const {
  std::vector<SentenceId> ids;
  ids.reserve(stale_.size());
  for (const SentenceHandle handle : stale_) ids.push_back(handles_.position(handle));
  if (!std::ranges::is_sorted(ids)) std::ranges::sort(ids);
  return ids;
}

void Dependencies::finish_update() {
  for (const SentenceHandle handle : std::exchange(stale_, {})) is_stale_[handle] = 0;
}

void Dependencies::widen(SentenceId id, SentenceRange range) {
  Reach& reach = reaches_[handles_[id]];
  const bool was_usual = reach == Reach{};
  if (range.start < id) reach.before = std::max(reach.before, id - range.start);
  if (range.end > id) reach.after = std::max(reach.after, range.end - id);
  if (was_usual && reach != Reach{}) far_reaching_.push_back(handles_[id]);
}

// The index of the first sentence in the list that is not before this one.
std::size_t Dependencies::index_in(const std::vector<SentenceHandle>& list, SentenceId id) const {
  const auto position = [&](SentenceHandle handle) { return handles_.position(handle); };
  if (list.empty() || position(list.back()) < id) return list.size();
  return static_cast<std::size_t>(std::ranges::lower_bound(list, id, {}, position) - list.begin());
}

// Invalidates the readers whose lookup could find the notes of this writer.
void Dependencies::notify(Users& users, std::size_t writer, bool is_added_or_removed) {
  const std::size_t count = users.lookup.count;
  const std::size_t later = users.writers.size() - 1 - writer;
  switch (users.lookup.kind) {
    case Lookup::Kind::kAny:
      if (is_added_or_removed && users.writers.size() == 1) invalidate_all(users);
      return;
    case Lookup::Kind::kFirst:
      if (writer < count) invalidate_all(users);
      return;
    case Lookup::Kind::kLast:
      if (later < count) invalidate_all(users);
      return;
    case Lookup::Kind::kAround: {
      const auto reader_at = [&](std::size_t other, SentenceId beyond) {
        return index_in(users.readers, handles_.position(users.writers[other]) + beyond);
      };
      const std::size_t end = later < count ? users.readers.size() : reader_at(writer + count, 1);
      for (std::size_t n = writer < count ? 0 : reader_at(writer - count, 0); n < end; ++n)
        invalidate(users.readers[n]);
    }
  }
}

void Dependencies::refile(SentenceHandle handle, NoteKey key, bool had_notes, bool has_notes) {
  Users& users = users_[key];
  const std::size_t index = index_in(users.writers, handles_.position(handle));
  const auto offset = static_cast<std::ptrdiff_t>(index);
  if (!had_notes) users.writers.insert(users.writers.begin() + offset, handle);
  notify(users, index, had_notes != has_notes);
  if (!has_notes) users.writers.erase(users.writers.begin() + offset);
  if (users.writers.empty() && users.readers.empty()) users_.erase(key);
}

void Dependencies::commit_notes(SentenceHandle handle, Stage stage, std::vector<FiledNote>& notes) {
  using Entry = StagedList<FiledNote>::Entry;
  const std::span<const Entry> old = records_[handle].notes.of(stage);
  if (old.empty() && notes.empty()) return;
  std::ranges::stable_sort(notes, {}, &FiledNote::key);
  if (std::ranges::equal(old, notes, {}, &Entry::item)) return;
  auto was = old.begin();
  auto now = notes.begin();
  while (was != old.end() || now != notes.end()) {
    const NoteKey key = was == old.end()     ? now->key
                        : now == notes.end() ? was->item.key
                                             : std::min(was->item.key, now->key);
    const auto was_end =
        std::find_if(was, old.end(), [&](const Entry& each) { return each.item.key != key; });
    const auto now_end =
        std::find_if(now, notes.end(), [&](const FiledNote& each) { return each.key != key; });
    if (!std::ranges::equal(was, was_end, now, now_end, {}, &Entry::item))
      refile(handle, key, was != was_end, now != now_end);
    was = was_end;
    now = now_end;
  }
  records_[handle].notes.replace(stage, notes);
}

void Dependencies::commit_reads(SentenceHandle handle, Stage stage, std::vector<Read>& reads) {
  using Entry = StagedList<NoteKey>::Entry;
  const std::span<const Entry> old = records_[handle].reads.of(stage);
  if (old.empty() && reads.empty()) return;
  std::ranges::sort(reads, {}, &Read::key);
  reads.erase(std::ranges::unique(reads).begin(), reads.end());
  if (std::ranges::equal(old, reads, {}, &Entry::item, &Read::key)) return;
  const auto place_in = [&](std::vector<SentenceHandle>& readers) {
    return readers.begin() +
           static_cast<std::ptrdiff_t>(index_in(readers, handles_.position(handle)));
  };
  std::vector<NoteKey> keys;
  keys.reserve(reads.size());
  for (const Read& read : reads) {
    keys.push_back(read.key);
    if (std::ranges::binary_search(old, read.key, {}, &Entry::item)) continue;
    Users& users = users_[read.key];
    users.lookup = read.lookup;
    users.readers.insert(place_in(users.readers), handle);
  }
  for (const Entry& entry : old) {
    if (std::ranges::binary_search(keys, entry.item)) continue;
    Users& users = users_[entry.item];
    users.readers.erase(place_in(users.readers));
    if (users.writers.empty() && users.readers.empty()) users_.erase(entry.item);
  }
  records_[handle].reads.replace(stage, keys);
}

void Dependencies::commit(SentenceHandle handle, Stage stage, std::vector<FiledNote>& notes,
                          std::vector<Read>& reads) {
  commit_notes(handle, stage, notes);
  commit_reads(handle, stage, reads);
}

bool Dependencies::has_notes(NoteKey key) const {
  const auto found = users_.find(key);
  return found != users_.end() && !found->second.writers.empty();
}

void Dependencies::append_notes(SentenceHandle handle, NoteKey key,
                                std::vector<Note>& notes) const {
  for (const auto& [filed, stage] : records_[handle].notes.all()) {
    if (filed.key != key) continue;
    Note& note = notes.emplace_back(filed.note);
    note.first = handles_.with_id(note.first);
    if (note.second) note.second = handles_.with_id(*note.second);
  }
}

std::vector<Note> Dependencies::find(NoteKey key, Lookup lookup, SentenceId at) const {
  std::vector<Note> notes;
  const auto found = users_.find(key);
  if (found == users_.end()) return notes;
  const std::vector<SentenceHandle>& writers = found->second.writers;
  const std::size_t middle = lookup.kind == Lookup::Kind::kFirst  ? 0
                             : lookup.kind == Lookup::Kind::kLast ? writers.size()
                                                                  : index_in(writers, at);
  const std::size_t count = lookup.count;
  for (std::size_t n = middle - std::min(middle, count); n < middle; ++n)
    append_notes(writers[n], key, notes);
  notes.erase(notes.begin(),
              notes.end() - static_cast<std::ptrdiff_t>(std::min(notes.size(), count)));
  const std::size_t before = notes.size();
  for (std::size_t n = middle; n < writers.size() && notes.size() - before < count; ++n)
    append_notes(writers[n], key, notes);
  notes.resize(before + std::min(notes.size() - before, count));
  return notes;
}

}  // namespace thence

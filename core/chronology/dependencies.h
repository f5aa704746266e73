// Records what each sentence's facts were made from, and so knows which sentences are stale after
// an edit. A sentence depends on a range of the text around it, and on the keys that it has looked
// up. It becomes stale when an edit touches that range, or when the notes that it found change.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "chronology/note.h"
#include "chronology/sentence_handles.h"
#include "chronology/stage.h"

namespace thence {

class Dependencies {
 public:
  // Every sentence depends on so many before and after it, without saying so.
  static constexpr SentenceId kBefore = 20;
  static constexpr SentenceId kAfter = 12;

  // Its points hold handles.
  struct FiledNote {
    NoteKey key;
    Note note;

    friend bool operator==(const FiledNote&, const FiledNote&) = default;
  };
  struct Read {
    NoteKey key;
    Lookup lookup;

    friend bool operator==(const Read&, const Read&) = default;
  };

  const SentenceHandles& handles() const { return handles_; }

  // Starts an update, in which the sentences of `reworded` have new words or times. Returns the
  // handles of the sentences that were removed.
  std::vector<SentenceHandle> apply_edit(const Passage&, Splice sentences, SentenceRange reworded);
  // Says that a sentence's words, times or coreference links have changed.
  void note_change(SentenceId);
  void invalidate(SentenceHandle);
  void invalidate_readers(NoteKey);
  // The sentences that have become stale in this update, in reading order.
  std::vector<SentenceId> stale() const;
  bool is_stale(SentenceHandle handle) const { return is_stale_[handle] != 0; }
  void finish_update();

  // A number that changes with each change to the sentence, and that no other sentence ever has.
  std::uint64_t version(SentenceHandle handle) const { return records_[handle].version; }

  // Whether the sentence already depends on the words and times of the other.
  bool covers(SentenceId id, SentenceId other) const {
    const Reach reach = reaches_[handles_[id]];
    return other < id ? id - other <= reach.before : other - id <= reach.after;
  }
  void widen(SentenceId, SentenceRange);

  // Replaces what one stage filed and read for a sentence. It reorders the two lists.
  void commit(SentenceHandle, Stage, std::vector<FiledNote>&, std::vector<Read>&);

  bool has_notes(NoteKey) const;
  // In reading order, with ids in their points. `at` matters only to `Lookup::around`.
  std::vector<Note> find(NoteKey, Lookup, SentenceId at) const;
  // Appends the notes that one sentence has filed under the key.
  void append_notes(SentenceHandle, NoteKey, std::vector<Note>&) const;

 private:
  struct Reach {
    SentenceId before = kBefore;
    SentenceId after = kAfter;

    friend bool operator==(const Reach&, const Reach&) = default;
  };
  struct Record {
    StagedList<FiledNote> notes;  // Sorted by key within each stage, as the reads are.
    StagedList<NoteKey> reads;
    std::uint64_t version = 0;
  };
  // The sentences that have filed notes under a key, and that have read it, in reading order.
  struct Users {
    std::vector<SentenceHandle> writers;
    std::vector<SentenceHandle> readers;
    Lookup lookup;
    std::uint32_t invalidated_in = 0;  // The last update that made all the readers stale.
  };
  struct KeyHash {
    std::size_t operator()(NoteKey) const;
  };

  std::size_t index_in(const std::vector<SentenceHandle>&, SentenceId) const;
  void invalidate_all(Users&);
  void notify(Users&, std::size_t writer, bool is_added_or_removed);
  void refile(SentenceHandle, NoteKey, bool had_notes, bool has_notes);
  void commit_notes(SentenceHandle, Stage, std::vector<FiledNote>&);
  void commit_reads(SentenceHandle, Stage, std::vector<Read>&);

  SentenceHandles handles_;
  std::vector<Record> records_;  // For each handle, as the next two are.
  std::vector<Reach> reaches_;
  std::vector<char> is_stale_;
  std::vector<SentenceHandle> stale_;
  std::vector<SentenceHandle> far_reaching_;  // Those whose reach is wider than the usual.
  std::unordered_map<NoteKey, Users, KeyHash> users_;
  std::uint32_t update_ = 0;
};

}  // namespace thence

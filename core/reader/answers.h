// One document's cache of the reader's answers, and its queue of unanswered questions. Asking never
// blocks: a question that is not in the cache is queued, another thread answers it, and its
// sentence is then analysed again. Any thread may call it.
#pragma once

#include <compare>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/splice.h"
#include "reader/question.h"

namespace thence {

class Answers {
 public:
  // The reader must outlive this.
  explicit Answers(const Reader& reader) : reader_(reader) {}

  // Returns the cached answer, or queues the question and returns null. It replaces any queued
  // question of the same kind about the same word.
  std::shared_ptr<const Answer> ask(const Question&, std::uint32_t sentence, std::uint32_t token);
  // Returns the cached answer or null, and queues nothing.
  std::shared_ptr<const Answer> find(const Question&) const;

  // Call it after an edit. It drops the questions about the replaced sentences, and renumbers the
  // rest.
  void apply_edit(Splice sentences, std::size_t new_size);
  void drop_questions();

  // These set priorities. Questions near the sentence in focus are answered first, then those that
  // a finding is waiting for, then the rest by distance from the focus.
  void set_focus(std::uint32_t sentence);
  void mark_finding_blocked(std::uint32_t sentence);

  // Answers the most urgent question. False if none is waiting.
  bool answer_next();
  // Answers all queued questions, and returns false if there were none. `between` is called after
  // each, and stops the work by returning true.
  bool answer_all(unsigned threads, const std::function<bool()>& between = {});

  // Removes a batch of answered questions that lie close together from the queue, and returns the
  // first and last of their sentences.
  std::optional<std::pair<std::uint32_t, std::uint32_t>> take_answered();

  struct Backlog {
    bool unanswered = false;
    bool answered = false;  // Some answers have not yet been collected by take_answered().
    bool blocks_finding = false;
  };
  Backlog backlog() const;

 private:
  using Key = std::uint64_t;  // A hash of the question.

  struct Location {
    std::uint32_t sentence = 0;
    std::uint32_t token = 0;
    Head head = Head::kClass;

    friend auto operator<=>(const Location&, const Location&) = default;
  };
  struct Queued {
    enum class State : std::uint8_t { kWaiting, kRunning, kAnswered };

    Location location;
    Key key = 0;
    std::shared_ptr<const Question> question;
    State state = State::kWaiting;
    bool blocks_finding = false;
  };

  void mark(Key, Queued::State);
  void keep(Key, Answer);

  const Reader& reader_;
  mutable std::mutex mutex_;
  std::unordered_map<Key, std::shared_ptr<const Answer>> cache_;
  std::deque<Key> oldest_first_;
  std::vector<Queued> queue_;  // The queue, sorted by location.
  std::uint32_t focus_ = 0;
};

}  // namespace thence

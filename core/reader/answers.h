// What the reader has answered about one document, and what it has yet to. Asking never waits: a
// question without an answer is listed, someone else has it answered, and its sentence is then
// looked at again. Any thread may call it.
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

  // Null until it is answered. It replaces any question of its kind about the same word.
  std::shared_ptr<const Answer> ask(const Question&, std::uint32_t sentence, std::uint32_t token);
  // The same, but the question is not listed.
  std::shared_ptr<const Answer> find(const Question&) const;

  // After an edit. The questions about the sentences that it replaces are dropped.
  void follow(Splice sentences, std::size_t new_size);
  void drop_questions();

  // Those on the screen are answered first, then those that a finding waits for, then the nearest.
  void look_at(std::uint32_t sentence);
  void hold_finding(std::uint32_t sentence);

  // Has one question answered. False if none is left to begin.
  bool answer_next();
  // False if there was none. `between` is called after each, and stops the work by returning true.
  bool answer_all(unsigned threads, const std::function<bool()>& between = {});

  // Strikes off some answered questions that lie close together, and returns their first and last
  // sentences.
  std::optional<std::pair<std::uint32_t, std::uint32_t>> take_answered();

  struct Backlog {
    bool unanswered = false;
    bool answered = false;  // But not yet taken.
    bool holds_finding = false;
  };
  Backlog backlog() const;

 private:
  using Key = std::uint64_t;  // A hash of the question.

  struct Spot {
    std::uint32_t sentence = 0;
    std::uint32_t token = 0;
    Head head = Head::kClass;

    friend auto operator<=>(const Spot&, const Spot&) = default;
  };
  struct Listed {
    enum class State : std::uint8_t { kWaiting, kBegun, kAnswered };

    Spot spot;
    Key key = 0;
    std::shared_ptr<const Question> question;
    State state = State::kWaiting;
    bool holds_finding = false;
  };

  void mark(Key, Listed::State);
  void keep(Key, Answer);

  const Reader& reader_;
  mutable std::mutex mutex_;
  std::unordered_map<Key, std::shared_ptr<const Answer>> known_;
  std::deque<Key> oldest_first_;
  std::vector<Listed> listed_;  // By spot.
  std::uint32_t focus_ = 0;
};

}  // namespace thence

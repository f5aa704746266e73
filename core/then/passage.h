// A view of a document's sentences and times, with the grammatical role of each time. It is the
// input of every step that reads more than one sentence.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/splice.h"
#include "timex/time.h"
#include "timex/time_role.h"

namespace thence {

class Answers;

class Passage {
 public:
  // The reader model's answers, or null if it is off. It is asked about clauses only under
  // `--reader full`.
  std::shared_ptr<Answers> answers;
  bool has_clauses_read = false;

  // Updates the view after some sentences and their times were replaced. The two lists must outlive
  // it.
  void update(std::span<const PlacedSentence>, std::span<const Time>, const DocumentDate&,
              Splice sentences);
  // Clears the text, but keeps the reader model's answers.
  void clear();

  std::span<const PlacedSentence> sentences() const { return sentences_; }
  std::span<const Time> times() const { return times_; }
  const Parse& parse(SentenceId id) const { return *sentences_[id].parse; }
  const TimeRole& role(TimeId id) const { return roles_[id]; }
  // The times of a sentence are those from its first to the next sentence's.
  TimeId first_time(SentenceId id) const { return first_times_[std::min<std::size_t>(id, size())]; }
  // The first time that does not precede the word. It may lie in a later sentence, or be the end.
  TimeId first_time_from(Place) const;
  SentenceId size() const { return static_cast<SentenceId>(sentences_.size()); }

  // The day of writing, and its TIMEX3 value: PRESENT_REF where it is unknown.
  const std::optional<CalendarTime>& today() const { return today_; }
  const std::string& today_value() const { return today_value_; }
  // The value and the calendar time of a time expression, or of the day of writing if `id` is
  // empty.
  const std::string& value_of(std::optional<TimeId> id) const {
    return id ? times_[*id].value : today_value_;
  }
  const std::optional<CalendarTime>& calendar_of(std::optional<TimeId> id) const {
    return id ? times_[*id].calendar : today_;
  }

  // The date or time of day that modifies this word.
  std::optional<TimeId> time_dating(Place) const;
  // A categorical feature for how far before or after the day of writing the time lies.
  int against_today(TimeId) const;

 private:
  std::span<const PlacedSentence> sentences_;
  std::span<const Time> times_;
  std::vector<TimeRole> roles_;
  std::vector<TimeId> first_times_{0};
  std::optional<CalendarTime> today_;
  std::string today_value_;
};

}  // namespace thence

// Chooses the reference time that an expression counts from: the document's date, or a time that
// the text has already given. In history and fiction it follows the story, and in news it keeps
// returning to the document's date.
#pragma once

#include <optional>
#include <span>

#include "timex/time.h"

namespace thence::grammar {

// A calendar time, with its basis and the reference time that it was derived from.
struct ResolvedTime {
  CalendarTime time;
  Basis basis = Basis::kStated;
  Origin origin = Origin::kNone;
  std::optional<TimeId> from;
  // It heads a diary entry or a letter, so past and future are relative to it.
  bool is_today = false;
};

// Wraps an evaluated time of the text for use as a reference time.
ResolvedTime value_of(std::span<const Time>, TimeId);

class ReferenceFinder {
 public:
  ReferenceFinder(std::span<const PlacedSentence> sentences, std::span<const Time> times,
                  const std::optional<CalendarTime>& date, bool narrative)
      : sentences_(sentences), times_(times), date_(date), narrative_(narrative) {}

  // Records that all the times before `id` have been evaluated.
  void advance_to(TimeId id) { evaluated_ = id; }

  // The reference time for `meaning`, which is all or part of time `id`. `grain` is how precise the
  // reference should be.
  std::optional<ResolvedTime> reference_for(TimeId id, const Meaning& meaning, Grain grain) const;

  // The quarter that a company's report is about, if one is named in the last `reach` sentences.
  std::optional<ResolvedTime> reported_quarter(TimeId id, SentenceId reach) const;

  // An earlier date that has the same day and month, and a written year.
  std::optional<ResolvedTime> repeated_date(TimeId, const Meaning&) const;

  // The next time with a written year, if there is one within the window of times.
  std::optional<CalendarTime> next_stated(TimeId) const;

  std::optional<ResolvedTime> document_date(Basis = Basis::kDerived) const;

  bool restates_previous(TimeId) const;

  // The date of the diary entry or letter that holds this time.
  std::optional<ResolvedTime> entry_date(TimeId) const;

 private:
  const Parse& parse_of(TimeId id) const { return *sentences_[times_[id].sentence].parse; }
  SentenceId sentences_back(const ResolvedTime& value, TimeId id) const {
    return times_[id].sentence - times_[*value.from].sentence;
  }
  bool is_quoted(TimeId id) const {
    return sentences_[times_[id].sentence].is_quoted(times_[id].expression->tokens.start);
  }
  bool is_far_from_writing(const CalendarTime&) const;

  double salience(TimeId, Grain) const;
  bool is_only_candidate(TimeId candidate, TimeId end, TimeId id) const;
  std::optional<ResolvedTime> story_time(TimeId, Grain) const;
  std::optional<ResolvedTime> previous_entry(TimeId) const;
  std::optional<ResolvedTime> unstated_reference(TimeId, Grain) const;
  std::optional<ResolvedTime> time_of_speaking(TimeId, const Meaning&, Grain) const;

  std::span<const PlacedSentence> sentences_;
  std::span<const Time> times_;
  std::optional<CalendarTime> date_;
  bool narrative_;
  TimeId evaluated_ = 0;
};

}  // namespace thence::grammar

// All that is known of one version of a document. Any thread may read it while its Document is left
// alone. Every list is in reading order, and an id is a position in its list.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/method.h"
#include "calendar/known_person.h"
#include "chronology/chronology.h"
#include "discourse/event.h"
#include "document/work_files.h"
#include "entities/entities.h"
#include "markup/prose.h"
#include "reader/question.h"
#include "then/passage.h"
#include "then/then.h"

namespace thence {

struct ParsedSentence;

struct Analysis {
  Analysis() = default;
  // Its members point into one another, so use `copy_of` to copy it.
  Analysis(const Analysis&) = delete;
  Analysis& operator=(const Analysis&) = delete;

  std::string source;     // UTF-8, without a byte-order mark.
  std::string file_name;  // A lone file's path, which may hold a date.
  Format format = Format::kText;
  Method method = Method::kDefault;
  ReaderMode reader = ReaderMode::kOff;  // The mode in effect.
  Prose prose;
  DocumentDate date;
  std::optional<CalendarTime> now;  // The present: as the user gives it, or the document's date.
  std::vector<WorkFile> files;      // The files that a work's source joins. Empty for a lone file.
  std::vector<KnownPerson> people;  // From the settings.

  std::vector<PlacedSentence> sentences;
  std::vector<Time> times;
  std::vector<Then> thens;
  std::vector<Anaphor> cousins;
  std::vector<ThenOrThan> thens_and_thans;
  std::vector<Event> events;
  std::vector<Link> links;  // Sorted by `from`, then `to`. Free of cycles.
  Passage passage;          // A view of `sentences` and `times`, with each time's role.
  Entities entities;
  Chronology chronology;

  std::vector<std::shared_ptr<const ParsedSentence>> parsed;  // Owns what `sentences` points to.

  std::string_view text(Range range) const { return slice(source, range); }
  // The expression as it reads, without markup or line breaks.
  std::string_view prose_of(const Time&) const;
  const Parse& parse(SentenceId id) const { return *sentences[id].parse; }
  const SentenceFacts& facts(SentenceId) const;
  FactsOf facts_of() const;
  std::span<const Time> times_in(SentenceId) const;
  std::span<const Event> events_in(SentenceId) const;
  // The date of the file that holds this byte. A work has a `date` itself only if all its files
  // agree.
  const DocumentDate& date_at(std::uint32_t offset) const;
  SentenceRange sentences_of(const WorkFile&) const;
  // An event's reference time, as TIMEX3 and on the calendar.
  const std::string& reference(const Event&) const;
  const std::optional<CalendarTime>& reference_calendar(const Event&) const;
  // For an event that is a clause's verb.
  Range clause_range(const Event& event) const {
    return sentences[event.place.sentence].range(event.clause->extent);
  }
  // The event that this word names.
  std::optional<EventId> event_at(Place) const;
  // The event of the innermost clause that holds this word.
  std::optional<EventId> clause_event(Place) const;
};

}  // namespace thence

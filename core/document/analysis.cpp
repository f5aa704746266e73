#include "document/analysis.h"

#include <algorithm>

#include "document/parsed_sentence.h"

namespace thence {

std::string_view Analysis::prose_of(const Time& time) const {
  return slice(parse(time.sentence).text, time.expression->span);
}

const SentenceFacts& Analysis::facts(SentenceId id) const { return parsed[id]->facts; }

FactsOf Analysis::facts_of() const {
  return [this](SentenceId id) -> const SentenceFacts& { return facts(id); };
}

std::span<const Time> Analysis::times_in(SentenceId id) const {
  return std::ranges::equal_range(times, id, {}, &Time::sentence);
}

std::span<const Event> Analysis::events_in(SentenceId id) const { return in_sentence(events, id); }

const DocumentDate& Analysis::date_at(std::uint32_t offset) const {
  const WorkFile* file = file_at(files, offset);
  return file ? file->date : date;
}

SentenceRange Analysis::sentences_of(const WorkFile& file) const {
  const auto first_from = [&](std::uint32_t offset) {
    const auto first = std::ranges::partition_point(sentences, [&](const PlacedSentence& each) {
      return each.block->pieces.front().source.start < offset;
    });
    return static_cast<SentenceId>(first - sentences.begin());
  };
  return {first_from(file.range.start), first_from(file.range.end + 1)};
}

const std::string& Analysis::reference(const Event& event) const {
  const WorkFile* file = event.reference_time ? nullptr : file_at(files, event.range.start);
  return file && file->day ? file->day_value : passage.value_of(event.reference_time);
}

const std::optional<CalendarTime>& Analysis::reference_calendar(const Event& event) const {
  const WorkFile* file = event.reference_time ? nullptr : file_at(files, event.range.start);
  return file ? file->day : passage.calendar_of(event.reference_time);
}

std::optional<EventId> Analysis::event_at(Place place) const { return find_event(events, place); }

std::optional<EventId> Analysis::clause_event(Place place) const {
  return find_clause_event(events, parse(place.sentence), place);
}

}  // namespace thence

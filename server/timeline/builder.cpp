#include "timeline/builder.h"

#include <algorithm>
#include <limits>
#include <map>

#include "base/capitalized.h"
#include "base/words.h"
#include "ide/descriptions.h"
#include "ide/record_rows.h"
#include "timeline/file_places.h"

namespace thence {
namespace {

constexpr std::size_t kQuotedBytes = 80;

class Gatherer {
 public:
  Gatherer(const Analysis& analysis, const std::vector<Diagnostic>& diagnostics,
           std::string_view id, const TimelineBuilder::RangeOf& range_of,
           const ide::Timeline& timeline, ide::NameCache& names)
      : analysis_(analysis),
        diagnostics_(diagnostics),
        range_of_(range_of),
        timeline_(timeline),
        places_(analysis, id),
        people_(ide::people_of(analysis, timeline.entries(), names)),
        by_entity_(analysis.entities.all().size()),
        data_{.id = std::string(id),
              .date = analysis.date,
              .reader = analysis.reader,
              .is_work = !analysis.files.empty()} {
    for (const ide::TimelinePerson& person : people_) {
      by_entity_[person.id] = &person;
      if (person.is_main) main_.push_back(&person);
    }
    for (std::uint32_t n = 0; n < diagnostics.size(); ++n) {
      if (ide::is_contradiction(diagnostics[n]))
        contradictions_.emplace(diagnostics[n].range.start, n);
    }
  }

  TimelineData run() && {
    add_rows();
    add_conflicts();
    data_.people.reserve(people_.size());
    for (ide::TimelinePerson& person : people_) {
      data_.people.push_back({person.id, std::move(person.name), std::move(person.aliases),
                              person.born, person.died, person.is_main});
    }
    for (const FilePlaces::File& file : places_.files())
      data_.files.push_back({file.id, file.name});
    return std::move(data_);
  }

 private:
  TimelinePlace place_of(Range range) const {
    const FilePlaces::Place place = places_.place_of(range);
    return {.file = static_cast<std::uint32_t>(place.file - places_.files().data()),
            .start = place.start,
            .end = place.end,
            .line = place.line,
            .column = place.column,
            .range = range_of_ ? range_of_(range) : lsp::PositionRange()};
  }

  std::string heading_of(const ide::EventRow& entry) const {
    if (entry.time) return entry.time->words;
    if (entry.is_redated()) return ide::date_in_words(*entry.placed);
    const Event& event = analysis_.events[entry.event];
    return entry.date ? ide::reference_of(analysis_, event)
                      : ide::when(analysis_, event, entry.traits.telling);
  }

  // The chronology may confirm a reference time that was a guess.
  bool is_guess(const ide::EventRow& entry) const {
    if (entry.time) return entry.time->basis == Basis::kGuessed;
    const bool shows_placed = entry.is_redated() || (entry.date && entry.placed);
    return (shows_placed ? entry.placed->basis : analysis_.events[entry.event].basis) ==
           Basis::kGuessed;
  }

  void add_people(TimelineRow& row, const ide::EventRow& entry) const {
    const auto add_age = [&](const ide::TimelinePerson& person) {
      if (const auto age = ide::age_in(analysis_, entry, person))
        row.ages.push_back({person.id, age->least, age->most});
    };
    for (const ide::TimelinePerson* person : main_) add_age(*person);
    for (const EntityId id : entry.people) {
      if (!by_entity_[id]) continue;
      row.people.push_back(id);
      if (!by_entity_[id]->is_main) add_age(*by_entity_[id]);
    }
  }

  void add_event(const ide::EventRow& entry) {
    const Event& event = analysis_.events[entry.event];
    TimelineRow& row = data_.rows.emplace_back(
        TimelineRow{.id = {false, entry.event},
                    .place = place_of(event.range),
                    .text = entry.text,
                    .time = {.when = data_.keep(capitalized(heading_of(entry))),
                             .is_guess = is_guess(entry),
                             .reference = analysis_.reference(event),
                             .anchor = event.anchor,
                             .basis = event.basis,
                             .placed = entry.placed}});
    if (entry.time) row.time.timed = entry.time->basis;
    if (const auto& date = entry.time ? entry.time->date : entry.date)
      row.time.seconds = date->start;
    if (entry.repeats) row.repeats = RowId{false, *entry.repeats};
    for (const std::uint32_t n : entry.conflicts) row.conflicts.push_back(diagnostics_[n].message);
    add_people(row, entry);
  }

  auto contradictions_in(Range range) const {
    return std::ranges::subrange(contradictions_.lower_bound(range.start),
                                 contradictions_.lower_bound(range.end)) |
           std::views::values;
  }

  // A row of a table or list. It has all the fields of an event, so that consumers need no special
  // case.
  void add_record(const ide::RecordRow& record, RowId id) {
    const auto last = record.end ? interval_of(*record.end) : record.date;
    ide::Placement placed{.value = day_of(record.start), .basis = record.basis};
    if (record.date) {
      placed.earliest = record.date->start;
      placed.latest = std::max(record.date->start, last.value_or(*record.date).end - 1);
    }
    const std::string label = ide::head_of(record.label, ide::kContextBytes);
    TimelineRow& row =
        data_.rows.emplace_back(TimelineRow{.id = id,
                                            .place = place_of(record.time_range),
                                            .text = data_.keep(ide::RowText{label, label}),
                                            .time = {.when = data_.keep(capitalized(record.when)),
                                                     .timed = record.basis,
                                                     .reference = to_timex(record.start),
                                                     .basis = record.basis,
                                                     .placed = placed,
                                                     .seconds = placed.earliest}});
    for (const std::uint32_t n : contradictions_in(record.range))
      row.conflicts.push_back(diagnostics_[n].message);
    const std::span<const ide::EventRow> entries = timeline_.entries();
    for (const EventId event : record.events) {
      const auto entry = std::ranges::lower_bound(entries, event, {}, &ide::EventRow::event);
      data_.rows[entry - entries.begin()].repeats = id;
    }
  }

  void add_rows() {
    const std::vector<ide::RecordRow> records = ide::record_rows(analysis_, timeline_.entries());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> starts;  // And the index of each row.
    starts.reserve(timeline_.entries().size() + records.size());
    data_.rows.reserve(starts.capacity());
    for (const ide::EventRow& entry : timeline_.entries()) {
      starts.emplace_back(analysis_.events[entry.event].range.start, data_.rows.size());
      add_event(entry);
    }
    for (std::uint32_t n = 0; n < records.size(); ++n) {
      starts.emplace_back(records[n].time_range.start, data_.rows.size());
      add_record(records[n], {true, n});
    }
    std::ranges::stable_sort(starts);
    for (std::uint32_t n = 0, told = 0; n < starts.size(); ++n) {
      if (n == 0 || starts[n].first != starts[n - 1].first) told = n + 1;
      data_.rows[starts[n].second].told = told;
    }
    put_in_order(records);
  }

  // Puts each record before the first listed event with a later date. Those with no year come last,
  // in the order of the text.
  void put_in_order(std::span<const ide::RecordRow> records) {
    std::vector<std::pair<Moment, std::uint32_t>> waiting;
    waiting.reserve(records.size());
    for (std::uint32_t n = 0; n < records.size(); ++n) {
      waiting.emplace_back(
          records[n].date ? records[n].date->start : std::numeric_limits<Moment>::max(), n);
    }
    std::ranges::sort(waiting);
    auto next = waiting.begin();
    const auto add_records_before = [&](std::optional<Moment> limit) {
      for (; next != waiting.end() && (!limit || next->first < *limit); ++next) {
        data_.order.push_back(static_cast<std::uint32_t>(timeline_.entries().size()) +
                              next->second);
        for (const std::uint32_t n : contradictions_in(records[next->second].range))
          rows_in_[n].push_back({true, next->second});
      }
    };
    data_.order.reserve(data_.rows.size());
    for (const std::uint32_t n : timeline_.order()) {
      const TimelineRow& row = data_.rows[n];
      if (next != waiting.end() && row.is_listed() && row.time.seconds)
        add_records_before(row.time.seconds);
      data_.order.push_back(n);
    }
    add_records_before(std::nullopt);
  }

  ConflictStep step(Range range, const std::string& message) const {
    std::string words;
    for (const char c : analysis_.text(range)) {
      const bool is_space = is_blank(c);
      if (!is_space || !words.ends_with(' ')) words += is_space ? ' ' : c;
    }
    return {ide::head_of(words, kQuotedBytes), message, place_of(range)};
  }

  void add_conflicts() {
    for (const std::uint32_t index : timeline_.order()) {
      const ide::EventRow& entry = timeline_.entries()[index];
      for (const std::uint32_t n : entry.conflicts) rows_in_[n].push_back({false, entry.event});
    }
    for (std::uint32_t n = 0; n < diagnostics_.size(); ++n) {
      const Diagnostic& finding = diagnostics_[n];
      if (!ide::is_contradiction(finding)) continue;
      TimelineConflict conflict{step(finding.range, finding.message), std::string(finding.code),
                                finding.severity, std::move(rows_in_[n])};
      for (const Related& related : finding.related)
        conflict.chain.push_back(step(related.range, related.message));
      data_.conflicts.push_back(std::move(conflict));
    }
  }

  const Analysis& analysis_;
  const std::vector<Diagnostic>& diagnostics_;
  const TimelineBuilder::RangeOf& range_of_;
  const ide::Timeline& timeline_;
  FilePlaces places_;
  std::vector<ide::TimelinePerson> people_;
  std::vector<const ide::TimelinePerson*> by_entity_;
  std::vector<const ide::TimelinePerson*> main_;
  std::multimap<std::uint32_t, std::uint32_t> contradictions_;  // The diagnostics, by their starts.
  std::map<std::uint32_t, std::vector<RowId>> rows_in_;         // By diagnostic.
  TimelineData data_;
};

}  // namespace

TimelineData TimelineBuilder::build(const Analysis& analysis,
                                    const std::vector<Diagnostic>& diagnostics, std::string_view id,
                                    const RangeOf& range_of) & {
  timeline_.update(analysis, diagnostics);
  return Gatherer(analysis, diagnostics, id, range_of, timeline_, names_).run();
}

}  // namespace thence

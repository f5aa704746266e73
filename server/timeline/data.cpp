#include "timeline/data.h"

#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/words.h"
#include "ide/descriptions.h"
#include "ide/record_rows.h"
#include "ide/timeline.h"
#include "ide/timeline_people.h"
#include "timeline/file_places.h"

namespace thence {
namespace {

using Json = nlohmann::json;
using RangeOf = std::function<Json(Range)>;

constexpr std::size_t kContextBytes = 160;
constexpr std::size_t kQuotedBytes = 80;

Json string_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

std::string event_id(EventId id) { return "e" + std::to_string(id + 1); }
std::string person_id(EntityId id) { return "n" + std::to_string(id + 1); }

Json json_of(const ide::Placement& placed) {
  return {{"value", placed.value ? Json(to_timex(*placed.value)) : Json()},
          {"earliest", string_or_null(ide::iso_date(placed.earliest))},
          {"latest", string_or_null(ide::iso_date(placed.latest))},
          {"day", placed.day ? Json(*placed.day) : Json()},
          {"basis", name(placed.basis)}};
}

Json json_of(const ide::TimelinePerson& person) {
  const auto milestone = [](const std::optional<ide::Placement>& placed) {
    if (!placed) return Json();
    return Json{{"when", ide::date_in_words(*placed)},
                {"seconds", *placed->earliest},
                {"guessed", placed->basis == Basis::kGuessed}};
  };
  Json json;
  json["id"] = person_id(person.id);
  json["name"] = person.name;
  json["aliases"] = person.aliases;
  json["born"] = milestone(person.born);
  json["died"] = milestone(person.died);
  json["main"] = person.is_main;
  return json;
}

class TimelineWriter {
 public:
  TimelineWriter(const Analysis& analysis, const std::vector<Diagnostic>& diagnostics,
                 std::string_view id, const RangeOf& range_of)
      : analysis_(analysis),
        diagnostics_(diagnostics),
        id_(id),
        range_of_(range_of),
        places_(analysis, id),
        entries_(ide::timeline_of(analysis, diagnostics)),
        people_(ide::people_of(analysis, entries_)) {
    for (const ide::TimelinePerson& person : people_) {
      by_id_[person.id] = &person;
      if (person.is_main) main_.push_back(person.id);
    }
    for (std::uint32_t n = 0; n < diagnostics.size(); ++n) {
      if (ide::is_contradiction(diagnostics[n]))
        contradictions_.emplace(diagnostics[n].range.start, n);
    }
  }

  Json timeline() {
    const DocumentDate& date = analysis_.date;
    Json json;
    json["schema"] = 1;
    json["id"] = id_;
    json["date"]["value"] = date.value ? Json(to_timex(*date.value)) : Json();
    json["date"]["source"] = name(date.source);
    json["reader"] = name(analysis_.reader);
    json["events"] = events();
    json["conflicts"] = conflicts();
    Json& people = json["people"] = Json::array();
    for (const ide::TimelinePerson& person : people_) people.push_back(json_of(person));
    Json& files = json["files"] = Json::array();
    for (const FilePlaces::File& file : places_.files())
      files.push_back({{"id", file.id}, {"name", file.name}});
    return json;
  }

 private:
  void add_place(Json& json, Range range) {
    const FilePlaces::Place place = places_.place_of(range);
    json["file"] = place.file->id;
    json["start"] = place.start;
    json["end"] = place.end;
    json["line"] = place.line;
    json["column"] = place.column;
    if (!range_of_) return;
    json["range"] = range_of_(range);
    if (!analysis_.files.empty()) json["uri"] = place.file->id;
  }

  std::string heading_of(const ide::TimelineEntry& entry) const {
    if (entry.time) return entry.time->words;
    if (entry.is_redated()) return ide::date_in_words(*entry.placed);
    const Event& event = analysis_.events[entry.event];
    return entry.date ? ide::reference_of(analysis_, event) : ide::when(analysis_, event);
  }

  // The chronology may confirm a reference time that was a guess.
  bool is_guess(const ide::TimelineEntry& entry) const {
    if (entry.time) return entry.time->basis == Basis::kGuessed;
    const bool shows_placed = entry.is_redated() || (entry.date && entry.placed);
    return (shows_placed ? entry.placed->basis : analysis_.events[entry.event].basis) ==
           Basis::kGuessed;
  }

  void add_people(Json& json, const ide::TimelineEntry& entry) const {
    std::vector<EntityId> aged = main_;
    Json& people = json["people"] = Json::array();
    for (const EntityId id : entry.people) {
      if (!by_id_.contains(id)) continue;
      people.push_back(person_id(id));
      if (!by_id_.at(id)->is_main) aged.push_back(id);
    }
    Json& ages = json["ages"] = Json::array();
    for (const EntityId id : aged) {
      if (const auto age = ide::age_in(analysis_, entry, *by_id_.at(id)))
        ages.push_back({{"person", person_id(id)}, {"least", age->least}, {"most", age->most}});
    }
  }

  Json event(const ide::TimelineEntry& entry) {
    const Event& event = analysis_.events[entry.event];
    const Parse& parse = analysis_.parse(event.place.sentence);
    const std::string_view sentence = parse.text;
    const Span word = parse.tokens[event.place.token].span;
    Json json;
    json["id"] = event_id(entry.event);
    json["text"] = slice(sentence, word);
    json["label"] = entry.label;
    json["before"] = ide::tail_of(sentence.substr(0, word.start), kContextBytes);
    json["after"] = ide::head_of(sentence.substr(word.end), kContextBytes);
    json["when"] = ide::capitalized(heading_of(entry));
    json["guessed"] = is_guess(entry);
    json["timed"] = entry.time ? Json(name(entry.time->basis)) : Json();
    json["listed"] = entry.is_listed();
    json["repeats"] = entry.repeats ? Json(event_id(*entry.repeats)) : Json();
    json["reference"] = analysis_.reference(event);
    json["anchor"] = name(event.anchor);
    json["basis"] = name(event.basis);
    json["placed"] = entry.placed ? json_of(*entry.placed) : Json();
    const std::optional<Interval>& date = entry.time ? entry.time->date : entry.date;
    json["seconds"] = date ? Json(date->start) : Json();
    Json& conflicts = json["conflicts"] = Json::array();
    for (const std::uint32_t n : entry.conflicts) conflicts.push_back(diagnostics_[n].message);
    add_people(json, entry);
    add_place(json, event.range);
    return json;
  }

  // A row of a table or list. It has all the keys of an event, so that consumers need no special
  // case.
  Json record(const ide::RecordRow& row, const std::string& id) {
    const auto last = row.end ? interval_of(*row.end) : row.date;
    ide::Placement placed{.value = day_of(row.start), .basis = row.basis};
    if (row.date) placed.earliest = row.date->start;
    if (row.date) placed.latest = std::max(row.date->start, last.value_or(*row.date).end - 1);
    const std::string label = ide::head_of(row.label, kContextBytes);
    Json json{{"id", id},
              {"text", label},
              {"label", label},
              {"before", ""},
              {"after", ""},
              {"when", ide::capitalized(row.when)},
              {"guessed", false},
              {"timed", name(row.basis)},
              {"listed", true},
              {"repeats", nullptr},
              {"reference", to_timex(row.start)},
              {"anchor", name(Anchor::kAt)},
              {"basis", name(row.basis)},
              {"placed", json_of(placed)},
              {"seconds", row.date ? Json(row.date->start) : Json()}};
    for (const char* list : {"conflicts", "people", "ages"}) json[list] = Json::array();
    for (auto found = contradictions_.lower_bound(row.range.start);
         found != contradictions_.end() && found->first < row.range.end; ++found) {
      json["conflicts"].push_back(diagnostics_[found->second].message);
      records_in_[found->second].emplace_back(id);
    }
    add_place(json, row.time_range);
    return json;
  }

  Json::array_t events() {
    const std::vector<ide::RecordRow> rows = ide::record_rows(analysis_, entries_);
    const auto row_id = [](std::size_t n) { return "r" + std::to_string(n + 1); };
    std::map<EventId, std::size_t> repeated;
    std::vector<std::uint32_t> told;  // Where each event and row starts.
    for (std::size_t n = 0; n < rows.size(); ++n) {
      for (const EventId id : rows[n].events) repeated[id] = n;
      told.push_back(rows[n].time_range.start);
    }
    for (const ide::TimelineEntry& entry : entries_)
      told.push_back(analysis_.events[entry.event].range.start);
    std::ranges::sort(told);

    Json::array_t events;
    events.reserve(told.size());
    const auto add = [&](Json json, Range place) {
      json["told"] = std::ranges::lower_bound(told, place.start) - told.begin() + 1;
      events.push_back(std::move(json));
    };
    // Rows with no year come last, in the order of the text.
    const auto moment_of = [&](std::size_t n) {
      return rows[n].date ? rows[n].date->start : std::numeric_limits<Moment>::max();
    };
    std::vector<std::size_t> waiting(rows.size());
    std::iota(waiting.begin(), waiting.end(), 0);
    std::ranges::stable_sort(waiting, {}, moment_of);
    auto next = waiting.begin();
    const auto add_rows_before = [&](std::optional<Moment> limit) {
      for (; next != waiting.end() && (!limit || moment_of(*next) < *limit); ++next)
        add(record(rows[*next], row_id(*next)), rows[*next].time_range);
    };
    for (const ide::TimelineEntry& entry : entries_) {
      Json json = event(entry);
      if (const auto row = repeated.find(entry.event); row != repeated.end()) {
        json["listed"] = false;
        json["repeats"] = row_id(row->second);
      } else if (entry.is_listed() && entry.time->date) {
        add_rows_before(entry.time->date->start);
      }
      add(std::move(json), analysis_.events[entry.event].range);
    }
    add_rows_before(std::nullopt);
    return events;
  }

  Json step(Range range, const std::string& message) {
    std::string words;
    for (const char c : analysis_.text(range)) {
      const bool is_space = is_blank(c);
      if (!is_space || !words.ends_with(' ')) words += is_space ? ' ' : c;
    }
    Json json{{"text", ide::head_of(words, kQuotedBytes)}, {"message", message}};
    add_place(json, range);
    return json;
  }

  Json::array_t conflicts() {
    std::map<std::uint32_t, Json::array_t> events = std::move(records_in_);
    for (const ide::TimelineEntry& entry : entries_) {
      for (const std::uint32_t n : entry.conflicts) events[n].emplace_back(event_id(entry.event));
    }
    Json::array_t conflicts;
    for (std::uint32_t n = 0; n < diagnostics_.size(); ++n) {
      const Diagnostic& finding = diagnostics_[n];
      if (!ide::is_contradiction(finding)) continue;
      Json& json = conflicts.emplace_back(step(finding.range, finding.message));
      json["code"] = finding.code;
      json["severity"] = name(finding.severity);
      json["events"] = std::move(events[n]);
      Json& chain = json["chain"] = Json::array();
      for (const Related& related : finding.related)
        chain.push_back(step(related.range, related.message));
    }
    return conflicts;
  }

  const Analysis& analysis_;
  const std::vector<Diagnostic>& diagnostics_;
  std::string_view id_;
  const RangeOf& range_of_;
  FilePlaces places_;
  std::vector<ide::TimelineEntry> entries_;
  std::vector<ide::TimelinePerson> people_;
  std::map<EntityId, const ide::TimelinePerson*> by_id_;
  std::vector<EntityId> main_;
  std::multimap<std::uint32_t, std::uint32_t> contradictions_;  // The diagnostics, by their starts.
  std::map<std::uint32_t, Json::array_t> records_in_;           // The row ids, by diagnostic.
};

}  // namespace

Json timeline_data(const Analysis& analysis, const std::vector<Diagnostic>& diagnostics,
                   std::string_view id, const RangeOf& range_of) {
  return TimelineWriter(analysis, diagnostics, id, range_of).timeline();
}

}  // namespace thence

#include "timeline/data.h"

#include <map>
#include <nlohmann/json.hpp>

#include "ide/timeline.h"
#include "ide/timeline_people.h"
#include "ide/wording.h"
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
    json["told"] = entry.told + 1;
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

  Json::array_t events() {
    Json::array_t events;
    events.reserve(entries_.size());
    for (const ide::TimelineEntry& entry : entries_) events.push_back(event(entry));
    return events;
  }

  Json step(Range range, const std::string& message) {
    std::string words;
    for (const char c : analysis_.text(range)) {
      const bool is_space = c == ' ' || c == '\t' || c == '\r' || c == '\n';
      if (!is_space || !words.ends_with(' ')) words += is_space ? ' ' : c;
    }
    Json json{{"text", ide::head_of(words, kQuotedBytes)}, {"message", message}};
    add_place(json, range);
    return json;
  }

  Json::array_t conflicts() {
    std::map<std::uint32_t, Json::array_t> events;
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
};

}  // namespace

Json timeline_data(const Analysis& analysis, const std::vector<Diagnostic>& diagnostics,
                   std::string_view id, const RangeOf& range_of) {
  return TimelineWriter(analysis, diagnostics, id, range_of).timeline();
}

}  // namespace thence

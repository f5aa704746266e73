#include "output/timeline_json.h"

#include "output/json_writer.h"

namespace thence {
namespace {

// Roughly, to allocate the text once.
constexpr std::size_t kBytesOfRow = 800;

class TimelineWriter {
 public:
  TimelineWriter(const TimelineData& timeline, std::string& text)
      : timeline_(timeline), json_(text) {}

  void whole(std::string_view result_id) {
    json_.object([&] {
      common_members(result_id);
      json_.key("events").objects(timeline_.in_order(),
                                  [&](const TimelineRow& row) { members(row); });
      json_.key("people").objects(timeline_.people, [&](const PersonRow& row) { members(row); });
    });
  }

  void changes(const TimelineChanges& changes, std::string_view result_id,
               std::string_view previous_id) {
    json_.object([&] {
      common_members(result_id);
      json_.key("changes").object([&] {
        json_.key("previousResultId").string(previous_id);
        json_.key("ids").object([&] {
          id_shifts("e", changes.event_ids);
          id_shifts("r", changes.record_ids);
          id_shifts("n", changes.person_ids);
        });
        json_.key("moves").objects(changes.moves, [&](const ShiftStep<RowShift>& step) {
          integer("from", step.from);
          integer("told", step.by.told);
          integer("start", step.by.start);
          integer("line", step.by.line);
          integer("column", step.by.column);
          integer("character", step.by.character);
        });
        parts("events", changes.events, timeline_.rows);
        parts("people", changes.people, timeline_.people);
      });
    });
  }

 private:
  void integer(std::string_view key, std::optional<std::int64_t> value) {
    json_.key(key).raw(value ? std::to_string(*value) : "null");
  }
  void boolean(std::string_view key, bool value) { json_.key(key).raw(value ? "true" : "false"); }
  void person_id(EntityId id) { json_.string("n" + std::to_string(id + 1)); }
  void strings(std::string_view key, const std::vector<std::string>& texts) {
    json_.key(key).array([&] {
      for (const std::string& text : texts) json_.string(text);
    });
  }

  void id_shifts(std::string_view letter, const IdShifts& steps) {
    json_.key(letter).objects(steps, [&](const ShiftStep<std::int64_t>& step) {
      integer("from", step.from + 1);
      integer("by", step.by);
    });
  }

  template <typename Item>
  void parts(std::string_view key, const std::vector<ListPart>& list,
             const std::vector<Item>& items) {
    json_.key(key).array([&] {
      for (const ListPart part : list) {
        if (part.count == 0) {
          json_.object([&] { members(items[part.start]); });
          continue;
        }
        json_.array([&] {
          json_.number(part.start);
          json_.number(part.start + part.count);
        });
      }
    });
  }

  void common_members(std::string_view result_id) {
    integer("schema", 1);
    json_.key("id").string(timeline_.id);
    if (timeline_.version) integer("version", timeline_.version);
    if (!result_id.empty()) json_.key("resultId").string(result_id);
    json_.key("date").object([&] {
      const DocumentDate& date = timeline_.date;
      json_.key("value").string_or_null(date.value ? to_timex(*date.value) : "");
      json_.key("source").string(name(date.source));
    });
    json_.key("reader").string(name(timeline_.reader));
    json_.key("files").objects(timeline_.files, [&](const TimelineFile& file) {
      json_.key("id").string(file.id);
      json_.key("name").string(file.name);
    });
    json_.key("conflicts").objects(timeline_.conflicts, [&](const TimelineConflict& conflict) {
      json_.key("code").string(conflict.code);
      json_.key("severity").string(name(conflict.severity));
      members(conflict);
      json_.key("events").array([&] {
        for (const RowId id : conflict.events) json_.string(to_string(id));
      });
      json_.key("chain").objects(conflict.chain, [&](const ConflictStep& step) { members(step); });
    });
  }

  void position(std::string_view key, lsp::Position at) {
    json_.key(key).object([&] {
      json_.key("line").number(static_cast<std::uint32_t>(at.line));
      json_.key("character").number(static_cast<std::uint32_t>(at.column));
    });
  }

  void members(const TimelinePlace& place) {
    const std::string& file = timeline_.files[place.file].id;
    json_.key("file").string(file);
    json_.key("start").number(place.start);
    json_.key("end").number(place.end);
    json_.key("line").number(place.line);
    json_.key("column").number(place.column);
    if (!timeline_.version) return;
    json_.key("range").object([&] {
      position("start", place.range.start);
      position("end", place.range.end);
    });
    if (timeline_.is_work) json_.key("uri").string(file);
  }

  void members(const ConflictStep& step) {
    json_.key("text").string(step.text);
    json_.key("message").string(step.message);
    members(step.place);
  }

  void members(const TimelineRow::Time& time) {
    json_.key("when").string(time.when);
    boolean("guessed", time.is_guess);
    json_.key("timed").string_or_null(time.timed ? name(*time.timed) : "");
    json_.key("reference").string(time.reference);
    json_.key("anchor").string(name(time.anchor));
    json_.key("basis").string(name(time.basis));
    integer("seconds", time.seconds);
    const std::optional<ide::Placement>& placed = time.placed;
    if (!placed) return json_.key("placed").null();
    json_.key("placed").object([&] {
      json_.key("value").string_or_null(placed->value ? to_timex(*placed->value) : "");
      json_.key("earliest").string_or_null(ide::iso_date(placed->earliest));
      json_.key("latest").string_or_null(ide::iso_date(placed->latest));
      integer("day", placed->day);
      json_.key("basis").string(name(placed->basis));
    });
  }

  void members(const TimelineRow& row) {
    json_.key("id").string(to_string(row.id));
    json_.key("told").number(row.told);
    json_.key("text").string(row.text->word);
    json_.key("label").string(row.text->label);
    json_.key("before").string(row.text->before);
    json_.key("after").string(row.text->after);
    members(row.time);
    boolean("listed", row.is_listed());
    json_.key("repeats").string_or_null(row.repeats ? to_string(*row.repeats) : "");
    strings("conflicts", row.conflicts);
    json_.key("people").array([&] {
      for (const EntityId id : row.people) person_id(id);
    });
    json_.key("ages").objects(row.ages, [&](const TimelineRow::Age& age) {
      json_.key("person");
      person_id(age.person);
      integer("least", age.least);
      integer("most", age.most);
    });
    members(row.place);
  }

  void milestone(std::string_view key, const std::optional<ide::Placement>& placed) {
    if (!placed) return json_.key(key).null();
    json_.key(key).object([&] {
      json_.key("when").string(ide::date_in_words(*placed));
      integer("seconds", placed->earliest);
      boolean("guessed", placed->basis == Basis::kGuessed);
    });
  }

  void members(const PersonRow& person) {
    json_.key("id");
    person_id(person.id);
    json_.key("name").string(person.name);
    strings("aliases", person.aliases);
    milestone("born", person.born);
    milestone("died", person.died);
    boolean("main", person.is_main);
  }

  const TimelineData& timeline_;
  JsonWriter json_;
};

}  // namespace

std::string timeline_as_json(const TimelineData& timeline, std::string_view result_id) {
  std::string text;
  text.reserve(timeline.order.size() * kBytesOfRow);
  TimelineWriter(timeline, text).whole(result_id);
  return text;
}

std::string timeline_changes_as_json(const TimelineData& timeline, const TimelineChanges& changes,
                                     std::string_view result_id, std::string_view previous_id) {
  std::string text;
  TimelineWriter(timeline, text).changes(changes, result_id, previous_id);
  return text;
}

}  // namespace thence

// `--format json`, as docs/json.md describes it.
#include <array>
#include <charconv>
#include <future>
#include <utility>

#include "ide/entity_list.h"
#include "ide/lookup.h"
#include "ide/placement.h"
#include "output/json_writer.h"
#include "output/outputs.h"
#include "output/work_part.h"

namespace thence {
namespace {

constexpr int kSchema = 1;

using JsonPart = std::function<std::string()>;

void write_name(JsonWriter& json, const DocumentName& name) {
  json.key("schema").number(kSchema);
  json.key("id").raw(name.json);
}

class ReportWriter {
 public:
  ReportWriter(JsonWriter& json, const Report& report)
      : json_(json), report_(report), analysis_(report.analysis) {}

  void opening() {
    write_name(json_, report_.name);
    json_.key("date").object([&] {
      const DocumentDate& date = date_in(report_);
      json_.key("value").string_or_null(date.value ? to_timex(*date.value) : "");
      json_.key("source").string(name(date.source));
    });
    const WorkPart* part = report_.name.part;
    json_.key("reader").string(name(part ? part->reader : analysis_.reader));
  }

  // The objects of an array, without its brackets.
  template <typename Item>
  void elements(std::span<const Item> items) {
    for (const Item& item : items) json_.object([&] { members(item); });
  }

  void members(const Time& time) {
    id("id", 't', &time - analysis_.times.data());
    range_and_text(time.range);
    json_.key("type").string(name(time.type));
    json_.key("value").string(time.value);
    json_.key("mod").string_or_null(time.mod);
    json_.key("basis").string(name(time.basis));
  }

  void members(const Then& then) {
    range(then.range);
    json_.key("class").string(name(then.then_class));
    json_.key("confidence").fraction(then.confidence());
    json_.key("antecedent");
    then.antecedent ? json_.object([&] { antecedent(*then.antecedent); }) : json_.null();
  }

  void members(const Anaphor& cousin) {
    range_and_text(cousin.range);
    json_.key("relation").string(name(cousin.side));
    json_.key("antecedent").object([&] { antecedent(*cousin.antecedent); });
  }

  void members(const Event& event) {
    const Clause* clause = event.clause;
    id("id", 'e', &event - analysis_.events.data());
    range_and_text(event.range);
    json_.key("class").string_or_null(name(event.event_class));
    json_.key("tense").string(name(clause != nullptr ? clause->tense : Tense::kNone));
    json_.key("aspect").string(name(clause != nullptr ? clause->aspect : Aspect::kNone));
    json_.key("clause");
    if (clause == nullptr) {
      json_.null();
    } else {
      json_.object([&] {
        json_.key("type").string(name(clause->type));
        range(analysis_.clause_range(event));
      });
    }
    json_.key("reference").string_or_null(analysis_.reference(event));
    json_.key("move").string(name(event.move));
    json_.key("anchor").string(name(event.anchor));
    json_.key("basis").string(name(event.basis));
    json_.key("placed");
    const auto placed = ide::place_event(analysis_, event);
    placed ? json_.object([&] { placement(*placed); }) : json_.null();
  }

  void members(const Link& link) {
    id("from", 'e', link.from);
    id("to", 'e', link.to);
    json_.key("rel").string(name(link.order));
    json_.key("basis").string(name(link.basis));
  }

  void entities() {
    const WorkPart* part = report_.name.part;
    const std::vector<ListedEntity> all =
        part ? std::vector<ListedEntity>() : list_entities(analysis_);
    const std::span<const ListedEntity> listed = part ? part->entities : all;
    json_.key("entities").objects(listed, [&](const ListedEntity& each) {
      id("id", 'n', each.id);
      json_.key("name").string(each.name);
      json_.key("kind").string(name(each.kind));
      const bool has_life = each.kind != EntityKind::kEvent;
      life_date("born", has_life ? ide::place_birth(analysis_, each.id) : std::nullopt);
      life_date("died", has_life ? ide::place_death(analysis_, each.id) : std::nullopt);
      json_.key("mentions").objects(each.mentions, [&](const ListedMention& mention) {
        range(mention.range);
        json_.key("basis").string(name(mention.basis));
      });
    });
  }

  void diagnostics() {
    json_.key("diagnostics").objects(report_.diagnostics, [&](const Diagnostic& diagnostic) {
      const SourceIndex::Position position = report_.index.position(diagnostic.range.start);
      json_.key("code").string(diagnostic.code);
      json_.key("severity").string(name(diagnostic.severity));
      range(diagnostic.range);
      json_.key("line").number(position.line);
      json_.key("column").number(position.column);
      json_.key("message").string(diagnostic.message);
      json_.key("related").objects(diagnostic.related, [&](const Related& related) {
        range(related.range);
        json_.key("message").string(related.message);
      });
      json_.key("fixes").objects(diagnostic.fixes, [&](const Fix& fix) {
        json_.key("title").string(fix.title);
        json_.key("safe").raw(fix.safe ? "true" : "false");
        json_.key("edits").objects(fix.edits, [&](const Edit& edit) {
          range(edit.range);
          json_.key("text").string(edit.text);
        });
      });
    });
  }

 private:
  void id(std::string_view key, char letter, std::ptrdiff_t position) {
    std::array<char, 24> text = {'"', letter};
    char* end = std::to_chars(&text[2], &text.back(), position + 1).ptr;
    *end++ = '"';
    json_.key(key).raw({text.data(), end});
  }

  void range(Range bytes) {
    if (const WorkFile* file = other_file(report_, bytes)) json_.key("file").string(file->id);
    json_.key("start").number(report_.index.code_points_before(bytes.start));
    json_.key("end").number(report_.index.code_points_before(bytes.end));
  }

  void range_and_text(Range bytes) {
    range(bytes);
    json_.key("text").string(analysis_.text(bytes));
  }

  void placement(const ide::Placement& placed) {
    json_.key("value").string_or_null(placed.value ? to_timex(*placed.value) : "");
    json_.key("earliest").string_or_null(ide::iso_date(placed.earliest));
    json_.key("latest").string_or_null(ide::iso_date(placed.latest));
    json_.key("day");
    placed.day ? json_.signed_number(*placed.day) : json_.null();
    json_.key("basis").string(name(placed.basis));
  }

  void life_date(std::string_view key, const std::optional<ide::Placement>& placed) {
    const bool is_known = placed && placed->is_narrow() && placed->value;
    json_.key(key).string_or_null(is_known ? to_timex(*placed->value) : "");
  }

  void antecedent(const Antecedent& found) {
    json_.key("kind").string(name(found.kind));
    if (found.kind == AntecedentKind::kNone) {
      for (const std::string_view key : {"start", "end", "text"}) json_.key(key).null();
    } else {
      range_and_text(found.range);
    }
    json_.key("value").string_or_null(ide::value_of(analysis_, found));
    json_.key("confidence").fraction(found.probability);
  }

  JsonWriter& json_;
  const Report& report_;
  const Analysis& analysis_;
};

// `text`, followed by what `write` writes.
template <typename Write>
std::string written(std::string text, const Report& report, const Write& write) {
  JsonWriter json(text);
  ReportWriter writer(json, report);
  write(writer);
  return text;
}

template <typename Item>
void add_array(std::string_view key, std::span<const Item> items, const Report& report,
               std::vector<JsonPart>& parts) {
  // A part then stays in the processor's cache, and its memory serves the next.
  constexpr std::size_t kItemsInPart = 256;
  std::string lead = std::string(",\"").append(key).append("\":[");
  do {
    const std::span<const Item> own = items.first(std::min(items.size(), kItemsInPart));
    items = items.subspan(own.size());
    parts.emplace_back([&report, own, lead = std::exchange(lead, ","), is_last = items.empty()] {
      std::string text = written(lead, report, [&](ReportWriter& writer) { writer.elements(own); });
      if (is_last) text += ']';
      return text;
    });
  } while (!items.empty());
}

}  // namespace

std::string findings_as_json(const Report& report) {
  return written("{", report,
                 [](ReportWriter& writer) {
                   writer.opening();
                   writer.diagnostics();
                 }) +
         "}\n";
}

std::vector<JsonPart> analysis_as_json_parts(const Report& report) {
  const Analysis& analysis = report.analysis;
  // The entities cannot be divided, so the first part starts on them, and no thread is left waiting
  // for them at the end.
  const auto entities =
      std::async(std::launch::deferred, [&report] {
        return written(",", report, [](ReportWriter& writer) { writer.entities(); });
      }).share();
  std::vector<JsonPart> parts{[&report, entities] {
    entities.wait();
    return written("{", report, [](ReportWriter& writer) { writer.opening(); });
  }};
  const auto sentence = [&](const Link& link) { return analysis.events[link.from].place.sentence; };
  add_array("times", items_in(report, analysis.times, &Time::sentence), report, parts);
  add_array("thens", items_in(report, analysis.thens, kSentenceOf), report, parts);
  add_array("anaphors", items_in(report, analysis.cousins, kSentenceOf), report, parts);
  add_array("events", items_in(report, analysis.events, kSentenceOf), report, parts);
  add_array("links", items_in(report, analysis.links, sentence), report, parts);
  parts.emplace_back([entities] { return entities.get(); });
  parts.emplace_back([&report] {
    return written(",", report, [](ReportWriter& writer) { writer.diagnostics(); }) + "}\n";
  });
  return parts;
}

std::string analysis_as_json(const Report& report) {
  std::string line;
  for (const JsonPart& part : analysis_as_json_parts(report)) line += part();
  return line;
}

std::string error_as_json(const DocumentName& name, std::string_view message) {
  std::string line;
  JsonWriter json(line);
  json.object([&] {
    write_name(json, name);
    json.key("error").string(message);
  });
  return line + '\n';
}

}  // namespace thence

// Findings for continuous integration: SARIF 2.1.0, and GitHub's workflow commands.
#include <fmt/core.h>

#include "checks/check.h"
#include "markup/scan.h"
#include "output/json_writer.h"
#include "output/outputs.h"

namespace thence {
namespace {

template <typename Test>
std::string percent_encoded(std::string_view text, Test needs_it) {
  std::string encoded;
  for (const char c : text) {
    encoded +=
        needs_it(c) ? fmt::format("%{:02X}", static_cast<unsigned char>(c)) : std::string(1, c);
  }
  return encoded;
}

// Both formats have two levels of their own, and one for all that is milder.
std::string_view level(Severity severity, std::string_view milder) {
  return severity <= Severity::kWarning ? name(severity) : milder;
}

void write_text(JsonWriter& json, std::string_view key, std::string_view text) {
  json.key(key).object([&] { json.key("text").string(text); });
}

class SarifWriter {
 public:
  SarifWriter(std::string& out, const Report& report)
      : json_(out),
        index_(report.index),
        uri_((report.name.text.starts_with('/') ? "file://" : "") +
             percent_encoded(report.name.text,
                             [](char c) { return !is_alphanumeric(c) && !is_among(c, "/-._~"); })) {
  }

  void result(const Diagnostic& diagnostic) {
    json_.object([&] {
      json_.key("ruleId").string(diagnostic.code);
      json_.key("level").string(level(diagnostic.severity, "note"));
      write_text(json_, "message", diagnostic.message);
      json_.key("locations").array([&] { json_.object([&] { location(diagnostic.range); }); });
      json_.key("relatedLocations").objects(diagnostic.related, [&](const Related& related) {
        json_.key("id").number(static_cast<std::uint64_t>(&related - diagnostic.related.data()));
        location(related.range);
        write_text(json_, "message", related.message);
      });
      json_.key("fixes").objects(diagnostic.fixes, [&](const Fix& fix) {
        write_text(json_, "description", fix.title);
        json_.key("artifactChanges").array([&] { json_.object([&] { change(fix); }); });
      });
    });
  }

 private:
  void artifact() {
    json_.key("artifactLocation").object([&] { json_.key("uri").string(uri_); });
  }

  void region(std::string_view key, Range range) {
    const SourceIndex::Position start = index_.position(range.start);
    const SourceIndex::Position end = index_.position(range.end);
    json_.key(key).object([&] {
      json_.key("startLine").number(start.line);
      json_.key("startColumn").number(start.column);
      json_.key("endLine").number(end.line);
      json_.key("endColumn").number(end.column);
    });
  }

  void location(Range range) {
    json_.key("physicalLocation").object([&] {
      artifact();
      region("region", range);
    });
  }

  void change(const Fix& fix) {
    artifact();
    json_.key("replacements").objects(fix.edits, [&](const Edit& edit) {
      region("deletedRegion", edit.range);
      write_text(json_, "insertedContent", edit.text);
    });
  }

  JsonWriter json_;
  const SourceIndex& index_;
  std::string uri_;
};

}  // namespace

std::string findings_as_sarif(const Report& report) {
  std::string results;
  SarifWriter writer(results, report);
  for (const Diagnostic& diagnostic : report.diagnostics) writer.result(diagnostic);
  return results;
}

Frame sarif_frame(std::string_view version) {
  std::string driver;
  JsonWriter json(driver);
  json.object([&] {
    json.key("name").string("thence");
    json.key("version").string(version);
    json.key("rules").objects(all_checks(), [&](const Check* check) {
      json.key("id").string(check->name);
      write_text(json, "shortDescription", check->what);
      write_text(json, "fullDescription", check->why);
      json.key("defaultConfiguration").object([&] {
        json.key("enabled").raw(check->severity == Severity::kOff ? "false" : "true");
        json.key("level").string(level(check->severity, "note"));
      });
    });
  });
  return {R"({"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",)"
          R"("runs":[{"tool":{"driver":)" +
              driver + R"(},"columnKind":"unicodeCodePoints","results":[)",
          ",", "]}]}\n"};
}

std::string findings_as_github(const Report& report) {
  const auto escaped = [](std::string_view text, std::string_view marks) {
    return percent_encoded(printable(text), [marks](char c) { return is_among(c, marks); });
  };
  std::string commands;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    const SourceIndex::Position start = report.index.position(diagnostic.range.start);
    const SourceIndex::Position end = report.index.position(diagnostic.range.end);
    // GitHub takes columns only for an annotation on one line.
    const std::string columns =
        start.line == end.line ? fmt::format(",col={},endColumn={}", start.column, end.column) : "";
    commands += fmt::format("::{} file={},line={},endLine={}{},title={}::{}",
                            level(diagnostic.severity, "notice"), escaped(report.name.text, "%:,"),
                            start.line, end.line, columns, diagnostic.code,
                            escaped(diagnostic.message, "%"));
    for (const Related& related : diagnostic.related) {
      commands += fmt::format("%0ALine {}: {}", report.index.position(related.range.start).line,
                              escaped(related.message, "%"));
    }
    commands += '\n';
  }
  return commands;
}

}  // namespace thence

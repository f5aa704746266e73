// Findings for continuous integration: SARIF 2.1.0, and GitHub's workflow commands.
#include <fmt/core.h>

#include <filesystem>

#include "checks/check.h"
#include "markup/scan.h"
#include "output/json_writer.h"
#include "output/outputs.h"
#include "output/work_part.h"
#include "protocol/uri.h"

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

// SARIF and GitHub both have "error" and "warning", and each has its own name for anything milder.
std::string_view level(Severity severity, std::string_view milder) {
  return severity <= Severity::kWarning ? name(severity) : milder;
}

void write_text(JsonWriter& json, std::string_view key, std::string_view text) {
  json.key(key).object([&] { json.key("text").string(text); });
}

// Git stores a symbolic link without the target's lines, so a finding must name the target.
std::string real_path(const std::string& name) {
  namespace fs = std::filesystem;
  std::error_code failure;
  const fs::path here = fs::current_path(failure);
  const fs::path real = fs::canonical(name, failure);
  if (failure || real == (here / name).lexically_normal()) return fs::path(name).generic_string();
  const fs::path relative = real.lexically_relative(here);
  const bool is_inside = !relative.empty() && *relative.begin() != "..";
  return (is_inside && fs::path(name).is_relative() ? relative : real).generic_string();
}

std::string help_for(const Check& check) {
  const std::string setting =
      check.date.empty() ? "" : fmt::format(", in a document of {}", check.date);
  return fmt::format(
      "{0} {1}\n\nFlagged{2}:\n{3}\n\nAccepted:\n{4}\n\nTo switch it off, put \"thence-ignore: "
      "{5}\" in a "
      "comment above the line, or {5} = \"off\" under [checks] in thence.toml.",
      check.what, check.why, setting, check.flagged, check.accepted, check.name);
}

class SarifWriter {
 public:
  SarifWriter(std::string& out, const Report& report)
      : json_(out),
        report_(report),
        index_(report.index),
        uri_(lsp::uri_of(real_path(report.name.text))) {}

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
        json_.key("artifactChanges").array([&] { changes(fix.edits); });
      });
    });
  }

 private:
  void artifact(Range range) {
    const WorkFile* other = other_file(report_, range);
    json_.key("artifactLocation").object([&] {
      json_.key("uri").string(other ? lsp::uri_of(real_path(other->id)) : uri_);
    });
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
      artifact(range);
      region("region", range);
    });
  }

  // Writes one change for each file that the edits touch.
  void changes(std::span<const Edit> edits) {
    const auto file_of = [&](const Edit& edit) { return other_file(report_, edit.range); };
    for (auto first = edits.begin(), end = first; first != edits.end(); first = end) {
      while (end != edits.end() && file_of(*end) == file_of(*first)) ++end;
      json_.object([&] { change({first, end}); });
    }
  }

  void change(std::span<const Edit> edits) {
    artifact(edits.front().range);
    json_.key("replacements").objects(edits, [&](const Edit& edit) {
      region("deletedRegion", edit.range);
      write_text(json_, "insertedContent", edit.text);
    });
  }

  JsonWriter json_;
  const Report& report_;
  const SourceIndex& index_;
  std::string uri_;
};

}  // namespace

std::string findings_as_sarif(const Report& report) {
  std::string results;
  if (report.diagnostics.empty()) return results;
  SarifWriter writer(results, report);
  for (const Diagnostic& diagnostic : report.diagnostics) writer.result(diagnostic);
  return results;
}

Envelope sarif_envelope(std::string_view version) {
  std::string driver;
  JsonWriter json(driver);
  json.object([&] {
    json.key("name").string("thence");
    json.key("version").string(version);
    json.key("rules").objects(all_checks(), [&](const Check* check) {
      json.key("id").string(check->name);
      write_text(json, "shortDescription", check->what);
      write_text(json, "fullDescription", check->why);
      write_text(json, "help", help_for(*check));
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
  if (report.diagnostics.empty()) return commands;
  const std::string file = escaped(real_path(report.name.text), "%:,");
  for (const Diagnostic& diagnostic : report.diagnostics) {
    const SourceIndex::Position start = report.index.position(diagnostic.range.start);
    const SourceIndex::Position end = report.index.position(diagnostic.range.end);
    // GitHub takes columns only for an annotation on one line.
    const std::string columns =
        start.line == end.line ? fmt::format(",col={},endColumn={}", start.column, end.column) : "";
    commands += fmt::format("::{} file={},line={},endLine={}{},title={}::{}",
                            level(diagnostic.severity, "notice"), file, start.line, end.line,
                            columns, diagnostic.code, escaped(diagnostic.message, "%"));
    for (const Related& related : diagnostic.related) {
      const WorkFile* other = other_file(report, related.range);
      commands +=
          fmt::format("%0ALine {}{}: {}", report.index.position(related.range.start).line,
                      other ? " of " + escaped(other->id, "%") : "", escaped(related.message, "%"));
    }
    commands += '\n';
  }
  return commands;
}

}  // namespace thence

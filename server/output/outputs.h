// The output formats for one document's result. None keeps state, so any thread may call them.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "checks/diagnostic.h"
#include "document/analysis.h"
#include "output/source_index.h"
#include "output/terminal.h"

namespace thence {

struct WorkPart;

struct DocumentName {
  std::string text;                // A path, or a row's id.
  std::string json;                // The same as a JSON value. A row's id may be a number or null.
  const WorkPart* part = nullptr;  // Set if the document is one file of a work's analysis.
};

struct Report {
  const DocumentName& name;
  const Analysis& analysis;
  std::span<const Diagnostic> diagnostics;
  const SourceIndex& index;
};

std::string findings_as_text(const Report&, Palette);
std::string findings_as_json(const Report&);
std::string findings_as_github(const Report&);
// Only the members of `results`, since one log holds those of every document.
std::string findings_as_sarif(const Report&);

std::string analysis_as_text(const Report&, Palette);
std::string analysis_as_json(const Report&);
// The same text in parts, so that it can be printed without being held whole. The parts may be
// written in any order and on any thread, while the report lasts.
std::vector<std::function<std::string()>> analysis_as_json_parts(const Report&);
// A TimeML element, without an XML declaration.
std::string analysis_as_timeml(const Report&);

// Which events a timeline lists. By default, those that have a time.
struct TimelineOptions {
  bool all = false;
  std::optional<std::string> person;
};

// The format is as `--format` names it. It fails if the text has no such person.
Result<std::string> timeline_as(std::string_view format, const Report&, const TimelineOptions&);

std::string error_as_json(const DocumentName&, std::string_view message);

// What stands before, between and after the documents.
struct Envelope {
  std::string opening;
  std::string separator;
  std::string closing;
};

Envelope sarif_envelope(std::string_view version);
Envelope timeml_envelope(bool many_documents);

}  // namespace thence

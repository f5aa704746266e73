#include "cli/input_warnings.h"

#include <fmt/core.h>

#include <filesystem>

#include "checks/quoted_words.h"
#include "checks/scene_comment.h"
#include "checks/suppression.h"
#include "cli/usage.h"
#include "config/nearest.h"
#include "markup/includes.h"

namespace thence {

std::vector<std::string> input_warnings(const Report& report) {
  std::vector<std::string> warnings;
  // A work's warnings come from each of its files in turn.
  if (!report.analysis.files.empty()) return warnings;
  const auto add = [&](Range range, std::string_view message) {
    warnings.push_back(fmt::format("{}:{}: {}", report.name.text,
                                   report.index.position(range.start).line, message));
  };
  const auto check_date = [&](Range range, std::string_view text, DateSource source) {
    if (report.analysis.date.source <= source) return;
    const Result<CalendarTime> date = parse_date(text);
    if (!date) add(range, "the document's date is not used: " + date.error().message);
  };

  const Prose& prose = report.analysis.prose;
  if (prose.date) check_date(prose.date->range, prose.date->text, DateSource::kMetadata);
  for (const Directive& directive : prose.directives) {
    if (directive.kind == Directive::Kind::kDate) {
      check_date(directive.range, directive.argument, DateSource::kComment);
    } else if (directive.kind == Directive::Kind::kScene) {
      if (const auto problem = checks::problem_with_scene(directive.argument))
        add(directive.range, *problem);
    } else if (const auto code = checks::unknown_code(directive.argument)) {
      add(directive.range, unknown_name("check", *code, check_names()).message);
    } else if (directive.kind == Directive::Kind::kIgnoreAt &&
               !checks::quoted_words_in(directive.argument)) {
      add(directive.range, checks::kNothingQuoted);
    }
  }
  for (const UnreadPassage& passage : prose.unread) add(passage.range, passage.message);
  return warnings;
}

std::optional<std::string> unread_includes_warning(const std::string& name, std::string_view source,
                                                   Format format) {
  const std::vector<Include> includes =
      find_includes(source, format, std::filesystem::path(name).filename().string());
  if (includes.empty()) return std::nullopt;
  return fmt::format(
      "{}:{}: its includes were not read ({}); --work reads them with it, as one work", name,
      SourceIndex(source).position(includes.front().range.start).line,
      counted(includes.size(), "file"));
}

}  // namespace thence

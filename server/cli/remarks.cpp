#include "cli/remarks.h"

#include <fmt/core.h>

#include "checks/check.h"
#include "cli/usage.h"
#include "config/nearest.h"
#include "markup/scan.h"

namespace thence {
namespace {

std::optional<Error> unknown_check(std::string_view codes) {
  const auto in_code = [](char c) { return is_alphanumeric(c) || is_among(c, "-_"); };
  // After a dash or a bracket the writer may give a reason.
  for (std::size_t at = 0; is_ascii_letter(char_at(codes, at));) {
    const std::size_t end = skip_while(codes, at, in_code);
    const std::string code = lower_case(codes.substr(at, end - at));
    if (find_check(code) == nullptr) return unknown_name("check", code, check_names());
    at = skip_any(codes, end, " \t,");
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> remarks_on(const Report& report) {
  std::vector<std::string> remarks;
  const auto add = [&](Range range, std::string_view message) {
    remarks.push_back(fmt::format("{}:{}: {}", report.name.text,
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
    } else if (const std::optional<Error> error = unknown_check(directive.argument)) {
      add(directive.range, error->message);
    }
  }
  return remarks;
}

}  // namespace thence

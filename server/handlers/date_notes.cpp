#include "handlers/date_notes.h"

#include <algorithm>

#include "handlers/assumed_date.h"

namespace thence {
namespace {

bool mentions(const ide::Hover& hover, std::string_view words) {
  return std::ranges::any_of(hover.paragraphs, [&](const ide::Paragraph& paragraph) {
    return std::ranges::any_of(
        paragraph, [&](const ide::Run& run) { return run.text.find(words) != std::string::npos; });
  });
}

// "Tuesday, January 6" and "tomorrow", but not "the next day", which a story places.
bool needs_a_date(const Time& time) {
  const std::optional<CalendarTime>& when = time.calendar;
  return when && !when->year && !time.impossible && time.origin != Origin::kStory &&
         (when->month || when->weekday || time.origin == Origin::kDocumentDate);
}

}  // namespace

void add_date_note(ide::Hover& hover, const Analysis& analysis, std::uint32_t offset,
                   Format format) {
  const DocumentDate& date = analysis.date_at(offset);
  const Time* time = ide::time_word_at(analysis, offset).time;
  const auto comment = [&](const std::string& day) {
    return ide::Run{comment_in(format, "thence-date: " + day), ide::Run::Style::kCode};
  };
  if (date.source == DateSource::kAssumed && mentions(hover, "document’s date")) {
    hover.paragraphs.push_back({{assumption_in_words(analysis) + " To settle it, write "},
                                comment(to_timex(*date.value)),
                                {" near the top."}});
  } else if (!date.value && time && needs_a_date(*time)) {
    const char* lead =
        mentions(hover, "thence-date") ? "Write " : "To place it, give the document a date: write ";
    hover.paragraphs.push_back({{lead}, comment("YYYY-MM-DD"), {" near the top."}});
  }
}

}  // namespace thence

// The timeline in each of its formats. The document's words are escaped, so that they cannot become
// markup, script or a terminal's control codes.
#include <fmt/core.h>

#include <bit>
#include <numeric>
#include <utility>

#include "base/words.h"
#include "ide/descriptions.h"
#include "output/outputs.h"
#include "output/timeline_json.h"
#include "timeline/builder.h"
#include "timeline/page.h"
#include "timeline/selection.h"
#include "timeline/table.h"

namespace thence {
namespace {

// Covers every string that the text, the tables and Mermaid show.
void make_printable(TimelineData& timeline) {
  const auto mend = [](auto&... texts) { ((texts = printable(texts)), ...); };
  mend(timeline.id);
  for (TimelineFile& file : timeline.files) mend(file.id, file.name);
  for (PersonRow& person : timeline.people) mend(person.name);
  for (const std::uint32_t n : timeline.order) {
    TimelineRow& row = timeline.rows[n];
    row.time.when = timeline.keep(printable(row.time.when));
    row.text = timeline.keep(ide::RowText{.label = printable(row.text->label)});
  }
  for (TimelineConflict& conflict : timeline.conflicts) {
    mend(conflict.text, conflict.message);
    for (ConflictStep& step : conflict.chain) mend(step.text, step.message);
  }
}

// "  12:5   ", with the file before it in a work.
std::string place_of(const TimelinePlace& place, const TimelineData& timeline) {
  constexpr std::size_t kPlaceWidth = 9;
  std::string text = "  " + (timeline.files.size() > 1 ? timeline.files[place.file].id + ":" : "");
  const std::size_t width = kPlaceWidth + text.size() - 2;
  text += fmt::format("{}:{}", place.line, place.column);
  text.resize(std::max(text.size(), width), ' ');
  return text;
}

std::string conflicts_as_text(const TimelineData& timeline) {
  std::string text;
  for (const TimelineConflict& conflict : timeline.conflicts) {
    text +=
        fmt::format("\nConflict\n{} ! {}\n", place_of(conflict.place, timeline), conflict.message);
    for (const ConflictStep& step : conflict.chain) {
      text += fmt::format("{}   {}\n", place_of(step.place, timeline), step_in_words(step));
    }
  }
  return text;
}

// `left_out` is how many events have no time, and so are not in the timeline.
std::string as_text(const TimelineData& timeline, std::size_t left_out) {
  std::string text;
  std::string_view heading;
  bool any_guess = false;
  for (const TimelineRow& row : timeline.in_order()) {
    if (const std::string_view when = row.time.when; when != heading) {
      heading = when;
      text += fmt::format("{}{}\n", text.empty() ? "" : "\n", when);
    }
    const char mark = !row.conflicts.empty() ? '!' : row.time.is_guess ? '?' : ' ';
    text += fmt::format("{} {} {}\n", place_of(row.place, timeline), mark, row.text->label);
    any_guess = any_guess || mark == '?';
  }
  if (text.empty()) text = timeline.id + (left_out ? ": no event has a time\n" : ": no events\n");
  text += conflicts_as_text(timeline);
  if (any_guess || left_out > 0) text += '\n';
  if (any_guess) text += "? marks an event whose time is a guess.\n";
  if (left_out > 0)
    text += fmt::format("--all also lists {} with no time.\n", counted(left_out, "event"));
  return text;
}

// Mermaid reads "#35;" as the character of that number, and as nothing else.
std::string for_mermaid(std::string_view text) {
  std::string result;
  for (const char c : text) {
    const bool safe =
        is_alphanumeric(c) || static_cast<unsigned char>(c) >= 0x80 || is_among(c, " ,.-'?");
    result += safe ? std::string(1, c) : "#" + std::to_string(c) + ";";
  }
  return result;
}

// Mermaid rejects a text of more characters than this. Counting bytes errs on the safe side.
constexpr std::size_t kMermaidLimit = 50'000;
constexpr std::size_t kLongestTitle = 200;
constexpr std::size_t kRoomForNote = 100;

struct MermaidEvent {
  std::string period;  // The line that heads it.
  std::string line;
  int rank = 0;  // The lowest are kept first.
  bool kept = false;
};

MermaidEvent mermaid_event(const TimelineRow& row) {
  const bool in_conflict = !row.conflicts.empty();
  std::string line = "    : " + for_mermaid(row.text->label);
  if (row.time.is_guess) line += " (a guess)";
  line += in_conflict ? " (in conflict)\n" : "\n";
  const int doubt = (row.time.is_guess ? 2 : 0) + (row.time.seconds ? 0 : 1);
  return {"  " + for_mermaid(row.time.when) + "\n", std::move(line), in_conflict ? 0 : 1 + doubt};
}

// Marks as many as fit. Within a rank it takes every 2^k-th event for smaller and smaller k, so
// that what is kept spans the whole timeline.
void keep_within(std::size_t room, std::vector<MermaidEvent>& events) {
  std::vector<std::size_t> run(events.size());  // The first event under the same heading.
  for (std::size_t i = 1; i < events.size(); ++i) {
    run[i] = events[i].period == events[i - 1].period ? run[i - 1] : i;
  }
  std::vector<std::size_t> order(events.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(
      order, {}, [&](std::size_t i) { return std::pair(events[i].rank, -std::countr_zero(i)); });
  std::vector<bool> has_heading(events.size());
  for (const std::size_t i : order) {
    const std::size_t size =
        events[i].line.size() + (has_heading[run[i]] ? 0 : events[i].period.size());
    if (size > room) continue;
    room -= size;
    events[i].kept = true;
    has_heading[run[i]] = true;
  }
}

std::string as_mermaid(const TimelineData& timeline) {
  std::string text = "timeline\n  title " + for_mermaid(ide::head_of(timeline.id, kLongestTitle));
  std::vector<MermaidEvent> events;
  for (const TimelineRow& row : timeline.in_order()) events.push_back(mermaid_event(row));
  keep_within(kMermaidLimit - kRoomForNote - text.size(), events);
  if (const auto left_out = std::ranges::count(events, false, &MermaidEvent::kept)) {
    text += fmt::format(" - {} of {} events are left out, to fit Mermaid's limit", left_out,
                        events.size());
  }
  text += '\n';
  std::string_view period;
  for (const MermaidEvent& event : events) {
    if (!event.kept) continue;
    if (std::exchange(period, event.period) != event.period) text += event.period;
    text += event.line;
  }
  return text;
}

}  // namespace

Result<std::string> timeline_as(std::string_view format, const Report& report,
                                const TimelineOptions& options) {
  TimelineBuilder builder;
  TimelineData timeline = builder.build(
      report.analysis, {report.diagnostics.begin(), report.diagnostics.end()}, report.name.text);
  std::string title;
  if (options.person) {
    const Result<std::string> name = keep_person(timeline, *options.person);
    if (!name) return name.error();
    title = "The events of " + printable(*name) + "\n\n";
  }
  if (format == "html") return timeline_page(timeline_as_json(timeline), options.all);
  if (format == "json") return timeline_as_json(timeline) + "\n";

  keep_rows(timeline, true);
  const std::size_t all = timeline.order.size();
  if (!options.all) keep_rows(timeline, false);
  make_printable(timeline);
  if (format == "csv") return timeline_csv(timeline);
  if (format == "markdown") return timeline_markdown(timeline);
  if (format == "mermaid") return as_mermaid(timeline);
  return title + as_text(timeline, all - timeline.order.size());
}

}  // namespace thence

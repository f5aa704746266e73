// The timeline in each of its formats. The document's words are escaped, so that they cannot become
// markup, script or a terminal's control codes.
#include <fmt/core.h>

#include <bit>
#include <nlohmann/json.hpp>
#include <numeric>
#include <utility>

#include "base/words.h"
#include "ide/descriptions.h"
#include "output/outputs.h"
#include "timeline/data.h"
#include "timeline/page.h"
#include "timeline/selection.h"
#include "timeline/table.h"

namespace thence {
namespace {

using Json = nlohmann::json;

const std::string& text_at(const Json& json, const char* key) {
  return json[key].get_ref<const std::string&>();
}

void make_printable(Json& timeline) {
  for (std::vector<Json*> left{&timeline}; !left.empty();) {
    Json& json = *left.back();
    left.pop_back();
    if (json.is_string()) json = printable(json.get_ref<const std::string&>());
    if (!json.is_structured()) continue;
    for (Json& member : json) left.push_back(&member);
  }
}

bool is_guess(const Json& event) { return event["guessed"] == true; }

// "  12:5   ", with the file before it in a work.
std::string place_of(const Json& place, bool in_work) {
  constexpr std::size_t kPlaceWidth = 9;
  std::string text = "  " + (in_work ? text_at(place, "file") + ":" : "");
  const std::size_t width = kPlaceWidth + text.size() - 2;
  text += place["line"].dump() + ":" + place["column"].dump();
  text.resize(std::max(text.size(), width), ' ');
  return text;
}

std::string conflicts_as_text(const Json& timeline, bool in_work) {
  std::string text;
  for (const Json& conflict : timeline["conflicts"]) {
    text += fmt::format("\nConflict\n{} ! {}\n", place_of(conflict, in_work),
                        text_at(conflict, "message"));
    for (const Json& step : conflict["chain"]) {
      text += fmt::format("{}   {}\n", place_of(step, in_work), step_in_words(step));
    }
  }
  return text;
}

// `left_out` is how many events have no time, and so are not in the timeline.
std::string as_text(const Json& timeline, std::size_t left_out) {
  const bool in_work = timeline["files"].size() > 1;
  std::string text;
  std::string_view heading;
  bool any_guess = false;
  for (const Json& event : timeline["events"]) {
    if (const std::string& when = text_at(event, "when"); when != heading) {
      heading = when;
      text += (text.empty() ? "" : "\n") + when + "\n";
    }
    const char mark = !event["conflicts"].empty() ? '!' : is_guess(event) ? '?' : ' ';
    text += fmt::format("{} {} {}\n", place_of(event, in_work), mark, text_at(event, "label"));
    any_guess = any_guess || mark == '?';
  }
  if (text.empty())
    text = text_at(timeline, "id") + (left_out ? ": no event has a time\n" : ": no events\n");
  text += conflicts_as_text(timeline, in_work);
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

MermaidEvent mermaid_event(const Json& event) {
  const bool in_conflict = !event["conflicts"].empty();
  std::string line = "    : " + for_mermaid(text_at(event, "label"));
  if (is_guess(event)) line += " (a guess)";
  line += in_conflict ? " (in conflict)\n" : "\n";
  const int doubt = (is_guess(event) ? 2 : 0) + (event["seconds"].is_null() ? 1 : 0);
  return {"  " + for_mermaid(text_at(event, "when")) + "\n", std::move(line),
          in_conflict ? 0 : 1 + doubt};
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

std::string as_mermaid(const Json& timeline) {
  std::string text =
      "timeline\n  title " + for_mermaid(ide::head_of(text_at(timeline, "id"), kLongestTitle));
  std::vector<MermaidEvent> events;
  for (const Json& event : timeline["events"]) events.push_back(mermaid_event(event));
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
  Json timeline = timeline_data(
      report.analysis, {report.diagnostics.begin(), report.diagnostics.end()}, report.name.text);
  std::string title;
  if (options.person) {
    const Result<std::string> name = keep_person(timeline, *options.person);
    if (!name) return name.error();
    title = "The events of " + printable(*name) + "\n\n";
  }
  if (format == "html") return timeline_page(timeline, options.all);
  if (format == "json") return timeline.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";

  keep_rows(timeline, true);
  const std::size_t all = timeline["events"].size();
  if (!options.all) keep_rows(timeline, false);
  make_printable(timeline);
  if (format == "csv") return timeline_csv(timeline);
  if (format == "markdown") return timeline_markdown(timeline);
  if (format == "mermaid") return as_mermaid(timeline);
  return title + as_text(timeline, all - timeline["events"].size());
}

}  // namespace thence

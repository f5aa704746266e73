// The timeline in each of its formats. The document's words stay words: they cannot become markup,
// script or a terminal's control codes.
#include <fmt/core.h>

#include <bit>
#include <nlohmann/json.hpp>
#include <numeric>
#include <utility>

#include "base/words.h"
#include "ide/wording.h"
#include "output/outputs.h"
#include "timeline/data.h"
#include "timeline/page.h"

namespace thence {
namespace {

using Json = nlohmann::json;

std::string text_at(const Json& json, const char* key) {
  return printable(json[key].get_ref<const std::string&>());
}

bool is_guess(const Json& event) { return event["guessed"] == true; }

std::string as_text(const Json& timeline) {
  if (timeline["events"].empty()) return text_at(timeline, "id") + ": no events\n";
  constexpr std::size_t kPlaceWidth = 9;
  std::string text;
  std::string heading;
  bool any_guess = false;
  for (const Json& event : timeline["events"]) {
    if (std::string when = text_at(event, "when"); when != heading) {
      heading = std::move(when);
      text += (text.empty() ? "" : "\n") + heading + "\n";
    }
    std::string place = "  " + event["line"].dump() + ":" + event["column"].dump();
    place.resize(std::max(place.size(), kPlaceWidth), ' ');
    text += place + (is_guess(event) ? " ? " : "   ") + text_at(event, "label") + "\n";
    any_guess = any_guess || is_guess(event);
    for (const Json& conflict : event["conflicts"]) {
      text +=
          std::string(place.size(), ' ') + " ! " + printable(conflict.get<std::string>()) + "\n";
    }
  }
  return any_guess ? text + "\n? marks an event whose time is a guess.\n" : text;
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

// Mermaid refuses a longer text. No character takes fewer bytes than it counts for there.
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

std::string timeline_as(std::string_view format, const Report& report) {
  const Json timeline = timeline_data(
      report.analysis, {report.diagnostics.begin(), report.diagnostics.end()}, report.name.text);
  if (format == "text") return as_text(timeline);
  if (format == "mermaid") return as_mermaid(timeline);
  if (format == "html") return timeline_page(timeline);
  return timeline.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace thence

// The timeline in each of its formats. The document's words stay words: they cannot become markup,
// script or a terminal's control codes.
#include <nlohmann/json.hpp>

#include "base/words.h"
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

std::string as_mermaid(const Json& timeline) {
  std::string text = "timeline\n  title " + for_mermaid(text_at(timeline, "id")) + "\n";
  std::string period;
  for (const Json& event : timeline["events"]) {
    if (std::string when = text_at(event, "when"); when != period) {
      period = std::move(when);
      text += "  " + for_mermaid(period) + "\n";
    }
    text += "    : " + for_mermaid(text_at(event, "label"));
    if (is_guess(event)) text += " (a guess)";
    text += event["conflicts"].empty() ? "\n" : " (in conflict)\n";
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

#include "ide/annotations.h"

#include "base/capitalized.h"
#include "base/words.h"
#include "calendar/english_names.h"
#include "chronology/story_clock.h"
#include "ide/date_style.h"
#include "ide/descriptions.h"
#include "ide/event_rows.h"
#include "ide/lookup.h"

namespace thence::ide {
namespace {

bool is_placed(const std::optional<CalendarTime>& time) {
  return time && (time->year || time->month) && exists(*time);
}

// The part of a time's value that its words do not already give. For "5 March" that is only the
// year.
std::optional<CalendarTime> unwritten_part(const Time& time) {
  if (time.origin == Origin::kNone || !is_placed(time.calendar)) return std::nullopt;
  if (!time.written.month) return day_of(*time.calendar);
  if (!time.calendar->year) return std::nullopt;
  return coarsened(*time.calendar, Grain::kYear);
}

// The hint "day 4, Thursday", if this time moves an undated story on to another day.
std::optional<std::string> new_day(const Analysis& analysis, const Time& time) {
  const StoryClock& clock = analysis.chronology.clock();
  const Scene* scene = clock.scene_at({time.sentence, time.expression->tokens.end});
  if (!scene || scene->cue != &time - analysis.times.data() || !scene->time.is_counted)
    return std::nullopt;
  const bool is_first = scene == clock.scenes().data() || !scene[-1].cue;
  if (!is_first && scene[-1].time.day == scene->time.day) return std::nullopt;
  std::string label = "day " + std::to_string(scene->time.day);
  const auto date = clock.calendar_of(scene->time);
  if (const auto weekday = date && !time.written.weekday ? date->weekday : std::nullopt)
    label += ", " + std::string(name(*weekday));
  return label + (scene->time.basis == Basis::kGuessed ? "?" : "");
}

// The "before" or "after" that a hint needs. A bare date after "afterwards" would be read as the
// date of the later event.
std::string lead_in(const Analysis& analysis, const Anaphor& anaphor) {
  const std::string_view word = analysis.parse(anaphor.place.sentence).folded(anaphor.place.token);
  const bool shows_side = anaphor.size > 1 || is_one_of(word, {"then", "since"});
  return shows_side || anaphor.side == Side::kAt ? "" : std::string(name(anaphor.side)) + " ";
}

// Editors cannot be relied on to draw a token that runs over a line break.
void add_by_line(const Analysis& analysis, Colouring whole, std::vector<Colouring>& colourings) {
  const std::string_view text = analysis.text(whole.range);
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    Colouring& line = colourings.emplace_back(whole);
    line.range = {whole.range.start + static_cast<std::uint32_t>(start),
                  whole.range.start + static_cast<std::uint32_t>(end)};
    start = text.find_first_not_of("\r\n \t>", end);
  }
}

}  // namespace

std::vector<Hint> hints_in(const Analysis& analysis, Range range) {
  const auto style = usual_style(analysis);
  std::vector<Hint> hints;
  const auto add = [&](Range words, Subject subject, const CalendarTime& value, bool guess,
                       const std::string& lead = {}) {
    if (words.end > range.end) return;
    std::string label = written_in(style, value);
    if (label.starts_with("the ")) label.erase(0, 4);
    if (analysis.text(words).find(label) != std::string_view::npos) return;
    hints.push_back({words.end, subject, lead + label + (guess ? "?" : "")});
  };
  for (const Time& time : touching(analysis.times, range)) {
    if (const auto unwritten = unwritten_part(time)) {
      add(time.range, Subject::kTime, *unwritten, time.basis == Basis::kGuessed);
    }
  }
  for (const Time& time : touching(analysis.times, range)) {
    const bool has_hint = std::ranges::count(hints, time.range.end, &Hint::offset) > 0;
    if (auto day = has_hint || time.range.end > range.end ? std::nullopt : new_day(analysis, time))
      hints.push_back({time.range.end, Subject::kTime, *std::move(day)});
  }
  const auto add_antecedents = [&](const auto& anaphors) {
    for (const auto& anaphor : touching(anaphors, range)) {
      const auto time = time_of(analysis, anaphor);
      if (!is_placed(time) || anaphor.antecedent->probability < kSure) continue;
      // An anaphor such as "that period" is a time expression too, and gets only one hint.
      std::erase_if(hints, [&](const Hint& hint) { return hint.offset == anaphor.range.end; });
      add(anaphor.range, Subject::kThen, *time, is_guess(analysis, anaphor),
          lead_in(analysis, anaphor));
    }
  };
  add_antecedents(analysis.thens);
  add_antecedents(analysis.cousins);
  std::stable_sort(hints.begin(), hints.end(),
                   [](const Hint& a, const Hint& b) { return a.offset < b.offset; });
  return hints;
}

std::vector<Colouring> colourings_in(const Analysis& analysis, Range range) {
  std::vector<Colouring> wholes;
  for (const Time& time : touching(analysis.times, range)) {
    wholes.push_back(
        {time.range, Subject::kTime, time.origin != Origin::kNone, time.basis == Basis::kGuessed});
  }
  for (const Then& then : touching(analysis.thens, range)) {
    if (!is_one_of(then.then_class, {ThenClass::kAnaphoric, ThenClass::kSequential})) continue;
    wholes.push_back({then.range, Subject::kThen, then.then_class == ThenClass::kAnaphoric,
                      is_guess(analysis, then)});
  }
  for (const Anaphor& cousin : touching(analysis.cousins, range)) {
    if (cousin.antecedent->kind != AntecedentKind::kNone)
      wholes.push_back({cousin.range, Subject::kThen, true, is_guess(analysis, cousin)});
  }
  std::sort(wholes.begin(), wholes.end(),
            [](const Colouring& a, const Colouring& b) { return a.range < b.range; });
  std::vector<Colouring> colourings;
  for (const Colouring& whole : wholes) {
    if (colourings.empty() || colourings.back().range.end <= whole.range.start) {
      add_by_line(analysis, whole, colourings);
    }
  }
  return colourings;
}

std::vector<OutlineEntry> outline_of(const Analysis& analysis) {
  std::vector<OutlineEntry> outline;
  std::string last;
  EventCache cache;
  for (EventRow& row : listed_rows(analysis, cache)) {
    const Event& event = analysis.events[row.event];
    const std::string words = std::move(row.time->words);
    std::string date = capitalized(words);
    if (row.time->basis == Basis::kGuessed) date += "?";
    // An outline is for navigation, so consecutive events that only share a scene's date make one
    // entry.
    const bool goes_on = last == words && !row.time->expression;
    last = words;
    if (goes_on) continue;
    outline.push_back(
        {std::move(date), row.text->label,
         event.clause ? analysis.clause_range(event).joined(event.range) : event.range,
         event.range});
  }
  return outline;
}

}  // namespace thence::ide

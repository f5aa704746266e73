#include "ide/hover.h"

#include <array>

#include "base/words.h"
#include "calendar/english_names.h"
#include "checks/records/dated_rows.h"
#include "chronology/story_clock.h"
#include "discourse/order.h"
#include "ide/anaphor_hover.h"
#include "ide/descriptions.h"
#include "ide/hover_phrases.h"
#include "ide/people.h"
#include "ide/placement.h"

namespace thence::ide {
namespace {

Run code(std::string text) { return {std::move(text), Run::Style::kCode}; }

std::string the_date(const DocumentDate& date) {
  const std::string source(where_from(date.source));
  return "the document’s date, " + describe(*date.value) +
         (source.empty() ? "" : " (" + source + ")");
}

// The words for a TIMEX3 `mod` attribute.

std::string_view qualifier_for(std::string_view mod) {
  constexpr std::array<std::array<std::string_view, 2>, 8> kQualifiers{{
      {"START", "early in "},
      {"MID", "the middle of "},
      {"END", "late in "},
      {"APPROX", "about "},
      {"LESS_THAN", "less than "},
      {"MORE_THAN", "more than "},
      {"EQUAL_OR_LESS", "at most "},
      {"EQUAL_OR_MORE", "at least "},
  }};
  for (const auto& [timex, words] : kQualifiers) {
    if (timex == mod) return words;
  }
  return {};
}

std::string why(const Analysis& analysis, const Time& time) {
  if (time.order_unsettled) return "Nothing shows whether the day or the month comes first.";
  if (time.impossible) return "The calendar has no such time.";
  if (time.counted_from) {
    return "Counted from " +
           pointer_to(analysis, analysis.times[*time.counted_from], time.sentence) + ".";
  }
  if (time.origin == Origin::kNone || !time.calendar) return {};
  const bool placed = time.calendar->year.has_value();
  if (analysis.date.value && placed) return "Counted from " + the_date(analysis.date) + ".";
  if (placed) return {};
  if (time.origin == Origin::kStory) return "No earlier date in the text places it.";
  return "The document has no date to count from. A thence-date comment would give it one.";
}

std::string value_of(const Time& time) {
  const std::string value = describe_timex(time.value);
  if (time.type != TimeType::kSet) return std::string(qualifier_for(time.mod)) + value;
  // "Twice a day" and "on Fridays" have the values of "a day" and "a Friday".
  return "recurring: " + value;
}

Hover hover_on(const Analysis& analysis, const Time& time, const InheritedTime& inherited) {
  Paragraph meaning{strong(describe(inherited.value))};
  const std::string distance = distance_from(analysis.date, inherited.value);
  if (!distance.empty()) meaning.push_back({", " + distance});
  const std::string source =
      inherited.year_source
          ? "“" + std::string(analysis.text(*inherited.year_source)) + "” in the heading above it."
          : "the file’s path.";
  return {
      time.range,
      {meaning,
       {{inherited.value.hour ? "A time of day: " : "A date: "}, code(to_timex(inherited.value))},
       {{"Its year comes from " + source}}}};
}

Hover hover_on(const Analysis& analysis, const Time& time) {
  const auto id = static_cast<TimeId>(&time - analysis.times.data());
  if (const auto inherited = inherited_time(analysis, id);
      inherited && to_timex(inherited->value) != time.value)
    return hover_on(analysis, time, *inherited);
  constexpr std::array kKinds{"A date: ", "A time of day: ", "A duration: ", "A set of times: "};
  Paragraph meaning{strong(value_of(time))};
  if (time.calendar) {
    const std::string distance = distance_from(analysis.date, *time.calendar);
    if (!distance.empty()) meaning.push_back({", " + distance});
  }
  Hover hover{time.range, {meaning, {{kKinds[static_cast<int>(time.type)]}, code(time.value)}}};
  const StoryClock& clock = analysis.chronology.clock();
  if (const auto day = clock.time_of(id); day && day->is_counted) {
    hover.paragraphs.push_back(
        {{"In the story it is " + day_in_words(day->day, clock.calendar_of(*day)) +
          full_stop(day->basis)}});
  }
  std::string reason = why(analysis, time);
  if (time.basis == Basis::kGuessed) {
    reason += reason.empty() ? "" : " ";
    reason += "This is a guess: the text allows other readings.";
  }
  if (!reason.empty()) hover.paragraphs.push_back({{std::move(reason)}});
  return hover;
}

// Says where an event's reference time comes from.

std::string why(const Analysis& analysis, const Event& event) {
  const auto pointer = [&](TimeId id) {
    return pointer_to(analysis, analysis.times[id], event.place.sentence);
  };
  if (event.own_time && event.own_time == event.reference_time) {
    return "Its reference time is its own date, " +
           phrase_of(analysis, analysis.times[*event.own_time]) + ".";
  }
  if (event.reference_time) {
    return "Its reference time comes from " + pointer(*event.reference_time) + ".";
  }
  if (analysis.date.value) return "Its reference time is " + the_date(analysis.date) + ".";
  return "No date in the text gives it a reference time.";
}

// The most reliable link from one of the few events just before this one.
std::optional<Link> best_link_to(const Analysis& analysis, EventId id) {
  constexpr EventId kReach = 4;
  std::optional<Link> best;
  for (const Link& link : links_to(analysis.passage, analysis.events, id, analysis.method)) {
    if (link.from + kReach >= id && (!best || link.sieve <= best->sieve)) best = link;
  }
  return best;
}

std::string order_of(const Analysis& analysis, const Link& link) {
  // From the point of view of `link.to`.
  constexpr std::array kOrders{"after ", "before ", "with "};
  constexpr std::array kReasons{"their dates",   "the word that joins them",
                                "“then”",        "how they are told",
                                "their anchors", "the events between them"};
  return "It starts " +
         (kOrders[static_cast<int>(link.order)] +
          word_at(analysis, analysis.events[link.from].place)) +
         ", to judge by " + kReasons[static_cast<int>(link.sieve)] + full_stop(link.basis);
}

Hover hover_on(const Analysis& analysis, const Event& event, const Placement& placed) {
  Paragraph meaning{strong(when(placed))};
  if (placed.value && placed.value->grain <= Grain::kYear) {
    const std::string distance = distance_from(analysis.date, *placed.value);
    if (!distance.empty()) meaning.push_back({", " + distance});
  }
  const std::string reason = word_at(analysis, event.place) +
                             " is placed by the dates, ages and lengths that the text gives" +
                             full_stop(placed.basis);
  return {event.range, {meaning, {{reason}}}};
}

Hover hover_in_story(const Analysis& analysis, const Event& event, const Placement& placed) {
  Hover hover{event.range,
              {{strong(on_day(*placed.day, placed.value) + guess_mark(placed.basis))}}};
  const Scene& scene = *analysis.chronology.clock().scene_at(event.place);
  const auto cue = event.own_time ? event.own_time : scene.cue;
  std::string reason = "The story’s first day is day 1.";
  if (cue) {
    reason += " This day comes from " +
              pointer_to(analysis, analysis.times[*cue], event.place.sentence) + ".";
  }
  hover.paragraphs.push_back({{reason + " A thence-scene comment sets the day."}});
  return hover;
}

Hover hover_on(const Analysis& analysis, const Event& event) {
  const auto placed = place_event(analysis, event);
  if (placed && placed->replaces_reference) return hover_on(analysis, event, *placed);
  if (placed && placed->day && !placed->is_narrow())
    return hover_in_story(analysis, event, *placed);
  Paragraph meaning{strong(when(analysis, event))};
  if (event.anchor == Anchor::kAt && analysis.reference_calendar(event)) {
    const std::string distance = distance_from(analysis.date, *analysis.reference_calendar(event));
    if (!distance.empty()) meaning.push_back({", " + distance});
  }
  Hover hover{event.range, {meaning}};
  if (!is_undated_story(analysis, event))
    hover.paragraphs.push_back({{anchor_of(analysis, event)}});
  if (event.anchor == Anchor::kNone) return hover;
  std::string reason = why(analysis, event);
  if (const auto link =
          best_link_to(analysis, static_cast<EventId>(&event - &analysis.events[0]))) {
    reason += " " + order_of(analysis, *link);
  }
  hover.paragraphs.push_back({{std::move(reason)}});
  return hover;
}

std::string age_in_words(const AgeRange& age) {
  std::string least = std::to_string(age.least);
  if (age.least == age.most) return least;
  return least + (age.most == age.least + 1 ? " or " : " to ") + std::to_string(age.most);
}

std::string age_here(const Analysis& analysis, const EntityMention& mention, const AgeRange& age) {
  const std::string words =
      age_in_words(age) + (age.most == 1 && age.least == 1 ? " year" : " years") + " old here";
  const auto placed = place_event(analysis, analysis.events[*analysis.clause_event(mention.head)]);
  // An age that the clause states is not made doubtful by a guess at its date.
  const bool shows_date = placed && placed->is_narrow() &&
                          (placed->basis != Basis::kGuessed || age.basis == Basis::kGuessed);
  return words + (shows_date ? ", " + when(*placed) : "") + full_stop(age.basis);
}

// A date of birth or death. It omits the weekday, which would be wrong for a date in the Julian
// calendar.
std::string life_date(const Placement& placed) {
  if (!placed.value || placed.value->grain != Grain::kDay) return when(placed);
  return "on " + std::to_string(*placed.value->day) + " " +
         describe(coarsened(*placed.value, Grain::kMonth));
}

Hover hover_on(const Analysis& analysis, const EntityMention& mention) {
  const EntityId id = mention.join.entity;
  const Entity& entity = analysis.entities.all()[id];
  const bool is_person = entity.kind == EntityKind::kPerson;
  const std::string name = head_of(entity.name, kQuotationBytes);
  Paragraph who{entity.named ? Run{name, Run::Style::kStrong} : strong(name)};
  const auto add = [&](const char* verb, const std::optional<Placement>& placed) {
    if (placed) who.push_back({verb + life_date(*placed) + guess_mark(placed->basis)});
  };
  add(is_person ? ", born " : ", founded ", place_birth(analysis, id));
  add(is_person ? ", died " : ", ended ", place_death(analysis, id));

  Hover hover{mention.range, {who}};
  if (const auto age = age_at(analysis, mention))
    hover.paragraphs.push_back({{age_here(analysis, mention, *age)}});
  if (mention.join.basis == Basis::kGuessed) {
    hover.paragraphs.push_back(
        {{std::string(is_person ? "Who " : "What ") + word_at(analysis, mention.head) +
          " refers to is a guess (" + percent(mention.join.probability) + ")."}});
  }
  return hover;
}

}  // namespace

std::optional<Hover> hover_at(const Analysis& analysis, std::uint32_t offset, Coverage coverage) {
  if (const auto mention = entity_mention_at(analysis, offset, coverage))
    return hover_on(analysis, *mention);
  const TimeWord word = time_word_at(analysis, offset);
  if (word.then) return hover_on_then(analysis, *word.then);
  if (word.cousin) return hover_on_cousin(analysis, *word.cousin);
  if (word.time) return hover_on(analysis, *word.time);
  if (word.event) return hover_on(analysis, *word.event);
  return std::nullopt;
}

}  // namespace thence::ide

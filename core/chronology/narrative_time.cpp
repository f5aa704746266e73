#include "chronology/narrative_time.h"

#include <algorithm>

#include "chronology/dated_heading.h"
#include "chronology/reference_points.h"
#include "chronology/story_role.h"
#include "facts/measure.h"
#include "facts/modality.h"
#include "facts/verb_class.h"
#include "text/token_patterns.h"
#include "timex/entry.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// How many days may pass without the text saying so. Days often do, but seldom a year.
constexpr std::int64_t kUnstatedDays = 120;
constexpr Confidence kInScene = Confidence::guess(0.85F);

// Whether the previous sentence of the paragraph has a main clause in the perfect, and so gives
// background.
bool follows_background(const FactGraph& graph, SentenceId id) {
  if (id == 0 || !graph.in_one_paragraph(id - 1, id)) return false;
  return std::ranges::any_of(graph.parse(id - 1).clauses, [](const Clause& clause) {
    return clause.type == ClauseType::kMain && clause.aspect >= Aspect::kPerfect;
  });
}

// The sentence's only dated clause, if that is a main clause, has a year and is not about a birth.
std::optional<Point> main_date(const FactGraph& graph, SentenceId id) {
  const SentenceFacts& facts = graph.facts(id);
  std::optional<Point> found;
  for (OccurrenceId n = 0; n < facts.occurrences.size(); ++n) {
    const Occurrence& occurrence = facts.occurrences[n];
    const Time* date = occurrence.clause ? graph.date_of({id, Point::start(n)}) : nullptr;
    if (!date) continue;
    if (found || !date->written.year || !is_main_line(graph.parse(id), *occurrence.clause) ||
        is_in(VerbClass::kBirth, occurrence))
      return std::nullopt;
    found = Point::start(n);
  }
  return found;
}

bool is_in_years(const Fact& fact) {
  return fact.gap.unit >= Unit::kDate && std::abs(fact.gap.most) > 2 * kDatesInYear;
}

std::optional<TimeId> diary_entry_of(const FactGraph& graph, SentenceId id) {
  const Passage& passage = graph.passage();
  graph.depend_on_times(kTimeWindow);
  return entry_of(passage.sentences(), passage.times().first(passage.first_time(id)), id);
}

std::optional<TimeId> heading_of(const FactGraph& graph, SentenceId id) {
  const std::optional<TimeId> heading = dated_heading_of(graph.passage(), id);
  graph.depend_on_times(heading ? graph.passage().first_time(id) - *heading : kHeadingReach);
  return heading;
}

// "Dated 2 October 2017".
bool is_signing(const Passage& passage, const Time& time) {
  return time.written.year && time.written.day && time.calendar &&
         reads_as(passage.parse(time.sentence), {0, time.expression->tokens.start},
                  "dated|signed|sworn this|on? :?");
}

// Finds a date of signing at the head or the foot of the sentence's section.
std::optional<TimeId> date_of_signing(const FactGraph& graph, SentenceId id) {
  if (!graph.has_notes({NoteKey::Kind::kSigning})) return std::nullopt;
  const Passage& passage = graph.passage();
  const auto sentences = passage.sentences();
  const auto is_heading = [&](SentenceId each) {
    return sentences[each].block->kind == BlockKind::kHeading;
  };
  SentenceId first = id;
  SentenceId end = id + 1;
  while (first > 0 && id - first < kHeadingReach && !is_heading(first)) --first;
  while (end < passage.size() && end - id < kHeadingReach && !is_heading(end)) ++end;
  graph.depend_on({first, end + 1});
  for (TimeId each = passage.first_time(first); each < passage.first_time(end); ++each) {
    if (is_signing(passage, passage.times()[each])) return each;
  }
  return std::nullopt;
}

// The last reference point of the narrative, unless something after it may have moved the story on
// by years.
std::optional<ReferencePoint> last_reference_point(const FactGraph& graph, PlacedPoint point,
                                                   TokenId token) {
  const std::vector<ReferencePoint> references =
      reference_points_before(graph, {point.sentence, token}, point.point, kReferenceSentences);
  const auto found = std::ranges::find_if(references, [&](const ReferencePoint& each) {
    return each.moves_story && !graph.parse(each.point.sentence).clauses.empty();
  });
  // A birth is a reference point only for "then", as in "his father, then thirty".
  if (found == references.end() ||
      (found->is_birth &&
       !find_any(graph.parse(point.sentence), {token - (token > 0), token + 1}, "then")))
    return std::nullopt;
  for (SentenceId id = found->point.sentence; id <= point.sentence; ++id) {
    for (const Fact& fact : graph.facts(id).facts) {
      const Place place{id, fact.cue.start};
      const bool passes =
          (fact.kind == Kind::kLength && is_in_years(fact) && is_occurrence(fact.to) &&
           is_main(graph, {id, fact.to}) &&
           is_narrated(graph.passage().sentences()[id], graph.occurrence({id, fact.to}))) ||
          (fact.kind == Kind::kOrder && fact.from.kind == Point::Kind::kStory &&
           graph.parse(id).folded(fact.cue.start) != "then");
      if (passes && found->place() < place && place < Place{point.sentence, token})
        return std::nullopt;
    }
  }
  return *found;
}

// Whether the point names a year or steps by years. In a story that counts in days, only such a
// point overrides the scene's time.
bool sets_the_year(const FactGraph& graph, const ReferencePoint& reference) {
  const Time* time = graph.date_of(reference.point);
  const Meaning* step = time ? step_in(time->meaning()) : nullptr;
  return time && (time->written.year || (step && step->period.unit >= Grain::kYear));
}

// Constrains a point to the time of its scene. `step` is the time expression that counts from the
// point, if there is one.
bool place_in_scene(FactGraph& graph, PlacedPoint point, TokenRange cue,
                    std::optional<std::uint32_t> step = std::nullopt) {
  const std::optional<SceneOffset> scene = graph.scene_at({point.sentence, cue.start}, step);
  if (!scene || !scene->origin) return false;
  graph.begin_statement(Kind::kDate, point.sentence, cue);
  graph.add(*scene->origin, point,
            {Unit::kDay, scene->days - kUnstatedDays, scene->days + kUnstatedDays}, kInScene);
  return true;
}

}  // namespace

void note_signings(FactGraph& graph, SentenceId id) {
  for (std::uint32_t index = 0; index < graph.time_count(id); ++index) {
    if (is_signing(graph.passage(), graph.time(id, index))) graph.file({NoteKey::Kind::kSigning});
  }
}

void place_on_day(FactGraph& graph, PlacedPoint point, const CalendarTime& date, std::int64_t slack,
                  Confidence confidence) {
  const auto interval = interval_of(day_of(date));
  if (!interval || graph.has_node(point)) return;
  graph.begin_statement(Kind::kTime, point.sentence, {});
  graph.add_window(point,
                   {.gap = {Unit::kSecond, interval->start - slack, interval->end + slack - 1},
                    .is_window = true},
                   confidence);
}

bool place_now(FactGraph& graph, SentenceId id, const Fact& fact) {
  const Passage& passage = graph.passage();
  const auto& day_of_file = graph.text().day_of_file;
  // For a gap of years it matters little which of the page's dates is "now", so the guess is safer.
  const Confidence unsure = Confidence::guess(is_in_years(fact) ? 0.7F : 0.5F);
  const auto today = day_of_file ? day_of_file(id) : passage.today();
  if (const auto head = diary_entry_of(graph, id)) {
    const Time& date = passage.times()[*head];
    if (date.calendar->year && today != day_of(*date.calendar)) {
      const bool is_diary = is_first_person_entry(passage.sentences(), date, id);
      // Quoted words may have been said on another day.
      const bool is_sure = is_diary && date.basis != Basis::kGuessed &&
                           !passage.sentences()[id].is_quoted(fact.cue.start);
      place_on_day(graph, {id, Point::now()}, *date.calendar, is_diary ? 0 : kSecondsInDay,
                   is_sure ? Confidence{Basis::kDerived} : unsure);
      return true;
    }
  }
  if (const auto signing = today ? std::nullopt : date_of_signing(graph, id)) {
    place_on_day(graph, {id, Point::now()}, *passage.times()[*signing].calendar, 0,
                 Confidence::guess(0.85F));
    return true;
  }
  if (const auto entry = heading_of(graph, id)) {
    // The date in a heading may be the section's subject, and not when it was written.
    const CalendarTime& date = *passage.times()[*entry].calendar;
    if (date.grain > Grain::kDay) return false;
    const bool is_dateline = today == day_of(date);
    place_on_day(graph, {id, Point::now()}, date, kSecondsInDay,
                 is_dateline ? Confidence{} : unsure);
    return true;
  }
  if (!today) {
    // In a story, the age in "Her father, a man of fifty, came out" holds at the story's time.
    const auto clause = graph.parse(id).words[fact.cue.start].clause;
    if (fact.kind == Kind::kAge && clause &&
        graph.parse(id).governing_tense(*clause) == Tense::kPast && graph.scene_at({id, 0}))
      return place_in_narrative(graph, {id, Point::now()}, fact.cue);
    return place_in_scene(graph, {id, Point::now()}, fact.cue, fact.length);
  }
  // In `In her diary for 1952 she wrote, "Ten years ago…"`, the quotation's "now" is not the
  // document's.
  const PlacedSentence& sentence = passage.sentences()[id];
  for (std::uint32_t index = 0; sentence.is_quoted(fact.cue.start) && index < graph.time_count(id);
       ++index) {
    const Time& time = graph.time(id, index);
    if (time.written.year && !sentence.is_quoted(time.expression->tokens.start)) return false;
  }
  // A text is often published a day after it is written, and what it quotes may be much older.
  const bool is_unsure = sentence.is_quoted(fact.cue.start) ||
                         fact.modality == Modality::kReported ||
                         (fact.length && graph.time(id, *fact.length).basis == Basis::kGuessed);
  place_on_day(graph, {id, Point::now()}, *today, kSecondsInDay,
               is_unsure ? Confidence::guess(0.5F) : Confidence{});
  return true;
}

bool place_in_narrative(FactGraph& graph, PlacedPoint point, TokenRange cue) {
  const Passage& passage = graph.passage();
  const SentenceId id = point.sentence;
  const auto attach = [&](PlacedPoint date, Extent gap, float probability) {
    graph.begin_statement(Kind::kDate, id, cue);
    graph.add(date, point, gap, Confidence::guess(probability));
    return true;
  };
  const auto entry = diary_entry_of(graph, id);
  const bool has_days = entry || graph.scene_at({id, 0});
  const std::optional<ReferencePoint> last = last_reference_point(graph, point, cue.start);
  if (last && graph.in_one_paragraph(last->point.sentence, id) &&
      (!has_days || sets_the_year(graph, *last))) {
    const bool is_near = last->point.sentence + 1 >= id;
    return attach(last->point,
                  within_days(kUnstatedDays, is_near ? kUnstatedDays : 3 * kUnstatedDays),
                  is_near ? 0.8F : 0.65F);
  }
  // If the paragraph has just named another year, it may still be about that year, and not about
  // the entry's or the scene's.
  const auto looks_away = [&](const ReferencePoint& each) {
    return graph.in_one_paragraph(each.point.sentence, id) && each.moves_story &&
           !graph.parse(each.point.sentence).clauses.empty() && sets_the_year(graph, each);
  };
  if (has_days && std::ranges::any_of(
                      reference_points_before(graph, {id, cue.start}, point.point, 1), looks_away))
    return false;
  if (entry && is_first_person_entry(passage.sentences(), passage.times()[*entry], id)) {
    const SentenceId head = passage.times()[*entry].sentence;
    return attach({head, Point::time(*entry - passage.first_time(head))},
                  within_days(kUnstatedDays, 0), 0.75F);
  }
  if (place_in_scene(graph, point, cue)) return true;
  return last && last->point.sentence + 2 >= id &&
         attach(last->point, within_days(kUnstatedDays, 3 * kUnstatedDays), 0.5F);
}

void place_at_opening_date(FactGraph& graph, PlacedPoint event) {
  const SentenceId id = event.sentence;
  const Parse& parse = graph.parse(id);
  const Occurrence& occurrence = graph.occurrence(event);
  const bool is_stepped = std::ranges::any_of(graph.facts(id).facts, [&](const Fact& fact) {
    return fact.kind == Kind::kStep && fact.to == event.point;
  });
  if (!occurrence.clause || graph.date_of(event) || is_stepped) return;
  const Clause& clause = parse.clauses[*occurrence.clause];
  const bool goes_on =
      clause.finite ? is_main_line(parse, *occurrence.clause) && clause.aspect == Aspect::kNone
                    : !clause.marker && parse.words[clause.verb].penn == Penn::kVbg;
  const auto date = goes_on ? main_date(graph, id) : std::nullopt;
  const auto time = date ? graph.facts(id).date_of(*date) : std::nullopt;
  if (!time || parse.verbs_in({0, graph.time(id, *time).expression->tokens.start}) > 0 ||
      graph.occurrence({id, *date}).word > occurrence.word)
    return;
  graph.begin_statement(Kind::kDate, id, {occurrence.word, occurrence.word + 1});
  graph.add({id, *date}, event, within_days(0, kUnstatedDays), Confidence::guess(0.8F));
}

void date_age(FactGraph& graph, SentenceId id, const Fact& fact) {
  const PlacedPoint when{id, fact.to};
  if (fact.to.kind != Point::Kind::kStart || graph.date_of(when)) return;
  const Occurrence& occurrence = graph.occurrence(when);
  if (!occurrence.clause) return;
  const Parse& parse = graph.parse(id);
  const Clause& clause = parse.clauses[*occurrence.clause];
  // "She was forty" and "Ann, at forty, still rode" hold at the narrative's current time, whereas
  // "at forty she married" may be at any time.
  const bool is_state = clause.verb != clause.predicate && fact.cue.contains(clause.verb);
  const Join* holder = graph.join_at({id, fact.from.index});
  const Join* subject = graph.join_at(id, occurrence.subject);
  const bool describes = holder && subject && holder->entity == subject->entity &&
                         parse.verbs_in(fact.cue) == 0 && fact.cue.start > fact.from.index &&
                         fact.cue.start < clause.verb;
  const bool is_in_passing =
      is_state ? !clause.marker || is_any(parse.folded(*clause.marker), "though|although|since|as")
               : clause.type == ClauseType::kRelative && describes;
  if (const auto date = is_in_passing || describes ? main_date(graph, id) : std::nullopt;
      date && (describes || !is_main_line(parse, *occurrence.clause))) {
    graph.begin_statement(Kind::kDate, id, fact.cue);
    return graph.add({id, *date}, when, within_days(kUnstatedDays, kUnstatedDays),
                     Confidence::guess(0.8F));
  }
  const std::optional<SceneOffset> scene = graph.scene_at({id, clause.verb});
  const bool points_elsewhere =
      scene && scene->is_counted &&
      (has_any(parse, "then|when") || reads_from(parse, fact.cue.end, "at the|that time") ||
       follows_background(graph, id));
  const bool is_narrative =
      is_narrated(graph.passage().sentences()[id], occurrence) ||
      (clause.type == ClauseType::kRelative && clause.aspect == Aspect::kNone);
  const auto last =
      points_elsewhere ? last_reference_point(graph, when, fact.cue.start) : std::nullopt;
  if ((is_state || describes) && is_narrative &&
      (!points_elsewhere || (last && sets_the_year(graph, *last))))
    place_in_narrative(graph, when, fact.cue);
}

}  // namespace thence

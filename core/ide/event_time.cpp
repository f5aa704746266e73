#include "ide/event_time.h"

#include <algorithm>
#include <array>

#include "base/words.h"
#include "calendar/english_names.h"
#include "chronology/solve.h"
#include "facts/modality.h"
#include "facts/verb_class.h"
#include "ide/date_style.h"
#include "ide/lookup.h"
#include "ide/placement.h"
#include "syntax/verbs.h"

namespace thence::ide {
namespace {

using Source = EventTime::Source;

// Whether the time has a year or a month. "Monday" and "at noon" could be anywhere in a timeline.
bool names_a_date(const Time& time) {
  return time.calendar && (time.calendar->year || time.calendar->month) &&
         time.calendar->grain < Grain::kMillennium;
}

// The date at the finest grain that is fully known: "a Sunday in May 1863" is only "May 1863".
CalendarTime known_part(const Time& time) {
  const CalendarTime& date = *time.calendar;
  if (date.grain > Grain::kDay || (date.day && date.month)) return date;
  return coarsened(date, date.month ? Grain::kMonth : Grain::kYear);
}

// Adds "early", "mid-", "late" or "about" to the words, and narrows the interval so that "the early
// 1920s" sort before "the late 1920s".
void add_modifier(const Time& time, EventTime& result) {
  if (time.mod == "APPROX") result.words.insert(0, "about ");
  const int third = time.mod == "START" ? 0 : time.mod == "MID" ? 1 : time.mod == "END" ? 2 : -1;
  const bool has_parts = is_one_of(time.calendar->grain,
                                   {Grain::kMonth, Grain::kYear, Grain::kDecade, Grain::kCentury});
  if (third < 0 || !has_parts) return;
  result.words.insert(result.words.starts_with("the ") ? 4 : 0,
                      std::array{"early ", "mid-", "late "}[third]);
  if (!result.date) return;
  const Moment quarter = (result.date->end - result.date->start) / 4;
  result.date->start += third * quarter;
  result.date->end -= (2 - third) * quarter;
}

// Two weekdays would make a range too long to read.
std::string without_weekday(const CalendarTime& date) {
  return date.grain == Grain::kDay ? written_in(DateForm::kDayFirst, date) : describe(date);
}

class EventDater {
 public:
  EventDater(const Analysis& analysis, const Event& event, std::optional<OccurrenceId> occurrence)
      : analysis_(analysis),
        event_(event),
        sentence_(event.place.sentence),
        parse_(analysis.parse(sentence_)),
        facts_(analysis.facts(sentence_)),
        occurrence_(occurrence) {}

  // `known` is the event's placement, or null if that is yet to be found.
  std::optional<EventTime> run(const std::optional<Placement>* known) const {
    if (!event_.clause && !event_.own_time) return std::nullopt;
    auto time = written();
    if (!time) time = nearby();
    if (!time && known && !(*known && gives_a_time(**known))) return std::nullopt;
    if (modality() > Modality::kPlanned || is_instruction()) return std::nullopt;
    if (time && time->date && time->basis != Basis::kGuessed) return time;
    if (!time && !is_narrated_step()) return std::nullopt;

    const auto placed = known ? *known : place_event(analysis_, event_, occurrence_);
    if (!placed) return time;
    const bool is_firm = placed->basis != Basis::kGuessed;
    if (placed->is_narrow() &&
        (time ? is_firm && time->side == Anchor::kAt : is_derived(*placed))) {
      return EventTime{.source = time ? time->source : Source::kChronology,
                       .words = date_in_words(*placed),
                       .date = Interval{*placed->earliest, *placed->latest + 1},
                       .basis = placed->basis,
                       .expression = time ? time->expression : std::nullopt};
    }
    if (!placed->day || (time && time->date)) return time;
    if (!time) time = EventTime{.source = Source::kStoryDay};
    // A written time such as "until late April" says more than the story's day, so it is kept.
    if (time->source == Source::kStoryDay || (placed->value && placed->value->day)) {
      time->words = day_in_words(*placed->day, placed->value);
      time->basis = placed->basis;
    }
    time->day = placed->day;
    return time;
  }

  bool may_have_time() const {
    return event_.clause && modality() <= Modality::kPlanned &&
           (event_.clause->finite || !facts_.facts.empty());
  }

 private:
  Modality modality() const {
    if (occurrence_) return facts_.occurrences[*occurrence_].modality;
    const auto clause = parse_.words[event_.place.token].clause;
    return clause ? modality_of(parse_, *clause) : Modality::kAsserted;
  }

  // Whether the verb is an imperative in brackets: "(see Quill, 1998)".
  bool is_instruction() const {
    const Clause* clause = event_.clause;
    return clause && parse_.words[clause->verb].penn == Penn::kVb && !clause->subject &&
           !clause->marker && in_brackets(parse_, clause->verb);
  }

  bool may_date(TimeId id) const {
    const Time& time = analysis_.times[id];
    if (!names_a_date(time)) return false;
    // "One morning" gives no date, only the year that was last named.
    const CalendarTime& date = *time.calendar;
    if (time.basis == Basis::kGuessed && date.grain <= Grain::kDay && !date.month) return false;
    if (time.sentence != sentence_) return true;
    const TokenRange tokens = time.expression->tokens;
    // The weekday may be a surname: "Billy Sunday".
    if (tokens.size() == 1 && time.written.weekday &&
        parse_.words[tokens.start].relation == Relation::kFlat)
      return false;
    // "April" and "June" are people too, unless the word before makes them times.
    if (tokens.size() == 1 && time.written.month &&
        !is_one_of(parse_.folded(tokens.start - 1),
                   {"in", "during", "of", "from", "between", "since", "until", "till", "before",
                    "after", "through"}) &&
        (parse_.folded(tokens.start - 1) != "by" || tokens.start > event_.place.token))
      return false;
    const auto [from, to] = std::minmax(tokens.start, event_.place.token);
    for (TokenId between = from; between < to; ++between) {
      if (parse_.folded(between) == ";" && !in_brackets(parse_, between)) return false;
    }
    return true;
  }

  std::optional<TimeId> attached_time() const {
    if (!occurrence_ || analysis_.times_in(sentence_).empty()) return std::nullopt;
    std::optional<TimeId> found;
    for (const Fact& fact : facts_.facts) {
      const bool dates_it =
          fact.to == Point::start(*occurrence_) || fact.to == Point::end(*occurrence_);
      if (fact.kind != Fact::Kind::kDate || fact.from.kind != Point::Kind::kTime || !dates_it)
        continue;
      const TimeId id = analysis_.passage.first_time(sentence_) + fact.from.index;
      if (!found && may_date(id)) found = id;
    }
    return found;
  }

  std::optional<EventTime> written() const {
    auto id = event_.own_time;
    if (id && !may_date(*id)) id.reset();
    // In "Ada (1850–1921) was a miller" the dates in brackets do not date the verb.
    if (id && event_.clause && analysis_.passage.role(*id).in_brackets &&
        !in_brackets(parse_, event_.place.token))
      id.reset();
    const bool is_own = id.has_value();
    if (!id && event_.clause) id = attached_time();
    if (!id) return std::nullopt;
    EventTime time = time_from(*id, Source::kWritten);
    if (is_spelt_out_by_next(*id)) time = time_from(*id + 1, Source::kWritten);
    if (!is_own) time.basis = weaker(time.basis, Basis::kDerived);
    return time;
  }

  // Whether the next time gives this one's date: "the following day, 30 August".
  bool is_spelt_out_by_next(TimeId id) const {
    if (analysis_.times[id].basis != Basis::kGuessed || analysis_.times[id].written.month ||
        id + 1 >= analysis_.passage.first_time(sentence_ + 1))
      return false;
    const Time& next = analysis_.times[id + 1];
    const TokenId end = analysis_.times[id].expression->tokens.end;
    return parse_.folded(end) == "," && next.expression->tokens.start == end + 1 &&
           next.written.month && names_a_date(next);
  }

  // Whether a "then" or an "at the time" in the event's clause points to this time.
  bool is_pointed_to(TimeId id) const {
    const auto points = [&](const Anaphor& anaphor) {
      return anaphor.side == Side::kAt && anaphor.antecedent && anaphor.antecedent->time &&
             anaphor.antecedent->probability >= kSure &&
             analysis_.times[*anaphor.antecedent->time].value == analysis_.times[id].value &&
             parse_.words[anaphor.place.token].clause == parse_.words[event_.place.token].clause;
    };
    return std::ranges::any_of(in_sentence(analysis_.thens, sentence_), points) ||
           std::ranges::any_of(in_sentence(analysis_.cousins, sentence_), points);
  }

  std::optional<EventTime> nearby() const {
    if (!event_.clause || !event_.reference_time || event_.anchor != Anchor::kAt)
      return std::nullopt;
    const TimeId id = *event_.reference_time;
    const Time& time = analysis_.times[id];
    const bool is_here = time.sentence == sentence_;
    const bool in_clause = is_here && parse_.words[analysis_.passage.role(id).head].clause ==
                                          parse_.words[event_.place.token].clause;
    if (in_clause ? time.range_start.has_value() : !is_pointed_to(id)) return std::nullopt;
    if (!event_.clause->finite || !may_date(id)) return std::nullopt;
    EventTime result = time_from(id, Source::kNearby);
    result.basis = weaker(result.basis, event_.basis);
    if (!is_here) result.expression.reset();
    return result;
  }

  EventTime time_from(TimeId id, Source source) const {
    const Time& time = analysis_.times[id];
    EventTime result{.source = source,
                     .words = describe(known_part(time)),
                     .date = interval_of(known_part(time)),
                     .basis = time.basis,
                     .expression = id};
    const std::string_view preposition = analysis_.passage.role(id).preposition;
    const Time* end = id + 1 < analysis_.times.size() ? &analysis_.times[id + 1] : nullptr;
    if (end && end->range_start == id && names_a_date(*end)) {
      const bool bounds = preposition == "between";
      result.words = (bounds ? "between " : "") + without_weekday(known_part(time)) +
                     (bounds ? " and " : " to ") + without_weekday(known_part(*end));
      const auto last = interval_of(known_part(*end));
      if (result.date && last) result.date->end = std::max(result.date->end, last->end);
      return result;
    }
    add_modifier(time, result);
    // "It did not open until 1990" says when it did.
    const bool is_late_start =
        event_.clause && event_.clause->negated && is_one_of(preposition, {"until", "till"});
    if (time.sentence != sentence_ || is_late_start) return result;
    // A state that holds "since 1974" starts in that year, so it is placed at 1974 and not after
    // it.
    if (preposition != "since") result.side = anchor_of_preposition(preposition);
    const bool reads_alone = is_one_of(preposition, {"by", "until", "since"}) ||
                             (preposition == "from" && event_.clause && source == Source::kWritten);
    if (result.side != Anchor::kAt || reads_alone) {
      result.words.insert(0, std::string(reads_alone ? preposition : name(result.side)) + " ");
    }
    return result;
  }

  // Whether the narrator tells the event as happening. Without a time of its own only such an event
  // gets a row, and not an aside, direct speech, or the "she said" after it.
  bool is_narrated_step() const {
    const Clause* clause = event_.clause;
    if (!clause || modality() != Modality::kAsserted) return false;
    if (has_age_or_step()) return true;
    const PlacedSentence& sentence = analysis_.sentences[sentence_];
    if (!clause->finite || !is_main_line(parse_, *parse_.words[event_.place.token].clause) ||
        sentence.is_quoted(event_.place.token))
      return false;
    const auto is_narrators = [&](const Time& time) {
      return time.calendar && !sentence.is_quoted(time.expression->tokens.start);
    };
    if (std::ranges::any_of(analysis_.times_in(sentence_), is_narrators)) return true;
    return !is_state(parse_, *clause) && !is_speech_tag(*clause);
  }

  bool is_speech_tag(const Clause& clause) const {
    if (look_up_verb(parse_.folded(clause.verb)).field != VerbField::kCommunication) return false;
    for (TokenId id = 0; id < parse_.size(); ++id) {
      if (parse_.folded(id) == "\"") return true;
    }
    return false;
  }

  bool has_age_or_step() const {
    return occurrence_ && std::ranges::any_of(facts_.facts, [&](const Fact& fact) {
             return is_one_of(fact.kind, {Fact::Kind::kAge, Fact::Kind::kStep}) &&
                    fact.to == Point::start(*occurrence_);
           });
  }

  // Whether the placement rests on more than an inherited reference time.
  bool is_derived(const Placement& placed) const {
    if (placed.day || !occurrence_) return placed.replaces_reference;
    const Bounds bounds = analysis_.chronology.start_of(sentence_, *occurrence_);
    // A guess that two mentions are one event is too often wrong to give one of them a row.
    if (Placement{bounds.earliest, bounds.latest}.is_narrow())
      return placed.basis != Basis::kGuessed || has_age_or_step();
    // Otherwise only the day of a diary entry counts.
    return placed.replaces_reference && *placed.latest - *placed.earliest < kSecondsInDay;
  }

  // Whether the placement alone could give a time to an event that the text does not date.
  bool gives_a_time(const Placement& placed) const {
    return placed.day || (placed.is_narrow() && is_derived(placed));
  }

  const Analysis& analysis_;
  const Event& event_;
  SentenceId sentence_;
  const Parse& parse_;
  const SentenceFacts& facts_;
  std::optional<OccurrenceId> occurrence_;
};

}  // namespace

std::optional<EventTime> time_of_event(const Analysis& analysis, const Event& event) {
  return EventDater(analysis, event, occurrence_of(analysis, event)).run(nullptr);
}

std::optional<EventTime> time_of_event(const Analysis& analysis, const Event& event,
                                       std::optional<OccurrenceId> occurrence,
                                       const std::optional<Placement>& placed) {
  return EventDater(analysis, event, occurrence).run(&placed);
}

bool may_have_time(const Analysis& analysis, const Event& event,
                   std::optional<OccurrenceId> occurrence) {
  return EventDater(analysis, event, occurrence).may_have_time();
}

}  // namespace thence::ide

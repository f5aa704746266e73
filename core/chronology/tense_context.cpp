#include "chronology/tense_context.h"

#include <algorithm>
#include <ranges>

#include "base/words.h"
#include "chronology/dated_heading.h"
#include "facts/modality.h"
#include "facts/occurrences.h"
#include "syntax/nouns.h"
#include "syntax/verbs.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

// How many sentences away the text may set up another present.
constexpr SentenceId kReach = 6;
// "Will" with a date longer ago than this is history told as if from the time, and not stale text.
constexpr int kLongestStaleYears = 30;
// The limit is lower for the simple present, which is as common in histories as in timetables.
constexpr int kLongestStaleTimetableYears = 3;
// A year that is nearer than this is more likely a typo than fiction.
constexpr int kNearestFictionYears = 10;

// Nouns for works of fiction. WordNet cannot list them, since it files them with letters and
// reports.
constexpr std::string_view kFictions =
    "novel|book|film|movie|story|tale|episode|game|series|play|plot|scenario|simulation|timeline";
constexpr std::string_view kRevisions = "update*|edit|edited|revis*|note|addendum|correction";

bool looks_ahead(const Fact& fact) { return fact.gap.most >= kUnbounded; }

class Context {
 public:
  Context(const Passage& passage, const FactsOf& facts, SentenceId sentence, const Fact& fact)
      : passage_(passage),
        facts_(facts),
        sentence_(sentence),
        parse_(passage.parse(sentence)),
        cue_(fact.cue.start),
        id_(passage.first_time(sentence) + fact.to.index) {}

  const Time& time() const { return passage_.times()[id_]; }

  // "She lay awake. School started tomorrow." In a story, "tomorrow" counts from the story's day.
  bool is_in_past_narrative() const {
    std::ptrdiff_t past = 0;
    for (SentenceId id = back(3); id <= sentence_; ++id)
      past += std::ranges::count(passage_.parse(id).clauses, Tense::kPast, &Clause::tense);
    return past > 1;
  }

  bool has_earlier_present(Interval date, int years_ago) const {
    const auto clause = parse_.words[cue_].clause;
    const bool timetable = clause && parse_.words[cue_].pos == Pos::kVerb &&
                           parse_.clauses[*clause].tense == Tense::kPresent &&
                           !parse_.child(cue_, Relation::kXcomp);
    if (years_ago > (timetable ? kLongestStaleTimetableYears : kLongestStaleYears)) return true;
    const auto is_no_later = [&](TimeId other) {
      const auto interval = interval_at(other);
      return other != id_ && interval && interval->start < date.end;
    };
    if (const auto entry = dated_heading_of(passage_, sentence_); entry && is_no_later(*entry))
      return true;
    if (clause && is_what_a_text_says(*clause)) return true;
    if (years_ago > kNearestFictionYears && is_about_a_fiction()) return true;
    return std::ranges::any_of(times_in(back(kReach), sentence_), [&](TimeId other) {
      return is_no_later(other) && (is_narrative_present(other) || dates_the_saying(other));
    });
  }

  bool has_later_present(Interval date, Interval now, int years_ahead) const {
    if (const auto entry = dated_heading_of(passage_, sentence_)) {
      if (const auto interval = interval_at(*entry); interval && date.start < interval->end)
        return true;
    }
    if (is_in_later_note() || (years_ahead > kNearestFictionYears && is_about_a_fiction()))
      return true;
    // One future date in the past tense is a mistake. A second means that the text is set in the
    // future, or counts years BC.
    return std::ranges::any_of(times_in(back(kReach), sentence_ + kReach), [&](TimeId other) {
      const Time& each = passage_.times()[other];
      const auto interval = other != id_ && each.written.year ? interval_at(other) : std::nullopt;
      if (!interval) return false;
      if (*each.calendar->year < 1) return years_ahead > kNearestFictionYears;
      const Fact* tense = tense_of(other);
      return now.before(*interval) &&
             (tense ? !looks_ahead(*tense) && tense->basis != Basis::kGuessed
                    : years_ahead > kNearestFictionYears && is_narrative_present(other));
    });
  }

 private:
  SentenceId back(SentenceId count) const { return sentence_ - std::min(sentence_, count); }

  std::ranges::iota_view<TimeId, TimeId> times_in(SentenceId first, SentenceId last) const {
    return {passage_.first_time(first), passage_.first_time(last + 1)};
  }

  std::optional<Interval> interval_at(TimeId id) const {
    const auto& calendar = passage_.times()[id].calendar;
    return calendar ? interval_of(*calendar) : std::nullopt;
  }

  const Fact* tense_of(TimeId id) const {
    const SentenceId sentence = passage_.times()[id].sentence;
    for (const Fact& fact : facts_(sentence).facts) {
      if (fact.kind == Fact::Kind::kTense && passage_.first_time(sentence) + fact.to.index == id)
        return &fact;
    }
    return nullptr;
  }

  // The clause whose verb the time dates, or whose predicate it is.
  std::optional<ClauseId> clause_dated(TimeId id) const {
    const Parse& parse = passage_.parse(passage_.times()[id].sentence);
    const TimeRole& role = passage_.role(id);
    const auto clause = parse.words[role.head].clause;
    if (!clause) return std::nullopt;
    const TokenId predicate = parse.clauses[*clause].predicate;
    const bool locates = role.preposition.empty() || is_any(role.preposition, "in|on|at");
    return locates && (role.governor == predicate || role.head == predicate) ? clause
                                                                             : std::nullopt;
  }

  // "In 2008 she moves to Paris", "it is 1916", "as of 2016".
  bool is_narrative_present(TimeId id) const {
    const Time& other = passage_.times()[id];
    const Parse& parse = passage_.parse(other.sentence);
    const TokenId start = other.expression->tokens.start;
    if (!other.written.year) return false;
    if (reads_up_to(parse, start, "as of")) return true;
    const auto clause = clause_dated(id);
    if (!clause || !is_main_line(parse, *clause)) return false;
    const Clause& own = parse.clauses[*clause];
    // The other date may be a stale entry of the same timetable, which sets up no present.
    const Fact* tense = tense_of(id);
    return own.tense == Tense::kPresent && own.aspect == Aspect::kNone &&
           (!tense || start < own.verb || tense->basis == Basis::kGuessed);
  }

  // The clause of saying or thinking whose complement contains this clause.
  std::optional<ClauseId> frame_of(ClauseId id) const {
    for (; parse_.clauses[id].parent; id = *parse_.clauses[id].parent) {
      if (parse_.words[parse_.clauses[id].predicate].relation == Relation::kCcomp)
        return parse_.clauses[id].parent;
    }
    return std::nullopt;
  }

  // In "The sign says that it will open in 2019", the tense is relative to when the sign was
  // written.
  bool is_what_a_text_says(ClauseId id) const {
    const auto frame = frame_of(id);
    const auto speaker = frame ? subject_of(parse_, *frame) : std::nullopt;
    return speaker && parse_.words[*speaker].pos == Pos::kNoun &&
           is_one_of(look_up_noun(parse_.folded(*speaker)).field,
                     {NounField::kCommunication, NounField::kArtifact});
  }

  // Whether the time dates the announcement, in this sentence or the one before: "In 2016 she
  // promised that it will open in 2019".
  bool dates_the_saying(TimeId id) const {
    const SentenceId sentence = passage_.times()[id].sentence;
    if (sentence + 1 < sentence_) return false;
    const Parse& parse = passage_.parse(sentence);
    const auto clause = parse.words[passage_.role(id).head].clause;
    if (!clause || parse.clauses[*clause].tense != Tense::kPast) return false;
    const auto own = parse_.words[cue_].clause;
    if (sentence == sentence_) return own && frame_of(*own) == clause;
    const TokenId verb = parse.clauses[*clause].verb;
    // Reported speech continues into the next sentence after a colon, or under a second "she said".
    const bool runs_on = parse.folded(parse.size() - 1) == ":" || (own && frame_of(*own));
    return runs_on && (look_up_verb(parse.folded(verb)).reporting ||
                       parse.words[verb].event != EventClass::kOccurrence);
  }

  // A document keeps its first date when a note is added: "Update: it opened in May 2021".
  bool is_in_later_note() const {
    if (const auto clause = parse_.words[cue_].clause) {
      const Clause& own = parse_.clauses[*clause];
      const bool of_this_text = !own.subject || parse_.folded(*own.subject - 1) == "this";
      if (of_this_text && is_any(parse_.folded(own.verb), kRevisions)) return true;
    }
    SentenceId first = sentence_;
    while (first > back(kReach) && in_this_paragraph(first - 1)) --first;
    const Parse& opening = passage_.parse(first);
    const auto colon = find_any(opening, {0, 10}, ":");
    return colon && find_any(opening, {0, *colon}, kRevisions);
  }

  // "The film opens on Mars", "in the novel, …".
  bool is_about_a_fiction() const {
    for (SentenceId id = back(kReach); id <= sentence_; ++id) {
      const Parse& parse = passage_.parse(id);
      for (const Clause& clause : parse.clauses) {
        if (clause.tense >= Tense::kPresent && clause.subject &&
            is_any(parse.folded(*clause.subject), kFictions))
          return true;
      }
      const auto work = find_any(parse, {0, 5}, kFictions);
      if (work && parse.folded(0) == "in" && in_this_paragraph(id)) return true;
    }
    return false;
  }

  bool in_this_paragraph(SentenceId id) const {
    return passage_.sentences()[id].paragraph == passage_.sentences()[sentence_].paragraph;
  }

  const Passage& passage_;
  const FactsOf& facts_;
  SentenceId sentence_;
  const Parse& parse_;
  TokenId cue_;
  TimeId id_;
};

}  // namespace

bool is_relative_to_present(const Passage& passage, const FactsOf& facts, SentenceId sentence,
                            const Fact& fact, const CalendarTime& now) {
  if (passage.sentences()[sentence].is_quoted(fact.cue.start)) return false;
  const Context context(passage, facts, sentence, fact);
  const Time& time = context.time();
  const Meaning& root = time.meaning().root();
  if (root.form == Meaning::Form::kOffset) {
    return looks_ahead(fact) || root.direction == Meaning::Direction::kEarlier ||
           !context.is_in_past_narrative();
  }
  const auto date = time.calendar ? interval_of(*time.calendar) : std::nullopt;
  const auto today = interval_of(day_of(now));
  if (!date || !today) return false;
  // Only a date on the wrong side of today is worth the search for another present.
  const int years_ahead = *time.calendar->year - *now.year;
  if (looks_ahead(fact))
    return !date->before(*today) || !context.has_earlier_present(*date, -years_ahead);
  return !today->before(*date) || !context.has_later_present(*date, *today, years_ahead);
}

}  // namespace thence

#include <fmt/core.h>

#include "base/words.h"
#include "calendar/names.h"
#include "checks/dating.h"
#include "checks/findings.h"
#include "checks/fixes/rewrite.h"
#include "checks/gap.h"
#include "checks/registry.h"
#include "checks/tense_claim.h"
#include "checks/voice.h"
#include "discourse/identity.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

// A present other than the writer's.
constexpr std::string_view kImagined =
    "novel|film|movie|story|episode|game|series|plot|fiction*|scenario*|simulat*|imagin*|suppos*|"
    "assum*|example|timeline|universe|character*|prophe*|predict*|dystopia*|travel*|clock|clocks|"
    "timestamp*|test|tests";

// Texts are published a little after they are written, and touched up for a while after that.
constexpr std::int64_t kSlackBefore = 3 * kSecondsInDay;
constexpr std::int64_t kSlackAfter = 45 * kSecondsInDay;
// Whoever writes "will" of a time this long ago is telling history from within.
constexpr int kLongestStaleYears = 30;

// "Years ago the mayor said that it will open in 2019", and the historical present.
bool is_seen_from_the_past(const Draft& draft, TimeId id, const Claim& claim, Interval time) {
  const SentenceId sentence = draft.time(id).sentence;
  const auto is_no_later = [&](TimeId other) {
    const auto& calendar = draft.time(other).calendar;
    const auto interval =
        calendar && draft.time(other).written.year ? interval_of(*calendar) : std::nullopt;
    return interval && interval->start < time.end;
  };
  if (const auto entry = entry_date(draft, sentence); entry && is_no_later(*entry)) return true;
  const bool reported = !is_main_line(draft.parse(sentence), claim.clause);
  for (const TimeId other : draft.times_in(back_from(sentence, 4), sentence)) {
    if (other == id || !is_no_later(other)) continue;
    const Parse& parse = draft.parse_of(other);
    const auto clause = parse.words[draft.role(other).head].clause;
    if (!clause) return true;
    const Clause& each = parse.clauses[*clause];
    const bool near = draft.time(other).sentence + 1 >= sentence;
    if (reads_up_to(parse, draft.tokens(other).start, "as of") ||
        reads_up_to(parse, draft.tokens(other).start, "it|year is") ||
        (each.tense == Tense::kPresent && each.aspect == Aspect::kNone &&
         clause_dated(draft, other)) ||
        (near && (reported ||
                  is_any(parse.folded(each.verb),
                         "said|wrote|told|announced|stated|promised|read|reads|says|reported")))) {
      return true;
    }
  }
  return reported &&
         has_any(
             draft.parse(sentence),
             "then|old|original*|still|once|outdated|faded|sign|poster|billboard|plaque|brochure");
}

void offer_fixes(const Draft& draft, TimeId id, const Claim& claim, Diagnostic& found) {
  const Time& time = draft.time(id);
  const Parse& parse = draft.parse_of(id);
  if (!time.written.year) return;
  CalendarTime moved = *time.calendar;
  moved.year = draft.now()->year;
  const auto order = units_between(*draft.now(), moved, std::max(moved.grain, Grain::kDay));
  if (!order) return;
  *moved.year += claim.future ? order < 0 : -(order > 0);
  const std::string_view mark = parse.folded(claim.mark);
  const auto subject = subject_of(parse, claim.clause);
  const bool plural =
      mark == "are" ||
      (subject && (is_one_of(parse.words[*subject].penn, {Penn::kNns, Penn::kNnps}) ||
                   is_any(parse.folded(*subject), "we|they|you")));
  // The year is only a guess, so it is never the one fix, which would be applied unasked.
  if (!is_any(mark, "will|is|are") || !exists(moved)) return;
  offer(found,
        change_word(draft, {time.sentence, claim.mark},
                    fmt::format("{}{}", plural ? "were" : "was", mark == "will" ? " to" : "")));
  offer(found, change_time(draft, id, moved));
}

// "Will open last year" is wrong whatever the date.
bool is_spoken_past(const Meaning& meaning) {
  return meaning.form == Meaning::Form::kOffset && meaning.origin == Origin::kDocumentDate &&
         meaning.direction == Meaning::Direction::kEarlier;
}

// "We sent it next week". In a story, "he returned next year" and "school started tomorrow" count
// from the story's own time, so nothing just before may be told in the past.
bool is_spoken_future(const Draft& draft, TimeId id) {
  const Parse& parse = draft.parse_of(id);
  const TokenRange tokens = draft.tokens(id);
  if (!reads_as(parse, tokens, "tomorrow morning|afternoon|evening|night?") &&
      !reads_as(parse, tokens, "next week|month|year"))
    return false;
  const SentenceId sentence = draft.time(id).sentence;
  const auto is_past = [](const Clause& clause) { return clause.tense == Tense::kPast; };
  std::ptrdiff_t past = 0;
  for (SentenceId other = back_from(sentence, 3); other <= sentence; ++other)
    past += std::ranges::count_if(draft.parse(other).clauses, is_past);
  return past == 1 && draft.word_before(id) != "the";
}

// Whether a word such as "yesterday" can date nothing but the verb.
bool is_bound_to(const Draft& draft, TimeId id, TokenId verb, bool future) {
  const Parse& parse = draft.parse_of(id);
  const TokenRange tokens = draft.tokens(id);
  if (draft.role(id).governor != verb || is_any(parse.folded(verb), kLooksBack)) return false;
  if (verb > tokens.start)
    return tokens.start == 0 && reads_from(parse, tokens.end, ",? i|we|he|she|they will|'ll");
  if (verb + 1 == tokens.start || (future && verb + 2 == tokens.start)) return true;
  // Other verbs may take an object with a date of its own: "cancelled his trip next week".
  return reads_as(parse, {verb + 1, tokens.start}, "the|a|an|my|our|your|his|her|their? *") &&
         is_any(parse.folded(verb),
                "send|sent|pay|paid|sign|signed|receive|received|finish|finished|deliver|"
                "delivered|call|phone|phoned|visit|visited|meet|met|ship|shipped|submit|submitted");
}

void check(const Draft& draft, TimeId id, std::optional<Interval> now, Findings& findings) {
  const Time& time = draft.time(id);
  const auto date = time.written.year ? firm_date(draft, id) : std::nullopt;
  const auto interval =
      date && date->grain <= Grain::kYear && now ? interval_of(*date) : std::nullopt;
  // "The last month" may be the final one.
  const bool spoken_past =
      is_spoken_past(time.meaning()) && draft.parse_of(id).folded(draft.tokens(id).start) != "the";
  const bool spoken_future = is_spoken_future(draft, id);
  const bool spoken = spoken_past || spoken_future;
  const bool over = interval && interval->end + kSlackBefore <= now->start &&
                    draft.now()->year <= *date->year + kLongestStaleYears;
  const bool to_come = spoken_future || (interval && now->end + kSlackAfter <= interval->start);
  if (!spoken && !over && !to_come) return;
  // A change may be backdated.
  if (draft.word_before(id) == "effective") return;
  const auto claim = claim_about(draft, id);
  if (!claim || claim->future == to_come || is_quoted(draft, id) || is_disowned(draft, id)) return;
  const Parse& parse = draft.parse_of(id);
  const TokenId verb = parse.clauses[claim->clause].verb;
  const TokenRange tokens = draft.tokens(id);
  if ((!is_factual(parse, claim->clause) && draft.word_before(id) != "until") ||
      find_any(parse, tokens, "fiscal|fy*|financial") || has_any(parse, "if") ||
      is_any(parse.folded(verb),
             "remember*|recall*|know|note|notice|look*|focus*|concentrat*|pick") ||
      has_any_in(draft, back_from(time.sentence, claim->future ? 1 : 6), time.sentence,
                 kImagined)) {
    return;
  }
  if (spoken && !is_bound_to(draft, id, verb, claim->future)) return;
  // The accounts of last year are still being forecast.
  if (over && date->grain >= Grain::kQuarter && draft.now()->year == *date->year + 1 &&
      has_any(parse,
              "dividend*|profit*|earnings|deficit|surplus|loss|losses|revenue*|output|gnp|gdp")) {
    return;
  }
  if (over && is_seen_from_the_past(draft, id, *claim, *interval)) return;
  if (to_come &&
      (is_any(parse.folded(verb), kPlanned) || reads_from(parse, verb, "ran out") ||
       // A term that has since been changed: "it ended in 2030, and now ends in 2035".
       (is_any(parse.folded(verb), "ended|ran|began|started|fell") &&
        has_any(parse, "now|originally|previously|formerly")) ||
       is_any(
           parse.folded(verb),
           "added|edited|expired|matured|said|put|saw|promised|resched*|postponed|booked|fixed") ||
       has_any_in(draft, back_from(time.sentence, 3), time.sentence,
                  "set|future|updat*|bc|b.c.|bce"))) {
    return;
  }

  const PlacedSentence& sentence = draft.sentence(time.sentence);
  const std::string today = spoken ? "" : describe(day_of(*draft.now()));
  Diagnostic& found = findings.add(
      time.range,
      spoken_future
          ? fmt::format(R"(This is told as past, but "{}" is still to come.)", draft.prose(id))
      : spoken ? fmt::format(R"(This is told as still to come, but "{}" is past.)", draft.prose(id))
      : over ? fmt::format("This is told as still to come, but {} was already past on {}.",
                           draft.prose(id), today)
             : fmt::format("This is told as past, but {} was still to come on {}.", draft.prose(id),
                           today));
  found.related.push_back(
      {sentence.range(claim->mark), claim->future ? "This looks ahead." : "This looks back."});
  const DocumentDate& written = draft.analysis().date;
  if (!spoken && written.range && written.value == draft.now())
    found.related.push_back({*written.range, "The document's date."});
  if (!spoken) offer_fixes(draft, id, *claim, found);
}

void run(const Draft& draft, SentenceId sentence, Findings& findings) {
  if (draft.times_in(sentence).empty()) return;
  const auto now = draft.now() ? interval_of(day_of(*draft.now())) : std::nullopt;
  for (const TimeId id : draft.times_in(sentence)) check(draft, id, now, findings);
}

}  // namespace

const Check kTenseMismatch{
    .name = "tense-mismatch",
    .what =
        "Finds a past date that is told as still to come, or a future one that is told as past.",
    .why =
        "Either the year is mistyped or the text has gone stale. The present is the document's "
        "date, or `--now`. Quotations, dated changelog entries, the historical present and "
        "stories set in the future pass.",
    .flagged = "The new terminal will open in «2019».",
    .accepted = "The new terminal will open in 2029.",
    .date = "2024-03-15",
    .run = run,
};

}  // namespace thence::checks

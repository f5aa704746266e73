#include <fmt/core.h>

#include "checks/findings.h"
#include "checks/registry.h"
#include "checks/voice.h"
#include "chronology/present.h"
#include "text/wording.h"
#include "timex/conventions.h"

namespace thence::checks {
namespace {

// "Last year, in 2019" and "next week (3 May)" date themselves.
bool is_spelt_out(const Draft& draft, TimeId id) {
  for (const TimeId other : draft.times_in(draft.time(id).sentence)) {
    if (draft.time(other).written.year) return true;
  }
  return false;
}

// "Defaults to the current month" and "deletes what expired yesterday" are true whenever read.
bool is_general(const Draft& draft, TimeId id) {
  const Parse& parse = draft.parse_of(id);
  if (find_any(parse, draft.tokens(id), "today|current|present|the") ||
      reads_up_to(parse, draft.tokens(id).start, "such as") ||
      has_any(parse, "if|example|e.g.|default*|whenever")) {
    return true;
  }
  const auto clause = parse.words[draft.role(id).head].clause;
  if (!clause || !parse.clauses[*clause].parent ||
      parse.clauses[*clause].type != ClauseType::kRelative)
    return false;
  const Clause& host = parse.clauses[*parse.clauses[*clause].parent];
  return host.tense != Tense::kPast && host.verb == host.predicate &&
         host.verb < parse.clauses[*clause].verb;
}

void run(const Draft& draft, SentenceId sentence, Findings& findings) {
  if (draft.analysis().date.value) return;
  for (const TimeId id : draft.times_in(sentence)) {
    const Time& time = draft.time(id);
    const Meaning& root = time.meaning().root();
    if (!root.is_placed() || root.origin != Origin::kDocumentDate) continue;
    if (root.form == Meaning::Form::kOffset &&
        (!root.period.amount || root.period.unit > Grain::kDecade ||
         seconds_in(root.period) > 100 * seconds_in(Grain::kYear))) {
      continue;
    }
    if (is_quoted(draft, id) || is_general(draft, id) || is_spelt_out(draft, id) ||
        entry_date(draft.passage(), time.sentence))
      continue;
    findings.add(
        time.range,
        fmt::format(
            R"("{}" counts from a day that the document does not give. Name the time, or date the document.)",
            draft.prose(id)));
  }
}

}  // namespace

const Check kRelativeTime{
    .name = "relative-time",
    .severity = Severity::kOff,
    .what = "Finds a time that is counted from the day of writing, in a document with no date.",
    .why = R"(A page that is meant to last is read long after "last year" has stopped being true.)",
    .flagged = "We dropped the old protocol «last year».",
    .accepted = "We dropped the old protocol in 2023.",
    .run = run,
};

}  // namespace thence::checks

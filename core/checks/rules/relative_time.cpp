#include <fmt/core.h>

#include <array>

#include "checks/assertion.h"
#include "checks/check_findings.h"
#include "checks/registry.h"
#include "chronology/dated_heading.h"
#include "text/token_patterns.h"
#include "timex/conventions.h"

namespace thence::checks {
namespace {

// Whether the sentence also gives a year, and so stays clear: "last year, in 2019".
bool is_spelt_out(const CheckContext& context, TimeId id) {
  for (const TimeId other : context.times_in(context.time(id).sentence)) {
    if (context.time(other).written.year) return true;
  }
  return false;
}

// Whether the statement holds whenever it is read: "defaults to the current month", "deletes what
// expired yesterday".
bool is_general(const CheckContext& context, TimeId id) {
  const Parse& parse = context.parse_of(id);
  if (find_any(parse, context.tokens(id), "today|current|present|the") ||
      reads_up_to(parse, context.tokens(id).start, "such as") ||
      has_any(parse, "if|example|e.g.|default*|whenever")) {
    return true;
  }
  const auto clause = parse.words[context.role(id).head].clause;
  if (!clause || !parse.clauses[*clause].parent ||
      parse.clauses[*clause].type != ClauseType::kRelative)
    return false;
  const Clause& host = parse.clauses[*parse.clauses[*clause].parent];
  return host.tense != Tense::kPast && host.verb == host.predicate &&
         host.verb < parse.clauses[*clause].verb;
}

// A phrase that means the day of writing or soon after, but is not a time expression.
struct Phrase {
  std::string_view pattern;
  // It always means the day of writing, so its place in the clause need not be checked.
  bool names_the_writing = false;
};

constexpr auto kPhrases = std::to_array<Phrase>({
    {"as of this|the? writing", true},
    {"as|at of? the time of this? writing", true},
    {"at this writing", true},
    {"coming soon", true},
    {"as of now|today"},
    {"currently|presently"},
    {"at present"},
    {"at the moment"},
    {"for now"},
    {"for the time being"},
    {"in the near future"},
});

std::optional<TokenRange> match_at(const Parse& parse, TokenId start, const Phrase& phrase) {
  if (!reads_from(parse, start, phrase.pattern)) return std::nullopt;
  TokenRange tokens{start, start + 1};
  while (tokens.end < parse.size() && !reads_as(parse, tokens, phrase.pattern)) ++tokens.end;
  return tokens;
}

// Whether the phrase ties a statement to the day of writing, as in "We currently support Linux". It
// does not in "the currently selected row", "returns the user who is currently logged in" or "at
// the moment of impact".
bool dates_the_statement(const Parse& parse, TokenRange tokens) {
  const Word& head = parse.words[parse.head_of(tokens)];
  if (!head.clause || is_any(parse.folded(tokens.end), "of|when|that")) return false;
  const Clause& clause = parse.clauses[*head.clause];
  const bool is_asserted = clause.type == ClauseType::kMain || clause.type == ClauseType::kGapped;
  return is_asserted && clause.finite && clause.tense != Tense::kPast &&
         (head.head == clause.predicate || head.head == clause.verb) &&
         (clause.subject || clause.parent) && !parse.text.ends_with('?');
}

void find_phrases(const CheckContext& context, SentenceId id, Findings& findings) {
  const Parse& parse = context.parse(id);
  for (TokenId start = 0; start < parse.size(); ++start) {
    for (const Phrase& phrase : kPhrases) {
      const std::optional<TokenRange> tokens = match_at(parse, start, phrase);
      if (!tokens) continue;
      const bool names_year = std::ranges::any_of(context.times_in(id), [&](TimeId time) {
        return context.time(time).written.year.has_value();
      });
      if (!names_year && !context.sentence(id).is_quoted(start) &&
          !dated_heading_of(context.passage(), id) &&
          (phrase.names_the_writing || dates_the_statement(parse, *tokens))) {
        findings.add(
            context.sentence(id).range(*tokens),
            fmt::format(
                R"("{}" is true only of a day that the document does not give. Name the time or the version, or date the document.)",
                slice(parse.text, parse.span(*tokens))));
      }
      start = tokens->end - 1;
      break;
    }
  }
}

void run(const CheckContext& context, SentenceId sentence, Findings& findings) {
  if (context.analysis().date_at(context.sentence(sentence).range().start).value) return;
  find_phrases(context, sentence, findings);
  for (const TimeId id : context.times_in(sentence)) {
    const Time& time = context.time(id);
    const Meaning& root = time.meaning().root();
    if (!root.is_placed() || root.origin != Origin::kDocumentDate) continue;
    if (root.form == Meaning::Form::kOffset &&
        (!root.period.amount || root.period.unit > Grain::kDecade ||
         seconds_in(root.period) > 100 * seconds_in(Grain::kYear))) {
      continue;
    }
    if (is_quoted(context, id) || is_general(context, id) || is_spelt_out(context, id) ||
        dated_heading_of(context.passage(), time.sentence))
      continue;
    findings.add(
        time.range,
        fmt::format(
            R"("{}" counts from a day that the document does not give. Name the time, or date the document.)",
            context.prose(id)));
  }
}

}  // namespace

const Check kRelativeTime{
    .name = "relative-time",
    .severity = Severity::kOff,
    .what =
        R"(Finds a time that is counted from the day of writing, and words such as "currently" and "coming soon", in a document with no date.)",
    .why = R"(A page that is meant to last is read long after "last year" has stopped being true.)",
    .flagged = "We dropped the old protocol «last year».",
    .accepted = "We dropped the old protocol in 2023.",
    .run = run,
};

}  // namespace thence::checks

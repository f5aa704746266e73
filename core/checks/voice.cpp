#include "checks/voice.h"

#include "text/wording.h"

namespace thence::checks {
namespace {

constexpr std::string_view kWrongness =
    "sic|invalid|impossible|nonexistent|erroneous*|mistaken*|mistake|mistakes|incorrect*|wrong|"
    "wrongly|typo|typos|misprint*|mistyp*|misdated|malformed|bogus|fictitious|fictional|imaginary|"
    "falsely|inconsisten*|contradict*|discrepanc*|nonsens*|forged|forgery";

// How many times back an entry's date may be.
constexpr TimeId kEntryReach = kCheckTimesInSight - 1;

// "Fixed the header showing Monday 1 June", "it prints 31 April instead of 1 May".
bool tells_of_a_bug(const Parse& parse) {
  return (is_any(parse.folded(0), "fix|fixed|fixes|corrected") ||
          has_any(parse, "bug|bugs|glitch|regression|instead")) &&
         has_any(parse,
                 "shows|showed|shown|showing|display*|prints|printed|printing|render*|output*|"
                 "formatted|labelled|labeled");
}

}  // namespace

bool has_any_in(const Draft& draft, SentenceId first, SentenceId last, std::string_view element) {
  for (SentenceId id = first; id <= last && id < draft.size(); ++id) {
    if (has_any(draft.parse(id), element)) return true;
  }
  return false;
}

bool is_cited(const Parse& parse, TokenRange tokens) {
  const auto open = find_any(parse, tokens_before(tokens.start, 3), "\"|'|`");
  const auto close = find_any(parse, {tokens.end, tokens.end + 3}, "\"|'|`");
  if (!open || !close) return false;
  // The first mark must open a quotation, and not close one.
  return parse.tokens[*open].span.end == parse.tokens[*open + 1].span.start &&
         parse.tokens[*close - 1].span.end == parse.tokens[*close].span.start;
}

bool owns_up(const Draft& draft, SentenceId id) {
  if (has_any(draft.parse(id), kWrongness) || tells_of_a_bug(draft.parse(id))) return true;
  return id + 1 < draft.size() && draft.in_one_paragraph(id, id + 1) &&
         reads_from(draft.parse(id + 1), 0, "but|however? ,? this|that|it|the|one|both") &&
         has_any(draft.parse(id + 1), kWrongness);
}

bool is_disowned(const Draft& draft, TimeId id) {
  return is_cited(draft.parse_of(id), draft.tokens(id)) || owns_up(draft, draft.time(id).sentence);
}

bool is_quoted(const Draft& draft, TimeId id) {
  return draft.sentence(draft.time(id).sentence).is_quoted(draft.tokens(id).start);
}

bool is_factual(const Parse& parse, ClauseId id) {
  const Clause& clause = parse.clauses[id];
  if (clause.negated || (clause.modal && clause.tense != Tense::kFuture)) return false;
  return !clause.marker || !is_any(parse.folded(*clause.marker), "if|unless|whether");
}

std::optional<TimeId> entry_date(const Draft& draft, SentenceId sentence) {
  const TimeId end = draft.passage().first_time(sentence);
  for (TimeId id = end; id-- > end - std::min(end, kEntryReach);) {
    const Time& time = draft.time(id);
    if (!time.written.year || !time.calendar) continue;
    const PlacedSentence& line = draft.sentence(time.sentence);
    const bool short_line =
        line.block->text.size() < draft.prose(id).size() + 24 && line.parse->clauses.empty();
    const bool label = draft.tokens(id).start < 2 && is_any(draft.word_after(id), ":|-|--|]");
    if (line.block->kind == BlockKind::kHeading || short_line || label) return id;
  }
  return std::nullopt;
}

}  // namespace thence::checks

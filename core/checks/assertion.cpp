#include "checks/assertion.h"

#include "facts/modality.h"
#include "text/token_patterns.h"

namespace thence::checks {
namespace {

// Whether the sentence describes faulty output: "Fixed the header showing Monday 1 June", "it
// prints 31 April instead of 1 May".
bool describes_a_bug(const Parse& parse) {
  return (is_any(parse.folded(0), "fix|fixed|fixes|corrected") ||
          has_any(parse, "bug|bugs|glitch|regression|instead")) &&
         has_any(parse,
                 "shows|showed|shown|showing|display*|prints|printed|printing|render*|output*|"
                 "formatted|labelled|labeled");
}

// Whether the time only says when a mistake happened: "it went wrong on 5 May", "she made a mistake
// at noon". "By mistake" does not count, since it may be said of the time itself.
bool dates_the_mistake(const Parse& parse, TokenRange time) {
  constexpr std::string_view kFault = "wrong|mistake|mistakes|typo|incorrect|invalid";
  if (!is_any(parse.folded(time.start - 1), "on|at")) return false;
  const auto fault = find_any(parse, tokens_before(time.start - 1, 3), kFault);
  return fault && parse.folded(*fault - 1) != "by" && parse.verbs_in({*fault, time.start}) == 0 &&
         !find_any(parse, {time.end, parse.size()}, kFault) && !has_any(parse, "sic");
}

}  // namespace

bool has_any_in(const CheckContext& context, SentenceId first, SentenceId last,
                std::string_view element) {
  for (SentenceId id = first; id <= last && id < context.size(); ++id) {
    if (has_any(context.parse(id), element)) return true;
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

bool is_called_a_mistake(const CheckContext& context, TimeId id) {
  const SentenceId next = context.time(id).sentence + 1;
  return (is_called_wrong(context.parse_of(id), context.tokens(id)) &&
          !dates_the_mistake(context.parse_of(id), context.tokens(id))) ||
         describes_a_bug(context.parse_of(id)) ||
         (next < context.size() && context.in_one_paragraph(next - 1, next) &&
          retracts(context.parse(next)));
}

bool is_cited_or_called_wrong(const CheckContext& context, TimeId id) {
  return is_cited(context.parse_of(id), context.tokens(id)) || is_called_a_mistake(context, id);
}

bool is_quoted(const CheckContext& context, TimeId id) {
  return context.sentence(context.time(id).sentence).is_quoted(context.tokens(id).start);
}

}  // namespace thence::checks

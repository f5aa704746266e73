#include "timex/time_role.h"

#include "base/words.h"

namespace thence {
namespace {

// Nouns that only select a part of the time that follows: "the end of 1974".
bool is_partitive(std::string_view word) {
  return is_one_of(
      word, {"end",   "beginning", "start", "middle", "close",   "course",    "turn",    "half",
             "part",  "rest",      "much",  "most",   "morning", "afternoon", "evening", "night",
             "hours", "days",      "weeks", "months", "week",    "day",       "time",    "point"});
}

}  // namespace

bool in_brackets(const Parse& parse, TokenId token) {
  for (TokenId id = token; id-- > 0;) {
    if (parse.folded(id) == ")") return false;
    if (parse.folded(id) == "(") return true;
  }
  return false;
}

TimeRole role_of(const Parse& parse, TokenRange tokens) {
  TimeRole role{.head = parse.head_of(tokens), .in_brackets = in_brackets(parse, tokens.start)};
  TokenId top = role.head;
  // Climb past other times and partitive nouns to the word that is dated: "on Monday at noon", "in
  // April or May", "at the end of 1974".
  for (TokenId host = parse.words[top].head; host != top; host = parse.words[top].head) {
    const bool host_is_time = parse.words[host].time_tag != TimeTag::kOutside;
    const bool host_is_part =
        parse.words[host].pos != Pos::kVerb && is_partitive(parse.folded(host));
    if (!host_is_time && !host_is_part) break;
    if (role.preposition.empty() && host_is_time) role.preposition = preposition_of(parse, top);
    top = host;
  }
  if (role.preposition.empty() || role.preposition == "of") {
    role.preposition = preposition_of(parse, top);
  }
  if (role.preposition.empty() && tokens.start > 0 &&
      parse.words[tokens.start - 1].pos == Pos::kAdp) {
    role.preposition = parse.folded(tokens.start - 1);
  }
  role.relation = parse.words[top].relation;
  if (parse.words[top].head != top) role.governor = parse.words[top].head;
  return role;
}

}  // namespace thence

#include "checks/ages.h"

#include <algorithm>
#include <array>

#include "base/words.h"
#include "discourse/identity.h"
#include "text/wording.h"

namespace thence::checks {
namespace {

// "Retirement at age 65" and "her life at age ten" are not ages at which the subject does anything.
constexpr std::string_view kHaveTheirOwnAge =
    "life|retirement|pension*|benefits|eligibility|expectancy|voting|childhood|himself|herself|"
    "myself|self|portrait|photo*|picture|memories|experiences|vaccination|screening";

// The number stands alone, and counts nothing but years.
bool ends_phrase(const Parse& parse, TokenId next) {
  if (reads_from(parse, next, "years|year old|of?"))
    return !reads_from(parse, next,
                       "years|year older|younger|into|later|earlier|away|behind|ahead|in|and");
  if (reads_from(parse, next, "and|or|to|- *") && numeral_at(parse, next + 1)) return false;
  return next >= parse.size() ||
         is_any(parse.folded(next),
                ".|,|;|)|--|!|when|in|on|at|and|but|he|she|i|after|while|then|from|following");
}

// "Aged 70" is said of the subject, unless it follows someone else.
std::optional<TokenId> holder_of(const Parse& parse, TokenId start, ClauseId clause) {
  const auto subject = subject_of(parse, clause);
  const bool set_off = is_one_of(parse.folded(start - 1), {",", "("});
  const TokenId before = start - 1 - set_off;
  if (before >= parse.size() || parse.words[before].time_tag != TimeTag::kOutside) return subject;
  const Word& word = parse.words[before];
  if (!is_one_of(word.pos, {Pos::kNoun, Pos::kPropn}) || parse.folded(start) == "at")
    return subject;
  TokenId head = before;
  while (is_one_of(parse.words[head].relation,
                   {Relation::kFlat, Relation::kCompound, Relation::kAppos}) &&
         parse.words[head].head != head)
    head = parse.words[head].head;
  const bool circumstance = is_any(preposition_of(parse, head), "in|at|of|from|near");
  const bool died = is_any(parse.folded(parse.clauses[clause].verb), "died|retired|passed");
  return circumstance && (set_off || died) && parse.words[head].penn != Penn::kNns
             ? subject
             : std::optional(head);
}

std::optional<Age> by_age_word(const Parse& parse, const Numeral& years) {
  const TokenId at = years.tokens.start;
  TokenId start = at;
  for (const auto& [pattern, length] : {std::pair("at the age of", 4),
                                        {"at the * age of", 5},
                                        {"at age", 2},
                                        {"aged just|only", 2},
                                        {"aged", 1},
                                        {",|( age", 1}}) {
    if (start == at && reads_up_to(parse, at, pattern)) start = at - length;
  }
  const bool set_off = parse.folded(at - 1) == "at" && (at == 1 || parse.folded(at - 2) == ",") &&
                       years.value > 12 && is_one_of(parse.folded(years.tokens.end), {",", "."});
  if (start == at && (set_off || reads_up_to(parse, at, "died|retired at"))) start = at - 1;
  const bool closes = years.value > 12 && is_one_of(parse.folded(years.tokens.end), {",", "."});
  if (start == at && closes && reads_up_to(parse, at, "at just|only")) start = at - 2;
  // "Became a judge in 1990 at 38", unless that is a price or a rank.
  if (start == at && closes && reads_up_to(parse, at, "in 1*|2* at") &&
      !has_any(parse, "bought|sold|shares|stock|price*|valued|rank*|rated|peak*|chart*|finish*"))
    start = at - 1;
  if (start == at && parse.folded(at - 1) == "at" &&
      reads_from(parse, years.tokens.end, "years old|of"))
    start = at - 1;
  const bool exact = parse.folded(at - 1) == "of" &&
                     !reads_from(parse, years.tokens.end, "months|weeks|days|or|to|-|and");
  if (start == at || (!exact && !ends_phrase(parse, years.tokens.end))) return std::nullopt;
  if (is_any(parse.folded(start - 1), kHaveTheirOwnAge) &&
      !reads_up_to(parse, start, "his|her|my retirement"))
    return std::nullopt;
  auto clause = parse.words[at].clause;
  // "Aged" may be taken for a verb of its own.
  if (clause && parse.clauses[*clause].verb == start) clause = parse.clauses[*clause].parent;
  const auto holder = clause ? holder_of(parse, start, *clause) : std::nullopt;
  if (!holder) return std::nullopt;
  return Age{Age::Kind::kHeld, years, {start, years.tokens.end}, *holder, clause};
}

// "She was 70", "when he turned 70".
std::optional<Age> by_verb(const Parse& parse, const Numeral& years) {
  TokenId verb = years.tokens.start - 1;
  const bool hedged = is_one_of(parse.folded(verb), {"about", "around", "nearly", "almost"});
  if (hedged || is_one_of(parse.folded(verb), {"just", "only", "then", "now", "already"})) --verb;
  const bool turned = is_one_of(parse.folded(verb), {"turned", "turns", "turn", "turning"});
  if (!turned && !is_one_of(parse.folded(verb), {"was", "is", "am", "'m"})) return std::nullopt;
  auto clause = parse.words[verb].clause;
  if (!clause || !ends_phrase(parse, years.tokens.end) || parse.clauses[*clause].negated)
    return std::nullopt;
  const auto holder = subject_of(parse, *clause);
  if (!holder) return std::nullopt;
  const auto marker = parse.clauses[*clause].marker;
  if (marker && !is_any(parse.folded(*marker), "when|that")) return std::nullopt;
  if (marker && parse.folded(*marker) == "when" && parse.clauses[*clause].parent)
    clause = parse.clauses[*clause].parent;
  return Age{turned ? Age::Kind::kReached : Age::Kind::kHeld,
             years,
             {verb, years.tokens.end},
             *holder,
             clause,
             hedged ? 2 + years.value / 10 : 0};
}

// "She lived to be 95".
std::optional<Age> by_lifespan(const Parse& parse, const Numeral& years) {
  const TokenId at = years.tokens.start;
  if (!reads_up_to(parse, at, "lived to be|the? ripe? old? age? of?") ||
      !ends_phrase(parse, years.tokens.end))
    return std::nullopt;
  const TokenId verb = *find_any(parse, tokens_before(at, 7), "lived");
  const auto clause = parse.words[verb].clause;
  const auto holder = clause ? subject_of(parse, *clause) : std::nullopt;
  if (!holder) return std::nullopt;
  return Age{Age::Kind::kHeld, years, {verb, years.tokens.end}, *holder, clause};
}

// "She was in her forties", "in 1985, in his late twenties, he left".
std::optional<Age> by_decade(const Parse& parse, TokenId noun) {
  constexpr auto kDecades = std::to_array<std::string_view>(
      {"teens", "twenties|20s", "thirties|30s", "forties|40s", "fifties|50s", "sixties|60s",
       "seventies|70s", "eighties|80s", "nineties|90s"});
  if (!parse.folded(noun).ends_with('s') ||
      !reads_up_to(parse, noun, "in his|her|my early|mid|late? -?"))
    return std::nullopt;
  const auto* decade = std::ranges::find_if(
      kDecades, [&](std::string_view names) { return is_any(parse.folded(noun), names); });
  if (decade == kDecades.end()) return std::nullopt;
  const TokenId in = *find_any(parse, tokens_before(noun, 4), "his|her|my") - 1;
  // The middle of the decade, with five years to either side.
  const Numeral years{static_cast<int>(decade - kDecades.begin()) * 10 + 15, {noun, noun}};
  std::optional<Age> age;
  if (is_any(parse.folded(in - 1), "was|is|am")) {
    age = by_verb(parse, {years.value, {in, noun + 1}});
  } else if (reads_up_to(parse, in, "1*|2* , then|still|already?") ||
             parse.folded(in - 1) == "died") {
    age = Age{Age::Kind::kHeld, years, {in, noun + 1}, in + 1, parse.words[noun].clause};
  }
  if (age) {
    age->years = years;
    age->give = 5;
  }
  return age;
}

int centuries_named(std::string_view word) {
  if (is_one_of(word, {"centenary", "centennial"})) return 1;
  return is_one_of(word, {"bicentenary", "bicentennial"}) ? 2 : 0;
}

// "Her 70th birthday".
std::optional<Age> by_ordinal(const Parse& parse, const Numeral& years) {
  const TokenId noun = years.tokens.end;
  const TokenId start = years.tokens.start;
  if (!is_one_of(parse.folded(noun), {"birthday", "anniversary"}) || start == 0)
    return std::nullopt;
  const TokenId holder = start - (parse.folded(start - 1) == "'s" && start > 1 ? 2 : 1);
  if (holder + 1 == start && !is_any(parse.folded(holder), "his|her|its|my")) return std::nullopt;
  if (find_any(parse, tokens_before(holder, 3),
               "before|after|until|since|by|ahead|short|shy|near*|approach*|would|towards|toward|"
               "prior") ||
      is_any(parse.folded(noun + 1), "as|with|at|of")) {
    return std::nullopt;
  }
  return Age{parse.folded(noun) == "birthday" ? Age::Kind::kReached : Age::Kind::kAnniversary,
             years,
             {start, noun + 1},
             holder,
             parse.words[noun].clause};
}

// "The 70-year-old Ada", "Ada, 70, said".
std::optional<Age> by_position(const Parse& parse, const Numeral& years) {
  const auto [start, end] = years.tokens;
  if (reads_from(parse, end, "- year - old")) {
    TokenId holder = end + 4;
    const auto clause = parse.words[start].clause;
    if (reads_up_to(parse, start, "as a|an") && clause && subject_of(parse, *clause)) {
      return Age{
          Age::Kind::kHeld, years, {start - 2, end + 4}, *subject_of(parse, *clause), clause};
    }
    if (holder >= parse.size() || !is_one_of(parse.words[holder].pos, {Pos::kPropn, Pos::kNoun}) ||
        is_any(parse.folded(start - 1), "a|an"))
      return std::nullopt;
    while (parse.words[holder].relation == Relation::kCompound && parse.words[holder].head > holder)
      holder = parse.words[holder].head;
    return Age{Age::Kind::kHeld, years, {start, end + 4}, holder, parse.words[holder].clause};
  }
  const TokenId comma = start - 1 - is_one_of(parse.folded(start - 1), {"then", "now"});
  const bool apposed = comma >= 1 && comma < parse.size() && parse.folded(comma) == "," &&
                       parse.folded(end) == "," && parse.words[comma - 1].pos == Pos::kPropn &&
                       parse.words[start].time_tag == TimeTag::kOutside;
  if (!apposed || parse.folded(start - 1) == "now") return std::nullopt;
  return Age{Age::Kind::kHeld, years, years.tokens, comma - 1, parse.words[comma - 1].clause};
}

}  // namespace

std::vector<Age> find_ages(const Parse& parse) {
  std::vector<Age> ages;
  for (TokenId id = 0; id < parse.size(); ++id) {
    if (const int century = centuries_named(parse.folded(id));
        century > 0 && parse.folded(id - 1) == "its") {
      ages.push_back({Age::Kind::kAnniversary,
                      {100 * century, {id, id}},
                      {id, id + 1},
                      id - 1,
                      parse.words[id].clause});
    }
    if (const auto age = by_decade(parse, id)) ages.push_back(*age);
    const auto years = is_one_of(parse.words[id].pos, {Pos::kNum, Pos::kAdj})
                           ? numeral_at(parse, id)
                           : std::nullopt;
    if (!years) continue;
    id = years->tokens.end - 1;
    auto age = years->ordinal ? by_ordinal(parse, *years) : by_age_word(parse, *years);
    if (!age && !years->ordinal) age = by_lifespan(parse, *years);
    if (!age && !years->ordinal) age = by_verb(parse, *years);
    if (!age && !years->ordinal) age = by_position(parse, *years);
    if (age) ages.push_back(*age);
  }
  return ages;
}

}  // namespace thence::checks

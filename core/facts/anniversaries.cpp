// Reads birthdays and anniversaries, which fall a whole number of years after what they mark.
#include <algorithm>

#include "base/words.h"
#include "facts/measure.h"
#include "facts/numerals.h"
#include "facts/sentence_state.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// How many years the noun at this token marks, and the words that say so.
std::optional<Numeral> years_marked(const Parse& parse, TokenId noun) {
  const std::string_view word = parse.folded(noun);
  const TokenRange nowhere{noun, noun};
  if (is_one_of(word, {"centenary", "centennial"})) return Numeral{100, nowhere};
  if (is_one_of(word, {"bicentenary", "bicentennial"})) return Numeral{200, nowhere};
  if (is_one_of(word, {"wedding", "jubilee"})) {
    for (const auto& [metal, years] : {std::pair("silver", 25), {"golden", 50}, {"diamond", 60}}) {
      if (parse.folded(noun - 1) == metal) return Numeral{years, {noun - 1, noun - 1}};
    }
  }
  if (!is_one_of(word, {"birthday", "anniversary"})) return std::nullopt;
  const TokenId end = noun - (parse.folded(noun - 1) == "wedding");
  for (TokenId start = tokens_before(end, 3).start; start < end; ++start) {
    const auto numeral = numeral_at(parse, start);
    if (numeral && numeral->ordinal && numeral->tokens.end == end) return numeral;
  }
  return std::nullopt;
}

// "Her 70th birthday", "its centenary", "the 25th anniversary of the flood".
void read_anniversary(SentenceState& s, OccurrenceId id) {
  const Parse& parse = s.parse;
  const Occurrence& occurrence = s.occurrence(id);
  const TokenId noun = occurrence.head;
  const auto years = years_marked(parse, noun);
  if (!years) return;
  const auto owner = parse.child(noun, Relation::kNmodPoss);
  const auto of =
      parse.folded(noun + 1) == "of" ? parse.child(noun, Relation::kNmod) : std::nullopt;
  const bool is_of_two =
      owner && parse.folded(*owner) == "their" && !of && parse.folded(noun) == "anniversary";
  const bool wedding =
      parse.folded(noun) == "wedding" || parse.folded(noun - 1) == "wedding" || is_of_two;
  std::optional<Point> origin;
  if (wedding) {
    origin = Point::story(noun);
  } else if (const auto event = of ? s.complement_of(noun + 1) : std::nullopt) {
    origin = event;
  } else if (const auto holder = of ? of : owner) {
    // A person's anniversary may be of anything.
    if (parse.folded(noun) == "birthday" || !s.is_person(*holder)) origin = Point::birth(*holder);
  }
  if (!origin || is_any(parse.folded(noun + 1), "as|with|at")) return;
  // In "formed in 1981, on the centenary of the fall", the time after "of" is long past, and so
  // dates nothing else in the sentence.
  if (origin->kind == Point::Kind::kTime) {
    std::erase_if(s.result.facts, [&](const Fact& each) {
      return each.kind == Kind::kDate && each.from == origin;
    });
  }
  const std::int64_t dates = years->value * kDatesInYear;
  Fact& fact =
      s.add(Kind::kAge, *origin, Point::start(id), {Unit::kDate, dates - 3, dates + 3},
            {years->tokens.start, noun + 1},
            is_of_two && parse.folded(noun - 1) != "wedding" ? Basis::kGuessed : Basis::kStated);
  if (fact.basis == Basis::kGuessed) fact.probability = 0.85F;
  fact.years = years->value;
  fact.numeral = years->tokens;

  // An undated anniversary is probably near the time of writing, since that is when news reports
  // it.
  const bool is_dated = std::ranges::any_of(s.result.facts, [&](const Fact& each) {
    return each.kind == Kind::kDate && each.from.kind == Point::Kind::kTime && each.to != *origin;
  });
  if (!is_dated && parse.folded(noun) == "anniversary")
    s.add(Kind::kDate, Point::now(), Point::start(id), within_days(370, 370), {noun, noun + 1},
          Basis::kGuessed)
        .probability = kLikely;

  // "On her birthday", "just short of it".
  const TokenId phrase = std::min(owner ? parse.subtree(*owner).start : noun, years->tokens.start);
  const TokenId led = phrase - (parse.folded(phrase - 1) == "the");
  const auto host = s.clause_around(noun);
  if (!host || *host == id) return;
  const auto add_date = [&](Extent gap) {
    s.add(Kind::kDate, Point::start(id), Point::start(*host), gap, {led - 1, noun + 1},
          Basis::kDerived);
  };
  if (is_any(parse.folded(led - 1), "on|for|at")) add_date(within_days(200, 200));
  if (reads_up_to(parse, led, "short|shy of") ||
      reads_up_to(parse, led, "just|shortly|days|weeks|months before"))
    add_date(within_days(366, 0));
  if (reads_up_to(parse, led, "just|shortly|soon|days|weeks|months after"))
    add_date(within_days(0, 366));
}

}  // namespace

void read_anniversaries(SentenceState& s) {
  for (OccurrenceId id = 0; id < s.result.occurrences.size(); ++id) read_anniversary(s, id);
}

}  // namespace thence

#include "then/cousins.h"

#include <array>
#include <optional>

#include "base/words.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

constexpr std::string_view kPrepositions =
    "at|in|during|around|about|by|since|until|till|before|after|from";

// "At the time of the fire", "at the time she left", "in the same period last year".
bool names_its_time(const Parse& parse, TokenId noun) {
  const TokenId next = noun + 1;
  if (is_any(parse.folded(next), "of|when|that|where|as|-")) return true;
  const auto clause = parse.child(noun, Relation::kAclRelcl);
  if (clause && *clause > noun && parse.folded(next) != ",") return true;
  if (reads_from(parse, next, "in time")) return false;
  if (next < parse.size() && parse.words[next].time_tag == TimeTag::kInDate) return true;
  const TokenId date = next + (parse.folded(next) == "in" ? 1 : 0);
  return date < parse.size() && parse.words[date].time_tag == TimeTag::kBeginDate;
}

// "By that point", "in those days", "at about the same time".
std::optional<Cousin> phrase_ending_at(const Parse& parse, TokenId noun) {
  const std::string_view word = parse.folded(noun);
  const bool plural = is_one_of(word, {"days", "years", "times"});
  if (!plural &&
      !is_one_of(word, {"time", "point", "moment", "period", "stage", "date", "era", "instant"}))
    return std::nullopt;
  TokenId first = noun - 1;
  if (parse.folded(first) == "same") --first;
  if (parse.folded(first) == "very") --first;
  const std::string_view determiner = parse.folded(first);
  const bool points = plural                ? determiner == "those"
                      : determiner == "the" ? parse.folded(noun - 1) == "same" ||
                                                  reads_up_to(parse, noun + 1, "at|around the time")
                                            : is_one_of(determiner, {"that", "this", "which"});
  if (!points || !is_any(parse.folded(--first), kPrepositions)) return std::nullopt;
  if (is_any(parse.folded(first), "about|around") && is_any(parse.folded(first - 1), "at|by|from"))
    --first;
  const bool modifies_next =
      parse.words[noun].relation == Relation::kCompound && parse.words[noun].head == noun + 1;
  if (modifies_next || names_its_time(parse, noun)) return std::nullopt;
  return Cousin{{first, noun + 1}, side_of_preposition(parse.folded(first))};
}

// Finds a "since" that has no object and whose clause is in the perfect: "has since closed", "has
// been shut since".
std::optional<Cousin> bare_since(const Parse& parse, TokenId id) {
  const Word& word = parse.words[id];
  const std::string_view previous = parse.folded(id - 1);
  const bool closes = id + 1 == parse.size() || is_any(parse.folded(id + 1), ".|,|;|!|?|)|--");
  if (previous == "ever" && closes) return Cousin{{id - 1, id + 1}, Side::kAfter};
  const bool is_perfect = word.clause && is_one_of(parse.clauses[*word.clause].aspect,
                                                   {Aspect::kPerfect, Aspect::kPerfectProgressive});
  const bool before_participle =
      !closes && parse.words[id + 1].penn == Penn::kVbn &&
      (word.pos == Pos::kAdv || (id > 0 && parse.words[id - 1].pos == Pos::kAux));
  // "Long since" means "long ago", and a "since" after a comma gives a reason.
  if (previous == "long" || !(before_participle || (closes && is_perfect && previous != ",")))
    return std::nullopt;
  return Cousin{{id, id + 1}, Side::kAfter};
}

std::optional<Cousin> cousin_ending_at(const Parse& parse, TokenId id) {
  const std::string_view word = parse.folded(id);
  const TokenId end = id + 1;
  if (word == "since") return bare_since(parse, id);
  if (is_one_of(word, {"afterward", "afterwards", "thereafter"}))
    return Cousin{{id, end}, Side::kAfter};
  if (word == "beforehand") return Cousin{{id, end}, Side::kBefore};
  if (is_one_of(word, {"meanwhile", "meantime"}))
    return Cousin{{reads_up_to(parse, id, "in the") ? id - 2 : id, end}};
  if (!is_one_of(word, {"that", "this"})) return phrase_ending_at(parse, id);
  // In "after that was done" the pronoun is a subject.
  const bool is_object =
      id > 0 && is_one_of(parse.folded(id - 1), {"after", "before"}) &&
      parse.words[id].pos == Pos::kPron &&
      !is_one_of(parse.words[id].relation, {Relation::kNsubj, Relation::kNsubjPass});
  if (!is_object) return std::nullopt;
  return Cousin{{id - 1, end}, side_of_preposition(parse.folded(id - 1))};
}

}  // namespace

std::string_view name(Side side) {
  return std::array{"at", "before", "after"}[static_cast<std::size_t>(side)];
}

Side side_of_preposition(std::string_view folded) {
  if (is_one_of(folded, {"since", "from", "after"})) return Side::kAfter;
  return is_one_of(folded, {"by", "until", "till", "before"}) ? Side::kBefore : Side::kAt;
}

std::vector<Cousin> find_cousins(const Parse& parse) {
  std::vector<Cousin> cousins;
  for (TokenId id = 0; id < parse.size(); ++id) {
    const std::optional<Cousin> cousin = cousin_ending_at(parse, id);
    if (!cousin) continue;
    if (!cousins.empty() && cousins.back().tokens.overlaps(cousin->tokens)) cousins.pop_back();
    cousins.push_back(*cousin);
  }
  return cousins;
}

}  // namespace thence

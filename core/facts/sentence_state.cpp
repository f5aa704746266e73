#include "facts/sentence_state.h"

#include <algorithm>
#include <ranges>

#include "base/words.h"
#include "facts/occurrences.h"
#include "syntax/nouns.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

// The noun that ends just before this token, if it names an event, has an article or a possessor,
// and follows a preposition. It is a rival host: "convicted of a murder in 1987" may date the
// murder.
std::optional<TokenId> event_just_before(const Parse& parse, TokenId token) {
  const TokenId noun = token - 1;
  if (token == 0) return std::nullopt;
  // "The first such governor since Downey in 1862".
  const TokenId name =
      parse.words[noun].relation == Relation::kFlat ? parse.words[noun].head : noun;
  if (parse.words[noun].pos == Pos::kPropn &&
      is_any(preposition_of(parse, name), "after|before|since|than"))
    return name;
  if (!names_event(parse, noun)) return std::nullopt;
  const bool determined =
      parse.child(noun, Relation::kDet) || parse.child(noun, Relation::kNmodPoss);
  const std::string_view preposition = preposition_of(parse, noun);
  // What happens in or at an event happens when that does.
  return determined && !preposition.empty() &&
                 !is_one_of(preposition, {"in", "at", "on", "during", "as", "by", "into", "to"})
             ? std::optional(noun)
             : std::nullopt;
}

}  // namespace

const Clause* SentenceState::clause(OccurrenceId id) const {
  const std::optional<ClauseId> own = occurrence(id).clause;
  return own ? &parse.clauses[*own] : nullptr;
}

std::optional<OccurrenceId> SentenceState::clause_around(TokenId token) const {
  const std::optional<ClauseId> own = parse.words[token].clause;
  return own ? result.occurrence_at(parse.clauses[*own].predicate) : std::nullopt;
}

std::optional<std::uint32_t> SentenceState::time_at(TokenId token) const {
  for (std::uint32_t time = 0; time < time_count(); ++time) {
    if (times[time].tokens.contains(token)) return time;
  }
  return std::nullopt;
}

bool SentenceState::starts_range(std::uint32_t time) const {
  return time + 1 < time_count() && times[time + 1].link == TimeExpression::Link::kRange;
}

bool SentenceState::is_person(TokenId token) const {
  const Mention* mention = result.mention_at(token);
  return mention && mention->person > 0.5F;
}

std::optional<Host> SentenceState::host_of(TokenRange phrase) const {
  const TokenId start =
      phrase.start - (phrase.start > 0 && parse.words[phrase.start - 1].pos == Pos::kAdp);
  const bool set_off = is_one_of(parse.folded(start - 1), {",", "--"});
  const TokenId head = parse.head_of(phrase);
  const std::string_view preposition = start < phrase.start ? parse.folded(start) : "";
  const bool adverbial = !is_one_of(preposition, {"", "of"}) || set_off ||
                         parse.words[head].relation == Relation::kOblUnmarked;

  // "Ann Lee (1889–1962)" and "Solaris (1972)" say nothing of the verb around them.
  if (parse.folded(phrase.start - 1) == "(" && phrase.start > 1 && time_at(head) &&
      times[*time_at(head)].meaning.form == Meaning::Form::kFields) {
    const Mention* mention = result.mention_at(phrase.start - 2);
    const auto id = result.occurrence_at(mention ? mention->head : phrase.start - 2);
    if (id && (mention || !clause(*id))) return Host{*id};
    if (mention) return std::nullopt;
  }
  // "The anniversary of the rising of 1956", "on the day of the wedding, 24 July".
  const TokenId noun = start - 1 - set_off;
  const bool apposed =
      set_off && preposition.empty() && time_at(head) &&
      !is_one_of(parse.words[head].relation, {Relation::kNsubj, Relation::kOblUnmarked}) &&
      (phrase.end >= parse.size() || parse.words[phrase.end].pos == Pos::kPunct) &&
      times[*time_at(head)].meaning.form == Meaning::Form::kFields;
  if (noun < parse.size() &&
      ((preposition == "of" && !set_off && parse.words[head].head < head) || apposed) &&
      names_event(parse, noun)) {
    if (const auto id = result.occurrence_at(noun)) return Host{*id};
  }

  std::optional<OccurrenceId> found;
  for (TokenId at = head; !found && parse.words[at].head != at;) {
    at = parse.words[at].head;
    if (phrase.contains(at) || (time_at(at) && !result.occurrence_at(at))) continue;
    found = result.occurrence_at(at);
    if (found && clause(*found)) break;
    // "Built a house in 1990" dates the verb, though the parser may attach the date to "house".
    const auto around = clause_around(at);
    const bool after_verb = around && occurrence(*around).word < at && at < start &&
                            parse.verbs_in({occurrence(*around).word + 1, start}) == 0;
    if (adverbial && after_verb && parse.folded(start - 1) != "(" &&
        (!names_event(parse, at) || set_off))
      found = around;
    // "Ealdred in 1068 crowned her".
    if (adverbial && around && occurrence(*around).subject == at && at < start && is_person(at) &&
        !in_brackets(parse, head))
      found = around;
    if (!found && is_one_of(parse.words[at].pos, {Pos::kNoun, Pos::kPropn}) && !adverbial) break;
  }
  if (!found) return std::nullopt;
  // "At the time of his birth in 1911".
  if (const auto event = occurrence(*found).object;
      event && !clause(*found) && *event < start &&
      look_up_noun(parse.folded(occurrence(*found).head)).field == NounField::kTime &&
      is_any(preposition_of(parse, occurrence(*found).head), "at|on|by"))
    found = result.occurrence_at(*event).value_or(*found);
  const TokenId word = occurrence(*found).word;
  // In "born at Leeds on 3 May, he …" the date belongs to the verb before it, since no comma
  // separates them.
  if (const Clause* own = clause(*found);
      own && word > start && start > 0 && !set_off && parse.folded(phrase.end) == "," &&
      !is_one_of(parse.words[start - 1].pos, {Pos::kCconj, Pos::kSconj, Pos::kPunct, Pos::kAdv})) {
    for (const Clause& other : parse.clauses | std::views::reverse) {
      if (other.verb < start && other.verb >= own->extent.start)
        return Host{*result.occurrence_at(other.predicate)};
    }
  }
  // In "from the start date and ending on 3 May", the date cannot belong to the noun, since a
  // conjoined verb lies between.
  if (const auto joint = find_any(parse, {word, start}, "and|but|or");
      !clause(*found) && word < start && joint && parse.verbs_in({*joint, start}) > 0)
    return std::nullopt;
  if (!clause(*found) || word >= start || set_off) return Host{*found};

  if (const auto noun = event_just_before(parse, start); noun && *noun != occurrence(*found).head) {
    const auto nearer = result.occurrence_at(*noun);
    const bool ordered =
        is_any(preposition_of(parse, *noun), "after|before|following|since|until") ||
        look_up_noun(parse.folded(*noun)).field == NounField::kTime;
    return ordered && nearer ? Host{*nearer} : Host{*found, Basis::kGuessed};
  }
  // "Is due to open in May": the date is that of the nearer verb.
  for (ClauseId inner = static_cast<ClauseId>(parse.clauses.size()); inner-- > 0;) {
    const Clause& other = parse.clauses[inner];
    if (other.verb >= start || other.verb <= word) continue;
    // A bare participle only names: "published a book called Dawn in 1871".
    if (parse.words[other.predicate].relation == Relation::kAcl && !other.marker &&
        parse.words[other.verb + 1].pos == Pos::kPropn)
      continue;
    // "She was ten when he died in 1839" gives both verbs the same date.
    if (other.marker && parse.folded(*other.marker) == "when") continue;
    if (parse.words[other.predicate].relation != Relation::kXcomp || other.finite)
      return Host{*found, Basis::kGuessed};
    return Host{*result.occurrence_at(other.predicate)};
  }
  return Host{*found};
}

std::optional<Point> SentenceState::complement_of(TokenId connective) const {
  const TokenId next = connective + 1;
  if (next >= parse.size()) return std::nullopt;
  TokenId head = parse.words[connective].head;
  // "Prior to".
  if (head + 1 == connective) head = parse.words[head].head;
  const auto time = time_at(next);
  if (time && times[*time].meaning.is_placed() && times[*time].tokens.contains(head))
    return Point::time(*time);
  const auto id = head > connective ? result.occurrence_at(head) : std::nullopt;
  if (!id) return std::nullopt;
  const bool own_clause = clause(*id) && clause(*id)->verb > connective;
  return own_clause || names_event(parse, head) || date_of(Point::start(*id))
             ? std::optional(Point::start(*id))
             : std::nullopt;
}

std::optional<std::uint32_t> SentenceState::date_of(Point point) const {
  return result.date_of(point);
}

Fact& SentenceState::add(Fact::Kind kind, Point from, Point to, Extent gap, TokenRange cue,
                         Basis basis) {
  Modality modality = Modality::kAsserted;
  for (const Point point : {from, to}) {
    if (point.kind <= Point::Kind::kEnd)
      modality = std::max(modality, occurrence(point.index).modality);
  }
  // A phrase that two words could take is about as likely to belong to either.
  constexpr float kEvenOdds = 0.4F;
  return result.facts.emplace_back(Fact{.kind = kind,
                                        .from = from,
                                        .to = to,
                                        .gap = gap,
                                        .cue = cue,
                                        .modality = modality,
                                        .basis = basis,
                                        .probability = basis == Basis::kGuessed ? kEvenOdds : 1});
}

Fact& SentenceState::add_step(std::uint32_t time, Point from, Point to, Extent gap, Basis basis) {
  Fact& fact = add(Fact::Kind::kStep, from, to, gap, times[time].tokens, basis);
  fact.length = time;
  return fact;
}

Fact& SentenceState::add_alternative(Point from, Point to, Extent gap) {
  Fact fact = result.facts.back();
  fact.from = from;
  fact.to = to;
  fact.gap = gap;
  fact.is_alternative = true;
  return result.facts.emplace_back(fact);
}

}  // namespace thence

// Reads births, deaths and foundings: in verbs, in nouns, in brackets after a name, and in the
// lines of a record.
#include "base/words.h"
#include "facts/measure.h"
#include "facts/occurrences.h"
#include "facts/sentence_state.h"
#include "facts/verb_class.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

// Someone may die of a wound weeks after they were "killed".
constexpr Extent kDying = within_days(0, 45);

// "Her death", "the death of Ada", "was killed", "killed him".
std::optional<TokenId> victim_of(const SentenceState& s, OccurrenceId id) {
  const Occurrence& occurrence = s.occurrence(id);
  const Clause* clause = s.clause(id);
  if (!clause || clause->passive) return clause ? occurrence.subject : theme_of(occurrence);
  const bool reflexive = occurrence.object && s.parse.folded(*occurrence.object).ends_with("self");
  return reflexive ? occurrence.subject : occurrence.object;
}

// "We lost Mum in 1990", but not "we lost him in the crowd" or "the club lost him to a rival".
bool is_bereavement(const SentenceState& s, OccurrenceId id) {
  const Occurrence& occurrence = s.occurrence(id);
  if (!occurrence.clause || s.parse.folded(occurrence.word) != "lost" || !occurrence.object ||
      !occurrence.subject || s.parse.folded(*occurrence.subject) != "we" ||
      !s.is_person(*occurrence.object))
    return false;
  const TokenId next = s.result.mention_at(*occurrence.object)->tokens.end;
  return next >= s.parse.size() || s.parse.words[next].pos == Pos::kPunct || s.time_at(next + 1);
}

void read_occurrence(SentenceState& s, OccurrenceId id) {
  const Occurrence& occurrence = s.occurrence(id);
  const Clause* clause = s.clause(id);
  const auto is = [&](VerbClass wanted) { return is_in(wanted, occurrence); };
  const Point when = Point::start(id);
  const TokenRange cue{occurrence.word, occurrence.word + 1};
  if (!clause && s.parse.words[occurrence.word].penn == Penn::kNns) return;
  const auto victim = victim_of(s, id);
  const auto own = clause ? occurrence.subject : theme_of(occurrence);

  // "Two children, Tom, born in 1886, and Ann" were not born together.
  if (own && s.parse.words[*own].penn == Penn::kNns && !s.result.mention_at(*own)) return;
  if (is(VerbClass::kBirth) && own && s.parse.folded(occurrence.word + 1) != "again") {
    s.add(Kind::kMilestone, when, Point::birth(*own), kSameMoment, cue);
  } else if (is(VerbClass::kDeath) && own) {
    s.add(Kind::kMilestone, when, Point::death(*own), kSameMoment, cue);
    // "She has died" implies a death shortly before the time of writing.
    if (clause && clause->tense == Tense::kPresent && clause->aspect == Aspect::kPerfect)
      s.add(Kind::kDate, Point::now(), when, within_days(90, 0), cue, Basis::kDerived);
  } else if (is_bereavement(s, id)) {
    s.add(Kind::kMilestone, when, Point::death(*occurrence.object), kSameMoment, cue,
          Basis::kGuessed)
        .probability = 0.8F;
  } else if (is(VerbClass::kKilling) && victim && s.is_person(*victim)) {
    s.add(Kind::kMilestone, when, Point::death(*victim), kDying, cue);
  } else if (is(VerbClass::kBurial) && victim && s.is_person(*victim)) {
    s.add(Kind::kOrder, Point::death(*victim), when, kNotEarlier, cue, Basis::kDerived);
  } else if (is(VerbClass::kFounding) && victim && !s.is_person(*victim)) {
    // "Backed the founding of the bank in 1964" may date the backing.
    s.add(Kind::kMilestone, when, Point::birth(*victim), kSameMoment, cue,
          clause ? Basis::kStated : Basis::kGuessed)
        .probability = kLikely;
  } else if (const auto thing = theme_of(occurrence);
             clause && thing && is(VerbClass::kDissolution) && !s.is_person(*thing)) {
    // Only a guess, since a band may form again and a hall may be rebuilt.
    s.add(Kind::kMilestone, when, Point::death(*thing), kSameMoment, cue, Basis::kGuessed)
        .probability = kLikely;
  }
}

// The name that the bracket around this token follows. Letters and titles may stand between them
// where the name opens the sentence: "Sir Owen Pryce, 1st Baronet, FRS (1841–1901) was …".
std::optional<TokenId> name_before_bracket(const SentenceState& s, TokenId inside) {
  const Parse& parse = s.parse;
  TokenId open = inside;
  for (int depth = 0; depth >= 0 && open-- > 0;)
    depth += (parse.folded(open) == ")") - (parse.folded(open) == "(");
  if (open == 0 || open >= parse.size()) return std::nullopt;
  const Mention* last = s.result.mention_at(open - 1);
  const Mention* first = s.result.mentions.empty() ? nullptr : &s.result.mentions.front();
  const bool opens =
      first && first->form == Mention::Form::kName && first->tokens.start <= 1 &&
      first->tokens.end <= open && parse.verbs_in({0, open}) == 0 && first->person > 0.5F &&
      !find_any(parse, {0, open}, "(|and|'s") &&
      is_one_of(parse.words[first->head].relation, {Relation::kNsubj, Relation::kRoot});
  if (opens) return first->head;
  return last && last->form == Mention::Form::kName ? std::optional(last->head) : std::nullopt;
}

// Whether two years after a name are a birth and a death, and how certainly. They may be a reign or
// a term of office, unless the sentence says who the person was, the dates have days, or they span
// a lifetime.
std::optional<Basis> basis_as_life(const SentenceState& s, TokenId name, std::uint32_t birth) {
  const CalendarTime& from = s.times[birth].meaning.fields;
  const CalendarTime& to = s.times[birth + 1].meaning.fields;
  if (!from.year || !to.year) return std::nullopt;
  const int years = std::abs(*to.year - *from.year);
  const TokenRange lead{name, s.times[birth].tokens.start};
  if (years > 122 || find_any(s.parse, lead, "reign*|r.|r|fl.|fl|ruled|active|m.|married"))
    return std::nullopt;
  const auto clause = s.clause_around(name);
  const bool introduces = clause && s.occurrence(*clause).subject == name &&
                          s.occurrence(*clause).word != s.occurrence(*clause).head;
  if (from.day && to.day && (introduces || s.is_person(name))) return Basis::kStated;
  if (!s.is_person(name)) return std::nullopt;
  if (introduces || years >= 55) return Basis::kDerived;
  return years >= 30 ? std::optional(Basis::kGuessed) : std::nullopt;
}

// Reads life dates in brackets. Returns how many time expressions it has used.
std::uint32_t read_brackets(SentenceState& s, std::uint32_t time) {
  const Parse& parse = s.parse;
  const TokenRange tokens = s.times[time].tokens;
  const auto name = name_before_bracket(s, tokens.start);
  if (!name) return 1;
  const auto add = [&](std::uint32_t index, Point point, Basis basis = Basis::kStated) {
    s.add(Kind::kMilestone, Point::time(index), point, kSameMoment, s.times[index].tokens, basis)
        .probability = kLikely;
  };
  const TokenId led = tokens.start - is_one_of(parse.folded(tokens.start - 1), {"in", "on"});
  if (is_any(parse.folded(led - 1), "born|b.|b")) {
    add(time, Point::birth(*name));
  } else if (is_any(parse.folded(led - 1), "died|d.|d")) {
    add(time, Point::death(*name));
  } else if (is_any(parse.folded(led - 1), "(|;|,|:") && time + 1 < s.time_count() &&
             s.times[time + 1].meaning.is_placed()) {
    const TokenRange joint{tokens.end, s.times[time + 1].tokens.start};
    const auto dash = find_any(parse, joint, "-|--");
    const bool paired = dash && *dash + 1 == joint.end && !find_any(parse, joint, ")|(|;");
    if (const auto basis = paired ? basis_as_life(s, *name, time) : std::nullopt) {
      add(time, Point::birth(*name), *basis);
      add(time + 1, Point::death(*name), *basis);
      return 2;
    }
  }
  return 1;
}

// "Born: 3 May 1920" names nobody, so the fact uses kRecord and the chronology finds the person.
void read_record_line(SentenceState& s, std::uint32_t time) {
  const TokenRange tokens = s.times[time].tokens;
  if (s.parse.folded(tokens.start - 1) != ":") return;
  const TokenId label = tokens.start - 2;
  const bool born = is_any(s.parse.folded(label), "born|birth");
  if (!born && !is_any(s.parse.folded(label), "died|death")) return;
  s.add(Kind::kMilestone, Point::time(time), born ? Point::birth(kRecord) : Point::death(kRecord),
        kSameMoment, {label, tokens.end});
}

}  // namespace

void read_lives(SentenceState& s) {
  for (std::uint32_t time = 0; time < s.time_count();) {
    const bool listed = s.times[time].link == TimeExpression::Link::kList ||
                        is_any(s.parse.folded(s.times[time].tokens.end), "or|/|?");
    const bool is_date = s.times[time].meaning.is_placed() && !listed;
    if (is_date) read_record_line(s, time);
    time += is_date && s.roles[time].in_brackets ? read_brackets(s, time) : 1;
  }
  for (OccurrenceId id = 0; id < s.result.occurrences.size(); ++id) {
    const TokenId word = s.occurrence(id).word;
    const bool is_label = s.parse.folded(word + 1) == ":" ||
                          (in_brackets(s.parse, word) && is_any(s.parse.folded(word - 1), "(|;"));
    if (!is_label) read_occurrence(s, id);
  }
}

}  // namespace thence

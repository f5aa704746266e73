// Reads births that are stated without "born": "a son followed in 1930", "she had Ivy in 1905 and
// Tom in 1911". All are guesses.
#include <algorithm>

#include "base/hash.h"
#include "facts/person_words.h"
#include "facts/sentence_state.h"
#include "facts/verb_class.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Kind = Fact::Kind;

constexpr float kOfAChild = 0.8F;

void add_birth(SentenceState& s, Point when, TokenId child, TokenRange cue, float probability) {
  s.add(Kind::kMilestone, when, Point::birth(child), kSameMoment, cue, Basis::kGuessed)
      .probability = probability;
}

// Whether the noun, or one in apposition to it, is a word for a child.
bool is_offspring(const Parse& parse, TokenId head) {
  const TokenRange phrase = parse.subtree(head);
  return find_any(parse, {phrase.start, std::min(phrase.end, head + 4)},
                  "son|daughter|child|children|baby|boy|girl|twins|youngest|eldest|firstborn")
      .has_value();
}

// Whether a verb of arriving has a time and no place. A traveller arrives somewhere, but a baby
// just arrives.
bool comes_to_no_place(const SentenceState& s, const Occurrence& occurrence) {
  const TokenId next = occurrence.word + 1 + (s.parse.folded(occurrence.word + 1) == ",");
  return !occurrence.object && occurrence.subject &&
         (is_in(VerbClass::kArrival, occurrence) || occurrence.lemma == hash_text("follow")) &&
         (s.time_at(next) || (is_any(s.parse.folded(next), "in|on") && s.time_at(next + 1)));
}

// Returns whether the clause states a birth.
bool read_clause(SentenceState& s, OccurrenceId id) {
  const Occurrence& occurrence = s.occurrence(id);
  const TokenRange cue{occurrence.word, occurrence.word + 1};
  if (is_in(VerbClass::kBirth, occurrence)) return true;
  if (comes_to_no_place(s, occurrence)) {
    const bool is_child = is_offspring(s.parse, *occurrence.subject);
    if (s.result.mention_at(*occurrence.subject) && (is_child || s.is_person(*occurrence.subject)))
      add_birth(s, Point::start(id), *occurrence.subject, cue,
                is_child ? kOfAChild : kBirthByContext);
    return is_child;
  }
  const bool bears = occurrence.object && is_any(s.parse.folded(occurrence.word), "had|bore") &&
                     is_offspring(s.parse, *occurrence.object);
  if (bears && s.date_of(Point::start(id)) && s.parse.words[*occurrence.object].penn != Penn::kNns)
    add_birth(s, Point::start(id), *occurrence.object, cue, kLikely);
  return bears;
}

// "…, and a daughter, Grace, in 1872": the verb of birth is left out.
void read_list_item(SentenceState& s, std::uint32_t time, TokenId verb) {
  const Parse& parse = s.parse;
  const TokenRange tokens = s.times[time].tokens;
  if (!s.times[time].meaning.written.year || !is_any(parse.folded(tokens.start - 1), "in|on"))
    return;
  const TokenId last = tokens.start - 2 - (parse.folded(tokens.start - 2) == ",");
  const Mention* child = last < parse.size() && last > verb ? s.result.mention_at(last) : nullptr;
  if (!child || (child->form != Mention::Form::kName && !is_offspring(parse, child->head))) return;
  const TokenId first = child->tokens.start - (parse.folded(child->tokens.start - 1) == "a");
  const bool is_item = is_any(parse.folded(first - 1), ":|;|and|then") ||
                       (parse.folded(first - 1) == "," &&
                        (s.time_at(first - 2) || kinship(parse.folded(first - 2))));
  if (!is_item || parse.verbs_in({verb + 1, last}) > 0 ||
      look_up_person_word(parse.folded(child->head)).uses == PersonWord::kPlace)
    return;
  std::erase_if(s.result.facts, [&](const Fact& fact) {
    return fact.kind == Kind::kDate && fact.from == Point::time(time);
  });
  add_birth(s, Point::time(time), child->head, tokens, kOfAChild);
}

}  // namespace

void read_children(SentenceState& s) {
  // Skip a sentence with a death, since the name of a child who dies is often given to the next.
  if (std::ranges::any_of(s.result.occurrences,
                          [](const Occurrence& each) { return is_in(VerbClass::kDeath, each); }))
    return;
  std::optional<TokenId> verb;
  for (OccurrenceId id = 0; id < s.result.occurrences.size() && !s.times.empty(); ++id) {
    if (s.clause(id) && read_clause(s, id) && !verb) verb = s.occurrence(id).word;
  }
  for (std::uint32_t time = 0; verb && time < s.time_count(); ++time)
    read_list_item(s, time, *verb);
}

}  // namespace thence

#include "discourse/reference_choice.h"

#include "base/words.h"
#include "discourse/event.h"
#include "syntax/verbs.h"

namespace thence {
namespace {

constexpr std::size_t kRecentValues = 4;
constexpr std::size_t kOwnTimes = 8;
// Only the last 24 main clauses are kept, since earlier ones would have a thousandth of the weight.
constexpr std::uint32_t kRecentClauses = (1U << 24) - 1;

std::uint32_t stem(std::string_view word) { return hash_text(word.substr(0, 5)); }

// The share of recent main clauses that have the bit set, with older clauses weighted less.
float share_of(std::uint32_t bits) {
  constexpr float kPace = 0.25F;
  float share = 0;
  for (float weight = kPace; bits != 0; bits >>= 1, weight *= 1 - kPace) {
    share += static_cast<float>(bits & 1U) * weight;
  }
  return share;
}

bool is_content(const Word& word) {
  return is_one_of(word.pos, {Pos::kNoun, Pos::kPropn, Pos::kVerb}) &&
         word.time_tag == TimeTag::kOutside && word.event != EventClass::kReporting;
}

std::vector<std::uint32_t> topic_of(const Parse& parse) {
  std::vector<std::uint32_t> stems;
  for (TokenId id = 0; id < parse.size(); ++id) {
    if (is_content(parse.words[id])) stems.push_back(stem(parse.folded(id)));
  }
  std::ranges::sort(stems);
  return stems;
}

bool reports(const Parse& parse, const Clause& clause) {
  return parse.words[clause.verb].event == EventClass::kReporting;
}

std::string_view word_or_none(const Parse& parse, std::optional<TokenId> token) {
  return token ? parse.folded(*token) : std::string_view();
}

// The syntactic relation between a time's clause and another clause of its sentence.
enum class Kinship : std::uint8_t {
  kSame,
  kParent,
  kAncestor,
  kChild,
  kDescendant,
  kSibling,
  kOther
};

Kinship kinship(const Parse& parse, ClauseId own, std::optional<ClauseId> other) {
  if (!other) return Kinship::kOther;
  if (own == other) return Kinship::kSame;
  const Clause& a = parse.clauses[own];
  const Clause& b = parse.clauses[*other];
  if (a.parent == other) return Kinship::kParent;
  if (b.parent == own) return Kinship::kChild;
  if (a.parent == b.parent) return Kinship::kSibling;
  if (parse.dominates(b.predicate, a.predicate)) return Kinship::kAncestor;
  return parse.dominates(a.predicate, b.predicate) ? Kinship::kDescendant : Kinship::kOther;
}

void describe_dependents(const Parse& parse, const Clause& clause, Features& features) {
  for (TokenId id = clause.extent.start; id < clause.extent.end; ++id) {
    const Word& word = parse.words[id];
    if (word.head != clause.predicate || id == clause.predicate) continue;
    if (is_one_of(word.relation, {Relation::kAdvmod, Relation::kAux, Relation::kCc})) {
      features.add("modifier", parse.folded(id));
    } else if (word.relation == Relation::kObl) {
      features.add("oblique", preposition_of(parse, id), word.event != EventClass::kNone);
    } else if (is_one_of(word.relation, {Relation::kAdvcl, Relation::kCcomp, Relation::kXcomp}) &&
               word.clause) {
      const Clause& child = parse.clauses[*word.clause];
      features.add("child", word.relation, word_or_none(parse, child.marker));
      features.add("child's tense", word.relation, child.tense);
    }
  }
  if (clause.subject) {
    const Word& subject = parse.words[*clause.subject];
    features.add("subject", parse.folded(*clause.subject));
    features.add("subject's kind", subject.pos, subject.penn, clause.tense);
    features.add("determiner", word_or_none(parse, parse.child(*clause.subject, Relation::kDet)));
  }
}

void describe_ancestors(const Parse& parse, const Clause& clause, Features& features) {
  const Relation relation = parse.words[clause.predicate].relation;
  const Clause& parent = parse.clauses[*clause.parent];
  const Verb verb = look_up_verb(parse.folded(parent.verb));
  features.add("parent", parent.tense, parent.aspect, parent.modal.has_value());
  features.add("parent's lemma", verb.lemma, clause.finite);
  features.add("parent's event", parse.words[parent.verb].event, relation, parent.negated);
  features.add("tenses", parent.tense, reports(parse, parent), clause.tense, clause.aspect);
  features.add("host", parse.folded(parse.words[clause.predicate].head), clause.finite);
  features.add("side", relation, clause.verb < parent.verb);
  for (const Clause* above = &parent;; above = &parse.clauses[*above->parent]) {
    if (above->modal) features.add("modal above", parse.folded(*above->modal));
    if (above->marker) features.add("marker above", parse.folded(*above->marker));
    if (above->negated) features.add("negated above");
    if (reports(parse, *above)) features.add("reported");
    if (!above->parent) break;
  }
}

}  // namespace

std::optional<ClauseId> main_clause(const Parse& parse) {
  for (ClauseId id = 0; id < parse.clauses.size(); ++id) {
    if (!parse.clauses[id].parent) return id;
  }
  return std::nullopt;
}

std::optional<TimeId> lead_among(const Passage& passage, SentenceRange sentences) {
  for (TimeId id = passage.first_time(sentences.start); id < passage.first_time(sentences.end);
       ++id) {
    if (passage.role(id).governor && passage.times()[id].calendar) return id;
  }
  return std::nullopt;
}

ReferenceChoices::ReferenceChoices(const Passage& passage)
    : ReferenceChoices(passage, 0, {}, lead_among(passage, {0, passage.size()})) {}

ReferenceChoices::ReferenceChoices(const Passage& passage, SentenceId from,
                                   ClauseHistory clause_history, std::optional<TimeId> lead)
    : passage_(passage), sentence_(from), lead_(lead), clause_history_(clause_history) {
  for (SentenceId id = from - std::min(from, kLongestMemory); id < from; ++id) note_times(id);
}

std::optional<TimeId> ReferenceChoices::lead() const {
  return lead_ && passage_.times()[*lead_].sentence < sentence_ ? lead_ : std::nullopt;
}

void ReferenceChoices::note_times(SentenceId sentence) {
  for (TimeId id = passage_.first_time(sentence); id < passage_.first_time(sentence + 1); ++id) {
    const Time& time = passage_.times()[id];
    if (!time.calendar) continue;
    std::erase_if(recent_, [&](TimeId old) { return passage_.times()[old].value == time.value; });
    recent_.insert(recent_.begin(), id);
    if (recent_.size() > kRecentValues) recent_.pop_back();
  }
}

void ReferenceChoices::advance_to(SentenceId sentence) {
  for (; sentence_ < sentence; ++sentence_) {
    note_times(sentence_);
    const Parse& parse = passage_.parse(sentence_);
    const std::optional<ClauseId> id = main_clause(parse);
    if (!id) continue;
    const Clause& main = parse.clauses[*id];
    const auto with = [](std::uint32_t bits, bool bit) {
      return (bits << 1 | static_cast<std::uint32_t>(bit)) & kRecentClauses;
    };
    clause_history_ = {with(clause_history_.reporting, reports(parse, main)),
                       with(clause_history_.past, main.tense == Tense::kPast),
                       std::pair(main.tense, main.aspect)};
  }
}

void ReferenceChoices::skip_to(SentenceId sentence) {
  if (sentence_ + kLongestMemory + 1 < sentence) {
    advance_to(sentence_ + 1);
    sentence_ = sentence - kLongestMemory;
  }
  advance_to(sentence);
}

void ReferenceChoices::enter(SentenceId sentence) {
  advance_to(sentence);
  genre_ = {static_cast<int>(share_of(clause_history_.reporting) * 5),
            static_cast<int>(share_of(clause_history_.past) * 4)};
  std::erase_if(recent_, [&](TimeId id) {
    return passage_.times()[id].sentence + kLongestMemory < sentence;
  });
  candidates_.assign(1, std::nullopt);
  const auto offer = [&](TimeId id) {
    const Time& time = passage_.times()[id];
    if (time.calendar && time.sentence + kLongestMemory >= sentence) candidates_.emplace_back(id);
  };
  const TimeId next = passage_.first_time(sentence + 1);
  for (TimeId id = passage_.first_time(sentence); id < next && candidates_.size() <= kOwnTimes;
       ++id) {
    offer(id);
  }
  for (const TimeId id : recent_) offer(id);
  if (lead() && std::ranges::find(recent_, *lead_) == recent_.end()) offer(*lead_);
  // A story's first sentences are often dated only by the next.
  if (next < passage_.first_time(sentence + 2)) offer(next);

  own_topic_ = topic_of(passage_.parse(sentence));
  std::erase_if(traits_, [&](const Traits& traits) {
    return std::ranges::find(candidates_, traits.time) == candidates_.end();
  });
  for (const std::optional<TimeId> id : candidates_) {
    if (!id || std::ranges::find(traits_, *id, &Traits::time) != traits_.end()) continue;
    const SentenceId other = passage_.times()[*id].sentence;
    traits_.push_back(
        {.time = *id,
         .topic = other == sentence ? own_topic_ : topic_of(passage_.parse(other)),
         .against_today = passage_.against_today(*id),
         .is_quoted = passage_.sentences()[other].is_quoted(passage_.role(*id).head)});
  }
  for (Traits& traits : traits_) {
    traits.overlap = std::ranges::count_if(own_topic_, [&](std::uint32_t word) {
      return std::ranges::binary_search(traits.topic, word);
    });
  }
}

const ReferenceChoices::Traits& ReferenceChoices::traits_of(TimeId id) const {
  return *std::ranges::find(traits_, id, &Traits::time);
}

void ReferenceChoices::describe_clause(ClauseId id, bool is_quoted, Features& features) const {
  const PlacedSentence& sentence = passage_.sentences()[sentence_];
  const Parse& parse = *sentence.parse;
  const Clause& clause = parse.clauses[id];
  const Word& word = parse.words[clause.verb];
  const Verb verb = look_up_verb(parse.folded(clause.verb));
  const Tense tense = parse.governing_tense(id);
  const std::string_view marker = word_or_none(parse, clause.marker);
  const bool dated = passage_.today().has_value();

  features.add("tense", clause.tense, clause.aspect, clause.finite, dated);
  features.add("form", word.penn, clause.type, clause.passive);
  features.add("governing tense", tense, clause.finite, clause.type);
  features.add("relation", parse.words[clause.predicate].relation, marker);
  features.add("marker", marker, clause.tense);
  features.add("modal", word_or_none(parse, clause.modal), clause.aspect);
  features.add("negated", clause.negated, tense);
  features.add("lemma", verb.lemma);
  features.add("kind", verb.field, verb.stative, clause.finite);
  features.add("event", word.event, clause.tense);
  features.add("quoted", is_quoted, tense);
  features.add("genre", dated, genre_.first, genre_.second);
  features.add("sentence", bucket(sentence_, {1, 2, 4}), sentence.offset == 0);
  if (clause.predicate != clause.verb) {
    features.add("predicate", parse.folded(clause.predicate));
    features.add("predicate's kind", parse.words[clause.predicate].pos, clause.tense);
  }
  if (clause_history_.last)
    features.add("after main", clause_history_.last->first, clause_history_.last->second, tense);
  describe_dependents(parse, clause, features);
  if (clause.parent) describe_ancestors(parse, clause, features);
  for (TimeId t = passage_.first_time(sentence_); t < passage_.first_time(sentence_ + 1); ++t) {
    const Time& time = passage_.times()[t];
    const TimeRole& role = passage_.role(t);
    const Kinship kin = kinship(parse, id, parse.words[role.head].clause);
    features.add("has time", kin, time.type, time.calendar.has_value());
    if (kin != Kinship::kSame) continue;
    features.add("own time", time.type, role.preposition, role.governor == clause.predicate);
    if (!time.calendar) features.add("own vague time", parse.folded(role.head));
  }
}

void ReferenceChoices::describe_time(ClauseId id, bool is_quoted, TimeId time_id,
                                     Features& features) const {
  const Parse& parse = passage_.parse(sentence_);
  const Clause& clause = parse.clauses[id];
  const Tense tense = parse.governing_tense(id);
  const Traits& traits = traits_of(time_id);
  const Time& time = passage_.times()[time_id];
  const TimeRole& role = passage_.role(time_id);
  const Parse& there = passage_.parse(time.sentence);
  const std::optional<ClauseId> host = there.words[role.head].clause;
  const bool here = time.sentence == sentence_;
  const bool dates_host = host && role.governor == there.clauses[*host].predicate;
  const int today = traits.against_today;

  features.add("today", today, tense, here);
  features.add("today, aspect", today, clause.aspect, clause.finite, here);
  features.add("grain", time.calendar->grain, here);
  features.add("preposition", role.preposition, here);
  features.add("role", role.relation, dates_host, role.in_brackets, here);
  features.add("range", role.starts_range, time.range_start.has_value(), here);
  features.add("origin", time.origin, time.basis, here);
  if (host) {
    const Clause& other = there.clauses[*host];
    features.add("host", other.type, other.finite, dates_host, here);
    features.add("host's tense", there.governing_tense(*host), tense, here);
    features.add("host reports", reports(there, other), reports(parse, clause), dates_host, here);
  }
  if (here) {
    const Kinship kin = kinship(parse, id, host);
    const bool earlier = role.head < clause.verb;
    features.add("kinship", kin, dates_host, earlier);
    features.add("kinship, type", kin, clause.type, clause.finite);
    features.add("kinship, preposition", kin, dates_host, role.preposition);
    features.add("kinship, today", kin, today, tense);
    features.add("anchor", kin, anchor_of_preposition(role.preposition));
    features.add("fronted", kin, time.expression->tokens.start < 3);
    features.add("dates it", passage_.time_dating({sentence_, clause.verb}) == time_id);
    features.add("gap", bucket(std::abs(std::int64_t{role.head} - clause.verb), {3, 6, 12, 24}),
                 earlier);
    if (host && kin == Kinship::kChild) {
      features.add("child's role", parse.words[parse.clauses[*host].predicate].relation,
                   word_or_none(parse, parse.clauses[*host].marker));
    }
    return;
  }

  const auto rank = std::ranges::find(recent_, time_id) - recent_.begin();
  const auto back = std::int64_t{sentence_} - time.sentence;
  const bool same_paragraph =
      passage_.sentences()[time.sentence].paragraph == passage_.sentences()[sentence_].paragraph;
  features.add("rank", rank, back < 0, dates_host);
  features.add("distance", bucket(back, {0, 2, 3, 5, 9}), same_paragraph);
  features.add("lead", lead() == time_id, today);
  features.add("quoted", traits.is_quoted, is_quoted);
  const auto mentions = [&](std::uint32_t word) {
    return std::ranges::binary_search(traits.topic, word);
  };
  features.add("overlap", bucket(traits.overlap, {1, 2, 3, 5}));
  features.add("same words", mentions(stem(parse.folded(clause.verb))),
               clause.subject && mentions(stem(parse.folded(*clause.subject))));
}

Choice ReferenceChoices::choice(ClauseId id) const {
  const PlacedSentence& sentence = passage_.sentences()[sentence_];
  const Clause& clause = sentence.parse->clauses[id];
  Choice choice{.common_vector = Matrix(1, 2 * kVectorWidth),
                .options = std::vector<Features>(candidates_.size())};
  const bool is_quoted = sentence.is_quoted(clause.verb);
  describe_clause(id, is_quoted, choice.common);
  sentence.vectors->copy(clause.verb, choice.common_vector[0]);
  if (clause.parent) {
    sentence.vectors->copy(sentence.parse->clauses[*clause.parent].verb,
                           choice.common_vector[0].subspan(kVectorWidth));
  }
  const bool dated = passage_.today().has_value();
  choice.options[0].add("document", dated);
  choice.options[0].add("document, tense", dated, sentence.parse->governing_tense(id),
                        clause.aspect);
  choice.options[0].add("document, report", dated, reports(*sentence.parse, clause));
  for (std::size_t n = 1; n < candidates_.size(); ++n)
    describe_time(id, is_quoted, *candidates_[n], choice.options[n]);
  return choice;
}

}  // namespace thence

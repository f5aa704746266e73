#include "then/antecedent_choice.h"

#include "base/words.h"
#include "syntax/verbs.h"

namespace thence {
namespace {

constexpr TimeId kTimesBack = 8;
constexpr TimeId kTimesAhead = 3;
constexpr int kEventsBack = 32;
constexpr int kEventsAhead = 6;

// Whether the word names an event ("the crash"), or is used like one: "during college", "after the
// war".
bool names_an_occasion(const Parse& parse, TokenId token) {
  const Word& word = parse.words[token];
  if (word.event != EventClass::kNone) return word.pos != Pos::kAdj;
  return is_one_of(word.pos, {Pos::kNoun, Pos::kPropn}) && word.time_tag == TimeTag::kOutside &&
         is_one_of(preposition_of(parse, token),
                   {"during", "after", "before", "since", "until", "following"});
}

class Builder {
 public:
  Builder(const Passage& passage, const ReferenceLookup& lookup, SentenceId sentence,
          TokenRange anaphor)
      : passage_(passage),
        lookup_(lookup),
        anaphor_(anaphor),
        then_{sentence, anaphor.end - 1},
        parse_(passage.parse(sentence)),
        own_(lookup(then_)) {
    if (sentence > 0) {
      const Parse& before = passage.parse(sentence - 1);
      previous_ = lookup({sentence - 1, before.head_of({0, before.size()})});
    }
    const Word& word = parse_.words[then_.token];
    if (word.clause) {
      clause_ = &parse_.clauses[*word.clause];
      tense_ = parse_.governing_tense(*word.clause);
    }
    use_ = parse_.folded(then_.token) == "then" ? use_of_then() : use_of_cousin();
  }

  AntecedentChoice build() && {
    Features& common = result_.choice.common;
    common.add("use", use_);
    common.add("anaphor", parse_.folded(then_.token),
               anaphor_.size() > 1 ? parse_.folded(then_.token - 1) : "");
    common.add("story", own_.time.has_value(), own_.anchor);
    common.add("tense", tense_, clause_ ? clause_->aspect : Aspect::kNone);
    common.add("next", parse_.folded(then_.token + 1));
    common.add("place", bucket(anaphor_.start, {2, 4, 10}));
    result_.choice.common_vector = Matrix(1, kVectorWidth);
    passage_.sentences()[then_.sentence].vectors->copy(then_.token,
                                                       result_.choice.common_vector[0]);

    add({});
    add_times();
    add_events();
    Features& none = result_.choice.options.front();
    none.add("none", bucket(times_before_, {1, 2}), bucket(events_before_, {1, 2, 4}));
    none.add("none, use", use_);
    none.add("none, earlier", bucket(earlier_events_, {1, 2, 4}), times_before_ > 0);

    Matrix& vectors = result_.choice.option_vectors =
        Matrix(result_.candidates.size(), kVectorWidth);
    for (std::size_t n = 1; n < vectors.rows(); ++n) {
      const Place word = result_.candidates[n].word;
      passage_.sentences()[word.sentence].vectors->copy(word.token, vectors[n]);
    }
    return std::move(result_);
  }

 private:
  bool is_in_phrase() const {
    return !clause_ || parse_.words[then_.token].head != clause_->predicate;
  }

  std::string_view use_of_then() const {
    const Word& word = parse_.words[then_.token];
    const std::string_view previous = parse_.folded(then_.token - 1);
    const std::string_view next = parse_.folded(then_.token + 1);
    const bool cued = is_one_of(previous, {"since", "by", "until", "till", "from", "before", "back",
                                           "even", "just", "only", "after", "and", "than"});
    // In "by then-mayor Ruiz" the preposition belongs to the mayor.
    const bool prefix = next == "-" || (is_in_phrase() && word.head > then_.token && next != "," &&
                                        word.relation != Relation::kObl &&
                                        parse_.words[word.head].pos != Pos::kVerb);
    return prefix ? "phrase" : cued ? previous : is_in_phrase() ? "phrase" : "clause";
  }

  // The use of the "then" that could replace the phrase: "by then" for "by that point".
  std::string_view use_of_cousin() const {
    const std::string_view first = parse_.folded(anaphor_.start);
    if (parse_.folded(then_.token) == "since") return "since";
    if (anaphor_.size() == 1) return first.substr(0, 4);
    if (!is_one_of(first, {"at", "in", "around", "about", "during"})) return first;
    return is_in_phrase() ? "phrase" : "clause";
  }

  Features& add(Antecedent candidate) {
    result_.candidates.push_back(std::move(candidate));
    return result_.choice.options.emplace_back();
  }

  std::string_view value_of(const ClauseReference& reference) const {
    return passage_.value_of(reference.time);
  }

  // 0 for what follows "then", 1 for what precedes it in its sentence, then by sentences.
  int distance(Place word) const {
    return then_ < word ? 0 : 1 + bucket(then_.sentence - word.sentence, {1, 2, 3, 5, 9});
  }

  // The syntactic relation between the word's clause and the clause of "then".
  int kinship(Place word) const {
    const std::optional<ClauseId> own = parse_.words[then_.token].clause;
    const std::optional<ClauseId> other = passage_.parse(word.sentence).words[word.token].clause;
    if (word.sentence != then_.sentence || !own || !other) return 0;
    if (own == other) return 1;
    if (clause_->parent == other)
      return parse_.words[clause_->predicate].relation == Relation::kConj ? 2 : 3;
    if (parse_.clauses[*other].parent == own) return 4;
    return parse_.dominates(parse_.clauses[*other].predicate, then_.token) ? 5 : 6;
  }

  void add_place(Place word, bool time, Features& features) const {
    const PlacedSentence& sentence = passage_.sentences()[word.sentence];
    const PlacedSentence& own = passage_.sentences()[then_.sentence];
    const Parse& parse = *sentence.parse;
    features.add("distance", time, distance(word));
    features.add("distance, use", time, distance(word), use_);
    features.add("kinship", time, kinship(word), then_ < word);
    features.add("kinship, use", time, kinship(word), use_);
    features.add("paragraph", time, bucket(own.paragraph - sentence.paragraph, {1, 2}));
    features.add("quoted", sentence.is_quoted(word.token), own.is_quoted(then_.token));
    if (word.sentence == then_.sentence) {
      const auto gap = static_cast<std::int64_t>(word.token) - then_.token;
      features.add("gap", time, bucket(gap, {-20, -10, -5, 0, 4, 8, 16}));
    }
    if (const std::optional<ClauseId> id = parse.words[word.token].clause) {
      const Clause& clause = parse.clauses[*id];
      const Verb verb = look_up_verb(parse.folded(clause.verb));
      features.add("clause", time, clause.type, clause.finite);
      features.add("tenses", time, parse.governing_tense(*id), tense_);
      features.add("aspect", time, clause.tense, clause.aspect, clause.modal.has_value());
      features.add("verb", time, verb.reporting, verb.stative, clause.negated);
      if (clause.marker) {
        features.add("marker", time, parse.folded(*clause.marker));
        features.add("temporal", time, is_temporal_marker(parse.folded(*clause.marker)),
                     distance(word));
      }
    }
  }

  void add_time(TimeId id, int rank) {
    const Time& time = passage_.times()[id];
    const TimeRole& role = passage_.role(id);
    const Parse& parse = passage_.parse(time.sentence);
    const Place word{time.sentence, role.head};
    if (time.sentence == then_.sentence && time.expression->tokens.overlaps(anaphor_)) return;
    const bool dated = time.calendar.has_value();
    Features& features = add(time_antecedent(passage_, id));
    add_place(word, true, features);
    features.add("time", time.type, dated);
    const bool own = time.value == value_of(own_);
    const bool previous = time.value == value_of(previous_);
    features.add("story's time", own, previous);
    features.add("own time", own, own_.anchor);
    features.add("own time, use", own, use_);
    features.add("previous time", previous, previous_.anchor, distance(word) == 1);
    features.add("rank", rank, dated);
    features.add("rank, distance", rank, dated, distance(word));
    features.add("time, use", use_, dated);
    features.add("head", parse.words[role.head].pos == Pos::kNum ? "0" : parse.folded(role.head));
    features.add("preposition", role.preposition);
    features.add("relation", role.relation, role.in_brackets);
    features.add("range", role.starts_range, time.range_start.has_value(), use_ == "since");
    features.add("today", passage_.against_today(id), tense_);
    features.add("today, use", passage_.against_today(id), use_);
    if (role.governor) features.add("governor", parse.words[*role.governor].pos);
    if (dated) features.add("grain", time.calendar->grain, time.origin);
    if (!dated && time.type == TimeType::kDate) features.add("vague", time.value);
    // "Since then, in 1990, ..." dates its own clause, so it cannot also be what "then" means.
    features.add("own clause", kinship(word) == 1, then_ < word, role.preposition.empty());
  }

  void add_times() {
    const TimeId end = passage_.first_time(then_.sentence + 1);
    const TimeId next = passage_.first_time_from(then_);
    for (TimeId id = next; id < std::min(end, next + kTimesAhead); ++id) add_time(id, -1);
    for (TimeId id = next; id-- > next - std::min(next, kTimesBack);) {
      const Time& time = passage_.times()[id];
      if (time.sentence + kTimeSentences < then_.sentence) break;
      add_time(id, std::min(times_before_, 4));
      if (!time.calendar) continue;
      if (times_before_++ == 0) nearest_date_ = Place{time.sentence, passage_.role(id).head};
    }
  }

  // Returns whether the word names an event.
  bool add_event(Place place, int rank) {
    const PlacedSentence& sentence = passage_.sentences()[place.sentence];
    const Parse& parse = *sentence.parse;
    const Word& word = parse.words[place.token];
    const Clause* clause = word.clause ? &parse.clauses[*word.clause] : nullptr;
    const bool verb = parse.is_clause_verb(place.token);
    if (!verb && !names_an_occasion(parse, place.token)) return false;
    // "Has stood empty since then" cannot count from itself.
    const bool own = verb && clause == clause_ && place.sentence == then_.sentence;
    if (own && use_ != "phrase" && use_ != "clause") return false;

    const bool temporal =
        verb && clause->marker && is_temporal_marker(parse.folded(*clause->marker));
    Features& features = add({.kind = temporal ? AntecedentKind::kClause : AntecedentKind::kEvent,
                              .range = sentence.range(place.token),
                              .word = place});
    add_place(place, false, features);
    const bool main =
        verb && clause->finite && is_one_of(clause->type, {ClauseType::kMain, ClauseType::kGapped});
    features.add("event", word.event, verb);
    const ClauseReference reference = lookup_(place);
    features.add("standing", reference.anchor, reference.time.has_value(), verb);
    features.add("same standing", value_of(reference) == value_of(own_), reference.anchor,
                 own_.anchor);
    features.add("own clause's verb", own, use_);
    features.add("event, use", use_, verb, main);
    features.add("event rank", bucket(rank, {0, 1, 2, 3, 5, 9}), verb);
    if (main && rank >= 0) features.add("main rank", std::min(mains_before_++, 4), use_ == "just");
    features.add("lemma", look_up_verb(parse.folded(place.token)).lemma);
    features.add("field", look_up_verb(parse.folded(place.token)).field, verb);
    features.add("role", word.relation, verb);
    if (!verb) features.add("noun's preposition", preposition_of(parse, place.token));
    features.add("dated", passage_.time_dating(place).has_value());
    features.add("nearest date", nearest_date_ ? distance(*nearest_date_) : -1, distance(place));
    return true;
  }

  void add_events() {
    int ahead = 0;
    for (TokenId id = then_.token + 1; id < parse_.size() && ahead < kEventsAhead; ++id) {
      ahead += add_event({then_.sentence, id}, -1);
    }
    for (SentenceId back = 0; back <= std::min(then_.sentence, kEventSentences); ++back) {
      const SentenceId sentence = then_.sentence - back;
      TokenId id = back == 0 ? anaphor_.start : passage_.parse(sentence).size();
      while (id-- > 0 && events_before_ < kEventsBack) {
        if (!add_event({sentence, id}, events_before_)) continue;
        ++events_before_;
        earlier_events_ += back > 0;
      }
    }
  }

  const Passage& passage_;
  const ReferenceLookup& lookup_;
  TokenRange anaphor_;
  Place then_;  // Its last word.
  const Parse& parse_;
  ClauseReference own_;
  ClauseReference previous_;  // That of the previous sentence.
  const Clause* clause_ = nullptr;
  Tense tense_ = Tense::kNone;
  std::string_view use_;  // The word that governs "then", or what it modifies.
  std::optional<Place> nearest_date_;
  int times_before_ = 0;
  int events_before_ = 0;
  int earlier_events_ = 0;
  int mains_before_ = 0;
  AntecedentChoice result_;
};

}  // namespace

AntecedentChoice antecedent_choice(const Passage& passage, const ReferenceLookup& lookup,
                                   SentenceId sentence, TokenRange anaphor) {
  return Builder(passage, lookup, sentence, anaphor).build();
}

Antecedent time_antecedent(const Passage& passage, TimeId id) {
  const Time& time = passage.times()[id];
  return {.kind = AntecedentKind::kTime,
          .range = time.range,
          .time = id,
          .word = {time.sentence, passage.role(id).head},
          .value = time.value};
}

}  // namespace thence

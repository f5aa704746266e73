#include "facts/tense_features.h"

#include <algorithm>

#include "base/words.h"
#include "facts/occurrences.h"
#include "facts/tense_frame.h"
#include "syntax/nouns.h"
#include "syntax/verbs.h"
#include "timex/time_role.h"

namespace thence {
namespace {

using Link = TimeExpression::Link;

constexpr int kAncestors = 4;
constexpr int kClauses = 3;
constexpr TokenId kWindow = 7;

class Describer {
 public:
  Describer(const Parse& parse, std::span<const TimeExpression> times, std::uint32_t time)
      : parse_(parse),
        times_(times),
        time_(times[time]),
        role_(role_of(parse, time_.tokens)),
        frame_(tense_frame(parse, times, time)) {
    const bool starts_range = time + 1 < times.size() && times[time + 1].link == Link::kRange;
    link_ = starts_range ? -1 : static_cast<int>(time_.link);
    // The end of a range or a list is described by the words before its start.
    while (time > 0 && times[time].link != Link::kNone) --time;
    start_ = times[time].tokens.start;
    lead_ = start_ > 0 && is_one_of(parse.words[start_ - 1].pos, {Pos::kAdp, Pos::kSconj})
                ? parse.folded(start_ - 1)
                : role_.preposition;
  }

  Features describe() && {
    add_form();
    add_frame();
    add_neighbours();
    add_ancestors();
    add_clauses();
    add_nearest_verbs();
    return std::move(features_);
  }

 private:
  // The word, or a placeholder if it could reveal the date's value.
  std::string_view masked(TokenId id) const {
    const std::string_view word = parse_.folded(id);
    if (word.empty()) return word;
    for (const TimeExpression& time : times_) {
      if (time.tokens.contains(id)) return time.meaning.is_placed() ? "<date>" : "<length>";
    }
    return parse_.words[id].pos == Pos::kNum || std::ranges::any_of(word, is_ascii_digit)
               ? "<number>"
               : word;
  }

  std::uint32_t lemma(TokenId id) const {
    const std::string_view word = masked(id);
    switch (parse_.words[id].pos) {
      case Pos::kVerb:
        return look_up_verb(word).lemma;
      case Pos::kNoun:
        return look_up_noun(word).lemma;
      case Pos::kPropn:
        return hash_text("<name>");
      default:
        return hash_text(word);
    }
  }

  // The form of a clause's verbs: "will be opened", "to have opened", "opening".
  std::uint32_t form(const Clause& clause) const {
    Features all;
    const bool inflected = clause.tense != Tense::kNone || clause.modal;
    all.add("form", clause.tense, clause.aspect, clause.finite,
            inflected ? Penn::kOther : parse_.words[clause.verb].penn,
            clause.modal && clause.tense != Tense::kFuture ? parse_.folded(*clause.modal) : "");
    return all.hashes().front();
  }

  void add_form() {
    const Meaning& meaning = time_.meaning;
    const int kind = is_offset_from_now(meaning) ? 0 : meaning.root().written.year ? 1 : 2;
    const int grain = kind == 0 ? -1
                                : (meaning.fields.grain > Grain::kDay) +
                                      (meaning.fields.grain > Grain::kMonth) +
                                      (meaning.fields.grain >= Grain::kYear);
    features_.add("kind", kind);
    features_.add("grain", grain);
    features_.add("lead", lead_);
    features_.add("lead and grain", lead_, grain);
    features_.add("preposition", role_.preposition, link_);
    features_.add("relation", role_.relation, lead_);
    features_.add("brackets", role_.in_brackets, start_ < 2);
    if (kind != 0) features_.add("modifier", meaning.modifier);
  }

  void add_frame() {
    features_.add("framed", frame_.has_value());
    if (!frame_) return;
    features_.add("frame", frame_->form);
    features_.add("tie", frame_->form, frame_->attachment);
    features_.add("cue", masked(frame_->cue));
    features_.add("frame and preposition", frame_->form, frame_->preposition);
    features_.add("whole frame", frame_->form, frame_->attachment, frame_->preposition);
  }

  void add_neighbours() {
    const TokenId end = time_.tokens.end;
    // "Opens on Friday" and "opens Friday" have the same words before them.
    const TokenId phrase = start_ - (start_ > 0 && is_one_of(masked(start_ - 1), {"in", "on"}));
    features_.add("before", masked(phrase - 1));
    features_.add("second before", masked(phrase - 2));
    features_.add("two before", masked(start_ - 2), masked(start_ - 1));
    features_.add("after", masked(end));
    features_.add("second after", masked(end + 1));
    const auto tag = [&](TokenId id) {
      if (id >= parse_.size()) return -1;
      return static_cast<int>(parse_.words[id].pos) * 32 + static_cast<int>(parse_.words[id].penn);
    };
    features_.add("tags before", tag(phrase - 2), tag(phrase - 1));
    features_.add("tag before", tag(phrase - 1), lead_);
    features_.add("tag after", tag(end));
    for (TokenId id = 0; id < parse_.size(); ++id) {
      const Word& word = parse_.words[id];
      if (id >= start_ && id < end) continue;
      const bool near = id + kWindow >= start_ && id < end + kWindow;
      if (word.penn == Penn::kMd) features_.add("modal", parse_.folded(id), near, id < start_);
      if (!is_one_of(word.pos, {Pos::kVerb, Pos::kNoun, Pos::kAdj, Pos::kAdv})) continue;
      if (near || word.clause == parse_.words[role_.head].clause) features_.add("word", lemma(id));
    }
  }

  void add_ancestors() {
    if (!role_.governor) return;
    TokenId at = *role_.governor;
    features_.add("governor", lemma(at), lead_);
    features_.add("distance", at < start_,
                  bucket(at < start_ ? start_ - at : at - start_, {3, 5, 9}));
    for (int step = 0; step < kAncestors; ++step, at = parse_.words[at].head) {
      const Word& word = parse_.words[at];
      features_.add("ancestor", std::min(step, 1), lemma(at));
      features_.add("arc", step, word.pos, word.penn, word.relation);
      if (word.pos == Pos::kNoun) {
        const Noun noun = look_up_noun(parse_.folded(at));
        features_.add("noun", std::min(step, 1), noun.field, noun.happens);
      }
      if (word.head == at || (word.clause && parse_.clauses[*word.clause].predicate == at)) break;
      features_.add("case", std::min(step, 1), preposition_of(parse_, at));
    }
  }

  void add_clauses() {
    std::optional<ClauseId> at = parse_.words[role_.head].clause;
    if (!at) {
      features_.add("no clause", lead_, parse_.clauses.empty());
      return;
    }
    const Clause& own = parse_.clauses[*at];
    const bool direct = role_.governor == own.predicate || role_.head == own.predicate;
    const bool locates = is_one_of(lead_, {"in", "on", "at", "during", ""});
    const auto object = parse_.child(own.predicate, Relation::kObj);
    const bool after_object = object && *object < start_ && own.verb < *object;
    features_.add("own", form(own), direct, lead_);
    features_.add("own place", form(own), direct, locates, own.verb < start_, after_object);
    features_.add("own voice", form(own), own.passive, own.negated, own.type);
    features_.add("own verb", masked(own.predicate), form(own));
    features_.add("own class", parse_.words[own.verb].event, own.tense, after_object);
    if (const auto subject = subject_of(parse_, *at)) {
      features_.add("subject", lemma(*subject));
      for (TokenId id = own.extent.start; id < *subject; ++id) {
        if (parse_.words[id].head == *subject) features_.add("of subject", masked(id));
      }
    }
    if (after_object) {
      features_.add("object", lemma(*object));
      features_.add("object happens", names_event(parse_, *object), form(own), direct);
      features_.add("verb with object", lemma(own.verb));
    }
    if (own.verb < start_) add_between(own);

    bool tensed = false;
    for (int step = 0; at && step < kClauses; ++step, at = parse_.clauses[*at].parent) {
      const Clause& clause = parse_.clauses[*at];
      // A clause above the first finite verb only reports or frames the event, so all of those
      // share a level.
      const int level = tensed ? 2 : std::min(step, 1);
      features_.add("clause", level, form(clause));
      features_.add("predicate", level, lemma(clause.predicate));
      features_.add("joint", level, parse_.words[clause.predicate].relation,
                    clause.marker ? parse_.folded(*clause.marker) : "");
      const Verb verb = look_up_verb(parse_.folded(clause.verb));
      if (!tensed) features_.add("field", level, verb.field, clause.tense);
      features_.add("class", level, parse_.words[clause.verb].event);
      if (level == 1) {
        features_.add("chain", form(own), form(clause), parse_.words[own.predicate].relation);
        features_.add("governing verb", lemma(clause.predicate), clause.tense);
      }
      tensed = tensed || clause.finite;
    }
  }

  // Describes the words between the verb and the date, any of which may be what it dates instead.
  void add_between(const Clause& own) {
    for (TokenId id = own.verb + 1; id + 1 < start_; ++id) {
      const Word& word = parse_.words[id];
      if (is_one_of(word.pos, {Pos::kAdp, Pos::kSconj, Pos::kCconj, Pos::kPunct, Pos::kPart}))
        features_.add("between", masked(id));
    }
    features_.add("verbs between",
                  std::min<std::size_t>(parse_.verbs_in({own.verb + 1, start_}), 2), own.tense);
  }

  // Features from word order alone, which help where the parse is wrong.
  void add_nearest_verbs() {
    const Clause* left = nullptr;
    const Clause* right = nullptr;
    const Clause* finite = nullptr;
    for (const Clause& clause : parse_.clauses) {
      if (clause.verb < start_) left = &clause;
      if (clause.verb < start_ && clause.finite) finite = &clause;
      if (clause.verb >= start_ && !right) right = &clause;
    }
    if (left) {
      features_.add("left", form(*left), bucket(start_ - left->verb, {3, 6, 12}));
      features_.add("left verb", lemma(left->verb));
    }
    if (finite) features_.add("left finite", form(*finite), finite == left);
    if (right) features_.add("right", form(*right), left != nullptr);
  }

  const Parse& parse_;
  std::span<const TimeExpression> times_;
  const TimeExpression& time_;
  TimeRole role_;
  std::optional<TenseFrame> frame_;
  TokenId start_ = 0;
  std::string_view lead_;  // The preposition right before it, or else the one that governs it.
  int link_ = 0;
  Features features_;
};

}  // namespace

bool is_offset_from_now(const Meaning& meaning) {
  const Meaning& root = meaning.root();
  return root.form == Meaning::Form::kOffset && root.origin == Origin::kDocumentDate &&
         is_one_of(root.direction, {Meaning::Direction::kEarlier, Meaning::Direction::kLater});
}

Features tense_features(const Parse& parse, std::span<const TimeExpression> times,
                        std::uint32_t time) {
  return Describer(parse, times, time).describe();
}

}  // namespace thence

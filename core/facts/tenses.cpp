// Finds the dates that a sentence presents as past or as future. A classifier that cannot see a
// date's value predicts on which side of the present it should lie (core/train/tenses.py). The less
// the grammar supports the prediction, the more confident the classifier must be.
#include <algorithm>
#include <array>

#include "base/words.h"
#include "facts/measure.h"
#include "facts/modality.h"
#include "facts/occurrences.h"
#include "facts/sentence_state.h"
#include "facts/tense_features.h"
#include "facts/tense_frame.h"
#include "learn/layers.h"
#include "learn/sorted_hashes.h"
#include "models/models.h"
#include "syntax/verbs.h"
#include "text/token_patterns.h"

namespace thence {
namespace {

using Form = TenseFrame::Form;
using Attachment = TenseFrame::Attachment;

// Texts are published a little after they are written, and revised for a while after that.
constexpr int kDaysLate = 3;
constexpr int kDaysTouchedUp = 45;

// Doubt runs from 0, where the date is next to a verb of the predicted tense, to this, where the
// grammar gives no support.
constexpr int kMostDoubt = 4;

// The log-odds that a guess and a firm fact need, for each degree of doubt. Most dates are past, so
// that side needs more.
struct Threshold {
  float guess;
  float firm;
};
constexpr float kNever = 1000;
constexpr auto kFutureThresholds =
    std::to_array<Threshold>({{0.9F, 1}, {2.3F, 3}, {3.3F, 4.3F}, {4, kNever}, {5, kNever}});
constexpr auto kPastThresholds =
    std::to_array<Threshold>({{2, 2.5F}, {3.8F, 5}, {4.8F, 7}, {5.5F, kNever}, {6, kNever}});
static_assert(kFutureThresholds.size() == kMostDoubt + 1 &&
              kPastThresholds.size() == kMostDoubt + 1);

// One hidden layer over the features that were common in training. Each feature has its own row,
// because in a hashed table an unknown word would take the weights of whatever it collided with.
class Classifier {
 public:
  explicit Classifier(const Weights& weights)
      : known_(weights.uint32s("tense.features")),
        bias_(weights.floats("tense.common.bias")),
        table_(weights, "tense.table"),
        output_(weights, "tense.output") {}

  // Returns the scores for the past and for the future.
  std::array<float, 2> score(const Features& features) const {
    std::vector<std::uint32_t> rows;
    for (const std::uint32_t hash : features.hashes()) {
      if (const auto row = known_.find(hash)) rows.push_back(static_cast<std::uint32_t>(*row));
    }
    Matrix hidden(1, table_.width());
    std::ranges::copy(bias_, hidden[0].begin());
    table_.add(rows, hidden[0]);
    rectify(hidden[0]);
    const Matrix scores = output_(hidden);
    return {scores[0][0], scores[0][1]};
  }

 private:
  SortedHashes known_;
  std::span<const float> bias_;
  Table table_;
  Linear output_;
};

int doubt_of_attachment(const TenseFrame& frame) {
  return frame.after_plain_object ? 0 : static_cast<int>(frame.attachment);
}

int doubt_of_past(const Parse& parse, const TenseFrame& frame) {
  // What was done "until" or "for" a date may well reach beyond today.
  const bool locates = frame.preposition.empty() ||
                       is_any(frame.preposition, "in|on|at|during|since|around|between");
  if (!locates || (frame.form != Form::kPast && frame.form != Form::kParticiple))
    return doubt_of_attachment(frame) + 2;
  // Only a plain main clause is free of doubt. A clause under a past verb is backshifted, and in
  // "in 1988, she said, it would double" the date is part of what was said.
  const Clause& clause = parse.clauses[*frame.clause];
  const bool plain =
      frame.form == Form::kPast && is_main_line(parse, *frame.clause) &&
      subject_of(parse, *frame.clause) &&
      (clause.passive ||
       !is_one_of(parse.words[clause.verb].event, {EventClass::kReporting, EventClass::kIState})) &&
      !parse.child(clause.predicate, Relation::kCcomp);
  const int attachment = doubt_of_attachment(frame);
  return plain || (frame.form == Form::kPast && attachment > 0) ? attachment : attachment + 1;
}

std::optional<int> doubt_of_future(const Parse& parse, const TenseFrame& frame,
                                   const TimeExpression& time) {
  // A future event may well come "after" or "since" a past date. In "results for the year to 31
  // March", the date ends the noun's period.
  if (is_any(frame.preposition, "since|after") ||
      reads_up_to(parse, time.tokens.start, "year*|quarter|month*|week*|period to"))
    return std::nullopt;
  if (frame.form < Form::kParticiple) return std::max(doubt_of_attachment(frame) + 2, 3);
  int attachment = doubt_of_attachment(frame);
  if (is_any(frame.preposition, "from|between")) {
    // "Will rise from 1986" is a comparison, and in "will pay interest from 1 May" the date
    // modifies "interest".
    const TokenId noun = time.tokens.start - 2;
    const bool of_noun = frame.attachment != Attachment::kAdjacent && noun > 0 &&
                         noun < parse.size() && parse.words[noun].pos == Pos::kNoun &&
                         parse.words[noun - 1].pos != Pos::kAdp;
    if (of_noun) return kMostDoubt;
    attachment += time.meaning.fields.grain >= Grain::kYear;
  }
  attachment += frame.preposition == "for" && frame.form != Form::kPresent;
  return std::min(attachment, static_cast<int>(Attachment::kLoose)) +
         (frame.form < Form::kProspective);
}

// The past tense in "if it closed tomorrow" does not refer to the past.
bool is_supposed(const SentenceState& s, TokenId cue) {
  const auto clause = s.clause_around(cue);
  return clause && s.occurrence(*clause).modality == Modality::kSupposed;
}

// Whether the offset clearly dates the verb. "The last month" may be the final one, "in eight
// years" may be a length, and in "said tomorrow it will close" the offset belongs to what was said.
bool is_plain_offset(const SentenceState& s, std::uint32_t time, const TenseFrame& frame) {
  const TokenRange tokens = s.times[time].tokens;
  const auto clause = s.clause_around(frame.cue);
  // It may be the object of a verb of thinking or saying: "will discuss last week".
  const VerbField field = look_up_verb(s.parse.folded(tokens.start - 1)).field;
  if (clause && s.occurrence(*clause).word + 1 == tokens.start &&
      (field == VerbField::kCognition || field == VerbField::kCommunication))
    return false;
  return s.parse.folded(tokens.start) != "the" && frame.preposition.empty() && clause &&
         is_main_line(s.parse, *s.occurrence(*clause).clause) &&
         !s.parse.child(s.occurrence(*clause).head, Relation::kCcomp) &&
         (frame.form == Form::kPast || frame.form >= Form::kProspective);
}

// "She resigned from the board in June 2020."
bool dates_a_past_deed(const SentenceState& s, std::uint32_t time) {
  return is_any(s.roles[time].preposition, "in|on") &&
         std::ranges::any_of(s.result.facts, [&](const Fact& fact) {
           if (fact.from != Point::time(time) || fact.to.kind != Point::Kind::kStart ||
               fact.basis != Basis::kStated)
             return false;
           const Occurrence& deed = s.occurrence(fact.to.index);
           const Clause* clause = s.clause(fact.to.index);
           return clause && clause->tense == Tense::kPast && deed.modality == Modality::kAsserted &&
                  !deed.object && s.parse.words[deed.word].event == EventClass::kOccurrence;
         });
}

void read_tense(SentenceState& s, std::uint32_t time) {
  const Meaning& meaning = s.times[time].meaning;
  const bool is_offset = step_in(meaning) && is_offset_from_now(meaning);
  if (!meaning.is_placed() || (!is_offset && !meaning.root().written.year)) return;
  const auto frame = tense_frame(s.parse, s.times, time);
  if (!frame || (is_offset && !is_plain_offset(s, time, *frame))) return;

  static const Classifier classifier(tense_weights());
  std::array scores = classifier.score(tense_features(s.parse, s.times, time));
  const bool future = scores[1] > scores[0];
  const float odds = scores[future] - scores[!future];
  const std::optional<int> doubt =
      future ? doubt_of_future(s.parse, *frame, s.times[time]) : doubt_of_past(s.parse, *frame);
  // Writers seldom mistype "tomorrow", so it is far likelier that the parse is wrong.
  if (!doubt || (is_offset && *doubt > 1) || (!future && is_supposed(s, frame->cue))) return;
  // "Was to open in 2021" looks ahead from the past.
  if (future && s.parse.folded(frame->cue + 1) == "to" &&
      s.parse.words[frame->cue].penn == Penn::kVbd)
    return;
  const Threshold needed = (future ? kFutureThresholds : kPastThresholds)[*doubt];
  // A plain past tense with its own date is worth a question at lower odds, whatever words stand
  // between them.
  constexpr float kLeaning = 2;
  if (odds < needed.guess &&
      (future || is_offset || odds < kLeaning || !dates_a_past_deed(s, time)))
    return;

  // A step of a day or more needs no slack, since it is on its side of today however loosely it is
  // counted.
  const int margin = is_offset && step_in(meaning)->period.unit >= Grain::kDay;
  const int slack = is_offset ? -margin : future ? kDaysLate : kDaysTouchedUp;
  Fact& fact = s.add(Fact::Kind::kTense, Point::now(), Point::time(time),
                     future ? within_days(slack, kUnbounded) : within_days(kUnbounded, slack),
                     {frame->cue, frame->cue + 1}, Basis::kDerived);
  if (odds >= needed.firm) return;
  softmax(scores);
  fact.basis = Basis::kGuessed;
  fact.probability = scores[future];
}

}  // namespace

void read_tenses(SentenceState& s) {
  for (std::uint32_t time = 0; time < s.time_count(); ++time) read_tense(s, time);
}

}  // namespace thence

#include "then/classify.h"

#include "base/words.h"
#include "models/models.h"
#include "reader/answers.h"
#include "reader/combine_scores.h"
#include "syntax/verbs.h"
#include "then/paper_features.h"
#include "then/then_questions.h"

namespace thence {
namespace {

void add_clause(const Parse& parse, const Clause& clause, int which, Features& features) {
  const Verb verb = look_up_verb(parse.folded(clause.verb));
  features.add("tense", which, clause.tense, clause.aspect, clause.finite);
  features.add("type", which, clause.type, clause.subject.has_value());
  features.add("lemma", which, verb.lemma);
  features.add("kind", which, verb.field, verb.stative);
  features.add("event", which, parse.words[clause.verb].event, clause.negated);
  if (clause.modal) features.add("modal", which, parse.folded(*clause.modal));
  if (clause.marker) features.add("marker", which, parse.folded(*clause.marker));
  if (clause.subject) features.add("subject", which, parse.folded(*clause.subject));
}

// Adds the words that mark the text around a "then" as a premise, a step or a ranking.
void add_cues(const Parse& parse, TokenRange range, int where, Features& features) {
  for (TokenId id = range.start; id < range.end; ++id) {
    const Word& word = parse.words[id];
    if (is_one_of(word.pos, {Pos::kSconj, Pos::kAdv, Pos::kAux, Pos::kIntj, Pos::kCconj}) ||
        is_one_of(parse.folded(id), {"?", "!", "\"", ":", ";", "--", "first", "suppose", "assume",
                                     "assuming", "you", "i", "we", "followed", "most"})) {
      features.add("cue", where, parse.folded(id));
    }
    if (word.time_tag == TimeTag::kBeginDate) features.add("date", where);
  }
}

void add_previous_sentence(const Passage& passage, Place then, const Clause* own, Choice& choice) {
  const PlacedSentence& previous = passage.sentences()[then.sentence - 1];
  const Parse& parse = *previous.parse;
  // The previous sentence matters most where no clause precedes "then" in its own.
  const bool opening = !own || !own->parent || own->type == ClauseType::kMain;
  add_cues(parse, {0, parse.size()}, opening ? 2 : 3, choice.common);
  const TokenId root = parse.head_of({0, parse.size()});
  previous.vectors->copy(root, choice.common_vector[0].subspan(kVectorWidth));
  if (!opening || !parse.words[root].clause) return;
  const Clause& main = parse.clauses[*parse.words[root].clause];
  add_clause(parse, main, 2, choice.common);
  if (own) choice.common.add("tenses", main.tense, own->tense, own->aspect);
}

// The reader model is asked if the likeliest class has a lower probability than this.
constexpr float kSureOfClass = 0.9F;
constexpr auto kError = static_cast<std::size_t>(ThenClass::kError);

ThenShares shares_of(ThenShares scores, float than_probability) {
  // Typos for "than" are too rare in the labels to be learnt as a class, so their share comes from
  // the pass with the word blanked out. The prior odds are those of informal writing.
  constexpr float kSlipOdds = 0.01F;
  scores[kError] = kImpossible;
  softmax(scores);
  const float slip = kSlipOdds * than_probability;
  const float error = slip / (slip + 1 - than_probability);
  for (float& share : scores) share *= 1 - error;
  scores[kError] = error;
  return scores;
}

// Returns whether all the answers that it needs have arrived.
bool ask_reader(const Passage& passage, Place place, Answers& answers, ThenShares& scores,
                float& than_probability) {
  if (shares_of(scores, than_probability)[kError] > 1 - kSureOfClass) {
    const auto read = read_than_probability(passage, place, answers, than_probability);
    if (!read) return false;
    than_probability = std::min(than_probability, *read);
  }
  const ThenShares shares = shares_of(scores, than_probability);
  if (shares[best_of(shares)] >= kSureOfClass) return true;
  const auto answer = answers.ask(class_question(passage, place), place.sentence, place.token);
  if (answer) combine_scores("class", scores, *answer);
  return answer != nullptr;
}

}  // namespace

Choice class_choice(const Passage& passage, Place then) {
  const PlacedSentence& sentence = passage.sentences()[then.sentence];
  const Parse& parse = *sentence.parse;
  const TokenId at = then.token;
  const Word& word = parse.words[at];
  Choice choice{.common_vector = Matrix(1, 2 * kVectorWidth), .options = {Features()}};
  Features& features = choice.common;

  const PaperFeatures papers = paper_features(parse, at);
  for (std::size_t n = 0; n < papers.size(); ++n) features.add("paper", n, papers[n]);
  for (const int offset : {-3, -2, -1, 1, 2, 3})
    features.add("word", offset, parse.folded(at + offset));
  features.add("before", parse.folded(at - 2), parse.folded(at - 1));
  features.add("around", parse.folded(at - 1), parse.folded(at + 1));
  features.add("after", parse.folded(at + 1), parse.folded(at + 2));
  features.add("head", parse.folded(word.head));
  features.add("head role", parse.words[word.head].pos, parse.words[word.head].relation,
               word.head < at);
  features.add("quoted", sentence.is_quoted(at));
  features.add("place", bucket(at, {1, 2, 4, 8}), bucket(parse.size() - at, {2, 3, 5, 9}));
  add_cues(parse, {0, at}, 0, features);
  add_cues(parse, {at + 1, parse.size()}, 1, features);
  sentence.vectors->copy(word.head, choice.common_vector[0]);

  const Clause* own = word.clause ? &parse.clauses[*word.clause] : nullptr;
  if (own) {
    add_clause(parse, *own, 0, features);
    features.add("position and tense", papers[0], own->tense,
                 look_up_verb(parse.folded(own->verb)).stative);
    if (own->parent) add_clause(parse, parse.clauses[*own->parent], 1, features);
    for (const Clause& other : parse.clauses) {
      if (other.parent == word.clause && other.verb < at && other.marker) {
        features.add("answers", parse.folded(*other.marker));
        features.add("answers in tense", parse.folded(*other.marker), other.tense, own->tense);
      }
    }
  }
  if (then.sentence > 0) add_previous_sentence(passage, then, own, choice);
  return choice;
}

ThenShares class_scores(const Passage& passage, Place then, const ThenReading& reading) {
  static const Ranker second_opinion(ranker_weights(), "class");
  static const std::span<const float> trust = ranker_weights().floats("class.trust");
  const Matrix second = second_opinion.score(class_choice(passage, then));
  ThenShares scores{};
  for (std::size_t n = 0; n < kThenClasses; ++n) {
    scores[n] = trust[0] * reading.scores[n] + trust[1] * second[0][n];
  }
  return scores;
}

std::optional<float> read_than_probability(const Passage& passage, Place word, Answers& answers,
                                           float otherwise) {
  const auto answer = answers.ask(swap_question(passage, word), word.sentence, word.token);
  if (!answer) return std::nullopt;
  if (answer->empty()) return otherwise;
  const std::string_view written = passage.parse(word.sentence).written(word.token);
  const bool capital = is_ascii_upper(written[0]) && !is_ascii_upper(written[1]);
  std::array shares{(*answer)[capital], 0.0F};
  softmax(shares);
  return shares[0];
}

Then classify_then(const Passage& passage, SentenceId sentence, const ThenReading& reading,
                   Answers* answers) {
  const PlacedSentence& placed = passage.sentences()[sentence];
  Then then{{.range = placed.range(reading.token),
             .place = {sentence, reading.token},
             .side = side_of_preposition(placed.parse->folded(reading.token - 1))}};
  ThenShares scores = class_scores(passage, then.place, reading);
  float than_probability = reading.than_probability;
  then.awaits_class =
      answers && !ask_reader(passage, then.place, *answers, scores, than_probability);
  then.shares = shares_of(scores, than_probability);
  then.then_class = static_cast<ThenClass>(best_of(then.shares));
  return then;
}

}  // namespace thence

#include "discourse/event_questions.h"

#include "base/words.h"
#include "learn/hashed_features.h"
#include "reader/answers.h"

namespace thence {
namespace {

// In words.
constexpr TokenId kLongestRun = 130;
constexpr TokenId kBeforeRun = 44;
constexpr SentenceId kSentencesBeforeRun = 2;
// How many earlier verbs each one is ordered against.
constexpr std::size_t kVerbsBack = 12;

SentenceRange paragraph_of(const Passage& passage, SentenceId id) {
  const std::span<const PlacedSentence> sentences = passage.sentences();
  const auto found =
      std::ranges::equal_range(sentences, sentences[id].paragraph, {}, &PlacedSentence::paragraph);
  return {static_cast<SentenceId>(found.begin() - sentences.begin()),
          static_cast<SentenceId>(found.end() - sentences.begin())};
}

SentenceRange run_of(const Passage& passage, SentenceId id) {
  const auto [first, last] = paragraph_of(passage, id);
  SentenceRange run{first, first};
  while (run.end <= id) {
    run.start = run.end;
    TokenId words = passage.parse(run.end++).size();
    while (run.end < last && (words += passage.parse(run.end).size()) <= kLongestRun) ++run.end;
  }
  return run;
}

bool is_root(const Passage& passage, Place word) {
  return passage.parse(word.sentence).words[word.token].head == word.token;
}

int tense_of(const Passage& passage, Place verb) {
  const Parse& parse = passage.parse(verb.sentence);
  if (!parse.is_clause_verb(verb.token)) return 0;
  const Clause& clause = parse.clauses[*parse.words[verb.token].clause];
  const bool perfect = is_one_of(clause.aspect, {Aspect::kPerfect, Aspect::kPerfectProgressive});
  return clause.finite ? 2 + 2 * static_cast<int>(clause.tense) + perfect : 1;
}

void ask_references(const Passage& passage, Place verb, std::span<const TimeId> times,
                    QuestionBuilder& builder) {
  const Parse& parse = passage.parse(verb.sentence);
  const std::uint32_t first = builder.offset(verb);
  const int tense = tense_of(passage, verb);
  builder.ask(Head::kReference, first, kWholePassage, {passage.today() ? 0 : 1, 0, tense});
  builder.ask(Head::kReference, first, kWholePassage, {passage.today() ? 2 : 3, 0, tense});
  for (const TimeId id : times) {
    const Place time{passage.times()[id].sentence, passage.role(id).head};
    const std::int64_t apart = std::int64_t{verb.sentence} - time.sentence;
    const bool same_clause =
        apart == 0 && parse.words[time.token].clause == parse.words[verb.token].clause;
    const int place = same_clause ? 0 : 1 + bucket(apart, {-1, 0, 1, 2, 3}) + (time < verb);
    builder.ask(
        Head::kReference, first, builder.offset(time),
        {4 + place, 1 + static_cast<int>(passage.times()[id].expression->meaning.form), tense});
  }
}

void ask_order(const Passage& passage, Place earlier, Place later, QuestionBuilder& builder) {
  const std::vector<Word>& words = passage.parse(later.sentence).words;
  const int arc = earlier.sentence != later.sentence
                      ? 3 + is_root(passage, earlier) + 2 * is_root(passage, later)
                  : words[later.token].head == earlier.token ? 1
                  : words[earlier.token].head == later.token ? 2
                                                             : 0;
  builder.ask(Head::kOrder, builder.offset(earlier), builder.offset(later),
              {arc, tense_of(passage, earlier), tense_of(passage, later)});
}

}  // namespace

ClauseQuestion clause_question(const Passage& passage, SentenceId sentence) {
  const SentenceRange run = run_of(passage, sentence);
  QuestionBuilder builder(passage);
  builder.add_before({run.start, 0}, kBeforeRun, kSentencesBeforeRun);
  for (SentenceId id = run.start; id < run.end; ++id) builder.add(id, {0, kMaxSentenceTokens});

  std::vector<TimeId> times;
  for (TimeId id = passage.first_time_from(builder.words().front().first);
       id < passage.first_time(run.end); ++id) {
    times.push_back(id);
  }
  std::vector<Place> verbs;
  std::vector<Place> ordered;
  std::vector<std::pair<Place, Place>> pairs;
  for (const auto& [word, offset] : builder.words()) {
    const Parse& parse = passage.parse(word.sentence);
    const bool has_clause = parse.is_clause_verb(word.token);
    const Word& tags = parse.words[word.token];
    if (!has_clause && (tags.pos != Pos::kVerb || tags.event == EventClass::kNone)) continue;
    if (run.contains(word.sentence)) {
      if (has_clause) verbs.push_back(word);
      for (const Place earlier : std::span(ordered).last(std::min(ordered.size(), kVerbsBack))) {
        if (earlier.sentence + 1 >= word.sentence) pairs.emplace_back(earlier, word);
      }
    }
    ordered.push_back(word);
  }
  for (const Place verb : verbs) ask_references(passage, verb, times, builder);
  for (const auto& [earlier, later] : pairs) ask_order(passage, earlier, later, builder);
  return {run, std::move(verbs), std::move(times), std::move(pairs), PlacedQuestion(builder)};
}

void ClauseAnswers::enter(SentenceId sentence) {
  if (!passage_.has_clauses_read || (asked_ && asked_->sentences.contains(sentence))) return;
  asked_ = clause_question(passage_, sentence);
  const Question& question = asked_->question;
  answer_ = question.queries.empty() ? nullptr
            : lists_questions_       ? passage_.answers->ask(question, asked_->sentences.start, 0)
                                     : passage_.answers->find(question);
  if (answer_ && answer_->empty()) answer_.reset();
}

std::span<const float> ClauseAnswers::references(Place verb) const {
  if (!answer_) return {};
  const std::size_t size = asked_->options() * scores_of(Head::kReference);
  const auto found = std::ranges::lower_bound(asked_->verbs, verb);
  return std::span(*answer_).subspan(size * (found - asked_->verbs.begin()), size);
}

std::span<const float> ClauseAnswers::order(Place earlier, Place later) const {
  if (!answer_) return {};
  const auto found = std::ranges::find(asked_->pairs, std::pair(earlier, later));
  if (found == asked_->pairs.end()) return {};
  constexpr std::size_t kSize = scores_of(Head::kOrder);
  return std::span(*answer_).last(kSize * (asked_->pairs.end() - found)).first(kSize);
}

std::size_t ClauseAnswers::option_for(const std::string& value) const {
  if (value == passage_.today_value()) return ClauseQuestion::kDocumentDate;
  const auto found =
      std::ranges::find(asked_->times, value, [&](TimeId id) { return passage_.value_of(id); });
  return found == asked_->times.end()
             ? std::size_t{ClauseQuestion::kOtherTime}
             : ClauseQuestion::kFirstTime + (found - asked_->times.begin());
}

std::size_t ClauseAnswers::first_like(std::size_t option) const {
  if (option < ClauseQuestion::kFirstTime) return option;
  return option_for(passage_.value_of(asked_->times[option - ClauseQuestion::kFirstTime]));
}

SentenceRange sentences_with_changed_questions(const Passage& passage, SentenceRange changed) {
  if (passage.size() == 0) return changed;
  const SentenceId last = std::min(changed.end + kSentencesBeforeRun, passage.size()) - 1;
  const SentenceId first = std::min(changed.start - std::min<SentenceId>(changed.start, 1), last);
  return changed.joined({paragraph_of(passage, first).start, paragraph_of(passage, last).end});
}

}  // namespace thence

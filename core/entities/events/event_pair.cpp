#include "entities/events/event_pair.h"

#include <algorithm>
#include <cmath>

#include "entities/events/event_sieves.h"
#include "facts/verb_class.h"
#include "models/models.h"

namespace thence {
namespace {

using Form = EventMention::Form;
using Role = EventWord::Role;

constexpr std::size_t kMostByWords = 3;
constexpr std::size_t kMostJustBefore = 2;
// The least total weight of shared words: one word that is rare in English and in the document, or
// two commoner ones.
constexpr int kLeastOverlap = 12;
constexpr std::size_t kMeasures = 48;

// How many other dated mentions in this mention's window contain the word.
int holders_of(const EventIndex& index, EventMentionId id, std::uint32_t lemma) {
  return static_cast<int>(index.near(word_key(lemma), id).size()) -
         index[id].context.date.is_known();
}

// The weight of a shared word. It rises with the word's rarity, and falls with its number of
// holders.
int weight_of(const EventWord& word, int holders) {
  return std::max(1, word.rarity + 5 + 3 * (word.role == Role::kHead) - std::min(holders, 9) -
                         word.rarity * std::min(holders, 12) / 16);
}

// How many of one mention's words occur in the other.
struct Overlap {
  int shared = 0;  // The summed rarity of the words that the other mention has too.
  int nearby = 0;  // The same for words that are only elsewhere in the other's sentence.
  int missing = 0;
  int shared_names = 0;
  int missing_names = 0;
  int missing_words = 0;
  int missing_numbers = 0;
  int shared_numbers = 0;
  // By role: 0 if it has no words, 1 if none is found, 2 if some are, 3 if all are.
  std::array<int, 4> roles{};

  float share() const {
    return static_cast<float>(2 * shared + nearby) /
           static_cast<float>(2 * (shared + nearby + missing) + 1);
  }
};

Overlap overlap_of(const PlacedEvent& event, const PlacedEvent& other) {
  Overlap overlap;
  std::array<int, 4> found{};
  std::array<int, 4> all{};
  for (const EventWord& word : event.mention->words) {
    const bool is_shared = find_word(other.mention->words, word.lemma);
    const bool is_there = is_shared || find_word(other.events->words, word.lemma);
    (is_shared ? overlap.shared : is_there ? overlap.nearby : overlap.missing) += word.rarity + 1;
    ++all[static_cast<int>(word.role)];
    found[static_cast<int>(word.role)] += is_there;
    overlap.shared_names += is_shared && word.is_name;
    overlap.shared_numbers += is_shared && word.is_number;
    // A missing subject does not count, since a pronoun often replaces the name.
    if (!is_there && word.role != Role::kSubject)
      ++(word.is_name     ? overlap.missing_names
         : word.is_number ? overlap.missing_numbers
                          : overlap.missing_words);
  }
  for (std::size_t role = 0; role < all.size(); ++role)
    overlap.roles[role] = all[role] == 0 ? 0 : 1 + (found[role] > 0) + (found[role] == all[role]);
  return overlap;
}

// The summed rarity of the words that the first sentence shares with the second, and that of all
// its words.
std::pair<int, int> sentence_overlap(const SentenceEvents& a, const SentenceEvents& b) {
  std::pair<int, int> sums;
  for (const EventWord& word : a.words) {
    sums.first += find_word(b.words, word.lemma) ? word.rarity + 1 : 0;
    sums.second += word.rarity + 1;
  }
  return sums;
}

// An undated mention is treated as dated to a year, since training saw only dated mentions.
int grain_of(const PlacedEvent& event) {
  const EventDate& date = event.context.date;
  return date.is_known() ? bucket(date.days(), {2, 32, 372, 373}) : 3;
}

EventMention::Dating dating_of(const EventMention& mention) {
  return mention.time ? mention.dating : EventMention::Dating::kAdverbial;
}

bool is_label(const EventMention& mention) {
  return mention.dating == EventMention::Dating::kLabel;
}

class PairDescriber {
 public:
  PairDescriber(const EventText& text, EventMentionId id, EventMentionId other)
      : text_(text),
        id_(id),
        other_(other),
        first_(text.index[std::min(id, other)]),
        second_(text.index[std::max(id, other)]),
        a_(*first_.mention),
        b_(*second_.mention),
        distance_(distance()),
        subjects_(match(a_.subject, first_.context.subject, b_.subject, second_.context.subject)),
        objects_(match(a_.object, first_.context.object, b_.object, second_.context.object)),
        heads_(a_.lemma == b_.lemma                                               ? 3
               : have_related_heads(a_, b_)                                       ? 2
               : a_.is_noun() == b_.is_noun() && a_.field == b_.field && a_.field ? 1
                                                                                  : 0) {}

  Features describe(std::span<float> measures) {
    measures_ = measures;
    describe_side(0, first_);
    describe_side(1, second_);
    describe_pair();
    describe_words();
    return std::move(features_);
  }

 private:
  // 0 to 3 by sentences within a paragraph, 4 across paragraphs, 5 across a heading, and 6 for far.
  int distance() const {
    const SentenceId sentences = second_.sentence - first_.sentence;
    if (sentences > kNearSentences) return 6;
    int opened = 0;
    for (SentenceId id = first_.sentence + 1; id <= second_.sentence; ++id) {
      const PlacedSentence& sentence = text_.passage.sentences()[id];
      if (sentence.offset == 0)
        opened = std::max(opened, sentence.block->kind == BlockKind::kParagraph ? 4 : 5);
    }
    return opened != 0 ? opened : bucket(sentences, {1, 2, 4});
  }

  void measure(float value) { measures_[measured_++] = value; }
  // A square root, unlike a logarithm, is the same on every machine.
  void measure_sum(int sum) { measure(std::sqrt(static_cast<float>(sum)) / 4); }

  void describe_side(int side, const PlacedEvent& event) {
    const EventMention& mention = *event.mention;

    const bool is_far = distance_ == 6;
    features_.add("lemma", side, mention.lemma);
    features_.add("field", side, mention.field, is_far);
    features_.add("form", side, mention.form, dating_of(mention), heads_ == 3);
    features_.add("tense", side, mention.tense, mention.aspect, is_far);
    features_.add("role", side, mention.relation, mention.modality, distance_ == 0);
    features_.add("preposition", side, mention.preposition, is_far);
    features_.add("adverb", side, mention.adverb, is_far);
    features_.add("subject", side, mention.subject.form, mention.is_passive, subjects_);
    features_.add("object", side, mention.object.form, mention.is_plural, objects_);
    if (is_far) return;
    features_.add("opener", side, text_.passage.parse(event.sentence).folded(0), distance_ == 0);
    features_.add("written", side, event.context.date.is_written || !mention.time, grain_of(event));
  }

  void describe_pair() {
    const Parse& second_parse = text_.passage.parse(second_.sentence);
    const Occurrence& first = text_.occurrence(first_);
    const Occurrence& second = text_.occurrence(second_);
    const ParticipantMatch crossed =
        std::max(match(a_.subject, first_.context.subject, b_.object, second_.context.object),
                 match(a_.object, first_.context.object, b_.subject, second_.context.subject));
    const bool is_far = distance_ == 6;
    features_.add("lemmas", a_.lemma, b_.lemma);
    features_.add("either way", std::min(a_.lemma, b_.lemma), std::max(a_.lemma, b_.lemma));
    features_.add("fields", a_.field, b_.field);
    features_.add("heads", heads_, distance_);
    features_.add("participants", heads_ == 3, subjects_, objects_);
    features_.add("crossed", crossed, heads_ == 3, a_.is_passive != b_.is_passive);
    features_.add("subjects", subjects_, distance_);
    features_.add("datings", dating_of(a_), dating_of(b_), heads_ == 3,
                  std::max(grain_of(first_), grain_of(second_)) >= 3);
    features_.add("one story", a_.form == Form::kNarrated && b_.form == Form::kNarrated, subjects_,
                  distance_, a_.tense == b_.tense && a_.aspect == b_.aspect);
    features_.add("forms", a_.form, b_.form, is_far);
    features_.add("tenses", a_.tense, a_.aspect, b_.tense, b_.aspect);
    features_.add("grains", grain_of(first_), grain_of(second_), is_far);
    features_.add("lead", first_.context.in_lead, second_.context.in_lead, is_far);
    features_.add("ordinals", a_.ordinal != 0, b_.ordinal != 0, a_.ordinal == b_.ordinal);
    features_.add("which ordinals", a_.ordinal, b_.ordinal);
    features_.add("repeats", a_.is_repeat, b_.is_repeat, heads_ == 3);
    features_.add("names", a_.name != 0, b_.name != 0, a_.name == b_.name);
    features_.add("fits", fits(first_, second_), fits(second_, first_), heads_);
    features_.add("succession", succession_of(first, second), succession_of(second, first),
                  subjects_);
    if (is_far) return;
    int between = 0;
    for (EventMentionId at = std::min(id_, other_) + 1; at < std::max(id_, other_); ++at)
      between += text_.index[at].time && text_.index[at].dating_is_own();
    features_.add("between", bucket(between, {1, 2, 4}), distance_);
    if (distance_ == 0)
      features_.add("conjoined", second_parse.words[second.head].head == first.head, b_.relation);
  }

  void describe_words() {
    int weight = 0;
    int unique = 0;
    std::array<int, 4> by_role{};
    for (const EventWord& word : text_.index[id_].mention->words) {
      const EventWord* twin = find_word(text_.index[other_].mention->words, word.lemma);
      if (!twin) continue;
      const int holders = holders_of(text_.index, id_, word.lemma);
      weight += weight_of(word, holders);
      unique += holders == 1;
      // The weights are summed by role, because a shared subject says little about the events.
      by_role[static_cast<int>(std::max(word.role, twin->role))] += weight_of(word, holders);
      features_.add("shared", std::min(word.role, twin->role), std::max(word.role, twin->role),
                    word.is_name, bucket(holders, {2, 3, 5, 8}));
      if (!word.is_name && !word.is_number)
        features_.add("shared word", word.lemma, word.role == Role::kHead);
    }
    measure(heads_ == 3 ? 1 : 0);
    measure(heads_ == 2 ? 1 : 0);
    measure(subjects_ == ParticipantMatch::kSameEntity ? 1 : 0);
    measure(subjects_ == ParticipantMatch::kDifferent ? 1 : 0);
    measure(objects_ >= ParticipantMatch::kSameWord ? 1 : 0);
    measure(objects_ == ParticipantMatch::kDifferent ? 1 : 0);
    measure(distance_ == 6 ? 1 : 0);
    measure(first_.context.in_lead && distance_ == 6 ? 1 : 0);
    measure(is_label(a_) && is_label(b_) ? 1 : 0);
    measure_sum(weight);
    measure_sum(4 * unique);
    for (const int sum : by_role) measure_sum(sum);
    const Overlap a = overlap_of(first_, second_);
    const Overlap b = overlap_of(second_, first_);
    for (const Overlap& side : {a, b}) {
      measure(2 * side.share());
      measure_sum(side.shared);
      measure_sum(side.nearby);
      measure_sum(side.missing);
      measure_sum(4 * side.missing_names);
      measure_sum(4 * side.missing_words);
    }
    measure(2 * std::min(a.share(), b.share()));
    measure(2 * std::max(a.share(), b.share()));
    for (const int head : {a.roles[0], b.roles[0]}) measure(head == 3 ? 1 : 0);
    measure(heads_ == 3 ? 2 * std::max(a.share(), b.share()) : 0);
    measure(heads_ >= 2 ? std::sqrt(static_cast<float>(weight - by_role[0])) / 4 : 0);
    measure(a_.ordinal != b_.ordinal || a_.is_repeat || b_.is_repeat ? 1 : 0);
    measure_sum(4 * a.shared_names);
    measure_sum(4 * a.shared_numbers);
    measure_sum(4 * std::min(a.missing_numbers, b.missing_numbers));
    measure_sum(4 * std::max(a.missing_numbers, b.missing_numbers));
    measure_sum(4 * std::min(a.missing_names, b.missing_names));
    measure_sum(std::min(a.missing, b.missing));
    for (std::size_t role = 0; role < a.roles.size(); ++role)
      features_.add("found", role, a.roles[role], b.roles[role], heads_ == 3);
    features_.add("other names", std::min(a.missing_names, 2), std::min(b.missing_names, 2),
                  heads_ == 3);
    if (distance_ == 0) return;
    const auto [shared, first_size] = sentence_overlap(*first_.events, *second_.events);
    const int second_size = sentence_overlap(*second_.events, *first_.events).second;
    measure_sum(shared);
    measure_sum(std::max(0, shared - a.shared));
    measure(2 * static_cast<float>(shared) / static_cast<float>(first_size + 1));
    measure(2 * static_cast<float>(shared) / static_cast<float>(second_size + 1));
  }

  const EventText& text_;
  EventMentionId id_;
  EventMentionId other_;
  const PlacedEvent& first_;
  const PlacedEvent& second_;
  const EventMention& a_;
  const EventMention& b_;
  int distance_;
  ParticipantMatch subjects_;
  ParticipantMatch objects_;
  int heads_;  // From 0 for unrelated heads to 3 for one lemma.
  Features features_;
  std::span<float> measures_;
  std::size_t measured_ = 0;
};

bool share_a_time(const PlacedEvent& a, const PlacedEvent& b) {
  return a.sentence == b.sentence && a.time == b.time;
}

void add_by_words(const EventIndex& index, EventMentionId id, std::vector<EventMentionId>& found) {
  const PlacedEvent& event = index[id];
  thread_local std::vector<std::pair<EventMentionId, int>> weights;
  weights.clear();
  for (const EventWord& word : event.mention->words) {
    const NearMentions near = index.near(word_key(word.lemma), id);
    const int weight =
        weight_of(word, static_cast<int>(near.size()) - event.context.date.is_known());
    for (const EventMentionId other : near) {
      if (index[other].sentence == event.sentence) continue;
      const auto known = std::ranges::find(weights, other, [](auto each) { return each.first; });
      (known != weights.end() ? *known : weights.emplace_back(other, 0)).second += weight;
    }
  }
  std::erase_if(weights, [](auto each) { return each.second < kLeastOverlap; });
  std::ranges::sort(weights, {}, [](auto each) { return std::pair(-each.second, each.first); });
  for (std::size_t n = 0; n < std::min(weights.size(), kMostByWords); ++n)
    found.push_back(weights[n].first);
}

void add_just_before(const EventIndex& index, EventMentionId id,
                     std::vector<EventMentionId>& found) {
  const PlacedEvent& event = index[id];
  if (!event.context.date.is_written || !event.dating_is_own()) return;
  std::size_t count = 0;
  for (EventMentionId at = id; at-- > 0 && count < kMostJustBefore;) {
    const PlacedEvent& other = index[at];
    if (event.sentence - other.sentence > kNearSentences) break;
    if (!other.context.date.is_known() || !other.dating_is_own() || share_a_time(event, other))
      continue;
    ++count;
    if (std::ranges::find(found, at) == found.end()) found.push_back(at);
  }
}

}  // namespace

std::vector<EventMentionId> candidates_for(const EventIndex& index, EventMentionId id) {
  std::vector<EventMentionId> found;
  if (!seeks_by_words(index[id])) return found;
  add_by_words(index, id, found);
  add_just_before(index, id, found);
  return found;
}

Choice pair_choice(const EventText& text, EventMentionId id,
                   std::span<const EventMentionId> candidates) {
  Choice choice{.common_vector = Matrix(1, kBlock),
                .option_vectors = Matrix(candidates.size(), kMeasures)};
  for (std::size_t n = 0; n < candidates.size(); ++n)
    choice.options.push_back(
        PairDescriber(text, id, candidates[n]).describe(choice.option_vectors[n]));
  return choice;
}

std::vector<PairOdds> judge_pairs(const Choice& choice) {
  static const Ranker classifier(event_weights(), "pair");
  Matrix scores = classifier.score(choice);
  std::vector<PairOdds> odds(scores.rows());
  for (std::size_t n = 0; n < odds.size(); ++n) {
    softmax(scores[n]);
    std::ranges::copy(scores[n], odds[n].begin());
  }
  return odds;
}

}  // namespace thence

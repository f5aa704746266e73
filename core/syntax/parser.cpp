#include "syntax/parser.h"

#include "markup/prose.h"
#include "models/models.h"
#include "syntax/clauses.h"
#include "syntax/tree.h"

namespace thence {
namespace {

constexpr std::size_t kArcWidth = 64;

template <typename Label>
constexpr std::size_t count_to(Label last) {
  return static_cast<std::size_t>(last) + 1;
}

struct Model {
  Table table{encoder_weights(), "table"};
  Encoder encoder{encoder_weights(), "stack"};
  Linear tags{encoder_weights(), "tags"};
  Linear arcs{encoder_weights(), "arcs"};
  Linear relation{encoder_weights(), "relation"};
  std::span<const float> arc_distance = encoder_weights().floats("arc_distance");
};

const Model& model() {
  static const Model loaded;
  return loaded;
}

void tag(const Matrix& vectors, std::vector<Word>& words) {
  thread_local Matrix scores;
  model().tags.apply(vectors, scores);
  for (std::size_t id = 0; id < words.size(); ++id) {
    std::span<float> rest = scores[id];
    const auto take = [&](auto last) {
      const std::span<float> part = rest.first(count_to(last));
      rest = rest.subspan(part.size());
      return part;
    };
    Word& word = words[id];
    word.pos = static_cast<Pos>(best_of(take(Pos::kX)));
    word.penn = static_cast<Penn>(best_of(take(Penn::kRp)));
    const std::span<float> time = take(TimeTag::kInSet);
    softmax(time);
    word.time_tag = static_cast<TimeTag>(best_of(time));
    word.time_probability = 1 - time[0];
    word.event = static_cast<EventClass>(best_of(take(EventClass::kIState)));
  }
}

void attach(const Matrix& vectors, std::vector<Word>& words) {
  thread_local Matrix roles;
  thread_local Matrix scores;
  thread_local Matrix joined;
  model().arcs.apply(vectors, roles);
  score_pairs(vector_kernels(), roles.read(), roles.read(kArcWidth), words.size(), kArcWidth,
              model().arc_distance, scores);
  const std::vector<TokenId> heads = best_tree(scores);

  joined.reshape(words.size(), kArcWidth);
  for (std::size_t id = 0; id < words.size(); ++id) {
    const float* __restrict dependent = roles.read(2 * kArcWidth)[id];
    const float* __restrict head = roles.read(3 * kArcWidth)[heads[id]];
    float* __restrict sum = joined[id].data();
    for (std::size_t i = 0; i < kArcWidth; ++i) sum[i] = std::max(dependent[i] + head[i], 0.0F);
  }
  model().relation.apply(joined, scores);
  for (std::size_t id = 0; id < words.size(); ++id) {
    scores[id][static_cast<std::size_t>(Relation::kRoot)] =
        heads[id] == id ? -kImpossible : kImpossible;
    words[id].head = heads[id];
    words[id].relation = static_cast<Relation>(best_of(scores[id]));
  }
}

}  // namespace

std::vector<WordFeatures> features_of(const Sentence& sentence) {
  std::vector<WordFeatures> features;
  features.reserve(sentence.size());
  for (TokenId id = 0; id < sentence.size(); ++id) {
    const std::string_view word = sentence.written(id);
    // In a sentence, code or a formula behaves like a name.
    features.push_back(word_features(word == kOpaque ? "Foo" : straighten(word)));
  }
  return features;
}

Matrix embed_words(std::span<const WordFeatures> words) { return embed(model().table, words); }

Matrix encode_words(std::span<const WordFeatures> words) {
  return model().encoder.encode(embed_words(words));
}

Parse parse_sentence(Sentence sentence, const Matrix& vectors) {
  Parse parse{std::move(sentence), {}, {}};
  parse.words.resize(parse.size());
  tag(vectors, parse.words);
  attach(vectors, parse.words);
  find_clauses(parse);
  return parse;
}

}  // namespace thence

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
  DistanceBias arc_distance{encoder_weights().floats("arc_distance")};
};

const Model& model() {
  static const Model loaded;
  return loaded;
}

void tag(const Matrix& vectors, std::vector<Word>& words) {
  constexpr std::size_t kPenn = count_to(Pos::kX);
  constexpr std::size_t kTime = kPenn + count_to(Penn::kRp);
  constexpr std::size_t kEvent = kTime + count_to(TimeTag::kInSet);
  thread_local Matrix scores;
  thread_local Matrix times;  // A column for each word.
  model().tags.apply(vectors, scores);
  times.reshape(kEvent - kTime, words.size());
  for (std::size_t n = 0; n < times.rows(); ++n) {
    std::fill_n(times.write()[n], padded(words.size()), 0.0F);
    for (std::size_t id = 0; id < words.size(); ++id) times[n][id] = scores[id][kTime + n];
  }
  vector_kernels().softmax(times.write(), times.rows(), words.size());
  for (std::size_t id = 0; id < words.size(); ++id) {
    const auto best = [&](std::size_t first, std::size_t end) {
      return best_of(scores[id].subspan(first, end - first));
    };
    Word& word = words[id];
    word.pos = static_cast<Pos>(best(0, kPenn));
    word.penn = static_cast<Penn>(best(kPenn, kTime));
    word.time_tag = static_cast<TimeTag>(best(kTime, kEvent));
    word.time_probability = 1 - times[0][id];
    word.event = static_cast<EventClass>(best(kEvent, scores.width()));
  }
}

void attach(const Matrix& vectors, std::vector<Word>& words) {
  thread_local Matrix roles;
  thread_local Matrix scores;
  thread_local Matrix joined;
  model().arcs.apply(vectors, roles);
  scores.reshape(words.size(), words.size());
  vector_kernels().score_pairs(roles.read(), roles.read(kArcWidth), words.size(), kArcWidth,
                               model().arc_distance, scores.write());
  const std::vector<TokenId> heads = best_tree(scores);

  joined.reshape(words.size(), kArcWidth);
  for (std::size_t id = 0; id < words.size(); ++id) {
    add(roles.read(2 * kArcWidth)[id], roles.read(3 * kArcWidth)[heads[id]], joined[id]);
    rectify(joined[id]);
  }
  model().relation.apply(joined, scores);
  for (std::size_t id = 0; id < words.size(); ++id) {
    scores[id][static_cast<std::size_t>(Relation::kRoot)] =
        heads[id] == id ? -kImpossible : kImpossible;
    words[id].head = heads[id];
  }
  for (std::size_t id = 0; id < words.size(); ++id) {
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
    if (word == kOpaque) {
      features.push_back(word_features("Foo"));
    } else {
      features.push_back(may_be_curly(word) ? word_features(straighten(word))
                                            : word_features(word));
    }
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

#include "reader/roberta.h"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "models/models.h"
#include "reader/roberta_layers.h"
#include "reader/tokenizer.h"

namespace thence {
namespace {

constexpr std::size_t kInner = 4 * kReaderWidth;
constexpr std::size_t kAttentionDepth = 64;
constexpr std::size_t kSummed = 128;
constexpr std::size_t kPairWidth = kSummed + 64;
// A longer text always exceeds kMostPieces. It is rejected early, since long words are slow to
// tokenize.
constexpr std::size_t kMostBytes = 16 * kMostPieces;

Matrix rows_of(const Matrix& all, std::span<const std::size_t> wanted) {
  Matrix rows(wanted.size(), all.width());
  for (std::size_t n = 0; n < wanted.size(); ++n)
    std::ranges::copy(all[wanted[n]], rows[n].begin());
  return rows;
}

void gelu(Matrix& values) { vector_kernels().gelu(values.write(), values.rows(), values.width()); }

// The large matrices that every layer needs. Fresh ones would cost each layer its page faults.
struct Workspace {
  explicit Workspace(std::size_t pieces)
      : wide(pieces, kInner), shares(pieces, pieces), attention(pieces, kReaderWidth) {}

  Matrix wide;
  Matrix shares;
  Matrix attention;
};

class Layer {
 public:
  Layer(const Weights& weights, const std::string& name)
      : attend_(weights, name + ".attend", kReaderWidth, 3 * kReaderWidth),
        gather_(weights, name + ".gather", kReaderWidth, kReaderWidth),
        first_norm_(weights, name + ".first_norm"),
        widen_(weights, name + ".widen", kReaderWidth, kInner),
        narrow_(weights, name + ".narrow", kInner, kReaderWidth),
        second_norm_(weights, name + ".second_norm") {}

  // Leaves its result in `work.attention`.
  void attend(const Matrix& pieces, Workspace& work) const {
    static const DistanceBias no_bias(std::array{0.0F});
    const Kernels& kernels = vector_kernels();
    const std::size_t count = pieces.rows();
    attend_.apply(pieces, work.wide);
    const Matrix& qkv = work.wide;  // Queries, keys and values.
    Matrix& shares = work.shares;
    for (std::size_t c = 0; c < kReaderWidth; c += kAttentionDepth) {
      kernels.score_pairs(qkv.read(kReaderWidth + c), qkv.read(c), count, kAttentionDepth, no_bias,
                          shares.write());
      kernels.softmax(shares.write(), count, count);
      kernels.mix(shares.read(), qkv.read(2 * kReaderWidth + c), count, kAttentionDepth,
                  work.attention.write(c));
    }
  }

  void finish(Matrix& pieces, Workspace& work) const {
    gather_.add_to(pieces, work.attention);
    first_norm_.apply(pieces);
    widen_.apply(pieces, work.wide);
    gelu(work.wide);
    narrow_.add_to(pieces, work.wide);
    second_norm_.apply(pieces);
  }

 private:
  Dense attend_;
  Dense gather_;
  LayerNorm first_norm_;
  Dense widen_;
  Dense narrow_;
  LayerNorm second_norm_;
};

struct PairHead {
  PairHead(const Weights& weights, const std::string& name, std::size_t outputs)
      : ends(weights, name + ".ends", kReaderWidth, 2 * kPairWidth),
        features(sized_floats(weights, name + ".features", 3 * kFeatureValues * kSummed)),
        output(weights, name + ".output", kPairWidth, outputs) {}

  // A word's row has two halves: one is used when it is first in a pair, and one when it is second.
  void add_scores(const Query& query, std::span<const float> first, std::span<const float> second,
                  Answer& answer) const {
    std::array<float, kPairWidth> pair{};
    const std::span<float> sums = std::span(pair).first(kSummed);
    add(first.data(), &second[kPairWidth], sums);
    for (std::size_t n = 0; n < query.features.size(); ++n)
      add(sums.data(), &features[(n * kFeatureValues + query.features[n]) * kSummed], sums);
    rectify(sums);
    multiply(&first[kSummed], &second[kPairWidth + kSummed], std::span(pair).subspan(kSummed));
    output.add_scores(pair, answer);
  }

  Dense ends;
  std::span<const float> features;
  Scorer output;
};

class Roberta final : public Reader {
 public:
  explicit Roberta(const Weights& weights)
      : tokenizer_(weights),
        words_(weights, "words"),
        positions_(sized_floats(weights, "places", kMostPieces * kReaderWidth)),
        norm_(weights, "norm"),
        mean_(sized_floats(weights, "mean", kReaderWidth)),
        spread_(sized_floats(weights, "spread", kReaderWidth)),
        swap_hidden_(weights, "swap.hidden", kReaderWidth, kReaderWidth),
        swap_norm_(weights, "swap.norm"),
        swap_output_(weights, "swap.output", kReaderWidth, scores_of(Head::kSwap)) {
    if (words_.width() != kReaderWidth) throw std::logic_error("its table of words is damaged");
    for (std::size_t n = 0; n < kReaderLayers; ++n)
      layers_.emplace_back(weights, "layers." + std::to_string(n));
    for (std::size_t n = 0; n < kPairHeads.size(); ++n) {
      heads_.emplace_back(weights, "heads." + std::string(kPairHeads[n]),
                          scores_of(static_cast<Head>(n)));
    }
  }

  Answer answer(const Question& question) const override {
    if (question.text.size() > kMostBytes || question.queries.empty()) return {};
    const Pieces pieces = tokenizer_.cut(question.text);
    if (pieces.ids.size() > kMostPieces) return {};
    std::vector<std::size_t> wanted;
    for (const Query& query : question.queries)
      wanted.insert(wanted.end(), {pieces.holding(query.first), pieces.holding(query.second)});
    std::ranges::sort(wanted);
    wanted.erase(std::ranges::unique(wanted).begin(), wanted.end());
    const auto row_of = [&](std::uint32_t offset) {
      return static_cast<std::size_t>(std::ranges::lower_bound(wanted, pieces.holding(offset)) -
                                      wanted.begin());
    };

    const Matrix vectors = encode(pieces.ids, wanted);
    std::array<std::optional<Matrix>, kHeads> prepared;
    Answer answer;
    for (const Query& query : question.queries) {
      const auto head = static_cast<std::size_t>(query.head);
      if (!prepared[head]) prepared[head] = prepare(query.head, vectors);
      const Matrix& rows = *prepared[head];
      if (query.head == Head::kSwap) {
        swap_output_.add_scores(rows[row_of(query.first)], answer);
      } else {
        heads_[head].add_scores(query, rows[row_of(query.first)], rows[row_of(query.second)],
                                answer);
      }
    }
    return answer;
  }

 private:
  // The last layer's vectors of the wanted pieces.
  Matrix encode(std::span<const std::uint32_t> ids, std::span<const std::size_t> wanted) const {
    Matrix pieces(ids.size(), kReaderWidth);
    for (std::size_t n = 0; n < ids.size(); ++n) {
      std::copy_n(&positions_[n * kReaderWidth], kReaderWidth, pieces[n].begin());
      words_.add(ids.subspan(n, 1), pieces[n]);
    }
    norm_.apply(pieces);
    Workspace work(ids.size());
    for (const Layer& layer : std::span(layers_).first(kReaderLayers - 1)) {
      layer.attend(pieces, work);
      layer.finish(pieces, work);
    }
    layers_.back().attend(pieces, work);
    work.attention = rows_of(work.attention, wanted);
    Matrix vectors = rows_of(pieces, wanted);
    layers_.back().finish(vectors, work);
    return vectors;
  }

  // Applies the part of a head that depends on one word alone, and not on the pair.
  Matrix prepare(Head head, Matrix vectors) const {
    if (head == Head::kSwap) {
      Matrix hidden = swap_hidden_(vectors);
      gelu(hidden);
      swap_norm_.apply(hidden);
      return hidden;
    }
    for (std::size_t r = 0; r < vectors.rows(); ++r) {
      for (std::size_t c = 0; c < kReaderWidth; ++c)
        vectors[r][c] = (vectors[r][c] - mean_[c]) / spread_[c];
    }
    return heads_[static_cast<std::size_t>(head)].ends(vectors);
  }

  Tokenizer tokenizer_;
  Table words_;
  std::span<const float> positions_;
  LayerNorm norm_;
  std::vector<Layer> layers_;
  std::span<const float> mean_;
  std::span<const float> spread_;
  std::vector<PairHead> heads_;
  Dense swap_hidden_;
  LayerNorm swap_norm_;
  Scorer swap_output_;
};

}  // namespace

Result<std::unique_ptr<const Reader>> open_reader(std::span<const std::byte> file) {
  try {
    const Weights weights(file);
    if (!weights.has("adapter")) return Error{"it is not a reader's file"};
    if (weights.text("adapter") != adapter_weights().text("id"))
      return Error{"it was made for another version of thence"};
    if (!weights.has("end")) return Error{"it is cut short"};
    if (weights.floats("words.scale").empty()) return Error{"its table of words is damaged"};
    return std::unique_ptr<const Reader>(std::make_unique<Roberta>(weights));
  } catch (const std::logic_error& fault) {
    return Error{fault.what()};
  }
}

}  // namespace thence

// Holds the vector kernels, for every instruction set that this processor has, to the plain ones.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cmath>
#include <numbers>
#include <random>

#include "learn/encoder.h"
#include "models/models.h"

namespace thence {
namespace {

using Values = std::vector<float>;

Values values_of(const Matrix& matrix) {
  Values values;
  for (std::size_t r = 0; r < matrix.rows(); ++r) {
    values.insert(values.end(), matrix[r].begin(), matrix[r].end());
  }
  return values;
}

template <typename Work>
void expect_plain_result(const Work& work) {
  const auto plain = work(plain_kernels());
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const Packing packing : {Packing::kPairs, Packing::kQuads}) {
      if (packing > best_packing()) continue;
      const std::string name =
          std::string(hwy::TargetName(target)) + (packing == Packing::kQuads ? "_quads" : "_pairs");
      testing::Test::RecordProperty(name, "run");
      EXPECT_TRUE(work(vector_kernels(packing)) == plain) << name;
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Kernels, EncodeAsThePlainOnesDo) {
  for (const std::size_t words : {1, 2, 3, 5, 6, 7, 12, 16, 21, 35, 49, 256}) {
    SCOPED_TRACE(words);
    std::vector<WordFeatures> features(words);
    for (std::size_t n = 0; n < words; ++n) {
      features[n] =
          word_features(std::array{"the", "Mill", "shut", "in", "1974", "then", "."}[n * n % 7]);
    }
    expect_plain_result([&](const Kernels& kernels) {
      const Table table(encoder_weights(), "table", kernels);
      return values_of(Encoder(encoder_weights(), "stack", kernels).encode(embed(table, features)));
    });
  }
}

TEST(Kernels, NeitherSaturateNorOverflow) {
  // The first rows of both are all 127, all -127, and all 0. The rest are either end at random.
  std::mt19937 random(5);  // NOLINT(bugprone-random-generator-seed): the same cases every time.
  const auto extreme = [&](std::size_t row) {
    return static_cast<std::int8_t>(row == 2 ? 0 : (row < 2 ? row : random()) % 2 ? -127 : 127);
  };
  for (const std::size_t inputs : {kBlock, 3 * kBlock, kMaxInputs}) {
    const Values ones(9 * kBlock - 3, 1);  // Enough outputs for every width of tile.
    std::vector<std::int8_t> weights(ones.size() * inputs);
    for (std::size_t n = 0; n < weights.size(); ++n) weights[n] = extreme(n / inputs);
    Matrix in(11, inputs);
    for (std::size_t n = 0; n < in.rows() * inputs; ++n) {
      in[n / inputs][n % inputs] = extreme(n / inputs);
    }
    expect_plain_result([&](const Kernels& kernels) {
      Matrix out(in.rows(), ones.size());
      kernels.linear(PackedLayer(weights, ones, ones, kernels.packing), in.read(), in.rows(),
                     out.write(), Output::kStore);
      EXPECT_EQ(out[0][1], 1 - 127.0F * 127 * static_cast<float>(inputs));
      return values_of(out);
    });
  }
}

TEST(Kernels, ApplyAWideLayerWithoutSaturating) {
  constexpr std::size_t kInputs = 3072;
  constexpr std::size_t kOutputs = 4 * kBlock;
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): the same cases every time.
  // The first row of each is as large as can be.
  std::vector<std::int8_t> quads(kInputs * kOutputs);
  Values sums(kOutputs);
  for (std::size_t n = 0; n < quads.size(); ++n) {
    const int weight = n < kInputs ? kMostWideWeight : static_cast<int>(random() % 127) - 63;
    quads[index_in_quads(kInputs, n / kInputs, n % kInputs)] = static_cast<std::int8_t>(weight);
    sums[n / kInputs] += static_cast<float>(weight);
  }
  Matrix in(11, kInputs);
  for (std::size_t n = 0; n < in.rows() * kInputs; ++n)
    in[n / kInputs][n % kInputs] = n < kInputs ? 63.5F : static_cast<float>(random() % 99) / 7 - 7;
  const Values twos(kInputs, 2);
  const Values ones(kOutputs, 1);
  expect_plain_result([&](const Kernels& kernels) {
    Matrix out(in.rows(), kOutputs);
    for (const Output output : {Output::kStore, Output::kAdd})
      kernels.wide({quads, twos, sums, ones, ones}, in.read(), in.rows(), out.write(), output);
    EXPECT_FLOAT_EQ(out[0][0], 2 * (1 + 127.0F * kMostWideWeight * kInputs));
    return values_of(out);
  });
}

TEST(Kernels, NormalizeAndAttendAtOtherWidths) {
  std::mt19937 random(9);  // NOLINT(bugprone-random-generator-seed): the same cases every time.
  const DistanceBias bias(std::array{1.0F, 2.0F, 3.0F, 4.0F, 5.0F});
  for (const std::size_t words : {1, 18, 53}) {
    for (const std::size_t width : {kBlock, 3 * kBlock, kMaxDepth}) {
      Matrix in(words, width);
      for (std::size_t n = 0; n < words * width; ++n)
        in[n / width][n % width] = static_cast<float>(random() % 99) / 7 - 7;
      expect_plain_result([&](const Kernels& kernels) {
        Matrix normal(words, width);
        Matrix shares(words, words);
        Matrix out(words, width);
        kernels.normalize(in.read(), words, width, normal.write());
        kernels.score_pairs(in.read(), normal.read(), words, width, bias, shares.write());
        kernels.softmax(shares.write(), words, words);
        kernels.mix(shares.read(), in.read(), words, width, out.write());
        return values_of(out);
      });
    }
  }
}

TEST(Kernels, ComeCloseToGelu) {
  expect_plain_result([](const Kernels& kernels) {
    const auto input = [](std::size_t n) { return (static_cast<float>(n) - 800) / 16; };
    Matrix values(1, 1600);
    for (std::size_t n = 0; n < values.width(); ++n) values[0][n] = input(n);
    kernels.gelu(values.write(), 1, values.width());
    for (std::size_t n = 0; n < values.width(); ++n)
      EXPECT_NEAR(values[0][n], input(n) * std::erfc(-input(n) / std::numbers::sqrt2) / 2, 1e-3);
    return values_of(values);
  });
}

TEST(Kernels, AddRowsOfEveryWidthInUse) {
  std::vector<std::uint32_t> hashes(70);
  for (std::uint32_t n = 0; n < hashes.size(); ++n) hashes[n] = n * 2654435761U;
  for (const char* name : {"class.table", "reference.table", "antecedent.table"}) {
    expect_plain_result([&](const Kernels& kernels) {
      const Table table(ranker_weights(), name, kernels);
      Values sum(table.width(), 0.5F);
      table.add(hashes, sum);
      return sum;
    });
  }
}

TEST(Kernels, FindTheFirstOfTheBest) {
  std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed): the same cases every time.
  for (std::size_t size = 1; size < 40; ++size) {
    Values scores(size);
    for (float& score : scores) score = static_cast<float>(random() % 9) - 20;
    expect_plain_result([&](const Kernels& kernels) { return kernels.best(scores); });
  }
}

}  // namespace
}  // namespace thence

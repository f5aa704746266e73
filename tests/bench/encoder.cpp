// Prints three rates, in billions of int8 multiply-adds a second: the core's peak, the encoder's
// dense layers, and the whole encoder, whose float work counts in the time but not in the sum.
#include "learn/encoder.h"

#include <chrono>
#include <cstdio>
#include <string>

#include "models/models.h"

namespace thence {
namespace {

// Like those of prose, whose average token is in a sentence of about 30.
constexpr std::size_t kLengths[] = {7, 12, 17, 21, 26, 30, 35, 49};
// Of three layers, whose four matrices are as large as eight squares.
constexpr std::size_t kProductsAWord = kVectorWidth * kVectorWidth * 8 * 3;

// The best of many short runs, which no other process is likely to have interrupted.
template <typename Work>
double billions_a_second(std::size_t products, const Work& work) {
  std::chrono::duration<double> least = std::chrono::hours(1);
  for (int run = 0; run < 300; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    least = std::min<decltype(least)>(least, std::chrono::steady_clock::now() - start);
  }
  return static_cast<double>(products) / least.count() / 1e9;
}

// Twelve independent copies of the instructions, in which \n is a register's number, over and over.
#define THENCE_PEAK(products, instructions, ...)                                              \
  billions_a_second(std::size_t{10'000} * 12 * (products), [] {                               \
    for (int n = 0; n < 10'000; ++n) {                                                        \
      asm volatile(".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11\n" instructions "\n.endr" :: \
                       : __VA_ARGS__);                                                        \
    }                                                                                         \
  })

// The multiplications alone, from registers, that make 32-bit sums of products of bytes. It is zero
// for a processor that none are listed for.
double peak() {
  const bool quads = best_packing() == Packing::kQuads;
#ifdef __x86_64__
#define THENCE_X86_PEAK(products, instructions)                                               \
  THENCE_PEAK(products, instructions, "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", \
              "xmm7", "xmm8", "xmm9", "xmm10", "xmm11")
  if (__builtin_cpu_supports("avx512bw")) {
    return quads ? THENCE_X86_PEAK(64, "vpdpbusd %%zmm14, %%zmm15, %%zmm\\n")
                 : THENCE_X86_PEAK(64,
                                   "vpmaddubsw %%zmm14, %%zmm15, %%zmm\\n\n"
                                   "vpmaddwd %%zmm\\n, %%zmm15, %%zmm\\n");
  }
  if (!__builtin_cpu_supports("avx2")) return 0;
  return quads ? THENCE_X86_PEAK(32, "%{vex%} vpdpbusd %%ymm14, %%ymm15, %%ymm\\n")
               : THENCE_X86_PEAK(32,
                                 "vpmaddubsw %%ymm14, %%ymm15, %%ymm\\n\n"
                                 "vpmaddwd %%ymm\\n, %%ymm15, %%ymm\\n");
#elif defined(__aarch64__)
  if (!quads) return 0;
  return THENCE_PEAK(16, ".arch armv8.2-a+dotprod\nsdot v\\n\\().4s, v14.16b, v15.16b", "v0", "v1",
                     "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11");
#else
  return 0;
#endif
}

void measure() {
  const Table table(encoder_weights(), "table");
  std::vector<Matrix> sentences;
  std::size_t words = 0;
  for (const std::size_t length : kLengths) {
    std::vector<WordFeatures> features(length);
    for (WordFeatures& word : features) word = word_features("w" + std::string(++words % 23, 'o'));
    sentences.push_back(embed(table, features));
  }

  std::vector<std::array<Linear, 4>> layers;
  for (const char* number : {"0", "1", "2"}) {
    const auto part = [&](const char* name) {
      return Linear(encoder_weights(), std::string("stack.layers.") + number + name);
    };
    layers.push_back({part(".qkv"), part(".out"), part(".up"), part(".down")});
  }
  Matrix narrow;
  Matrix wide;
  const double dense = billions_a_second(words * kProductsAWord, [&] {
    for (const Matrix& sentence : sentences) {
      for (const auto& [qkv, out, up, down] : layers) {
        qkv.apply(sentence, wide);
        out.apply(sentence, narrow);
        up.apply(sentence, wide, Output::kRectify);
        down.apply(wide, narrow, Output::kAdd);
      }
    }
  });

  const Encoder encoder(encoder_weights(), "stack");
  const double whole = billions_a_second(words * kProductsAWord, [&] {
    for (const Matrix& sentence : sentences) narrow = encoder.encode(sentence);
  });
  std::printf("%.1f %.1f %.1f\n", peak(), dense, whole);
}

}  // namespace
}  // namespace thence

int main() { thence::measure(); }

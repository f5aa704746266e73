#include "reader/merge.h"

#include <unicode/unistr.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "models/models.h"
#include "reader/roberta_layers.h"
#include "reader/tokenizer.h"

namespace thence {
namespace {

using Floats = std::vector<float>;

// Quantizes a row to integers within ±`most`, writes each to `place_of(i)`, and returns the scale.
float round_row(std::span<const float> row, float most, const auto& place_of) {
  float greatest = kLeastMagnitude;
  for (const float value : row) greatest = std::max(greatest, std::abs(value));
  for (std::size_t i = 0; i < row.size(); ++i)
    place_of(i) = static_cast<std::int8_t>(std::lrint(row[i] * (most / greatest)));
  return greatest / most;
}

class Merger {
 public:
  explicit Merger(const PublishedModel& model) : model_(model) {}

  std::string run() && {
    file_.add_text("adapter", adapter_.text("id"));
    add_vocabulary();
    add_embeddings();
    for (std::size_t n = 0; n < kReaderLayers; ++n) add_layer(std::to_string(n));
    for (const char* name : {"mean", "spread"}) copy(name);
    for (const std::string_view head : kPairHeads) {
      const std::string name = "heads." + std::string(head);
      add_dense(name + ".ends", adapter_matrix(name + ".ends"),
                adapter_.floats(name + ".ends.bias"), Floats(kReaderWidth, 1));
      for (const char* part : {".features", ".output.weight", ".output.bias"}) copy(name + part);
    }
    add_merged("swap.hidden", {"lm_head.dense"});
    add_norm("swap.norm", "lm_head.layer_norm");
    for (const char* name : {"swap.output.weight", "swap.output.bias"}) copy(name);
    file_.add_text("end", "");
    return std::move(file_).take();
  }

 private:
  void copy(const std::string& name) { file_.add(name, adapter_.floats(name)); }

  Floats adapter_matrix(const std::string& name) const {
    const std::span<const std::int8_t> rounded = adapter_.int8s(name + ".weight");
    const std::span<const float> scales = adapter_.floats(name + ".scale");
    const std::size_t width = rounded.size() / scales.size();
    Floats values(rounded.size());
    for (std::size_t n = 0; n < values.size(); ++n)
      values[n] = static_cast<float>(rounded[n]) * scales[n / width];
    return values;
  }

  void add_vocabulary() {
    // A byte that does not print is written as the next unused character from U+0100.
    std::vector<std::uint32_t> bytes;
    for (UChar32 byte = 0, spare = 0x100; byte < 0x100; ++byte) {
      const bool prints = (byte > ' ' && byte < 0x7F) || (byte > 0xA0 && byte != 0xAD);
      std::string written;
      icu::UnicodeString(prints ? byte : spare++).toUTF8String(written);
      bytes.push_back(model_.vocabulary.at(written));
    }
    std::map<std::uint32_t, std::uint32_t> sorted;
    std::uint32_t rank = 0;
    for (const auto& [left, right] : model_.merges) {
      sorted.emplace(packed_pair(model_.vocabulary.at(left), model_.vocabulary.at(right)),
                     packed_pair(rank++, model_.vocabulary.at(left + right)));
    }
    std::vector<std::uint32_t> pairs;
    std::vector<std::uint32_t> merges;
    for (const auto& [pair, merge] : sorted) {
      pairs.push_back(pair);
      merges.push_back(merge);
    }
    file_.add("bytes", bytes);
    file_.add("pairs", pairs);
    file_.add("merges", merges);
  }

  void add_embeddings() {
    const std::string stem = "roberta.embeddings.";
    const Floats words = model_.array(stem + "word_embeddings.weight");
    std::vector<std::int8_t> rounded(words.size());
    Floats scales;
    for (std::size_t at = 0; at < words.size(); at += kReaderWidth) {
      scales.push_back(round_row(std::span(words).subspan(at, kReaderWidth), 127,
                                 [&](std::size_t i) -> std::int8_t& { return rounded[at + i]; }));
    }
    file_.add("words.weight", rounded);
    file_.add("words.scale", scales);

    Floats places = model_.array(stem + "position_embeddings.weight");
    const Floats type = model_.array(stem + "token_type_embeddings.weight");
    for (std::size_t n = 0; n < places.size(); ++n) places[n] += type[n % kReaderWidth];
    // RoBERTa reserves its first two positions for padding.
    file_.add("places", std::span(places).last(kMostPieces * kReaderWidth));
    add_norm("norm", stem + "LayerNorm");
  }

  void add_layer(const std::string& number) {
    const std::string name = "layers." + number;
    const std::string stem = "roberta.encoder.layer." + number;
    const std::string self = stem + ".attention.self";
    add_merged(name + ".attend", {self + ".query", self + ".key", self + ".value"});
    add_merged(name + ".gather", {stem + ".attention.output.dense"});
    add_norm(name + ".first_norm", stem + ".attention.output.LayerNorm");
    add_merged(name + ".widen", {stem + ".intermediate.dense"});
    add_merged(name + ".narrow", {stem + ".output.dense"});
    add_norm(name + ".second_norm", stem + ".output.LayerNorm");
  }

  void add_norm(const std::string& name, const std::string& published) {
    for (const char* part : {".weight", ".bias"})
      file_.add(name + part, model_.array(published + part));
  }

  // Stacks published layers, and adds the product of the adapter's two matrices if it has them.
  void add_merged(const std::string& name, const std::vector<std::string>& published) {
    Floats weights;
    Floats biases;
    for (const std::string& each : published) {
      std::ranges::copy(model_.array(each + ".weight"), std::back_inserter(weights));
      std::ranges::copy(model_.array(each + ".bias"), std::back_inserter(biases));
    }
    const std::size_t inputs = weights.size() / biases.size();
    if (adapter_.has(name + ".up.weight")) {
      // Both have a row for each rank.
      const Floats up = adapter_matrix(name + ".up");
      const Floats down = adapter_matrix(name + ".down");
      for (std::size_t o = 0; o < biases.size(); ++o) {
        for (std::size_t rank = 0; rank < down.size() / inputs; ++rank) {
          const float gain = up[rank * biases.size() + o];
          for (std::size_t i = 0; i < inputs; ++i)
            weights[o * inputs + i] += gain * down[rank * inputs + i];
        }
      }
    }
    add_dense(name, std::move(weights), biases, adapter_.floats(name + ".evening"));
  }

  void add_dense(const std::string& name, Floats weights, std::span<const float> biases,
                 std::span<const float> input_scales) {
    const std::size_t inputs = input_scales.size();
    std::vector<std::int8_t> quads(weights.size());
    Floats scales;
    Floats sums(biases.size());
    for (std::size_t o = 0; o < biases.size(); ++o) {
      const std::span<float> row = std::span(weights).subspan(o * inputs, inputs);
      const auto place_of = [&](std::size_t i) -> std::int8_t& {
        return quads[index_in_quads(inputs, o, i)];
      };
      for (std::size_t i = 0; i < inputs; ++i) row[i] /= input_scales[i];
      scales.push_back(round_row(row, kMostWideWeight, place_of));
      for (std::size_t i = 0; i < inputs; ++i) sums[o] += static_cast<float>(place_of(i));
    }
    file_.add(name + ".quads", quads);
    file_.add(name + ".evening", input_scales);
    file_.add(name + ".sums", sums);
    file_.add(name + ".scale", scales);
    file_.add(name + ".bias", biases);
  }

  const PublishedModel& model_;
  const Weights& adapter_ = adapter_weights();
  WeightsWriter file_;
};

}  // namespace

std::string make_reader_file(const PublishedModel& model) { return Merger(model).run(); }

}  // namespace thence

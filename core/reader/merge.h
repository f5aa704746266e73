// Makes the reader's file: the published RoBERTa-base with our adapter merged in, quantized to
// integers.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace thence {

struct PublishedModel {
  // Loads an array by its name in model.safetensors.
  std::function<std::vector<float>(const std::string&)> array;
  // Pieces are written as in vocab.json, with a printable character for each byte.
  std::unordered_map<std::string, std::uint32_t> vocabulary;
  std::vector<std::pair<std::string, std::string>> merges;  // By rank.
};

// The result is the same on every machine, byte for byte.
std::string make_reader_file(const PublishedModel&);

}  // namespace thence

// Makes the reader's file: RoBERTa-base as it is published, with our adapter added to it, rounded
// to integers.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace thence {

struct PublishedModel {
  // By its name in model.safetensors.
  std::function<std::vector<float>(const std::string&)> array;
  // Pieces are written as in vocab.json, with a printable character for each byte.
  std::unordered_map<std::string, std::uint32_t> vocabulary;
  std::vector<std::pair<std::string, std::string>> merges;  // By rank.
};

// The same bytes on every machine.
std::string make_reader_file(const PublishedModel&);

}  // namespace thence

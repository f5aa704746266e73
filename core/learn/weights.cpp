// The file is "thence-weights-1", then for each array: its name in 43 bytes padded with zeros, a
// letter for its type, its length in bytes (32 bits, little-endian), and its data padded to four.
#include "learn/weights.h"

#include <bit>
#include <cstring>
#include <stdexcept>
#include <string>

namespace thence {
namespace {

constexpr std::string_view kMagic = "thence-weights-1";
constexpr std::size_t kNameSize = 43;
constexpr std::size_t kHeaderSize = 48;

static_assert(std::endian::native == std::endian::little, "the weights are little-endian");

}  // namespace

Weights::Weights(std::span<const std::byte> file) {
  const std::string_view bytes(reinterpret_cast<const char*>(file.data()), file.size());
  if (!bytes.starts_with(kMagic)) throw std::logic_error("it is not a weights file");
  for (std::size_t at = kMagic.size(); at < bytes.size();) {
    if (at + kHeaderSize > bytes.size()) throw std::logic_error("it is cut short");
    const std::string_view name = bytes.substr(at, kNameSize);
    const char type = bytes[at + kNameSize];
    std::uint32_t size = 0;
    std::memcpy(&size, &bytes[at + kNameSize + 1], sizeof size);
    at += kHeaderSize;
    if (at + size > bytes.size()) throw std::logic_error("it is cut short");
    entries_[name.substr(0, name.find('\0'))] = {type, file.subspan(at, size)};
    at += (std::size_t{size} + 3) / 4 * 4;
  }
}

std::span<const std::byte> Weights::find(std::string_view name, char type) const {
  const auto entry = entries_.find(name);
  if (entry == entries_.end() || entry->second.type != type) {
    throw std::logic_error("it lacks the array " + std::string(name));
  }
  return entry->second.bytes;
}

WeightsWriter::WeightsWriter() : file_(kMagic) {}

void WeightsWriter::add(std::string_view name, char type, std::span<const std::byte> bytes) {
  const auto size = static_cast<std::uint32_t>(bytes.size());
  file_.append(name).append(kNameSize - name.size(), '\0').push_back(type);
  file_.append(reinterpret_cast<const char*>(&size), sizeof size);
  file_.append(reinterpret_cast<const char*>(bytes.data()), size).append(-size % 4, '\0');
}

void WeightsWriter::add(std::string_view name, std::span<const std::int8_t> array) {
  constexpr std::size_t kLine = 64;
  add_text("padding", std::string(-(file_.size() + 2 * kHeaderSize) % kLine, ' '));
  add(name, 'b', std::as_bytes(array));
}

}  // namespace thence

#include "checks/records/chunker.h"

#include <algorithm>

#include "base/hash.h"
#include "checks/records/block_stamps.h"
#include "checks/records/checked_file.h"

namespace thence::checks {
namespace {

// A sentence weighs 1, and this much more for each of its stamps.
constexpr std::uint32_t kStampWeight = 32;
// The weight of a margin, and the least weight between two cuts. The mean is twice that.
constexpr std::uint32_t kMargin = 32 * kStampWeight;
// Where the text repeats itself, no hash stands out, and a cut is forced after this weight.
constexpr std::uint32_t kHeaviestCore = 6 * kMargin;
constexpr std::uint32_t kHeaviestWholeFile = 512 * kStampWeight;

}  // namespace

Chunker::Chunker(const Analysis& analysis)
    : sentences_(summarize(analysis, {0, analysis.passage.size()})) {}

void Chunker::update(const Analysis& analysis, const Revision& revision) {
  const Splice ids = revision.sentences.widened(revision.reworded.start, revision.reworded.end);
  ids.apply(sentences_, summarize(analysis, {ids.start, ids.new_end}));
}

std::vector<Chunker::Summary> Chunker::summarize(const Analysis& analysis, SentenceRange range) {
  std::vector<Summary> summaries;
  summaries.reserve(range.size());
  for (SentenceId id = range.start; id < range.end; ++id) {
    const std::size_t weight = 1 + kStampWeight * estimate_stamps(analysis, id);
    summaries.push_back(
        {static_cast<std::uint16_t>(std::min<std::size_t>(weight, kMargin)),
         static_cast<std::uint16_t>(hash_text(analysis.sentences[id].text()) >> 8)});
  }
  return summaries;
}

SentenceId Chunker::forward(SentenceId from, std::uint32_t weight, SentenceId limit) const {
  for (std::uint32_t sum = 0; from < limit && sum < weight; ++from) sum += sentences_[from].weight;
  return from;
}

SentenceId Chunker::back(SentenceId from, std::uint32_t weight, SentenceId limit) const {
  for (std::uint32_t sum = 0; from > limit && sum < weight;) sum += sentences_[--from].weight;
  return from;
}

// Mixes three sentences, since a table may repeat one cell in every row.
std::uint32_t Chunker::rank(SentenceId id) const {
  constexpr std::uint32_t kGoldenRatio = 0x9E3779B1;
  std::uint32_t mixed = 0;
  for (SentenceId at = id - std::min<SentenceId>(id, 2); at <= id; ++at)
    mixed = (mixed + sentences_[at].hash) * kGoldenRatio;
  return mixed;
}

bool Chunker::is_long(SentenceRange file) const {
  return forward(file.start, kHeaviestWholeFile, file.end) < file.end;
}

SentenceId Chunker::next_cut(SentenceId start, SentenceId end) const {
  const SentenceId forced = forward(start, kHeaviestCore, end);
  for (SentenceId cut = forward(start, kMargin, end); cut < forced;) {
    const SentenceId margin_end = forward(cut, kMargin, end);
    if (margin_end == end) return end;
    const std::uint32_t own = rank(cut);
    SentenceId next = cut + 1;
    while (next < margin_end && rank(next) <= own) ++next;
    if (next == margin_end) {
      SentenceId rival = back(cut, kMargin, start);
      while (rival < cut && rank(rival) < own) ++rival;
      if (rival == cut) return cut;
    }
    cut = next;
  }
  return forced;
}

Chunk Chunker::chunk_from(const Analysis& analysis, SentenceRange file, SentenceId start) const {
  const SentenceRange core{start, next_cut(start, file.end)};
  return {core, whole_rows(analysis, {back(core.start, kMargin, file.start),
                                      forward(core.end, kMargin, file.end)})};
}

}  // namespace thence::checks

#include "entities/resolution.h"

#include <algorithm>
#include <iterator>
#include <ranges>
#include <unordered_map>
#include <utility>

namespace thence {
namespace {

// About eight sentences of prose. Smaller chunks would take more memory, and larger ones more time
// after an edit.
constexpr std::size_t kChunkWeight = 72;

std::size_t weight_of(const ResolvedSentence& sentence) { return 1 + 2 * sentence.mentions.size(); }

std::size_t weight_of(std::span<const ResolvedSentence> sentences) {
  std::size_t weight = 0;
  for (const ResolvedSentence& sentence : sentences) weight += weight_of(sentence);
  return weight;
}

// The nth new mention with some wording takes the id of the entity that the nth old one introduced.
// So the later sentences about that entity stay as they are.
void hand_over_ids(std::span<ResolvedSentence> old, std::span<ResolvedSentence> fresh) {
  std::unordered_map<const MentionPhrase*, std::vector<ResolvedMention*>> waiting;
  for (ResolvedSentence& sentence : old | std::views::reverse) {
    for (std::size_t n = sentence.mentions.size(); n-- > 0;)
      waiting[sentence.traits.mentions[n].phrase].push_back(&sentence.mentions[n]);
  }
  if (waiting.empty()) return;
  for (ResolvedSentence& sentence : fresh) {
    for (std::size_t n = 0; n < sentence.mentions.size(); ++n) {
      const auto found = waiting.find(sentence.traits.mentions[n].phrase);
      if (found == waiting.end() || found->second.empty()) continue;
      std::swap(sentence.mentions[n].introduced, found->second.back()->introduced);
      found->second.pop_back();
    }
  }
}

}  // namespace

Resolution::Resolution(Resolver::Observer observer) : resolver_(bookmarks_, std::move(observer)) {
  chunks_.push_back(std::make_unique<Chunk>());
  chunks_[0]->start = bookmarks_.add(0);
}

std::size_t Resolution::chunk_at(SentenceId id) const {
  const auto start_of = [&](const auto& chunk) { return bookmarks_[chunk->start]; };
  return std::ranges::upper_bound(chunks_, id, {}, start_of) - chunks_.begin() - 1;
}

SentenceRange Resolution::range_of(std::size_t chunk) const {
  const SentenceId start = bookmarks_[chunks_[chunk]->start];
  return {start, start + static_cast<SentenceId>(chunks_[chunk]->sentences.size())};
}

const SentenceTraits& Resolution::traits_of(SentenceId id) const {
  const std::size_t chunk = chunk_at(id);
  return chunks_[chunk]->sentences[id - range_of(chunk).start].traits;
}

Splice Resolution::trimmed(Splice whole, std::span<const SentenceTraits> traits) const {
  Splice splice = whole;
  const auto is_kept = [&](SentenceId old_id, SentenceId id) {
    return splice.start < std::min(splice.old_end, splice.new_end) &&
           traits_of(old_id) == traits[id - whole.start];
  };
  while (is_kept(splice.start, splice.start)) ++splice.start;
  while (is_kept(splice.old_end - 1, splice.new_end - 1)) {
    --splice.old_end;
    --splice.new_end;
  }
  return splice;
}

Splice Resolution::replace(Splice whole, std::vector<SentenceTraits> traits) {
  const Splice splice = trimmed(whole, traits);
  for (SentenceId id = whole.start; id < whole.new_end; ++id) {
    if (splice.start <= id && id < splice.new_end) continue;
    for (const MentionTraits& mention : traits[id - whole.start].mentions)
      phrases_.release(mention.phrase);
  }
  if (splice.start == splice.old_end && splice.start == splice.new_end) return splice;
  traits.resize(splice.new_end - whole.start);
  traits.erase(traits.begin(), traits.begin() + (splice.start - whole.start));

  std::size_t first = chunk_at(splice.start);
  std::size_t last = splice.old_end > splice.start ? chunk_at(splice.old_end - 1) : first;
  // A deletion takes in the neighbours, so that it leaves no small or empty chunk.
  if (splice.new_end < splice.old_end) {
    first -= first > 0 ? 1 : 0;
    last = std::min(last + 1, chunks_.size() - 1);
  }
  const SentenceRange range = range_of(first).joined(range_of(last));
  recut_ = {range.start, range.end, splice.moved(range.end)};

  std::vector<ResolvedSentence> sentences = join_chunks(first, last);
  const Splice within{splice.start - range.start, splice.old_end - range.start,
                      splice.new_end - range.start};
  const std::span old = std::span(sentences).subspan(within.start, within.old_end - within.start);
  bookmarks_.shift(splice);
  within.apply(sentences, succeed(splice, old, std::move(traits)));
  cut_into_chunks(first, last, std::move(sentences));
  invalidate_distances(splice);
  return splice;
}

std::vector<ResolvedSentence> Resolution::join_chunks(std::size_t first, std::size_t last) {
  Chunk& heir = *chunks_[last];
  for (std::size_t n = last; n-- > first;) {
    resolver_.referents().merge(chunks_[n]->start, chunks_[n]->trace, heir.start, heir.trace);
    bookmarks_.remove(chunks_[n]->start);
  }
  std::vector<ResolvedSentence> sentences;
  for (std::size_t n = first; n <= last; ++n)
    std::ranges::move(chunks_[n]->sentences, std::back_inserter(sentences));
  return sentences;
}

// Makes the sentences that take the place of the old ones. They inherit what bookmarks and entity
// ids they can.
std::vector<ResolvedSentence> Resolution::succeed(Splice splice, std::span<ResolvedSentence> old,
                                                  std::vector<SentenceTraits> traits) {
  std::vector<ResolvedSentence> fresh(traits.size());
  for (SentenceId n = 0; n < fresh.size(); ++n) {
    fresh[n].bookmark = n < old.size() ? old[n].bookmark : bookmarks_.add(splice.start + n);
    fresh[n].mentions.resize(traits[n].mentions.size());
    fresh[n].traits = std::move(traits[n]);
  }
  hand_over_ids(old, fresh);
  for (std::size_t n = 0; n < old.size(); ++n) {
    resolver_.forget(old[n]);
    if (n >= fresh.size()) bookmarks_.remove(old[n].bookmark);
    for (const MentionTraits& mention : old[n].traits.mentions) dropped_.push_back(mention.phrase);
  }
  return fresh;
}

// The last of the new chunks keeps the old trace, since that is what the later chunks have seen.
void Resolution::cut_into_chunks(std::size_t first, std::size_t last,
                                 std::vector<ResolvedSentence> sentences) {
  std::vector<std::unique_ptr<Chunk>> cut;
  std::size_t remaining = weight_of(sentences);
  auto from = sentences.begin();
  do {
    auto to = from;
    for (std::size_t weight = 0;
         to != sentences.end() && (weight < kChunkWeight || remaining < kChunkWeight / 2); ++to) {
      weight += weight_of(*to);
      remaining -= weight_of(*to);
    }
    const SentenceId start = recut_.start + static_cast<SentenceId>(from - sentences.begin());
    if (to == sentences.end()) {
      bookmarks_.set(cut.emplace_back(std::move(chunks_[last]))->start, start);
    } else {
      cut.emplace_back(std::make_unique<Chunk>())->start = bookmarks_.add(start);
    }
    cut.back()->sentences.assign(std::make_move_iterator(from), std::make_move_iterator(to));
    stale_.insert(stale_.end(), start);
    from = to;
  } while (from != sentences.end());
  const Splice splice = Splice::of(first, last + 1, cut.size());
  splice.apply(chunks_, std::move(cut));
}

// Adding or removing sentences changes each distance across the edit. The short ones are measured
// exactly, and a trace says how much the long ones may change.
void Resolution::invalidate_distances(Splice splice) {
  if (!splice.moves_the_rest()) return;
  const std::uint32_t shift =
      std::max(splice.old_end, splice.new_end) - std::min(splice.old_end, splice.new_end);
  for (std::size_t n = chunk_at(splice.new_end); n < chunks_.size(); ++n) {
    const SentenceId start = bookmarks_[chunks_[n]->start];
    const std::uint32_t gap = start - std::min(start, splice.new_end);
    if (gap > Referents::kFarthestCompared + Referents::kWidestMargin) break;
    if (gap <= kRecentSentences) stale_.insert(start);
    for (auto& [reach, margin] : chunks_[n]->trace.comparisons) {
      if (reach <= gap) continue;
      if (margin < shift) stale_.insert(start);
      margin -= std::min(margin, shift);
      reach += shift;
    }
  }
}

void Resolution::resolve_chunk(std::size_t index, const OnSentence& on_sentence, Changes& changes) {
  Chunk& chunk = *chunks_[index];
  const SentenceRange range = range_of(index);
  if (range.start == recut_.start) {
    changes.runs.push_back({{recut_.start, recut_.old_end}});
  } else if (range.start >= recut_.new_end) {
    const SentenceId start = range.start - recut_.new_end + recut_.old_end;
    changes.runs.push_back({{start, start + range.size()}});
  }

  Referents& referents = resolver_.referents();
  referents.begin(chunk.start, chunk.trace, index > 0 ? chunks_[index - 1]->trace.focus : Focus());
  for (ResolvedSentence& sentence : chunk.sentences) {
    on_sentence(bookmarks_[sentence.bookmark],
                resolver_.resolve(sentence, changes.runs.back().introductions));
  }
  if (referents.focus() != chunk.trace.focus && index + 1 < chunks_.size())
    stale_.insert(range.end);
  for (const Bookmark later : referents.commit(chunk.trace, changes.revised))
    stale_.insert(bookmarks_[later]);
}

Resolution::Changes Resolution::resolve(const OnSentence& on_sentence) {
  Changes changes;
  while (!stale_.empty())
    resolve_chunk(chunk_at(stale_.extract(stale_.begin()).value()), on_sentence, changes);
  for (const MentionPhrase* phrase : std::exchange(dropped_, {})) phrases_.release(phrase);
  bookmarks_.recycle();
  resolver_.recycle_ids();
  std::ranges::sort(changes.revised);
  changes.revised.erase(std::ranges::unique(changes.revised).begin(), changes.revised.end());
  return changes;
}

const Referent* Resolution::find(EntityId id) const {
  const Referent& referent = resolver_.referents().history().last(id);
  return referent.mentions > 0 ? &referent : nullptr;
}

std::vector<SentenceRange> Resolution::ranges_mentioning(EntityId id) const {
  std::vector<SentenceRange> ranges;
  for (const auto use : resolver_.referents().history().uses(id))
    ranges.push_back(range_of(chunk_at(bookmarks_[use.chunk])));
  return ranges;
}

std::optional<EntityId> Resolution::topic() const {
  const Focus& focus = chunks_.back()->trace.focus;
  if (!focus.article || focus.has_several_articles) return std::nullopt;
  const std::span<const std::uint32_t> counts = resolver_.mention_counts();
  const std::uint32_t own = counts[*focus.article];
  const bool is_sustained = focus.article_topicality == Topicality::kTitled ||
                            std::ranges::none_of(counts, [&](auto other) { return other > own; });
  return is_sustained && own > 1 ? focus.article : std::nullopt;
}

}  // namespace thence

// Keeps a document's mentions resolved through edits, with the results of one pass in reading
// order. The sentences are resolved in chunks. A chunk is resolved again only if its own traits
// have changed, or something that it read: an entity, a key of the index, the focus or a distance.
#pragma once

#include <functional>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "entities/resolver.h"

namespace thence {

// Its entity ids are the resolver's: stable while the entity lasts, and in no order.
class Resolution {
 public:
  using OnSentence = std::function<void(SentenceId, std::span<const std::optional<Join>>)>;

  // A run of sentences that was resolved again.
  struct Run {
    SentenceRange before;  // In the numbering before the edit.
    std::vector<Introduction> introductions;
  };
  struct Changes {
    std::vector<Run> runs;  // In order.
    // The entities of which something else is known at the end. Some may be gone.
    std::vector<EntityId> revised;
  };

  explicit Resolution(Resolver::Observer = {});

  // The traits that are given to `replace` must take their phrases from here.
  PhrasePool& phrases() { return phrases_; }
  // Replaces some sentences. Returns the splice without those at its ends that are as they were.
  // `resolve` must follow.
  Splice replace(Splice, std::vector<SentenceTraits>);
  // Resolves what the edit may have changed, and reports each such sentence's joins, in order.
  Changes resolve(const OnSentence&);

  // What is known of an entity at the end of the document. Null if it is gone.
  const Referent* find(EntityId) const;
  // Ranges that hold all the sentences that mention the entity.
  std::vector<SentenceRange> ranges_mentioning(EntityId) const;
  std::optional<EntityId> topic() const;
  // All ids are less than this.
  std::size_t id_count() const { return resolver_.mention_counts().size(); }

 private:
  struct Chunk {
    Bookmark start = 0;
    std::vector<ResolvedSentence> sentences;
    Referents::Trace trace;
  };

  std::size_t chunk_at(SentenceId) const;
  SentenceRange range_of(std::size_t chunk) const;
  const SentenceTraits& traits_of(SentenceId) const;
  Splice trimmed(Splice, std::span<const SentenceTraits>) const;
  // Empties the chunks from `first` to `last` into one list, and leaves all their traces to `last`.
  std::vector<ResolvedSentence> join_chunks(std::size_t first, std::size_t last);
  void cut_into_chunks(std::size_t first, std::size_t last, std::vector<ResolvedSentence>);
  std::vector<ResolvedSentence> succeed(Splice, std::span<ResolvedSentence> old,
                                        std::vector<SentenceTraits>);
  void invalidate_distances(Splice);
  void resolve_chunk(std::size_t, const OnSentence&, Changes&);

  PhrasePool phrases_;
  Bookmarks bookmarks_;  // Of sentences, and of the starts of chunks.
  Resolver resolver_;
  // In order. Only an empty document has an empty chunk, and it has one.
  std::vector<std::unique_ptr<Chunk>> chunks_;
  std::set<SentenceId> stale_;  // The starts of the chunks that must be resolved again.
  Splice recut_;                // The sentences of the chunks that the edit lay in.
  // The phrases of the replaced sentences. Old values point to them until `resolve` ends.
  std::vector<const MentionPhrase*> dropped_;
};

}  // namespace thence

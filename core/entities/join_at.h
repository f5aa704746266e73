// Who or what a word refers to.
#pragma once

#include "entities/entities.h"

namespace thence {

// Null where the word is in no mention, or it is not known who is meant. `facts` are those of its
// sentence.
inline const Join* join_at(const Entities& entities, const SentenceFacts& facts, Place word) {
  const Mention* mention = facts.mention_at(word.token);
  if (!mention) return nullptr;
  const auto& join = entities.joins(word.sentence)[mention - facts.mentions.data()];
  return join ? &*join : nullptr;
}

}  // namespace thence

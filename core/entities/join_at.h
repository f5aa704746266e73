// Looks up the entity that a word refers to.
#pragma once

#include "entities/entities.h"

namespace thence {

// Null if the word is in no mention, or its mention is unresolved. `facts` are those of the word's
// sentence.
inline const Join* join_at(const Entities& entities, const SentenceFacts& facts, Place word) {
  const Mention* mention = facts.mention_at(word.token);
  if (!mention) return nullptr;
  const auto& join = entities.joins(word.sentence)[mention - facts.mentions.data()];
  return join ? &*join : nullptr;
}

}  // namespace thence

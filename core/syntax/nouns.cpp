#include "syntax/nouns.h"

#include "base/hash.h"
#include "learn/sorted_hashes.h"
#include "models/models.h"

namespace thence {

Noun look_up_noun(std::string_view folded) {
  static const SortedHashes forms(lexicon_weights().uint32s("noun.forms"));
  static const auto lemmas = lexicon_weights().uint32s("noun.lemmas");
  static const auto verbs = lexicon_weights().uint32s("noun.verbs");
  static const auto fields = lexicon_weights().int8s("noun.fields");
  static const auto kinds = lexicon_weights().int8s("noun.kinds");

  const std::uint32_t hash = hash_text(folded);
  const std::optional<std::size_t> found = forms.find(hash, lemmas, verbs, fields, kinds);
  if (!found) return {.lemma = hash};
  const std::size_t n = *found;
  return {.lemma = lemmas[n],
          .verb = verbs[n],
          .field = static_cast<NounField>(fields[n]),
          .happens = (kinds[n] & 1) != 0,
          .lasts = (kinds[n] & 2) != 0};
}

}  // namespace thence

#include "syntax/verbs.h"

#include "base/hash.h"
#include "learn/sorted_hashes.h"
#include "models/models.h"

namespace thence {

Verb look_up_verb(std::string_view folded) {
  static const SortedHashes forms(lexicon_weights().uint32s("forms"));
  static const auto lemmas = lexicon_weights().uint32s("lemmas");
  static const auto fields = lexicon_weights().int8s("fields");
  static const auto kinds = lexicon_weights().int8s("kinds");

  const std::uint32_t hash = hash_text(folded);
  const std::optional<std::size_t> found = forms.find(hash, lemmas, fields, kinds);
  if (!found) return {.lemma = hash};
  const std::size_t n = *found;
  return {.lemma = lemmas[n],
          .field = static_cast<VerbField>(fields[n]),
          .reporting = (kinds[n] & 1) != 0,
          .stative = (kinds[n] & 2) != 0,
          .accomplishment = (kinds[n] & 4) != 0};
}

}  // namespace thence

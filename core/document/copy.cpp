#include "document/copy.h"

namespace thence {

std::shared_ptr<const Analysis> copy_of(const Analysis& analysis) {
  auto copy = std::make_shared<Analysis>();
  const auto take = [&](auto... members) { ((copy.get()->*members = analysis.*members), ...); };
  take(&Analysis::source, &Analysis::format, &Analysis::method, &Analysis::prose, &Analysis::date,
       &Analysis::sentences, &Analysis::times, &Analysis::thens, &Analysis::cousins,
       &Analysis::reader, &Analysis::thens_and_thans, &Analysis::events, &Analysis::links,
       &Analysis::passage, &Analysis::entities, &Analysis::chronology, &Analysis::now,
       &Analysis::parsed, &Analysis::files, &Analysis::people);
  take(&Analysis::file_name);
  for (PlacedSentence& sentence : copy->sentences) {
    sentence.block = &copy->prose.blocks[sentence.paragraph];
  }
  copy->passage.update(copy->sentences, copy->times, copy->date, {});
  return copy;
}

}  // namespace thence

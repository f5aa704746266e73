// The pass over a document's parsed sentences, which gives its times, "then"s and events. After an
// edit each step starts just before the replaced sentences, and stops once its results have agreed
// with the old ones for as far as it can see. What lies beyond is only renumbered.
#pragma once

#include "discourse/reference.h"
#include "document/analysis.h"
#include "document/revision.h"
#include "timex/conventions.h"

namespace thence {

// How much is worked out.
enum class Detail : std::uint8_t {
  kChecks,  // What the checks read, which leaves out most events.
  kEvents,  // All but the events' moves and links.
  kAll,
};

class Pass {
 public:
  // Brings the lists after `sentences` in step with it. The revision comes with `whole`, `bytes`
  // and `sentences` set, and the parses of the replaced sentences are still alive.
  void run(Analysis&, Revision&, Detail);
  // Goes over a few sentences again whose questions the reader has answered since.
  Revision take_answers(Analysis&, Detail);

 private:
  void update_times(Analysis&, Revision&);
  void update_events(Analysis&, Revision&, Detail);

  grammar::Habits habits_;
  std::vector<grammar::Conventions> conventions_;  // For each file, or for the lone one.
  ReferenceTracker tracker_;
};

}  // namespace thence

// The pass over a document's parsed sentences, which computes its times, "then"s and events. After
// an edit, each step starts just before the replaced sentences, and stops once its results have
// matched the old ones for the length of its window. Everything after that is only renumbered.
#pragma once

#include <memory>

#include "document/analysis.h"
#include "document/revision.h"

namespace thence {

// How much of the analysis is computed.
enum class Detail : std::uint8_t {
  kChecks,  // What the checks read, which leaves out most events.
  kEvents,  // All but the events' moves and links.
  kAll,
};

class Pass {
 public:
  Pass();
  Pass(Pass&&) noexcept;
  Pass& operator=(Pass&&) noexcept;
  ~Pass();

  // Updates the rest of the analysis to match its `sentences`. The revision must have `whole`,
  // `bytes` and `sentences` set, and the parses of the replaced sentences must still be alive.
  // A pass over many sentences uses a second thread, if `threads` allows.
  void run(Analysis&, Revision&, Detail, unsigned threads = 1);
  // Analyses again a few sentences whose questions the reader model has answered since the last
  // call.
  Revision take_answers(Analysis&, Detail);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace thence

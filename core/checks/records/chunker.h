// Cuts a long file into chunks, so that an edit has only a few dozen dates checked again. The cuts
// are content-defined: one is made at each sentence whose hash is the highest for some way around.
// So an edit moves no cut that is far from it, and a fresh open makes the same cuts.
#pragma once

#include <cstdint>
#include <vector>

#include "document/analysis.h"
#include "document/revision.h"

namespace thence::checks {

// The checks read the `window`, and only their findings in the `core` count. The margins between
// the two give the rows at the core's ends their neighbours.
struct Chunk {
  SentenceRange core;
  SentenceRange window;
};

class Chunker {
 public:
  explicit Chunker(const Analysis&);
  void update(const Analysis&, const Revision&);

  // Whether a file with these sentences is too long to be checked whole at each keystroke.
  bool is_long(SentenceRange file) const;
  // The chunk whose core begins at `start`. It depends on little more than its own window.
  Chunk chunk_from(const Analysis&, SentenceRange file, SentenceId start) const;

 private:
  struct Summary {
    std::uint16_t weight = 0;  // How much work the sentence makes for the checks.
    std::uint16_t hash = 0;
  };

  static std::vector<Summary> summarize(const Analysis&, SentenceRange);
  // The sentence that lies `weight` after or before `from`, or else `limit`.
  SentenceId forward(SentenceId from, std::uint32_t weight, SentenceId limit) const;
  SentenceId back(SentenceId from, std::uint32_t weight, SentenceId limit) const;
  std::uint32_t rank(SentenceId) const;
  SentenceId next_cut(SentenceId start, SentenceId end) const;

  std::vector<Summary> sentences_;
};

}  // namespace thence::checks

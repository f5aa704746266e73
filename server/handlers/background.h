// Work that goes on beside the loop, a step at a time. It has a thread of its own, which the first
// `wake` starts. WebAssembly has no threads, so there server/web takes the steps between messages.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace thence {

class Background {
 public:
  enum class Priority : std::uint8_t {
    kNormal,
    kLow,   // It gives way to work of normal priority.
    kIdle,  // So does this, and its steps are too long to take while the user types.
  };

  // `step` returns whether more work is left.
  Background(std::function<bool()> step, Priority);
  // Waits for the step that is under way, and takes no other.
  ~Background();

  // There is new work. Only the loop's thread may call it.
  void wake();

  // Whether messages wait while a step is taken.
  static bool blocks_loop();

 private:
  class Runner;
  std::unique_ptr<Runner> runner_;
};

}  // namespace thence

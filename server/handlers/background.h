// Runs background work one step at a time, on a thread that the first `wake` starts. WebAssembly
// has no threads, so there server/web runs the steps between messages.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace thence {

class Background {
 public:
  enum class Priority : std::uint8_t {
    kNormal,
    kLow,   // Runs after work of normal priority.
    kIdle,  // The same, and in WebAssembly only during a pause in typing.
  };

  // `step` returns whether more work is left.
  Background(std::function<bool()> step, Priority);
  // Waits for the step that is under way, and takes no other.
  ~Background();

  // Signals that there is new work. Only the loop's thread may call it.
  void wake();

  // Whether a step blocks the event loop, as it does in WebAssembly.
  static bool blocks_loop();

 private:
  class Runner;
  std::unique_ptr<Runner> runner_;
};

}  // namespace thence

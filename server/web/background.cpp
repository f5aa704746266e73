// Takes the place of handlers/background.cpp in WebAssembly. Each turn of the host's loop takes one
// step of the most urgent work, so messages are read between steps.
#include "handlers/background.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "web/event_loop.h"

namespace thence {
namespace {

using namespace std::chrono_literals;

// How long the client must have been silent before idle work goes on.
constexpr std::chrono::milliseconds kPauseInTyping = 600ms;

struct Task {
  std::function<bool()> step;
  Background::Priority priority;
};

class Scheduler {
 public:
  void add(Task& task) {
    if (std::ranges::count(waiting_, &task) == 0) waiting_.push_back(&task);
    schedule(has_turn_, 0ms);
  }

  void remove(Task& task) { std::erase(waiting_, &task); }

 private:
  void schedule(bool& is_set, std::chrono::milliseconds delay) {
    if (std::exchange(is_set, true)) return;
    web::set_timer(delay, [this, &is_set] {
      is_set = false;
      take_turn();
    });
  }

  void take_turn() {
    const auto next = std::ranges::min_element(waiting_, {}, &Task::priority);
    if (next == waiting_.end()) return;
    Task& task = **next;
    const auto pause_left = kPauseInTyping - web::time_without_input();
    if (task.priority == Background::Priority::kIdle && pause_left > 0ms)
      return schedule(has_idle_turn_, pause_left);
    waiting_.erase(next);
    if (task.step()) waiting_.push_back(&task);
    if (!waiting_.empty()) schedule(has_turn_, 0ms);
  }

  std::vector<Task*> waiting_;
  bool has_turn_ = false;
  bool has_idle_turn_ = false;
};

Scheduler scheduler;

}  // namespace

class Background::Runner : public Task {};

Background::Background(std::function<bool()> step, Priority priority)
    : runner_(std::make_unique<Runner>(Runner{{std::move(step), priority}})) {}

Background::~Background() { scheduler.remove(*runner_); }

void Background::wake() { scheduler.add(*runner_); }

bool Background::blocks_loop() { return true; }

}  // namespace thence

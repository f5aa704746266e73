#include "web/event_loop.h"

#include <map>
#include <utility>

#include "web/host.h"

namespace thence::web {
namespace {

using Clock = std::chrono::steady_clock;

std::map<unsigned, std::function<void()>> timers;
unsigned last_timer = 0;
Clock::time_point last_input;

}  // namespace

void set_timer(std::chrono::milliseconds delay, std::function<void()> task) {
  timers.emplace(++last_timer, std::move(task));
  host_set_timer(last_timer, static_cast<unsigned>(delay.count()));
}

std::chrono::milliseconds time_without_input() {
  return std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - last_input);
}

void note_input() { last_input = Clock::now(); }

}  // namespace thence::web

void thence_timer(unsigned id) { thence::web::timers.extract(id).mapped()(); }

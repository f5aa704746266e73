// In WebAssembly the JavaScript host has the event loop, and calls in for each timer and each piece
// of input. One thread does everything, so a task holds up all others until it returns.
#pragma once

#include <chrono>
#include <functional>

namespace thence::web {

// Even with no delay, input that has already arrived is handled before the task.
void set_timer(std::chrono::milliseconds delay, std::function<void()> task);

// The time since the client last sent anything.
std::chrono::milliseconds time_without_input();
void note_input();

}  // namespace thence::web

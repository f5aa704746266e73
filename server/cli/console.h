// The only writer to standard output and standard error. It keeps the count for the summary, and
// shows progress on a terminal once the work has taken long enough to need it. Any thread may
// call it.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string_view>

#include "cli/options.h"
#include "cli/outcome.h"
#include "output/outputs.h"

namespace thence {

inline constexpr int kExitFindings = 1;
inline constexpr int kExitFailure = 2;

class Console {
 public:
  explicit Console(const Options&);

  Palette palette() const { return palette_; }

  // Ends the program if the text cannot be written. A closed pipe ends it without a message.
  void print(std::string_view);
  void error(std::string_view message);
  void warning(std::string_view message) {
    print_message(TextStyle::kWarning, "warning:", message);
  }
  // An extra line for the summary. It is hidden whenever the summary is.
  void remark(std::string_view message);

  // `bytes` is the size of all the input, or zero if that is not known.
  void start(Envelope, std::uintmax_t bytes);
  void deliver(const Outcome&, std::uintmax_t bytes);
  // Shows that one long document is still being read.
  void tick();
  // Returns the exit status.
  int finish();

 private:
  using Clock = std::chrono::steady_clock;

  void write(std::FILE*, std::string_view);
  void print_message(TextStyle, std::string_view kind, std::string_view message);
  void show_progress();
  std::string summary() const;

  const Options& options_;
  Palette palette_;
  Palette message_palette_;
  bool shows_progress_;
  std::recursive_mutex mutex_;
  Envelope envelope_;
  Tally tally_;
  bool printed_document_ = false;
  bool failed_ = false;
  bool progress_on_screen_ = false;
  std::uintmax_t bytes_ = 0;
  std::uintmax_t bytes_done_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point progress_due_;
};

}  // namespace thence

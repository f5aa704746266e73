#include "cli/console.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "platform/file.h"

namespace thence {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kClearLine = "\r\x1b[K";

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_capable_terminal(std::FILE* stream) {
  return is_terminal(stream) && environment("TERM") != "dumb";
}

Palette palette_for(std::FILE* stream, ColorWhen when) {
  if (when != ColorWhen::kAuto) return {when == ColorWhen::kAlways};
  return {is_capable_terminal(stream) && environment("NO_COLOR").empty()};
}

}  // namespace

Console::Console(const Options& options)
    : options_(options),
      palette_(palette_for(stdout, options.color)),
      message_palette_(palette_for(stderr, options.color)),
      shows_progress_(!options.quiet && is_capable_terminal(stderr)),
      progress_due_(started_ + 500ms) {}

void Console::write(std::FILE* stream, std::string_view text) {
  if (text.empty()) return;
  const std::scoped_lock lock(mutex_);
  if ((stream == stderr || is_terminal(stream)) && std::exchange(progress_on_screen_, false)) {
    write(stderr, kClearLine);
  }
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
  if (written || stream == stderr) return;
  if (is_pipe_closed()) std::_Exit(EXIT_SUCCESS);
  error("cannot write the result: " + std::generic_category().message(errno));
  std::_Exit(kExitFailure);
}

void Console::print(std::string_view text) { write(stdout, text); }

void Console::print_message(TextStyle style, std::string_view kind, std::string_view message) {
  write(stderr,
        fmt::format("thence: {} {}\n", message_palette_.paint(style, kind), printable(message)));
}

void Console::error(std::string_view message) {
  const std::scoped_lock lock(mutex_);
  failed_ = true;
  print_message(TextStyle::kError, "error:", message);
}

void Console::remark(std::string_view message) {
  if (!options_.quiet && options_.format == "text") write(stderr, printable(message) + "\n");
}

void Console::start(Envelope envelope, std::uintmax_t bytes) {
  envelope_ = std::move(envelope);
  bytes_ = bytes;
  print(envelope_.opening);
}

void Console::deliver(const Outcome& outcome, std::uintmax_t bytes) {
  const std::scoped_lock lock(mutex_);
  if (!outcome.output.empty() && std::exchange(printed_document_, true)) print(envelope_.separator);
  // Only our own coloured text may send escape codes to a terminal. Other output can hold a
  // document's control characters, which are removed.
  const bool coloured = palette_.on && options_.format == "text" && !outcome.is_document;
  if (coloured || !is_terminal(stdout)) {
    print(outcome.output);
  } else {
    print(printable_lines(outcome.output));
  }
  write(stderr, outcome.error_output);
  for (const std::string& message : outcome.warnings) warning(message);
  for (const std::string& message : outcome.errors) error(message);

  tally_.documents += outcome.tally.documents;
  tally_.fixable += outcome.tally.fixable;
  tally_.unsafe += outcome.tally.unsafe;
  tally_.fixed += outcome.tally.fixed;
  for (std::size_t i = 0; i < tally_.findings.size(); ++i)
    tally_.findings[i] += outcome.tally.findings[i];
  bytes_done_ += bytes;
  show_progress();
}

void Console::tick() {
  if (!shows_progress_) return;
  const std::scoped_lock lock(mutex_);
  show_progress();
}

void Console::show_progress() {
  if (!shows_progress_ || Clock::now() < progress_due_) return;
  progress_due_ = Clock::now() + 100ms;
  constexpr std::size_t kBarWidth = 24;
  const auto elapsed = Clock::now() - started_;
  std::string line;
  if (bytes_ > 0 && bytes_done_ > 0) {
    const std::uintmax_t done = std::min(bytes_done_, bytes_);
    line = fmt::format("[{:{}}] {}%", std::string(kBarWidth * done / bytes_, '='), kBarWidth,
                       100 * done / bytes_);
  } else {
    const auto step = static_cast<std::size_t>(elapsed / 100ms) % (kBarWidth - 2);
    line = fmt::format("[{:{}}]", std::string(step, ' ') + "<=>", kBarWidth);
  }
  line += fmt::format(" {} in {} s", counted(tally_.documents, "document"), elapsed / 1s);
  write(stderr, line.substr(0, terminal_width(stderr).value_or(80) - 1));
  progress_on_screen_ = true;
}

std::string Console::summary() const {
  constexpr std::array<std::string_view, 4> kNouns = {"error", "warning", "note", "hint"};
  const std::string documents = counted(tally_.documents, options_.jsonl ? "document" : "file");
  const std::string unsafe =
      tally_.unsafe == 0 || options_.jsonl
          ? ""
          : fmt::format(" With --unsafe-fixes, --fix would mend {} more.", tally_.unsafe);
  if (options_.diff)
    return fmt::format("Checked {}: would fix {}.{}\n", documents,
                       counted(tally_.fixable, "finding"), unsafe);
  std::string found;
  for (std::size_t i = 0; i < kNouns.size(); ++i) {
    if (tally_.findings[i] > 0)
      found += (found.empty() ? "" : ", ") + counted(tally_.findings[i], kNouns[i]);
  }
  if (tally_.fixed > 0) {
    return fmt::format("Checked {}: fixed {}; {} left.{}\n", documents,
                       counted(tally_.fixed, "finding"), found.empty() ? "none" : found, unsafe);
  }
  const bool offers_fix = tally_.fixable > 0 && !options_.fix && !options_.jsonl;
  return fmt::format("Checked {}: {}.{}{}\n", documents, found.empty() ? "no findings" : found,
                     offers_fix ? fmt::format(" --fix would mend {}.", tally_.fixable) : "",
                     unsafe);
}

int Console::finish() {
  print(envelope_.closing);
  if (std::exchange(progress_on_screen_, false)) write(stderr, kClearLine);
  if (options_.command != Command::kCheck) return failed_ ? kExitFailure : EXIT_SUCCESS;
  if (!options_.quiet && options_.format == "text" && (tally_.documents > 0 || !failed_)) {
    write(stderr, summary());
  }
  if (failed_) return kExitFailure;
  const std::size_t serious = tally_.findings[static_cast<std::size_t>(Severity::kError)] +
                              tally_.findings[static_cast<std::size_t>(Severity::kWarning)];
  return serious > 0 ? kExitFindings : EXIT_SUCCESS;
}

}  // namespace thence

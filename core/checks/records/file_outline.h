// The headings of a file, and the starts of its tables and lists. From these a window in the middle
// of a long file gets its context without reading what lies above it: the headings that enclose it,
// and the header of the table that it starts in.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "checks/edit_reach.h"
#include "checks/records/checked_file.h"

namespace thence::checks {

// Stands for all that a window below may take from an entry. While it is the same, so are the
// window's findings.
struct ContextDigest {
  std::uint32_t hash = 0;
  std::optional<Range> source;  // Only of a dated heading, since findings may point into one.
  bool is_title = false;        // The front matter's title or the text's.

  // Moves it past the edit. Returns whether the edit touches its source.
  bool move(const EditReach&);

  friend bool operator==(const ContextDigest&, const ContextDigest&) = default;
};

struct SectionStart {
  enum class Kind : std::uint8_t { kHeading, kTable, kList };

  SentenceId sentence = 0;  // Its first.
  Kind kind = Kind::kHeading;
  // These four describe a heading.
  std::uint8_t level = 0;
  bool is_dated = false;  // It has a stamp.
  bool has_day = false;
  bool has_zone = false;
  ContextDigest digest;
};

using SectionStarts = std::span<const SectionStart* const>;

class Outline {
 public:
  Outline(const Analysis&, const CheckedFile&);

  // Call it after every edit, and `update` too if the edit is in or next to the file.
  void move(const EditReach&);
  void update(const Analysis&, const CheckedFile&, SentenceRange reworded);

  std::span<const SectionStart> entries() const { return entries_; }
  std::vector<const SectionStart*> titles() const;
  // The titles, the dated headings, and the other headings that may part two runs of those.
  std::vector<const SectionStart*> dated_headings() const;

 private:
  void mark_titles(const Analysis&, const CheckedFile&);

  std::vector<SectionStart> entries_;
};

// What a window needs from above it.
struct ContextKinds {
  bool table = false;  // It may start inside one.
  bool list = false;
  bool dates = true;  // Those of the headings that enclose it.
};

ContextKinds context_kinds_at(const Analysis&, SentenceId);

// Walks down an outline, and gives the context of each window.
class OutlineCursor {
 public:
  explicit OutlineCursor(const Outline& outline)
      : rest_(outline.entries()), titles_(outline.titles()) {}

  // The titles in the window, the titles and enclosing headings above it that lend it a date or a
  // zone, and the table and list that it may start in, in reading order. Windows must come in
  // order. The result is valid until the next call.
  SectionStarts context_of(SentenceRange window, ContextKinds);

 private:
  std::span<const SectionStart> rest_;
  std::vector<const SectionStart*> titles_;
  std::vector<const SectionStart*> headings_;
  const SectionStart* table_ = nullptr;
  const SectionStart* list_ = nullptr;
  std::vector<const SectionStart*> context_;
};

}  // namespace thence::checks

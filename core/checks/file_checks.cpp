#include "checks/file_checks.h"

#include <algorithm>
#include <memory>

#include "checks/assertion.h"
#include "checks/check_findings.h"
#include "checks/merge_duplicates.h"
#include "checks/records/read_records.h"
#include "checks/registry.h"
#include "checks/rules/file_rules.h"
#include "checks/rules/style_counts.h"
#include "markup/language.h"
#include "markup/scan.h"

namespace thence::checks {
namespace {

// How far beyond its window a chunk's records may read: the rest of a line, a list's lead-in, and
// the sentences that rank a cut.
constexpr SentenceId kSentencesBeyondWindow = 3;
constexpr std::uint32_t kBytesBeyondWindow = kInlineReach + 256;

// Whether the text at the range is in English, and is not merely quoted or called a mistake.
bool is_asserted(const CheckContext& context, Range range) {
  const Analysis& analysis = context.analysis();
  const std::vector<Block>& blocks = analysis.prose.blocks;
  const auto next = std::ranges::upper_bound(blocks, range.start, {}, [](const Block& block) {
    return block.pieces.front().source.start;
  });
  if (next == blocks.begin() || std::prev(next)->pieces.back().source.end <= range.start)
    return true;
  const auto block = static_cast<std::uint32_t>(next - blocks.begin() - 1);
  if (!is_english_at(analysis.prose, block, range.start)) return false;
  const auto time = std::ranges::partition_point(analysis.times, [&](const Time& each) {
    const std::uint32_t own = context.sentence(each.sentence).paragraph;
    return own < block || (own == block && each.range.end <= range.start);
  });
  return time == analysis.times.end() || !time->range.overlaps(range) ||
         !is_cited_or_called_wrong(context, static_cast<TimeId>(time - analysis.times.begin()));
}

const EnabledCheck* find_enabled(EnabledChecks checks, const Check& check) {
  const auto found = std::ranges::find(checks, &check, &EnabledCheck::check);
  return found == checks.end() ? nullptr : &*found;
}

std::vector<Diagnostic> run_on(const CheckContext& context, EnabledChecks checks,
                               const Records& records) {
  std::vector<Diagnostic> found;
  for (const auto& [check, severity] : checks) {
    Findings findings(check->name, severity, found);
    if (check->run_on_file) check->run_on_file(context, records, findings);
  }
  return found;
}

// Whether a window has a date with no year, or a heading of its own.
bool may_inherit_dates(const Records& records) {
  return std::ranges::any_of(records.stamps,
                             [](const Stamp& stamp) { return !stamp.value.year; }) ||
         records.sections.back().heading >= records.first_block;
}

// The findings of one run of the checks, and the entries of the outline that it read.
struct CachedRun {
  std::vector<ContextDigest> digests;
  std::vector<CachedFinding> findings;
  bool is_stale = false;

  static CachedRun of(SectionStarts entries) {
    CachedRun run;
    for (const SectionStart* entry : entries) run.digests.push_back(entry->digest);
    return run;
  }
  void move(const EditReach& edit) {
    for (ContextDigest& digest : digests) is_stale |= digest.move(edit);
    for (CachedFinding& finding : findings) edit.move(finding.diagnostic);
  }
  bool is_current_for(SectionStarts entries) const {
    return !is_stale && std::ranges::equal(digests, entries, {}, {}, &SectionStart::digest);
  }
};

struct CheckedChunk : CachedRun {
  Chunk chunk;
  Range source;  // All that it may read, apart from its context.
  ContextKinds context_kinds;
  // The stamps whose weekday fits the year that they inherit.
  std::vector<Range> confirmed;
  std::unique_ptr<StyleCounts> styles;  // Of its core, if the file's usual style is needed.
};

}  // namespace

class FileChecks::File {
 public:
  File(const FileChecks& owner, std::size_t number) : owner_(owner), number_(number) {}

  // Moves what is cached past the edit. Returns whether any chunk must be checked again.
  bool move(const EditReach& edit) {
    const Revision& revision = edit.revision;
    const Splice changed =
        revision.sentences.widened(revision.reworded.start, revision.reworded.end);
    bool is_stale = false;
    for (CheckedChunk& each : chunks_) {
      const SentenceRange window = each.chunk.window;
      each.is_stale =
          edit.touches(each.source) || (window.start <= changed.old_end + kSentencesBeyondWindow &&
                                        changed.start <= window.end + kSentencesBeyondWindow);
      each.move(edit);
      for (Range& range : each.confirmed) revision.bytes.move(range);
      revision.bytes.move(each.source);
      for (SentenceRange* range : {&each.chunk.core, &each.chunk.window})
        *range = {revision.sentences.moved(range->start), revision.sentences.moved(range->end)};
      is_stale = is_stale || each.is_stale;
    }
    headings_.move(edit);
    if (outline_) outline_->move(edit);
    return is_stale;
  }

  void check(const EditReach* edit) {
    const CheckedFile file = checked_file(analysis(), number_);
    if (!owner_.chunker_.is_long(file.sentences)) return check_whole(file);

    if (outline_) {
      outline_->update(analysis(), file, edit->revision.reworded);
    } else {
      outline_.emplace(analysis(), file);
    }
    const FileHead head = read_head(analysis(), file);
    if (std::exchange(head_, head) != head) {
      headings_.is_stale = true;
      chunks_.clear();
    }
    check_headings(file);
    check_chunks(file);

    if (!needs_usual_style()) return;
    StyleCounts styles;
    for (const CheckedChunk& each : chunks_) styles.add(*each.styles);
    if (std::exchange(styles_, styles).usual() == styles.usual()) return;
    chunks_.clear();
    check_chunks(file);
  }

  void collect(std::vector<CachedFinding*>& findings, std::vector<Range>& confirmed) {
    for (CachedFinding& finding : headings_.findings) findings.push_back(&finding);
    for (CheckedChunk& each : chunks_) {
      for (CachedFinding& finding : each.findings) findings.push_back(&finding);
      confirmed.insert(confirmed.end(), each.confirmed.begin(), each.confirmed.end());
    }
  }

 private:
  const Analysis& analysis() const { return owner_.context_.analysis(); }

  bool needs_usual_style() const {
    return owner_.context_.style() == DateStyle::kConsistent &&
           find_enabled(owner_.checks_, kDateStyle);
  }

  // Runs the checks, and keeps what they find in this range of the source.
  void fill(CheckedChunk& chunk, const Records& records, Range core) const {
    std::vector<Diagnostic> found = run_on(owner_.context_, owner_.checks_, records);
    std::erase_if(found, [&](const Diagnostic& each) { return !core.contains(each.range.start); });
    chunk.findings = to_cache(std::move(found));
    for (const Stamp& stamp : records.stamps) {
      if (core.contains(stamp.range.start) && fits_inherited_year(records, stamp))
        chunk.confirmed.push_back(stamp.range);
    }
  }

  void check_whole(const CheckedFile& file) {
    outline_.reset();
    headings_ = {};
    chunks_.clear();
    chunks_.push_back({{}, {file.sentences, file.sentences}, file.range});
    fill(chunks_.back(), read_whole_file(analysis(), file), file.range);
  }

  // Dated headings may lie farther apart than a window is wide, so their order is checked apart.
  void check_headings(const CheckedFile& file) {
    const EnabledCheck* order = find_enabled(owner_.checks_, kOutOfSequence);
    const std::vector<const SectionStart*> headings = outline_->dated_headings();
    if (!order || headings_.is_current_for(headings)) return;
    headings_ = CachedRun::of(headings);
    headings_.findings = to_cache(
        run_on(owner_.context_, {order, 1}, read_headings(analysis(), file, head_, headings)));
  }

  void check_chunks(const CheckedFile& file) {
    std::vector<CheckedChunk> old = std::exchange(chunks_, {});
    chunks_.reserve(old.size() + 1);
    auto kept = old.begin();
    OutlineCursor cursor(*outline_);
    for (SentenceId start = file.sentences.start; start < file.sentences.end;
         start = chunks_.back().chunk.core.end) {
      while (kept != old.end() && (kept->is_stale || kept->chunk.core.start < start)) ++kept;
      const bool is_kept = kept != old.end() && kept->chunk.core.start == start;
      if (is_kept &&
          kept->is_current_for(cursor.context_of(kept->chunk.window, kept->context_kinds))) {
        chunks_.push_back(std::move(*kept++));
      } else {
        chunks_.push_back(check_chunk(
            file, owner_.chunker_.chunk_from(analysis(), file.sentences, start), cursor));
      }
    }
  }

  CheckedChunk check_chunk(const CheckedFile& file, Chunk chunk, OutlineCursor& cursor) const {
    ContextKinds kinds = context_kinds_at(analysis(), chunk.window.start);
    SectionStarts context = cursor.context_of(chunk.window, kinds);
    const auto read = [&] {
      return read_window(analysis(), file, head_, context, chunk.window,
                         chunk.core.start == file.sentences.start);
    };
    Records records = read();
    // In plain text a half-typed line is a heading, and its date would have all below it checked
    // again at each keystroke. So a window takes no date that it has no use for.
    kinds.dates = may_inherit_dates(records);
    if (const std::size_t size = context.size(); !kinds.dates) {
      context = cursor.context_of(chunk.window, kinds);
      if (context.size() < size) records = read();
    }

    const auto source_of = [&](SentenceRange range) {
      const auto start_of = [&](SentenceId id) {
        return id == file.sentences.start ? file.range.start
               : id == file.sentences.end ? file.range.end
                                          : analysis().sentences[id].range().start;
      };
      return Range{start_of(range.start), start_of(range.end)};
    };
    const Range window = source_of(chunk.window);
    CheckedChunk checked{CachedRun::of(context),
                         chunk,
                         {window.start - std::min(window.start, kBytesBeyondWindow),
                          window.end + kBytesBeyondWindow},
                         kinds};
    if (needs_usual_style()) {
      records.file_styles = &styles_;
      checked.styles = std::make_unique<StyleCounts>(
          count_styles(owner_.context_, records, source_of(chunk.core)));
    }
    fill(checked, records, source_of(chunk.core));
    return checked;
  }

  const FileChecks& owner_;
  std::size_t number_;
  std::vector<CheckedChunk> chunks_;
  // The rest is used only for a long file.
  std::optional<Outline> outline_;
  FileHead head_;
  CachedRun headings_;
  StyleCounts styles_;
};

FileChecks::FileChecks(const CheckContext& context, EnabledChecks checks)
    : context_(context), checks_(checks), chunker_(context.analysis()) {
  for (std::size_t number = 0; number < file_count(context.analysis()); ++number)
    files_.emplace_back(*this, number);
}

FileChecks::~FileChecks() = default;

void FileChecks::update(const EditReach* edit, std::vector<const Diagnostic*>& findings) {
  const EnabledCheck* deadlines = find_enabled(checks_, kOffsetMismatch);
  if (!edit || edit->changes_text()) {
    if (edit) chunker_.update(context_.analysis(), edit->revision);
    for (File& file : files_) {
      if (!edit || file.move(*edit)) file.check(edit);
    }
    if (deadlines) deadlines_.update(context_, *deadlines, edit);
  }

  std::vector<CachedFinding*> cached;
  std::vector<Range> confirmed;
  for (File& file : files_) file.collect(cached, confirmed);
  deadlines_.collect(cached);

  // The sentence check takes a missing year from the document's date. Its finding is dropped if the
  // weekday fits the year of a heading, which is better evidence.
  if (!std::ranges::is_sorted(confirmed)) std::ranges::sort(confirmed);
  std::erase_if(findings, [&](const Diagnostic* finding) {
    if (finding->code != kWeekdayMismatch.name) return false;
    const auto next = std::ranges::lower_bound(confirmed, finding->range.end, {}, &Range::start);
    return next != confirmed.begin() && std::prev(next)->overlaps(finding->range);
  });

  std::erase_if(cached, [&](CachedFinding* finding) {
    const Range range = finding->diagnostic.range;
    if (!finding->is_shown || (edit && edit->nearby_source.overlaps(range)))
      finding->is_shown = is_asserted(context_, range);
    return !*finding->is_shown;
  });
  // Of two duplicates, that of the earlier check is kept.
  std::vector<const Diagnostic*> found;
  for (const auto& [check, severity] : checks_) {
    for (const CachedFinding* finding : cached) {
      if (finding->diagnostic.code == check->name) found.push_back(&finding->diagnostic);
    }
  }
  merge_duplicates(found, findings);
}

}  // namespace thence::checks

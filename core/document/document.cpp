#include "document/document.h"

#include <algorithm>
#include <ranges>

#include "document/find_date.h"
#include "document/joined_files.h"
#include "document/resplit.h"
#include "reader/answers.h"

namespace thence {
namespace {

// How many bytes two texts share at their starts, or at their ends. Comparing whole strides is many
// times faster than a loop over bytes.
std::uint32_t count_shared(std::string_view a, std::string_view b, bool at_end) {
  const auto part = [&](std::string_view text, std::size_t skipped, std::size_t size) {
    return text.substr(at_end ? text.size() - skipped - size : skipped, size);
  };
  const std::size_t most = std::min(a.size(), b.size());
  std::size_t count = 0;
  for (const std::size_t stride : {256, 1}) {
    while (count + stride <= most && part(a, count, stride) == part(b, count, stride))
      count += stride;
  }
  return static_cast<std::uint32_t>(count);
}

// Narrows an edit to the bytes that differ, since an editor may send a whole line or text for one
// letter.
void trim_common_ends(std::string_view source, Range& range, std::string_view& replacement) {
  const std::uint32_t head = count_shared(slice(source, range), replacement, false);
  range.start += head;
  replacement.remove_prefix(head);
  const std::uint32_t tail = count_shared(slice(source, range), replacement, true);
  range.end -= tail;
  replacement.remove_suffix(tail);
}

// Whether a quotation is left open by the earlier sentences of this one's block.
bool opens_in_quotation(std::span<const PlacedSentence> sentences, SentenceId id) {
  if (sentences[id].offset == 0) return false;
  const PlacedSentence& previous = sentences[id - 1];
  return in_quotation(*previous.parse, previous.parse->size(), previous.opens_in_quotation);
}

// Gives the replaced sentences their parses. Returns them together with those after them that a
// quotation now covers, or no longer does.
Splice attach_parses(Analysis& analysis, Splice replaced) {
  SentenceId id = replaced.start;
  for (; id < analysis.sentences.size(); ++id) {
    PlacedSentence& sentence = analysis.sentences[id];
    const bool is_open = opens_in_quotation(analysis.sentences, id);
    if (id >= replaced.new_end && sentence.opens_in_quotation == is_open) break;
    sentence.parse = &analysis.parsed[id]->parse;
    sentence.vectors = &analysis.parsed[id]->vectors;
    sentence.opens_in_quotation = is_open;
  }
  return replaced.widened(replaced.start, id);
}

// The present for checking tenses. A document with its own date is checked as of that date, so that
// an old post does not go stale.
std::optional<CalendarTime> present_of(const Analysis& analysis, const AnalysisOptions& options) {
  const auto is_own = [](const DocumentDate& date) {
    return date.source > DateSource::kOption && date.source < DateSource::kConfig;
  };
  const bool is_dated =
      is_own(analysis.date) || std::ranges::any_of(analysis.files, is_own, &WorkFile::date);
  return options.now && !is_dated ? options.now : analysis.date.value;
}

std::shared_ptr<const Analysis> finish(Document& document, const Effort& effort) {
  while (document.update(effort)) {
    // One answer may raise another question: a "then" that is anaphoric needs an antecedent.
    const std::shared_ptr<Answers>& answers = document.analysis()->passage.answers;
    if (!answers || !answers->answer_all(effort.threads, effort.cancelled))
      return document.analysis();
    if (effort.cancelled && effort.cancelled()) break;
    document.take_all_answers();
  }
  return nullptr;
}

}  // namespace

Document::Document(std::string source, AnalysisOptions options)
    : options_(std::move(options)), analysis_(std::make_shared<Analysis>()) {
  analysis_->source = std::move(source);
}

Document::Document(Document&&) noexcept = default;
Document& Document::operator=(Document&&) noexcept = default;
Document::~Document() = default;

void Document::edit(Range range, std::string_view replacement) {
  std::string& source = analysis_->source;
  trim_common_ends(source, range, replacement);
  if (range.empty() && replacement.empty()) return;
  if (!change_) change_ = {.bytes = {range.start, range.start, range.start}};
  change_->add(source, Splice::of(range.start, range.end, replacement.size()));
  source.replace(range.start, range.size(), replacement);
  is_read_ = false;
}

void Document::replace(std::string_view source) {
  edit({0, static_cast<std::uint32_t>(analysis_->source.size())}, source);
}

void Document::set_files(std::span<const SourceFile> files) {
  std::string& source = analysis_->source;
  if (!joined_ || !joined_->has_layout_of(files)) {
    joined_ = std::make_unique<JoinedFiles>(files, source);
    change_.reset();
    has_prose_ = is_read_ = false;
    return;
  }
  std::uint32_t start = 0;
  for (std::size_t n = 0; n < files.size(); ++n) {
    const std::string_view old = std::string_view(source).substr(start, joined_->size_of(n));
    if (std::string_view text = files[n].text;
        joined_->set_owner(n, files[n].owner) && text != old) {
      Range range{0, joined_->size_of(n)};
      trim_common_ends(old, range, text);
      joined_->note_edit(n, old, Splice::of(range.start, range.end, text.size()));
      edit({start + range.start, start + range.end}, text);
    }
    start += joined_->size_of(n) + kGapBetweenFiles;
  }
}

void Document::start_afresh() {
  std::unique_ptr<JoinedFiles> joined = std::move(joined_);
  *this = Document(analysis_->source, options_);
  joined_ = std::move(joined);
  if (joined_) joined_->forget_prose();
}

void Document::set_options(AnalysisOptions options) {
  if (options == options_) return;
  has_prose_ = has_prose_ && (joined_ || options.format == options_.format);
  options_ = std::move(options);
  if (!revision_) revision_.emplace();
  revision_->whole = true;
  is_read_ = false;
}

// Splits the new blocks. Their sentences are not parsed yet.
void Document::place_sentences(const ProseChange& change) {
  Analysis& analysis = *analysis_;
  const Splice sentences = resplit(analysis.sentences, analysis.prose.blocks, change);
  for (SentenceId id = sentences.start; id < sentences.old_end; ++id) {
    if (analysis.parsed[id]) cache_.keep(std::move(analysis.parsed[id]));
  }
  sentences.apply(analysis.parsed,
                  std::vector<SentenceCache::Entry>(sentences.new_end - sentences.start));

  const Splice bytes = change_ ? change_->bytes : Splice();
  if (revision_ && has_prose_) {
    revision_->bytes = revision_->bytes.followed_by(bytes);
    revision_->sentences = revision_->sentences.followed_by(sentences);
  } else {
    revision_ = {.whole = !has_prose_, .bytes = bytes, .sentences = sentences};
  }
}

bool Document::parse_sentences(const Effort& effort) {
  Analysis& analysis = *analysis_;
  const SentenceRange range{revision_->sentences.start, revision_->sentences.new_end};
  std::vector<std::string_view> texts;
  texts.reserve(range.size());
  for (SentenceId id = range.start; id < range.end; ++id) {
    texts.push_back(analysis.sentences[id].text());
  }
  unread_ =
      cache_.fill(std::span(analysis.parsed).subspan(range.start, range.size()), texts, effort);
  if (unread_ == 0) revision_->sentences = attach_parses(analysis, revision_->sentences);
  return unread_ == 0;
}

void Document::take_all_answers() {
  if (!revision_) revision_.emplace();
  revision_->whole = true;
}

void Document::choose_reader() {
  const bool is_on = options_.reader && options_.method == Method::kDefault;
  analysis_->reader = is_on ? options_.reader_mode : ReaderMode::kOff;
  const Reader* reader = analysis_->reader == ReaderMode::kOff ? nullptr : options_.reader;
  Passage& passage = analysis_->passage;
  passage.has_clauses_read = analysis_->reader == ReaderMode::kFull;
  if (std::exchange(reader_, reader) != reader)
    passage.answers = reader ? std::make_shared<Answers>(*reader) : nullptr;
}

// Returns the blocks that were replaced, if the source was read.
std::optional<ProseChange> Document::read_prose_and_date(bool& redated) {
  Analysis& analysis = *analysis_;
  const Splice bytes = change_ ? change_->bytes : Splice();
  const std::size_t old_blocks = analysis.prose.blocks.size();
  std::optional<ProseChange> blocks;
  if (joined_) {
    blocks = joined_->read(analysis);
    redated = joined_->find_dates(analysis, bytes);
    return blocks;
  }
  if (!has_prose_) {
    analysis.prose = read_prose(analysis.source, analysis.format);
    blocks = {Splice::of(0, old_blocks, analysis.prose.blocks.size())};
  } else if (change_) {
    blocks = reread_prose(analysis.prose, analysis.source, *change_, analysis.format);
    if (analysis.date.range) bytes.move(*analysis.date.range);
  }
  const DocumentDate date = find_date(analysis.prose, options_);
  redated = std::exchange(analysis.date, date) != date;
  return blocks;
}

void Document::read(const Effort& effort) {
  Analysis& analysis = *analysis_;
  analysis.file_name = options_.file_name;
  analysis.format = options_.format;
  analysis.method = options_.method;
  analysis.people = options_.people;
  choose_reader();
  bool redated = false;
  const std::optional<ProseChange> blocks = read_prose_and_date(redated);
  analysis.now = present_of(analysis, options_);
  if (!has_prose_ && effort.on_prose) effort.on_prose();
  if (blocks) place_sentences(*blocks);
  revision_->whole = revision_->whole || redated;
  change_.reset();
  has_prose_ = is_read_ = true;
}

std::optional<Revision> Document::update(const Effort& effort) {
  if (!is_read_) read(effort);
  if (!revision_) return pass_.take_answers(*analysis_, options_.detail);
  if (!parse_sentences(effort)) return std::nullopt;
  pass_.run(*analysis_, *revision_, options_.detail, effort.threads);
  cache_.clear();
  return std::exchange(revision_, std::nullopt);
}

std::shared_ptr<const Analysis> analyze(std::string source, const AnalysisOptions& options,
                                        const Effort& effort) {
  Document document(std::move(source), options);
  return finish(document, effort);
}

std::shared_ptr<const Analysis> analyze_work(std::span<const SourceFile> files,
                                             const AnalysisOptions& options, const Effort& effort) {
  Document document("", options);
  document.set_files(files);
  return finish(document, effort);
}

}  // namespace thence

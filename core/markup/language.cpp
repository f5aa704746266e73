#include "markup/language.h"

#include <algorithm>
#include <string>
#include <unordered_set>

#include "markup/scan.h"

namespace thence {
namespace {

// Common English words that are not also common in the languages below. That excludes "a", "in",
// "was" and "will".
constexpr std::string_view kEnglish =
    "the and of that it with for on at by from this these are were be been has have had not but or "
    "they she you we his their its our which who when there would could should after before until "
    "since about is to as he my last next born died aged years days";

// German, Dutch, Scandinavian, French, Spanish, Italian, Portuguese, Polish, Czech, Finnish,
// Hungarian, Turkish, Indonesian, Vietnamese and Latin. None is a common word of English.
constexpr std::string_view kForeign =
    "der das und ist nicht ein eine einen dem den des mit von vom zum zur im auf für wir sie ich "
    "wurde wird sind nach bis auch sich dass noch zu es die er aus bei um uhr statt "
    "het een van niet zijn voor naar werd ook dat tot op wij "
    "och att det är på av för inte og ikke til fra blev ble som "
    "le les la et est une du dans pour que qui pas sur avec nous vous au aux été sont à il elle ce "
    "de en un "
    "el los las del por para con una se su fue está más pero y lo hasta desde al "
    "di che è della nel gli sono alle dal si da "
    "não uma foi em dos ao com na são até "
    "się nie jest że w z roku od je ve že byl ja oli että az és egy hogy bir bu için ile "
    "yang dan ini itu dari pada untuk và của là không được người có trong những ngày năm "
    "sed quod ut cum sunt";

using WordSet = std::unordered_set<std::string_view>;

WordSet set_of(std::string_view list) {
  WordSet words;
  while (!list.empty()) words.insert(take_until(list, ' '));
  return words;
}

// Greek, Cyrillic, Hebrew, Arabic, the scripts of India and those of East Asia.
bool starts_other_script(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return (byte >= 0xCE && byte <= 0xE0) || (byte >= 0xE3 && byte <= 0xED);
}

struct Evidence {
  int english = 0;
  int foreign = 0;

  void add(std::string_view text) {
    static const WordSet english_words = set_of(kEnglish);
    static const WordSet foreign_words = set_of(kForeign);
    const auto in_word = [](char c) { return is_ascii_letter(c) || (c & 0x80) != 0; };
    foreign += static_cast<int>(std::ranges::count_if(text, starts_other_script) / 4);
    for (std::size_t at = 0; at < text.size(); ++at) {
      const std::size_t end = skip_while(text, at, in_word);
      const std::string word = lower_case(text.substr(at, end - at));
      // "Los Angeles" and "La Paz" are English, and a sentence may open with "Le" or "Die".
      const bool opens = at == 0 || char_at(text, at - 2) == '.';
      const bool in_name = is_ascii_upper(text[at]) && !opens;
      if (english_words.contains(word)) ++english;
      if (!in_name && foreign_words.contains(word)) ++foreign;
      at = end;
    }
  }

  bool is_foreign() const { return foreign >= 2 && foreign > 2 * english; }
};

}  // namespace

bool is_english_at(const Prose& prose, std::uint32_t number, std::uint32_t at) {
  constexpr std::size_t kReach = 160;
  constexpr std::ptrdiff_t kNeighbours = kLanguageNeighbours;
  const std::vector<Block>& blocks = prose.blocks;
  const Block& block = blocks[number];
  const Block::Piece& piece = block.piece_at(at);
  const std::size_t middle =
      std::min(piece.prose.end, piece.prose.start + (at - std::min(at, piece.source.start)));

  Evidence evidence;
  evidence.add(std::string_view(block.text).substr(middle - std::min(middle, kReach), 2 * kReach));
  if (evidence.is_foreign()) return false;
  if (evidence.english >= 2 && evidence.english >= evidence.foreign) return true;
  // A heading or a cell has too few words of its own.
  const auto next = blocks.begin() + number + 1;
  const auto first = next - std::min(next - blocks.begin(), kNeighbours + 1);
  const auto last = next + std::min(blocks.end() - next, kNeighbours);
  for (auto other = first; other != last; ++other) {
    if (&*other != &block) evidence.add(std::string_view(other->text).substr(0, kReach));
  }
  return !evidence.is_foreign();
}

}  // namespace thence

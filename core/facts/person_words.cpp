#include "facts/person_words.h"

#include <unordered_map>

#include "base/hash.h"
#include "base/words.h"
#include "learn/sorted_hashes.h"
#include "models/models.h"

namespace thence {
namespace {

template <typename Value>
using WordMap = std::unordered_map<std::string_view, Value>;

WordMap<Sex> list_titles() {
  WordMap<Sex> titles;
  const auto add = [&](Sex sex, std::string_view words) {
    while (!words.empty()) titles[take_until(words, ' ')] = sex;
  };
  add(Sex::kMale,
      "mr mister sir lord king prince duke earl count baron viscount marquis marquess emperor tsar "
      "sultan sheikh pope father fr brother uncle master monsieur herr signor señor squire "
      "archduke cardinal");
  add(Sex::kFemale,
      "mrs ms miss dame lady queen princess duchess countess baroness viscountess marchioness "
      "empress mother sister aunt mistress madam madame mme mlle mademoiselle frau signora señora");
  add(Sex::kUnknown,
      "dr doctor prof professor rev reverend hon bishop archbishop rabbi imam saint st president "
      "minister chancellor premier governor gov senator sen rep representative secretary mayor "
      "judge justice general gen colonel col major maj captain capt lieutenant lt sergeant sgt "
      "corporal admiral adm commander marshal inspector constable detective chairman cousin");
  return titles;
}

WordMap<Kin> list_kin() {
  WordMap<Kin> kin;
  const auto add = [&](Sex sex, std::string_view nouns) {
    while (!nouns.empty()) {
      const std::string_view noun = take_until(nouns, ' ');
      kin[noun] = {noun, sex};
    }
  };
  const auto add_parent = [&](Kin parent, std::string_view words) {
    while (!words.empty()) kin[take_until(words, ' ')] = parent;
  };
  add(Sex::kMale,
      "son brother husband uncle nephew grandfather grandson stepfather stepson stepbrother "
      "grandpa widower fiancé godfather godson");
  add(Sex::kFemale,
      "daughter sister wife aunt niece grandmother granddaughter stepmother stepdaughter "
      "stepsister grandma granny widow fiancée godmother goddaughter");
  add(Sex::kUnknown, "child baby cousin grandchild sibling spouse twin heir successor predecessor");
  add_parent({"father", Sex::kMale, true}, "father dad daddy papa");
  add_parent({"mother", Sex::kFemale, true}, "mother mum mom mummy mommy mama mamma");
  return kin;
}

template <typename Value>
std::optional<Value> look_up(const WordMap<Value>& map, std::string_view word) {
  const auto found = map.find(word);
  return found == map.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

PersonWord look_up_person_word(std::string_view folded) {
  static const SortedHashes forms(people_weights().uint32s("word.forms"));
  static const auto bits = people_weights().int8s("word.bits");

  const std::optional<std::size_t> found = forms.find(hash_text(folded), bits);
  return found ? PersonWord{static_cast<std::uint8_t>(bits[*found])} : PersonWord{};
}

Pronoun singular_pronoun(std::string_view folded) {
  if (is_one_of(folded, {"he", "him", "his", "himself"})) return Pronoun::kHe;
  if (is_one_of(folded, {"she", "her", "hers", "herself"})) return Pronoun::kShe;
  if (is_one_of(folded, {"it", "its", "itself"})) return Pronoun::kIt;
  if (is_one_of(folded, {"i", "me", "my", "mine", "myself"})) return Pronoun::kI;
  return Pronoun::kNone;
}

std::optional<Sex> title_sex(std::string_view folded) {
  static const WordMap<Sex> titles = list_titles();
  if (folded.ends_with('.')) folded.remove_suffix(1);
  return look_up(titles, folded);
}

std::optional<Kin> kinship(std::string_view folded) {
  static const WordMap<Kin> kin = list_kin();
  return look_up(kin, folded);
}

}  // namespace thence

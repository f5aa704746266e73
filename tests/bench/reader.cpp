// Analyses standard input under `--reader auto`. For each question it prints the seconds that the
// reader took, and the pieces that it read.
#include <chrono>
#include <cstdio>
#include <iostream>
#include <iterator>

#include "config/installed_reader.h"
#include "document/document.h"
#include "reader/tokenizer.h"

namespace thence {
namespace {

class TimedReader : public Reader {
 public:
  Answer answer(const Question& question) const override {
    const auto start = std::chrono::steady_clock::now();
    Answer answer = installed_reader().reader->answer(question);
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    std::printf("%f %zu\n", spent.count(), tokenizer_.cut(question.text).ids.size());
    return answer;
  }

 private:
  Tokenizer tokenizer_{Weights(installed_reader().file.bytes())};
};

}  // namespace
}  // namespace thence

int main() {
  using namespace thence;
  if (!installed_reader().reader) return 1;
  const TimedReader reader;
  analyze({std::istreambuf_iterator<char>(std::cin), {}},
          {.format = Format::kMarkdown, .reader = &reader});
}

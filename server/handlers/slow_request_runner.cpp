#include "handlers/slow_request_runner.h"

#include <utility>

namespace thence {

void SlowRequestRunner::respond(const Json& id, std::function<Json()> answer) {
  work_ = [id, answer = std::move(answer)] { return response_to(id, answer); };
  background_.wake();
  busy_ = true;
  id_ = id;
}

bool SlowRequestRunner::step() {
  std::string message = std::exchange(work_, {})();
  connection_.post([this, message = std::move(message)] {
    busy_ = false;
    if (abandon()) connection_.send(message);
    on_answered_();
  });
  return false;
}

std::optional<Json> SlowRequestRunner::abandon() { return std::exchange(id_, std::nullopt); }

}  // namespace thence

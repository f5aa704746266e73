#include "handlers/sideline.h"

#include <utility>

namespace thence {

void Sideline::respond(const Json& id, std::function<Json()> answer) {
  work_ = std::async(std::launch::async, [this, id, answer = std::move(answer)]() mutable {
    std::string message = response_to(id, std::exchange(answer, {}));
    connection_.post([this, message = std::move(message)] {
      busy_ = false;
      if (abandon()) connection_.send(message);
      on_answered_();
    });
  });
  busy_ = true;
  id_ = id;
}

std::optional<Json> Sideline::abandon() { return std::exchange(id_, std::nullopt); }

}  // namespace thence

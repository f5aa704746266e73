#include <gtest/gtest.h>

#include <limits>
#include <stdexcept>

#include "reader/roberta_layers.h"

namespace thence {
namespace {

void open_layer(float sum) {
  WeightsWriter writer;
  writer.add("a.quads", std::vector<std::int8_t>(kBlock * kBlock, -127));
  for (const char* name : {"a.evening", "a.scale", "a.bias"})
    writer.add(name, std::vector<float>(kBlock, 1));
  writer.add("a.sums", std::vector<float>(kBlock, sum));
  const std::string file = std::move(writer).take();
  const Dense layer(Weights(std::as_bytes(std::span(file))), "a", kBlock, kBlock);
}

TEST(Dense, RefusesSumsThatNoWeightsAddUpTo) {
  EXPECT_NO_THROW(open_layer(-127.0F * kBlock));
  EXPECT_THROW(open_layer(1e30F), std::logic_error);
  EXPECT_THROW(open_layer(std::numeric_limits<float>::quiet_NaN()), std::logic_error);
}

}  // namespace
}  // namespace thence

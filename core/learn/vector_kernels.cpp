// Highway compiles this file once for each instruction set, and picks one when the program runs.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "learn/kernels.h"

// Vectors of no fixed size cannot be kept in arrays, and NEON serves those processors too.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/vector_kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thence::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

const Kernels* kernels() { return &plain_kernels(); }

#else

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kBlock>;
using Floats = hn::Vec<FloatTag>;
constexpr FloatTag kFloat;
constexpr hn::RebindToSigned<FloatTag> kInt32;
constexpr hn::Repartition<std::int16_t, FloatTag> kInt16;
constexpr hn::Rebind<std::int8_t, decltype(kInt16)> kInt8;
constexpr std::size_t kLanes = hn::MaxLanes(kFloat);
constexpr std::size_t kParts = kBlock / kLanes;
// Rows taken at once, so that each load of weights is used several times.
constexpr std::size_t kRows = 4;

// Widened to 16 bits, because only that multiplication is exact on every instruction set.
HWY_INLINE float round_to_int8(const float* row, std::size_t width, std::int16_t* rounded) {
  Floats most = hn::Set(kFloat, kLeastMagnitude);
  for (std::size_t i = 0; i < width; i += kLanes) {
    most = hn::Max(most, hn::Abs(hn::LoadU(kFloat, row + i)));
  }
  const float greatest = hn::GetLane(hn::MaxOfLanes(kFloat, most));
  const Floats scale = hn::Set(kFloat, 127 / greatest);
  const hn::Rebind<std::int16_t, FloatTag> narrow;
  for (std::size_t i = 0; i < width; i += kLanes) {
    const auto whole = hn::NearestInt(hn::Mul(hn::LoadU(kFloat, row + i), scale));
    hn::StoreU(hn::DemoteTo(narrow, whole), narrow, rounded + i);
  }
  return greatest / 127;
}

template <std::size_t Rows>
HWY_INLINE void linear_rows(const PackedLayer& layer, Columns<const float> in, Columns<float> out,
                            Output output) {
  const std::size_t inputs = layer.inputs;
  std::int16_t rounded[Rows][kMaxInputs];
  float steps[Rows];
  for (std::size_t r = 0; r < Rows; ++r) steps[r] = round_to_int8(in[r], inputs, rounded[r]);

  const std::int8_t* weights = layer.weights.data();
  for (std::size_t block = 0; block < layer.outputs; block += kBlock) {
    hn::Vec<decltype(kInt32)> sums[Rows][kParts];
    hn::Vec<decltype(kInt32)> more[Rows][kParts];
    for (std::size_t r = 0; r < Rows; ++r) {
      for (std::size_t p = 0; p < kParts; ++p) sums[r][p] = more[r][p] = hn::Zero(kInt32);
    }
    for (std::size_t i = 0; i < inputs; i += 2, weights += 2 * kBlock) {
      hn::Vec<decltype(kInt16)> widened[kParts];
      for (std::size_t p = 0; p < kParts; ++p) {
        widened[p] = hn::PromoteTo(kInt16, hn::LoadU(kInt8, weights + p * 2 * kLanes));
      }
      for (std::size_t r = 0; r < Rows; ++r) {
        std::int32_t two = 0;
        std::memcpy(&two, &rounded[r][i], sizeof two);
        const auto pair = hn::BitCast(kInt16, hn::Set(kInt32, two));
        for (std::size_t p = 0; p < kParts; ++p) {
          sums[r][p] =
              hn::ReorderWidenMulAccumulate(kInt32, pair, widened[p], sums[r][p], more[r][p]);
        }
      }
    }
    HWY_UNROLL(4)
    for (std::size_t r = 0; r < Rows; ++r) {
      HWY_UNROLL(4)
      for (std::size_t p = 0; p < kParts; ++p) {
        const std::size_t o = block + p * kLanes;
        const Floats sum =
            hn::ConvertTo(kFloat, hn::RearrangeToOddPlusEven(sums[r][p], more[r][p]));
        const Floats scale =
            hn::Mul(hn::LoadU(kFloat, &layer.scales[o]), hn::Set(kFloat, steps[r]));
        Floats value = hn::Add(hn::Mul(sum, scale), hn::LoadU(kFloat, &layer.biases[o]));
        if (output == Output::kAdd) value = hn::Add(hn::LoadU(kFloat, out[r] + o), value);
        if (output == Output::kRectify) value = hn::Max(value, hn::Zero(kFloat));
        hn::StoreU(value, kFloat, out[r] + o);
      }
    }
  }
}

void linear(const PackedLayer& layer, Columns<const float> in, std::size_t rows, Columns<float> out,
            Output output) {
  std::size_t r = 0;
  for (; r + kRows <= rows; r += kRows) {
    linear_rows<kRows>(layer, {in[r], in.stride}, {out[r], out.stride}, output);
  }
  for (; r < rows; ++r) linear_rows<1>(layer, {in[r], in.stride}, {out[r], out.stride}, output);
}

template <std::size_t Rows>
HWY_INLINE void multiply_rows(Columns<const float> a, Columns<const float> b, std::size_t depth,
                              std::size_t width, Columns<float> out) {
  for (std::size_t block = 0; block < width; block += kBlock) {
    Floats sums[Rows][kParts];
    for (std::size_t r = 0; r < Rows; ++r) {
      for (std::size_t p = 0; p < kParts; ++p) sums[r][p] = hn::Zero(kFloat);
    }
    for (std::size_t k = 0; k < depth; ++k) {
      for (std::size_t r = 0; r < Rows; ++r) {
        const Floats factor = hn::Set(kFloat, a[r][k]);
        for (std::size_t p = 0; p < kParts; ++p) {
          const Floats other = hn::LoadU(kFloat, b[k] + block + p * kLanes);
          sums[r][p] = hn::Add(sums[r][p], hn::Mul(factor, other));
        }
      }
    }
    for (std::size_t r = 0; r < Rows; ++r) {
      for (std::size_t p = 0; p < kParts; ++p) {
        hn::StoreU(sums[r][p], kFloat, out[r] + block + p * kLanes);
      }
    }
  }
}

void multiply(Columns<const float> a, Columns<const float> b, std::size_t rows, std::size_t depth,
              std::size_t width, Columns<float> out) {
  std::size_t r = 0;
  for (; r + kRows <= rows; r += kRows) {
    multiply_rows<kRows>({a[r], a.stride}, b, depth, width, {out[r], out.stride});
  }
  for (; r < rows; ++r) multiply_rows<1>({a[r], a.stride}, b, depth, width, {out[r], out.stride});
}

HWY_INLINE Floats exponential(Floats x) {
  const Floats power =
      hn::Mul(hn::Max(x, hn::Set(kFloat, kLeastExponent)), hn::Set(kFloat, kLog2E));
  const auto whole = hn::NearestInt(power);
  const Floats rest = hn::Sub(power, hn::ConvertTo(kFloat, whole));
  Floats value = hn::Zero(kFloat);
  for (const float term : kExp2Terms) value = hn::Add(hn::Mul(value, rest), hn::Set(kFloat, term));
  const auto scale = hn::ShiftLeft<23>(hn::Add(whole, hn::Set(kInt32, 127)));
  return hn::Mul(value, hn::BitCast(kFloat, scale));
}

HWY_INLINE void scale_row(const float* in, std::size_t width, float scale, float* out) {
  for (std::size_t c = 0; c < width; c += kLanes) {
    hn::StoreU(hn::Mul(hn::LoadU(kFloat, in + c), hn::Set(kFloat, scale)), kFloat, out + c);
  }
}

void softmax(Columns<float> values, std::size_t rows, std::size_t width) {
  for (std::size_t r = 0; r < rows; ++r) {
    float* row = values[r];
    Floats most = hn::LoadU(kFloat, row);
    for (std::size_t c = kLanes; c < width; c += kLanes) {
      most = hn::Max(most, hn::LoadU(kFloat, row + c));
    }
    most = hn::MaxOfLanes(kFloat, most);
    float sums[kBlock];
    for (std::size_t first = 0; first < kBlock; first += kLanes) {
      Floats sum = hn::Zero(kFloat);
      for (std::size_t c = first; c < width; c += kBlock) {
        const Floats value = exponential(hn::Sub(hn::LoadU(kFloat, row + c), most));
        hn::StoreU(value, kFloat, row + c);
        sum = hn::Add(sum, value);
      }
      hn::StoreU(sum, kFloat, sums + first);
    }
    scale_row(row, width, 1 / total_of(sums), row);
  }
}

void normalize(Columns<const float> in, std::size_t rows, std::size_t width, Columns<float> out) {
  for (std::size_t r = 0; r < rows; ++r) {
    float sums[kBlock];
    for (std::size_t first = 0; first < kBlock; first += kLanes) {
      Floats sum = hn::Zero(kFloat);
      for (std::size_t c = first; c < width; c += kBlock) {
        const Floats value = hn::LoadU(kFloat, in[r] + c);
        sum = hn::Add(sum, hn::Mul(value, value));
      }
      hn::StoreU(sum, kFloat, sums + first);
    }
    const float mean = total_of(sums) / static_cast<float>(width);
    scale_row(in[r], width, 1 / std::sqrt(mean + kNormEpsilon), out[r]);
  }
}

const Kernels* kernels() {
  static constexpr Kernels kKernels{linear, multiply, softmax, normalize};
  return &kKernels;
}

#endif

}  // namespace thence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thence {

HWY_EXPORT(kernels);

const Kernels& vector_kernels() { return *HWY_DYNAMIC_DISPATCH(kernels)(); }

}  // namespace thence
#endif

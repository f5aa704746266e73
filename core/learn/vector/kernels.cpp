// Highway compiles this file once for each instruction set, and picks one when the program runs.
#include "learn/kernels.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <type_traits>

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

// Scalable vectors cannot be stored in arrays, and Arm processors that have them also have NEON.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/vector/kernels.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again.
#include <hwy/highway.h>

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

namespace thence::HWY_NAMESPACE {

bool has_quads() { return false; }
const Kernels* kernels(Packing /*packing*/) { return &plain_kernels(); }

}  // namespace thence::HWY_NAMESPACE

#else

// clang-format off: each needs those above it.
#include "learn/vector/lanes.h"
#include "learn/vector/products.h"
#include "learn/vector/linear.h"
#include "learn/vector/attention.h"
#include "learn/vector/rows.h"
#include "learn/vector/wide.h"
// clang-format on

namespace thence::HWY_NAMESPACE {

template <typename Products, Packing kPacking>
constexpr Kernels kKernels{kPacking,  linear<Products>, add_rows, convolve,
                           normalize, score_pairs,      softmax,  mix,
                           best,      wide<Products>,   gelu};

const Kernels* kernels(Packing packing) {
  return packing == Packing::kQuads ? &kKernels<Quads, kQuadPacking>
                                    : &kKernels<Pairs, Packing::kPairs>;
}

}  // namespace thence::HWY_NAMESPACE

#endif

#if HWY_ONCE
namespace thence {

HWY_EXPORT(kernels);
HWY_EXPORT(has_quads);

const Kernels& vector_kernels(Packing packing) { return *HWY_DYNAMIC_DISPATCH(kernels)(packing); }

Packing best_packing() {
  return HWY_DYNAMIC_DISPATCH(has_quads)() ? Packing::kQuads : Packing::kPairs;
}

const Kernels& vector_kernels() {
  static const Kernels& fastest = vector_kernels(best_packing());
  return fastest;
}

}  // namespace thence
#endif

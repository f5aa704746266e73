// What the vector kernels share. Like the headers beside it, kernels.cpp includes it once for each
// instruction set, so it has no guard.

HWY_BEFORE_NAMESPACE();
namespace thence::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kBlock>;
constexpr FloatTag kFloat;
constexpr hn::RebindToSigned<FloatTag> kInt32;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<decltype(kInt32)>;
constexpr std::size_t kLanes = hn::MaxLanes(kFloat);
constexpr std::size_t kParts = kBlock / kLanes;

// A tile is some rows of kBlock sums. Eight vectors of sums hide an addition's latency, and leave
// half of the fewest registers that a processor has for the operands.
constexpr std::size_t kTileRows = 8 / kParts;

// Makes a loop over a tile into straight code, without which its sums do not stay in registers.
#define THENCE_UNROLLED HWY_UNROLL(16)

// Calls `tile.run<n>(first)` for as many rows at a time as there are, up to `Most`.
template <std::size_t Most, typename Tile>
HWY_INLINE void cover_rows(const Tile& tile, std::size_t first, std::size_t end) {
  for (; first + Most <= end; first += Most) tile.template run<Most>(first);
  if constexpr (Most > 1) {
    if (first < end) cover_rows<Most - 1>(tile, first, end);
  }
}

HWY_INLINE Floats load(const float* from) { return hn::LoadU(kFloat, from); }
HWY_INLINE void store(Floats values, float* to) { hn::StoreU(values, kFloat, to); }
HWY_INLINE Floats all(float value) { return hn::Set(kFloat, value); }

}  // namespace thence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

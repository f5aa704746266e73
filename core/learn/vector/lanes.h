// Types and helpers that the vector kernels share. kernels.cpp includes it, like the other headers
// here, once for each instruction set, so it has no include guard.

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

// A tile is some rows of kBlock sums. Eight vectors of sums hide an addition's latency, and on a
// processor with only 16 registers they leave half for the operands.
constexpr std::size_t kTileRows = 8 / kParts;

// Unrolls a loop over a tile. Without it, the sums do not stay in registers.
#define THENCE_UNROLLED HWY_UNROLL(16)

// Covers the rows from `first` to `end` with calls to `tile.run<n>()`, taking up to `Most` at a
// time.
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

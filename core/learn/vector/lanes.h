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

// A tile is some rows of sums, and is one or more blocks wide. Eight vectors of sums hide an
// addition's latency, and on a processor with only 16 registers they leave half for the operands.
constexpr std::size_t kTileRows = 8 / kParts;
// With 32 registers that each hold a block, a wider tile loads fewer operands for each product.
constexpr bool kWideTiles = kParts == 1;
// The most vectors of integer sums in a tile. With more, SSE4's two-operand instructions spill.
constexpr std::size_t kMostSums = HWY_TARGET == HWY_SSE4 ? 4 : 24;

// Unrolls a loop over a tile. Without it, the sums do not stay in registers.
#define THENCE_UNROLLED HWY_UNROLL(32)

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

// The even and the odd lanes of two vectors, taken as one array.
HWY_INLINE Floats evens(Floats a, Floats b) { return hn::ConcatEven(kFloat, b, a); }
HWY_INLINE Floats odds(Floats a, Floats b) { return hn::ConcatOdd(kFloat, b, a); }

// Takes the vectors as one array, and combines each two neighbours in it until `Count` vectors are
// `Left`. This reduces many rows at once, at far less cost than a reduction across lanes for each.
template <std::size_t Count, std::size_t Left, typename Combine>
HWY_INLINE void combine_neighbours(Floats* vectors, Combine combine) {
  if constexpr (Count > Left) {
    THENCE_UNROLLED
    for (std::size_t n = 0; n < Count; n += 2) {
      vectors[n / 2] = combine(evens(vectors[n], vectors[n + 1]), odds(vectors[n], vectors[n + 1]));
    }
    combine_neighbours<Count / 2, Left>(vectors, combine);
  }
}

// Not lambdas, which some compilers do not compile for the surrounding instruction set.
struct Sum {
  HWY_INLINE Floats operator()(Floats a, Floats b) const { return hn::Add(a, b); }
};
struct Greater {
  HWY_INLINE Floats operator()(Floats a, Floats b) const { return hn::Max(a, b); }
};

}  // namespace thence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

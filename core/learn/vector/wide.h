// The kernels that only the reader needs.

HWY_BEFORE_NAMESPACE();
namespace thence::HWY_NAMESPACE {

// A WideLayer is far larger than the processor's cache, so all the rows are quantized first and its
// weights are read only once.
template <typename Products>
struct WideRows {
  HWY_INLINE WideRows(const WideLayer& layer, Columns<const float> in, std::size_t rows)
      // Rows are padded, since a stride that is a power of two causes cache conflicts.
      : room(rows * (layer.inputs() + 4 * kBlock)),
        values{room.data(), layer.inputs() + 4 * kBlock},
        steps(rows) {
    std::vector<float> scaled(layer.inputs());
    for (std::size_t r = 0; r < rows; ++r) {
      Floats most = all(kLeastMagnitude);
      for (std::size_t i = 0; i < scaled.size(); i += kLanes) {
        const Floats value = hn::Mul(load(in[r] + i), load(&layer.input_scales[i]));
        most = hn::Max(most, hn::Abs(value));
        store(value, &scaled[i]);
      }
      const float greatest = hn::GetLane(hn::MaxOfLanes(kFloat, most));
      steps[r] = greatest / 127;
      RoundedRows<Products>::round(scaled.data(), scaled.size(), 127 / greatest, values[r]);
    }
  }

  AlignedArray<std::int8_t> room;
  Columns<std::int8_t> values;
  std::vector<float> steps;
};

// The weights come from main memory, so each tile prefetches its share of those that come next.
template <typename Tile>
struct PrefetchingTile {
  const Tile& tile;
  std::span<const std::int8_t> next;
  std::size_t rows;

  template <std::size_t Rows>
  HWY_INLINE void run(std::size_t first) const {
    constexpr std::size_t kLine = 64;
    const std::size_t end = next.size() * (first + Rows) / rows;
    for (std::size_t at = next.size() * first / rows; at < end; at += kLine)
      __builtin_prefetch(&next[at], 0, 2);
    tile.template run<Rows>(first);
  }
};

template <typename Products, std::size_t Blocks>
HWY_NOINLINE void apply_wide_blocks(const WideLayer& layer, std::size_t o,
                                    const WideRows<Products>& in, std::size_t rows,
                                    Columns<float> out, Output output) {
  std::int32_t corrections[Blocks * kBlock];
  for (std::size_t n = 0; n < Blocks * kBlock; ++n)
    corrections[n] = Products::kOffset * static_cast<std::int32_t>(layer.sums[o + n]);
  const Panel<Blocks> panel(corrections, &layer.scales[o], &layer.biases[o]);
  const LinearTile<Products, Blocks, WideRows<Products>> tile{
      in, layer.inputs(), panel, &layer.quads[o * layer.inputs()], out.from(0, o), output};
  const std::size_t bytes = Blocks * kBlock * layer.inputs();
  const auto rest = layer.quads.subspan(o * layer.inputs() + bytes);
  const PrefetchingTile<decltype(tile)> prefetching{tile, rest.first(std::min(bytes, rest.size())),
                                                    rows};
  cover_rows<decltype(tile)::kRows>(prefetching, 0, rows);
}

template <typename Products>
void wide(const WideLayer& layer, Columns<const float> in, std::size_t rows, Columns<float> out,
          Output output) {
  if constexpr (std::is_same_v<Products, Pairs>) {
    wide<SmallQuads>(layer, in, rows, out, output);
  } else {
    constexpr std::size_t kBlocks = kWideTiles ? 3 : 1;
    const WideRows<Products> rounded(layer, in, rows);
    std::size_t o = 0;
    for (; o + kBlocks * kBlock <= layer.outputs(); o += kBlocks * kBlock)
      apply_wide_blocks<Products, kBlocks>(layer, o, rounded, rows, out, output);
    for (; o < layer.outputs(); o += kBlock)
      apply_wide_blocks<Products, 1>(layer, o, rounded, rows, out, output);
  }
}

struct GeluTile {
  float* row;

  template <std::size_t Vectors>
  HWY_INLINE void run(std::size_t first) const {
    Floats powers[Vectors];
    THENCE_UNROLLED
    for (std::size_t v = 0; v < Vectors; ++v) {
      const Floats x = load(row + (first + v) * kLanes);
      const Floats slope = hn::Add(hn::Mul(all(kGeluTerms[0]), hn::Mul(x, x)), all(kGeluTerms[1]));
      powers[v] = hn::Min(hn::Mul(x, slope), all(-kLeastExponent));
    }
    exponentiate(powers);
    THENCE_UNROLLED
    for (std::size_t v = 0; v < Vectors; ++v) {
      float* at = row + (first + v) * kLanes;
      store(hn::Div(load(at), hn::Add(all(1), powers[v])), at);
    }
  }
};

void gelu(Columns<float> values, std::size_t rows, std::size_t width) {
  for (std::size_t r = 0; r < rows; ++r) cover_rows<4>(GeluTile{values[r]}, 0, width / kLanes);
}

}  // namespace thence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

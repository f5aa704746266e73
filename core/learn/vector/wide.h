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
        steps(rows),
        starts(rows) {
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
  std::vector<std::int32_t> starts;
};

template <typename Products, Output kOutput>
HWY_NOINLINE void apply_wide(const WideLayer& layer, Columns<const float> in, std::size_t rows,
                             Columns<float> out) {
  const WideRows<Products> rounded(layer, in, rows);
  for (std::size_t o = 0; o < layer.outputs(); o += kBlock) {
    std::int32_t correction[kBlock];
    for (std::size_t n = 0; n < kBlock; ++n)
      correction[n] = Products::kOffset * static_cast<std::int32_t>(layer.sums[o + n]);
    const LinearTile<Products, kOutput, WideRows<Products>> tile{
        rounded,       layer.inputs(),   &layer.quads[o * layer.inputs()],
        correction,    &layer.scales[o], &layer.biases[o],
        out.from(0, o)};
    cover_rows<kTileRows>(tile, 0, rows);
  }
}

template <typename Products>
void wide(const WideLayer& layer, Columns<const float> in, std::size_t rows, Columns<float> out,
          Output output) {
  if constexpr (std::is_same_v<Products, Pairs>) {
    wide<SmallQuads>(layer, in, rows, out, output);
  } else if (output == Output::kAdd) {
    apply_wide<Products, Output::kAdd>(layer, in, rows, out);
  } else {
    apply_wide<Products, Output::kStore>(layer, in, rows, out);
  }
}

void gelu(Columns<float> values, std::size_t rows, std::size_t width) {
  for (std::size_t r = 0; r < rows; ++r) {
    for (std::size_t c = 0; c < width; c += kLanes) {
      const Floats x = load(values[r] + c);
      const Floats slope = hn::Add(hn::Mul(all(kGeluTerms[0]), hn::Mul(x, x)), all(kGeluTerms[1]));
      const Floats power = exponential(hn::Min(hn::Mul(x, slope), all(-kLeastExponent)));
      store(hn::Div(x, hn::Add(all(1), power)), values[r] + c);
    }
  }
}

}  // namespace thence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

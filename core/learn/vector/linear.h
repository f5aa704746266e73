// The dense layer. `Products` is one of the structs in products.h.

HWY_BEFORE_NAMESPACE();
namespace thence::HWY_NAMESPACE {

// Most sentences have no more tokens than this, so a layer's weights are read only once for them.
constexpr std::size_t kRowsAtOnce = 48;
// The encoder's width. Loops over a row are compiled apart for it, so that they unroll.
constexpr std::size_t kUsualWidth = 96;

template <typename Products>
struct RoundedRows {
  using Number = typename Products::Number;

  // A loop for each stage, so that one row's division need not wait for another's.
  HWY_INLINE void fill(Columns<const float> in, std::size_t rows, std::size_t width) {
    HWY_ALIGN float scales[kRowsAtOnce];
    for (std::size_t first = 0; first < rows; first += kLanes) {
      Floats most[kLanes];
      THENCE_UNROLLED
      for (std::size_t r = 0; r < kLanes; ++r)
        most[r] = first + r < rows ? magnitudes(in[first + r], width) : all(0);
      combine_neighbours<kLanes, 1>(most, Greater());
      const Floats greatest = hn::Max(most[0], all(kLeastMagnitude));
      store(hn::Div(all(127), greatest), scales + first);
      store(hn::Div(greatest, all(127)), steps + first);
    }
    for (std::size_t r = 0; r < rows; ++r) round(in[r], width, scales[r], values[r]);
    for (std::size_t r = 0; r < rows; ++r) starts[r] = -Products::correction(values[r], width);
  }

  // The greatest magnitude in each lane.
  static HWY_INLINE Floats magnitudes(const float* row, std::size_t width) {
    Floats most = hn::Abs(load(row));
    for (std::size_t i = kLanes; i < width; i += kLanes)
      most = hn::Max(most, hn::Abs(load(row + i)));
    return most;
  }

  static HWY_INLINE void round(const float* row, std::size_t width, float scale, Number* rounded) {
    for (std::size_t i = 0; i < width; i += kLanes)
      store_rounded<Products::kOffset>(hn::Mul(load(row + i), all(scale)), rounded + i);
  }

  HWY_ALIGN Number values[kRowsAtOnce][kMaxInputs];
  HWY_ALIGN float steps[kRowsAtOnce];
  std::int32_t starts[kRowsAtOnce];  // The initial value of each row's sums.
};

// What some neighbouring blocks of outputs need besides their weights, aligned for the tiles.
template <std::size_t Blocks>
struct Panel {
  static constexpr std::size_t kOutputs = Blocks * kBlock;

  HWY_INLINE Panel(const std::int32_t* corrections, const float* scales, const float* biases) {
    THENCE_UNROLLED
    for (std::size_t o = 0; o < kOutputs; o += kLanes) {
      hn::Store(hn::Neg(hn::LoadU(kInt32, corrections + o)), kInt32, starts + o);
      store(load(scales + o), this->scales + o);
      store(load(biases + o), this->biases + o);
    }
  }

  HWY_ALIGN std::int32_t starts[kOutputs];  // The initial value of each output's sums.
  HWY_ALIGN float scales[kOutputs];
  HWY_ALIGN float biases[kOutputs];
};

template <typename Products, std::size_t Blocks, typename Rounded>
struct LinearTile {
  static constexpr std::size_t kVectors = Blocks * kParts;
  static constexpr std::size_t kRows = std::min(kTileRows, kMostSums / kVectors);

  const Rounded& in;
  std::size_t inputs;
  const Panel<Blocks>& panel;
  // Both start at the tile's first output.
  const typename Products::Number* weights;
  Columns<float> out;
  Output output;

  template <std::size_t Rows>
  HWY_INLINE void run(std::size_t first) const {
    Ints sums[Rows][Blocks][kParts];
    THENCE_UNROLLED
    for (std::size_t n = 0; n < Rows * kVectors; ++n) {
      Ints start = hn::Load(kInt32, panel.starts + n % kVectors * kLanes);
      if constexpr (std::is_same_v<Products, Pairs>)
        start = hn::Add(start, repeat_32_bits(&in.starts[first + n / kVectors]));
      sums[n / kVectors][n / kParts % Blocks][n % kParts] = start;
    }
    std::size_t i = 0;
    do {
      THENCE_UNROLLED
      for (std::size_t n = 0; n < Rows * Blocks; ++n) {
        Products::step(&in.values[first + n / Blocks][i],
                       weights + (n % Blocks * inputs + i) * kBlock, sums[n / Blocks][n % Blocks]);
      }
    } while ((i += 4) < inputs);
    if (output == Output::kAdd) return finish<Output::kAdd>(sums, first);
    if (output == Output::kRectify) return finish<Output::kRectify>(sums, first);
    finish<Output::kStore>(sums, first);
  }

  template <Output kOutput, std::size_t Rows>
  HWY_INLINE void finish(const Ints (&sums)[Rows][Blocks][kParts], std::size_t first) const {
    Floats steps[Rows];
    THENCE_UNROLLED
    for (std::size_t r = 0; r < Rows; ++r) steps[r] = all(in.steps[first + r]);
    THENCE_UNROLLED
    for (std::size_t v = 0; v < kVectors; ++v) {
      const Floats scale = load(panel.scales + v * kLanes);
      const Floats bias = load(panel.biases + v * kLanes);
      THENCE_UNROLLED
      for (std::size_t r = 0; r < Rows; ++r) {
        float* to = out[first + r] + v * kLanes;
        const Floats exact = hn::ConvertTo(kFloat, sums[r][v / kParts][v % kParts]);
        Floats value = hn::Add(hn::Mul(exact, hn::Mul(scale, steps[r])), bias);
        if (kOutput == Output::kAdd) value = hn::Add(load(to), value);
        if (kOutput == Output::kRectify) value = hn::Max(value, hn::Zero(kFloat));
        store(value, to);
      }
    }
  }
};

template <typename Products, std::size_t Blocks>
HWY_NOINLINE void apply_blocks(const PackedLayer& layer, std::size_t o,
                               const RoundedRows<Products>& in, std::size_t rows,
                               Columns<float> out, Output output) {
  const Panel<Blocks> panel(&layer.correction[o], &layer.scales[o], &layer.biases[o]);
  const LinearTile<Products, Blocks, RoundedRows<Products>> tile{
      in, layer.inputs, panel, Products::weights(layer) + o * layer.inputs, out.from(0, o), output};
  cover_rows<decltype(tile)::kRows>(tile, 0, rows);
}

template <typename Products>
void linear(const PackedLayer& layer, Columns<const float> in, std::size_t rows, Columns<float> out,
            Output output) {
  constexpr std::size_t kBlocks = kWideTiles && !std::is_same_v<Products, Pairs> ? 6 : 1;
  constexpr std::size_t kFewerBlocks = std::min<std::size_t>(kBlocks, 2);
  RoundedRows<Products> rounded;
  for (std::size_t first = 0; first < rows; first += kRowsAtOnce) {
    const std::size_t count = std::min(kRowsAtOnce, rows - first);
    if (layer.inputs == kUsualWidth) {
      rounded.fill(in.from(first), count, kUsualWidth);
    } else if (layer.inputs == 2 * kUsualWidth) {
      rounded.fill(in.from(first), count, 2 * kUsualWidth);
    } else {
      rounded.fill(in.from(first), count, layer.inputs);
    }
    std::size_t o = 0;
    for (; o + kBlocks * kBlock <= layer.outputs; o += kBlocks * kBlock)
      apply_blocks<Products, kBlocks>(layer, o, rounded, count, out.from(first), output);
    for (; o + kFewerBlocks * kBlock <= layer.outputs; o += kFewerBlocks * kBlock)
      apply_blocks<Products, kFewerBlocks>(layer, o, rounded, count, out.from(first), output);
    for (; o < layer.outputs; o += kBlock)
      apply_blocks<Products, 1>(layer, o, rounded, count, out.from(first), output);
  }
}

}  // namespace thence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

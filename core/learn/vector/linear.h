// The dense layer. `Products` is one of the structs in products.h.

HWY_BEFORE_NAMESPACE();
namespace thence::HWY_NAMESPACE {

// Most sentences have no more tokens than this, so a layer's weights are read only once for them.
constexpr std::size_t kRowsAtOnce = 48;

template <typename Products>
struct RoundedRows {
  using Number = typename Products::Number;

  // A loop for each stage, so that one row's division need not wait for another's.
  HWY_INLINE RoundedRows(Columns<const float> in, std::size_t rows, std::size_t width) {
    float scales[kRowsAtOnce];
    for (std::size_t r = 0; r < rows; ++r) {
      Floats most[kParts];
      THENCE_UNROLLED
      for (Floats& part : most) part = all(kLeastMagnitude);
      for (std::size_t i = 0; i < width; i += kBlock) {
        THENCE_UNROLLED
        for (std::size_t p = 0; p < kParts; ++p) {
          most[p] = hn::Max(most[p], hn::Abs(load(in[r] + i + p * kLanes)));
        }
      }
      THENCE_UNROLLED
      for (std::size_t p = 1; p < kParts; ++p) most[0] = hn::Max(most[0], most[p]);
      const float greatest = hn::GetLane(hn::MaxOfLanes(kFloat, most[0]));
      scales[r] = 127 / greatest;
      steps[r] = greatest / 127;
    }
    for (std::size_t r = 0; r < rows; ++r) round(in[r], width, scales[r], values[r]);
    for (std::size_t r = 0; r < rows; ++r) starts[r] = -Products::correction(values[r], width);
  }

  static HWY_INLINE void round(const float* row, std::size_t width, float scale, Number* rounded) {
    const hn::Rebind<Number, FloatTag> narrow;
    const auto offset = hn::Set(narrow, static_cast<Number>(Products::kOffset));
    for (std::size_t i = 0; i < width; i += kLanes) {
      const Floats sum = hn::Add(hn::Mul(load(row + i), all(scale)), all(kRounder));
      const Ints whole = hn::Sub(hn::BitCast(kInt32, sum), hn::BitCast(kInt32, all(kRounder)));
      hn::StoreU(hn::Add(hn::DemoteTo(narrow, whole), offset), narrow, rounded + i);
    }
  }

  HWY_ALIGN Number values[kRowsAtOnce][kMaxInputs];
  float steps[kRowsAtOnce];
  std::int32_t starts[kRowsAtOnce];  // The initial value of each row's sums.
};

template <typename Products, Output kOutput, typename Rounded = RoundedRows<Products>>
struct LinearTile {
  const Rounded& in;
  std::size_t inputs;
  // These five start at the tile's first output.
  const typename Products::Number* weights;
  const std::int32_t* correction;
  const float* scales;
  const float* biases;
  Columns<float> out;

  template <std::size_t Rows>
  HWY_INLINE void run(std::size_t first) const {
    Ints sums[Rows][kParts];
    THENCE_UNROLLED
    for (std::size_t r = 0; r < Rows; ++r) {
      THENCE_UNROLLED
      for (Ints& sum : sums[r]) sum = repeat_32_bits(&in.starts[first + r]);
    }
    for (std::size_t i = 0; i < inputs; i += 4) {
      THENCE_UNROLLED
      for (std::size_t r = 0; r < Rows; ++r) {
        Products::step(&in.values[first + r][i], weights + i * kBlock, sums[r]);
      }
    }
    THENCE_UNROLLED
    for (std::size_t r = 0; r < Rows; ++r) {
      THENCE_UNROLLED
      for (std::size_t p = 0; p < kParts; ++p) finish(sums[r][p], first + r, p * kLanes);
    }
  }

  HWY_INLINE void finish(Ints sum, std::size_t row, std::size_t o) const {
    const Floats exact = hn::ConvertTo(kFloat, hn::Sub(sum, hn::LoadU(kInt32, correction + o)));
    const Floats scale = hn::Mul(load(scales + o), all(in.steps[row]));
    Floats value = hn::Add(hn::Mul(exact, scale), load(biases + o));
    if (kOutput == Output::kAdd) value = hn::Add(load(out[row] + o), value);
    if (kOutput == Output::kRectify) value = hn::Max(value, hn::Zero(kFloat));
    store(value, out[row] + o);
  }
};

template <typename Products, Output kOutput>
HWY_NOINLINE void apply_layer(const PackedLayer& layer, const RoundedRows<Products>& in,
                              std::size_t rows, Columns<float> out) {
  for (std::size_t o = 0; o < layer.outputs; o += kBlock) {
    const LinearTile<Products, kOutput> tile{in,
                                             layer.inputs,
                                             Products::weights(layer) + o * layer.inputs,
                                             &layer.correction[o],
                                             &layer.scales[o],
                                             &layer.biases[o],
                                             out.from(0, o)};
    cover_rows<kTileRows>(tile, 0, rows);
  }
}

template <typename Products>
void linear(const PackedLayer& layer, Columns<const float> in, std::size_t rows, Columns<float> out,
            Output output) {
  const auto apply = output == Output::kAdd       ? apply_layer<Products, Output::kAdd>
                     : output == Output::kRectify ? apply_layer<Products, Output::kRectify>
                                                  : apply_layer<Products, Output::kStore>;
  for (std::size_t first = 0; first < rows; first += kRowsAtOnce) {
    const std::size_t count = std::min(kRowsAtOnce, rows - first);
    apply(layer, RoundedRows<Products>(in.from(first), count, layer.inputs), count,
          out.from(first));
  }
}

}  // namespace thence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

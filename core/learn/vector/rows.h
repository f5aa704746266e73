// The kernels that take a row or two at a time.

HWY_BEFORE_NAMESPACE();
namespace thence::HWY_NAMESPACE {

template <std::size_t Vectors>
HWY_INLINE void add_columns(std::span<const ScaledRow> rows, std::size_t first, float* sum) {
  const hn::Rebind<std::int8_t, FloatTag> bytes;
  Floats sums[Vectors];
  THENCE_UNROLLED
  for (std::size_t v = 0; v < Vectors; ++v) sums[v] = load(sum + first + v * kLanes);
  for (const auto [values, scale] : rows) {
    THENCE_UNROLLED
    for (std::size_t v = 0; v < Vectors; ++v) {
      const Ints whole = hn::PromoteTo(kInt32, hn::LoadU(bytes, values + first + v * kLanes));
      sums[v] = hn::Add(sums[v], hn::Mul(all(scale), hn::ConvertTo(kFloat, whole)));
    }
  }
  THENCE_UNROLLED
  for (std::size_t v = 0; v < Vectors; ++v) store(sums[v], sum + first + v * kLanes);
}

void add_rows(std::span<const ScaledRow> rows, std::size_t width, float* sum) {
  std::size_t c = 0;
  for (; c + 3 * kBlock <= width; c += 3 * kBlock) add_columns<3 * kParts>(rows, c, sum);
  for (; c < width; c += kBlock) add_columns<kParts>(rows, c, sum);
}

void convolve(const float* weights, std::size_t rows, std::size_t width, Columns<float> values) {
  for (std::size_t c = 0; c < width; c += kLanes) {
    const Floats up = load(weights + c);
    const Floats down = load(weights + width + c);
    Floats above = hn::Zero(kFloat);
    for (std::size_t r = 0; r < rows; ++r) {
      const Floats own = load(values[r] + c);
      const Floats below = r + 1 < rows ? load(values[r + 1] + c) : hn::Zero(kFloat);
      store(hn::Add(hn::Add(own, hn::Mul(above, up)), hn::Mul(below, down)), values[r] + c);
      above = own;
    }
  }
}

// The reciprocal of the root mean square of each of kLanes rows, from their kBlock partial sums of
// squares. It adds in the same order as total_of(), to give the same bits.
HWY_INLINE Floats normalizing_scales(Floats (&sums)[kBlock], std::size_t width) {
  combine_neighbours<kBlock, 4>(sums, Sum());
  const Floats even[] = {evens(sums[0], sums[1]), evens(sums[2], sums[3])};
  const Floats odd[] = {odds(sums[0], sums[1]), odds(sums[2], sums[3])};
  Floats total = hn::Add(evens(even[0], even[1]), evens(odd[0], odd[1]));
  total = hn::Add(hn::Add(total, odds(even[0], even[1])), odds(odd[0], odd[1]));
  const Floats mean = hn::Div(total, all(static_cast<float>(width)));
  return hn::Div(all(1), hn::Sqrt(hn::Add(mean, all(kNormEpsilon))));
}

HWY_INLINE void normalize_rows(Columns<const float> in, std::size_t rows, std::size_t width,
                               Columns<float> out) {
  // A loop for each stage, so that one row's square root need not wait for another's.
  HWY_ALIGN float scales[kRowsAtOnce];
  for (std::size_t first = 0; first < rows; first += kLanes) {
    Floats sums[kBlock];
    THENCE_UNROLLED
    for (std::size_t n = 0; n < kBlock; ++n) {
      sums[n] = hn::Zero(kFloat);
      if (first + n / kParts >= rows) continue;
      for (std::size_t c = 0; c < width; c += kBlock) {
        const Floats value = load(in[first + n / kParts] + c + n % kParts * kLanes);
        sums[n] = hn::Add(sums[n], hn::Mul(value, value));
      }
    }
    store(normalizing_scales(sums, width), scales + first);
  }
  for (std::size_t r = 0; r < rows; ++r) {
    const Floats scale = all(scales[r]);
    for (std::size_t c = 0; c < width; c += kLanes)
      store(hn::Mul(load(in[r] + c), scale), out[r] + c);
  }
}

void normalize(Columns<const float> in, std::size_t rows, std::size_t width, Columns<float> out) {
  for (std::size_t first = 0; first < rows; first += kRowsAtOnce) {
    const std::size_t count = std::min(kRowsAtOnce, rows - first);
    if (width == kUsualWidth) {
      normalize_rows(in.from(first), count, kUsualWidth, out.from(first));
    } else {
      normalize_rows(in.from(first), count, width, out.from(first));
    }
  }
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3

// The scores from `first`. Past the end, which a masked load does not touch, they are the lowest.
HWY_INLINE Floats scores_from(std::span<const float> scores, std::size_t first) {
  const auto inside = hn::FirstN(kFloat, std::min(kLanes, scores.size() - first));
  return hn::IfThenElse(inside, hn::MaskedLoad(inside, kFloat, &scores[first]),
                        all(-std::numeric_limits<float>::infinity()));
}

// Branchless, since branches on scores are unpredictable.
std::size_t best(std::span<const float> scores) {
  Floats most = scores_from(scores, 0);
  const Ints lanes = hn::Iota(kInt32, 0);
  Ints places = lanes;
  for (std::size_t i = kLanes; i < scores.size(); i += kLanes) {
    const Floats next = scores_from(scores, i);
    const Ints here = hn::Add(lanes, hn::Set(kInt32, static_cast<std::int32_t>(i)));
    places = hn::IfThenElse(hn::RebindMask(kInt32, hn::Gt(next, most)), here, places);
    most = hn::Max(most, next);
  }
  const auto found = hn::RebindMask(kInt32, hn::Eq(most, hn::MaxOfLanes(kFloat, most)));
  const Ints last = hn::Set(kInt32, static_cast<std::int32_t>(scores.size() - 1));
  return static_cast<std::size_t>(
      hn::GetLane(hn::MinOfLanes(kInt32, hn::IfThenElse(found, places, last))));
}

#else

// Branchless, since branches on scores are unpredictable. The last four scores may overlap the
// group before.
std::size_t best(std::span<const float> scores) {
  if (scores.size() < 4) return plain_kernels().best(scores);
  const hn::FixedTag<float, 4> four;
  const hn::RebindToSigned<decltype(four)> places;
  const std::size_t last = scores.size() - 4;
  auto most = hn::LoadU(four, &scores[last]);
  for (std::size_t i = 0; i < last; i += 4) most = hn::Max(most, hn::LoadU(four, &scores[i]));
  most = hn::MaxOfLanes(four, most);
  auto first = hn::Set(places, static_cast<std::int32_t>(scores.size() - 1));
  for (std::size_t i = 0; i < scores.size(); i += 4) {
    const std::size_t at = std::min(i, last);
    const auto found = hn::RebindMask(places, hn::Eq(hn::LoadU(four, &scores[at]), most));
    const auto here = hn::Add(hn::Iota(places, 0), hn::Set(places, static_cast<std::int32_t>(at)));
    first = hn::Min(first, hn::IfThenElse(found, here, first));
  }
  return static_cast<std::size_t>(hn::GetLane(hn::MinOfLanes(places, first)));
}

#endif

}  // namespace thence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// The kernels over pairs of words. Each lane has a word of its own, so no sum crosses lanes and
// the order of additions is the same at any width.

HWY_BEFORE_NAMESPACE();
namespace thence::HWY_NAMESPACE {

using Transposed = float[kMaxDepth][kLanes];

// Transposes the kLanes rows that start at `first`. Past the end, the last row is repeated.
HWY_INLINE void transpose(Columns<const float> in, std::size_t first, std::size_t rows,
                          std::size_t depth, Transposed& out) {
  const hn::FixedTag<float, 4> four;
  for (std::size_t lane = 0; lane < kLanes; lane += 4) {
    const float* row[4];
    for (std::size_t n = 0; n < 4; ++n) row[n] = in[std::min(first + lane + n, rows - 1)];
    for (std::size_t k = 0; k < depth; k += 4) {
      const auto a = hn::LoadU(four, row[0] + k);
      const auto b = hn::LoadU(four, row[1] + k);
      const auto c = hn::LoadU(four, row[2] + k);
      const auto d = hn::LoadU(four, row[3] + k);
      const auto ac_low = hn::InterleaveLower(four, a, c);
      const auto bd_low = hn::InterleaveLower(four, b, d);
      const auto ac_high = hn::InterleaveUpper(four, a, c);
      const auto bd_high = hn::InterleaveUpper(four, b, d);
      hn::StoreU(hn::InterleaveLower(four, ac_low, bd_low), four, &out[k][lane]);
      hn::StoreU(hn::InterleaveUpper(four, ac_low, bd_low), four, &out[k + 1][lane]);
      hn::StoreU(hn::InterleaveLower(four, ac_high, bd_high), four, &out[k + 2][lane]);
      hn::StoreU(hn::InterleaveUpper(four, ac_high, bd_high), four, &out[k + 3][lane]);
    }
  }
}

struct PairTile {
  Columns<const float> left;
  const Transposed& right;
  std::size_t column;
  std::size_t depth;
  float scale;
  const DistanceBias& bias;
  Columns<float> out;

  template <std::size_t Rows>
  HWY_INLINE void run(std::size_t first) const {
    Floats sums[Rows];
    THENCE_UNROLLED
    for (Floats& sum : sums) sum = hn::Zero(kFloat);
    for (std::size_t k = 0; k < depth; ++k) {
      const Floats others = load(right[k]);
      THENCE_UNROLLED
      for (std::size_t r = 0; r < Rows; ++r) {
        sums[r] = hn::Add(sums[r], hn::Mul(all(left[first + r][k]), others));
      }
    }
    THENCE_UNROLLED
    for (std::size_t r = 0; r < Rows; ++r) {
      store(hn::Add(hn::Mul(sums[r], all(scale)), load(bias.from(first + r, column))),
            out[first + r] + column);
    }
  }
};

void score_pairs(Columns<const float> left, Columns<const float> right, std::size_t words,
                 std::size_t depth, const DistanceBias& bias, Columns<float> out) {
  const float scale = 1 / std::sqrt(static_cast<float>(depth));
  HWY_ALIGN Transposed some;
  for (std::size_t column = 0; column < words; column += kLanes) {
    transpose(right, column, words, depth, some);
    cover_rows<8>(PairTile{left, some, column, depth, scale, bias, out}, 0, words);
  }
}

HWY_INLINE Floats exponential(Floats x) {
  const Floats power = hn::Mul(hn::Max(x, all(kLeastExponent)), all(kLog2E));
  const Floats whole = hn::Add(power, all(kRounder));
  const Floats rest = hn::Sub(power, hn::Sub(whole, all(kRounder)));
  Floats value = all(kExp2Terms[0]);
  for (const float term : std::span(kExp2Terms).subspan(1)) {
    value = hn::Add(hn::Mul(value, rest), all(term));
  }
  const Ints exponent = hn::ShiftLeft<23>(hn::BitCast(kInt32, whole));
  return hn::BitCast(kFloat, hn::Add(hn::BitCast(kInt32, value), exponent));
}

void softmax(Columns<float> values, std::size_t rows, std::size_t columns) {
  for (std::size_t c = 0; c < columns; c += kLanes) {
    const Columns<float> some = values.from(0, c);
    Floats most = load(some[0]);
    for (std::size_t r = 1; r < rows; ++r) most = hn::Max(most, load(some[r]));
    for (std::size_t r = 0; r < rows; ++r)
      store(exponential(hn::Sub(load(some[r]), most)), some[r]);
    // Adds in the same order as total_of(), to give the same bits.
    Floats sums[kBlock];
    THENCE_UNROLLED
    for (Floats& sum : sums) sum = hn::Zero(kFloat);
    for (std::size_t r = 0; r < rows; ++r) {
      sums[r % kBlock] = hn::Add(sums[r % kBlock], load(some[r]));
    }
    Floats total = hn::Zero(kFloat);
    for (std::size_t i = 0; i < kBlock; i += 4) {
      total =
          hn::Add(total, hn::Add(hn::Add(sums[i], sums[i + 1]), hn::Add(sums[i + 2], sums[i + 3])));
    }
    const Floats scale = hn::Div(all(1), total);
    for (std::size_t r = 0; r < rows; ++r) store(hn::Mul(load(some[r]), scale), some[r]);
  }
}

struct MixTile {
  Columns<const float> shares;
  std::size_t words;
  // Both start at the tile's first column.
  Columns<const float> values;
  Columns<float> out;

  template <std::size_t Rows>
  HWY_INLINE void run(std::size_t first) const {
    Floats sums[Rows * kParts];
    THENCE_UNROLLED
    for (Floats& sum : sums) sum = hn::Zero(kFloat);
    for (std::size_t j = 0; j < words; ++j) {
      THENCE_UNROLLED
      for (std::size_t n = 0; n < Rows * kParts; ++n) {
        const Floats share = all(shares[j][first + n / kParts]);
        sums[n] = hn::Add(sums[n], hn::Mul(share, load(values[j] + n % kParts * kLanes)));
      }
    }
    THENCE_UNROLLED
    for (std::size_t n = 0; n < Rows * kParts; ++n) {
      store(sums[n], out[first + n / kParts] + n % kParts * kLanes);
    }
  }
};

void mix(Columns<const float> shares, Columns<const float> values, std::size_t words,
         std::size_t width, Columns<float> out) {
  for (std::size_t c = 0; c < width; c += kBlock) {
    cover_rows<kTileRows>(MixTile{shares, words, values.from(0, c), out.from(0, c)}, 0, words);
  }
}

}  // namespace thence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

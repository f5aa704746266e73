// The kernels over pairs of words. Each lane has a word of its own, so no sum crosses lanes and
// the order of additions is the same at any width.

HWY_BEFORE_NAMESPACE();
namespace thence::HWY_NAMESPACE {

// How many vectors of words a tile of scores covers.
constexpr std::size_t kPairVectors = kWideTiles ? 2 : 1;

using Transposed = float[kMaxDepth][kPairVectors * kLanes];

// Transposes the kLanes rows that start at `first` into the lanes from `lane`. Past the end, the
// last row is repeated.
HWY_INLINE void transpose(Columns<const float> in, std::size_t first, std::size_t rows,
                          std::size_t depth, Transposed& out, std::size_t lane) {
  constexpr std::size_t kRounds = std::countr_zero(kLanes);
  for (std::size_t k = 0; k < depth; k += kLanes) {
    Floats square[kLanes];
    THENCE_UNROLLED
    for (std::size_t n = 0; n < kLanes; ++n)
      square[n] = load(in[std::min(first + n, rows - 1)] + k);
    // Each round moves one bit of a value's column into its row.
    THENCE_UNROLLED
    for (std::size_t round = 0; round < kRounds; ++round) {
      Floats next[kLanes];
      THENCE_UNROLLED
      for (std::size_t n = 0; n < kLanes; n += 2) {
        next[n / 2] = evens(square[n], square[n + 1]);
        next[(kLanes + n) / 2] = odds(square[n], square[n + 1]);
      }
      THENCE_UNROLLED
      for (std::size_t n = 0; n < kLanes; ++n) square[n] = next[n];
    }
    THENCE_UNROLLED
    for (std::size_t n = 0; n < kLanes; ++n) store(square[n], &out[k + n][lane]);
  }
}

template <std::size_t Vectors>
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
    // The biases from the last row's first distance on. Each row above starts one further along.
    HWY_ALIGN float biases[padded(Rows - 1 + Vectors * kLanes)];
    THENCE_UNROLLED
    for (std::size_t n = 0; n < Rows - 1 + Vectors * kLanes; n += kLanes)
      store(load(bias.from(first + Rows - 1, column + n)), biases + n);
    Floats sums[Rows * Vectors];
    THENCE_UNROLLED
    for (Floats& sum : sums) sum = hn::Zero(kFloat);
    std::size_t k = 0;
    do {
      THENCE_UNROLLED
      for (std::size_t n = 0; n < Rows * Vectors; ++n) {
        const Floats others = load(&right[k][n % Vectors * kLanes]);
        sums[n] = hn::Add(sums[n], hn::Mul(all(left[first + n / Vectors][k]), others));
      }
    } while (++k < depth);
    THENCE_UNROLLED
    for (std::size_t n = 0; n < Rows * Vectors; ++n) {
      const std::size_t lane = n % Vectors * kLanes;
      store(hn::Add(hn::Mul(sums[n], all(scale)), load(biases + (Rows - 1 - n / Vectors) + lane)),
            out[first + n / Vectors] + column + lane);
    }
  }
};

template <std::size_t Vectors>
HWY_NOINLINE void score_columns(const PairTile<Vectors> tile, std::size_t words) {
  cover_rows<8>(tile, 0, words);
}

void score_pairs(Columns<const float> left, Columns<const float> right, std::size_t words,
                 std::size_t depth, const DistanceBias& bias, Columns<float> out) {
  const float scale = 1 / std::sqrt(static_cast<float>(depth));
  HWY_ALIGN Transposed some;
  for (std::size_t column = 0; column < words; column += kPairVectors * kLanes) {
    const std::size_t lanes = std::min(kPairVectors * kLanes, words - column);
    for (std::size_t lane = 0; lane < lanes; lane += kLanes)
      transpose(right, column + lane, words, depth, some, lane);
    if (lanes > kLanes) {
      score_columns<kPairVectors>({left, some, column, depth, scale, bias, out}, words);
    } else {
      score_columns<1>({left, some, column, depth, scale, bias, out}, words);
    }
  }
}

// Each step waits for the one before, so several vectors take their steps together.
template <std::size_t Count>
HWY_INLINE void exponentiate(Floats (&x)[Count]) {
  Floats whole[Count];
  Floats rest[Count];
  THENCE_UNROLLED
  for (Floats& power : x) power = hn::Mul(hn::Max(power, all(kLeastExponent)), all(kLog2E));
  THENCE_UNROLLED
  for (std::size_t n = 0; n < Count; ++n) whole[n] = hn::Add(x[n], all(kRounder));
  THENCE_UNROLLED
  for (std::size_t n = 0; n < Count; ++n) {
    rest[n] = hn::Sub(x[n], hn::Sub(whole[n], all(kRounder)));
    x[n] = all(kExp2Terms[0]);
  }
  constexpr std::size_t kTerms = std::size(kExp2Terms);
  THENCE_UNROLLED
  for (std::size_t term = 1; term < kTerms; ++term) {
    THENCE_UNROLLED
    for (std::size_t n = 0; n < Count; ++n) x[n] = hn::Mul(x[n], rest[n]);
    THENCE_UNROLLED
    for (Floats& value : x) value = hn::Add(value, all(kExp2Terms[term]));
  }
  THENCE_UNROLLED
  for (std::size_t n = 0; n < Count; ++n) {
    const Ints exponent = hn::ShiftLeft<23>(hn::BitCast(kInt32, whole[n]));
    x[n] = hn::BitCast(kFloat, hn::Add(hn::BitCast(kInt32, x[n]), exponent));
  }
}

struct PowerTile {
  Columns<float> values;
  Floats most;

  template <std::size_t Rows>
  HWY_INLINE void run(std::size_t first) const {
    Floats powers[Rows];
    THENCE_UNROLLED
    for (std::size_t r = 0; r < Rows; ++r) powers[r] = hn::Sub(load(values[first + r]), most);
    exponentiate(powers);
    THENCE_UNROLLED
    for (std::size_t r = 0; r < Rows; ++r) store(powers[r], values[first + r]);
  }
};

HWY_INLINE Floats greatest_of(Columns<float> values, std::size_t rows) {
  Floats most[4];
  THENCE_UNROLLED
  for (std::size_t n = 0; n < 4; ++n) most[n] = load(values[rows - std::min(rows, n + 1)]);
  for (std::size_t r = 0; r + 4 < rows; r += 4) {
    THENCE_UNROLLED
    for (std::size_t n = 0; n < 4; ++n) most[n] = hn::Max(most[n], load(values[r + n]));
  }
  return hn::Max(hn::Max(most[0], most[1]), hn::Max(most[2], most[3]));
}

// Adds in the same order as total_of(), to give the same bits.
HWY_INLINE Floats sum_of(Columns<float> values, std::size_t rows) {
  Floats total = hn::Zero(kFloat);
  THENCE_UNROLLED
  for (std::size_t group = 0; group < kBlock; group += 4) {
    Floats sums[4];
    THENCE_UNROLLED
    for (Floats& sum : sums) sum = hn::Zero(kFloat);
    std::size_t r = group;
    for (; r + 4 <= rows; r += kBlock) {
      THENCE_UNROLLED
      for (std::size_t n = 0; n < 4; ++n) sums[n] = hn::Add(sums[n], load(values[r + n]));
    }
    THENCE_UNROLLED
    for (std::size_t n = 0; n < 3; ++n) {
      if (r + n < rows) sums[n] = hn::Add(sums[n], load(values[r + n]));
    }
    total = hn::Add(total, hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3])));
  }
  return total;
}

void softmax(Columns<float> values, std::size_t rows, std::size_t columns) {
  for (std::size_t c = 0; c < columns; c += kLanes) {
    const Columns<float> some = values.from(0, c);
    cover_rows<kWideTiles ? 8 : 4>(PowerTile{some, greatest_of(some, rows)}, 0, rows);
    const Floats scale = hn::Div(all(1), sum_of(some, rows));
    HWY_UNROLL(4)
    for (std::size_t r = 0; r < rows; ++r) store(hn::Mul(load(some[r]), scale), some[r]);
  }
}

template <std::size_t Vectors>
struct MixTile {
  Columns<const float> shares;
  std::size_t words;
  // Both start at the tile's first column.
  Columns<const float> values;
  Columns<float> out;

  template <std::size_t Rows>
  HWY_INLINE void run(std::size_t first) const {
    Floats sums[Rows * Vectors];
    THENCE_UNROLLED
    for (Floats& sum : sums) sum = hn::Zero(kFloat);
    std::size_t j = 0;
    do {
      THENCE_UNROLLED
      for (std::size_t n = 0; n < Rows * Vectors; ++n) {
        const Floats share = all(shares[j][first + n / Vectors]);
        sums[n] = hn::Add(sums[n], hn::Mul(share, load(values[j] + n % Vectors * kLanes)));
      }
    } while (++j < words);
    THENCE_UNROLLED
    for (std::size_t n = 0; n < Rows * Vectors; ++n) {
      store(sums[n], out[first + n / Vectors] + n % Vectors * kLanes);
    }
  }
};

void mix(Columns<const float> shares, Columns<const float> values, std::size_t words,
         std::size_t width, Columns<float> out) {
  std::size_t c = 0;
  for (; kWideTiles && c + 2 * kBlock <= width; c += 2 * kBlock)
    cover_rows<kTileRows>(MixTile<2>{shares, words, values.from(0, c), out.from(0, c)}, 0, words);
  for (; c < width; c += kBlock) {
    const MixTile<kParts> tile{shares, words, values.from(0, c), out.from(0, c)};
    cover_rows<kTileRows>(tile, 0, words);
  }
}

}  // namespace thence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

// Strategies for summing products of int8 values exactly. Each `step` multiplies four inputs of one
// row by the weights of a tile's kBlock outputs.
//
// Highway 1.0 has no dot products of bytes. They are written in assembly, which needs no compiler
// flag, so the surrounding code still runs on any processor of the instruction set. The assembly's
// output is always a local variable, since GCC keeps an array in memory if it is an element.

HWY_BEFORE_NAMESPACE();
namespace thence::HWY_NAMESPACE {

HWY_INLINE Ints repeat_32_bits(const void* from) {
  float bits = 0;
  std::memcpy(&bits, from, sizeof bits);
  return hn::BitCast(kInt32, all(bits));
}

// Stores the nearest integers plus `kOffset`, which must fit a Number with or without its sign.
template <std::int32_t kOffset, typename Number>
HWY_INLINE void store_rounded(Floats values, Number* to) {
  const hn::Rebind<Number, FloatTag> narrow;
  const Ints bits = hn::BitCast(kInt32, hn::Add(values, all(kRounder + kOffset)));
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  if constexpr (sizeof(Number) == 1)
    return hn::StoreU(hn::Vec<decltype(narrow)>{_mm512_maskz_cvtepi32_epi8(0xFFFF, bits.raw)},
                      narrow, to);
#endif
  const Ints whole = hn::Sub(bits, hn::BitCast(kInt32, all(kRounder + kOffset)));
  const auto offset = hn::Set(narrow, static_cast<Number>(kOffset));
  hn::StoreU(hn::Add(hn::DemoteTo(narrow, whole), offset), narrow, to);
}

// Winograd's inner product (1968): (a + x)(b + w) = aw + bx + ab + wx. The term ab depends only on
// the row and wx only on the output, so each is subtracted once. Half the multiplications become
// additions.
struct Pairs {
  using Number = std::int16_t;
  static constexpr std::int32_t kOffset = 0;
  static constexpr hn::Repartition<Number, FloatTag> kNumber{};
  using Numbers = hn::Vec<decltype(kNumber)>;

  static const Number* weights(const PackedLayer& layer) { return layer.pairs.data(); }

  static HWY_INLINE std::int32_t correction(const Number* row, std::size_t inputs) {
    const hn::CappedTag<Number, kBlock> numbers;
    const hn::Repartition<std::int32_t, decltype(numbers)> ints;
    auto even = hn::Zero(ints);
    auto odd = hn::Zero(ints);
    for (std::size_t i = 0; i < inputs; i += hn::Lanes(numbers)) {
      const auto values = hn::LoadU(numbers, row + i);
      const auto swapped = hn::BitCast(numbers, hn::Reverse2(ints, hn::BitCast(ints, values)));
      even = hn::ReorderWidenMulAccumulate(ints, values, swapped, even, odd);
    }
    return hn::GetLane(hn::SumOfLanes(ints, hn::RearrangeToOddPlusEven(even, odd))) / 2;
  }

  static HWY_INLINE void add_products(Numbers a, Numbers b, Ints& sum) {
    Ints odd = hn::Zero(kInt32);
    const Ints even = hn::ReorderWidenMulAccumulate(kInt32, a, b, hn::Zero(kInt32), odd);
    const Ints products = hn::RearrangeToOddPlusEven(even, odd);
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
    // Given the intrinsic, GCC keeps each sum in two registers and spills, at a third of the speed.
    auto raw = sum.raw;
    asm("vpaddd %1, %0, %0" : "+v"(raw) : "v"(products.raw));
    sum.raw = raw;
#else
    sum = hn::Add(sum, products);
#endif
  }

  static HWY_INLINE void step(const Number* inputs, const Number* weights, Ints (&sums)[kParts]) {
    const Numbers a = hn::BitCast(kNumber, repeat_32_bits(inputs));
    const Numbers b = hn::BitCast(kNumber, repeat_32_bits(inputs + 2));
    THENCE_UNROLLED
    for (std::size_t p = 0; p < kParts; ++p) {
      const Numbers w = hn::Load(kNumber, weights + 2 * p * kLanes);
      const Numbers x = hn::Load(kNumber, weights + 2 * (kBlock + p * kLanes));
      add_products(hn::Add(a, x), hn::Add(b, w), sums[p]);
    }
  }
};

#if (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2) || (HWY_ARCH_ARM_A64 && defined(__linux__))

struct Quads {
  using Number = std::int8_t;
  static constexpr std::int32_t kOffset = kQuadOffset;

  static const Number* weights(const PackedLayer& layer) { return layer.quads.data(); }

  static std::int32_t correction(const Number* /*row*/, std::size_t /*inputs*/) { return 0; }

  static HWY_INLINE void step(const Number* inputs, const Number* weights, Ints (&sums)[kParts]) {
    const Ints a = repeat_32_bits(inputs);
    THENCE_UNROLLED
    for (std::size_t p = 0; p < kParts; ++p) {
      const auto w = hn::LoadU(hn::Repartition<Number, FloatTag>(), weights + 4 * p * kLanes);
      auto sum = sums[p].raw;
#if HWY_ARCH_ARM_A64
      asm(".arch armv8.2-a+dotprod\n\tsdot %0.4s, %1.16b, %2.16b"
          : "+w"(sum)
          : "w"(a.raw), "w"(w.raw));
#elif HWY_TARGET == HWY_AVX2
      asm("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sum) : "x"(a.raw), "x"(w.raw));
#else
      asm("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(a.raw), "v"(w.raw));
#endif
      sums[p].raw = sum;
    }
  }
};

bool has_quads() {
#if HWY_ARCH_ARM_A64
  return (getauxval(AT_HWCAP) & HWCAP_ASIMDDP) != 0;
#else
  unsigned a = 0;
  unsigned b = 0;
  unsigned c = 0;
  unsigned d = 0;
  __cpuid_count(7, 0, a, b, c, d);
  if (HWY_TARGET != HWY_AVX2) return (c & bit_AVX512VNNI) != 0;
  if (a == 0) return false;  // CPUID leaf 7 has no subleaf 1.
  __cpuid_count(7, 1, a, b, c, d);
  // Clang's <cpuid.h> has had the wrong bit for AVX-VNNI.
  constexpr unsigned kAvxVnni = 1U << 4;
  return (a & kAvxVnni) != 0;
#endif
}

constexpr Packing kQuadPacking = Packing::kQuads;

#else

using Quads = Pairs;
bool has_quads() { return false; }
constexpr Packing kQuadPacking = Packing::kPairs;

#endif

#if HWY_ARCH_X86

// Emulates the four-byte dot product, for weights of magnitude kMostWideWeight at most.
struct SmallQuads {
  using Number = std::int8_t;
  static constexpr std::int32_t kOffset = kQuadOffset;

  static HWY_INLINE void step(const Number* inputs, const Number* weights, Ints (&sums)[kParts]) {
    const Ints a = repeat_32_bits(inputs);
    const auto ones = hn::Set(hn::Repartition<std::int16_t, FloatTag>(), 1);
    THENCE_UNROLLED
    for (std::size_t p = 0; p < kParts; ++p) {
      const auto w = hn::LoadU(hn::Repartition<Number, FloatTag>(), weights + 4 * p * kLanes);
#if HWY_TARGET <= HWY_AVX2
      Ints products;
      auto sum = sums[p].raw;
      asm("vpmaddubsw %3, %2, %1\n\tvpmaddwd %4, %1, %1\n\tvpaddd %1, %0, %0"
          : "+v"(sum), "=&v"(products.raw)
          : "v"(a.raw), "v"(w.raw), "v"(ones.raw));
      sums[p].raw = sum;
#else
      sums[p] = hn::Add(sums[p], Ints{_mm_madd_epi16(_mm_maddubs_epi16(a.raw, w.raw), ones.raw)});
#endif
    }
  }
};

#else

// Emulates the four-byte dot product by widening the even and the odd bytes in place.
struct SmallQuads {
  using Number = std::int8_t;
  static constexpr std::int32_t kOffset = 0;

  static HWY_INLINE Pairs::Numbers odd(Pairs::Numbers bytes) { return hn::ShiftRight<8>(bytes); }
  static HWY_INLINE Pairs::Numbers even(Pairs::Numbers bytes) {
    return odd(hn::ShiftLeft<8>(bytes));
  }

  static HWY_INLINE void step(const Number* inputs, const Number* weights, Ints (&sums)[kParts]) {
    const auto a = hn::BitCast(Pairs::kNumber, repeat_32_bits(inputs));
    THENCE_UNROLLED
    for (std::size_t p = 0; p < kParts; ++p) {
      const auto bytes = hn::LoadU(hn::Repartition<Number, FloatTag>(), weights + 4 * p * kLanes);
      const auto w = hn::BitCast(Pairs::kNumber, bytes);
      Pairs::add_products(even(a), even(w), sums[p]);
      Pairs::add_products(odd(a), odd(w), sums[p]);
    }
  }
};

#endif

}  // namespace thence::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

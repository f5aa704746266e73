thence_library(reader PUBLIC thence_models PRIVATE ICU::uc)
# Below -O3, GCC leaves the loops over a piece's vector scalar.
target_compile_options(thence_reader PRIVATE -O3 -fno-math-errno)

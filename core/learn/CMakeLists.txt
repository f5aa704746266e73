find_package(hwy REQUIRED)
thence_library(learn PUBLIC thence_base PRIVATE hwy::hwy)
# Below -O3, GCC leaves the loops over a token's vector scalar.
target_compile_options(thence_learn PRIVATE -O3)

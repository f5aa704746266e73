thence_library(learn PUBLIC thence_base PRIVATE hwy::hwy)
# Below -O3, GCC leaves the loops over a token's vector scalar.
target_compile_options(thence_learn PRIVATE -O3 -fno-math-errno)
# With partial redundancy elimination, GCC copies the sums between registers on every pass of the
# inner loop and spills some, which halves its speed.
set_source_files_properties(vector/kernels.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-pre>)

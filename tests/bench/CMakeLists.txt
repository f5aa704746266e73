# The parts of the benchmark that do not drive the real program.
add_executable(thence-encoder-bench encoder.cpp)
set_target_properties(thence-encoder-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(thence-encoder-bench PRIVATE thence_models)
add_executable(thence-reader-bench reader.cpp)
set_target_properties(thence-reader-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(thence-reader-bench PRIVATE thence_config)

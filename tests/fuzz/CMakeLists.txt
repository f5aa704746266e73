# Only the asan preset links the fuzzers. Other builds know their sources, for the linter.
function(thence_fuzzer name)
  if(THENCE_SANITIZE STREQUAL address)
    add_executable(${name}_fuzzer ${name}.cpp)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name}_fuzzer)
  else()
    add_library(${name}_fuzzer OBJECT EXCLUDE_FROM_ALL ${name}.cpp)
  endif()
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
endfunction()

if(THENCE_SANITIZE STREQUAL address)
  add_custom_target(fuzzers)
  add_test(NAME fuzz.seeds COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py
                                   --seeds-only --build ${PROJECT_BINARY_DIR})
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)

thence_fuzzer(analysis thence_ide GTest::gtest)
target_sources(analysis_fuzzer PRIVATE ../incremental/summary.cpp)
thence_fuzzer(docx thence_markup PkgConfig::zip)
thence_fuzzer(framing thence_protocol)
thence_fuzzer(markup thence_markup)
thence_fuzzer(settings thence_config)
thence_fuzzer(times thence_timex)

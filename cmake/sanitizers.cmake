# The flags of the asan and tsan presets. Both need Clang.
set(THENCE_SANITIZE "" CACHE STRING "address (with undefined behaviour and fuzzing), or thread")

if(THENCE_SANITIZE)
  # Clang warns of what std::stable_sort itself calls in GCC 12's library.
  add_compile_options(-Wno-deprecated-declarations)
endif()

if(THENCE_SANITIZE STREQUAL address)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  # One build serves the tests and the fuzzers. Tracing each comparison would halve the speed of
  # both, and the dictionaries already hold the words that are compared.
  add_compile_options(${sanitizers} -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp
                      -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
elseif(THENCE_SANITIZE STREQUAL thread)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
elseif(THENCE_SANITIZE)
  message(FATAL_ERROR "THENCE_SANITIZE is address or thread, not ${THENCE_SANITIZE}.")
endif()

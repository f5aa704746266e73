# thence_library(NAME [PUBLIC lib...] [PRIVATE lib...])
#
# Makes the sources in and below the current folder into the library thence_NAME, whose headers
# are included as "NAME/file.h". Each library has an include folder to itself, so a header of one
# that is not linked is not found.
function(thence_library name)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  set(headers ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
  add_library(thence_${name} STATIC ${sources})
  set_target_properties(thence_${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(thence_${name} PUBLIC ${headers})
  target_link_libraries(thence_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

# thence_test(NAME lib...)
#
# Makes the sources of the current folder into the GoogleTest program NAME_test.
function(thence_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  # Optimising test code costs far more time than it saves.
  target_compile_options(${name}_test PRIVATE -O0)
  target_link_libraries(${name}_test PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
                       WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

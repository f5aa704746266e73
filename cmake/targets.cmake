# thence_library(NAME [PUBLIC lib...] [PRIVATE lib...] [EXCEPT regex])
#
# Makes the sources in and below the current folder into the library thence_NAME, whose headers
# are included as "NAME/file.h". Each library has an include folder to itself, so a header of one
# that is not linked is not found.
function(thence_library name)
  cmake_parse_arguments(ARG "" EXCEPT "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} *.cpp *.h)
  if(ARG_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${ARG_EXCEPT})
  endif()
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  set(headers ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
  add_library(thence_${name} STATIC ${sources})
  set_target_properties(thence_${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_include_directories(thence_${name} PUBLIC ${headers})
  target_link_libraries(thence_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  if(THENCE_PRECOMPILED)
    target_precompile_headers(thence_${name} PRIVATE ${THENCE_PRECOMPILED})
  endif()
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

# thence_embeds(SOURCE file...)
#
# Declares that SOURCE embeds these files, through base/embed.h. Neither Ninja nor ccache tracks the
# files that the assembler includes, so their hash goes on the command line.
function(thence_embeds source)
  set(hashes "")
  foreach(file ${ARGN})
    file(SHA1 ${file} hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(SHA1 hash ${hashes})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS THENCE_EMBEDDED_HASH=${hash})
endfunction()

# thence_generate(SCRIPT argument...)
#
# Runs a Python script of the current folder now, and again when it changes.
function(thence_generate script)
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  execute_process(COMMAND ${Python3_EXECUTABLE} -B ${script} ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
endfunction()

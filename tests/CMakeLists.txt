find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

set(THENCE_SHARED ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
    "The corpora and scoring tools. Tests that need them are skipped where they are missing.")

# thence_program_tests(NAME)
#
# Makes each test_TOPIC.py of the current folder, which drives the real program, into the test
# NAME.TOPIC. One that lacks a tool says so, and is listed as skipped. The reader is off, save in
# the tests that name its file.
function(thence_program_tests name)
  set(helpers ${PROJECT_SOURCE_DIR}/tests/cli:${PROJECT_SOURCE_DIR}/tests/lsp)
  file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
  foreach(script ${scripts})
    get_filename_component(module ${script} NAME_WE)
    string(REPLACE test_ ${name}. test ${module})
    add_test(NAME ${test} COMMAND Python3::Interpreter -B -m unittest -v ${module}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${test} PROPERTIES
                         ENVIRONMENT "THENCE=$<TARGET_FILE:thence>;PYTHONPATH=${helpers};THENCE_READER="
                         SKIP_REGULAR_EXPRESSION "\nOK \\(skipped=" TIMEOUT 1800)
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt unit/*/CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

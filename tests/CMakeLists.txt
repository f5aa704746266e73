find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)
include(runner/python_test.cmake)

set(THENCE_SHARED ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
    "The folder that holds data and cases. Tests that need them are skipped where they are missing.")

# thence_program_tests(NAME)
#
# Makes each test_TOPIC.py of the current folder, which drives the real program, into the test
# NAME.TOPIC. The reader is off, save in the tests that name its file.
function(thence_program_tests name)
  set(helpers ${PROJECT_SOURCE_DIR}/tests/cli:${PROJECT_SOURCE_DIR}/tests/lsp)
  file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
  foreach(script ${scripts})
    get_filename_component(module ${script} NAME_WE)
    string(REPLACE test_ ${name}. test ${module})
    thence_python_test(${test} ${module} ${CMAKE_CURRENT_SOURCE_DIR}
                       THENCE=$<TARGET_FILE:thence> PYTHONPATH=${helpers} THENCE_READER=)
  endforeach()
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt unit/*/CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

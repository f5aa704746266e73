# Tests of the real program. One that is missing a tool says so, and ctest lists it as skipped.
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE test_ cli. test ${name})
  add_test(NAME ${test} COMMAND Python3::Interpreter -B -m unittest -v ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${test} PROPERTIES ENVIRONMENT THENCE=$<TARGET_FILE:thence>
                       SKIP_REGULAR_EXPRESSION "\nOK \\(skipped=" TIMEOUT 1800)
endforeach()

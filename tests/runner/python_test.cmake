# CTest prints this log of partial skips after its last test.
set(THENCE_SKIP_LOG ${CMAKE_BINARY_DIR}/skipped.txt)
file(WRITE ${CMAKE_BINARY_DIR}/CTestCustom.cmake "
set(CTEST_CUSTOM_PRE_TEST [[\"${CMAKE_COMMAND}\" -E rm -f \"${THENCE_SKIP_LOG}\"]]
                          [[\"${CMAKE_COMMAND}\" -E touch \"${THENCE_SKIP_LOG}\"]])
set(CTEST_CUSTOM_POST_TEST [[\"${CMAKE_COMMAND}\" -E cat \"${THENCE_SKIP_LOG}\"]])
")

# thence_python_test(NAME MODULE FOLDER [VARIABLE=VALUE...])
#
# Makes a unittest module, run from FOLDER, into the test NAME. It is listed as skipped only if all
# its tests were skipped.
function(thence_python_test name module folder)
  add_test(NAME ${name}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run_module.py ${module}
           WORKING_DIRECTORY ${folder})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1800
                       ENVIRONMENT "THENCE_SKIP_LOG=${THENCE_SKIP_LOG};${ARGN}")
endfunction()

file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
  get_filename_component(module ${script} NAME_WE)
  string(REGEX REPLACE ^test_ eval. test ${module})
  thence_python_test(${test} tests.eval.${module} ${PROJECT_SOURCE_DIR}
                     THENCE=$<TARGET_FILE:thence> THENCE_EXAMPLES=$<TARGET_FILE:thence-examples>
                     THENCE_SHARED=${THENCE_SHARED} THENCE_READER=)
endforeach()

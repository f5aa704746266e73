# Each file is a unittest program. One that lacks the data or a peer exits with 77, and is skipped.
foreach(name trained_outputs timbl_agreement papers_on_corpus scores reader)
  add_test(NAME eval.${name} COMMAND Python3::Interpreter -B -m tests.eval.test_${name} -v
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(eval.${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
    "THENCE=$<TARGET_FILE:thence>;THENCE_EXAMPLES=$<TARGET_FILE:thence-examples>;THENCE_SHARED=${THENCE_SHARED};THENCE_READER=")
endforeach()

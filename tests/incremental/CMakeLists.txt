thence_test(incremental thence_work thence_protocol thence_support)
# Unlike other tests, these spend their time in their own code.
target_compile_options(incremental_test PRIVATE -O1)

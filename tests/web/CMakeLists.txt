thence_program_tests(web)

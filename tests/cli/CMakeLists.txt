thence_program_tests(cli)

thence_program_tests(lsp)

thence_test(syntax thence_support)

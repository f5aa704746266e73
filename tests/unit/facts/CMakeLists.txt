thence_test(facts thence_support)

thence_test(then thence_support)

thence_test(discourse thence_support)

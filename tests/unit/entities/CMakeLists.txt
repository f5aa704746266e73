thence_test(entities thence_support)

thence_test(timex thence_support)

thence_test(time thence_time)

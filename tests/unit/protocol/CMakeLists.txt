thence_test(protocol thence_protocol)

thence_test(config thence_config)

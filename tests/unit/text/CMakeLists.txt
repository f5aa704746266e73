thence_test(text thence_text)

thence_test(markup thence_markup)

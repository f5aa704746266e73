thence_test(ide thence_ide thence_support)

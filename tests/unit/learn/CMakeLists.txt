thence_test(learn thence_models hwy::hwy)

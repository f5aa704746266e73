find_package(hwy REQUIRED)
thence_test(learn thence_models hwy::hwy)

heddle_tests(heddle_window Qt6::Charts)

find_package(Qt6 REQUIRED COMPONENTS Charts)

heddle_tests(heddle_window Qt6::Charts)

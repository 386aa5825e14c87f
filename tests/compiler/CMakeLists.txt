heddle_tests(heddle_engine heddle_measure heddle_steps)

foreach(test cases c_front_end data_steps gpu_steps loop_steps optimiser samples)
    # isl has methods named foreach.
    target_compile_definitions(${test}_test PRIVATE QT_NO_FOREACH)
    add_dependencies(${test}_test heddle)
endforeach()

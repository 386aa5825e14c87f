heddle_tests(heddle_measure)

foreach(test capture checker command_line driver supervisor)
    add_dependencies(${test}_test heddle)
endforeach()

add_library(stand_in_cuda SHARED stand_in/cuda.cpp)
set_target_properties(stand_in_cuda PROPERTIES
    OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/stand_in)
target_link_libraries(driver_test PRIVATE stand_in_cuda)
target_compile_definitions(driver_test PRIVATE STAND_IN_FOLDER="$<TARGET_FILE_DIR:stand_in_cuda>")

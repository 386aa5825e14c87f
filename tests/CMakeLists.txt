find_package(Qt6 REQUIRED COMPONENTS Test)

add_subdirectory(compiler)
add_subdirectory(execution)
if(HEDDLE_IDE)
    add_subdirectory(window)
endif()

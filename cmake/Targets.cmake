# Makes the static library heddle_NAME from every source under FOLDER.
function(heddle_library name folder)
    cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_library(heddle_${name} STATIC ${sources})
    set_target_properties(heddle_${name} PROPERTIES LINKER_LANGUAGE CXX)
    target_include_directories(heddle_${name} PUBLIC ${PROJECT_SOURCE_DIR}/core)
    target_link_libraries(heddle_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

# Makes a Qt Test program from each *_test.cpp in the current folder, linked with the given libraries.
function(heddle_tests)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
    foreach(source ${sources})
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        set_target_properties(${name} PROPERTIES
            AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
        target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
        target_compile_definitions(${name} PRIVATE
            HEDDLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HEDDLE_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
        target_link_libraries(${name} PRIVATE ${ARGN} Qt6::Test)
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 900)
    endforeach()
endfunction()

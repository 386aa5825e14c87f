find_package(Boost REQUIRED CONFIG COMPONENTS context)

heddle_library(runtime .
    PUBLIC heddle_snapshot heddle_scalar
    PRIVATE heddle_frontend_c heddle_clang Boost::context ${CMAKE_DL_LIBS})
target_include_directories(heddle_runtime PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

target_compile_definitions(heddle_frontend_c PRIVATE HEDDLE_LLVM_FOLDER="${LLVM_INSTALL_PREFIX}")

# The headers that generated code includes travel inside the program, as {name, text} pairs.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/runtime/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(pairs "")
foreach(header ${headers})
    cmake_path(GET header FILENAME name)
    file(READ ${header} text)
    string(APPEND pairs "{\"${name}\", R\"heddle(${text})heddle\"},\n")
endforeach()
file(CONFIGURE OUTPUT runtime_headers.inc CONTENT "@pairs@" @ONLY)

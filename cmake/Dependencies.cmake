find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(isl REQUIRED IMPORTED_TARGET isl)

find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
find_library(CLANG_CPP clang-cpp REQUIRED HINTS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)

# libLLVM exports Polly's own copy of isl, so the real one has to come first on every link line.
add_library(heddle_clang INTERFACE)
target_include_directories(heddle_clang SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(heddle_clang INTERFACE PkgConfig::isl ${CLANG_CPP} LLVM)

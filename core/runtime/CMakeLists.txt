heddle_library(runtime . PUBLIC heddle_snapshot PRIVATE heddle_clang)

target_compile_definitions(heddle_frontend_c PRIVATE HEDDLE_LLVM_FOLDER="${LLVM_INSTALL_PREFIX}")

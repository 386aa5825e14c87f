heddle_library(runtime . PUBLIC heddle_snapshot PRIVATE heddle_clang)

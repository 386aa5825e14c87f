# One library per folder. A folder includes only folders listed above it.
heddle_library(base base PUBLIC fmt::fmt)
heddle_library(target target PUBLIC heddle_base)
heddle_library(recipe recipe PUBLIC heddle_base)
heddle_library(snapshot snapshot PUBLIC heddle_recipe heddle_target nlohmann_json::nlohmann_json)
heddle_library(scalar scalar PUBLIC heddle_base)
heddle_library(loop loop PUBLIC heddle_scalar heddle_recipe heddle_target PkgConfig::isl)
heddle_library(frontend_c frontend/c PUBLIC heddle_loop heddle_snapshot PRIVATE heddle_clang)
heddle_library(steps steps PUBLIC heddle_loop heddle_target)
heddle_library(cost cost PUBLIC heddle_loop)
heddle_library(codegen codegen PUBLIC heddle_loop heddle_snapshot)
add_subdirectory(runtime)
add_subdirectory(measure)
heddle_library(plan plan PUBLIC heddle_steps heddle_cost heddle_snapshot)
heddle_library(engine engine
    PUBLIC heddle_snapshot
    PRIVATE heddle_frontend_c heddle_plan heddle_codegen heddle_measure heddle_runtime)

find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(heddle_cli OBJECT ${sources})
target_compile_definitions(heddle_cli PRIVATE HEDDLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(heddle_cli PUBLIC heddle_engine heddle_measure PRIVATE CLI11::CLI11)

add_executable(heddle)
target_link_libraries(heddle PRIVATE heddle_cli)

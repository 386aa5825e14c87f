find_package(Qt6 REQUIRED COMPONENTS Widgets)

# Everything but main() is a library, so that the tests drive the very window that users get.
file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(heddle_window STATIC ${sources})
set_target_properties(heddle_window PROPERTIES AUTOMOC ON)
target_link_libraries(heddle_window PUBLIC heddle_views)
add_dependencies(heddle_window heddle) # Its engine.

file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/samples/*.c)
qt_add_resources(heddle_window samples PREFIX /samples BASE ${PROJECT_SOURCE_DIR}/samples FILES ${samples})

add_executable(heddle-ide main.cpp)
target_compile_definitions(heddle-ide PRIVATE HEDDLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(heddle-ide PRIVATE heddle_window)

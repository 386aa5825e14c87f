find_package(Qt6 6.4 REQUIRED COMPONENTS Charts Concurrent Svg Widgets)
pkg_check_modules(graphviz REQUIRED IMPORTED_TARGET libgvc)

find_package(KF6SyntaxHighlighting QUIET)
if(KF6SyntaxHighlighting_FOUND)
    set(highlighting KF6::SyntaxHighlighting)
else()
    # Version 5 built for Qt 6, as tools/setup installs it. The system's version 5 is for Qt 5.
    find_package(KF5SyntaxHighlighting REQUIRED PATHS /opt/heddle NO_DEFAULT_PATH)
    set(highlighting KF5::SyntaxHighlighting)
endif()

heddle_library(views .
    PUBLIC heddle_snapshot Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::Concurrent Qt6::Svg PkgConfig::graphviz ${highlighting})
target_include_directories(heddle_views PUBLIC ${PROJECT_SOURCE_DIR})
set_target_properties(heddle_views PROPERTIES AUTOMOC ON)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
file(GLOB definitions CONFIGURE_DEPENDS ${resources}/syntax/*.xml)
qt_add_resources(heddle_views icons PREFIX /icons BASE ${resources}/icons FILES ${icons})
qt_add_resources(heddle_views syntax PREFIX /org.kde.syntax-highlighting/syntax-addons
    BASE ${resources}/syntax FILES ${definitions})

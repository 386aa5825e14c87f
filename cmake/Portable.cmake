# The target `portable` makes heddle-portable.tar.xz: the command line, the samples and all that they need
# apart from glibc and NVIDIA's libraries. Clang and LLVM are linked statically, which leaves out most of them.

set(archives "")
foreach(folder core core/runtime core/measure)
    get_property(libraries DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
    list(APPEND core_libraries ${libraries})
    list(TRANSFORM libraries REPLACE "(.+)" "$<TARGET_FILE:\\1>")
    list(APPEND archives ${libraries})
endforeach()
file(GLOB llvm_archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)

# Clang asks for Polly, whose own copy of isl would clash with the real one. This is a plug-in that does nothing.
file(CONFIGURE OUTPUT no_polly.cpp CONTENT [[
#include <llvm/Passes/PassPlugin.h>
llvm::PassPluginLibraryInfo getPollyPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "Polly", "none", [](llvm::PassBuilder&) {}};
}
]])

find_package(Boost REQUIRED CONFIG COMPONENTS context)
add_executable(heddle_portable EXCLUDE_FROM_ALL $<TARGET_OBJECTS:heddle_cli> ${PROJECT_BINARY_DIR}/no_polly.cpp)
add_dependencies(heddle_portable ${core_libraries})
target_include_directories(heddle_portable SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(heddle_portable PRIVATE
    -Wl,--start-group ${archives} ${llvm_archives} -Wl,--end-group PkgConfig::isl fmt::fmt Boost::context z zstd)
# The old kind of run path also holds for the libraries' own dependencies.
target_link_options(heddle_portable PRIVATE -s LINKER:--gc-sections,--disable-new-dtags)
set_target_properties(heddle_portable PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY portable INSTALL_RPATH $ORIGIN/../lib BUILD_WITH_INSTALL_RPATH ON)

set(only_here COMPONENT portable EXCLUDE_FROM_ALL)
install(TARGETS heddle_portable RUNTIME_DEPENDENCY_SET portable RUNTIME DESTINATION bin ${only_here})
install(RUNTIME_DEPENDENCY_SET portable PRE_EXCLUDE_REGEXES ^ld-linux "^lib[cm][.]so"
    LIBRARY DESTINATION lib ${only_here})
install(FILES ${LLVM_LIBRARY_DIR}/libomp.so.5 DESTINATION lib ${only_here})
install(DIRECTORY ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include
    DESTINATION lib/clang/${LLVM_VERSION_MAJOR} ${only_here})
install(DIRECTORY samples DESTINATION . ${only_here})
install(CODE [[
    file(RENAME ${CMAKE_INSTALL_PREFIX}/bin/heddle_portable ${CMAKE_INSTALL_PREFIX}/bin/heddle)
    file(MAKE_DIRECTORY ${CMAKE_INSTALL_PREFIX}/heddle-sysroot)
    execute_process(
        COMMAND dpkg --listfiles libc6-dev linux-libc-dev
        COMMAND sed -n "s|^/\\(usr/include/.*\\.h\\)$|\\1|p"
        COMMAND tar --create --dereference --directory / --files-from -
        COMMAND tar --extract --directory ${CMAKE_INSTALL_PREFIX}/heddle-sysroot
        COMMAND_ERROR_IS_FATAL ANY)
]] ${only_here})

add_custom_target(portable
    COMMAND ${CMAKE_COMMAND} -E rm -rf portable/heddle-portable
    COMMAND ${CMAKE_COMMAND} --install . --component portable --prefix ${PROJECT_BINARY_DIR}/portable/heddle-portable
    COMMAND tar --create --use-compress-program "xz -T0" --file heddle-portable.tar.xz
            --directory portable heddle-portable
    DEPENDS heddle_portable
    VERBATIM)

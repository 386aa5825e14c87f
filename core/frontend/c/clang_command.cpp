#include "frontend/c/clang_command.h"

#include "base/files.h"

namespace heddle::c {

std::vector<std::string> clangCommand() {
    // The portable archive is laid out like an LLVM installation, and holds the C library's headers too.
    const std::filesystem::path archive = programFolder().parent_path();
    if (std::filesystem::exists(archive / "heddle-sysroot"))
        return {(archive / "bin/clang").string(), "--sysroot=" + (archive / "heddle-sysroot").string(),
                "-idirafter/usr/local/include", "-idirafter/usr/include"};
    return {HEDDLE_LLVM_FOLDER "/bin/clang"};
}

std::vector<std::string> sourceFlags(const Source& source) {
    // GCC 12 only warns of these, so programs that people rely on are full of them.
    std::vector<std::string> flags{"-xc",
                                   "-std=gnu17",
                                   "-Wno-error=implicit-function-declaration",
                                   "-Wno-error=implicit-int",
                                   "-Wno-error=int-conversion",
                                   "-Wno-error=incompatible-function-pointer-types",
                                   "-Wno-error=return-mismatch",
                                   "-Wno-error=return-type"};
    for (const std::string& folder : source.includeFolders) flags.insert(flags.end(), {"-I", folder});
    for (const std::string& define : source.defines) flags.insert(flags.end(), {"-D", define});
    return flags;
}

} // namespace heddle::c

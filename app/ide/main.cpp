#include "app/ide/main_window.h"
#include "app/ide/samples.h"
#include "base/files.h"
#include "views/common/text.h"
#include "views/settings/assignments.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <iostream>

namespace heddle {
namespace {

void declareOptions(QCommandLineParser& parser) {
    parser.setApplicationDescription("Explore how a compute kernel gets fast. Opening a file never runs it.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("file", "The C file to open. Default: a sample.", "[FILE]");
    parser.addPositionalArgument("others", "Further C files of the program.", "[OTHER.c...]");
    parser.addOptions({{"I", "Look for headers in <folder>.", "folder"},
                       {"D", "Define a macro.", "name[=value]"},
                       {"entry", "The function to optimise.", "name"},
                       {"target", "Default: cuda if there is a GPU.", "cpu|cuda"},
                       {"set", "Give a scalar parameter a value.", "name=value"},
                       {"input", "Read an array from a .npy file.", "name=file"},
                       {"exact", "Keep floating-point results bit for bit."}});
}

std::string absolute(const QString& path) { return QFileInfo(path).absoluteFilePath().toStdString(); }

Source settingsFrom(const QCommandLineParser& parser) {
    Source source{.defines = toStd(parser.values("D")),
                  .entry = parser.value("entry").toStdString(),
                  .settings = parseAssignments(parser.values("set")),
                  .inputs = parseAssignments(parser.values("input"))};
    for (const QString& file : parser.positionalArguments().mid(1))
        source.otherFiles.push_back(absolute(file));
    for (const QString& folder : parser.values("I")) source.includeFolders.push_back(absolute(folder));
    for (auto& [name, file] : source.inputs) file = absolute(toQt(file));
    return source;
}

std::optional<Target> targetFrom(const QCommandLineParser& parser) {
    if (!parser.isSet("target")) return std::nullopt;
    if (parser.value("target") == "cpu") return Target::Cpu;
    if (parser.value("target") == "cuda") return Target::Cuda;
    throw Error(Problem::InvalidInput, "--target is cpu or cuda");
}

int run(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setApplicationName("heddle-ide");
    QApplication::setApplicationVersion(HEDDLE_VERSION);
    QCommandLineParser parser;
    declareOptions(parser);
    if (!parser.parse(QApplication::arguments()))
        throw Error(Problem::InvalidInput, parser.errorText().toStdString());
    parser.process(application);

    const QStringList files = parser.positionalArguments();
    SourceFile file = files.empty() ? SourceFile::sample(firstSample) : SourceFile::load(files.front());
    MainWindow window(toQt((programFolder() / "heddle").string()));
    window.files().open(std::move(file), settingsFrom(parser), targetFrom(parser), parser.isSet("exact"));
    window.show();
    return QApplication::exec();
}

} // namespace
} // namespace heddle

int main(int argc, char** argv) {
    try {
        return heddle::run(argc, argv);
    } catch (const heddle::Error& error) {
        std::cerr << toText(error.diagnostics().front()) << '\n';
        return static_cast<int>(firstProblem(error.diagnostics()));
    }
}

#include "commands.h"
#include "measure/failure.h"
#include "measure/supervisor.h"
#include "measure/worker.h"
#include "text_output.h"

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace heddle::cli {
namespace {

using Command = int(const Options&);

/// Declares the commands and their options, and remembers which was chosen.
class Parser {
public:
    Parser() {
        m_app.set_version_flag("--version", "heddle " HEDDLE_VERSION);
        m_app.require_subcommand(0, 1);
        m_app.footer(
            "Exit status: 0 fine, 1 wrong result or run-time error, 2 bad input or usage, 3 step refused, "
            "4 unsupported.");
        CLI::App& running = add("run", run, "Compile, check and time");
        addProgram(running, false);
        addMeasuring(running);

        CLI::App& executing =
            add("exec", exec, "Run the program's own main with the optimised code in place");
        addProgram(executing, false);
        addTimeLimit(executing, "Stop the program after this long");
        executing.footer("Arguments after -- go to the program.");

        CLI::App& showing = add("show", show, "Print what the optimiser decided or generated; runs nothing");
        addProgram(showing, false);
        showing.add_option("--what", m_options.what, "What to print")
            ->required()
            ->check(CLI::IsMember(showable()));
        addJson(showing);

        CLI::App& comparing =
            add("compare", compare, "Time variants side by side (by default, none and auto)");
        addProgram(comparing, true);
        addMeasuring(comparing);

        CLI::App& testing = add("test", test, "Check each program against its reference, without timing it");
        addProgram(testing, true);
        testing.get_option("FILE")->description("Programs, or folders to search for them");
        addList(testing, "--with", m_options.linkedFiles, "FILE",
                "A further .c file to link into each program");
        addMeasuring(testing);

        addJson(add("doctor", doctor, "Say what was found: CPU, GPU, driver and NVRTC"));
        addTimeLimit(*add("engine", serveEngine, "Serve the window").group(""), "As for run");
        m_app.add_subcommand("worker", "Carry out one job")
            ->group("")
            ->callback([this] { measure::runWorker(m_keepStreams); })
            ->add_flag("--keep-streams", m_keepStreams);
    }

    int parseAndRun(std::vector<std::string> words) {
        if (const auto dashes = std::ranges::find(words, "--");
            dashes != words.end() && words.front() == "exec") {
            m_options.programArguments.assign(dashes + 1, words.end());
            words.erase(dashes, words.end());
        }
        std::ranges::reverse(words); // CLI11 takes them from the back.
        try {
            m_app.parse(words);
        } catch (const CLI::Success& request) {
            return m_app.exit(request);
        } catch (const CLI::ParseError& mistake) {
            throw Error(Problem::InvalidInput, fmt::format("{}; --help lists the options", mistake.what()));
        }
        if (m_chosen) return m_chosen(m_options);
        fmt::print(stderr, "{}", m_app.help());
        return static_cast<int>(Problem::InvalidInput);
    }

private:
    CLI::App& add(const char* name, Command* command, const char* help) {
        return *m_app.add_subcommand(name, help)->callback([this, command] { m_chosen = command; });
    }

    /// An option that takes one value each time it is given, as a compiler's do.
    static CLI::Option* addList(CLI::App& command, const char* name, std::vector<std::string>& values,
                                const char* kind, const char* help) {
        return command.add_option(name, values, help)->allow_extra_args(false)->type_name(kind);
    }

    void addProgram(CLI::App& command, bool severalVariants) {
        command
            .add_option("FILE", m_options.files, "The C file to optimise, then any others to link with it")
            ->required()
            ->type_name("");
        CLI::Option* target = addList(command, "--target", m_options.targets, "cpu|cuda",
                                      "Default: cuda if there is a GPU. Without one, cuda is emulated")
                                  ->check(CLI::IsMember({"cpu", "cuda"}).description(""));
        CLI::Option* recipe =
            addList(command, "--recipe", m_options.recipes, "auto|none|FILE",
                    "The optimiser's steps (default), the program as written, or a file's steps");
        if (!severalVariants)
            for (CLI::Option* option : {target, recipe}) option->expected(1);
        addList(command, "--step", m_options.steps, "TEXT", "A step to apply after the recipe");
        command.add_option("--entry", m_options.entry, "The function to optimise")->type_name("NAME");
        addList(command, "--set", m_options.settings, "NAME=VALUE",
                "Set a scalar parameter, and generate the inputs");
        command.add_flag("--exact", m_options.exact, "Round exactly as the source does");
        addList(command, "-I", m_options.includeFolders, "FOLDER", "Search here for headers");
        addList(command, "-D", m_options.defines, "NAME[=VALUE]", "Define a macro");
    }

    void addMeasuring(CLI::App& command) {
        addList(command, "--input", m_options.inputs, "NAME=FILE", "Read an array from a .npy file");
        addTimeLimit(command,
                     fmt::format("Stop any one run after this long (default {})", measure::defaultTimeLimit));
        addJson(command);
    }

    void addTimeLimit(CLI::App& command, const std::string& help) {
        command
            .add_option_function<double>(
                "--time-limit",
                [this](double seconds) {
                    if (!(seconds > 0)) throw CLI::ValidationError("--time-limit must be more than 0");
                    m_options.timeLimit = seconds;
                },
                help)
            ->type_name("SECONDS")
            ->envname("HEDDLE_TIME_LIMIT");
    }

    void addJson(CLI::App& command) {
        command.add_flag("--json", m_options.json, "Print JSON instead of text");
    }

    CLI::App m_app{"Heddle optimises C loop nests for the CPU and the GPU, and explains each step.",
                   "heddle"};
    Options m_options;
    Command* m_chosen = nullptr;
    bool m_keepStreams = false;
};

} // namespace
} // namespace heddle::cli

int main(int argc, char** argv) {
    try {
        const int status = heddle::cli::Parser().parseAndRun({argv + 1, argv + argc});
        if (std::fflush(stdout) != 0)
            throw heddle::Error(heddle::Problem::RunFailed, "cannot write the output");
        return status;
    } catch (const std::exception&) {
        return heddle::cli::complain(heddle::measure::currentFailure());
    }
}

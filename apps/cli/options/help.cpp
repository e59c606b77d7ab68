#include "options/groups.hpp"

#include <map>
#include <vector>

#include <fmt/core.h>

#include <tileloom/core/version.hpp>

namespace tileloom::cli {
namespace {

std::vector<const CLI::App*> commands_of(const CLI::App& app) {
    return app.get_subcommands([](const CLI::App*) { return true; });
}

std::vector<std::string> spellings_of(const CLI::Option& option) {
    std::vector<std::string> all;
    for (const std::string& name : option.get_snames()) all.push_back("-" + name);
    for (const std::string& name : option.get_lnames()) all.push_back("--" + name);
    return all;
}

bool takes_value(const CLI::Option& option) {
    return option.get_items_expected_max() > 0;
}

/// With spaces between them. Empty unless it takes one of a few words.
std::string choices_of(const CLI::Option& option) {
    const std::string kind = option.get_type_name();
    if (kind.find('|') == std::string::npos || kind != CLI::detail::to_lower(kind)) return {};
    return CLI::detail::join(CLI::detail::split(kind, '|'), " ");
}

std::string replaced(const std::string& text, const std::map<char, std::string>& spellings) {
    std::string result;
    for (const char letter : text)
        result += spellings.contains(letter) ? spellings.at(letter) : std::string(1, letter);
    return result;
}

std::string in_single_quotes(const std::string& text) {
    return "'" + replaced(text, {{'\'', R"('\'')"}}) + "'";
}

std::string roff(const std::string& text) {
    return R"(\&)" + replaced(text, {{'\\', R"(\e)"}, {'-', R"(\-)"}, {'\n', "\n\\&"}});
}

std::string bash_completions(const CLI::App& app) {
    std::string names = "--help --version";
    std::string cases;
    for (const CLI::App* command : commands_of(app)) {
        names.append(" ").append(command->get_name());
        std::string flags;
        for (const CLI::Option* option : command->get_options()) {
            const std::string choices = choices_of(*option);
            for (const std::string& flag : spellings_of(*option)) {
                flags.append(" ").append(flag);
                if (!choices.empty())
                    cases += fmt::format("        {}:{}:*) words='{}' ;;\n", command->get_name(),
                                         flag, choices);
            }
            if (option->get_positional() && !choices.empty())
                cases += fmt::format("        {0}:{0}:*) words='{1}' ;;\n", command->get_name(),
                                     choices);
        }
        cases +=
            fmt::format("        {}:*:-*) words='{}' ;;\n", command->get_name(), flags.substr(1));
    }
    return fmt::format(R"(_tileloom() {{
    local words=
    case ${{COMP_WORDS[1]}}:$3:$2 in
{}    esac
    ((COMP_CWORD == 1)) && words='{}'
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _tileloom tileloom
)",
                       cases, names);
}

std::string zsh_completions(const CLI::App& app) {
    const auto plain = [](const std::string& text) {
        return replaced(text, {{'[', R"(\[)"}, {']', R"(\])"}, {':', R"(\:)"}});
    };
    std::string names;
    std::string cases;
    for (const CLI::App* command : commands_of(app)) {
        names.append(" ").append(
            in_single_quotes(command->get_name() + ':' + command->get_description()));
        std::string operands = "_files";
        cases += fmt::format("    {}) _arguments", command->get_name());
        for (const CLI::Option* option : command->get_options()) {
            const std::string choices = choices_of(*option);
            const std::string action = choices.empty() ? "_files" : "(" + choices + ")";
            if (option->get_positional()) operands = action;
            for (const std::string& flag : spellings_of(*option)) {
                cases.append(" \\\n        ")
                    .append(in_single_quotes(
                        fmt::format("*{}[{}]{}", flag, plain(option->get_description()),
                                    takes_value(*option) ? ":value:" + action : "")));
            }
        }
        cases += fmt::format(" '*:argument:{}' ;;\n", operands);
    }
    return fmt::format(R"(#compdef tileloom
local -a commands=({})
if ((CURRENT == 2)); then
    _describe command commands
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       names, cases);
}

std::string fish_completions(const CLI::App& app) {
    std::string text;
    for (const CLI::App* command : commands_of(app)) {
        text += fmt::format("complete -c tileloom -f -n __fish_use_subcommand -a {} -d {}\n",
                            command->get_name(), in_single_quotes(command->get_description()));
        for (const CLI::Option* option : command->get_options()) {
            const std::string choices = choices_of(*option);
            if (option->get_positional() && choices.empty()) continue;
            text += fmt::format("complete -c tileloom -n '__fish_seen_subcommand_from {}'",
                                command->get_name());
            for (const std::string& name : option->get_snames()) text.append(" -s ").append(name);
            for (const std::string& name : option->get_lnames()) text.append(" -l ").append(name);
            if (!choices.empty()) text += fmt::format(" -f -a '{}'", choices);
            text += fmt::format("{} -d {}\n",
                                takes_value(*option) && !option->get_positional() ? " -r" : "",
                                in_single_quotes(option->get_description()));
        }
    }
    return text;
}

std::string manual_page(const CLI::App& app) {
    std::string text = fmt::format(R"(.TH TILELOOM 1 "" "Tileloom {}"
.SH NAME
tileloom \- generate, convert and draw tile maps
.SH SYNOPSIS
.B tileloom
.I COMMAND
.RI [ ARGUMENT ...]
.SH DESCRIPTION
{}
.SH COMMANDS
)",
                                   version(), roff(app.get_description()));
    for (const CLI::App* command : commands_of(app)) {
        text += fmt::format(".SS {}\n{}.\n", command->get_name(), roff(command->get_description()));
        for (const CLI::Option* option : command->get_options()) {
            if (option == command->get_help_ptr()) continue;
            const std::string name = option->get_positional()
                                         ? option->get_name()
                                         : CLI::detail::join(spellings_of(*option), ", ");
            const bool shows_kind =
                takes_value(*option) && (!option->get_positional() || !choices_of(*option).empty());
            text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(name),
                                shows_kind ? roff(option->get_type_name()) : "",
                                roff(option->get_description()));
        }
    }
    return text + ".SH NOTES\n.nf\n" + roff(app.get_footer()) + "\n.fi\n";
}

}  // namespace

std::string help_for(const CLI::App& app, const std::string& shell) {
    if (shell == "bash") return bash_completions(app);
    if (shell == "zsh") return zsh_completions(app);
    return shell == "fish" ? fish_completions(app) : manual_page(app);
}

}  // namespace tileloom::cli

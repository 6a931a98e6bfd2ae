#include "app/cli/commands.h"
#include "app/cli/terminal.h"

#include <format>
#include <set>

namespace contactscope {
namespace {

std::string roffText(const std::string& text)
{
    std::string escaped = "\\&";
    for (const char c : text) {
        if (c == '-') {
            escaped += "\\-";
        } else if (c == '\\') {
            escaped += "\\e";
        } else {
            escaped += c;
        }
    }
    return escaped;
}

std::string manualPage(const CLI::App& app)
{
    std::string page = std::format(
        ".\\\" -*- coding: utf-8 -*-\n.TH CONTACTSCOPE 1 \"\" \"Contactscope {}\"\n.SH NAME\n"
        "contactscope, contactscope\\-cli \\- explore face\\-to\\-face contact data\n.SH SYNOPSIS\n"
        ".B contactscope\n[INPUT...|PROJECT]\n.br\n.B contactscope\\-cli\nCOMMAND [INPUT...] "
        "[OPTIONS]\n"
        ".SH DESCRIPTION\n{}\nThe first opens a window; the second needs no display.\n.SH "
        "COMMANDS\n",
        CONTACTSCOPE_VERSION, roffText(app.get_description()));
    std::map<std::string, std::string> sharedSections;
    std::set<std::string> listed;
    for (const CLI::App* command :
         app.get_subcommands([](const CLI::App* each) { return !each->get_group().empty(); })) {
        page += std::format(".SS {}\n{}.\n", roffText(command->get_name()),
                            roffText(command->get_description()));
        for (const CLI::Option* option : command->get_options()) {
            const std::string& group = option->get_group();
            const std::string entry = std::format(
                ".TP\n.B {}\n{}\n",
                roffText(option->get_name()
                         + (option->get_positional() ? "" : " " + option->get_type_name())),
                roffText(option->get_description()));
            if (group == "Reading" || group == "Selection" || group == "Output") {
                sharedSections[group] += listed.insert(entry).second ? entry : "";
            } else if (option != command->get_help_ptr()) {
                page += entry;
            }
        }
    }
    for (const auto& [group, entries] : sharedSections) {
        page += std::format(".SH {} options\n{}", group, entries);
    }
    return page
           + ".SH ENVIRONMENT\n.TP\n.B CONTACTSCOPE_DATA\nA folder to search first for the "
             "catalogue's files.\n"
             ".TP\n.B CONTACTSCOPE_MIRROR\nAn address to download them from instead of their own.\n"
             ".SH EXIT STATUS\n0 done, 1 bad input, 2 bad usage, 130 interrupted.\n";
}

} // namespace

void addManualCommand(CLI::App& app)
{
    // Unlisted: the build runs it, so that the manual page cannot fall behind the flags.
    app.add_subcommand("manual-page")->group("")->callback([&app] { printOut(manualPage(app)); });
}

} // namespace contactscope

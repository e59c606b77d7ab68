#include <string_view>

#include <fmt/core.h>

#include <tileloom/core/text.hpp>
#include <tileloom/generator/inspect.hpp>

#include "invocation.hpp"

namespace tileloom::cli {
namespace {

struct StarterFile {
    std::string_view example;
    std::string_view path;
    std::string_view bytes;
};

#include "starter_files.inc"

/// Its comments then name files in its own folder.
std::string moved_recipe(const StarterFile& file) {
    std::string text(file.bytes);
    for (const std::string& folder :
         {std::string("../../docs/"), fmt::format("examples/{}/", file.example)}) {
        for (std::size_t at = text.find(folder); at != std::string::npos;
             at = text.find(folder, at))
            text.erase(at, folder.size());
    }
    return text;
}

Status write_starter(const std::filesystem::path& folder, std::string_view example) {
    OutputFiles files;
    const auto write = [&](std::string_view name, std::string_view bytes) -> Status {
        const Status made = create_folder((folder / name).parent_path());
        const auto sink = made ? files.open(folder / name) : made.error();
        return sink ? (*sink)(bytes) : sink.error();
    };
    Status written = write("recipe.schema.json", recipe_schema());
    for (const StarterFile& file : starter_files) {
        if (!written || file.example != example) continue;
        written = file.path == "recipe.yaml" ? write(file.path, moved_recipe(file))
                                             : write(file.path, file.bytes);
    }
    return written ? files.commit() : written;
}

}  // namespace

Status run_new(Invocation& invocation) {
    namespace fs = std::filesystem;
    const fs::path& folder = invocation.arguments.input;
    std::error_code ignored;
    if (fs::exists(folder, ignored) &&
        !(fs::is_directory(folder, ignored) && fs::is_empty(folder, ignored))) {
        return Error(ErrorCode::invalid_input, "it exists already, and is not an empty folder",
                     "choose another name", {to_utf8(folder)});
    }
    if (Status written = write_starter(folder, invocation.arguments.example); !written)
        return written;
    const std::string recipe = to_utf8(folder / "recipe.yaml");
    invocation.terminal.note(
        fmt::format("Wrote {} and its art. Next:\n  tileloom generate {} -o map.tmj -o map.png",
                    recipe, in_quotes(recipe)));
    return {};
}

}  // namespace tileloom::cli

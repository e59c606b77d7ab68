#include <set>
#include <span>

#include <tileloom/recipe/inspect.hpp>

#include "language/functions.hpp"
#include "language/shape.hpp"
#include "program/sections.hpp"

namespace tileloom {
namespace recipe {
namespace {

std::string table_row(std::initializer_list<std::string_view> cells) {
    std::string row = "|";
    for (const std::string_view cell : cells) {
        row += ' ';
        for (const char character : cell)
            row.append(character == '|' ? "\\" : "").append(1, character);
        row += " |";
    }
    return row + '\n';
}

std::string as_code(std::string_view text) {
    return '`' + std::string(text) + '`';
}

/// The keys of tables within it follow each key, as "outer.inner". Keys that an earlier row of the
/// page explains are only named.
class KeyTables {
public:
    std::string table_of(std::span<const Key> keys) {
        return "| key | value | default | meaning |\n| --- | --- | --- | --- |\n" +
               rows_of(keys, "");
    }

private:
    std::string rows_of(std::span<const Key> keys, const std::string& prefix) {
        std::string rows;
        std::string repeated;
        for (const Key& key : keys) {
            const std::string name = prefix + std::string(key.name);
            if (!explained_.emplace(key.name, key.about).second && !prefix.empty()) {
                repeated.append(repeated.empty() ? "" : ", ").append(as_code(key.name));
                continue;
            }
            std::string fallback = key.fallback.empty() ? "" : as_code(key.fallback);
            if (key.fallback == required) fallback = "needed";
            rows += table_row({as_code(name), describe(key.type), fallback, key.about});
            rows += inner_rows(key.type, name);
        }
        return repeated.empty()
                   ? rows
                   : rows +
                         table_row({as_code(prefix + '*'), "", "", "As above: " + repeated + '.'});
    }

    std::string inner_rows(const Type& type, const std::string& name) {
        std::string rows = rows_of(type.keys, name + '.');
        for (const Type& part : type.parts)
            rows += inner_rows(part, type.kind == Is::table ? name + ".NAME" : name);
        return rows;
    }

    std::set<std::pair<std::string_view, std::string_view>> explained_;
};

std::string function_table(bool measures) {
    std::string table = "| name | meaning |\n| --- | --- |\n";
    for (const Function& function : functions()) {
        if (!function.about.empty() && (function.nature == Function::Nature::measure) == measures)
            table += table_row({as_code(function.signature), function.about});
    }
    return table;
}

}  // namespace
}  // namespace recipe

std::string recipe_reference() {
    using namespace recipe;
    KeyTables tables;
    std::string page =
        "# Recipe reference\n\n`tileloom schema --reference` writes this page. "
        "[Recipes](recipes.md) explains the ideas.\n\n"
        "## The file\n\n" +
        tables.table_of(recipe_type().keys);
    page +=
        "\n## Steps\n\nEvery step also takes these keys.\n\n" + tables.table_of(type_of({}).keys);
    for (const StepKind& kind : step_kinds()) {
        const Key& first = kind.keys[0];
        const std::string_view example =
            kind.example.substr(0, kind.example.find_last_not_of('\n') + 1);
        page.append("\n### ")
            .append(first.name)
            .append("\n\n```yaml\n")
            .append(example)
            .append("\n```\n\n");
        page += tables.table_of(kind.keys);
    }
    page +=
        "\n## Functions\n\nAn argument with a question mark may be left out, and dots repeat.\n\n" +
        function_table(false);
    return page + "\n### Only under `require`\n\n" + function_table(true);
}

}  // namespace tileloom

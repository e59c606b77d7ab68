#include <algorithm>
#include <map>
#include <set>

#include <tileloom/core/text.hpp>
#include <tileloom/recipe/recipe.hpp>

#include "language/shape.hpp"
#include "program/sections.hpp"

namespace tileloom::recipe {
namespace {

constexpr std::size_t most_files = 256;

DocumentNode& member_of(DocumentNode& table, const DocumentNode& key) {
    table.kind = DocumentNode::Kind::table;
    const auto index = static_cast<std::size_t>(
        std::ranges::find(table.keys, key.text, &DocumentNode::text) - table.keys.begin());
    table.keys.resize(std::max(table.keys.size(), index + 1));
    table.items.resize(table.keys.size());
    table.keys[index] = key;
    return table.items[index];
}

void merge_table(const DocumentNode& from, DocumentNode& into) {
    std::map<std::string, std::size_t> places;
    for (const DocumentNode& key : into.keys) places.emplace(key.text, places.size());
    for (std::size_t index = 0; index < from.keys.size(); ++index) {
        const std::size_t place =
            places.emplace(from.keys[index].text, places.size()).first->second;
        into.keys.resize(places.size());
        into.items.resize(places.size());
        into.keys[place] = from.keys[index];
        into.items[place] = from.items[index];
    }
}

/// Lists grow, tables take each other's entries, and anything else is replaced.
void merge_section(const Key& key, const DocumentNode& from, DocumentNode& into) {
    if (key.type.kind == Is::table && !into.keys.empty()) {
        merge_table(from, into);
    } else if (key.type.kind == Is::list && key.name != "layers") {
        if (from.kind == DocumentNode::Kind::list) {
            into.items.insert(into.items.end(), from.items.begin(), from.items.end());
        } else if (from.kind != DocumentNode::Kind::nothing) {
            into.items.push_back(from);
        }
        into.kind = DocumentNode::Kind::list;
    } else {
        into = from;
    }
}

class Includer {
public:
    explicit Includer(Scope& scope) : scope_(scope) {}

    DocumentNode join(const DocumentNode& document) {
        joined_.file = document.file;
        joined_.anchors = document.anchors;
        add(document);
        return std::move(joined_);
    }

private:
    bool check_version(const DocumentNode& document) {
        const DocumentNode* version = document.find("tileloom");
        const std::string newest = std::to_string(recipe_version);
        if (!version) {
            scope_.fail(document.where(),
                        "a recipe needs the key \"tileloom\", which gives its version",
                        "start the file with \"tileloom: " + newest + '"');
        } else if (version->text != newest) {
            scope_.fail(version->where(),
                        "this Tileloom reads recipes of version " + newest + ", not " +
                            in_quotes(version->text),
                        "a newer Tileloom may read it");
        }
        return version != nullptr && version->text == newest;
    }

    void add(const DocumentNode& document) {
        if (!check_version(document) || !check_shape(scope_, recipe_type(), document, "a recipe"))
            return;
        open_.push_back(document.where().file);
        if (const DocumentNode* paths = document.find("include")) {
            if (paths->kind == DocumentNode::Kind::text) include(*paths);
            for (const DocumentNode& path : paths->items) include(path);
        }
        open_.pop_back();
        for (std::size_t index = 0; index < document.keys.size(); ++index) {
            const Key& key =
                *std::ranges::find(recipe_type().keys, document.keys[index].text, &Key::name);
            merge_section(key, document.items[index], member_of(joined_, document.keys[index]));
        }
    }

    void include(const DocumentNode& path) {
        if (++includes_ > most_files) {
            if (!scope_.failed())
                scope_.fail(path.where(), "the recipe has more than the limit of " +
                                              std::to_string(most_files) + " includes");
            return;
        }
        const auto document = scope_.files.document(path);
        if (!document) {
            scope_.fail(path.where(), document.error());
            return;
        }
        const std::string file = document->where().file;
        if (auto link = std::ranges::find(open_, file); link != open_.end()) {
            std::string cycle;
            for (; link != open_.end(); ++link) cycle.append(*link).append(" -> ");
            scope_.fail(path.where(), "the includes form a cycle: " + cycle + file);
        } else if (seen_.insert(file).second) {
            add(*document);
        }
    }

    Scope& scope_;
    DocumentNode joined_;
    std::vector<std::string> open_;
    std::set<std::string> seen_;
    std::size_t includes_ = 0;
};

}  // namespace

DocumentNode with_includes(Scope& scope, const DocumentNode& document) {
    return Includer(scope).join(document);
}

}  // namespace tileloom::recipe

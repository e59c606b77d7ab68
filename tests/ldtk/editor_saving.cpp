#include <cctype>
#include <cmath>

#include "ldtk/editor.hpp"

namespace tileloom::testing {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::string escaped_by_editor(const std::string& text) {
    return replaced(replaced(text, "\\", "\\\\"), "\n", "\\n");
}

/// In two passes, so that a backslash before "n" cannot survive.
std::string unescaped_by_editor(const std::string& text) {
    return replaced(replaced(text, "\\\\", "\\"), "\\n", "\n");
}

/// The editor's printer escapes only quotes.
Json printed_by_editor(const std::string& text) {
    if (text.size() > 1 && text.back() == 'f' &&
        text.find_first_not_of("-.0123456789") == text.size() - 1)
        return std::stod(text);
    const std::string one_line = replaced(replaced(replaced(text, "\n", " "), "\r", ""), "\t", " ");
    return Json::parse('"' + replaced(one_line, "\"", "\\\"") + '"');
}

void resave_note(Json& note) {
    if (note.is_string()) note = printed_by_editor(escaped_by_editor(unescaped_by_editor(note)));
}

class Tidier {
public:
    explicit Tidier(Json& project) : project_(project), style_(project.at("identifierStyle")) {}

    void run() {
        Json& definitions = project_["defs"];
        for (const char* kind : {"layers", "entities", "tilesets", "enums"}) {
            for (Json& definition : definitions[kind]) tidy_definition(definition, style_);
        }
        for (Json& field : definitions["levelFields"]) tidy_definition(field, "Free");
        for (Json& level : project_["levels"]) tidy_level(level);
        for (Json& world : project_["worlds"]) {
            world["identifier"] = printed_by_editor(world["identifier"]);
            for (Json& level : world["levels"]) tidy_level(level);
        }
    }

private:
    void tidy_definition(Json& definition, const std::string& style) {
        definition["identifier"] = tidy_identifier(definition["identifier"], style);
        resave_note(definition["doc"]);
        for (Json& field : definition["fieldDefs"]) tidy_definition(field, "Free");
        for (Json& custom : definition["customData"]) resave_note(custom["data"]);
        for (Json& tag : definition["tags"]) tag = tidy_identifier(tag);
        by_uid_[definition["uid"]] = &definition;
    }

    void tidy_level(Json& level) const {
        level["identifier"] = tidy_identifier(level["identifier"], style_);
        tidy_fields(level, project_["defs"]["levelFields"]);
        for (Json& layer : level["layerInstances"]) {
            layer["__identifier"] = by_uid_.at(layer["layerDefUid"])->at("identifier");
            for (Json& entity : layer["entityInstances"]) {
                const Json& definition = *by_uid_.at(entity["defUid"]);
                entity["__identifier"] = definition["identifier"];
                entity["__tags"] = definition["tags"];
                tidy_fields(entity, definition["fieldDefs"]);
            }
        }
    }

    /// Every owner gets every field.
    void tidy_fields(Json& owner, const Json& definitions) const {
        Json fields = Json::array();
        for (const Json& definition : definitions) {
            Json field{{"defUid", definition["uid"]}, {"realEditorValues", Json::array()}};
            for (const Json& old : owner["fieldInstances"]) {
                if (old["defUid"] == definition["uid"]) field = old;
            }
            field.update(
                {{"__identifier", definition["identifier"]}, {"__type", definition["__type"]}});
            tidy_values(field, definition);
            fields.push_back(field);
        }
        owner["fieldInstances"] = fields;
    }

    void tidy_values(Json& field, const Json& definition) const {
        Json& stored = field["realEditorValues"];
        Json& shown = field["__value"];
        const bool is_list = definition["isArray"];
        if (stored.empty()) shown = is_list ? Json::array() : default_of(definition);
        for (std::size_t i = 0; i < stored.size(); ++i)
            tidy_value(stored[i], is_list ? shown[i] : shown, definition);
    }

    static Json default_of(const Json& definition) {
        if (const Json own = definition.value("defaultOverride", Json()); !own.is_null())
            return own["params"][0];
        const Json zeros{{"F_Bool", false}, {"F_Color", "#000000"}, {"F_Int", 0}, {"F_Float", 0}};
        return definition["canBeNull"] == true
                   ? Json()
                   : zeros.value(definition["type"].get<std::string>(), Json());
    }

    void tidy_value(Json& stored, Json& shown, const Json& definition) const {
        if (stored.is_null()) {
            shown = default_of(definition);
            return;
        }
        const std::string type = definition["type"];
        Json& value = stored["params"][0];
        if (type == "F_Float") {
            const std::int64_t thousandths = std::llround(value.get<double>() * 1000);
            shown = static_cast<std::int32_t>(thousandths) / 1000.0;
        } else if (type == "F_Text" || type == "F_String") {
            const std::string text =
                type == "F_Text" ? unescaped_by_editor(value) : value.get<std::string>();
            shown = printed_by_editor(escaped_by_editor(text));
            value = printed_by_editor(escaped_by_editor(escaped_by_editor(text)));
        } else if (type.starts_with("F_Enum(")) {
            const Json& values = by_uid_.at(std::stoi(type.substr(7)))->at("values");
            const std::string wanted = tidy_identifier(value, style_);
            if (std::ranges::none_of(values, [&](const Json& one) { return one["id"] == wanted; }))
                stored = shown = nullptr;
        }
    }

    Json& project_;
    std::string style_;
    std::map<int, const Json*> by_uid_;
};

}  // namespace

std::string tidy_identifier(const std::string& identifier, const std::string& style) {
    std::string tidy;
    for (const unsigned char byte : identifier) {
        const bool leads = tidy.empty() || tidy == "_";
        const bool is_leading_digit =
            std::isdigit(byte) != 0 && leads && std::isdigit(identifier[0] & 0xff) != 0;
        if (std::isalnum(byte) != 0 && !is_leading_digit) {
            const bool is_capital = style == "Uppercase" || (style == "Capitalize" && leads);
            const int lowered = style == "Lowercase" ? std::tolower(byte) : byte;
            tidy += static_cast<char>(is_capital ? std::toupper(byte) : lowered);
        } else if (!tidy.ends_with('_')) {
            tidy += '_';
        }
    }
    return tidy;
}

Json saved_by_editor(Json project) {
    Tidier(project).run();
    return project;
}

}  // namespace tileloom::testing

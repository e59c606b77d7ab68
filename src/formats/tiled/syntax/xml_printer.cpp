#include <algorithm>
#include <sstream>

#include <pugixml.hpp>

#include "json/printer.hpp"
#include "text/escape.hpp"
#include "tiled/syntax/xml.hpp"
#include "tiled/syntax/xml_schema.hpp"

namespace tileloom::formats::tiled {
namespace {

bool is_xml_name(std::string_view name) {
    const auto starts = [](unsigned char letter) {
        return letter >= 0x80 || letter == '_' || ((letter | 32) >= 'a' && (letter | 32) <= 'z');
    };
    const auto follows = [&](unsigned char letter) {
        return starts(letter) || letter == '-' || letter == '.' || (letter >= '0' && letter <= ':');
    };
    return !name.empty() && starts(name.front()) && std::ranges::all_of(name, follows);
}

std::string spell(const json::Value& value) {
    const auto* text = value.as<std::string>();
    return text ? *text : json::to_text(value);
}

const json::Array& items_at(const json::Object& object, std::string_view key) {
    static const json::Array none;
    const json::Value* value = json::find(object, key);
    return value != nullptr && value->as<json::Array>() != nullptr ? *value->as<json::Array>()
                                                                   : none;
}

class XmlPrinter {
public:
    explicit XmlPrinter(const ByteSink& sink) : out_(sink) {}

    Result<XmlReport> run(const json::Object& root) {
        out_.write(R"(<?xml version="1.0" encoding="UTF-8"?>)");
        print(spell(*json::find(root, "type")), root);
        out_.write("\n");
        if (const Status written = out_.finish(); !written) return written.error();
        return report_;
    }

private:
    void new_line() { out_.write('\n' + std::string(depth_, ' ')); }

    void start_content() {
        if (std::exchange(tag_is_open_, false)) out_.write(">");
    }

    void open(std::string_view element) {
        start_content();
        new_line();
        out_.print("<{}", element);
        tag_is_open_ = true;
        ++depth_;
    }

    /// Space before the end tag would become part of a text.
    void close(std::string_view element, bool after_text = false) {
        --depth_;
        if (std::exchange(tag_is_open_, false)) return out_.write("/>");
        if (!after_text) new_line();
        out_.print("</{}>", element);
    }

    std::string quoted(const std::string& text) {
        report_.replaced_characters |= std::ranges::any_of(text, [](unsigned char letter) {
            return letter < ' ' && letter != '\t' && letter != '\n' && letter != '\r';
        });
        return xml_attribute(text);
    }

    void attribute(std::string_view name, const json::Value& value) {
        std::string text = spell(value);
        if (const bool* flag = value.as<bool>(); flag != nullptr && is_among(flag_attributes, name))
            text = *flag ? "1" : "0";
        if (name == "trans" && text.starts_with('#')) text.erase(0, 1);
        out_.print(" {}={}", name, quoted(text));
    }

    void text(const std::string& body) {
        const std::string escaped = quoted(body);
        start_content();
        out_.write(std::string_view(escaped).substr(1, escaped.size() - 2));
    }

    /// Prints the members whose keys are `prefix` and an attribute's name.
    void prefixed_attributes(const json::Object& object, const std::string& prefix) {
        for (const auto& [key, value] : object) {
            if (key.starts_with(prefix) && is_xml_name(key.substr(prefix.size())))
                attribute(key.substr(prefix.size()), value);
        }
    }

    void attributes(std::string_view element, const json::Object& object) {
        json::Object unknown;
        for (const auto& [key, value] : object) {
            const bool is_list = value.as<json::Array>() != nullptr;
            const bool is_value = key == "value" && is_property(element);
            if (is_structure(element, key) || (is_value && is_list)) continue;
            if (key == unknown_xml_key || key.find('@') != std::string::npos) continue;
            // A prefix that no namespace declares would make the whole file invalid.
            const std::size_t colon = key.find(':');
            const bool named =
                is_xml_name(key) && key != unknown_json_attribute &&
                (colon == std::string::npos || key.starts_with("xml") || declares(key, colon));
            const bool plain = !is_list && value.as<json::Object>() == nullptr &&
                               value.as<json::Numbers>() == nullptr && !value.is_null();
            if (key.starts_with("xmlns:")) namespaces_.push_back(key.substr(6));
            if (named && plain) attribute(key, value);
            const bool keeps_type = value.as<std::string>() != nullptr || is_value ||
                                    is_among(number_attributes, key) ||
                                    is_among(flag_attributes, key) || key == "version";
            if (!named || !plain || !keeps_type) unknown.push_back({key, value});
        }
        prefixed_attributes(object, "@");
        if (!unknown.empty()) attribute(unknown_json_attribute, json::to_text(unknown));
    }

    bool declares(const std::string& key, std::size_t colon) const {
        return is_among(namespaces_, std::string_view(key).substr(0, colon));
    }

    /// They are parsed again, since a JSON file may have held anything there.
    void unknown_elements(const json::Object& object, const std::string& prefix) {
        for (const json::Value& item : items_at(object, prefix + std::string(unknown_xml_key))) {
            pugi::xml_document document;
            document.load_string(spell(item).c_str(),
                                 pugi::parse_default | pugi::parse_comments | pugi::parse_fragment);
            std::ostringstream markup;
            document.print(markup, "", pugi::format_raw);
            start_content();
            new_line();
            out_.write(markup.str());
        }
    }

    void print(std::string_view element, const json::Object& object) {
        open(element);
        attributes(element, object);
        for (const Child& child : children) {
            if (!child.parent.empty() && child.parent != element) continue;
            const json::Value* value = json::find(object, child.key);
            if (value != nullptr || (child.nesting == Nesting::data)) print(child, value, object);
        }
        const json::Value* body = element == "text" ? json::find(object, "text") : nullptr;
        if (body) text(spell(*body));
        if (!body) unknown_elements(object, "");
        close(element, body != nullptr);
    }

    void print_each(std::string_view element, const json::Array& items) {
        for (const json::Value& item : items) {
            const auto* object = item.as<json::Object>();
            if (!object) continue;
            const std::string type = element == "layer" ? spell(*json::find(*object, "type")) : "";
            print(is_among(layer_elements, type) ? type : element, *object);
        }
    }

    void print(const Child& child, const json::Value* value, const json::Object& parent) {
        const json::Array& items = items_at(parent, child.key);
        if (child.nesting == Nesting::many) return print_each(child.element, items);
        if (child.nesting == Nesting::one) return print_each(child.element, {*value});
        if (child.nesting == Nesting::listed && items.empty()) return;
        if (child.nesting == Nesting::flag && spell(*value) != "true") return;

        const std::string prefix = std::string(child.element) + '@';
        open(child.element);
        for (const Merged& merged : merged_attributes) {
            const json::Value* held = json::find(parent, merged.key);
            if (merged.element == child.element && held != nullptr && !spell(*held).empty())
                attribute(merged.attribute, *held);
        }
        if (child.nesting == Nesting::points) attribute("points", spell_points(items));
        prefixed_attributes(parent, prefix);
        unknown_elements(parent, prefix);

        if (child.nesting == Nesting::listed) print_each(child.item, items);
        if (child.nesting == Nesting::image) embedded_image(parent);
        if (child.nesting == Nesting::data) cells(parent);
        close(child.element);
    }

    static std::string spell_points(const json::Array& points) {
        std::string text;
        Separator space(" ");
        for (const json::Value& point : points) {
            const json::Object& pair = *point.as<json::Object>();
            text += fmt::format("{}{},{}", space(), spell(*json::find(pair, "x")),
                                spell(*json::find(pair, "y")));
        }
        return text;
    }

    void embedded_image(const json::Object& parent) {
        const json::Value* bytes = json::find(parent, "imagedata");
        if (!bytes) return;
        open("data");
        attribute("encoding", "base64");
        text(spell(*bytes));
        close("data", true);
    }

    void cells(const json::Object& holder) {
        if (const json::Value* data = json::find(holder, "data")) {
            start_content();
            (*data->as<json::Stream>())(out_);
        }
        for (const json::Value& chunk : items_at(holder, "chunks")) {
            open("chunk");
            attributes("chunk", *chunk.as<json::Object>());
            cells(*chunk.as<json::Object>());
            close("chunk");
        }
    }

    TextOutput out_;
    std::size_t depth_ = 0;
    bool tag_is_open_ = false;
    std::vector<std::string> namespaces_;
    XmlReport report_;
};

}  // namespace

Result<XmlReport> print_xml(const json::Object& root, const ByteSink& sink) {
    return XmlPrinter(sink).run(root);
}

}  // namespace tileloom::formats::tiled

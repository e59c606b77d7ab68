#include <algorithm>
#include <set>
#include <sstream>

#include <pugixml.hpp>

#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/printer.hpp>
#include <tileloom/files/text/escape.hpp>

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

/// Empty if `holder` has no such member or is no object, as an unknown member may well be.
std::string spell_member(const json::Value& holder, std::string_view key) {
    const auto* members = holder.as<json::Object>();
    const json::Value* value = members ? json::find(*members, key) : nullptr;
    return value ? spell(*value) : "";
}

class XmlPrinter {
public:
    explicit XmlPrinter(const ByteSink& sink) : out_(sink) {}

    Result<bool> run(const json::Object& root) {
        out_.write(R"(<?xml version="1.0" encoding="UTF-8"?>)");
        unknown_elements(root, "document@");
        print(spell(*json::find(root, "type")), root);
        out_.write("\n");
        if (const Status written = out_.finish(); !written) return written.error();
        return replaced_characters_;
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
        names_in_tag_.clear();
        ++depth_;
    }

    /// Space before the end tag would become part of a text.
    void close(std::string_view element, bool after_text = false) {
        --depth_;
        if (std::exchange(tag_is_open_, false)) {
            out_.write("/>");
            return;
        }
        if (!after_text) new_line();
        out_.print("</{}>", element);
    }

    std::string quoted(const std::string& text) {
        replaced_characters_ |= std::ranges::any_of(text, [](unsigned char letter) {
            return letter < ' ' && letter != '\t' && letter != '\n' && letter != '\r';
        });
        return xml_attribute(text);
    }

    void attribute(std::string_view name, const json::Value& value) {
        names_in_tag_.emplace(name);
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

    /// A name used twice, or with a prefix that no namespace declares, makes the file invalid.
    bool can_name(const std::string& name) const {
        const std::size_t colon = name.find(':');
        const bool declared = colon == std::string::npos || name.starts_with("xml") ||
                              namespaces_.contains(name.substr(0, colon));
        return is_xml_name(name) && declared && name != unknown_json_attribute &&
               !names_in_tag_.contains(name);
    }

    /// Whether the parser makes such keys for the parts of an element that the JSON merges.
    static bool is_merged_key(std::string_view element, const std::string& key) {
        const std::size_t at = key.find('@');
        const std::string_view part = std::string_view(key).substr(0, at);
        return at != std::string::npos &&
               (part == "document" || std::ranges::any_of(children, [&](const Child& child) {
                    return child.element == part &&
                           (child.parent == element || child.parent.empty());
                }));
    }

    void attributes(std::string_view element, const json::Object& object) {
        for (const auto& [key, value] : object) {
            if (key.starts_with("xmlns:")) namespaces_.insert(key.substr(6));
        }
        json::Object unknown;
        for (const auto& [key, value] : object) {
            const bool is_list = value.as<json::Array>() != nullptr;
            const bool is_value = key == "value" && is_property(element);
            if (is_structure(element, key) || (is_value && is_list)) continue;
            if (key == unknown_xml_key || is_merged_key(element, key)) continue;
            const bool was_clash = key.starts_with('@') && is_structure(element, key.substr(1));
            const std::string name = key.substr(was_clash ? 1 : 0);
            const bool fits = can_name(name) && !is_list && value.as<json::Object>() == nullptr &&
                              value.as<json::Numbers>() == nullptr && !value.is_null();
            if (fits) attribute(name, value);
            const bool keeps_type = value.as<std::string>() != nullptr || is_value ||
                                    is_among(number_attributes, name) ||
                                    is_among(flag_attributes, name) || name == "version";
            if (!fits || !keeps_type) unknown.push_back({key, value});
        }
        if (!unknown.empty()) attribute(unknown_json_attribute, json::to_text(unknown));
    }

    /// The kept markup is parsed again, since a JSON file may have held any text under that key.
    void unknown_elements(const json::Object& object, const std::string& prefix) {
        for (const json::Value& item : items_at(object, prefix + std::string(unknown_xml_key))) {
            pugi::xml_document document;
            document.load_string(spell(item).c_str(),
                                 pugi::parse_default | pugi::parse_comments | pugi::parse_fragment);
            std::ostringstream markup;
            document.print(markup, "", pugi::format_raw);
            if (depth_ == 0 && !document.document_element().empty()) continue;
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
            if ((value != nullptr && !value->is_null()) || child.nesting == Nesting::data)
                print(child, value, object);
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
            const std::string type = element == "layer" ? spell_member(item, "type") : "";
            print(is_among(layer_elements, type) ? type : element, *object);
        }
    }

    void print(const Child& child, const json::Value* value, const json::Object& parent) {
        const json::Array& items = items_at(parent, child.key);
        if (child.nesting == Nesting::many) {
            print_each(child.element, items);
            return;
        }
        if (child.nesting == Nesting::one) {
            print_each(child.element, {*value});
            return;
        }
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
        for (const auto& [key, held] : parent) {
            if (key.starts_with(prefix) && can_name(key.substr(prefix.size())))
                attribute(key.substr(prefix.size()), held);
        }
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
            text +=
                fmt::format("{}{},{}", space(), spell_member(point, "x"), spell_member(point, "y"));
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
        if (const auto* data = json::member_as<json::Stream>(holder, "data")) {
            start_content();
            (*data)(out_);
        }
        for (const json::Object* chunk : objects_at(holder, "chunks")) {
            open("chunk");
            attributes("chunk", *chunk);
            cells(*chunk);
            close("chunk");
        }
    }

    TextOutput out_;
    std::size_t depth_ = 0;
    bool tag_is_open_ = false;
    std::set<std::string> names_in_tag_;
    std::set<std::string> namespaces_;
    bool replaced_characters_ = false;
};

}  // namespace

Result<bool> print_xml(const json::Object& root, const ByteSink& sink) {
    return XmlPrinter(sink).run(root);
}

}  // namespace tileloom::formats::tiled

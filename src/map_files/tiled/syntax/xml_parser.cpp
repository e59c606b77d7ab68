#include <algorithm>
#include <charconv>
#include <sstream>

#include <pugixml.hpp>

#include <tileloom/core/text.hpp>
#include <tileloom/files/json/fields.hpp>
#include <tileloom/files/json/members.hpp>
#include <tileloom/files/json/parser.hpp>

#include "tiled/syntax/xml.hpp"
#include "tiled/syntax/xml_schema.hpp"

namespace tileloom::formats::tiled {
namespace {

bool is_space(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

bool is_text(pugi::xml_node node) {
    return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata;
}

std::string text_in(pugi::xml_node element) {
    std::string text;
    for (const pugi::xml_node node : element.children()) {
        if (is_text(node)) text += node.value();
    }
    return text;
}

const Child* find_child(std::string_view parent, std::string_view element) {
    const bool takes_layers = parent == "map" || parent == "group";
    if (takes_layers && is_among(layer_elements, element)) element = "layer";
    const auto found = std::ranges::find_if(children, [&](const Child& child) {
        return child.element == element && (child.parent.empty() || child.parent == parent);
    });
    return found == children.end() ? nullptr : &*found;
}

class XmlParser {
public:
    explicit XmlParser(const SourceText& source) : source_(source), buffer_(source.text()) {}

    Result<json::Value> run() {
        pugi::xml_document document;
        const pugi::xml_parse_result parsed = document.load_buffer_inplace(
            buffer_.data(), buffer_.size(),
            pugi::parse_default | pugi::parse_comments | pugi::parse_ws_pcdata_single,
            pugi::encoding_utf8);
        if (!parsed) {
            const bool at_end = static_cast<std::size_t>(parsed.offset) + 2 >= buffer_.size();
            return source_.error(parsed.offset,
                                 std::string("this is not valid XML: ") + parsed.description(),
                                 at_end ? "was the file cut short?" : "");
        }
        json::Value root = convert(document.document_element(), 0);
        for (const pugi::xml_node node : document.children()) {
            if (node.type() == pugi::node_comment)
                keep_unknown(node, "document@", *root.as<json::Object>());
        }
        if (fault_) return fault_.error();
        return root;
    }

private:
    /// The parser works in place, so its strings tell where they were.
    std::size_t offset_of(const char* text) const {
        const bool inside = !std::less()(text, buffer_.data()) &&
                            std::less()(text, buffer_.data() + buffer_.size());
        return inside ? text - buffer_.data() : 0;
    }
    std::size_t offset_of(pugi::xml_node element) const {
        return std::max<std::size_t>(offset_of(element.name()), 1) - 1;
    }

    static json::Value placed(json::Value value, std::size_t offset) {
        value.offset = offset;
        return value;
    }

    json::Value convert(pugi::xml_node element, std::size_t depth) {
        const std::string_view name = element.name();
        json::Object object;
        if (depth > json::max_depth) {
            fault_.report(source_.error(offset_of(element), "elements are nested too deep"));
            return object;
        }
        if (names_its_type(name) || depth == 0)
            object.push_back({"type", name == "layer" ? "tilelayer" : name});
        add_attributes(element, object);
        for (const pugi::xml_node node : element.children()) {
            if (const Child* child = find_child(name, node.name())) {
                add_child(*child, node, object, depth + 1);
            } else {
                keep_unknown(node, "", object);
            }
        }
        if (name == "text") object.push_back({"text", text_in(element)});
        if (is_property(name) && json::find(object, "value") == nullptr) {
            if (std::string text = text_in(element); !text.empty())
                object.push_back({"value", placed(std::move(text), offset_of(element))});
        }
        return placed(std::move(object), offset_of(element));
    }

    json::Value value_of(pugi::xml_attribute attribute) const {
        const std::string_view name = attribute.name();
        json::Value value = attribute.value();
        if (is_among(number_attributes, name)) {
            if (const auto whole = json::whole_in(value)) {
                value = *whole;
            } else if (const auto number = json::number_in(value)) {
                value = *number;
            }
        } else if (is_among(flag_attributes, name)) {
            if (const auto whole = json::whole_in(value)) value = *whole != 0;
        }
        return placed(std::move(value), offset_of(attribute.value()));
    }

    void add_attributes(pugi::xml_node element, json::Object& object) const {
        json::Object typed;
        for (const pugi::xml_attribute attribute : element.attributes()) {
            const std::string name = attribute.name();
            if (name == unknown_json_attribute) {
                auto parsed = json::parse(SourceText({}, attribute.value()));
                if (parsed && parsed->as<json::Object>() != nullptr)
                    typed = *parsed->as<json::Object>();
                continue;
            }
            const bool clashes = is_structure(element.name(), name);
            object.push_back({clashes ? '@' + name : name, value_of(attribute)});
        }
        for (json::Member& member : typed)
            json::set(object, member.key, placed(std::move(member.value), offset_of(element)));
    }

    static void keep_unknown(pugi::xml_node node, const std::string& prefix, json::Object& object) {
        if (is_text(node)) return;
        std::ostringstream text;
        node.print(text, "", pugi::format_raw);
        list_at(object, prefix + std::string(unknown_xml_key)).emplace_back(text.str());
    }

    /// For an element that is no object in the JSON. `own` names what the caller reads itself.
    void merge(pugi::xml_node element, json::Object& object,
               std::initializer_list<std::string_view> own) const {
        const std::string prefix = std::string(element.name()) + '@';
        for (const pugi::xml_attribute attribute : element.attributes()) {
            if (is_among(own, attribute.name())) continue;
            std::string key = prefix + attribute.name();
            for (const Merged& known : merged_attributes) {
                if (known.element == element.name() && known.attribute == attribute.name())
                    key = known.key;
            }
            object.push_back({key, value_of(attribute)});
        }
        for (const pugi::xml_node node : element.children()) {
            if (!is_among(own, node.name())) keep_unknown(node, prefix, object);
        }
    }

    void add_child(const Child& child, pugi::xml_node node, json::Object& object,
                   std::size_t depth) {
        const std::size_t offset = offset_of(node);
        switch (child.nesting) {
            case Nesting::one: json::set(object, child.key, convert(node, depth)); return;
            case Nesting::many:
                list_at(object, child.key, offset).push_back(convert(node, depth));
                return;
            case Nesting::listed:
                for (const pugi::xml_node item : node.children()) {
                    if (item.name() == child.item)
                        list_at(object, child.key, offset).push_back(convert(item, depth));
                }
                merge(node, object, {child.item});
                return;
            case Nesting::flag:
                json::set(object, child.key, true);
                merge(node, object, {});
                return;
            case Nesting::points:
                json::set(object, child.key, points_in(node.attribute("points").value()));
                merge(node, object, {"points"});
                return;
            case Nesting::image:
                json::set(object, child.key, placed("", offset));
                if (const pugi::xml_node data = node.child("data"))
                    json::set(object, "imagedata", placed(text_in(data), offset_of(data)));
                merge(node, object, {"data"});
                return;
            case Nesting::data: add_data(node, object); return;
        }
    }

    json::Value points_in(const char* text) const {
        const std::size_t offset = offset_of(text);
        json::Array points;
        std::istringstream pairs(text);
        for (std::string pair; pairs >> pair;) {
            const std::size_t comma = std::min(pair.find(','), pair.size());
            const std::string y = pair.substr(std::min(comma + 1, pair.size()));
            points.push_back(placed(json::Object{{"x", placed(pair.substr(0, comma), offset)},
                                                 {"y", placed(y, offset)}},
                                    offset));
        }
        return placed(std::move(points), offset);
    }

    void add_data(pugi::xml_node data, json::Object& layer) {
        const std::string_view encoding = data.attribute("encoding").value();
        merge(data, layer, {"chunk", "tile"});
        if (encoding.empty()) json::set(layer, "encoding", "xml");
        if (!data.child("chunk")) {
            json::set(layer, "data", cells_in(data, encoding));
            return;
        }
        for (const pugi::xml_node node : data.children("chunk")) {
            json::Object chunk;
            add_attributes(node, chunk);
            chunk.push_back({"data", cells_in(node, encoding)});
            list_at(layer, "chunks", offset_of(data))
                .push_back(placed(std::move(chunk), offset_of(node)));
        }
    }

    json::Value cells_in(pugi::xml_node element, std::string_view encoding) {
        if (!encoding.empty() && encoding != "csv")
            return placed(text_in(element), offset_of(element));
        json::Numbers gids;
        for (const pugi::xml_node node : element.children()) {
            if (is_text(node) && !encoding.empty()) add_csv(node.value(), gids);
            if (node.name() != std::string_view("tile")) continue;
            const std::size_t before = gids.size();
            add_csv(node.attribute("gid").value(), gids);
            gids.resize(before + 1);
        }
        return placed(std::move(gids), offset_of(element));
    }

    void add_csv(const char* text, json::Numbers& gids) {
        const std::string_view all = text;
        if (gids.empty()) gids.reserve(std::ranges::count(all, ',') + 1);
        const char* const end = text + all.size();
        const char* at = std::find_if_not(text, end, is_space);
        while (at != end) {
            std::uint32_t gid = 0;
            const auto [stop, error] = std::from_chars(at, end, gid);
            if (error != std::errc{} || (*stop != ',' && stop != end && !is_space(*stop))) {
                refuse_csv(all, at);
                return;
            }
            gids.push_back(gid);
            at = stop;
            while (is_space(*at)) ++at;
            if (*at == ',') ++at;
            while (is_space(*at)) ++at;
        }
    }

    void refuse_csv(std::string_view all, const char* at) {
        // The parser has dropped each carriage return before a line feed; the source has not.
        std::size_t offset = offset_of(&all.front());
        for (const char* passed = &all.front(); passed != at; ++passed)
            offset += source_.text().substr(offset).starts_with("\r\n") ? 2 : 1;
        const std::string_view rest = all.substr(at - &all.front());
        fault_.report(source_.error(
            offset, in_quotes(rest.substr(0, rest.find_first_of(", \n"))) + " is not a tile's gid",
            "a gid is a whole number from 0 to 4294967295"));
    }

    const SourceText& source_;
    std::string buffer_;
    json::Fault fault_;
};

}  // namespace

Result<json::Value> parse_xml(const SourceText& source) {
    return XmlParser(source).run();
}

}  // namespace tileloom::formats::tiled

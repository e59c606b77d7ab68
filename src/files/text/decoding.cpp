#include <tileloom/files/text/decoding.hpp>

#include <algorithm>
#include <sstream>

#include <simdjson.h>
#include <utf8.h>
#include <pugixml.hpp>

#include <tileloom/core/text.hpp>
#include <tileloom/formats/files.hpp>

namespace tileloom {

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

}  // namespace tileloom

namespace tileloom::formats {
namespace {

/// pugixml reads the XML and writes it as UTF-8, with all its line breaks but those inside tags.
Result<SourceText> transcode_xml(std::string file, std::string bytes) {
    constexpr unsigned verbatim = pugi::parse_fragment | pugi::parse_ws_pcdata | pugi::parse_cdata |
                                  pugi::parse_comments | pugi::parse_pi | pugi::parse_declaration |
                                  pugi::parse_doctype;
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(bytes.data(), bytes.size(), verbatim);
    // Values are written between double quotes, whichever kind they had.
    document.find_node([](pugi::xml_node node) {
        for (pugi::xml_attribute attribute : node.attributes()) {
            std::string value;
            for (const char byte : std::string_view(attribute.value()))
                value += byte == '"' ? "&quot;" : std::string(1, byte);
            attribute.set_value(value.c_str());
        }
        return false;
    });
    std::ostringstream stream;
    document.print(stream, "", pugi::format_raw | pugi::format_no_escapes);
    auto source = decode_text(file, stream.str());
    if (!source || !is_xml(*source)) return decode_text(std::move(file), std::move(bytes));
    if (parsed) return source;
    // The tree ends where the fault is.
    return Error(ErrorCode::invalid_input,
                 std::string("this is not valid XML: ") + parsed.description(), {},
                 {file, source->locate(source->text().size()).line});
}

}  // namespace

Result<SourceText> decode_text(std::string file, std::string bytes) {
    if (utf8::starts_with_bom(bytes.begin(), bytes.end())) bytes.erase(0, std::size(utf8::bom));
    SourceText source(std::move(file), std::move(bytes));
    const std::string_view text = source.text();
    // A zero byte is valid as UTF-8, but no text starts with one.
    const bool starts_as_text = text.substr(0, 4).find('\0') == std::string_view::npos;
    // simdjson is many times quicker, but only utfcpp says where.
    if (starts_as_text && simdjson::validate_utf8(text)) return source;
    const std::size_t fault = starts_as_text ? utf8::find_invalid(text) : 0;
    return source.error(fault, "this is not UTF-8 text",
                        fault == 0 ? "if the file is text, save it as UTF-8" : "save it as UTF-8");
}

Result<SourceText> decode_text_or_xml(std::string file, std::string bytes) {
    constexpr std::size_t longest_declaration = 256;
    pugi::xml_document head;
    const pugi::xml_parse_result parsed = head.load_buffer(
        bytes.data(), std::min(bytes.size(), longest_declaration), pugi::parse_declaration);
    if (parsed.encoding != pugi::encoding_utf8)
        return transcode_xml(std::move(file), std::move(bytes));

    // pugixml takes an encoding that it does not know for UTF-8, which is right only for ASCII.
    const std::string declared = head.child("xml").attribute("encoding").as_string("UTF-8");
    const std::string name = lower_case(declared);
    if (bytes.starts_with("<?xml") && !name.starts_with("utf") && !name.ends_with("ascii")) {
        const std::size_t fault =
            std::ranges::find_if(bytes, [](unsigned char byte) { return byte > 0x7f; }) -
            bytes.begin();
        if (fault < bytes.size())
            return SourceText(std::move(file), std::move(bytes))
                .error(fault, "text in " + in_quotes(declared) + " cannot be read",
                       R"(save it as UTF-8, and write encoding="UTF-8" in its first line)");
    }
    return decode_text(std::move(file), std::move(bytes));
}

}  // namespace tileloom::formats

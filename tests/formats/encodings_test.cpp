#include <utf8.h>

#include <tileloom/formats/map_file.hpp>

#include "recipes/support.hpp"

namespace tileloom::testing {
namespace {

const std::string byte_order_mark = "\xef\xbb\xbf";

template <typename Units>
std::string bytes_of(const Units& units, bool big_endian) {
    constexpr std::size_t width = sizeof(units[0]);
    std::string bytes;
    for (const char32_t unit : units) {
        for (std::size_t i = 0; i < width; ++i)
            bytes += static_cast<char>(unit >> 8 * (big_endian ? width - 1 - i : i));
    }
    return bytes;
}

/// UTF-16 and UTF-32, in both byte orders, with and without a mark.
std::vector<std::string> wide_forms_of(const std::string& text) {
    std::vector<std::string> forms;
    for (const std::string& whole : {text, byte_order_mark + text}) {
        for (const bool big_endian : {false, true}) {
            forms.push_back(bytes_of(utf8::utf8to16(whole), big_endian));
            forms.push_back(bytes_of(utf8::utf8to32(whole), big_endian));
        }
    }
    return forms;
}

std::vector<std::string> unicode_forms_of(const std::string& text) {
    std::vector<std::string> forms = wide_forms_of(text);
    forms.insert(forms.end(), {text, byte_order_mark + text});
    return forms;
}

std::string declaring(const std::string& encoding) {
    return "<?xml version='1.0' encoding='" + encoding + "'?>\r\n";
}

std::string tmx_of(const std::string& inside) {
    return "<map width='1' height='1' tilewidth='8' tileheight='8'>\r\n" + inside + "\r\n</map>";
}

Result<MapFile> map_in(const std::string& bytes, MemoryFiles others = {}) {
    others["m"] = bytes;
    return load_map_file("m", {.read = reader_of(std::move(others))});
}

Result<Recipe, RecipeError> recipe_in(const std::string& bytes) {
    return load_recipe("r.yaml", {}, reader_of({{"r.yaml", bytes}}));
}

template <typename Loaded>
std::string refusal_of(const Loaded& loaded) {
    return loaded ? "no error" : to_string(loaded.error());
}

void expect_advice(const std::string& message, const std::string& place) {
    EXPECT_TRUE(message.starts_with(place + ": error: ")) << message;
    EXPECT_TRUE(contains(message, "save it as UTF-8"));
    EXPECT_TRUE(utf8::is_valid(message));
}

TEST(Encodings, XmlIsReadInEveryFormOfUnicode) {
    const std::string map = tmx_of(
        "<!-- é --><group name='\"é\" &amp; 上🌲'><properties><property name='p'>a&#13;\r\n"
        "<![CDATA[<b>]]></property></properties></group>");
    for (const std::string& bytes : unicode_forms_of(declaring("UTF-16") + map)) {
        const MapFile file = checked(map_in(bytes));
        const Layer& group = file.maps.at(0).layers().front();
        EXPECT_EQ(group.name, "\"é\" & 上🌲");
        EXPECT_EQ(group.properties.get<std::string>("p"), "a\r\n<b>");
    }
    for (const std::string& bytes : unicode_forms_of("<set><tiles><tile name='上'/></tiles></set>"))
        EXPECT_EQ(model_of(bytes).rules.name(0), "上 0");
}

TEST(Encodings, XmlIsReadInLatin1IfItSaysSo) {
    const std::string head = declaring("ISO-8859-1");
    const MapFile file = checked(map_in(head + tmx_of("<group name='caf\xe9 \xc3\xa9'/>")));
    EXPECT_EQ(file.maps.at(0).layers().front().name, "café Ã©");
    EXPECT_EQ(model_of(head + "<set><tiles><tile name='\xe9'/></tiles></set>").rules.name(0),
              "é 0");
}

TEST(Encodings, XmlThatDeclaresAnotherMustBeAscii) {
    for (const char* encoding : {"windows-1252", "Shift_JIS", "runic"}) {
        const std::string head = declaring(encoding);
        EXPECT_TRUE(map_in(head + tmx_of("<group name='caf&#233;'/>")));
        EXPECT_TRUE(map_in(byte_order_mark + head + tmx_of("<group name='café'/>")));
        // The second is valid UTF-8 by chance.
        for (const std::string name : {"\xe9", "\xc3\xa9"}) {
            const std::string group = "<group name='" + name + "'/>";
            const std::string set = "<set><tiles>\n<tile name='" + name + "'/></tiles></set>";
            expect_advice(refusal_of(map_in(head + tmx_of(group))), "m:3:14");
            expect_advice(error_of(head + set), "set.txt:3:13");
        }
    }
}

TEST(Encodings, RecipesAreReadInEveryFormOfUnicode) {
    for (const std::string& bytes : unicode_forms_of(
             "tileloom: 1\r\n# é\r\nsteps:\r\n  - {pick: it, properties: {a: 上🌲, b: 'é'}}\r\n")) {
        EXPECT_EQ(checked(generate(checked(recipe_in(bytes)), 1)).entities.at(0).properties,
                  (rules::Attributes{{"a", std::string("上🌲")}, {"b", std::string("é")}}));
    }
}

TEST(Encodings, FaultsKeepTheirLinesInEveryFormOfUnicode) {
    const auto expect_line = [](const std::string& text, auto load, const std::string& place) {
        for (const std::string& bytes : unicode_forms_of(text))
            EXPECT_TRUE(contains(refusal_of(load(bytes)), place)) << text;
    };
    const auto as_map = [](const std::string& bytes) { return map_in(bytes); };
    const std::string map_head = "<group name='上上'/>\n\n";
    expect_line(tmx_of(map_head + "<group opacity='half'/>"), as_map, "m:4:");
    expect_line(tmx_of(map_head + "<group name=a/>\n\n"), as_map, "m:4:");
    for (const char* fault : {"stepz: []", "a: b: c", "size:\u00a04", "a: \"b\nc: d"})
        expect_line("tileloom: 1\n# 上上\n\n" + std::string(fault) + "\n", recipe_in, "r.yaml:4:");
}

TEST(Encodings, AWideRecipeIsRefusedWhereYamlCppWouldMisreadIt) {
    for (const std::string& bytes : wide_forms_of("tileloom: 1\nsteps: {set: a, where: ! true}"))
        expect_advice(refusal_of(recipe_in(bytes)), "r.yaml:1:1");
}

TEST(Encodings, OtherTextIsRefusedAtItsFirstStrayByte) {
    const std::string json = "{\"é\":\r\n \"é\xe9\"}";
    const std::string xml = "<a>\n<!-- \x93 --></a>";
    const std::string yaml = "tileloom: 1\n# caf\xe9\n";
    expect_advice(refusal_of(map_in(json)), "m:2:4");
    expect_advice(refusal_of(map_in(byte_order_mark + json)), "m:2:4");
    expect_advice(refusal_of(map_in(declaring("UTF-8") + xml)), "m:3:6");
    expect_advice(refusal_of(map_in(tmx_of("<tileset firstgid='1' source='t.tsx'/><layer width='1' "
                                           "height='1'><data encoding='csv'>1</data></layer>"),
                                    {{"t.tsx", xml}})),
                  "t.tsx:2:6");
    expect_advice(error_of(json), "set.txt:2:4");
    expect_advice(error_of(xml), "set.txt:2:6");
    expect_advice(refusal_of(recipe_in(yaml)), "r.yaml:2:6");
    expect_advice(refusal_of(compile_recipe("include: b.yaml", {}, {{"b.yaml", yaml}})),
                  "b.yaml:2:6");
}

TEST(Encodings, JsonAndJavaScriptAreOnlyUtf8) {
    for (const std::string& bytes : wide_forms_of(R"({"tiles": [], "a": "<b/>"})")) {
        expect_advice(refusal_of(map_in(bytes)), "m:1:1");
        expect_advice(error_of(bytes), "set.txt:1:1");
    }
}

}  // namespace
}  // namespace tileloom::testing

#include "formats/in_memory.hpp"

namespace tileloom::testing {
namespace {

const std::string body = R"({
  // One tile.
  tiles: [ /* up, right, down, left */
    { edges: ['A', "A", `A`, 'A',], name: 'é', exceptions: undefined, weight: 2.5, },
  ],
})";

void expect_the_one_tile(const std::string& text) {
    SCOPED_TRACE(text);
    const TileModel model = model_of(text);
    ASSERT_EQ(model.rules.tile_count(), 1U);
    EXPECT_EQ(model.rules.name(0), "é");
    EXPECT_EQ(model.rules.weight(0), 2.5);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

TEST(BlazinSyntax, EveryWayOfExportingLoads) {
    for (const char* form :
         {"@", "export const definition = @", "export default @;", "module.exports = @;\n",
          "'use strict';\nmodule.exports = @", "// hello\n\"use strict\"\nexport let rules = @",
          "const d = @;\nexport default d;", "const d = @\nexport { d as definition, d };",
          "var d = @; module.exports = { d };", "exports.definition = @", "module.exports.d = @",
          "#!/usr/bin/env node\nconst unexported = @", "export const size = 5, d = @",
          "export const other = { tiles: [] }; export default @"}) {
        expect_the_one_tile(replaced(form, "@", body));
    }
}

TEST(BlazinSyntax, FilesAsEditorsSaveThemReadTheSame) {
    expect_the_one_tile("\xef\xbb\xbf" + replaced(body, "\n", "\r\n"));
    expect_the_one_tile(replaced(body, "\n", "\r"));
    expect_the_one_tile(replaced(body, " ", "\xc2\xa0"));
}

TEST(BlazinSyntax, NumbersAndEscapesMeanWhatTheyDoInJavaScript) {
    for (const char* weight : {"25e-1", "+2.5", ".25E+1", "2.5_0", "1, weight: 2.5"}) {
        expect_the_one_tile(replaced(body, "2.5", weight));
    }
    for (const char* name : {"\\u00e9", "\\xe9", "\\u{e9}", "\\\né"})
        expect_the_one_tile(replaced(body, "é", name));
    EXPECT_EQ(model_of(replaced(body, "2.5", "0x1e")).rules.weight(0), 30);
    EXPECT_EQ(model_of(replaced(body, "é", R"(\ud83c\udf32\'\t)")).rules.name(0), "🌲'\t");
}

TEST(BlazinSyntax, ErrorsGiveLineColumnAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "set.txt:1:1: error: the file is empty"},
        {"{ tiles: [\r\n { a: 'éé' b: 1 }",
         R"(set.txt:2:12: error: expected "," or "}", but found "b")"},
        {"{ tiles: [\n{",
         R"(set.txt:2:2: error: expected "," or "}", but found the end of the file)"},
        {"{ a: 'b\n' }", "set.txt:1:6: error: this string never ends"},
        {"\n /* open", "set.txt:2:2: error: this comment never ends"},
        {"{ a: ‘b’ }", "set.txt:1:6: error: a curly quote"},
        {"{ a: 1e999 }", "set.txt:1:6: error: \"1e999\" is not a number"},
        {"{ a: '\\u12' }", "set.txt:1:7: error: this escape"},
        {"{ a: [1,,2] }", "set.txt:1:9: error: expected a value"},
        {"{ type: wall }", "set.txt:1:9: error: \"wall\" is not a value declared earlier"},
        {"{ width: 3 }", "set.txt:1:1: error: the file holds no definition"},
        {"export const a = {tiles: []}, b = {tiles: []}",
         "set.txt:1:35: error: the file holds two definitions"},
    };
    for (const auto& [text, expected] : cases) EXPECT_TRUE(contains(error_of(text), expected));
}

TEST(BlazinSyntax, CodeIsRefusedAndNeverRun) {
    for (const char* code :
         {"import x from 'y';", "export default { a: 1 + 1 }", "export default make()",
          "export default { a: `${b}` }", "export default { a() {} }",
          "const a = [1]; export default { b: [...a] }"}) {
        EXPECT_TRUE(contains(error_of(code), "never run"));
    }
}

TEST(BlazinSyntax, NestingAndSizeHaveLimits) {
    EXPECT_TRUE(contains(error_of(std::string(1'000'000, '[')), "nested more than 64 deep"));

    std::string deep = "const a0 = [];";
    std::string wide = "const a0 = '" + std::string(100'000, 'x') + "';";
    for (int i = 0; i < 100; ++i) {
        const std::string last = "a" + std::to_string(i);
        const std::string next = "const a" + std::to_string(i + 1);
        deep += replaced(next + " = [@];", "@", last);
        wide += replaced(next + " = [@, @];", "@", last);
    }
    EXPECT_TRUE(contains(error_of(deep), "nested more than 64 deep"));
    EXPECT_TRUE(contains(error_of(wide), "more than 3000000 values"));
}

TEST(BlazinSyntax, AFileCutShortAnywhereGivesAnErrorWithAPlace) {
    const std::string whole = "export const definition = " + replaced(body, "é", "\\u{e9}é");
    for (std::size_t length = 0; length < whole.size(); ++length) {
        const auto file = load(whole.substr(0, length));
        ASSERT_FALSE(file) << length;
        EXPECT_GT(file.error().where.line, 0U) << length;
    }
}

}  // namespace
}  // namespace tileloom::testing

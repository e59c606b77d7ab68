#include <tileloom/formats/dress_rules.hpp>

#include "format.hpp"
#include "ldtk/ldtk.hpp"
#include "tiled/rules/rule_files.hpp"

namespace tileloom {

Result<DressRules> load_dress_rules(const std::filesystem::path& path, const LoadOptions& options,
                                    const DressStyle& style) {
    const auto source = formats::Loading(options).read_text(path);
    if (!source) return source.error();
    if (formats::is_ldtk_text(*source)) return formats::load_ldtk_rules(path, options, style);
    if (style.optional_groups || style.biomes) {
        return Error(ErrorCode::invalid_input, "only LDtk's rules have optional groups and biomes",
                     {}, {to_utf8(path)});
    }
    return formats::tiled::read_automapping(*source, options);
}

}  // namespace tileloom

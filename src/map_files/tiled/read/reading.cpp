#include "tiled/read/reading.hpp"

#include <algorithm>

#include <tileloom/core/text.hpp>

#include "tiled/syntax/packing.hpp"
#include "tiled/syntax/upgrade.hpp"
#include "tiled/vocabulary.hpp"

namespace tileloom::formats::tiled {
namespace {

constexpr std::size_t longest_chain = 32;

/// Bookkeeping that no one would miss in another format.
constexpr auto routine_keys =
    words("type", "version", "tiledversion", "nextlayerid", "nextobjectid", "compressionlevel",
          "id", "x", "y", "width", "height", "tilecount", "columns", "grid", "draworder", "name",
          "opacity", "visible", "objectalignment");

/// The error as `Fields::fail` would report it at that member.
Error placed_at(const Fields& fields, std::string_view key, const Error& error) {
    json::Fault fault;
    Fields(fields.value(), fields.source(), fault).fail(key, error);
    return fault.error();
}

}  // namespace

std::string kind_of(const json::Value& root) {
    const auto* members = root.as<json::Object>();
    if (!members) return {};
    if (const json::Value* type = json::find(*members, "type")) {
        const auto* name = type->as<std::string>();
        constexpr auto kinds = words("map", "tileset", "template", "world");
        return name != nullptr && std::ranges::count(kinds, *name) > 0 ? *name : "";
    }
    const auto has = [&](std::string_view key) { return json::find(*members, key) != nullptr; };
    if (has("tilewidth")) return has("layers") ? "map" : "tileset";
    if (has("maps") || has("patterns")) return "world";
    return has("object") ? "template" : "";
}

void Reading::start_document(const Fields& root) {
    document_ = root.source().file();
    project_ = nullptr;
    const json::Value* version = root.peek("version");
    const auto* spelled = version ? version->as<std::string>() : nullptr;
    is_from_tileloom_ =
        spelled != nullptr && *spelled == format_version && !root.has("tiledversion");
}

const Project* Reading::project_for(const SourceText& file) {
    const Project* project = document_.empty() ? nullptr : projects_.project_of(document_);
    if (!project) project = projects_.project_of(file.file());
    if (project) project_ = project;
    return project;
}

void Reading::follow(const Fields& from, std::string_view key, std::string& path,
                     std::string_view kind, const std::function<void(Fields&)>& use,
                     std::optional<Error>* missing) {
    if (from.failed()) return;
    const auto source = loading.read_text(path, from.locate(key));
    if (!source && missing != nullptr && source.error().code == ErrorCode::io) {
        *missing = placed_at(from, key, source.error());
        return;
    }
    if (!from.check(key, source)) return;
    if (std::ranges::count(open_files_, path) > 0 || open_files_.size() == longest_chain) {
        from.fail(key, Error(ErrorCode::invalid_input,
                             "this " + std::string(kind) + " refers back to itself",
                             "break the cycle", {path}));
        return;
    }
    auto root = parse_document(*source);
    if (!from.check(key, root)) return;
    if (kind_of(*root) != kind) {
        from.fail(key, path + " is not a Tiled " + std::string(kind));
        return;
    }
    upgrade_tilesets(*root);

    open_files_.push_back(path);
    Fields fields(*root, *source, loading.fault);
    use(fields);
    open_files_.pop_back();
}

void fill_notes(const Fields& fields, EntryNotes& notes) {
    const auto* members = fields.value().as<json::Object>();
    if (!members) return;
    notes.syntax = syntax_of(fields.source());
    notes.given.reserve(members->size());
    for (const json::Member& member : *members) notes.given.push_back(member.key);
    notes.rest = fields.rest();
    if (std::string* target = export_target_in(notes.rest))
        *target = resolve_path(fields.source(), *target);
    for (const json::Member& member : notes.rest) {
        if (member.key.ends_with("#xml")) {
            notes.contents.emplace_back("XML comments and unknown elements");
        } else if (std::ranges::count(routine_keys, member.key) == 0) {
            notes.contents.push_back("the attribute " + in_quotes(member.key));
        }
    }
}

std::string read_class_or_type(Fields& fields) {
    std::string name = fields.text("class");
    return name.empty() ? fields.text("type") : name;
}

std::optional<ImageSource> read_image(Fields& fields, Reading& reading) {
    ImageSource image{.path = resolve_path(fields.source(), fields.text("image")),
                      .size = {fields.integer("imagewidth"), fields.integer("imageheight")},
                      .color_key = fields.color("transparentcolor")};
    const auto bytes = decode_base64(fields.text("imagedata"));
    if (!bytes) fields.fail("imagedata", "the embedded image is not base64");
    auto notes = std::make_shared<ImageNotes>();
    notes->declared_size = image.size;
    notes->embedded_bytes = bytes.value_or("");
    notes->embedded_format = fields.text("imageformat");
    image.notes = notes;
    if (fields.failed()) return {};

    Status loaded;
    image.size = {};
    if (!image.path.empty()) {
        loaded = reading.loading.load_image(image, fields.locate("image"));
    } else if (!bytes->empty()) {
        loaded = reading.loading.decode_into(image, *bytes);
    } else if (notes->declared_size.empty()) {
        return {};
    }
    if (!loaded && loaded.error().code != ErrorCode::cancelled) {
        notes->failure = placed_at(fields, "image", loaded.error());
    } else if (!loaded) {
        fields.fail("image", loaded.error());
    }
    notes->was_measured = !image.size.empty();
    if (!notes->was_measured) image.size = notes->declared_size;
    return image;
}

}  // namespace tileloom::formats::tiled

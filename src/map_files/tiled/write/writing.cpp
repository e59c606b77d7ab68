#include "tiled/write/writing.hpp"

#include <algorithm>

#include <tileloom/files/disk/extension.hpp>
#include <tileloom/files/disk/paths.hpp>
#include <tileloom/files/json/printer.hpp>
#include <tileloom/formats/images.hpp>
#include <tileloom/map/color_text.hpp>

#include "tiled/syntax/packing.hpp"
#include "tiled/syntax/xml.hpp"

namespace tileloom::formats::tiled {

std::string Writing::save_image(const ImageSource& image) {
    const void* const identity =
        image.pixels ? static_cast<const void*>(image.pixels.get()) : image.notes.get();
    if (const auto known = saved_images->find(identity); known != saved_images->end())
        return known->second;
    const auto path = saving.companions.save(
        sibling_of(saving.path, "image" + std::to_string(saved_images->size() + 1), ".png"),
        [&](const ByteSink& sink) {
            return image.pixels ? write_png(*image.pixels, sink)
                                : sink(notes_as<ImageNotes>(image.notes)->embedded_bytes);
        });
    if (status && !path) status = path.error();
    return (*saved_images)[identity] = path ? to_utf8(*path) : "";
}

bool Writing::stays_within(const Folders& project_reach) const {
    const auto holds_it = [&](const auto& folder) { return lies_in(saving.path, folder); };
    return !saving.options.embed && std::ranges::any_of(project_reach, holds_it);
}

void Writing::start_document(const Map& map) {
    const auto* notes = notes_as<MapNotes>(map.notes);
    leaves_out_defaults = notes != nullptr && stays_within(notes->project_reach);
    if (notes != nullptr && notes->declared_types) declared_types = notes->declared_types;
}

Status Writing::print(json::Object root) {
    if (!status) return status;
    const auto sink = saving.options.open(saving.path);
    if (!sink) return sink.error();
    if (is_json()) return json::print(std::move(root), *sink);
    const auto replaced = print_xml(root, *sink);
    if (!replaced) return replaced.error();
    if (*replaced) saving.lose("XML cannot hold control characters; they were replaced");
    return {};
}

Entry::Entry(Writing& writing, const Notes& notes, std::string place)
    : writing_(writing), notes_(notes_as(notes)), place_(std::move(place)) {
    if (!notes || notes_ != nullptr) return;
    for (const std::string& content : notes->contents) lose("Tiled has no place for " + content);
}

const json::Value* Entry::kept(std::string_view key) const {
    return notes_ ? json::find(notes_->rest, key) : nullptr;
}

void Entry::set(std::string_view key, json::Value value) {
    json::set(members_, key, std::move(value));
}

void Entry::set_unless(bool is_default, std::string_view key, json::Value value) {
    if (!is_default || (had(key) && notes_->syntax == writing_.syntax)) set(key, std::move(value));
}

void Entry::expect_unless(bool is_default, std::string_view key, json::Value value) {
    set_unless(is_default && !writing_.is_json(), key, std::move(value));
}

void Entry::default_to(std::string_view key, json::Value value) {
    if (const json::Value* old = kept(key)) value = *old;
    set(key, std::move(value));
}

void Entry::set_version() {
    default_to("version", format_version);
    // Readers such as Phaser go by it, and would look for the JSON that Tiled wrote before 1.2.
    const std::string text = json::spell(*json::find(members_, "version"));
    const bool is_old = text == "1" || text == "1.0" || text == "1.1" || text.starts_with("0.");
    if (is_old && writing_.is_json()) set("version", format_version);
}

void Entry::set_class_or_type(const std::string& name, bool always) {
    const bool says_class = had("class") && (!had("type") || kept("type") != nullptr);
    set_unless(name.empty() && !always, says_class ? "class" : "type", name);
}

void Entry::set_image(const ImageSource& image) {
    const auto* notes = notes_as<ImageNotes>(image.notes);
    const bool embedded = image.path.empty() && notes != nullptr && !notes->embedded_bytes.empty();
    std::string path = image.path;
    if (embedded && !writing_.is_json()) {
        set("imageformat", notes->embedded_format);
        set("imagedata", encode_base64(notes->embedded_bytes));
    } else if (path.empty() && (embedded || image.pixels)) {
        path = writing_.save_image(image);
    } else if (notes == nullptr && extension_of(path_from_utf8(path)).starts_with(".ase")) {
        lose(image.pixels
                 ? "older versions of Tiled cannot read Aseprite files, so each was copied to a PNG"
                 : "older versions of Tiled cannot read Aseprite files");
        if (image.pixels) path = writing_.save_image(image);
    } else if (path.empty()) {
        lose("an image has no file, so Tiled will show its tiles as missing");
    }
    set("image", writing_.saving.reference_to(path));
    // Tiled offers to mend tile ids when the size that a file states is no longer true.
    const Size size =
        notes != nullptr && !notes->declared_size.empty() ? notes->declared_size : image.size;
    if (!size.empty() && (notes == nullptr || had("imagewidth") || writing_.is_json())) {
        set("imagewidth", size.width);
        set("imageheight", size.height);
    }
    if (image.color_key) {
        const auto [r, g, b, a] = *image.color_key;
        set("transparentcolor", spell_color({r, g, b, 255}));
    }
}

json::Object Entry::finish() {
    if (!notes_) return std::move(members_);
    json::Object rest = notes_->rest;
    std::erase_if(
        rest, [&](const json::Member& one) { return json::find(members_, one.key) != nullptr; });
    if (std::string* target = export_target_in(rest))
        *target = writing_.saving.reference_to(*target);
    members_.insert(members_.end(), rest.begin(), rest.end());
    return std::move(members_);
}

}  // namespace tileloom::formats::tiled

#include "shard.hpp"

#include <charconv>

#include <tileloom/files/text/decoding.hpp>
#include <tileloom/map_files/loading.hpp>

namespace tileloom::merging {

Result<Shard> read_shard(const std::filesystem::path& path, const FileReader& read, bool images) {
    if (map_format_of(path) != MapFormat::grid) return read_map_shard(path, read, images);
    auto bytes = read(path, formats::Loading::max_file_bytes);
    if (!bytes) return bytes.error();
    const auto source = formats::decode_text(to_utf8(path), *std::move(bytes));
    if (!source) return source.error();
    auto grid = read_grid_shard(*source);
    if (!grid) return grid.error();
    if (*grid) return **std::move(grid);
    return read_map_shard(path, read, images);
}

Point cell_of_entity(std::string_view id, std::string_view class_name, Vec2 position, Rect area) {
    if (id.starts_with(class_name) && id.size() > class_name.size()) {
        const char* const end = id.data() + id.size();
        Point cell;
        const auto across = std::from_chars(id.data() + class_name.size() + 1, end, cell.x);
        const auto down = std::from_chars(across.ptr + (across.ptr < end ? 1 : 0), end, cell.y);
        if (across.ec == std::errc{} && down.ec == std::errc{} && area.contains(cell)) return cell;
    }
    const Point cell = floor_to_point(position);
    return {std::clamp(cell.x, area.x, area.x + (area.width - 1)),
            std::clamp(cell.y, area.y, area.y + (area.height - 1))};
}

Error not_a_window(const std::string& file) {
    return {ErrorCode::invalid_input,
            "this is not a window on an endless world, so it fits no other map",
            "make it with \"tileloom generate --region X,Y,WxH\"",
            {file}};
}

}  // namespace tileloom::merging
